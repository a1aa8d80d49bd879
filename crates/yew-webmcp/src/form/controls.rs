//! Reading and filling a form's controls.

use std::collections::BTreeMap;

use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::{
    Element, Event, EventInit, HtmlFormElement, HtmlInputElement, HtmlOptionElement,
    HtmlSelectElement, HtmlTextAreaElement,
};

use super::values::pointer;
use crate::Issue;

pub(super) type Fields = BTreeMap<String, Field>;

/// The enabled controls that share one name.
pub(super) struct Field {
    pub name: String,
    controls: Vec<Control>,
}

enum Control {
    Text(HtmlInputElement),
    Check(HtmlInputElement),
    Area(HtmlTextAreaElement),
    Select(HtmlSelectElement),
}

/// The fields that the browser would submit.
pub(super) fn fields(form: &HtmlFormElement) -> Fields {
    let (elements, mut fields) = (form.elements(), Fields::new());
    for element in (0..elements.length()).filter_map(|index| elements.item(index)) {
        let name = element.get_attribute("name").unwrap_or_default();
        let enabled = !name.is_empty() && element.matches(":disabled") == Ok(false);
        let Some(control) = Control::of(element).filter(|_| enabled) else { continue };
        fields
            .entry(name.clone())
            .or_insert(Field { name, controls: Vec::new() })
            .controls
            .push(control);
    }
    fields
}

/// Numbers and booleans stay text here. The repairs give them their types.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Field {
    pub fn value(&self) -> Option<Value> {
        if let Some(switch) = self.switch() {
            return Some(switch.checked().into());
        }
        let mut texts =
            self.controls.iter().flat_map(Control::texts).filter(|text| !text.is_empty());
        if self.is_list() { Some(texts.collect()) } else { texts.next().map(Value::String) }
    }

    /// Shows `value` as a person's edit would, and says whether the controls took it whole.
    pub fn fill(&self, value: Option<&Value>) -> bool {
        let before = self.value();
        let mut wanted: Vec<_> = match value {
            Some(Value::Array(items)) if !self.is_area() => items.iter().map(text).collect(),
            value => value.into_iter().map(text).collect(),
        };
        if let Some(switch) = self.switch() {
            switch.set_checked(wanted == ["true"]);
        } else {
            for (index, control) in self.controls.iter().enumerate() {
                control.show(&wanted, index);
            }
        }
        let after = self.value();
        if after != before {
            self.announce_edit();
        }
        let mut shown: Vec<_> = match &after {
            Some(Value::Array(items)) => items.iter().map(text).collect(),
            after => after.iter().map(text).collect(),
        };
        wanted.retain(|text| !text.is_empty());
        wanted.sort();
        shown.sort();
        // Controls drop zero seconds from a time, and carriage returns from text.
        let same = |(shown, wanted): (&String, &String)| {
            *shown == wanted.replace("\r\n", "\n") || wanted.strip_suffix(":00") == Some(shown)
        };
        shown.len() == wanted.len() && shown.iter().zip(&wanted).all(same)
    }

    /// Whether a person could change it.
    pub fn is_editable(&self) -> bool {
        self.controls
            .iter()
            .all(|control| control.element().matches("[readonly], [type=hidden]") == Ok(false))
    }

    /// A text area holds a list or an object as JSON.
    pub fn is_area(&self) -> bool {
        matches!(self.controls[..], [Control::Area(_)])
    }

    pub fn is_password(&self) -> bool {
        matches!(&self.controls[0], Control::Text(input) if input.type_() == "password")
    }

    /// What the browser's own validation says against it.
    pub fn issue(&self) -> Option<Issue> {
        let message = self
            .controls
            .iter()
            .filter_map(Control::validation_message)
            .find(|message| !message.is_empty())?;
        Some(Issue::new(pointer(&self.name), message))
    }

    /// A lone checkbox without a `value` is a boolean.
    fn switch(&self) -> Option<&HtmlInputElement> {
        match &self.controls[..] {
            [Control::Check(input)]
                if input.type_() == "checkbox" && !input.has_attribute("value") =>
            {
                Some(input)
            }
            _ => None,
        }
    }

    fn is_list(&self) -> bool {
        match &self.controls[0] {
            Control::Check(input) => input.type_() == "checkbox",
            Control::Select(select) if select.multiple() => true,
            _ => self.controls.len() > 1,
        }
    }

    /// Lets the app's own listeners, and so its controlled inputs, follow.
    fn announce_edit(&self) {
        let init = EventInit::new();
        init.set_bubbles(true);
        let is_radio = |control: &&Control| matches!(control, Control::Check(input) if input.type_() == "radio");
        let unchosen = |control: &&Control| is_radio(control) && control.texts().is_empty();
        for control in self.controls.iter().filter(|control| !unchosen(control)) {
            for event in ["input", "change"]
                .iter()
                .flat_map(|kind| Event::new_with_event_init_dict(kind, &init))
            {
                let _ = control.element().dispatch_event(&event);
            }
        }
    }
}

