//! How characters move: what they want, what their bodies can do, and how they follow a path.
//!
//! - An [`Intent`] is a velocity and a facing that someone wants. A player's stick and the AI both
//!   produce one.
//! - A [`Body`] consumes intents within its [`Limits`], and slides on the navmesh.
//! - A [`PathFollower`] reads a body and produces the intent that takes it along a path. It cannot
//!   move the body.
//! - A [`Pedestrian`] bends that intent to keep out of the way of the others in a [`Crowd`].
//!
//! What does not walk a mesh has [`steer`], [`aim`], [`flight`] and [`sea`].
//!
//! A body's speeds and accelerations are measured in plan view, and height follows the ground.
//!
//! ```
//! use wits_core::{Vec2, Vec3};
//! use wits_motion::{Body, Limits, PathFollower, Progress};
//! use wits_nav::{BakeSettings, Filter, Level, NavMesh, Part};
//!
//! let mut level = Level::new();
//! level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
//! level.add("wall", Part::cuboid(Vec3::new(9.0, 0.0, 0.0), Vec3::new(10.0, 3.0, 14.0)))?;
//! let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
//! let (start, goal) = (Vec3::new(3.0, 0.0, 3.0), Vec3::new(17.0, 0.0, 3.0));
//!
//! let (filter, seconds) = (Filter::new(), 1.0 / 60.0);
//! let mut body = Body::new(mesh.nearest(start).unwrap(), Limits::default())?;
//! let mut follower = PathFollower::new();
//! follower.follow(&mesh.path(start, goal), &mesh, &filter);
//! loop {
//!     let steering = follower.steer(&body, &mesh, &filter, seconds);
//!     body.step(steering.intent, &mesh, &filter, seconds);
//!     if steering.progress != Progress::Walking {
//!         break;
//!     }
//! }
//! assert!(body.position().distance(goal) < 0.25);
//! # Ok::<(), wits_core::Error>(())
//! ```

pub mod aim;
mod body;
mod crowd;
pub mod flight;
mod follow;
mod intent;
pub mod sea;
pub mod steer;

pub use body::{Body, Limits};
pub use crowd::{Avoidance, Crowd, Passerby, Pedestrian, Traffic};
pub use follow::{PathFollower, Progress, Steering};
pub use intent::Intent;
