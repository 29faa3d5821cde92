//! A host: a list of bodies, and a wall that can be put up.

use wits_core::trace::{State, Trace, UnseenReason};
use wits_core::{AgentId, Name, Vec3};
use wits_nav::{Level, Part};
use wits_sense::{Contact, LevelGeometry, Perception, Presence, Senses};

pub(crate) const GUARD: AgentId = AgentId::from_bits(0);
pub(crate) const THIEF: AgentId = AgentId::from_bits(1);

pub(crate) fn ahead(meters: f32) -> Vec3 {
    Vec3::NEG_Z * meters
}

/// This far away, and this many degrees to the side of straight ahead.
pub(crate) fn bearing(meters: f32, degrees: f32) -> Vec3 {
    Vec3::new(libm::sinf(degrees.to_radians()), 0.0, -libm::cosf(degrees.to_radians())) * meters
}

pub(crate) fn senses(change: impl FnOnce(&mut Senses)) -> Senses {
    let mut senses = Senses::default();
    change(&mut senses);
    senses
}

/// Senses that take no time.
pub(crate) fn instant() -> Senses {
    senses(|senses| (senses.notice_time, senses.reaction_time) = (0.0, 0.0))
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) perception: Perception,
    pub(crate) bodies: Vec<Presence>,
    pub(crate) geometry: LevelGeometry,
}

impl Scene {
    /// A guard at the origin who looks along -Z, and a thief.
    pub(crate) fn new(senses: Senses, thief: Vec3) -> Self {
        let geometry = LevelGeometry::new(&Level::new());
        let mut scene = Self { perception: Perception::new(), bodies: Vec::new(), geometry };
        scene.add("keep", Vec3::ZERO, Some(senses));
        scene.add("raiders", thief, None);
        scene
    }

    pub(crate) fn add(&mut self, team: &str, position: Vec3, senses: Option<Senses>) -> AgentId {
        let id = AgentId::from_bits(self.bodies.len() as u64);
        self.bodies.push(Presence::new(id, position).team(Name::new(team)));
        senses.into_iter().for_each(|senses| self.perception.set_senses(id, senses).unwrap());
        id
    }

    /// Puts a long wall one meter in front of the guard.
    pub(crate) fn walled(mut self, height: f32) -> Self {
        let mut level = Level::new();
        let wall = Part::cuboid(Vec3::new(-99.0, -1.0, -1.1), Vec3::new(99.0, height, -1.0));
        level.add("wall", wall).unwrap();
        self.geometry = LevelGeometry::new(&level);
        self
    }

    /// Steps, and returns the names of the events.
    pub(crate) fn run(&mut self, ticks: u32) -> Vec<&'static str> {
        let mut names = Vec::new();
        for _ in 0..ticks {
            self.perception.step(self.bodies.iter().copied(), &self.geometry, None);
            names.extend(self.perception.events().iter().map(|event| event.name()));
        }
        names
    }

    /// The seconds until an event comes, counting the tick that has it.
    #[track_caller]
    pub(crate) fn time_until(&mut self, event: &str) -> f32 {
        (1..3000).find(|_| self.run(1).contains(&event)).expect(event) as f32 / 60.0
    }

    pub(crate) fn thief(&self) -> Option<Contact> {
        self.perception.contact(GUARD, THIEF).copied()
    }

    /// Steps once, and returns why the guard does not see the thief, or `None` if it does.
    #[track_caller]
    pub(crate) fn why_unseen(&mut self) -> Option<UnseenReason> {
        let mut trace = Trace::new();
        self.perception.step(self.bodies.iter().copied(), &self.geometry, Some(&mut trace));
        let mut state = State::new();
        assert!(trace.records().iter().all(|record| state.apply(1, record)));
        let sensed = state.sensed(GUARD, 1).unwrap();
        let reason = sensed.unseen.iter().find(|body| body.id == THIEF).map(|body| body.reason);
        assert_eq!(reason.is_none(), self.thief().is_some_and(|thief| thief.is_visible));
        reason
    }
}

#[track_caller]
pub(crate) fn assert_within_a_tick(seconds: f32, expected: f32) {
    assert!((seconds - expected).abs() < 1.1 / 60.0, "{seconds} s, not {expected} s");
}
