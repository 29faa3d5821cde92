use std::fmt::{self, Write};

use serde::{Serialize, Serializer, ser};

/// A hash of everything that a value serializes, the same on every platform. It allocates nothing.
///
/// It finds two runs that have drifted apart; it is no defense against forgery. Floats count bit
/// for bit, so 0.0 and -0.0 differ, except that all NaNs are one value.
///
/// ```
/// use wits_core::{Vec3, state_hash};
///
/// assert_eq!(state_hash(&[Vec3::X, Vec3::Y]), state_hash(&[Vec3::X, Vec3::Y]));
/// assert_ne!(state_hash(&[Vec3::X, Vec3::Y]), state_hash(&[Vec3::Y, Vec3::X]));
/// ```
pub fn state_hash<T: Serialize + ?Sized>(value: &T) -> u64 {
    let mut hasher = StateHasher(GOLDEN_RATIO);
    let refused = value.serialize(&mut hasher).is_err();
    scramble(hasher.0 ^ u64::from(refused))
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function: one to one, and each input bit reaches every output bit.
pub(crate) fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN_RATIO);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Stands for a length that is not known in advance, and ends what had that length.
const OPEN_ENDED: u64 = u64::MAX;

struct StateHasher(u64);

type Fed = Result<(), Refused>;

impl StateHasher {
    /// One round of XXH64. It is one to one in both inputs, so a single changed word always shows.
    #[inline]
    fn feed(&mut self, word: u64) -> &mut Self {
        let sum = self.0.wrapping_add(word.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
        self.0 = sum.rotate_left(31).wrapping_mul(0x9e37_79b1_85eb_ca87);
        self
    }

    #[inline]
    fn feed_length(&mut self, length: Option<usize>) -> &mut Self {
        self.feed(length.map_or(OPEN_ENDED, |length| length as u64))
    }
}

// Byte by byte, so that the hash does not depend on how a `Display` splits its output.
impl Write for StateHasher {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.feed(byte.into());
        }
        Ok(())
    }
}

/// A value's own `Serialize` gave up.
#[derive(Debug)]
struct Refused;

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value refused to be serialized")
    }
}

impl std::error::Error for Refused {}

impl ser::Error for Refused {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

macro_rules! feed_as_word {
    ($($method:ident($type:ty)),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Fed {
            self.feed(value as u64);
            Ok(())
        }
    )*};
}

impl Serializer for &mut StateHasher {
    type Ok = ();
    type Error = Refused;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    feed_as_word!(serialize_bool(bool), serialize_char(char));
    feed_as_word!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    feed_as_word!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));

    fn serialize_i128(self, value: i128) -> Fed {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Fed {
        self.feed(value as u64).serialize_u64((value >> 64) as u64)
    }

    // Platforms disagree on the sign and payload of a NaN.
    #[inline]
    fn serialize_f32(self, value: f32) -> Fed {
        self.serialize_u32(if value.is_nan() { u32::MAX } else { value.to_bits() })
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Fed {
        self.serialize_u64(if value.is_nan() { u64::MAX } else { value.to_bits() })
    }

    fn serialize_str(self, text: &str) -> Fed {
        self.serialize_bytes(text.as_bytes())
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Fed {
        write!(self, "{value}").map_err(|_| Refused)?;
        self.serialize_u64(OPEN_ENDED)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Fed {
        self.feed_length(Some(bytes.len()));
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.feed(u64::from_le_bytes(word));
        }
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Fed {
        self.serialize_u64(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Fed {
        value.serialize(self.feed(1))
    }

    fn serialize_unit(self) -> Fed {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Fed {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, variant: u32, _: &str) -> Fed {
        self.serialize_u32(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Fed {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        variant: u32,
        _: &str,
        value: &T,
    ) -> Fed {
        value.serialize(self.feed(variant.into()))
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Refused> {
        Ok(self.feed_length(length))
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Self, Refused> {
        Ok(self.feed_length(length))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Result<Self, Refused> {
        Ok(self.feed(variant.into()))
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Result<Self, Refused> {
        Ok(self.feed(variant.into()))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements one of serde's traits for collections, whose length varies.
macro_rules! feed_collection {
    ($trait:ident: $($method:ident),*) => {
        impl ser::$trait for &mut StateHasher {
            type Ok = ();
            type Error = Refused;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Fed {
                value.serialize(&mut **self)
            })*

            #[inline]
            fn end(self) -> Fed {
                self.serialize_u64(OPEN_ENDED)
            }
        }
    };
}

/// Implements one of serde's traits for tuples and structs, whose type fixes their fields.
macro_rules! feed_fields {
    ($trait:ident: $method:ident $(, $name:ident)?) => {
        impl ser::$trait for &mut StateHasher {
            type Ok = ();
            type Error = Refused;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: &$name,)? value: &T) -> Fed {
                value.serialize(&mut **self)
            }

            // Without this, a value would hash the same in either of two optional fields.
            $(fn skip_field(&mut self, name: &$name) -> Fed {
                self.serialize_str(name)
            })?

            fn end(self) -> Fed {
                Ok(())
            }
        }
    };
}

feed_collection!(SerializeSeq: serialize_element);
feed_collection!(SerializeMap: serialize_key, serialize_value);
feed_fields!(SerializeTuple: serialize_element);
feed_fields!(SerializeTupleStruct: serialize_field);
feed_fields!(SerializeTupleVariant: serialize_field);
feed_fields!(SerializeStruct: serialize_field, str);
feed_fields!(SerializeStructVariant: serialize_field, str);
