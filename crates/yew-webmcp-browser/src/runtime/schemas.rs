//! From a definition to what is enforced and what is published.

use std::rc::Rc;

use serde_json::Value;
use yew_webmcp_schema::{InputSchema, InputType, SchemaError, output_schema};

use crate::{
    platform::origin,
    tool::{Annotations, Definition, Descriptor, InputSource, RegistrationError, ToolInfo},
    used,
};

type Compiled = Result<Rc<InputSchema>, SchemaError>;

/// Each type's schema is made once.
pub(crate) type Schemas = std::cell::RefCell<Vec<(InputType, Compiled)>>;

/// Finds the faults that need no browser, and compiles the input schema.
pub(crate) fn check(
    tool: &Definition,
    known: &Schemas,
) -> Result<Rc<InputSchema>, RegistrationError> {
    let legal = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    if !(1..=128).contains(&tool.name.len()) || !tool.name.bytes().all(legal) {
        return Err(RegistrationError::InvalidName);
    }
    if tool.description.is_empty() {
        return Err(RegistrationError::EmptyDescription);
    }
    compile(tool, known).map_err(RegistrationError::Schema)
}

fn compile(tool: &Definition, known: &Schemas) -> Compiled {
    let derives = used::DERIVED_INPUT.is_marked();
    let mut given = match &tool.input {
        InputSource::Derived(input) if derives => return derive(input.make(), tool, known),
        InputSource::Described(input) if derives => return derive(*input, tool, known),
        InputSource::Given(schema) => schema.clone(),
        _ => Rc::default(),
    };
    if used::REFINEMENTS.is_marked() {
        for refinement in &tool.refinements {
            refinement.apply(Rc::make_mut(&mut given))?;
        }
    }
    InputSchema::given(&given).map(Rc::new)
}

fn derive(input: InputType, tool: &Definition, known: &Schemas) -> Compiled {
    let is_plain = tool.refinements.is_empty();
    if let Some((_, schema)) = known.borrow().iter().find(|(other, _)| is_plain && *other == input)
    {
        return schema.clone();
    }
    let schema = InputSchema::of(input, &tool.refinements).map(Rc::new);
    known.borrow_mut().extend(is_plain.then(|| (input, schema.clone())));
    schema
}

fn output(tool: &Definition) -> Option<Value> {
    let output = tool.output.filter(|_| used::DERIVED_OUTPUT.is_marked())?;
    Some(output_schema(output.make()))
}

/// Unset members are left out, since hosts take `null` for a value.
pub(super) fn descriptor(tool: &Definition, input: &InputSchema) -> Descriptor {
    let mut json = String::from("{");
    let text = |text: &str| serde_json::to_string(text).ok();
    for (member, value) in [
        ("name", text(&tool.name)),
        ("title", tool.title.as_deref().and_then(text)),
        ("description", text(&tool.description)),
        ("outputSchema", output(tool).and_then(|schema| serde_json::to_string(&schema).ok())),
    ] {
        if let Some(value) = value {
            json += &format!(r#""{member}":{value},"#);
        }
    }
    let Annotations { read_only, consequential, untrusted_content, debugging } = tool.annotations;
    json += &format!(
        r#""inputSchema":{},"annotations":{{"readOnlyHint":{read_only},"consequentialHint":{consequential},"untrustedContentHint":{untrusted_content},"debugging":{debugging}}}}}"#,
        input.as_str()
    );
    let (name, exposed_to) = (tool.name.clone(), tool.exposed_to.clone());
    Descriptor { name, json, annotations: tool.annotations, exposed_to }
}

pub(crate) fn info(tool: &Definition, input: Option<&InputSchema>) -> ToolInfo {
    ToolInfo {
        name: tool.name.clone(),
        title: tool.title.clone(),
        description: tool.description.clone(),
        input_schema: Rc::new(input.map_or_default(InputSchema::to_value)),
        output_schema: Rc::new(output(tool).unwrap_or_default()),
        annotations: tool.annotations,
        origin: origin().into(),
        entry: None,
    }
}
