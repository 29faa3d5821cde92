//! Formations written in Rust. They make the JSON that a file would hold, and pass the same checks.

use wits_core::Error;
use wits_core::asset::{Files, Json, Reading};

use super::read::read_object;
use super::{Formation, Phase};

/// Builds a [`Formation`].
///
/// ```
/// use wits_group::{Formation, Phase};
///
/// let block = Formation::builder("square").files(6).roles(["melee", "archer"]).build()?;
/// let escort = Formation::builder([[-2, -2], [2, -2], [-2, 2], [2, 2]])
///     .avoidance(Phase::March, true)
///     .build()?;
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FormationBuilder(Json);

impl Formation {
    /// Starts to build a formation from a shape's name, or from a list of slots.
    pub fn builder(shape: impl Into<Json>) -> FormationBuilder {
        FormationBuilder(Json::object().with("shape", shape))
    }
}

macro_rules! keys {
    ($($key:ident: $type:ty),*) => {$(
        #[doc = concat!("With the key `", stringify!($key), "`.")]
        pub fn $key(self, value: $type) -> Self {
            self.with(stringify!($key), value)
        }
    )*};
}

impl FormationBuilder {
    keys!(files: u32, spacing: f32, depth: f32, pace: f32, straggle: f32, patience: f32, clearance: f32);

    /// With these roles, from front to back.
    pub fn roles<'a>(self, roles: impl IntoIterator<Item = &'a str>) -> Self {
        self.with("roles", roles.into_iter().collect::<Json>())
    }

    /// Says whether members avoid each other in a phase.
    pub fn avoidance(self, phase: Phase, is_on: bool) -> Self {
        let phases = self.0.get("avoidance").cloned().unwrap_or_else(Json::object);
        self.with("avoidance", phases.with(phase.name(), is_on))
    }

    /// With any key that a file could have.
    pub fn with(self, key: &str, value: impl Into<Json>) -> Self {
        Self(self.0.with(key, value))
    }

    /// Checks it.
    pub fn build(&self) -> Result<Formation, Error> {
        let files = Files::new();
        let mut reading = Reading::new(&files);
        let formation = reading.pretend("formation", |reading| read_object(reading, &self.0));
        reading.finish(formation)
    }
}

impl From<FormationBuilder> for Json {
    fn from(built: FormationBuilder) -> Self {
        built.0
    }
}
