//! What blackboards, parameters and messages hold.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{AgentId, Name, Vec3};

/// One value of a blackboard, a parameter or a message.
///
/// ```
/// use wits_core::{Kind, Value, Vec3};
///
/// let spot = Value::from(Vec3::X);
/// assert_eq!(spot.point(), Some(Vec3::X));
/// assert!(Kind::Place.holds(&spot) && !Kind::Number.holds(&spot));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// Not set. It may stand for a value of any kind.
    #[default]
    Nothing,
    /// True or false.
    Flag(bool),
    /// A number.
    Number(f32),
    /// A position or a direction.
    Point(Vec3),
    /// An agent, or anything else that the host has an id for.
    Agent(AgentId),
    /// A word, such as a mood or a skill.
    Name(Name),
    /// A list of positions, such as a patrol's route.
    Points(Arc<Vec<Vec3>>),
}

macro_rules! conversions {
    ($($variant:ident($type:ty) $getter:ident),*) => {$(
        impl Value {
            #[doc = concat!("The ", stringify!($getter), ", if it is one.")]
            #[inline]
            pub fn $getter(&self) -> Option<$type> {
                if let Self::$variant(value) = *self { Some(value) } else { None }
            }
        }

        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(
    Flag(bool) flag, Number(f32) number, Point(Vec3) point, Agent(AgentId) agent, Name(Name) name
);

impl Value {
    /// The points of a list, and otherwise none.
    pub fn points(&self) -> &[Vec3] {
        if let Self::Points(points) = self { points } else { &[] }
    }

    /// Whether it counts as true in a condition: all do but `Nothing` and `false`.
    #[inline]
    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nothing | Self::Flag(false))
    }

    /// Its kind, which for `Nothing` is [`Kind::Any`].
    pub fn kind(&self) -> Kind {
        match self {
            Self::Nothing => Kind::Any,
            Self::Flag(_) => Kind::Flag,
            Self::Number(_) => Kind::Number,
            Self::Point(_) => Kind::Point,
            Self::Agent(_) => Kind::Agent,
            Self::Name(_) => Kind::Name,
            Self::Points(_) => Kind::Points,
        }
    }
}

impl From<&str> for Value {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<Vec<Vec3>> for Value {
    fn from(points: Vec<Vec3>) -> Self {
        Self::Points(Arc::new(points))
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |number: f32| (f64::from(number) * 1000.0).round() / 1000.0 + 0.0;
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) => write!(f, "{}", rounded(*number)),
            Self::Point(point) => write!(f, "{:?}", point.to_array().map(rounded)),
            Self::Agent(agent) => write!(f, "agent {}", agent.to_bits()),
            Self::Name(name) => write!(f, "{name:?}"),
            Self::Points(points) => write!(f, "{} points", points.len()),
        }
    }
}

/// The type of a key, a parameter or an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// [`Value::Flag`].
    Flag,
    /// [`Value::Number`].
    Number,
    /// [`Value::Point`].
    Point,
    /// [`Value::Agent`].
    Agent,
    /// A point or an agent.
    Place,
    /// [`Value::Name`].
    Name,
    /// [`Value::Points`].
    Points,
    /// Any value.
    Any,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Flag,
        Self::Number,
        Self::Point,
        Self::Agent,
        Self::Place,
        Self::Name,
        Self::Points,
        Self::Any,
    ];

    /// The word for it in a file, such as `number`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What a message calls a value of this kind, such as "a number".
    pub fn in_words(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Flag => ("flag", "true or false"),
            Self::Number => ("number", "a number"),
            Self::Point => ("point", "a point"),
            Self::Agent => ("agent", "an agent"),
            Self::Place => ("place", "a point or an agent"),
            Self::Name => ("name", "a name"),
            Self::Points => ("points", "a list of points"),
            Self::Any => ("any", "any value"),
        }
    }

    /// Whether every value of the other kind is one of this kind too.
    pub fn includes(self, other: Self) -> bool {
        self == other
            || self == Self::Any
            || self == Self::Place && matches!(other, Self::Point | Self::Agent)
    }

    /// Whether a key of this kind may hold the value.
    pub fn holds(self, value: &Value) -> bool {
        matches!(value, Value::Nothing) || self.includes(value.kind())
    }
}
