//! What every Wits crate stands on.
//!
//! - Space: [`Vec2`], [`Vec3`] and [`Quat`] from [`glam`], [`Bounds`], and [`planar`] for 2D games.
//!   It is right-handed, Y up, in meters.
//! - State that replays the same everywhere: [`TickRate`], [`Random`], [`Arena`] with its
//!   [`Handle`]s, and [`state_hash`] to compare two runs.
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

mod arena;
pub mod asset;
mod bounds;
mod error;
pub mod files;
mod handle;
mod hash;
pub mod planar;
mod random;
mod spelling;
pub mod stored;
mod tick;

pub use arena::Arena;
pub use bounds::Bounds;
pub use error::{Error, ErrorKind};
pub use glam::{self, Quat, Vec2, Vec3};
pub use handle::Handle;
pub use hash::state_hash;
pub use random::Random;
pub use spelling::nearest_name;
pub use tick::TickRate;
