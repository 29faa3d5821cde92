//! Writes who is there, where they go and what happens to them into the trace.

use wits_core::trace::{self, Identity, Record, Route, Trace};
use wits_core::{AgentId, Name, Value, Vec3};
use wits_sense::SenseEvent;

use super::agent::Target;
use super::{AgentStatus, AgentView, Event, State, id_of};

/// What the trace has been told of each agent, by slot, so that a step records only the changes. It
/// is not state, so after a restore the trace is told of what that changed.
#[derive(Debug, Default)]
pub(super) struct Recorder(Vec<Option<Told>>);

#[derive(Debug)]
struct Told {
    identity: Identity,
    pose: Option<trace::Pose>,
    heading: Option<(AgentStatus, Option<Target>)>,
    route: Vec<Vec3>,
}

impl Recorder {
    /// Call it at the end of a step.
    pub(super) fn record(&mut self, state: &State, trace: &mut Trace) {
        for event in &state.events {
            trace.push(Record::Event(record_of(event)));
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
        let (status, target) = (agent.status(), agent.walker.goal.map(|goal| goal.target));
        if self.heading.replace((status, target)) != Some((status, target))
            || self.route != agent.route()
        {
            agent.route().clone_into(&mut self.route);
            let mut route = Route::new(agent.id(), status.name().into());
            route.points.clone_from(&self.route);
            route.goal = match target {
                Some(Target::Point(point)) => point.into(),
                Some(Target::Agent(leader)) => leader.into(),
                None => Value::Nothing,
            };
            trace.push(Record::Route(route));
        }
    }
}

fn record_of(event: &Event) -> trace::Event {
    let plain = |kind: &str, agent: AgentId| trace::Event::new(kind.into(), Some(agent));
    match *event {
        Event::Arrived { agent } => plain("arrived", agent),
        Event::Unreachable { agent } => plain("unreachable", agent),
        Event::Stuck { agent } => plain("stuck", agent),
        Event::GoalLost { agent } => plain("goal_lost", agent),
        Event::EnteredLink { agent, .. } => plain("entered_link", agent),
        Event::LeftLink { agent, .. } => plain("left_link", agent),
        Event::HandedOver { agent, .. } => plain("handed_over", agent),
        Event::LeftMesh { agent } => plain("left_mesh", agent),
        Event::FoundMesh { agent } => plain("found_mesh", agent),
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
