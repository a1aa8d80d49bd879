//! The way from an agent's JSON to a handler's input.

use std::{fmt, rc::Rc};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    InputType, Issue, Refinement, SchemaError, ToolError, derive,
    json::{Fault, Json, Kind, MAX_LEVELS, ReadError, Reader, Source, read_noting},
    rules::{Alias, Checker, Origin, ROOT, Repairer, Rules},
    text::to_json,
};

/// A tool's input: the schema that agents see, and the exact rules that arguments must follow.
///
/// ```
/// # use yew_webmcp_schema::InputSchema;
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Order {
///     #[schemars(range(max = 10))]
///     quantity: u32,
/// }
///
/// let schema = InputSchema::derive::<Order>().unwrap();
/// let order: Order = schema.read(r#"{"Quantity":"5"}"#, &mut Vec::new()).unwrap();
/// assert_eq!(order.quantity, 5);
/// assert!(schema.read::<Order>(r#"{"quantity":99}"#, &mut Vec::new()).is_err());
/// ```
pub struct InputSchema {
    published: String,
    rules: Rules,
    /// The classes of faults that serde may swallow along with a value, and what finds that value.
    loss: Option<(u8, FindLoss)>,
}

/// A pointer, so that an app with only given schemas does not link it.
type FindLoss = fn(&Json, u8, usize, Read) -> Result<(), Fault>;

/// A change that made invalid arguments valid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// Where, as a JSON Pointer.
    pub path: String,
    /// What was done, in words.
    pub change: String,
}

/// Reads checked arguments as the handler's input type. It may be asked more than once.
pub type Read<'a> = &'a mut dyn FnMut(Reader) -> Result<(), ReadError>;

impl InputSchema {
    /// The most JSON that a call may carry.
    pub const MAX_BYTES: usize = 16 << 20;

