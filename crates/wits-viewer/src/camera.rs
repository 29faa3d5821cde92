//! The three cameras. All turn about a point; they differ in what moves that point.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use clap::ValueEnum;
use wits::glam::{Affine3A, Quat, Vec2, Vec3};
use wits::{AgentId, Bounds};

use crate::reel::Moment;
use crate::render::Lens;
use crate::scene::Ground;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Mode {
    Orbit,
    Follow,
    FirstPerson,
}

impl Mode {
    pub(crate) const ALL: [(Self, &str); 3] =
        [(Self::Orbit, "Orbit"), (Self::Follow, "Follow"), (Self::FirstPerson, "First person")];

    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

pub(crate) struct Camera {
    mode: Mode,
    focus: Vec3,
    /// Radians around from +Z toward +X, and up.
    angles: Vec2,
    distance: f32,
    /// What the focus and the distance glide toward.
    goal: (Vec3, f32),
    /// In first person, where the head looks, in the same terms.
    gaze: Option<Vec2>,
    /// In space it turns with the ship that it follows, a little late.
    ride: Option<Quat>,
    /// The frame that it last turned with, and that one's heading.
    carrier: Option<(AgentId, f32)>,
    /// How far back it can be before a wall hides whom it follows.
    room: f32,
    /// How far to the side it looks, so that panels do not hide its focus.
    pub(crate) shift: f32,
    is_settled: bool,
}

impl Camera {
    /// With all who are there in view, or else all the ground.
    pub(crate) fn over(moment: &Moment, ground: &Ground) -> Self {
        let cast = moment.actors().filter(|actor| !actor.is_scenery());
        let cast = Bounds::of(cast.filter_map(|actor| Some(actor.pose?.position)));
        let (land, is_staged) = (ground.bounds(), moment.stage().is_some());
        let is_land_shown =
            !land.is_empty() && (cast.is_empty() || !is_staged && land.size().length() < 400.0);
        let bounds = if is_land_shown {
            land
        } else {
            cast.grown(Vec3::splat(if is_staged { 17.0 } else { 8.0 }))
        };
        let (focus, distance) = match bounds.is_empty() {
            true => (Vec3::ZERO, 30.0),
            false => (
                bounds.center().with_y(if cast.is_empty() { land } else { cast }.min.y),
                if is_staged {
                    0.76
                } else if is_land_shown {
                    1.1
                } else {
                    1.25
                } * bounds.size().length()
                    + 6.0,
            ),
        };
        // What comes from the front needs room.
        let front =
            moment.stage().map_or(Vec3::ZERO, |stage| stage.front.with_y(0.0).normalize_or_zero());
        let focus = focus + front * 0.14 * distance;
        let angles = Vec2::new(moment.bearing() + 0.35, if is_staged { 0.52 } else { 0.72 });
        let (focus, angles, distance) = moment.grid().map_or((focus, angles, distance), |grid| {
            let size = Vec3::new(grid.columns as f32, 0.0, grid.rows() as f32) * grid.cell_size;
            let focus = grid.corner + size * Vec3::new(0.5, 0.0, 0.62);
            (focus, Vec2::new(0.0, 0.98), (1.25 * size.x).max(1.85 * size.z))
        });
        let (focus, angles, distance) = match moment.stage().is_some_and(|it| it.has_lock_on) {
            true => (
                land.center().with_y(0.0) + Vec3::Z * 2.0,
                Vec2::new(0.0, 0.95),
                1.6 * land.size().x,
            ),
            false => (focus, angles, distance),
        };
        let goal = (focus, distance);
        Self {
            mode: Mode::Orbit,
            focus,
            angles,
            distance,
            goal,
            gaze: None,
            ride: None,
            carrier: None,
            room: f32::MAX,
            shift: 0.0,
            is_settled: false,
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn set_mode(&mut self, mode: Mode) {
        if std::mem::replace(&mut self.mode, mode) != mode {
            (self.gaze, self.ride, self.room) = (None, None, f32::MAX);
            self.goal.1 =
                if mode == Mode::Orbit { self.goal.1.max(30.0) } else { self.goal.1.min(17.0) };
        }
    }

    pub(crate) fn look_at(&mut self, point: Vec3) {
        self.goal.0 = point;
    }

    /// Goes near enough to a point to make out who is there, and no nearer than its size allows.
    pub(crate) fn approach(&mut self, point: Vec3, size: f32) {
        self.goal = (point, self.goal.1.min(42.0).max(5.0 * size));
    }

    /// Degrees around, degrees up, and meters away.
    pub(crate) fn set_view(&mut self, view: Vec3) {
        (self.angles, self.distance, self.goal.1) = (Vec2::ZERO, view.z, view.z);
        self.turn(Vec2::new(view.x.to_radians(), view.y.to_radians()));
    }

    /// Comes as near as a fight needs.
    pub(crate) fn close_in(&mut self) {
        (self.goal.1, self.angles.y) = (9.0, 0.36);
    }

    /// Swings around to look along a way, over the right shoulder of whom it follows.
    pub(crate) fn swing_behind(&mut self, way: Vec3, seconds: f32) {
        let aside = (1.3 / way.length()).min(0.55);
        let turn = ((-way.x).atan2(-way.z) + aside - self.angles.x + PI).rem_euclid(TAU) - PI;
        self.angles.x += turn * if self.is_settled { 1.0 } else { 1.0 - (-4.0 * seconds).exp() };
    }

    /// Turns with the frame that its subject is on, as one who stood there would.
    pub(crate) fn turn_with(&mut self, frame: Option<(AgentId, Affine3A)>) {
        let heading = |place: Affine3A| place.z_axis.x.atan2(place.z_axis.z);
        let now =
            frame.filter(|_| self.mode != Mode::Orbit).map(|(id, place)| (id, heading(place)));
        if let Some((before, now)) =
            std::mem::replace(&mut self.carrier, now).zip(now).filter(|(a, b)| a.0 == b.0)
        {
            self.turn(Vec2::X * (now.1 - before.1));
        }
    }

    /// Has the next [`update`](Self::update) end any glide at once.
    pub(crate) fn settle(&mut self) {
        self.is_settled = true;
    }

    pub(crate) fn turn(&mut self, radians: Vec2) {
        let (angles, lowest) =
            self.gaze.as_mut().map_or((&mut self.angles, 0.03), |gaze| (gaze, -1.3));
        *angles += radians;
        angles.y = angles.y.clamp(lowest, FRAC_PI_2 - 0.01);
    }

    /// By so many of its distance, to the right and ahead. That ends following.
    pub(crate) fn pan(&mut self, shares: Vec2) {
        if shares != Vec2::ZERO && self.mode != Mode::FirstPerson {
            let step = self.on_ground(shares) * self.distance;
            (self.mode, self.ride, self.room) = (Mode::Orbit, None, f32::MAX);
            (self.focus, self.goal.0) = (self.focus + step, self.goal.0 + step);
        }
    }

    pub(crate) fn zoom(&mut self, factor: f32) {
        self.goal.1 = (self.goal.1 * factor).clamp(2.0, 20_000.0);
    }

    /// A stick's right and ahead, in the world.
    pub(crate) fn on_ground(&self, stick: Vec2) -> Vec3 {
        let (sine, cosine) = self.gaze.unwrap_or(self.angles).x.sin_cos();
        Vec3::new(cosine, 0.0, -sine) * stick.x - Vec3::new(sine, 0.0, cosine) * stick.y
    }

    /// `subject` is where the selected figure stands, and its height. A driven one's head is the person's.
    /// `wall` gives the meters to what first hides one point from another.
    pub(crate) fn update(
        &mut self,
        subject: Option<(Affine3A, f32)>,
        is_driven: bool,
        wall: impl Fn(Vec3, Vec3) -> Option<f32>,
        seconds: f32,
    ) {
        let share =
            if std::mem::take(&mut self.is_settled) { 1.0 } else { 1.0 - (-10.0 * seconds).exp() };
        if let Some((place, height)) = subject.filter(|_| self.mode != Mode::Orbit) {
            let head = place.transform_point3(Vec3::Y * height * 0.9);
            // It keeps up with the subject's own motion, and only glides to a new subject.
            let is_same = self.goal.0.distance(head) < 3.0;
            self.focus += if is_same { head - self.goal.0 } else { Vec3::ZERO };
            self.goal.0 = head;
            if self.mode == Mode::FirstPerson {
                let back = place.transform_vector3(Vec3::Z);
                let own = Vec2::new(back.x.atan2(back.z), 0.08);
                (self.focus, self.gaze) =
                    (head, Some(self.gaze.filter(|_| is_driven).unwrap_or(own)));
            }
        }
        self.focus = self.focus.lerp(self.goal.0, share);
        self.distance += (self.goal.1 - self.distance) * share;
        if self.mode == Mode::Follow {
            let wall = wall(self.focus, self.focus + back(self.angles) * self.distance);
            let room = wall
                .filter(|&meters| meters > 0.0)
                .map_or(self.distance, |meters| (meters - 0.4).max(1.0));
            self.room = room.min(self.room.min(room) + (room - self.room.min(room)) * share);
        }
    }

    /// In space, in place of [`update`](Self::update): behind a ship of some size, or in it.
    pub(crate) fn ride(&mut self, ship: Affine3A, size: f32, seconds: f32) {
        let (_, rotation, position) = ship.to_scale_rotation_translation();
        let is_late = !std::mem::take(&mut self.is_settled) && self.mode == Mode::Follow;
        if self.ride.is_none() {
            self.goal.1 = 4.2 * size;
        }
        let last = self.ride.filter(|_| is_late).unwrap_or(rotation);
        self.ride = Some(last.slerp(rotation, 1.0 - (-8.0 * seconds).exp()).normalize());
        (self.focus, self.goal.0, self.distance) = (position, position, self.goal.1);
    }

    pub(crate) fn lens(&self, size: Vec2) -> Lens {
        if let Some(rotation) = self.ride {
            let back = if self.mode == Mode::Follow { self.distance } else { 0.0 };
            let (eye, forward) =
                (self.focus + rotation * Vec3::new(0.0, 0.26, 1.0) * back, rotation * Vec3::NEG_Z);
            return Lens {
                eye,
                forward,
                up: rotation * Vec3::Y,
                distance: self.distance,
                angle: 1.0,
                size,
                shift: self.shift,
            };
        }
        match self.gaze {
            Some(gaze) => Lens {
                eye: self.focus,
                forward: -back(gaze),
                up: Vec3::Y,
                distance: 4.0,
                angle: 1.15,
                size,
                shift: self.shift,
            },
            None => {
                let (back, distance) = (back(self.angles), self.distance.min(self.room));
                Lens {
                    eye: self.focus + back * distance,
                    forward: -back,
                    up: Vec3::Y,
                    distance,
                    angle: 0.72,
                    size,
                    shift: self.shift,
                }
            }
        }
    }
}

fn back(angles: Vec2) -> Vec3 {
    let ((sine, cosine), (up, level)) = (angles.x.sin_cos(), angles.y.sin_cos());
    Vec3::new(sine * level, up, cosine * level)
}
