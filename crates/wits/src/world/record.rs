//! Writes who is there, where they go and what happens to them into the trace.

use wits_core::trace::{self, Identity, Lapse, Record, Route, Trace};
use wits_core::{AgentId, Name, Value, Vec3};
use wits_decide::Host;
use wits_sense::SenseEvent;

use super::agent::Target;
use super::{AgentStatus, AgentView, Event, State, World, id_of};

impl<H: Host> World<H> {
    /// Has each step record what the agents considered, and why. That changes no result. It is not
    /// part of a snapshot, a clone or a save.
    pub fn set_tracing(&mut self, is_on: bool) {
        let scratch = &mut self.scratch;
        if is_on {
            scratch.trace.get_or_insert_default().set_agents(scratch.traced_agents.as_deref());
        } else {
            (scratch.trace, scratch.recorder) = Default::default();
        }
    }

    /// Has [tracing](Self::set_tracing) follow only these agents from the next step, or with `None`
    /// all, as it does at first. Of the others it records who and where they are, their messages,
    /// and their events that concern one of these.
    pub fn set_traced_agents(&mut self, agents: Option<&[AgentId]>) {
        self.scratch.traced_agents = agents.map(<[_]>::to_vec);
        self.scratch.trace.iter_mut().for_each(|trace| trace.set_agents(agents));
    }

    /// The records of the last step, while [tracing](Self::set_tracing) is on.
    pub fn trace(&self) -> Option<&Trace> {
        self.scratch.trace.as_ref()
    }
}

/// What the trace has been told of each agent, by slot, so that a step records only the changes. It
/// is not state, so after a restore the trace is told of what that changed.
#[derive(Debug, Default)]
pub(super) struct Recorder(Vec<Option<Told>>);

#[derive(Debug)]
struct Told {
    identity: Identity,
    pose: Option<trace::Pose>,
    /// `None` while the trace does not follow it.
    heading: Option<(AgentStatus, Option<Target>, Option<AgentId>)>,
    route: Vec<Vec3>,
}

impl Recorder {
    /// Call it at the end of a step.
    pub(super) fn record(&mut self, state: &State, trace: &mut Trace) {
        for event in &state.events {
            trace.push(Record::Event(record_of(event, state)));
        }
        for told in &mut self.0 {
            let is_gone =
                |told: &mut Told| state.agents.get(super::handle_of(told.identity.agent)).is_none();
            if let Some(gone) = told.take_if(is_gone) {
                trace.push(Record::Removed(gone.identity.agent));
            }
        }
        for (handle, walker) in state.agents.iter() {
            let agent = AgentView { id: id_of(handle), walker, state };
            if self.0.len() <= handle.slot() {
                self.0.resize_with(handle.slot() + 1, || None);
            }
            let told = &mut self.0[handle.slot()];
            told.take_if(|told| !told.identifies(agent));
            told.get_or_insert_with(|| Told::introduce(agent, trace)).update(agent, trace);
        }
    }
}

impl Told {
    fn introduce(agent: AgentView<'_>, trace: &mut Trace) -> Self {
        let mut identity = Identity::new(agent.id(), agent.name());
        identity.team = agent.team().map(|team| team.to_string());
        identity.radius = agent.radius();
        trace.push(Record::Identity(identity.clone()));
        Self { identity, pose: None, heading: None, route: Vec::new() }
    }

    fn identifies(&self, agent: AgentView<'_>) -> bool {
        let Identity { name, team, radius, .. } = &self.identity;
        (&**name, team.as_deref(), *radius)
            == (agent.name(), agent.team().map(Name::as_str), agent.radius())
    }

    fn update(&mut self, agent: AgentView<'_>, trace: &mut Trace) {
        let pose =
            trace::Pose::new(agent.id(), agent.position(), agent.velocity(), agent.rotation());
        if self.pose.replace(pose) != Some(pose) {
            trace.push(Record::Pose(pose));
        }
        if !trace.follows(agent.id()) {
            if self.heading.take().is_some() {
                trace.push(Record::Lapsed(agent.id(), Lapse::Details));
            }
            return;
        }
        let (status, target) = (agent.status(), agent.walker.goal.map(|goal| goal.target));
        let heading = (status, target, agent.hindrance());
        if self.heading.replace(heading) != Some(heading) || self.route != agent.route() {
            agent.route().clone_into(&mut self.route);
            let mut route = Route::new(agent.id(), status.name().into());
            route.points.clone_from(&self.route);
            route.hindrance = agent.hindrance();
            route.goal = match target {
                Some(Target::Point(point)) => point.into(),
                Some(Target::Agent(leader)) => leader.into(),
                None => Value::Nothing,
            };
            trace.push(Record::Route(route));
        }
    }
}

fn record_of(event: &Event, state: &State) -> trace::Event {
    let plain = |kind: &str, agent: AgentId| trace::Event::new(kind.into(), Some(agent));
    match *event {
        Event::Arrived { agent } => plain("arrived", agent),
        Event::Unreachable { agent } => plain("unreachable", agent),
        Event::Stuck { agent } => {
            let mut record = plain("stuck", agent);
            record.other = state.agent(agent).ok().and_then(|agent| agent.hindrance());
            record
        }
        Event::GoalLost { agent } => plain("goal_lost", agent),
        Event::EnteredLink { agent, .. } => plain("entered_link", agent),
        Event::LeftLink { agent, .. } => plain("left_link", agent),
        Event::HandedOver { agent, .. } => plain("handed_over", agent),
        Event::LeftMesh { agent } => plain("left_mesh", agent),
        Event::FoundMesh { agent } => plain("found_mesh", agent),
        Event::TookCommand { agent, .. } => plain("took_command", agent),
        Event::Sensed(sensed) => {
            let mut record = plain(sensed.name(), sensed.agent());
            record.other = sensed.other();
            record.detail = match sensed {
                SenseEvent::Heard { kind, position, .. } => {
                    format!("{kind} at {}", Value::from(position))
                }
                SenseEvent::Damaged { amount, .. } => format!("amount {}", Value::from(amount)),
                SenseEvent::Told { by, .. } => format!("by {}", Value::from(by)),
                _ => String::new(),
            };
            record
        }
    }
}
