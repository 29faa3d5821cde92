//! Thinking, on another thread or on this one. The answer is used in a tick that the state decides.

use std::task::Poll;

use wits::trace::{Heat, Record, Trace};
use wits::{AgentId, Chooser, Hub, Random, Thought, Vec3};

use super::judges::Mind;
use super::survey::Survey;
use crate::tactics::Tactics;
use crate::tactics::character::agent_of;
use crate::tactics::outlook::Command;
use crate::tactics::settings::Leader;

/// The work that is done in each tick where there are no threads: about 0.1 ms.
const SLICE: u32 = 2_500;

/// It is no part of the state. A copy has none, and thinks the same thought again.
#[derive(Default)]
pub(crate) struct Pondering {
    thought: Option<Thought<Answer>>,
    answer: Option<Answer>,
}

impl Clone for Pondering {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct Answer {
    command: Command,
    /// How many the utility leader had to choose from.
    options: usize,
    whims: Random,
    reasons: Vec<Record>,
}

impl Tactics {
    /// Keeps a thought going in the background, and gives whether a tick would not have to wait for it.
    pub(crate) fn ponder(&mut self) -> bool {
        if !self.board.kit.settings.background || self.pondering.answer.is_some() {
            return true;
        }
        let mut thought =
            self.pondering.thought.take().unwrap_or_else(|| Thought::start(self.work()));
        self.pondering.answer = thought.poll(SLICE);
        self.pondering.thought = Some(thought);
        self.pondering.answer.is_some()
    }

    /// Takes the answer, and waits for it if need be.
    pub(crate) fn decide(&mut self) {
        let Pondering { thought, answer } = std::mem::take(&mut self.pondering);
        let answer =
            answer.or_else(|| thought.unwrap_or_else(|| Thought::in_slices(self.work())).wait());
        let Some(Answer { command, options, whims, reasons }) = answer else { return };
        (self.state.command, self.state.whims) = (Some(command), whims);
        self.state.annals.options += options as u64;
        let Some(trace) = &mut self.journal.trace else { return };
        for record in reasons {
            match record {
                Record::Outline(outline) => trace.push_outline(outline.id, || outline),
                _ => trace.push(record),
            }
        }
    }

    /// It owns all that it reads, and that is only what the side knows.
    fn work(&self) -> impl FnMut(u32) -> Option<Answer> + Send + use<> {
        let (mut outlook, mut survey) = (Some(self.outlook()), None);
        let (kit, mut whims) = (self.board.kit.clone(), self.state.whims.clone());
        let leader = kit.settings.leader(self.state.turn);
        let mut trace = self.journal.trace.as_ref().map(|_| Trace::new());
        let (mut hub, mut chooser) = (Hub::<Mind>::default(), Chooser::new(AgentId::from_bits(0)));
        move |budget| {
            survey = outlook.take().map(|it| Box::new(Survey::new(it))).or(survey.take());
            let survey = survey.as_deref()?;
            let (command, options) = match leader {
                Leader::Greedy => (survey.greedily(), 0),
                Leader::Random => (survey.at_random(&mut whims), 0),
                Leader::Utility => {
                    let turn = &mut hub.turn(survey).traced(trace.as_mut());
                    let Poll::Ready(pick) =
                        kit.judges.of(survey).advance(&mut chooser, turn, budget)
                    else {
                        return None;
                    };
                    (survey.command_for(pick), survey.count())
                }
            };
            let reasons = trace.as_ref().map_or(Vec::new(), |trace| survey.reasons(trace, command));
            Some(Answer { command, options, whims: whims.clone(), reasons })
        }
    }
}

impl Survey {
    /// What was weighed, as the reasons of whoever was chosen, and the threat that the side saw.
    fn reasons(&self, trace: &Trace, command: Command) -> Vec<Record> {
        let (side, grid) = (self.outlook.side, self.outlook.board.field.grid());
        let mut records = trace.records().to_vec();
        for record in &mut records {
            if let Record::Choice(choice) = record {
                choice.agent = match command {
                    Command::Act { character, .. } => agent_of(character),
                    _ => side.teleporter(),
                };
            }
        }
        let threat: Vec<f32> = grid.cells().map(|tile| self.threats().total(tile)).collect();
        let (name, corner) = (format!("threat to {}", side.name()), Vec3::new(-0.5, 0.0, -0.5));
        records.push(Record::Heat(Heat::new(
            name.as_str().into(),
            corner,
            1.0,
            grid.size().x as u32,
            &threat,
        )));
        records
    }
}
