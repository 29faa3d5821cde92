//! Sailing and swimming, by controls that a player or an AI holds.
//!
//! A [`Vessel`] takes [`Controls`](wits_core::Controls) within the limits of its [`Rig`], and a
//! [`Helmsman`] gives it those for a [`Course`]. A [`Fish`] and its [`Swimmer`] are the same under water.
//! Both find land through [`Waters`], such as a [`Chart`]. The surface is at height 0.
//!
//! ```
//! use wits_core::{Vec2, Vec3};
//! use wits_motion::sea::{Chart, Course, Helmsman, Lookout, Rig, Vessel};
//!
//! let island = [(-40.0, -40.0), (40.0, -40.0), (40.0, 40.0), (-40.0, 40.0)].map(Vec2::from);
//! let chart = Chart::new(Vec2::splat(-500.0), Vec2::splat(500.0), [island.to_vec()], 30.0)?;
//! let (rig, wind, seconds) = (Rig::default(), Vec3::Z * 10.0, 1.0 / 60.0);
//! let mut ship = Vessel::new(Vec3::X * -200.0, Vec3::X);
//! let mut helmsman = Helmsman::new();
//! helmsman.set_course(Course::To { place: Vec3::X * 200.0, within: 20.0 });
//! while !helmsman.has_arrived() {
//!     let controls = helmsman.steer(&ship, &rig, &Lookout::new(&chart, wind), seconds);
//!     ship.step(&controls, &rig, wind, seconds);
//! }
//! # Ok::<(), wits_core::Error>(())
//! ```

mod chart;
mod helmsman;
mod hull;
mod lookout;
mod swimmer;
mod vessel;
mod wishes;

use wits_core::Vec2;

pub use self::chart::{Chart, Waters};
pub use self::helmsman::{Course, Helmsman};
pub use self::hull::Hull;
pub use self::lookout::Lookout;
pub use self::swimmer::{Fins, Fish, Swimmer};
pub use self::vessel::{ANCHOR, Rig, Vessel};

/// A direction in X and Z, turned to the left by so many radians.
fn turned(direction: Vec2, radians: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(-radians);
    Vec2::new(cosine, sine).rotate(direction)
}

/// The radians to the left from one direction to another.
fn angle(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(-from.perp_dot(to), from.dot(to))
}

/// A part of a stick, which counts as centered if it is not a number.
fn stick(part: f32) -> f32 {
    if part.is_nan() { 0.0 } else { part.clamp(-1.0, 1.0) }
}

fn approach(value: f32, wanted: f32, most: f32) -> f32 {
    value + (wanted - value).max(-most).min(most)
}

fn nearest_on_segment(point: Vec2, [from, to]: [Vec2; 2]) -> Vec2 {
    let way = to - from;
    from + way
        * ((point - from).dot(way) / way.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}
