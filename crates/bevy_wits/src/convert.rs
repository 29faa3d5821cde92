//! Between Bevy's version of glam and that of Wits.

use bevy_math::{Quat, Vec2, Vec3};

/// A vector or a rotation of Bevy's, as Wits takes it.
pub trait ToWits {
    /// The type of Wits.
    type Wits;

    /// The same value.
    fn to_wits(self) -> Self::Wits;
}

/// A vector or a rotation of Wits, as Bevy takes it.
pub trait ToBevy {
    /// Bevy's type.
    type Bevy;

    /// The same value.
    fn to_bevy(self) -> Self::Bevy;
}

macro_rules! both_ways {
    ($($type:ident),*) => {$(
        impl ToWits for $type {
            type Wits = wits::$type;

            fn to_wits(self) -> wits::$type {
                wits::$type::from_array(self.to_array())
            }
        }

        impl ToBevy for wits::$type {
            type Bevy = $type;

            fn to_bevy(self) -> $type {
                $type::from_array(self.to_array())
            }
        }
    )*};
}

both_ways!(Vec2, Vec3, Quat);
