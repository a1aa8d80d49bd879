//! Advice on a tool's definition. Nothing here is linked into an app that does not call it.

mod list;

use std::fmt;

use schemars::{
    Schema,
    transform::{Transform, transform_subschemas},
};
use serde_json::Value;

use list::MAX_NAME_LENGTH;
pub use list::{MAX_LIST_BYTES, MAX_LIST_CHANGES, MAX_LISTED_TOOLS, Usage, list, usage};

/// Chrome's suggested budgets, in characters.
const NAME_BUDGET: usize = 30;
const DESCRIPTION_BUDGET: usize = 500;
const PARAMETER_BUDGET: usize = 150;
const RESULT_BUDGET: usize = 1_500;
/// The deepest nesting that OpenAI's strict mode takes.
const MAX_LEVELS: usize = 10;

/// Keywords that at least one major model API refuses wherever they stand.
const REFUSED: [&str; 11] = [
    "$ref",
    "const",
    "oneOf",
    "allOf",
    "not",
    "if",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
    "$schema",
    "nullable",
];

/// One thing that would make a tool easier for a model to use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lint {
    /// The rule that found it.
    pub kind: LintKind,
    /// What to change.
    pub message: String,
}

/// The rules behind [`Lint`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LintKind {
    /// A description repeats parameter names, allowed values, a default or limits.
    RepeatsSchema,
    /// A parameter has no description.
    Undescribed,
    /// A text is longer than Chrome's suggested budget.
    OverBudget,
    /// Major model APIs refuse this name or schema construct.
    Unportable,
    /// The tool is marked both read-only and consequential.
    Contradictory,
    /// The page's list of tools passes a limit of some host.
    OverHostLimit,
    /// A keyword or format is unknown, so nothing enforces it.
    Unenforced,
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The parts of a tool that lints read.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The tool's name.
    pub name: &'a str,
    /// The tool's description.
    pub description: &'a str,
    /// The published input schema, or `null`.
    pub input_schema: &'a Value,
    /// Whether it is marked read-only.
    pub read_only: bool,
    /// Whether it is marked consequential.
    pub consequential: bool,
}

/// Everything that could be better about a tool's definition.
pub fn tool(tool: Subject) -> Vec<Lint> {
    let mut lints = Lints(Vec::new());
    lints.budget("The name", tool.name, NAME_BUDGET);
    lints.budget("The description", tool.description, DESCRIPTION_BUDGET);
    if tool.name.contains('.')
        || !tool.name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    {
        lints.add(
            LintKind::Unportable,
            "Some model APIs refuse this name: start it with a letter, and use no dots.".into(),
        );
    }
    if tool.name.len() > MAX_NAME_LENGTH {
        lints.add(LintKind::Unportable, format!("Some model APIs refuse a name of over {MAX_NAME_LENGTH} characters, and some hosts cut it."));
    }
    if levels(tool.input_schema) > MAX_LEVELS {
        lints.add(
            LintKind::Unportable,
            format!(
                "Some model APIs refuse a schema that nests more than {MAX_LEVELS} levels deep."
            ),
        );
    }
    if tool.read_only && tool.consequential {
        lints.add(
            LintKind::Contradictory,
            "A read-only tool cannot be consequential: drop one of the two.".into(),
        );
    }
    for (name, _) in properties(tool.input_schema) {
        if names_parameter(tool.description, name) {
            lints.add(LintKind::RepeatsSchema, format!("The description names the parameter `{name}`: say what the tool does, and leave parameters to the schema."));
        }
    }
    for (name, parameter) in properties(tool.input_schema) {
        lints.repeats("The description", tool.description, name, parameter);
    }
    lints.parameters(tool.input_schema, "");
    for place in crate::rules::ignored(tool.input_schema) {
        lints.add(LintKind::Unenforced, format!("The schema's `{place}` is unknown, so it is not enforced: check its spelling, or check it in the handler."));
    }
    if ["anyOf", "enum", "$ref"].iter().any(|keyword| tool.input_schema.get(keyword).is_some())
        || tool.input_schema.is_object() && tool.input_schema["type"] != "object"
    {
        lints.add(LintKind::Unportable, "Model APIs want one plain object at the schema's root: give it \"type\": \"object\" and no union.".into());
    }
    if let Ok(mut schema) = Schema::try_from(tool.input_schema.clone()) {
        lints.transform(&mut schema);
    }
    lints.0
}

/// Whether a result is longer than a model should have to read.
pub fn result(text: &str) -> Option<Lint> {
    let mut lints = Lints(Vec::new());
    lints.budget("The result", text, RESULT_BUDGET);
    lints.0.pop()
}

struct Lints(Vec<Lint>);

