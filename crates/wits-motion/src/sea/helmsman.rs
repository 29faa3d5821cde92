//! Steers a vessel on a course, clear of land and of other ships.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{AgentId, Controls, Name, Vec3};

use super::wishes::{Situation, Trim};
use super::{Hull, Lookout, Rig, Vessel, angle, turned};

/// The seconds between two decisions.
const LOOK_SECONDS: f32 = 0.5;
/// How far ahead a trim is tried out, in steps of so many seconds.
const STEPS: u8 = 16;
const STEP_SECONDS: f32 = 0.75;
/// The meters of water that it wants toward land, and toward another ship.
const LAND_MARGIN: f32 = 9.0;
const SHIP_MARGIN: f32 = 7.0;
/// The radians by which it may leave the heading that it wants. Right comes first, as on any sea.
const SWERVES: [f32; 12] =
    [0.0, -0.3, 0.3, -0.65, 0.65, -1.1, 1.1, -1.6, 1.6, -2.3, 2.3, std::f32::consts::PI];

/// What a [`Helmsman`] is to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Course {
    /// Lie at anchor.
    #[default]
    Stop,
    /// Sail to a place, and anchor there.
    To {
        /// Where.
        place: Vec3,
        /// How near is near enough, in meters.
        within: f32,
    },
    /// Keep another ship abeam.
    Broadside {
        /// Which.
        target: AgentId,
        /// In meters, from middle to middle.
        range: f32,
    },
    /// Run into another ship, and avoid all else.
    Ram(AgentId),
}

/// The AI of one vessel. It is plain state, and gives the controls that a player would.
///
/// See [the module](super) for an example.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Helmsman {
    course: Course,
    /// `None` until it has looked.
    trim: Option<Trim>,
    /// The seconds to its next look.
    wait: f32,
    doing: Doing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Doing {
    #[default]
    AtAnchor,
    Arrived,
    TargetLost,
    Sailing,
    Tacking,
    AvoidingLand,
    AvoidingShip,
}

impl Helmsman {
    /// One who lies at anchor.
    pub fn new() -> Self {
        Self::default()
    }

    /// It is cheap to call in every tick, also with a place that moves. A place that is not finite, or a
    /// target that is not in sight, stops the vessel.
    pub fn set_course(&mut self, course: Course) {
        if std::mem::replace(&mut self.course, course) != course && self.doing == Doing::Arrived {
            self.doing = Doing::AtAnchor;
        }
    }

    /// What it was last told.
    pub fn course(&self) -> Course {
        self.course
    }

    /// Whether it is at the place of its course.
    pub fn has_arrived(&self) -> bool {
        self.doing == Doing::Arrived
    }

    /// Why it steers as it does: `at_anchor`, `arrived`, `target_lost`, `sailing`, `tacking`,
    /// `avoiding_land` or `avoiding_ship`.
    pub fn status(&self) -> Name {
        let names = [
            "at_anchor",
            "arrived",
            "target_lost",
            "sailing",
            "tacking",
            "avoiding_land",
            "avoiding_ship",
        ];
        names[self.doing as usize].into()
    }

    /// Whether the next [`steer`](Self::steer) of so many seconds reads its lookout, which it does twice a
    /// second. In between, an empty one will do.
    pub fn is_due_to_look(&self, seconds: f32) -> bool {
        self.trim.is_none() || self.wait <= seconds
    }

    /// The controls for one tick of [`Vessel::step`].
    pub fn steer(
        &mut self,
        vessel: &Vessel,
        rig: &Rig,
        lookout: &Lookout<'_>,
        seconds: f32,
    ) -> Controls {
        let kept = self.trim.filter(|_| !self.is_due_to_look(seconds));
        self.wait = if kept.is_some() { self.wait - seconds } else { LOOK_SECONDS };
        let trim = kept.unwrap_or_else(|| self.decide(&Situation { vessel, rig, lookout }));
        self.trim.insert(trim).controls(vessel, rig)
    }

