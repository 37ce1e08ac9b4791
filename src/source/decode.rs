//! Reads typed values out of parsed TOML, and names the key path of whatever does not fit.
//!
//! `toml` has a deserializer of its own, but its errors are flat text with no path. A wrapper that
//! tracks the path is compiled again for every type, which makes a release build much slower.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Unexpected, Visitor};
use toml::{Table, Value};

use super::{Fault, LookAlike};

/// Reads a `T` from a value.
pub(crate) fn decode<T: DeserializeOwned>(value: Value) -> Result<T, Fault> {
    T::deserialize(ValueReader(&value)).map_err(|error| *error.0)
}

/// A [`Fault`] as serde's error. It is boxed to keep the code that passes it on small.
#[derive(Debug)]
struct DecodeError(Box<Fault>);

impl DecodeError {
    /// Splits "message; help" into a fault. serde carries only text, so our own types put their
    /// help after a semicolon.
    #[inline(never)]
    fn from_message(message: &dyn fmt::Display) -> Self {
        let message = message.to_string();
        let (cause, help) = message.rsplit_once("; ").unwrap_or((&message, ""));
        Self(Box::new(Fault::new(cause).help(help)))
    }

    /// Puts `key` at the front of the path, as the error passes up through a table or list.
    #[inline(never)]
    fn within(self, key: &dyn fmt::Display) -> Self {
        Self(Box::new(self.0.within(key)))
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for DecodeError {}

impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::from_message(&message)
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        let expected = in_plain_words(expected);
        let fault = Fault::new(format!("invalid type: {found}, expected {expected}"));
        Self(Box::new(match found {
            // The message spells out an unseen character, so it would not be found there.
            Unexpected::Str(text) if LookAlike::in_refused(text).is_some() => fault.quoting(text),
            _ => fault,
        }))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self(Box::new(Fault::unknown("key", key, known).in_key()))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Box::new(Fault::new(format!("missing key `{key}`"))))
    }
}

/// What was expected, without the names of Rust's own integers.
fn in_plain_words(expected: &dyn de::Expected) -> String {
    let expected = expected.to_string();
    match expected.as_str() {
        "i32" | "i64" | "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number".into(),
        _ => expected,
    }
}

/// The `Deserializer` for one TOML value.
struct ValueReader<'a>(&'a Value);

impl<'a> ValueReader<'a> {
    /// The keys and values of a struct. As is usual with serde, a list gives its fields in order.
    fn fields(
        &self,
        names: &[&str],
        expected: &dyn de::Expected,
    ) -> Result<Cow<'a, Table>, DecodeError> {
        let found = match self.0 {
            Value::Table(table) => return Ok(Cow::Borrowed(table)),
            Value::Array(items) if items.len() > names.len() => return Err(too_many_items(items)),
            Value::Array(items) => {
                let names = names.iter().map(|&name| name.to_owned());
                return Ok(Cow::Owned(names.zip(items.iter().cloned()).collect()));
            }
            Value::String(text) => Unexpected::Str(text),
            Value::Integer(number) => Unexpected::Signed(*number),
            Value::Float(number) => Unexpected::Float(*number),
            Value::Boolean(flag) => Unexpected::Bool(*flag),
            Value::Datetime(_) => Unexpected::Other("date"),
        };
        Err(DecodeError::invalid_type(found, expected))
    }
}

fn too_many_items(items: &[Value]) -> DecodeError {
    DecodeError::invalid_length(items.len(), &"fewer elements in array")
}

impl<'de> de::Deserializer<'de> for ValueReader<'_> {
    type Error = DecodeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        match self.0 {
            Value::String(text) => visitor.visit_str(text),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Boolean(flag) => visitor.visit_bool(*flag),
            Value::Datetime(date) => visitor.visit_str(&date.to_string()),
            Value::Table(table) => visitor.visit_map(TableReader::new(table)),
            Value::Array(items) => {
                let mut reader = ListReader {
                    items,
                    next_index: 0,
                };
                let value = visitor.visit_seq(&mut reader)?;
                if reader.next_index < items.len() {
                    return Err(too_many_items(items));
                }
                Ok(value)
            }
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        let table = self.fields(fields, &visitor)?;
        visitor.visit_map(TableReader::new(&table))
    }

    /// TOML has no null, so a value that is written is present.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Hands serde the items of a list, and adds an item's index to the path of its error.
struct ListReader<'a> {
    items: &'a [Value],
    next_index: usize,
}

impl<'de> de::SeqAccess<'de> for ListReader<'_> {
    type Error = DecodeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DecodeError> {
        let index = self.next_index;
        let Some(item) = self.items.get(index) else {
            return Ok(None);
        };
        self.next_index += 1;
        match seed.deserialize(ValueReader(item)) {
            Ok(item) => Ok(Some(item)),
            Err(error) => Err(error.within(&index)),
        }
    }
}

/// Hands serde the entries of a table, and adds an entry's key to the path of its error.
struct TableReader<'a> {
    entries: toml::map::Iter<'a, String, Value>,
    /// The entry whose key was read last.
    current: Option<(&'a String, &'a Value)>,
}

impl<'a> TableReader<'a> {
    fn new(table: &'a Table) -> Self {
        Self {
            entries: table.iter(),
            current: None,
        }
    }
}

impl<'de> de::MapAccess<'de> for TableReader<'_> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DecodeError> {
        self.current = self.entries.next();
        let Some((key, _)) = self.current else {
            return Ok(None);
        };
        match seed.deserialize(StrDeserializer::<DecodeError>::new(key)) {
            Ok(key) => Ok(Some(key)),
            Err(error) => Err(error.within(key)),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, DecodeError> {
        let (key, value) = self.current.expect("serde reads a key before its value");
        seed.deserialize(ValueReader(value))
            .map_err(|error| error.within(key))
    }
}
