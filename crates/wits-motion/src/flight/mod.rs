//! Flight in six degrees of freedom, by a joystick that a player or a [`Pilot`] holds.
//!
//! A [`Craft`] takes [`Controls`](wits_core::Controls) within the limits of its [`Airframe`]. An [`Autopilot`]
//! turns a wanted velocity and facing into those. A [`Pilot`] gets that from its [`Maneuver`], keeps clear of
//! things, and aims. [`Missiles`] guide themselves.
//!
//! ```
//! use wits_core::Vec3;
//! use wits_motion::flight::{Airframe, Autopilot, Craft};
//!
//! let (frame, seconds) = (Airframe::default(), 1.0 / 60.0);
//! let (mut ship, mut autopilot) = (Craft::at(Vec3::ZERO), Autopilot::default());
//! for _ in 0..300 {
//!     let stick = autopilot.steer(&ship, &frame, Vec3::Y * 20.0, Vec3::X, seconds);
//!     ship.step(&stick, &frame, seconds);
//! }
//! assert!(ship.velocity.abs_diff_eq(Vec3::Y * 20.0, 0.01) && ship.nose().abs_diff_eq(Vec3::X, 1e-3));
//! ```

mod autopilot;
mod craft;
mod lookout;
mod maneuver;
mod missile;
mod pilot;
mod plans;
mod volleys;

pub use self::autopilot::Autopilot;
pub(crate) use self::craft::check_positive;
pub use self::craft::{Airframe, CLUTCH, Craft, FIRE};
pub use self::lookout::{Alerts, Radar};
pub use self::maneuver::{Maneuver, Order, Skill};
pub use self::missile::{Guidance, Missile, MissileType};
pub use self::pilot::{Gun, Pilot};
pub use self::volleys::{MissileEvent, Missiles, Volley};
