//! One element of a form. Members are reached by name, so that custom elements are served too.

use std::cell::Cell;

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, EventInit, HtmlElement, InputEvent, InputEventInit};

thread_local!(static IS_WRITING: Cell<bool> = const { Cell::new(false) });

/// Whether the event that is being dispatched comes from [`Control::enter`].
pub(super) fn is_own_event() -> bool {
    IS_WRITING.get()
}

/// A member of any value, or `undefined`.
pub(super) fn member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// Calls a method, if the object has it.
pub(super) fn invoke(object: &JsValue, name: &str, arguments: &[&JsValue]) {
    if let Some(method) = member(object, name).dyn_ref::<Function>() {
        let _ = method.apply(object, &arguments.iter().collect());
    }
}

fn set(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    let _ = Reflect::set(object, &name.into(), &value.into());
}

fn text(object: &JsValue, name: &str) -> String {
    let value = member(object, name);
    let number = || js_sys::JSON::stringify(&value.as_f64()?.into()).ok()?.as_string();
    value.as_string().or_else(number).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    Checkbox,
    Radio,
    Select,
    Submit,
    Hidden,
}

#[derive(Clone)]
pub(super) struct Control {
    pub element: HtmlElement,
    pub kind: Kind,
    /// Its `type`, such as `number`, `textarea` or `select-multiple`.
    pub input_type: String,
}

/// Something that a person can pick.
#[derive(Clone, PartialEq)]
pub(super) struct Choice {
    pub value: String,
    pub label: String,
}

impl Control {
    pub fn of(element: Element) -> Option<Self> {
        let (tag, input_type) = (element.local_name(), text(&element, "type"));
        let kind = match (tag.as_str(), input_type.as_str()) {
            ("input" | "button", "submit") => Kind::Submit,
            ("input", "button" | "file" | "image" | "reset") => return None,
            ("input", "checkbox") => Kind::Checkbox,
            ("input", "radio") => Kind::Radio,
            ("input", "hidden") => Kind::Hidden,
            ("input" | "textarea", _) => Kind::Text,
            ("select", _) => Kind::Select,
            _ if !tag.contains('-') => return None,
            _ if member(&element, "checked").as_bool().is_some() => Kind::Checkbox,
            _ => Kind::Text,
        };
        Some(Self { element: element.unchecked_into(), kind, input_type })
    }

    pub fn name(&self) -> String {
        self.element.get_attribute("name").unwrap_or_default()
    }

    pub fn value(&self) -> String {
        let value = text(&self.element, "value");
        if self.kind == Kind::Checkbox && !self.has("value") && value.is_empty() {
            return "on".into();
        }
        value
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.element.has_attribute(attribute)
    }

    pub fn matches(&self, selector: &str) -> bool {
        self.element.matches(selector) == Ok(true)
    }

    pub fn is_enabled(&self) -> bool {
        !self.matches(":disabled")
    }

    /// Whether it holds something that a person sets, now or once it is enabled.
    pub fn is_input(&self) -> bool {
        !matches!(self.kind, Kind::Submit | Kind::Hidden)
    }

    pub fn is_editable(&self) -> bool {
        self.is_input() && !self.matches(":disabled, [readonly]")
    }

    /// Also in a window that is in the background, where `:focus` does not match.
    pub fn has_focus(&self) -> bool {
        member(&self.element.get_root_node(), "activeElement") == JsValue::from(&self.element)
    }

    pub fn is_check(&self) -> bool {
        matches!(self.kind, Kind::Checkbox | Kind::Radio)
    }

    pub fn is_checked(&self) -> bool {
        member(&self.element, "checked").is_truthy()
    }

    pub fn is_multiple(&self) -> bool {
        self.input_type == "select-multiple"
    }

    /// Also while a "show password" button has made it a text input.
    pub fn is_password(&self) -> bool {
        self.input_type == "password" || self.matches("[autocomplete*='-password' i]")
    }

    fn options(&self) -> Vec<JsValue> {
        Array::from(&member(&self.element, "options")).to_vec()
    }

