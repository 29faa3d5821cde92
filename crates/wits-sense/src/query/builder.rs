//! Queries written in Rust. They make the JSON that a file would hold, and pass the same checks.

use wits_core::asset::{Files, Json, Reading};
use wits_core::{Error, Kind};

use super::{HostNames, Query};

/// Builds a [`Query`]. Wherever a file takes a `"$parameter"`, so does this.
///
/// ```
/// use wits_core::Kind;
/// use wits_sense::{HostNames, Query, QueryGenerator, QueryTest};
///
/// let hide = Query::builder(QueryGenerator::ring(6).with("count", 12))
///     .parameter("threat", Kind::Place)
///     .test(QueryTest::cover("$threat"))
///     .test(QueryTest::path_cost("self").at_most(15).range(15.0, 0.0))
///     .claim(1.5)
///     .build("hide", &HostNames::default())?;
/// assert_eq!(hide.parameters()[0].name, "threat");
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct QueryBuilder(Json);

/// A generator, for a [`QueryBuilder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct QueryGenerator(Json);

/// A test, for a [`QueryBuilder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct QueryTest(Json);

macro_rules! object {
    ($type:ident, terms: $($term:ident($first:ident))*, keys: $($key:ident)*) => {
        impl $type {
            $(
                #[doc = concat!("`{\"", stringify!($term), "\": ", stringify!($first), "}`.")]
                pub fn $term($first: impl Into<Json>) -> Self {
                    Self(Json::object().with(stringify!($term), $first))
                }
            )*
            $(
                #[doc = concat!("With the key `", stringify!($key), "`.")]
                pub fn $key(self, value: impl Into<Json>) -> Self {
                    self.with(stringify!($key), value)
                }
            )*
            /// With any key that a file could have here.
            pub fn with(self, key: &str, value: impl Into<Json>) -> Self {
                Self(self.0.with(key, value))
            }
        }

        impl From<$type> for Json {
            fn from(built: $type) -> Self {
                built.0
            }
        }
    };
}

object!(QueryBuilder, terms: , keys: pick claim fallback);
object!(
    QueryGenerator,
    terms: ring(radius) donut(radius) grid(radius) cone(radius) sphere(radius) navmesh(radius)
        agents(radius) points(list) host(name),
    keys: around toward project
);
object!(
    QueryTest,
    terms: distance(to) direction(toward) line_of_sight(to) cover(threat) room(radius)
        on_mesh(within) walkable(from) path_exists(from) path_cost(from) free(margin)
        influence(layer) host(name),
    keys: is at_least at_most prefer curve weight
);

impl QueryTest {
    /// Scores, with the values that map to 0 and to 1.
    pub fn range(self, worst: f32, best: f32) -> Self {
        self.with("range", [worst, best])
    }
}

impl Query {
    /// Starts to build a query with this generator.
    pub fn builder(generator: QueryGenerator) -> QueryBuilder {
        QueryBuilder(Json::object().with("generate", generator))
    }
}

impl QueryBuilder {
    /// With a parameter that the asker must supply.
    pub fn parameter(self, name: &str, kind: Kind) -> Self {
        self.declare(name, kind.name().into())
    }

    /// With a parameter that has a default.
    pub fn parameter_or(self, name: &str, default: impl Into<Json>) -> Self {
        self.declare(name, Json::object().with("default", default))
    }

    fn declare(self, name: &str, declaration: Json) -> Self {
        let declared = self.0.get("parameters").cloned().unwrap_or_else(Json::object);
        self.with("parameters", declared.with(name, declaration))
    }

    /// With one more test.
    pub fn test(self, test: QueryTest) -> Self {
        Self(self.0.with_item("tests", test))
    }

    /// Checks it. Errors and traces call it `name`. For a fallback that is a file, give the
    /// builder's [`Json`] to [`Query::read`] instead.
    pub fn build(&self, name: &str, host: &HostNames<'_>) -> Result<Query, Error> {
        let files = Files::new();
        let mut reading = Reading::new(&files);
        let query = reading.pretend(name, |reading| Query::read_whole(reading, &self.0, host));
        reading.finish(query)
    }
}
