//! Switches tracing on and off, and puts the world's events into a trace's terms.

use wits_core::trace::{self, Trace};
use wits_core::{AgentId, Value};
use wits_decide::Host;
use wits_sense::SenseEvent;

use super::record::Recorder;
use super::{Event, State, World};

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
        self.state.is_untouched = false;
        self.scratch.traced_agents = agents.map(<[_]>::to_vec);
        self.scratch.trace.iter_mut().for_each(|trace| trace.set_agents(agents));
    }

    /// The records of the last step, while [tracing](Self::set_tracing) is on.
    pub fn trace(&self) -> Option<&Trace> {
        self.scratch.trace.as_ref()
    }

    /// The ground, and who is where, as records. It takes no step, so a viewer can show a world that
    /// has not run yet, or what the host has changed since the last step.
    pub fn describe(&self) -> Trace {
        let mut trace = Trace::new();
        Recorder::default().record_state(&self.state, &mut trace);
        trace
    }
}

pub(super) fn record_of(event: &Event, state: &State) -> trace::Event {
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
        Event::EnteredGangway { agent, .. } => plain("entered_gangway", agent),
        Event::HandedOverAtGangway { agent, .. } => plain("handed_over", agent),
        Event::Landed { agent, frame } => {
            let mut record = plain("landed", agent);
            let frame = frame.and_then(|frame| state.frame(frame));
            record.detail = frame.map(|it| format!("on {}", it.name())).unwrap_or_default();
            record
        }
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
