//! What swims: its body, and the AI that keeps it on smooth arcs and off the land.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{Controls, Error, Vec3};

use super::{Waters, angle, approach, stick, turned};
use crate::flight::check_positive;

/// The seconds from swimming straight to the tightest turn.
const BEND_TIME: f32 = 0.5;

/// What one type of swimmer can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Fins {
    /// Its top speed. Default 6.
    pub speed: f32,
    /// The most that its speed changes in a second. Default 4.
    pub acceleration: f32,
    /// The radius of its tightest turn, at any speed. Default 4.
    pub turn_radius: f32,
    /// The most that it rises or dives for each meter ahead. Default 0.5.
    pub slope: f32,
    /// How far it keeps from land. Default 2.
    pub radius: f32,
}

impl Default for Fins {
    fn default() -> Self {
        Self { speed: 6.0, acceleration: 4.0, turn_radius: 4.0, slope: 0.5, radius: 2.0 }
    }
}

impl Fins {
    /// Refuses a number that is not above 0, or beyond all reason.
    pub fn check(&self) -> Result<(), Error> {
        let Self { speed, acceleration, turn_radius, slope, radius } = *self;
        check_positive([
            ("speed", speed),
            ("acceleration", acceleration),
            ("turn_radius", turn_radius),
        ])?;
        check_positive([("slope", slope), ("radius", radius)])
    }
}

/// Where a swimming body is, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fish {
    /// Of its middle, which is never above the surface.
    pub position: Vec3,
    /// Level, and a meter long.
    pub heading: Vec3,
    /// In meters a second, seen from above.
    pub speed: f32,
    /// From -1 for its tightest turn to the right, to 1 for that to the left.
    pub bend: f32,
    /// How much it rises for each meter ahead.
    pub slope: f32,
}

impl Fish {
    /// At rest.
    pub fn new(position: Vec3, heading: Vec3) -> Self {
        let heading = heading.with_y(0.0).normalize_or(Vec3::NEG_Z);
        Self { position, heading, speed: 0.0, bend: 0.0, slope: 0.0 }
    }

    /// In meters a second.
    pub fn velocity(&self) -> Vec3 {
        self.heading.with_y(self.slope) * self.speed
    }

    /// Swims on for one tick. Of the controls, `-movement.z` is the share of its speed, `turn.x` rises and
    /// `turn.y` turns left.
    pub fn step(&mut self, controls: &Controls, fins: &Fins, seconds: f32) {
        let wanted = stick(-controls.movement.z).max(0.0) * fins.speed;
        self.speed = approach(self.speed, wanted, fins.acceleration * seconds);
        self.bend = approach(self.bend, stick(controls.turn.y), seconds / BEND_TIME);
        self.slope = approach(
            self.slope,
            stick(controls.turn.x) * fins.slope,
            fins.slope * seconds / BEND_TIME,
        );
        let turn = self.bend * self.speed * seconds / fins.turn_radius;
        self.heading = to_world(turned(from_world(self.heading), turn).normalize());
        self.position += self.velocity() * seconds;
        self.position.y = self.position.y.min(0.0);
    }

    /// The middle of its tightest circle to the left, or with -1 to the right.
    fn pivot(&self, side: f32, fins: &Fins) -> Vec3 {
        self.position + Vec3::Y.cross(self.heading) * side * fins.turn_radius
    }
}

/// The AI of one [`Fish`]. It always keeps a way out: a turning circle, to one side or the other, that is
/// all in the water.
///
/// ```
/// use wits_core::{OpenSpace, Vec3};
/// use wits_motion::sea::{Fins, Fish, Swimmer};
///
/// let (fins, wreck, seconds) = (Fins::default(), Vec3::new(0.0, -6.0, 30.0), 1.0 / 60.0);
/// let (mut shark, mut swimmer) = (Fish::new(Vec3::ZERO, Vec3::NEG_Z), Swimmer::new());
/// while shark.position.distance(wreck) > 1.0 {
///     let controls = swimmer.steer(&shark, &fins, wreck, 1.0, &OpenSpace, seconds);
///     shark.step(&controls, &fins, seconds);
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swimmer {
    /// The corner of its route that it makes for, while land lies between it and its goal.
    corner: Option<Vec3>,
    /// The seconds until it looks for a route again.
    wait: f32,
}

