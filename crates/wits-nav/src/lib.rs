//! Navigation: bake a navmesh, change it while the game runs, and find the best path on it.
//!
//! - A [`Level`] is triangles from OBJ, glTF or code, or a tile map.
//! - [`NavMesh::bake`] makes the ground for one size of agent; a [`NavMeshSet`] holds several.
//! - [`NavMesh::path`] is exactly the shortest on uniform ground, and close to the cheapest with
//!   costs. A [`PathSearch`] spreads one search over ticks, and a [`GoalField`] shares one among
//!   many agents.
//! - [`Area`]s, [`Obstacle`]s and [`Link`]s come and go with [`NavMesh::add`]; geometry changes with
//!   [`NavMesh::rebake`], and tiles stream with [`NavMesh::load_tiles`].
//! - A game on squares needs no mesh: it has a [`grid`].
//! - Smaller questions start from a [`Location`], which [`NavMesh::nearest`] gives.
//!
//! ```
//! use wits_core::{Vec2, Vec3};
//! use wits_nav::{Area, BakeSettings, Level, NavMesh, Part, PathStatus};
//!
//! let mut level = Level::new();
//! level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(30.0), 0.0))?;
//! level.add("tower", Part::cuboid(Vec3::new(12.0, 0.0, 12.0), Vec3::new(18.0, 9.0, 18.0)))?;
//! let mut mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?;
//!
//! // Mud on one side of the tower sends the path around the other.
//! mesh.add(Area::rectangle(Vec2::new(10.0, 0.0), Vec2::new(20.0, 12.0), 5.0))?;
//! let path = mesh.path(Vec3::new(3.0, 0.0, 14.0), Vec3::new(27.0, 0.0, 14.0));
//! assert_eq!(path.status(), PathStatus::Complete);
//! assert!(path.points().iter().any(|point| point.z > 18.0));
//! # Ok::<(), wits_core::Error>(())
//! ```

mod bake;
mod disjoint_sets;
mod feature;
mod gangway;
pub mod grid;
mod ground;
mod index;
mod level;
mod mesh;
mod plane;
mod query;
mod search;
mod threads;
mod tile;

pub use bake::settings::{BakeSettings, Material};
pub use feature::area::Area;
pub use feature::link::Link;
pub use feature::obstacle::Obstacle;
pub use feature::{Feature, FeatureId};
pub use gangway::{Gangway, Grounds, Span};
pub use ground::{Filter, Ground};
pub use level::{ImportSettings, Level, Part, UpAxis};
pub use mesh::NavMesh;
pub use mesh::set::NavMeshSet;
pub use mesh::streaming::{NavTile, TileId};
pub use mesh::view::{MeshStats, PolygonView};
pub use query::borders::Border;
pub use query::location::Location;
pub use query::nearest::SnapRange;
pub use query::ray::WalkRay;
pub use query::walls::Wall;
pub use search::field::GoalField;
pub use search::path::{Path, PathLink, PathStatus};
pub use search::reach::{Reach, ReachTriangle};
pub use search::request::PathRequest;
pub use search::sliced::PathSearch;
