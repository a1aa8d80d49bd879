//! The arguments that have been typed for a tool, as fields or as raw JSON.

use std::collections::BTreeMap;

use super::{
    json,
    parameter::{Kind, Parameter},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// Also holds keys that the schema does not have.
    pub fields: BTreeMap<String, Typed>,
    /// The raw text, until a field is edited.
    raw: Option<String>,
    pub is_raw: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    /// A string's content.
    Text(String),
    /// A value's JSON. What is not JSON is sent as a string, for the tool to judge.
    Json(String),
}

impl Typed {
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Json(json) if json == "null")
    }

    pub fn to_json(&self) -> String {
        match self {
            Self::Json(text) if json::check(text).is_ok() => text.trim().into(),
            Self::Json(text) | Self::Text(text) => json::quote(text),
        }
    }
}

impl Draft {
    /// Raw JSON with this text.
    pub fn raw(text: String) -> Self {
        Self { raw: Some(text), is_raw: true, ..Self::default() }
    }

    pub fn set_raw(&mut self, text: String) {
        self.raw = Some(text);
    }

    /// What a parameter's box shows. A text box holds JSON where raw JSON, or its `null` button, gave
    /// it a value that is not plain text.
    pub fn shown(&self, parameter: &Parameter) -> Typed {
        match (self.fields.get(&parameter.name), parameter.kind == Kind::Text) {
            (None, true) => Typed::Text(String::new()),
            (None, false) => Typed::Json(String::new()),
            (Some(text @ Typed::Text(_)), false) => Typed::Json(text.to_json()),
            (Some(typed), _) => typed.clone(),
        }
    }

    pub fn type_into(&mut self, parameter: &Parameter, text: String) {
        let typed = match self.shown(parameter) {
            Typed::Text(_) => Typed::Text(text),
            Typed::Json(_) => Typed::Json(text),
        };
        self.set_field(parameter.name.clone(), typed);
    }

    pub fn toggle_null(&mut self, parameter: &Parameter) {
        let json = if self.shown(parameter).is_null() { "" } else { "null" };
        self.set_field(parameter.name.clone(), Typed::Json(json.into()));
    }

    /// An emptied field is left out.
    fn set_field(&mut self, name: String, typed: Typed) {
        self.raw = None;
        match &typed {
            Typed::Text(text) | Typed::Json(text) if text.is_empty() => self.fields.remove(&name),
            _ => self.fields.insert(name, typed),
        };
    }

    /// Goes from the fields to raw JSON, or back.
    pub fn switch(&mut self, parameters: &[Parameter]) {
        self.is_raw = !self.is_raw;
        if self.is_raw {
            self.raw = self.raw.take().or_else(|| Some(json::indent(&self.object(parameters))));
        } else if let Some(members) = self.raw.as_deref().and_then(json::members) {
            let field = |(name, value): (String, String)| {
                let is_text =
                    parameters.iter().any(|one| one.name == name && one.kind == Kind::Text);
                // A text box can show neither an empty string nor a line break.
                let fits =
                    |text: &String| is_text && !text.is_empty() && !text.contains(['\r', '\n']);
                let text = serde_json::from_str(&value).ok().filter(fits);
                (name, text.map_or(Typed::Json(value), Typed::Text))
            };
            self.fields = members.into_iter().map(field).collect();
            for parameter in parameters.iter().filter(|parameter| is_always_sent(parameter)) {
                if self.fields.get(&parameter.name).is_some_and(|typed| typed.to_json() == "\"\"") {
                    self.fields.remove(&parameter.name);
                }
            }
        }
    }

    /// Whether there is raw text that the fields could not take over.
    pub fn has_stranded_text(&self) -> bool {
        let is_stranded = |raw: &str| !raw.trim().is_empty() && json::members(raw).is_none();
        !self.is_raw && self.raw.as_deref().is_some_and(is_stranded)
    }

    /// What Run sends. Raw text may not be JSON.
    pub fn text(&self, parameters: &[Parameter]) -> String {
        self.raw.clone().filter(|_| self.is_raw).unwrap_or_else(|| self.object(parameters))
    }

    fn object(&self, parameters: &[Parameter]) -> String {
        let empty = Typed::Text(String::new());
        let always = parameters.iter().filter(|parameter| is_always_sent(parameter));
        let mut fields: BTreeMap<_, _> =
            always.map(|parameter| (&parameter.name, &empty)).collect();
        fields.extend(&self.fields);
        let member =
            |(name, typed): (&String, &Typed)| format!("{}:{}", json::quote(name), typed.to_json());
        format!("{{{}}}", fields.into_iter().map(member).collect::<Vec<_>>().join(","))
    }
}

/// An empty box stands for the empty string where the parameter cannot be left out.
fn is_always_sent(parameter: &Parameter) -> bool {
    parameter.is_required && parameter.kind == Kind::Text
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{super::parameter::parameters, *};

    fn schema() -> Vec<Parameter> {
        parameters(&json!({"required": ["must"], "properties": {
            "must": {"type": "string"}, "n": {"type": "integer"}, "text": {"type": ["string", "null"]},
        }}))
    }

    #[test]
    fn leaving_raw_json_keeps_every_value() {
        for text in [
            r#"{"must":"","n":12345678901234567890123,"text":"12345"}"#,
            r#"{"extra":{"b":1.0,"a":[]},"must":7,"n":"7","text":null}"#,
            r#"{"must":"a\nb","text":""}"#,
            r#"{"must":"\ud800"}"#,
        ] {
            let mut draft = Draft::raw(text.into());
            draft.switch(&schema());
            assert_eq!((draft.is_raw, draft.text(&schema())), (false, text.into()));
        }
    }

    #[test]
    fn unfinished_json_is_kept_until_a_field_is_edited() {
        let mut draft = Draft::raw(r#"{"n": 1"#.into());
        draft.switch(&schema());
        assert!(draft.has_stranded_text());
        draft.switch(&schema());
        assert_eq!(draft.text(&schema()), r#"{"n": 1"#);
        draft.switch(&schema());
        draft.set_field("n".into(), Typed::Json("007".into()));
        draft.switch(&schema());
        assert_eq!(draft.text(&schema()), "{\n  \"must\": \"\",\n  \"n\": \"007\"\n}");
    }
}
