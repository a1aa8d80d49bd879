//! Shortening text.

/// The start of `text`, in at most `bytes` bytes.
pub fn start(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// `text` in at most `bytes` bytes, ending in an ellipsis if it was longer.
pub fn shorten(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.into();
    }
    format!("{}…", start(text, bytes.saturating_sub('…'.len_utf8())))
}
