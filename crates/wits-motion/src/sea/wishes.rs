//! The heading and the sail that a course calls for, before anything is avoided.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{Controls, Vec2, Vec3};

use super::{ANCHOR, Hull, Lookout, Rig, Vessel, angle, turned};

/// A ship that is slower than this, in meters a second, is circled and not sailed beside.
const ADRIFT: f32 = 1.5;
/// A tack is held until the mark is so many radians on the wind's other side.
const TACK_ANGLE: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trim {
    pub(super) heading: Vec2,
    /// With none, the anchor is dropped.
    pub(super) sail: f32,
}

impl Trim {
    pub(super) fn controls(self, vessel: &Vessel, rig: &Rig) -> Controls {
        /// The rudder is eased when the heading would be reached within so many seconds.
        const EASING: f32 = 1.3;
        let off = angle(from_world(vessel.heading), self.heading);
        let rudder = (off / (EASING * rig.turn_rate.to_radians())).clamp(-1.0, 1.0);
        let sail = ((self.sail - vessel.sail) * 8.0).clamp(-1.0, 1.0);
        let controls = Controls::default().turning(Vec3::new(sail, rudder, 0.0));
        if self.sail > 0.0 {
            controls
        } else {
            controls.turning(Vec3::new(-1.0, rudder, 0.0)).pressing(ANCHOR)
        }
    }
}

pub(super) struct Situation<'a> {
    pub(super) vessel: &'a Vessel,
    pub(super) rig: &'a Rig,
    pub(super) lookout: &'a Lookout<'a>,
}

impl Situation<'_> {
    fn offset(&self, point: Vec3) -> Vec2 {
        from_world(point - self.vessel.position)
    }

    /// Around the land, and slower for the last lengths.
    pub(super) fn toward(&self, place: Vec3, within: f32) -> Trim {
        let route = self.lookout.waters.route(self.vessel.position, place);
        let mark = route.into_iter().find(|&it| self.offset(it).length() > self.rig.length);
        let left = (self.offset(place).length() - within).max(0.0);
        let sail = (0.35 + left / (4.0 * self.rig.length)).min(1.0);
        Trim { heading: self.offset(mark.unwrap_or(place)).normalize_or(Vec2::X), sail }
    }

    /// Toward where another will be by the time that this one gets there.
    pub(super) fn intercepting(&self, other: &Hull) -> Trim {
        let seconds = (self.offset(other.position).length() / self.rig.speed).min(15.0);
        Trim {
            sail: 1.0,
            ..self.toward(other.position + other.heading * other.speed * seconds, 0.0)
        }
    }

    /// Beside another that sails, or around one that does not, so that it is abeam at a range.
    pub(super) fn abeam_of(&self, other: &Hull, range: f32) -> Trim {
        let (offset, heading) = (self.offset(other.position), from_world(self.vessel.heading));
        if offset.length() > 2.0 * range + self.rig.length {
            return self.intercepting(other);
        }
        if other.speed < ADRIFT {
            let inward = offset.normalize_or(Vec2::X);
            let around = inward.perp() * inward.perp().dot(heading).signum();
            let closing = (2.5 * (offset.length() / range - 1.0) + 0.15).clamp(-1.0, 1.5);
            return Trim { heading: (around + inward * closing).normalize(), sail: 0.55 };
        }
        let along = from_world(other.heading);
        let outward = along.perp() * -along.perp().dot(offset).signum();
        let to_station = offset + outward * range;
        let ahead = (other.speed + 0.12 * to_station.dot(along)).max(0.3 * other.speed);
        let velocity = along * ahead + outward * 0.12 * to_station.dot(outward);
        let heading = velocity.normalize_or(along);
        let top = self.rig.speed_on(to_world(heading), self.lookout.wind).max(f32::MIN_POSITIVE);
        Trim { heading, sail: (velocity.length() / top).clamp(0.2, 1.0) }
    }

    /// The same wish with a heading that can be sailed. `last` is the heading that was steered before.
    pub(super) fn beating(&self, wish: Trim, last: Vec2) -> Trim {
        let Some(upwind) = from_world(-self.lookout.wind).try_normalize() else { return wish };
        let (bearing, close) = (angle(upwind, wish.heading), self.rig.close_hauled.to_radians());
        if bearing.abs() >= close || self.rig.crawl >= 0.65 * libm::cosf(close) {
            return wish;
        }
        let side = angle(upwind, last).signum();
        let side = if side * bearing < -TACK_ANGLE { -side } else { side };
        Trim { heading: turned(upwind, side * close), ..wish }
    }
}
