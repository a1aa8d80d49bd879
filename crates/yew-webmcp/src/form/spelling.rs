//! The ways in which controls spell one value.

/// `text` as JSON spells that number, if it is a decimal one. HTML also allows `05` and `.5`.
pub(super) fn plain_number(text: &str) -> Option<String> {
    let text = text.trim();
    let (sign, digits) = match text.strip_prefix('-') {
        Some(digits) => ("-", digits),
        None => ("", text.trim_prefix('+')),
    };
    let (digits, exponent) = digits.split_at(digits.find(['e', 'E']).unwrap_or(digits.len()));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut all = whole.bytes().chain(fraction.bytes()).peekable();
    all.peek()?;
    all.all(|byte| byte.is_ascii_digit()).then(|| {
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let whole = if whole.is_empty() { "0" } else { whole };
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{sign}{whole}{point}{fraction}{exponent}")
    })
}

/// One spelling for all the texts that an input of this `type` takes for the same value.
pub(super) fn canonical(input_type: &str, text: &str) -> String {
    match input_type {
        "color" => match text.strip_prefix('#').filter(|digits| digits.len() == 3) {
            Some(short) => short.chars().fold(String::from('#'), |long, c| format!("{long}{c}{c}")),
            None => text.into(),
        }
        .to_ascii_lowercase(),
        "time" | "datetime-local" => {
            let mut time = text;
            if time.contains('.') {
                time = time.trim_end_matches('0').trim_end_matches('.');
            }
            if time.matches(':').count() == 2 {
                time = time.trim_suffix(":00");
            }
            time.replace([' ', 't'], "T")
        }
        _ => text.replace("\r\n", "\n").replace('\r', "\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_only_their_padding() {
        let plain = ["01234", ".5", "-00.50", "+100", "0", "5.", "1e3"].map(plain_number);
        assert_eq!(plain.map(Option::unwrap), ["1234", "0.5", "-0.5", "100", "0", "5", "1e3"]);
        assert!(["", ".", "-", "1.2.3", "e5", "1,5"].map(plain_number).iter().all(Option::is_none));
    }

    #[test]
    fn only_an_inputs_own_respellings_are_the_same_value() {
        assert_eq!(canonical("color", "#F0a"), "#ff00aa");
        assert_eq!(canonical("datetime-local", "2030-01-31 09:00:00.000"), "2030-01-31T09:00");
        assert_eq!(canonical("time", "09:00:10.500"), "09:00:10.5");
        assert_eq!(canonical("text", "#F00 09:00:00"), "#F00 09:00:00");
    }
}