    fn decide(&mut self, now: &Situation<'_>) -> Trim {
        let heading = from_world(now.vessel.heading);
        let sighted = |id| now.lookout.ships.iter().find(|it| it.id == id).ok_or(Doing::TargetLost);
        let wish = match self.course {
            Course::To { place, .. } if !place.is_finite() => Err(Doing::AtAnchor),
            Course::To { .. } if self.doing == Doing::Arrived || self.is_there(now.vessel) => {
                Err(Doing::Arrived)
            }
            Course::To { place, within } => Ok(now.toward(place, within)),
            Course::Broadside { target, range } => {
                sighted(target).map(|it| now.abeam_of(it, range.max(now.rig.beam)))
            }
            Course::Ram(target) => sighted(target).map(|it| now.intercepting(it)),
            Course::Stop => Err(Doing::AtAnchor),
        };
        let wish = match wish {
            Ok(wish) => wish,
            Err(doing) => {
                self.doing = doing;
                return Trim { heading, sail: 0.0 };
            }
        };
        let last = self.trim.map_or(heading, |trim| trim.heading);
        let sailed = now.beating(wish, last);
        let [land, ships] = self.risks(sailed, now);
        if land + ships == 0.0 {
            self.doing = if sailed == wish { Doing::Sailing } else { Doing::Tacking };
            return sailed;
        }
        self.doing = if land > ships { Doing::AvoidingLand } else { Doing::AvoidingShip };
        self.evade(wish, last, now)
    }

    fn is_there(&self, vessel: &Vessel) -> bool {
        matches!(self.course, Course::To { place, within }
            if from_world(place - vessel.position).length() <= within.max(1.0))
    }

    /// The trim that runs the least risk, and of those, that loses the least.
    fn evade(&self, wish: Trim, last: wits_core::Vec2, now: &Situation<'_>) -> Trim {
        let top = now.rig.speed_on(
            to_world(from_world(now.lookout.wind).perp().normalize_or_zero()),
            now.lookout.wind,
        );
        let mut best = (f32::INFINITY, wish);
        for (share, delay) in [(1.0, 0.0), (0.4, 1.2), (0.0, 5.0)] {
            for swerve in SWERVES {
                let trim = Trim { heading: turned(wish.heading, swerve), sail: wish.sail * share };
                let slowness = 1.0
                    - now.rig.speed_on(to_world(trim.heading), now.lookout.wind) / top.max(0.01);
                // What it chose before counts, so that it does not waver between two sides.
                let change = swerve.abs() + 0.6 * angle(last, trim.heading).abs();
                let loss = delay
                    + change
                    + match self.doing {
                        // Two who meet must not both turn to the side with the better wind.
                        Doing::AvoidingShip => 0.5 * slowness.max(0.0) + f32::from(swerve > 0.0),
                        _ => 2.0 * slowness.max(0.0),
                    };
                if loss < best.0 {
                    let cost = loss + self.risks(trim, now).iter().sum::<f32>();
                    best = if cost < best.0 { (cost, trim) } else { best };
                }
            }
        }
        best.1
    }

    /// Sails a copy of the vessel on, and sums up how near it comes to land and to other ships.
    fn risks(&self, mut trim: Trim, now: &Situation<'_>) -> [f32; 2] {
        let (mut vessel, mut risks) = (*now.vessel, [0.0; 2]);
        let horizon = f32::from(STEPS) * STEP_SECONDS;
        let is_in_play = |other: &&Hull| {
            let reach = (now.rig.speed.max(vessel.speed) + other.speed) * horizon
                + other.length
                + now.rig.length;
            self.course != Course::Ram(other.id)
                && other.position.distance(now.vessel.position) < reach
        };
        let others: Vec<&Hull> = now.lookout.ships.iter().filter(is_in_play).collect();
        let danger = |gap: f32, margin: f32| {
            let share = (1.0 - gap / margin).max(0.0);
            3.0 * share * share + if gap < 0.5 { 25.0 } else { 0.0 }
        };
        // Once it gives way it wants more room, so that it does not turn back as soon as the other has turned.
        let berth = SHIP_MARGIN * if self.doing == Doing::AvoidingShip { 2.0 } else { 1.0 };
        for step in 1..=STEPS {
            trim.sail = if self.is_there(&vessel) { 0.0 } else { trim.sail };
            for _ in 0..2 {
                vessel.step(
                    &trim.controls(&vessel, now.rig),
                    now.rig,
                    now.lookout.wind,
                    0.5 * STEP_SECONDS,
                );
            }
            let (hull, time) =
                (vessel.hull(AgentId::from_bits(0), now.rig), f32::from(step) * STEP_SECONDS);
            let urgency = 1.2 - time / horizon;
            risks[0] += 2.0
                * urgency
                * danger(hull.sounding(now.lookout.waters, LAND_MARGIN).0, LAND_MARGIN);
            let gaps = others.iter().map(|other| hull.gap(&other.after(time)).0);
            risks[1] += urgency * gaps.map(|gap| danger(gap, berth)).sum::<f32>();
        }
        risks
    }
}
