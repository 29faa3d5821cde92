//! From a path and a body to this tick's intent.

mod lookout;
mod pace;
mod rejoin;
mod route;

use serde::{Deserialize, Serialize};
use wits_core::Vec3;
use wits_core::planar::{from_world, to_world};
use wits_nav::{FeatureId, Filter, Link, Location, NavMesh, Path};

use self::lookout::{Lookout, Way, is_level_with, rounding};
use self::pace::Pace;
use self::route::{Route, Waypoint, distance};
use crate::{Body, Intent};

/// How far a body that has finished may be moved before it walks back.
const REST_SLACK: f32 = 0.2;
/// The least distance that a body looks ahead.
const LEAST_SIGHT: f32 = 1.0;
/// This near its end, the way to it says little, so the body stops turning.
const STEADY_FACING: f32 = 0.1;

/// A body is blocked after this many detours that together gain less than [`LEAST_GAIN`].
const MOST_FRUITLESS: u8 = 4;
const LEAST_GAIN: f32 = 0.05;

/// What a [`PathFollower`] says in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// What the body should do.
    pub intent: Intent,
    /// How it stands with the path.
    pub progress: Progress,
    /// The way that it should go, at the most that the turns and stops ahead allow now, however it is
    /// moving.
    pub heading: Vec3,
    /// How far it goes that way before it turns or stops.
    pub straight: f32,
    /// Where the path ends, if there is one.
    pub end: Option<Vec3>,
}

/// For a body that follows no path.
impl From<Intent> for Steering {
    fn from(intent: Intent) -> Self {
        let progress =
            if intent.velocity == Vec3::ZERO { Progress::Finished } else { Progress::Walking };
        Self { intent, progress, heading: intent.velocity, straight: f32::MAX, end: None }
    }
}

/// How a body stands with its path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// It is on its way.
    Walking,
    /// It is at the start of a link. Get it across, then call [`PathFollower::leave_link`].
    AtLink {
        /// Which link.
        link: FeatureId<Link>,
        /// The end that it is at.
        from: Vec3,
        /// The other end.
        to: Vec3,
    },
    /// It cannot walk to the next corner, because it was pushed or the mesh changed. It goes as far
    /// as it can, and needs a new path.
    Blocked,
    /// It is at the end, or there is no path.
    Finished,
}

/// Steers a [`Body`] along a path.
///
/// It aims a few centimeters outside each corner and turns only once it is past, so it never cuts
/// into a wall or into mud that the path avoids. It slows just enough to swing no more than about
/// 15 cm wide, and less where there is less room.
///
/// See [the crate](crate) for an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathFollower {
    /// How far before the end it stops, along the path. Default 0.
    pub stop_distance: f32,
    /// How near the end, or the start of a link, is near enough. Raise it for a body that is moved
    /// less exactly than by [`Body::step`]. Default 0.005.
    pub tolerance: f32,
    /// Whether it comes to rest at the start of a link. Default false.
    pub stops_at_links: bool,
    route: Route,
    detour: Option<Waypoint>,
    /// How much of the leg was left when detours last gained ground, and how many came since.
    fruitless: (f32, u8),
    looks_left: bool,
    has_finished: bool,
}

impl Default for PathFollower {
    fn default() -> Self {
        Self {
            stop_distance: 0.0,
            tolerance: 0.005,
            stops_at_links: false,
            route: Route::default(),
            detour: None,
            fruitless: (0.0, 0),
            looks_left: false,
            has_finished: false,
        }
    }
}

impl PathFollower {
    /// A follower with no path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes up a path that was found on this mesh with this filter.
    pub fn follow(&mut self, path: &Path, mesh: &NavMesh, filter: &Filter) {
        self.clear();
        self.route.set(path, mesh, filter);
    }

    /// Takes up a straight path, for when a walk-ray has shown that no search is needed.
    pub fn follow_straight(&mut self, from: Location, to: Location) {
        self.clear();
        self.route.set_straight(from.position(), to.position());
    }

    /// Drops the path.
    pub fn clear(&mut self) {
        self.route.clear();
        (self.detour, self.fruitless, self.has_finished) = (None, (0.0, 0), false);
    }

    /// The path's points that are still ahead. The last one stays when it has been reached.
    pub fn route(&self) -> &[Vec3] {
        self.route.points()
    }

    /// The links that are still ahead, in order.
    pub fn links(&self) -> impl Iterator<Item = FeatureId<Link>> {
        self.route.waypoints().iter().filter_map(|waypoint| waypoint.link)
    }

    /// Goes on from the far end of the link that [`Progress::AtLink`] named.
    pub fn leave_link(&mut self) {
        if self.route.waypoints().first().is_some_and(|next| next.link.is_some()) {
            self.route.advance();
            self.detour = None;
        }
    }

