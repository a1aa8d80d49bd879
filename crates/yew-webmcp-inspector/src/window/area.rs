//! Rectangles in the window.

use web_sys::Element;

/// The folded panel's distance from the window's edges, as in the style sheet.
const MARGIN: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Area {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Area {
    pub fn of(element: &Element) -> Self {
        let rect = element.get_bounding_client_rect();
        Self { left: rect.left(), top: rect.top(), width: rect.width(), height: rect.height() }
    }

    pub fn size(self) -> f64 {
        self.width * self.height
    }

    pub fn overlap(self, other: Self) -> f64 {
        let width =
            (self.left + self.width).min(other.left + other.width) - self.left.max(other.left);
        let height =
            (self.top + self.height).min(other.top + other.height) - self.top.max(other.top);
        width.max(0.0) * height.max(0.0)
    }

    pub fn in_corner(self, corner: &str) -> Self {
        let Some(window) = web_sys::window() else { return self };
        let place =
            |side, room: Result<wasm_bindgen::JsValue, _>, size: f64| match corner.contains(side) {
                true => MARGIN,
                false => room.ok().and_then(|room| room.as_f64()).unwrap_or(0.0) - MARGIN - size,
            };
        let left = place("left", window.inner_width(), self.width);
        Self { left, top: place("top", window.inner_height(), self.height), ..self }
    }
}
