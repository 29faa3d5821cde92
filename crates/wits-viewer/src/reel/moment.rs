//! One tick as the viewer shows it: the trace's state, and the little of the past that pictures need.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use wits::glam::{Affine3A, Vec3};
use wits::trace::{
    Agenda, Callout, Figure, Fittings, Flight, Fog, Frame, Identity, Line, Note, Plate, Pose,
    Ranks, Record, Stage, State, StepKind, Strand, Water,
};
use wits::{AgentId, Controls, Name, TickRate};

/// The seconds for which it remembers what is over.
pub(crate) const LINGER: f32 = 8.0;
/// The seconds for which words rise from a character, and for which a flight bursts.
pub(crate) const CALLOUT: f32 = 1.3;
pub(crate) const BURST: f32 = 0.45;
const MOST_HAPPENINGS: usize = 14;
const MOST_TEAMS: usize = 64;

#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) tick: u64,
    pub(crate) rate: TickRate,
    pub(crate) state: State,
    actors: BTreeMap<AgentId, Actor>,
    /// Those that were removed lately, the earliest first.
    departed: VecDeque<Actor>,
    /// Each with the tick in which it was told, the earliest first.
    flights: VecDeque<(u64, Flight)>,
    pub(crate) ranks: BTreeMap<AgentId, (u64, Ranks)>,
    pub(crate) notes: VecDeque<(u64, Note)>,
    pub(crate) lines: Vec<Line>,
    pub(crate) strands: Vec<Strand>,
    /// Each with its tick, the earliest first.
    pub(crate) callouts: VecDeque<(u64, Callout)>,
    /// Sorted.
    teams: Vec<String>,
    pub(crate) fogs: BTreeMap<Name, Arc<Fog>>,
    /// The team whose fog hides the others' actors.
    pub(super) eyes: Option<Name>,
}

/// Anything that has an id.
#[derive(Clone)]
pub(crate) struct Actor {
    pub(crate) id: AgentId,
    pub(crate) identity: Option<Arc<Identity>>,
    pub(crate) figure: Option<Figure>,
    pub(crate) plate: Option<Arc<Plate>>,
    pub(crate) stance: Option<wits::trace::Stance>,
    /// If it is a moving frame.
    pub(crate) frame: Option<Arc<Frame>>,
    /// The frame that it is on.
    pub(crate) aboard: Option<AgentId>,
    pub(crate) fittings: Option<Arc<Fittings>>,
    pub(crate) pose: Option<Pose>,
    /// The tick in which it last moved, and its pose before that.
    before: Option<(u64, Pose)>,
    pub(crate) pressed: Option<(u64, Controls)>,
    /// The ticks in which its health fell lately, each with what that had been.
    pub(crate) hurts: Vec<(u64, f32)>,
    pub(crate) left_at: Option<u64>,
    /// The latest last.
    pub(crate) happenings: VecDeque<Happening>,
}

/// An event, a message, a note, or a node that failed or was aborted for a reason.
#[derive(Clone)]
pub(crate) struct Happening {
    /// Of the last time.
    pub(crate) tick: u64,
    pub(crate) record: Arc<Record>,
    pub(crate) times: u32,
    /// Whom else an event concerns, who may be gone by now.
    pub(crate) other: Option<Arc<Identity>>,
}

impl Moment {
    pub(crate) fn new(rate: TickRate) -> Self {
        let (state, actors, departed, flights, ranks, notes, lines, teams) = Default::default();
        let (strands, callouts, fogs, eyes) = Default::default();
        Self {
            tick: 0,
            rate,
            state,
            actors,
            departed,
            flights,
            ranks,
            notes,
            lines,
            strands,
            callouts,
            teams,
            fogs,
            eyes,
        }
    }

