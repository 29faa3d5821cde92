//! Follows a run, and keeps its story: who sensed whom, and who began what.

use wits::scenario::Run;
use wits::{AgentId, Event, SenseEvent, Vec3};

use super::activity::Activities;
use super::backdrop::Backdrop;

/// So many are kept, however long the run and large the crowd.
const MOST_MOMENTS: usize = 20_000;
/// What an agent begins within so many seconds of sensing something is taken to follow from that.
const REACTION_SECONDS: f32 = 0.6;
const SENSED: [&str; 6] = ["saw", "lost_sight", "heard", "damaged", "told", "forgot"];
const CHANGES: [&str; 12] = [
    "add_obstacle",
    "move_obstacle",
    "remove",
    "switch_link",
    "remove_part",
    "set_goal",
    "warp",
    "noise",
    "set_key",
    "pause",
    "resume",
    "remove_agent",
];

pub(super) struct Story {
    pub(super) backdrop: Backdrop,
    pub(super) moments: Vec<Moment>,
    /// The tick that it starts after.
    pub(super) first_tick: u64,
    names: Vec<(AgentId, String)>,
    pub(super) activities: Activities,
}

/// Something that happened to the agent at a place of the file, or that the timeline did.
pub(super) struct Moment {
    pub(super) tick: u64,
    pub(super) agent: Option<usize>,
    pub(super) position: Vec3,
    pub(super) deed: Deed,
}

#[derive(PartialEq)]
pub(super) enum Deed {
    Began(String),
    Saw {
        other: usize,
        at: Vec3,
        facing: Vec3,
    },
    LostSight(usize),
    Heard {
        kind: &'static str,
        at: Vec3,
    },
    /// Anything else, as it is said after the agent's name.
    Other(String),
}

impl Story {
    /// `None` if nobody senses or thinks, so that there is nothing to tell.
    pub(super) fn of(run: &Run) -> Option<Self> {
        run.world().agents().find(|agent| agent.senses().is_some())?;
        let names: Vec<_> =
            run.summaries().map(|agent| (agent.id, agent.name.to_owned())).collect();
        let (first_tick, activities) = (run.world().tick(), Activities::default());
        Some(Self {
            backdrop: Backdrop::of(run),
            moments: Vec::new(),
            first_tick,
            names,
            activities,
        })
    }

    pub(super) fn name(&self, agent: usize) -> &str {
        &self.names[agent].1
    }

    /// What the agent at a place of the file was last doing, if it has a behavior.
    pub(super) fn activity(&self, agent: usize) -> Option<&str> {
        self.activities.of(self.names[agent].0)
    }

    fn place(&self, id: AgentId) -> Option<usize> {
        self.names.binary_search_by_key(&id, |(id, _)| *id).ok()
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, run: &Run) {
        let world = run.world();
        for event in run.events().iter().filter(|event| CHANGES.contains(&event.kind())) {
            let words: Vec<&str> =
                [Some(event.kind()), event.agent(), event.name()].into_iter().flatten().collect();
            self.add(run, None, Deed::Other(format!("timeline: {}", words.join(" "))));
        }
        for event in world.events() {
            if let Event::Sensed(sensed) = event
                && let Some(deed) = self.deed_of(run, sensed)
            {
                self.add(run, self.place(sensed.agent()), deed);
            }
        }
        for message in
            world.hub().bus().current().filter(|message| !SENSED.contains(&message.name.as_str()))
        {
            let sender = message.from.and_then(|from| self.place(from));
            let verb = if sender.is_some() { "sends" } else { "timeline: send" };
            self.add(run, sender, Deed::Other(format!("{verb} {}", message.name)));
        }
        for (agent, activity) in self.activities.follow(world) {
            self.add(run, self.place(agent), Deed::Began(activity));
        }
    }

    fn deed_of(&self, run: &Run, event: &SenseEvent) -> Option<Deed> {
        let other = event.other().and_then(|other| self.place(other));
        let name = || other.map(|other| self.name(other));
        Some(match *event {
            SenseEvent::Saw { agent, other: seen, .. } => {
                let agent = run.world().agent(agent).ok()?;
                Deed::Saw {
                    other: other?,
                    at: self.backdrop.point(run, agent.contact(seen)?.position),
                    facing: self.backdrop.direction(run, agent.rotation() * Vec3::NEG_Z),
                }
            }
            SenseEvent::LostSight { .. } => Deed::LostSight(other?),
            SenseEvent::Heard { kind, position, .. } => {
                Deed::Heard { kind: kind.as_str(), at: self.backdrop.point(run, position) }
            }
            SenseEvent::Damaged { .. } => {
                Deed::Other(name().map_or("is hurt".to_owned(), |by| format!("is hurt by {by}")))
            }
            SenseEvent::Told { .. } => Deed::Other(format!("is told of {}", name()?)),
            _ => return None,
        })
    }

    fn add(&mut self, run: &Run, agent: Option<usize>, deed: Deed) {
        let world = run.world();
        if self.moments.len() >= MOST_MOMENTS {
            return;
        }
        let body = agent.and_then(|agent| world.agent(self.names[agent].0).ok());
        let position = body.map_or(Vec3::ZERO, |body| self.backdrop.point(run, body.position()));
        self.moments.push(Moment { tick: world.tick(), agent, position, deed });
    }

    /// Whether the moment at a place in the story set its agent to something new.
    pub(super) fn is_acted_on(&self, run: &Run, place: usize) -> bool {
        let Moment { tick, agent, .. } = self.moments[place];
        let last = tick + run.world().tick_rate().ticks_in(REACTION_SECONDS);
        let mut later = self.moments[place..].iter().take_while(|moment| moment.tick <= last);
        later.any(|moment| moment.agent == agent && matches!(moment.deed, Deed::Began(_)))
    }

    /// The moment's agent, if any, and what is said of it.
    pub(super) fn words(&self, moment: &Moment) -> (Option<&str>, String) {
        let deed = match &moment.deed {
            Deed::Began(activity) => format!("begins {activity}"),
            Deed::Saw { other, .. } => format!("sees {}", self.name(*other)),
            Deed::LostSight(other) => format!("loses sight of {}", self.name(*other)),
            Deed::Heard { kind, .. } => format!("hears {kind}"),
            Deed::Other(words) => words.clone(),
        };
        (moment.agent.map(|agent| self.name(agent)), deed)
    }
}