    /// Has the processor start to load what the next [`steer`](Self::steer) reads of the path.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch(&self) {
        self.route.prefetch();
    }

    /// What the body should do in a tick of this many seconds.
    pub fn steer(
        &mut self,
        body: &Body,
        mesh: &NavMesh,
        filter: &Filter,
        seconds: f32,
    ) -> Steering {
        let (here, velocity) = (body.location(), from_world(body.velocity()));
        let pace = Pace::new(body.limits(), seconds);
        self.pass_corners(here);
        let end = self.route().last().copied();
        if end.is_some() && self.route.rejoin(here, mesh, filter) {
            self.detour = None;
        }
        let Some(&next) = self.route.waypoints().first() else { return Intent::STOP.into() };
        if let Some(progress) = self.reached(body, mesh, pace, seconds) {
            return Steering { progress, end, ..Intent::STOP.into() };
        }

        let sight = LEAST_SIGHT + pace.horizon(velocity.length());
        let lookout = Lookout::new(mesh, filter, here, self.route.leg());
        let is_standing = velocity.length() < 0.5 * pace.most_change.min(pace.top_speed);
        let wall = self.keep_clear(&lookout, next.aim, sight, is_standing);
        let speed = self
            .top_speed(here, pace)
            .min(wall.map_or(f32::MAX, |wall| pace.slowing_to(0.0, wall)));

        let offset = from_world(here.offset_to(self.detour.unwrap_or(next).aim));
        let direction = offset.normalize_or_zero();
        let is_closing = self.route().len() == 1 && offset.length() < STEADY_FACING;
        let intent = Intent {
            velocity: to_world(pace.toward(velocity, direction, speed)),
            facing: (!is_closing).then_some(to_world(direction)),
        };
        let progress = if wall.is_some() { Progress::Blocked } else { Progress::Walking };
        let (heading, straight) = (to_world(direction * speed), offset.length());
        Steering { intent, progress, heading, straight, end }
    }

    fn pass_corners(&mut self, here: Location) {
        let is_passed =
            |waypoint: &Waypoint| waypoint.is_passed(from_world(here.offset_to(waypoint.aim)));
        self.detour.take_if(|detour| is_passed(detour));
        while let [next, _, ..] = self.route.waypoints()
            && next.link.is_none()
            && is_passed(next)
        {
            self.route.advance();
            self.detour = None;
        }
    }

    /// Whether the body is at the end, or at a link.
    fn reached(
        &mut self,
        body: &Body,
        mesh: &NavMesh,
        pace: Pace,
        seconds: f32,
    ) -> Option<Progress> {
        let (here, speed) = (body.location(), body.velocity().length());
        let next = self.route.waypoints().first()?;
        let mut left = from_world(here.offset_to(next.aim)).length();
        let tolerance = self.tolerance.max(2.0 * rounding(next.aim));
        let is_slow = pace.stops_within(speed, tolerance);
        // Over a distance the ground may rise, so heights tell stories apart only from close by.
        let is_on_story = left > REST_SLACK + tolerance || is_level_with(mesh, here, next.aim);

        if let Some(link) = next.link {
            let is_there = if self.stops_at_links {
                left <= tolerance && is_slow
            } else {
                left <= tolerance.max(speed * seconds)
            };
            let (from, to) = (next.aim, *self.route().get(1)?);
            return (is_there && is_on_story).then_some(Progress::AtLink { link, from, to });
        }
        let within =
            self.stop_distance + tolerance + if self.has_finished { REST_SLACK } else { 0.0 };
        for pair in self.route.waypoints().windows(2) {
            if left > within {
                break;
            }
            left += if pair[0].link.is_some() {
                f32::INFINITY
            } else {
                distance(pair[0].aim, pair[1].aim)
            };
        }
        self.has_finished = left <= within && is_on_story && (is_slow || self.has_finished);
        self.has_finished.then_some(Progress::Finished)
    }

    /// Sets a detour if one is needed. Returns the distance to what blocks the way, if none helps.
    fn keep_clear(
        &mut self,
        lookout: &Lookout<'_>,
        aim: Vec3,
        sight: f32,
        is_standing: bool,
    ) -> Option<f32> {
        self.detour.take_if(|detour| !lookout.is_open(detour.aim));
        self.looks_left = !self.looks_left;
        let mut way = match self.detour {
            Some(_) => Way::Clear,
            None => lookout.look(aim, sight, self.looks_left),
        };
        if is_standing && matches!(way, Way::Clear) {
            way = lookout.feel(self.detour.map_or(aim, |detour| detour.aim));
        }
        let detour = match way {
            Way::Clear => return None,
            Way::Blocked(distance) => return Some(distance),
            Way::Around(detour) => detour,
        };
        // Detours that lead nowhere would take turns forever.
        let (remaining, count) = &mut self.fruitless;
        if (*remaining - lookout.remaining()).abs() > LEAST_GAIN {
            (*remaining, *count) = (lookout.remaining(), 0);
        }
        *count = count.saturating_add(1);
        self.detour = (*count <= MOST_FRUITLESS).then_some(detour);
        self.detour.is_none().then_some(LEAST_GAIN)
    }

    /// The speed that every turn and stop ahead allows now.
    fn top_speed(&self, here: Location, pace: Pace) -> f32 {
        let horizon = pace.horizon(pace.top_speed) + self.stop_distance;
        let (mut speed, mut ahead, mut lost, mut previous) = (pace.top_speed, 0.0, 0.0, None);
        for waypoint in self.detour.iter().chain(self.route.waypoints()) {
            ahead += match previous.replace(waypoint) {
                Some(previous) => {
                    let leg = distance(previous.aim, waypoint.aim);
                    lost += pace.lost_to_turn(previous).min(0.5 * leg);
                    leg
                }
                None => from_world(here.offset_to(waypoint.aim)).length(),
            };
            let ahead = ahead - lost;
            if ahead > horizon || waypoint.link.is_some() && !self.stops_at_links {
                return speed;
            } else if waypoint.link.is_some() {
                return speed.min(pace.slowing_to(0.0, ahead));
            }
            speed = speed.min(pace.slowing_to(pace.turning(waypoint), ahead));
        }
        speed.min(pace.slowing_to(
            0.0,
            (ahead - self.stop_distance.max(0.0)) * (1.0 - lost / ahead.max(1e-6)),
        ))
    }
}