    /// Goes on to a later tick, whose records are then to be [taken](Self::take).
    pub(crate) fn turn_to(&mut self, tick: u64) {
        if std::mem::replace(&mut self.tick, tick) == tick {
            return;
        }
        let earliest = |seconds: f32| tick.saturating_sub(self.rate.ticks_in(seconds));
        let (old, stale, burst) = (earliest(LINGER), earliest(0.1), earliest(BURST));
        while self.callouts.pop_front_if(|(at, _)| *at < earliest(CALLOUT)).is_some() {}
        while self.departed.pop_front_if(|actor| actor.left_at < Some(old)).is_some() {}
        while self.notes.pop_front_if(|(at, _)| *at < earliest(2.0)).is_some() {}
        self.flights.retain(|(at, flight)| at.saturating_add(flight.ticks.into()) >= burst);
        self.ranks.retain(|_, (at, _)| *at >= stale);
        self.lines.clear();
        self.strands.clear();
    }

    /// Takes in a record that was made in a tick up to its own.
    pub(crate) fn take(&mut self, tick: u64, record: &Record) {
        if !self.state.apply(tick, record) {
            return;
        }
        match record {
            Record::Pose(pose) if pose.position.is_finite() && pose.rotation.is_finite() => {
                let actor = self.enter(pose.agent);
                actor.before = actor.pose.replace(*pose).map(|before| (tick, before));
            }
            Record::Identity(identity) => {
                self.enter(identity.agent).identity = Some(Arc::new(identity.clone()));
                identity.team.iter().for_each(|team| self.note_team(team));
            }
            Record::Figure(figure) => self.dress(tick, figure),
            Record::Plate(it) => self.enter(it.agent).plate = Some(Arc::new(it.clone())),
            Record::Stance(it) => self.enter(it.agent).stance = Some(*it),
            Record::Frame(it) => self.enter(it.agent).frame = Some(Arc::new(it.clone())),
            Record::Aboard(it) => self.enter(it.agent).aboard = it.frame,
            Record::Fittings(it) => self.enter(it.agent).fittings = Some(Arc::new(it.clone())),
            Record::Callout(callout) => self.callouts.push_back((tick, callout.clone())),
            Record::Fog(fog) if fog.columns > 0 && self.fogs.len() < MOST_TEAMS => {
                self.fogs.insert(fog.team, Arc::new(fog.clone()));
            }
            Record::Pressed(it) => self.enter(it.agent).pressed = Some((tick, it.controls)),
            Record::Removed(agent) => {
                let gone = self.actors.remove(agent).map(|it| Actor { left_at: Some(tick), ..it });
                self.departed.extend(gone);
            }
            Record::Flight(flight) => self.flights.push_back((tick, *flight)),
            Record::Ranks(ranks) => drop(self.ranks.insert(ranks.leader, (tick, ranks.clone()))),
            Record::Line(line) => self.lines.push(line.clone()),
            Record::Strand(strand) => self.strands.push(strand.clone()),
            Record::Step(step) if step.reason.is_empty() || step.kind == StepKind::Succeeded => {}
            Record::Step(_) | Record::Event(_) | Record::Sent(_) => self.tell(tick, record),
            Record::Note(note) => {
                self.notes.retain(|(_, old)| (old.agent, &old.text) != (note.agent, &note.text));
                self.notes.push_back((tick, note.clone()));
                self.tell(tick, record);
            }
            // A host that uses a part alone may give an agent nothing else.
            Record::Mind(mind) => drop(self.enter(mind.agent)),
            Record::Choice(choice) => drop(self.enter(choice.agent)),
            Record::Appearance(wits::trace::Appearance { pose: Some(pose), .. }) => {
                let has_pose = self.state.of(pose.agent).any(|it| matches!(it.1, Record::Pose(_)));
                self.enter(pose.agent).pose.take_if(|_| !has_pose);
                self.enter(pose.agent).pose.get_or_insert(*pose);
            }
            _ => {}
        }
    }

    fn enter(&mut self, id: AgentId) -> &mut Actor {
        self.actors.entry(id).or_insert_with(|| {
            let (identity, figure, pose, before, pressed, hurts, left_at, happenings) =
                Default::default();
            Actor {
                id,
                identity,
                figure,
                plate: None,
                stance: None,
                frame: None,
                aboard: None,
                fittings: None,
                pose,
                before,
                pressed,
                hurts,
                left_at,
                happenings,
            }
        })
    }