impl Control {
    fn of(element: Element) -> Option<Self> {
        Some(match element.local_name().as_str() {
            "textarea" => Self::Area(element.unchecked_into()),
            "select" => Self::Select(element.unchecked_into()),
            "input" => {
                let input: HtmlInputElement = element.unchecked_into();
                match input.type_().as_str() {
                    "button" | "file" | "image" | "reset" | "submit" => return None,
                    "checkbox" | "radio" => Self::Check(input),
                    _ => Self::Text(input),
                }
            }
            _ => return None,
        })
    }

    fn element(&self) -> &Element {
        match self {
            Self::Text(input) | Self::Check(input) => input,
            Self::Area(area) => area,
            Self::Select(select) => select,
        }
    }

    fn texts(&self) -> Vec<String> {
        match self {
            // HTML allows numbers that JSON does not, such as `05` and `.5`.
            Self::Text(input)
                if input.type_() == "number"
                    && input.value().parse::<serde_json::Number>().is_err() =>
            {
                serde_json::Number::from_f64(input.value_as_number())
                    .iter()
                    .map(ToString::to_string)
                    .collect()
            }
            Self::Text(input) => vec![input.value()],
            Self::Check(input) => input.checked().then(|| input.value()).into_iter().collect(),
            Self::Area(area) => vec![area.value()],
            Self::Select(select) => options(select)
                .filter(HtmlOptionElement::selected)
                .map(|option| option.value())
                .collect(),
        }
    }

    fn show(&self, wanted: &[String], index: usize) {
        let own = wanted.get(index).map_or("", String::as_str);
        match self {
            Self::Text(input) => input.set_value(own),
            Self::Check(input) => input.set_checked(wanted.contains(&input.value())),
            Self::Area(area) => area.set_value(own),
            Self::Select(select) => {
                select.set_selected_index(-1);
                for option in options(select).filter(|option| !option.disabled()) {
                    if wanted.contains(&option.value())
                        || wanted.is_empty() && option.value().is_empty()
                    {
                        option.set_selected(true);
                    }
                }
            }
        }
    }

    fn validation_message(&self) -> Option<String> {
        // The browser checks lengths only of what a person has typed.
        let limit = |name| self.element().get_attribute(name)?.parse::<usize>().ok();
        match (self.texts().concat().encode_utf16().count(), limit("minlength"), limit("maxlength"))
        {
            (length @ 1.., Some(min), _) if length < min => {
                return Some(format!("Must have at least {min} characters."));
            }
            (length, _, Some(max)) if length > max => {
                return Some(format!("Must have at most {max} characters."));
            }
            _ => {}
        }
        match self {
            Self::Text(input) | Self::Check(input) => input.validation_message().ok(),
            Self::Area(area) => area.validation_message().ok(),
            Self::Select(select) => select.validation_message().ok(),
        }
    }
}

fn options(select: &HtmlSelectElement) -> impl Iterator<Item = HtmlOptionElement> {
    (0..select.length()).filter_map(|index| select.item(index)).map(JsCast::unchecked_into)
}