impl Swimmer {
    /// One with no route.
    pub fn new() -> Self {
        Self::default()
    }

    /// The controls for one tick, toward a point at a share of its top speed. It does not stop there, but
    /// swims through and comes around again.
    pub fn steer(
        &mut self,
        fish: &Fish,
        fins: &Fins,
        goal: Vec3,
        pace: f32,
        waters: &dyn Waters,
        seconds: f32,
    ) -> Controls {
        let goal = if goal.is_finite() { goal } else { fish.position + fish.heading };
        self.wait -= seconds;
        if self.wait <= 0.0 {
            let is_far = |corner: &Vec3| {
                from_world(*corner - fish.position).length() > 2.0 * fins.turn_radius
            };
            let corner = || waters.route(fish.position, goal).into_iter().find(is_far);
            (self.corner, self.wait) =
                (is_blocked(fish.position, goal, waters).then(corner).flatten(), 1.0);
        }
        let mark = self.corner.unwrap_or(goal);
        let off = angle(from_world(fish.heading), from_world(mark - fish.position));
        // A mark within its turning circle would be circled for good, so it first swims on.
        let is_too_near =
            from_world(mark - fish.pivot(off.signum(), fins)).length() < 0.9 * fins.turn_radius;
        let easing = (fish.speed * BEND_TIME / fins.turn_radius).max(0.3);
        let bend = if is_too_near { 0.0 } else { (off / easing).clamp(-1.0, 1.0) };
        let rise = (goal.y - fish.position.y) / (fins.slope * fish.speed.max(1.0));
        let wish = Controls::moving(Vec3::NEG_Z * pace).turning(Vec3::new(
            rise.clamp(-1.0, 1.0),
            bend,
            0.0,
        ));
        keep_off(fish, fins, wish, waters)
    }
}

fn is_blocked(from: Vec3, to: Vec3, waters: &dyn Waters) -> bool {
    let (way, length) =
        (to_world(from_world(to - from).normalize_or_zero()), from_world(to - from).length());
    let mut gone = 0.0;
    for _ in 0..64 {
        match waters.clearance(from + way * gone, length - gone) {
            free if free >= length - gone => return false,
            free if free < 0.5 => return true,
            free => gone += free,
        }
    }
    true
}

fn keep_off(fish: &Fish, fins: &Fins, wish: Controls, waters: &dyn Waters) -> Controls {
    // Bending from one side to the other takes it on by this much.
    let room = fins.turn_radius + fins.radius + fins.speed * BEND_TIME;
    let far = room + fins.turn_radius + 2.0 * fins.speed * BEND_TIME;
    if waters.clearance(fish.position, far) >= far {
        return wish;
    }
    let ways_out =
        |fish: &Fish| [1.0, -1.0].map(|side| waters.clearance(fish.pivot(side, fins), far));
    let mut later = *fish;
    (0..3).for_each(|_| later.step(&wish, fins, 0.5 * BEND_TIME));
    if ways_out(&later).iter().any(|&water| water >= room) {
        return wish;
    }
    let [left, right] = ways_out(fish);
    let side = if left + fish.bend * fins.speed * BEND_TIME > right { 1.0 } else { -1.0 };
    // With no way out yet, as after being put near land, any course away from it is one.
    let ahead =
        waters.clearance(fish.position + fish.heading, far) - waters.clearance(fish.position, far);
    wish.turning(wish.turn.with_y(if left.max(right) < room && ahead > 0.7 { 0.0 } else { side }))
}