impl Lints {
    fn add(&mut self, kind: LintKind, message: String) {
        let lint = Lint { kind, message };
        if !self.0.contains(&lint) {
            self.0.push(lint);
        }
    }

    fn budget(&mut self, what: &str, text: &str, budget: usize) {
        let length = text.chars().count();
        if length > budget {
            self.add(
                LintKind::OverBudget,
                format!("{what} has {length} characters; Chrome suggests at most {budget}."),
            );
        }
    }

    fn parameters(&mut self, schema: &Value, prefix: &str) {
        for (name, parameter) in properties(schema) {
            let name = format!("{prefix}{name}");
            let what = format!("The description of `{name}`");
            match parameter["description"].as_str().map(str::trim) {
                None | Some("") => self.add(LintKind::Undescribed, format!("The parameter `{name}` has no description: give it a doc comment that says what it means.")),
                Some(description) => {
                    self.budget(&what, description, PARAMETER_BUDGET);
                    self.repeats(&what, &without_variant_docs(description, parameter), &name, parameter);
                }
            }
            self.parameters(parameter, &format!("{name}."));
        }
        let branches = schema["anyOf"].as_array().into_iter().flatten();
        for inner in schema.get("items").into_iter().chain(branches) {
            self.parameters(inner, prefix);
        }
    }

    fn repeats(&mut self, what: &str, description: &str, name: &str, parameter: &Value) {
        let mentions = |value: &Value| match value {
            Value::String(word) => has_word(description, word),
            other => has_word(description, &other.to_string()),
        };
        let values = parameter["enum"].as_array().map_or(&[][..], Vec::as_slice);
        let limits = [
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
        ];
        // A lone 0 or 1 is usually prose, such as "0 means none".
        let mut limits = limits
            .iter()
            .filter_map(|limit| parameter.get(limit))
            .filter(|limit| **limit != 0 && **limit != 1);
        let says_default = description.to_lowercase().contains("default");
        for (repeated, thing) in [
            (values.len() > 1 && values.iter().all(mentions), "allowed values"),
            (says_default && parameter.get("default").is_some_and(mentions), "default"),
            (limits.any(mentions), "limits"),
        ] {
            if repeated {
                self.add(
                    LintKind::RepeatsSchema,
                    format!(
                        "{what} repeats the {thing} of `{name}`, which the schema already gives."
                    ),
                );
            }
        }
    }
}

impl Transform for Lints {
    fn transform(&mut self, schema: &mut Schema) {
        let mut refused: Vec<_> = REFUSED
            .iter()
            .filter(|keyword| schema.get(**keyword).is_some())
            .map(|keyword| format!("`{keyword}`"))
            .collect();
        if schema.get("type").is_some_and(|kind| kind == "array") && schema.get("items").is_none() {
            refused.push("an array without `items`".into());
        }
        if properties(schema.as_value()).any(|(_, property)| property.is_boolean()) {
            refused.push("a property whose schema is `true` or `false`".into());
        }
        for (name, _) in properties(schema.as_value()) {
            let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_plain || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
                self.add(LintKind::Unportable, format!("Some model APIs refuse the parameter name `{name}`: use 1 to {MAX_NAME_LENGTH} ASCII letters, digits or `_`."));
            }
        }
        for construct in refused {
            self.add(LintKind::Unportable, format!("Some model APIs refuse {construct} in a schema, and then all of the page's tools."));
        }
        transform_subschemas(self, schema);
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// How deep objects and lists nest.
fn levels(schema: &Value) -> usize {
    let inside = properties(schema).map(|(_, property)| property).chain(schema.get("items"));
    let branches = schema["anyOf"].as_array().into_iter().flatten().map(levels);
    inside.map(|inner| 1 + levels(inner)).chain(branches).max().unwrap_or(0)
}

/// A plain word such as "query" is ordinary prose, unless it is quoted.
fn names_parameter(description: &str, name: &str) -> bool {
    let is_identifier = name.contains('_') || name.chars().skip(1).any(char::is_uppercase);
    is_identifier && has_word(description, name)
        || ['`', '"', '\'']
            .iter()
            .any(|quote| description.contains(&format!("{quote}{name}{quote}")))
}

fn has_word(text: &str, word: &str) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    !word.is_empty()
        && text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(in_word) && !text[at + word.len()..].starts_with(in_word)
        })
}

/// Lines such as `newest: Latest first.` explain a value rather than repeat it.
fn without_variant_docs(description: &str, parameter: &Value) -> String {
    let values = parameter["enum"].as_array().map_or(&[][..], Vec::as_slice);
    let explains = |line: &&str| {
        line.split_once(": ").is_some_and(|(word, _)| values.iter().any(|value| value == word))
    };
    description.lines().filter(|line| !explains(line)).collect::<Vec<_>>().join("\n")
}
