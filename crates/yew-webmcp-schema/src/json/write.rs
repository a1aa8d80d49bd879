//! Writes a result as serde_json would, in one pass that also finds what serde_json lets by:
//! a float that it would turn into `null`, and members that mark a failure.

use std::fmt;

use serde::ser::{self, Serialize, Serializer};

use super::{Json, Path};

type Result<T = ()> = std::result::Result<T, WriteError>;

/// Why a value has no JSON, and where.
#[derive(Debug)]
pub(crate) struct WriteError(pub Box<crate::Issue>);

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for WriteError {}

impl ser::Error for WriteError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new(crate::Issue::new("", message.to_string())))
    }
}

pub(crate) struct Writer {
    pub text: Vec<u8>,
    depth: usize,
    /// Whether the outermost object may have an `error` or an `isError` that marks a failure.
    pub may_look_failed: bool,
}

impl Writer {
    pub fn new() -> Self {
        Self { text: Vec::with_capacity(1024), depth: 0, may_look_failed: false }
    }

    #[inline]
    fn scalar<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        // Neither a scalar nor a `Vec` can fail.
        let _ = value.serialize(&mut serde_json::Serializer::new(&mut self.text));
        Ok(())
    }

    /// Opens a list or an object, inside the object of `variant` if there is one.
    fn open(&mut self, variant: Option<&str>, bracket: u8) -> Result<Members<'_>> {
        let outer = self.text.len() + 1;
        if let Some(variant) = variant {
            self.text.push(b'{');
            self.scalar(variant)?;
            self.text.push(b':');
        }
        let variant = (outer, self.text.len().max(outer));
        self.text.push(bracket);
        self.depth += 1;
        Ok(Members { writer: self, bracket, variant, key: (0, 0), count: 0 })
    }
}

/// In place of a bracket, for serde_json's `RawValue` and exact `Number`, which hold their text.
const RAW: u8 = 0;

pub(crate) struct Members<'a> {
    writer: &'a mut Writer,
    bracket: u8,
    /// Where the variant's name and the current key stand in the text, each with its colon.
    variant: (usize, usize),
    key: (usize, usize),
    count: usize,
}

impl Members<'_> {
    #[inline]
    fn separate(&mut self) {
        if self.count > 0 {
            self.writer.text.push(b',');
        }
        self.count += 1;
        self.key.0 = self.writer.text.len();
    }

    /// Where a field's name is a constant, the optimiser settles whether it needs escapes.
    #[inline]
    fn field(&mut self, name: Name) -> Result {
        match name.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            true => self.name(name),
            false => self.plain_name(name),
        }
    }

    #[inline(never)]
    fn plain_name(&mut self, name: &str) -> Result {
        if self.bracket != RAW {
            self.separate();
            let text = &mut self.writer.text;
            // Byte by byte, since for a short name wasm's bulk copy costs more.
            text.extend(b"\"".iter().copied().chain(name.bytes()).chain(*b"\":"));
        }
        self.key.1 = self.writer.text.len();
        Ok(())
    }

    fn name(&mut self, name: &str) -> Result {
        if self.bracket != RAW {
            self.separate();
            self.writer.scalar(name)?;
            self.writer.text.push(b':');
        }
        self.key.1 = self.writer.text.len();
        Ok(())
    }

    /// Makes a key of what a map wrote for one.
    fn end_key(&mut self) -> Result {
        let text = &mut self.writer.text;
        match text.get(self.key.0) {
            Some(b'"') => {}
            Some(b'0'..=b'9' | b'-' | b't' | b'f') => {
                text.insert(self.key.0, b'"');
                text.push(b'"');
            }
            _ => return Err(ser::Error::custom("a key must be a string or a number")),
        }
        text.push(b':');
        self.key.1 = text.len();
        Ok(())
    }

    #[inline]
    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        match value.serialize(&mut *self.writer) {
            Ok(()) if self.writer.depth > 1 => Ok(()),
            written => self.after_value(written),
        }
    }

    #[inline(never)]
    fn after_value(&mut self, written: Result) -> Result {
        let text = &self.writer.text;
        let Err(mut error) = written else {
            let member = text.get(self.key.0..).unwrap_or_default();
            self.writer.may_look_failed |=
                member.starts_with(br#""error":""#) || member.starts_with(br#""isError":t"#);
            return Ok(());
        };
        if self.bracket == b'[' {
            error.0.path.insert_str(0, &Path::Index(&Path::Root, self.count - 1).pointer());
        }
        for (start, end) in [self.key, self.variant] {
            if let Some(Json::Text(key)) = text.get(start..end.saturating_sub(1)).and_then(parse) {
                error.0.path.insert_str(0, &Path::Key(&Path::Root, &key).pointer());
            }
        }
        Err(error)
    }

    fn close(self) -> Result {
        let Writer { text, depth, may_look_failed } = self.writer;
        *depth -= 1;
        if self.bracket == RAW {
            // The text was written as a string, after the place of the bracket.
            let quoted = text.split_off(self.key.1);
            text.pop();
            let raw = parse(&quoted).unwrap_or(Json::Null);
            text.extend_from_slice(raw.as_str().unwrap_or("null").as_bytes());
            *may_look_failed |= *depth <= 1;
            return Ok(());
        }
        text.push(if self.bracket == b'[' { b']' } else { b'}' });
        if self.variant.0 < self.variant.1 {
            text.push(b'}');
        }
        Ok(())
    }
}

