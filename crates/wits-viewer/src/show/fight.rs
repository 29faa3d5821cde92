//! A person who fights in third person, locked on to an enemy, or flies a ship.

use wits::{AgentId, Vec3};

use super::Show;
use crate::camera::Mode;
use crate::reel::{Actor, Live};

/// Whom the person's character is to face.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Lock {
    #[default]
    Nearest,
    On(AgentId),
    Off,
}

impl Show {
    /// Whether the keys are a fighter's. While the game is paused they are the viewer's.
    pub(crate) fn is_fighting(&self) -> bool {
        self.is_at_arms() && !self.playback.is_paused
    }

    /// Whether the person drives one in a game of [action](Self::has_action).
    pub(crate) fn is_at_arms(&self) -> bool {
        self.driven().is_some() && self.has_action()
    }

    /// Whether the game needs most keys, and all of the picture.
    pub(crate) fn has_action(&self) -> bool {
        self.has_lock_on() || self.moment().is_space()
    }

    /// Space, the sea and frames with no land are too wide to be watched as a whole.
    pub(crate) fn follow_first_ship(&mut self) {
        if self.moment().is_space() {
            self.set_camera(Mode::Follow);
        }
        let moment = self.moment();
        let is_on_ship = |it: &&Actor| {
            it.aboard.and_then(|frame| moment.actor(frame)).is_some_and(|it| !it.is_scenery())
        };
        let sailor = match moment.water() {
            Some(_) => moment.actors().find(is_on_ship),
            None if self.scene.ground.bounds().is_empty() => {
                moment.actors().find(|it| it.aboard.is_some())
            }
            None => None,
        };
        if let Some(sailor) = sailor.map(|it| it.id) {
            let astern = moment.ground_of(sailor, 1.0).z_axis;
            self.select(Some(sailor));
            self.set_camera(Mode::Follow);
            self.camera.set_view(Vec3::new(
                astern.x.atan2(astern.z).to_degrees() + 25.0,
                22.0,
                46.0,
            ));
        }
    }

    pub(crate) fn has_lock_on(&self) -> bool {
        self.moment().stage().is_some_and(|stage| stage.has_lock_on)
    }

    pub(crate) fn hero(&self) -> Option<AgentId> {
        self.reel.live().and_then(Live::game)?.hero()
    }

    /// Takes one over, and waits for the person to begin.
    pub(crate) fn step_into(&mut self, agent: AgentId) {
        self.select(Some(agent));
        self.take_over_or_hand_back();
        self.playback.is_paused = true;
        self.camera.settle();
    }

    /// Those on other teams than the driven one, each with the way to it, the nearest first.
    fn foes(&self) -> Vec<(AgentId, Vec3)> {
        let team = |actor: &Actor| actor.identity.as_ref().and_then(|it| it.team.clone());
        let Some((own, here)) =
            self.selected_actor().and_then(|it| Some((team(it), it.pose?.position)))
        else {
            return Vec::new();
        };
        let foes = self.moment().actors().filter(|it| team(it).is_some() && team(it) != own);
        let mut foes: Vec<_> =
            foes.filter_map(|it| Some((it.id, (it.pose?.position - here).with_y(0.0)))).collect();
        foes.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        foes
    }

    /// Whom it is locked on to, and the way there. When that one falls, it is the nearest.
    pub(crate) fn keep_lock(&mut self) -> Option<(AgentId, Vec3)> {
        let foes = self.foes();
        let foe = foes.iter().find(|it| self.lock == Lock::On(it.0)).or(foes.first());
        foe.copied().filter(|_| self.lock != Lock::Off).inspect(|foe| self.lock = Lock::On(foe.0))
    }

    /// To the next one clockwise, or the other way.
    pub(crate) fn shift_lock(&mut self, is_clockwise: bool) {
        let Some((locked, way)) = self.keep_lock() else { return self.lock = Lock::Nearest };
        let turn = |other: Vec3| {
            let angle = other.cross(way).y.atan2(way.dot(other));
            if is_clockwise { angle } else { -angle }.rem_euclid(std::f32::consts::TAU)
        };
        let others = self.foes().into_iter().filter(|it| it.0 != locked);
        self.lock = Lock::On(
            others.min_by(|a, b| turn(a.1).total_cmp(&turn(b.1))).map_or(locked, |it| it.0),
        );
    }
}