    /// Whether a select has an option without a value, if only a disabled one.
    pub fn has_placeholder(&self) -> bool {
        self.options().iter().any(|option| text(option, "value").is_empty())
    }

    /// What can be picked here. A disabled fieldset or select takes nothing away from that.
    pub fn choices(&self) -> Vec<Choice> {
        let choice = |value, label: String| Choice { value, label: label.trim().into() };
        match self.kind {
            Kind::Select => {
                let is_off = |node: &JsValue| member(node, "disabled").is_truthy();
                let is_open = |option: &&JsValue| {
                    let group = member(option, "parentNode");
                    !(is_off(option) || text(&group, "localName") == "optgroup" && is_off(&group))
                };
                let options = self.options();
                let open = options.iter().filter(is_open);
                open.map(|option| choice(text(option, "value"), text(option, "label"))).collect()
            }
            Kind::Text | Kind::Hidden => Vec::new(),
            _ if self.has("disabled") => Vec::new(),
            Kind::Submit => vec![choice(self.value(), text(&self.element, "textContent"))],
            Kind::Checkbox | Kind::Radio => {
                // `labels` would search the whole document for each control.
                let sibling = || {
                    let label = self.element.next_element_sibling()?;
                    (label.get_attribute("for")? == self.element.id()).then_some(label)
                };
                let label = self.element.closest("label").ok().flatten().or_else(sibling);
                vec![choice(self.value(), label.and_then(|l| l.text_content()).unwrap_or_default())]
            }
        }
    }

    /// What it shows. Only a check and a multiple select can show no text at all.
    pub fn shown(&self) -> Vec<String> {
        match self.kind {
            _ if self.is_check() => self.is_checked().then(|| self.value()).into_iter().collect(),
            _ if self.is_multiple() => {
                let selected = Array::from(&member(&self.element, "selectedOptions"));
                selected.iter().map(|option| text(&option, "value")).collect()
            }
            _ => vec![self.value()],
        }
    }

    /// Shows `texts`, and tells no one.
    pub fn show(&self, texts: &[String]) {
        if self.is_check() {
            set(&self.element, "checked", !texts.is_empty());
        } else if self.is_multiple() {
            for option in self.options() {
                set(&option, "selected", texts.contains(&text(&option, "value")));
            }
        } else {
            set(&self.element, "value", texts.first().map_or("", String::as_str));
        }
    }

    /// Shows `texts` with the events of a person's edit, so that the app's state follows.
    pub fn enter(&self, texts: &[String]) {
        IS_WRITING.set(true);
        let can_click = match self.kind {
            Kind::Checkbox => self.element.local_name() == "input",
            kind => kind == Kind::Radio && !texts.is_empty(),
        };
        if can_click {
            self.element.click();
        } else {
            self.show(texts);
            let (input, change) = (InputEventInit::new(), EventInit::new());
            input.set_bubbles(true);
            input.set_composed(true);
            change.set_bubbles(true);
            let events = [
                InputEvent::new_with_event_init_dict("input", &input).map(Event::from),
                Event::new_with_event_init_dict("change", &change),
            ];
            events.iter().flatten().for_each(|event| drop(self.element.dispatch_event(event)));
        }
        IS_WRITING.set(false);
    }

    /// What the browser's own validation has against it.
    pub fn objection(&self) -> Option<String> {
        let message = self.matches(":invalid").then(|| text(&self.element, "validationMessage"))?;
        Some(if message.is_empty() { "Check this field.".into() } else { message })
    }

    /// The browser checks lengths only of what a person has typed.
    pub fn length_objection(&self) -> Option<String> {
        let limit = |name| self.element.get_attribute(name)?.parse::<usize>().ok();
        match (self.value().encode_utf16().count(), limit("minlength"), limit("maxlength")) {
            (length @ 1.., Some(min), _) if length < min => {
                Some(format!("Must have at least {min} characters."))
            }
            (length, _, Some(max)) if length > max => {
                Some(format!("Must have at most {max} characters."))
            }
            _ => None,
        }
    }
}
