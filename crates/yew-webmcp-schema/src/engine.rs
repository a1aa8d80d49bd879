//! Work whose tables would swell the download. In the browser, JavaScript already has them.

pub(crate) use imp::{Regex, lowercase, parse_float};

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod imp {
    use wasm_bindgen::prelude::*;

    // js-sys binds these without `catch`, and both can throw.
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = RegExp)]
        pub(crate) type Regex;

        #[wasm_bindgen(constructor, catch, js_class = "RegExp")]
        fn construct(source: &str, flags: &str) -> Result<Regex, JsValue>;

        #[wasm_bindgen(method, catch, js_class = "RegExp")]
        fn test(this: &Regex, text: &str) -> Result<bool, JsValue>;
    }

    impl Regex {
        pub(crate) fn compile(source: &str, flags: &str) -> Option<Self> {
            Self::construct(source, flags).ok()
        }

        pub(crate) fn is_match(&self, text: &str) -> bool {
            self.test(text).unwrap_or(false)
        }
    }

    pub(crate) fn lowercase(text: &str) -> String {
        js_sys::JsString::from(text).to_lower_case().into()
    }

    pub(crate) fn parse_float(text: &str) -> f64 {
        js_sys::parse_float(text)
    }
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
mod imp {
    pub(crate) struct Regex(regress::Regex);

    impl Regex {
        pub(crate) fn compile(source: &str, flags: &str) -> Option<Self> {
            regress::Regex::with_flags(source, flags).ok().map(Self)
        }

        pub(crate) fn is_match(&self, text: &str) -> bool {
            self.0.find(text).is_some()
        }
    }

    pub(crate) fn lowercase(text: &str) -> String {
        text.to_lowercase()
    }

    pub(crate) fn parse_float(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }
}