    fn note_team(&mut self, team: &String) {
        if let Err(place) = self.teams.binary_search(team)
            && self.teams.len() < MOST_TEAMS
        {
            self.teams.insert(place, team.clone());
        }
    }

    fn dress(&mut self, tick: u64, figure: &Figure) {
        let earliest = tick.saturating_sub(self.rate.ticks_in(2.0));
        let actor = self.enter(figure.agent);
        let before = actor.figure.replace(*figure).and_then(|before| before.health);
        if let Some(before) = before.filter(|&before| figure.health < Some(before)) {
            actor.hurts.retain(|&(at, _)| at >= earliest);
            actor.hurts.push((tick, before));
        }
    }

    fn tell(&mut self, tick: u64, record: &Record) {
        let other = if let Record::Event(event) = record { event.other } else { None };
        let other = other.and_then(|other| self.known(other)?.identity.clone());
        let Some(actor) = record.agent().and_then(|agent| self.actors.get_mut(&agent)) else {
            return;
        };
        let is_same = |old: &Happening| match (&*old.record, record) {
            (Record::Step(old), Record::Step(new)) => (old.node, old.kind) == (new.node, new.kind),
            (Record::Event(old), Record::Event(new)) => old.kind == new.kind,
            (Record::Sent(old), Record::Sent(new)) => old.name == new.name,
            (old, new) => old == new,
        };
        let same =
            actor.happenings.iter().position(is_same).and_then(|at| actor.happenings.remove(at));
        let times = same.map_or(1, |same| same.times.saturating_add(1));
        if actor.happenings.len() >= MOST_HAPPENINGS {
            actor.happenings.pop_front();
        }
        actor.happenings.push_back(Happening {
            tick,
            record: Arc::new(record.clone()),
            times,
            other,
        });
    }

    /// Those that are not hidden by the [fog](Self::fog).
    pub(crate) fn actors(&self) -> impl DoubleEndedIterator<Item = &Actor> + Clone {
        self.actors.values().filter(|actor| self.is_shown(actor))
    }

    /// Whom one has locked on to, in a game that has that.
    pub(crate) fn target_of(&self, agent: AgentId) -> Option<&Actor> {
        self.stage().filter(|stage| stage.has_lock_on)?;
        let target = |(_, record): (u64, &Record)| match record {
            Record::Steering(steering) => steering.controls.target,
            _ => None,
        };
        self.actor(self.state.of(agent).find_map(target)?)
    }

    /// That of the team through whose eyes it is seen.
    pub(crate) fn fog(&self) -> Option<&Fog> {
        self.fogs.get(&self.eyes?).map(|fog| &**fog)
    }

    /// Any team's, for the size of the grid.
    pub(crate) fn grid(&self) -> Option<&Fog> {
        self.fogs.values().next().map(|fog| &**fog)
    }

    fn is_shown(&self, actor: &Actor) -> bool {
        self.fog().is_none_or(|fog| {
            let team = actor.identity.as_ref().and_then(|identity| identity.team.as_deref());
            let lies_in_view =
                || actor.left_at.and(actor.pose).is_some_and(|it| fog.sees(it.position));
            team.is_none_or(|team| fog.team == team)
                || fog.seen.contains(&actor.id)
                || lies_in_view()
        })
    }

    /// Whether it is someone who moves or thinks, and no building or scenery.
    pub(crate) fn is_character(&self, actor: &Actor) -> bool {
        let acts =
            |(_, record): (u64, &Record)| matches!(record, Record::Route(_) | Record::Mind(_));
        actor.figure.is_none() && actor.frame.is_none()
            || actor.identity.as_ref().is_some_and(|it| it.radius > 0.0)
            || self.state.of(actor.id).any(acts)
    }

    pub(crate) fn actor_count(&self) -> usize {
        self.actors.len()
    }

    pub(crate) fn actor(&self, id: AgentId) -> Option<&Actor> {
        self.actors.get(&id).filter(|actor| self.is_shown(actor))
    }

