//! Why serde refuses a value, including the refusals that it keeps to itself.
//!
//! Serde swallows the errors of an untagged variant and of a flattened `Option`. They are still
//! made by our error type, which therefore takes note of each.

use std::{
    any::type_name,
    cell::{Cell, RefCell},
    fmt,
};

use serde::de::{self, Expected, Unexpected};

use super::{Json, Path, Reader};
use crate::{
    Issue, Read,
    text::{clip, quote_all},
};

thread_local! {
    static SEEN: Cell<u8> = const { Cell::new(0) };
    static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) };
}

/// Why a type refused arguments that its schema took.
#[derive(Debug)]
pub struct ReadError(pub(crate) Box<Fault>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub path: String,
    pub message: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Something that a schema shows too, such as the wrong JSON type.
    Shape,
    Length,
    Missing(&'static str),
    Repeated(&'static str),
    UnknownVariant(&'static [&'static str]),
    /// A type's own check, such as parsing a URL.
    Own,
}

impl Kind {
    pub const SHAPE: u8 = 1;
    pub const MISSING: u8 = 2;
    pub const OWN: u8 = 4;

    pub fn class(self) -> u8 {
        match self {
            Self::Missing(_) => Self::MISSING,
            Self::Own => Self::OWN,
            _ => Self::SHAPE,
        }
    }
}

/// What serde reads a field's value into.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Target {
    /// Serde's buffer, which hides the rest.
    #[default]
    Unknown,
    Option,
    /// Any other type, or a `deserialize_with`.
    Other,
}

impl Target {
    /// The patterns fold at compile time, so no type's name is linked.
    #[inline(always)]
    pub fn of<T>() -> Self {
        match type_name::<T>().as_bytes() {
            [b'c', b'o', b'r', b'e', b':', b':', b'o', b'p', b't', ..] => Self::Option,
            [b's', b'e', b'r', b'd', b'e', ..] => Self::Unknown,
            _ => Self::Other,
        }
    }

    pub(super) fn note(self) {
        TRACE.with_borrow_mut(|trace| trace.iter_mut().for_each(|trace| trace.target = self));
    }
}

/// All that happened while a type read one value.
#[derive(Default)]
pub(crate) struct Trace {
    pub faults: Vec<Fault>,
    /// The fault that ended the reading.
    pub error: Option<Fault>,
    /// What a field that holds [`Json::Unreadable`] was to become.
    pub target: Target,
}

impl Trace {
    pub fn of(value: &Json, read: Read) -> Self {
        let outer = TRACE.replace(Some(Self::default()));
        let error = read(Reader::new(value)).err().map(|error| *error.0);
        Self { error, ..TRACE.replace(outer).unwrap_or_default() }
    }

    /// Whether both came to the same end, after as many faults.
    pub fn ends_like(&self, other: &Self) -> bool {
        self.faults.len() == other.faults.len() && self.error == other.error
    }

    /// The first fault in whose place `other` has a different one.
    pub fn parts_from(&self, other: &Self) -> Option<&Fault> {
        self.faults.iter().zip(&other.faults).find(|(a, b)| a != b).map(|(fault, _)| fault)
    }
}

/// Reads `value`, and gives the [classes](Kind::class) of the faults that were swallowed.
pub(crate) fn read_noting(value: &Json, read: Read) -> Result<u8, Fault> {
    SEEN.set(0);
    read(Reader::new(value)).map(|()| SEEN.get()).map_err(|error| *error.0)
}

impl Fault {
    pub fn into_issue(self) -> Issue {
        Issue { path: self.path, message: self.message }
    }
}

impl ReadError {
    fn new(kind: Kind, message: String) -> Self {
        let path = match kind {
            Kind::Missing(field) => Path::Key(&Path::Root, field).pointer(),
            _ => String::new(),
        };
        let fault = Fault { path, message, kind };
        SEEN.set(SEEN.get() | kind.class());
        TRACE.with_borrow_mut(|trace| {
            trace.iter_mut().for_each(|trace| trace.faults.push(fault.clone()));
        });
        Self(Box::new(fault))
    }

    fn must_be(kind: Kind, expected: &dyn Expected) -> Self {
        Self::new(kind, format!("Must be {expected}."))
    }

    fn from_message(message: &str) -> Self {
        let no_variant = message.starts_with("data did not match any variant")
            || message.starts_with("no variant of enum");
        Self::new(if no_variant { Kind::Shape } else { Kind::Own }, clip(message, 400))
    }

    pub(super) fn under(mut self, step: Path) -> Self {
        self.0.path.insert_str(0, &step.pointer());
        self
    }

    pub(crate) fn repeated_field(&self) -> Option<&'static str> {
        match self.0.kind {
            Kind::Repeated(field) => Some(field),
            _ => None,
        }
    }

    pub(crate) fn into_issue(self) -> Issue {
        self.0.into_issue()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for ReadError {}

// serde's defaults print the unexpected value, which links 8 kB of float formatting.
impl de::Error for ReadError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::from_message(&message.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::must_be(Kind::Shape, expected)
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::must_be(Kind::Own, expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::must_be(Kind::Length, expected)
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        let message = format!("Must be one of {}.", clip(&quote_all(names), 400));
        Self::new(Kind::UnknownVariant(names), message)
    }

    fn unknown_field(_: &str, _: &[&str]) -> Self {
        Self::new(Kind::Shape, "Unknown key.".into())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Kind::Missing(field), "Is required.".into())
    }

    fn duplicate_field(field: &'static str) -> Self {
        let message = format!("Send \"{field}\" once, and under that name only.");
        Self::new(Kind::Repeated(field), message)
    }
}