    /// The schema of `T`, with no refinements.
    pub fn derive<T: JsonSchema + DeserializeOwned + 'static>() -> Result<Self, SchemaError> {
        Self::of(InputType::of::<T>(), &[])
    }

    /// The schema of a Rust type, refined, and made plain enough for any model's API.
    pub fn of(input: InputType, refinements: &[Rc<dyn Refinement>]) -> Result<Self, SchemaError> {
        let (mut exact, suspects) = derive::exact_input(input)?;
        for refinement in refinements {
            refinement.apply(&mut exact)?;
        }
        let mut rules = Rules::compile(&exact, Origin::Derived)?;
        rules.raw_schema = Some(input.raw_schema);
        let mut published = derive::publish_input(exact)?;
        refinements.iter().for_each(|refinement| refinement.advertise(&mut published));
        Ok(Self {
            published: to_json(&published),
            rules,
            loss: Some((suspects, derive::find_loss)),
        })
    }

    /// A given schema, which is published as it is. `null`, which tool lists show for a tool
    /// without a schema, takes any object.
    pub fn given(schema: &Value) -> Result<Self, SchemaError> {
        if schema.is_null() {
            let rules = Rules::compile(&Value::Bool(true), Origin::Given)?;
            return Ok(Self {
                published: r#"{"type":"object","properties":{}}"#.into(),
                rules,
                loss: None,
            });
        }
        let rules = Rules::compile(schema, Origin::Given)?;
        if !schema.is_object() || !rules.admits_objects() {
            return Err(SchemaError::NotAnObject);
        }
        Ok(Self { published: to_json(schema), rules, loss: None })
    }

    /// The schema that agents see, as JSON text.
    pub fn as_str(&self) -> &str {
        &self.published
    }

    /// The schema that agents see.
    pub fn to_value(&self) -> Value {
        Json::parse(&self.published).ok().and_then(|json| json.read().ok()).unwrap_or_default()
    }

    /// Checks `arguments`, repairs what has one reading, fills defaults and reads the result.
    /// What was repaired is added to `repairs`.
    pub fn read<T: DeserializeOwned>(
        &self,
        arguments: &str,
        repairs: &mut Vec<Repair>,
    ) -> Result<T, ToolError> {
        let mut input = None;
        let read: Read = &mut |reader| T::deserialize(reader).map(|value| input = Some(value));
        self.check(arguments, repairs, read)?;
        input.ok_or_else(|| ToolError::invalid(Vec::new()))
    }

    /// Like [`read`](Self::read), for a caller that does not know the type. If the arguments are
    /// accepted, the last thing that `read` made of them is the input.
    pub fn check(
        &self,
        arguments: &str,
        repairs: &mut Vec<Repair>,
        read: Read,
    ) -> Result<(), ToolError> {
        self.accept(arguments, repairs, read).map(drop).map_err(ToolError::invalid)
    }

    /// The arguments that `read` would be given in the end, or `None` if they are refused.
    pub fn repaired(&self, arguments: &str, read: Read) -> Option<Value> {
        self.accept(arguments, &mut Vec::new(), read).ok()?.read().ok()
    }

    fn accept<'a>(
        &self,
        arguments: &'a str,
        repairs: &mut Vec<Repair>,
        read: Read,
    ) -> Result<Json<'a>, Vec<Issue>> {
        let mut value = parse(arguments).map_err(|message| vec![Issue::new("", message)])?;
        let mut checker = Checker::new(&self.rules);
        let valid = checker.holds(ROOT, &value);
        if !valid || !checker.strays.is_empty() {
            repairs.append(&mut self.repair(&mut value, valid, arguments.len(), read)?);
        }
        let mut needed = Vec::new();
        loop {
            self.rules.fill(&mut value, &needed);
            let Err(fault) = self.read_whole(&value, arguments.len(), read) else {
                return Ok(value);
            };
            // Serde can need a field that the schema calls optional.
            match (fault.kind, checker.field_at(&value, &fault.path)) {
                (Kind::Missing(_), Some(field)) if !needed.contains(&field) => needed.push(field),
                _ => {
                    let mut issue = fault.into_issue();
                    checker.advise(&value, &mut issue);
                    return Err(vec![issue]);
                }
            }
        }
    }

    /// Reads `value`, and fails too if serde has dropped a part of it.
    fn read_whole(&self, value: &Json, bytes: usize, read: Read) -> Result<(), Fault> {
        let swallowed = read_noting(value, read)?;
        match self.loss {
            Some((suspects, find_loss)) if swallowed & suspects != 0 => {
                find_loss(value, suspects, bytes, read)?;
                read_noting(value, read).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Repairs `value`, once more for each serde alias that turns up in it.
    fn repair(
        &self,
        value: &mut Json,
        mut valid: bool,
        bytes: usize,
        read: Read,
    ) -> Result<Vec<Repair>, Vec<Issue>> {
        let mut repairer = Repairer::new(&self.rules, bytes);
        loop {
            if !valid {
                repairer.repair(value);
            }
            valid = false;
            let mut issues = repairer.checker.issues(value);
            let strays = std::mem::take(&mut repairer.checker.strays);
            match find_alias(value, strays, &repairer.aliases, read) {
                Ok(None) => {}
                Ok(Some(alias)) => {
                    repairer.aliases.push(alias);
                    continue;
                }
                Err(issue) => issues.push(issue),
            }
            return if issues.is_empty() { Ok(repairer.repairs) } else { Err(issues) };
        }
    }
}

/// A stray key that serde would take for a field, with that field. It is an error if there is one
/// that cannot be named, since it would pass by that field's rules.
fn find_alias(
    value: &Json,
    strays: Vec<String>,
    known: &[Alias],
    read: Read,
) -> Result<Option<Alias>, Issue> {
    let mut probe = |wanted: &dyn Fn(&str) -> bool| read(Reader::probing(value, wanted)).err();
    let Some(error) = (!strays.is_empty()).then(|| probe(&|_| true)).flatten() else {
        return Ok(None);
    };
    match probe(&|_| false) {
        // Another fault comes first, and is reported anyway.
        Some(_) if error.repeated_field().is_none() => return Ok(None),
        Some(plain) if plain.repeated_field().is_some() => return Err(plain.into_issue()),
        _ => {}
    }
    for stray in strays {
        if let Some(field) = probe(&|key| key == stray).and_then(|error| error.repeated_field())
            && !known.iter().any(|(alias, _)| *alias == stray)
        {
            return Ok(Some((stray, field)));
        }
    }
    Err(Issue {
        message: "Send each field under the name that the schema gives it.".into(),
        ..error.into_issue()
    })
}

fn parse(arguments: &str) -> Result<Json<'_>, String> {
    if arguments.len() > InputSchema::MAX_BYTES {
        return Err("Must be at most 16 MiB.".into());
    }
    match Json::parse_from(arguments, Source::JavaScript, MAX_LEVELS) {
        Ok(object @ Json::Object(_)) => Ok(object),
        Ok(other) => Err(format!("Must be an object; got {}.", other.preview())),
        Err(_) => Err("Must be JSON of at most 128 levels, with no broken Unicode.".into()),
    }
}

/// Whether `value` follows `schema` as it stands, with no repairs and no defaults.
pub fn is_valid(schema: &Value, value: &Value) -> Result<bool, SchemaError> {
    let rules = Rules::compile(schema, Origin::Given)?;
    Ok(Checker::new(&rules).holds(ROOT, &Json::from_value(value)))
}

impl fmt::Debug for InputSchema {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.published)
    }
}
