//! Stands in for a missing value, so that reading can go on to the next missing one.

use std::iter;

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::fault::Fault;

/// Reads as the plainest value of any type. What is read from it is never handed out.
#[derive(Clone, Copy)]
pub(super) struct Blank;

impl IntoDeserializer<'_, Fault> for Blank {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! blanks {
    ($($method:ident($($unused:ty),*) => $visit:ident($($value:expr)?);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit($($value)?)
        }
    )*};
}

fn no_keys<'de>() -> MapDeserializer<'de, iter::Empty<(Blank, Blank)>, Fault> {
    MapDeserializer::new(iter::empty())
}

impl<'de> Deserializer<'de> for Blank {
    type Error = Fault;

    blanks! {
        deserialize_any() => visit_u8(1);
        deserialize_bool() => visit_bool(false);
        deserialize_str() => visit_str("");
        deserialize_string() => visit_str("");
        deserialize_option() => visit_none();
        deserialize_seq() => visit_seq(SeqDeserializer::new(iter::empty::<Blank>()));
        deserialize_map() => visit_map(no_keys());
        deserialize_newtype_struct(&'static str) => visit_newtype_struct(Blank);
        deserialize_struct(&'static str, &'static [&'static str]) => visit_map(no_keys());
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_seq(SeqDeserializer::new(iter::repeat_n(Self, length)))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(StrDeserializer::new(names.first().copied().unwrap_or_default()))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char bytes byte_buf unit unit_struct
        identifier ignored_any
    }
}
