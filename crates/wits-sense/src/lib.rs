//! What an agent knows of the world around it. Each part works alone, on the host's own data.
//!
//! - [`Perception`] gives agents sight, hearing and a memory that fades. It asks what blocks sight
//!   through [`wits_core::Geometry`], which [`LevelGeometry`] answers from a level's triangles.
//! - A [`Query`] finds a place, such as cover: it makes points, tests and scores them, and picks. A
//!   [`QueryRun`] spreads that over ticks, and [`Claims`] keep two agents from taking one spot.
//! - An [`InfluenceMap`] holds layers of numbers on a grid, which fade, and spread around walls.
//!
//! ```
//! use wits_core::{AgentId, Bounds, Random, Vec3};
//! use wits_sense::{Asker, Claims, InfluenceMap, LayerSettings, Query, Stamp, Surroundings};
//!
//! let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::splat(40.0)), 1.0)?;
//! map.add_layer("fire", LayerSettings::default().half_life(10.0))?;
//! map.stamp("fire", &Stamp::new(Vec3::new(25.0, 0.0, 20.0), 15.0, 1.0))?;
//!
//! let escape = Query::from_json(r#"{
//!     "generate": {"ring": 4},
//!     "tests": [{"influence": "fire", "prefer": "low"}],
//! }"#)?;
//! let hare = Asker::new(AgentId::from_bits(1), Vec3::new(20.0, 0.0, 20.0));
//! let world = Surroundings::new().influence(&map);
//! let run = escape.run(&hare, Random::new(7), &world, &mut Claims::new())?;
//! assert_eq!(run.answer().unwrap().position.round(), Vec3::new(16.0, 0.0, 20.0));
//! # Ok::<(), wits_core::Error>(())
//! ```

mod geometry;
mod influence;
mod perception;
mod query;

pub use geometry::{LevelGeometry, MeshGeometry};
pub use influence::{
    Blend, Falloff, InfluenceGrid, InfluenceLayer, InfluenceMap, LayerSettings, Region, Spread,
    Stamp,
};
pub use perception::{
    Aboard, Contact, HeardNoise, Noise, Perception, PerceptionSettings, Presence, Relation, Sense,
    SenseEvent, Senses,
};
pub use query::{
    Asker, Claim, Claims, HostCall, HostNames, KnownBody, Query, QueryBuilder, QueryGenerator,
    QueryHost, QueryParameter, QueryRun, QueryTest, Spot, Surroundings,
};