fn parse(text: &[u8]) -> Option<Json<'_>> {
    Json::parse(str::from_utf8(text).ok()?).ok()
}

macro_rules! scalars {
    ($($method:ident $type:ty)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result {
            self.scalar(&value)
        }
    )*};
}

macro_rules! floats {
    ($($method:ident $type:ty)*) => {$(
        fn $method(self, value: $type) -> Result {
            match value.is_finite() {
                true => self.scalar(&value),
                false => Err(ser::Error::custom("a number is NaN or infinite")),
            }
        }
    )*};
}

type Name = &'static str;

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = WriteError;
    type SerializeSeq = Members<'a>;
    type SerializeTuple = Members<'a>;
    type SerializeTupleStruct = Members<'a>;
    type SerializeTupleVariant = Members<'a>;
    type SerializeMap = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    scalars! {
        serialize_bool bool serialize_char char serialize_bytes &[u8]
        serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64 serialize_i128 i128
        serialize_u8 u8 serialize_u16 u16 serialize_u32 u32 serialize_u64 u64 serialize_u128 u128
    }

    floats!(serialize_f32 f32 serialize_f64 f64);

    #[inline]
    fn serialize_str(self, value: &str) -> Result {
        self.scalar(value)
    }

    fn serialize_unit(self) -> Result {
        self.scalar(&())
    }

    fn serialize_none(self) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_struct(self, _: Name) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result {
        self.scalar(variant)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Result
    where
        T: Serialize + ?Sized,
    {
        let mut object = self.open(None, b'{')?;
        object.name(variant)?;
        object.value(value)?;
        object.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Members<'a>> {
        self.open(None, b'[')
    }

    fn serialize_tuple(self, _: usize) -> Result<Members<'a>> {
        self.open(None, b'[')
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Members<'a>> {
        self.open(None, b'[')
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, name: Name, _: usize) -> Result<Members<'a>> {
        self.open(Some(name), b'[')
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Members<'a>> {
        self.open(None, b'{')
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Members<'a>> {
        let is_raw = name.as_bytes().first() == Some(&b'$') && name.starts_with("$serde_json::");
        self.open(None, if is_raw { RAW } else { b'{' })
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        name: Name,
        _: usize,
    ) -> Result<Members<'a>> {
        self.open(Some(name), b'{')
    }
}

macro_rules! members {
    ($($trait:ident $method:ident($($key:ident)?) $start:ident;)*) => {$(
        impl ser::$trait for Members<'_> {
            type Ok = ();
            type Error = WriteError;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result {
                let _ = self.$start($($key)?);
                self.value(value)
            }

            fn end(self) -> Result {
                self.close()
            }
        }
    )*};
}

members! {
    SerializeSeq serialize_element() separate;
    SerializeTuple serialize_element() separate;
    SerializeTupleStruct serialize_field() separate;
    SerializeTupleVariant serialize_field() separate;
    SerializeStruct serialize_field(key) field;
    SerializeStructVariant serialize_field(key) field;
}

impl ser::SerializeMap for Members<'_> {
    type Ok = ();
    type Error = WriteError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result {
        self.separate();
        key.serialize(&mut *self.writer)?;
        self.end_key()
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        self.value(value)
    }

    fn end(self) -> Result {
        self.close()
    }
}
