//! What every Wits crate stands on.
//!
//! - Space: [`Vec2`], [`Vec3`] and [`Quat`] from [`glam`], [`Bounds`], and [`planar`] for 2D games.
//!   It is right-handed, Y up, in meters. A space that moves has a [`FrameId`] and a [`Placement`].
//! - State that replays the same everywhere: [`TickRate`], [`Random`], [`Arena`] with its
//!   [`Handle`]s, and [`state_hash`] to compare two runs.
//! - What the parts say to each other: [`AgentId`], [`Name`] and [`Value`], [`Controls`], the
//!   [`Bus`], the [`Geometry`] that rays are cast at, and the [`trace`] of why they did what they did.
//! - Files: [`asset`] for the JSON that people write, [`stored`] for the binary files that Wits
//!   writes, [`files`] under both, and one [`Error`] that says where a fault is and what to do.
//!
//! ```
//! use wits_core::{Arena, Random, state_hash};
//!
//! let mut guards = Arena::new();
//! let guard = guards.insert(Random::stream(7, 0));
//!
//! let mut snapshot = guards.clone();
//! let roll = guards.get_mut(guard).map(Random::unit);
//! assert_eq!(snapshot.get_mut(guard).map(Random::unit), roll);
//! assert_eq!(state_hash(&snapshot), state_hash(&guards));
//! ```

mod agent_id;
mod arena;
pub mod asset;
mod bounds;
mod bus;
mod compass;
mod controls;
mod error;
pub mod files;
mod frame;
mod geometry;
mod handle;
mod hash;
mod name;
pub mod planar;
mod prefetch;
mod random;
mod spelling;
pub mod stored;
mod tick;
pub mod trace;
mod value;

pub use agent_id::AgentId;
pub use arena::{Arena, ArenaPart};
pub use bounds::Bounds;
pub use bus::{Bus, Subscriber};
pub use compass::Compass;
pub use controls::Controls;
pub use error::{Error, ErrorKind};
pub use frame::{FrameId, FramePoint, Placement};
pub use geometry::{Geometry, OpenSpace};
pub use glam::{self, Quat, Vec2, Vec3};
pub use handle::Handle;
pub use hash::state_hash;
pub use name::Name;
#[doc(hidden)]
pub use prefetch::prefetch;
pub use random::Random;
pub use spelling::nearest_name;
pub use tick::TickRate;
pub use value::{Kind, Value};