    pub(crate) fn departed(&self) -> impl DoubleEndedIterator<Item = &Actor> {
        self.departed.iter().filter(|actor| self.is_shown(actor))
    }

    /// Also one that has just left.
    pub(crate) fn remembered(&self, id: AgentId) -> Option<&Actor> {
        self.actor(id).or_else(|| self.departed().rev().find(|actor| actor.id == id))
    }

    /// Also one that is hidden.
    fn known(&self, id: AgentId) -> Option<&Actor> {
        self.actors.get(&id).or_else(|| self.departed.iter().rev().find(|actor| actor.id == id))
    }

    pub(crate) fn flights(&self) -> impl Iterator<Item = &(u64, Flight)> {
        self.flights.iter()
    }

    pub(crate) fn name(&self, id: AgentId) -> String {
        self.known(id).map_or_else(|| wits::Value::Agent(id).to_string(), Actor::name)
    }

    pub(crate) fn team_number(&self, team: &str) -> Option<usize> {
        self.teams.iter().position(|known| known == team)
    }

    pub(crate) fn stage(&self) -> Option<&Stage> {
        self.state
            .shared()
            .find_map(|(_, it)| if let Record::Stage(it) = it { Some(it) } else { None })
    }

    pub(crate) fn water(&self) -> Option<&Water> {
        self.state
            .shared()
            .find_map(|(_, it)| if let Record::Water(it) = it { Some(it) } else { None })
    }

    pub(crate) fn agenda(&self) -> Option<&Agenda> {
        self.state
            .shared()
            .find_map(|(_, it)| if let Record::Agenda(it) = it { Some(it) } else { None })
    }

    /// What takes the points of an agent's route into the world.
    pub(crate) fn ground_of(&self, agent: AgentId, blend: f32) -> Affine3A {
        let frame = self.actor(agent).and_then(|it| self.actor(it.aboard?));
        frame.and_then(|frame| frame.place(self, blend)).unwrap_or_default()
    }

    pub(crate) fn is_space(&self) -> bool {
        self.stage().is_some_and(|stage| stage.radar.is_some())
    }

    /// The radians from +Z toward +X to the stage's front.
    pub(crate) fn bearing(&self) -> f32 {
        let front = self.stage().map(|stage| stage.front).filter(|front| front.is_finite());
        front.map_or(0.0, |front| front.x.atan2(front.z))
    }

    pub(crate) fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.rate.per_second())
    }
}

impl Actor {
    pub(crate) fn name(&self) -> String {
        let name = self.identity.as_ref().map(|it| it.name.clone()).filter(|name| !name.is_empty());
        let name = name.or_else(|| Some(self.frame.as_ref()?.name.clone()));
        name.unwrap_or_else(|| wits::Value::Agent(self.id).to_string())
    }

    pub(crate) fn is_scenery(&self) -> bool {
        self.identity.is_none() && (self.figure.is_some() || self.frame.is_some())
    }

    pub(crate) fn has_fallen(&self) -> bool {
        self.left_at.is_some() && self.figure.is_some_and(|figure| figure.health == Some(0.0))
    }

    /// Where its figure stands, part of the way from the tick before to the moment's.
    pub(crate) fn place(&self, moment: &Moment, blend: f32) -> Option<Affine3A> {
        /// A longer step than this is a teleport, and is not blended.
        const LEAP: f32 = 8.0;
        let pose = self.pose?;
        let before = self.before.filter(|(tick, it)| {
            *tick == moment.tick && it.position.distance(pose.position) < LEAP
        });
        let before = before.map_or(pose, |(_, before)| before);
        let lift = Vec3::Y * self.figure.map_or(0.0, |figure| figure.lift);
        let rotation = Some(before.rotation.lerp(pose.rotation, blend)).filter(|it| it.is_finite());
        let position = before.position.lerp(pose.position, blend) + lift;
        Some(Affine3A::from_rotation_translation(rotation.unwrap_or_default(), position))
    }
}
