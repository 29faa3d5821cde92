//! A serde deserializer over the tree of values.

use std::slice;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde::forward_to_deserialize_any;

use super::blank::Blank;
use super::fault::{Fault, in_plain_words, shortened};

/// Reads one value. A fault gets its place here, around the type's whole `deserialize`, because a
/// `try_from` conversion fails only after the deserializer has returned.
pub(super) fn read<'de, S: DeserializeSeed<'de>>(
    seed: S,
    value: &Value<'_>,
) -> Result<S::Value, Fault> {
    if value.start() == value.end() {
        // No key is missing from a blank, so that is not what its fault may say.
        let unfit = |_| Fault::new("a blank does not fit here").or_at(value.start());
        return seed.deserialize(Blank).map_err(unfit);
    }
    seed.deserialize(Reader(value)).map_err(|fault| fault.or_at(value.start()))
}

fn read_key<'de, S: DeserializeSeed<'de>>(
    seed: S,
    entry: &ObjectProp<'_>,
) -> Result<S::Value, Fault> {
    seed.deserialize(StrDeserializer::<Fault>::new(entry.name.as_str()))
        .map_err(|fault| fault.or_at(entry.start()))
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value<'a>);

impl Reader<'_> {
    fn mismatch(self, expected: &dyn de::Expected) -> Fault {
        Fault::mismatch(&in_plain_words(expected), self.0)
    }
}

fn too_large(number: &str) -> Fault {
    Fault::new(format!("the number {} is too large", shortened(number)))
}

fn parse_f32(number: &str) -> Result<f32, Fault> {
    number.parse().ok().filter(|value: &f32| value.is_finite()).ok_or_else(|| too_large(number))
}

fn parse_f64(number: &str) -> Result<f64, Fault> {
    number.parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| too_large(number))
}

fn visit_number<'de, V: Visitor<'de>>(number: &str, visitor: V) -> Result<V::Value, Fault> {
    if let Ok(whole) = number.parse() {
        visitor.visit_u64(whole)
    } else if let Ok(whole) = number.parse() {
        visitor.visit_i64(whole)
    } else {
        // Serde buffers flattened and tagged values, and would later round this one to infinity.
        parse_f32(number)?;
        visitor.visit_f64(parse_f64(number)?)
    }
}

/// Whole numbers may be written as `3.0` or `1e3`, as other tools do.
macro_rules! read_whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
            match self.0.as_number_lit().map(|number| parse_f64(number.value)) {
                Some(Ok(number)) if number.fract() == 0.0 && number.abs() < LARGEST_EXACT => {
                    visitor.visit_i64(number as i64)
                }
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::StringLit(text) => visitor.visit_str(&text.value),
            Value::NumberLit(number) => visit_number(number.value, visitor),
            Value::BooleanLit(flag) => visitor.visit_bool(flag.value),
            Value::NullKeyword(_) => visitor.visit_unit(),
            Value::Object(object) => {
                visitor.visit_map(Entries { rest: object.properties.iter(), value: None })
            }
            Value::Array(list) => {
                let mut items = Items(list.elements.iter());
                let value = visitor.visit_seq(&mut items)?;
                match list.elements.len() - items.0.len() {
                    taken if taken == list.elements.len() => Ok(value),
                    taken => Err(Fault::mismatch(&format!("a list of {taken} values"), self.0)),
                }
            }
        }
    }

    forward_to_deserialize_any!(bool char str string bytes byte_buf unit unit_struct seq map identifier);
    read_whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    read_whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::NumberLit(number) => visitor.visit_f32(parse_f32(number.value)?),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::NumberLit(number) => visitor.visit_f64(parse_f64(number.value)?),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::NullKeyword(_) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Array(list) if list.elements.len() == length => self.deserialize_any(visitor),
            _ => Err(match in_plain_words(&visitor).as_str() {
                "a list" => Fault::mismatch(&format!("a list of {length} values"), self.0),
                expected => Fault::mismatch(expected, self.0),
            }),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let Value::Object(object) = self.0 else { return Err(self.mismatch(&visitor)) };
        match object.properties.iter().find(|entry| !keys.contains(&entry.name.as_str())) {
            Some(entry) => {
                Err(Fault::unknown_field(entry.name.as_str(), keys).or_at(entry.start()))
            }
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0 {
            Value::StringLit(name) => visitor.visit_enum(StrDeserializer::new(&name.value)),
            Value::Object(object) if object.properties.len() == 1 => {
                visitor.visit_enum(Variant(&object.properties[0]))
            }
            Value::Object(object) => Err(Fault::new(format!(
                "expected exactly one of the keys \"{}\", found {} keys",
                names.join("\", \""),
                object.properties.len()
            ))),
            _ => Err(Fault::mismatch(&format!("one of \"{}\"", names.join("\", \"")), self.0)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }
}

struct Items<'a>(slice::Iter<'a, Value<'a>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.0.next().map(|item| read(seed, item)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'a> {
    rest: slice::Iter<'a, ObjectProp<'a>>,
    /// The value of the key that was read last.
    value: Option<&'a Value<'a>>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let entry = self.rest.next();
        self.value = entry.map(|entry| &entry.value);
        entry.map(|entry| read_key(seed, entry)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        read(seed, self.value.take().ok_or_else(|| Fault::new("a value was read before its key"))?)
    }
}

/// An enum written as `{"name": content}`.
struct Variant<'a>(&'a ObjectProp<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Fault;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Reader<'a>), Fault> {
        Ok((read_key(seed, self.0)?, Reader(&self.0.value)))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        read(std::marker::PhantomData, self.0)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        read(seed, self.0)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor).map_err(|fault| fault.or_at(self.0.start()))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_struct("", keys, visitor).map_err(|fault| fault.or_at(self.0.start()))
    }
}
