//! A game or a scenario being played. It goes back by playing again from a keyframe, with the same inputs.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Instant;

use wits::trace::Trace;
use wits::{AgentId, Controls, Error};
use wits_games::{Game, Prompt, Session, Subject};

use super::keyframes::{Keyframe, Keyframes};
use super::take::{Input, Take};
use super::{Marks, Moment, has_passed};

/// The least seconds between two keyframes.
const KEYFRAME_SECONDS: f32 = 2.0;
/// With more inputs than this, about an hour of steady play, the start of the game is let go.
const MOST_INPUTS: usize = if cfg!(test) { 2000 } else { 200_000 };
/// An edit holds a whole set of assets, so it counts as so many inputs.
const INPUTS_AN_EDIT: usize = MOST_INPUTS / 200;

pub(crate) struct Live {
    /// What it began with, and the latest edit of that.
    origin: Subject,
    subject: Subject,
    seed: u64,
    take: Take,
    pub(super) moment: Moment,
    /// Each with the tick after which it came.
    inputs: VecDeque<(u64, Input)>,
    /// How many have been let go before those.
    forgotten: usize,
    /// How many edits a take has had once it has the latest.
    edits: usize,
    keyframes: Keyframes,
    ticks: RangeInclusive<u64>,
    marks: Marks,
    /// The marks up to this tick have been made.
    marked: u64,
    /// The tick whose prompt has been answered.
    answered: Option<u64>,
}

impl Live {
    pub(crate) fn start(subject: Subject, seed: u64) -> Result<Self, Error> {
        let (take, moment) = begin(&subject, seed)?;
        let (inputs, forgotten, edits, keyframes, marks, marked, answered) = Default::default();
        let (origin, ticks) = (subject.clone(), 0..=0);
        Ok(Self {
            origin,
            subject,
            seed,
            take,
            moment,
            inputs,
            forgotten,
            edits,
            keyframes,
            ticks,
            marks,
            marked,
            answered,
        })
    }

    pub(crate) fn subject(&self) -> &Subject {
        &self.subject
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn session(&self) -> &Session {
        &self.take.session
    }

    pub(super) fn moment(&self) -> &Moment {
        &self.moment
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.marks
    }

    pub(super) fn ticks(&self) -> RangeInclusive<u64> {
        self.ticks.clone()
    }

    pub(crate) fn is_in_the_past(&self) -> bool {
        self.moment.tick < *self.ticks.end()
    }

    /// The living character that a person drives, and with what.
    pub(crate) fn driven(&self) -> Option<(AgentId, Controls)> {
        self.take.driven.filter(|&(agent, _)| self.moment.actor(agent).is_some())
    }

    pub(crate) fn has_lost_its_driver(&self) -> bool {
        !self.is_in_the_past() && self.take.driven.is_some() && self.driven().is_none()
    }

    pub(crate) fn is_commanded(&self) -> bool {
        self.take.is_commanded
    }

    pub(crate) fn game(&self) -> Option<&dyn Game> {
        if let Session::Game(game) = self.session() { Some(&**game) } else { None }
    }

    /// What the game waits for. In the past it has had its answer.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        let is_open = !self.is_in_the_past() && self.answered != Some(self.moment.tick);
        self.game().filter(|_| is_open)?.prompt()
    }

    /// Whether the last input was an order in the present wait.
    pub(crate) fn can_undo_order(&self) -> bool {
        !self.is_in_the_past()
            && matches!(self.inputs.back(), Some((tick, Input::Order(_))) if *tick == self.moment.tick)
    }

    /// Gives the tick to seek.
    pub(crate) fn undo_order(&mut self) -> Result<Option<u64>, Error> {
        let tick = self.can_undo_order().then_some(self.moment.tick);
        if let Some(tick) = tick {
            self.inputs.pop_back();
            self.restore(tick)?;
        }
        Ok(tick)
    }

    pub(crate) fn end_prompt(&mut self) {
        self.answered = Some(self.moment.tick);
    }

    /// Gives the game's answer. In the past, an input that is taken [resumes](Self::resume) the game.
    pub(crate) fn give(&mut self, input: Input) -> Result<String, Error> {
        let answer = self.take.apply(&input)?;
        self.cut();
        let is_seen_at_once = matches!(input, Input::Order(_) | Input::Adopt(_));
        if matches!(input, Input::Adopt(_)) {
            self.edits = self.take.edits;
        }
        self.inputs.push_back((self.moment.tick, input));
        self.take.inputs += 1;
        if is_seen_at_once {
            describe(&self.take, &mut self.moment);
        }
        self.resume().map(|()| answer)
    }

    /// Makes this tick the present: what came after it is dropped, but for the edits.
    pub(crate) fn resume(&mut self) -> Result<(), Error> {
        self.cut();
        match self.take.edits == self.edits {
            true => Ok(()),
            false => self.give(Input::Adopt(self.subject.clone())).map(drop),
        }
    }

    fn cut(&mut self) {
        let tick = self.moment.tick;
        self.inputs.truncate(self.take.inputs - self.forgotten);
        if self.is_in_the_past() {
            self.keyframes.keep(|at| at <= tick);
            self.marks.cut_after(tick);
            (self.ticks, self.marked, self.answered) = (*self.ticks.start()..=tick, tick, None);
        }
    }

    /// Takes up edited assets. If they would have begun another game, that one starts, with the same
    /// inputs to come, and this gives the tick to seek in it.
    pub(crate) fn edit(&mut self, subject: Subject) -> Result<Option<u64>, Error> {
        if self.take.session.snapshot().adopt(&subject)? {
            self.subject = subject.clone();
            return self.give(Input::Adopt(subject)).map(|_| None);
        }
        let (tick, mut anew) = (self.moment.tick, Self::start(subject, self.seed)?);
        anew.inputs = std::mem::take(&mut self.inputs);
        anew.inputs.retain(|(_, input)| !matches!(input, Input::Adopt(_)));
        (anew.ticks, anew.answered) = (0..=*self.ticks.end(), self.answered);
        *self = anew;
        self.replay_inputs();
        Ok(Some(tick))
    }

    pub(super) fn seek(&mut self, tick: u64, deadline: Option<Instant>) -> Result<bool, Error> {
        let (tick, now) = (tick.max(*self.ticks.start()), self.moment.tick);
        let is_far = |keyframe: &Keyframe| keyframe.moment.tick > now.saturating_add(8);
        if tick < now || self.keyframes.at_or_before(tick).is_some_and(is_far) {
            self.restore(tick)?;
        }
        while self.moment.tick < tick && self.prompt().is_none() {
            // The AI is late, so the game waits and the window does not.
            if deadline.is_some() && !self.is_in_the_past() && !self.take.session.is_ready() {
                return Ok(false);
            }
            self.step()?;
            if has_passed(deadline) {
                return Ok(self.moment.tick == tick);
            }
        }
        Ok(true)
    }

    /// Goes to the last keyframe at or before a tick, or else to the start.
    fn restore(&mut self, tick: u64) -> Result<(), Error> {
        if let Some(keyframe) = self.keyframes.at_or_before(tick) {
            (self.take, self.moment) = (keyframe.take.snapshot(), keyframe.moment.clone());
            self.take.session.set_tracing(true);
            self.take.session.step()?;
        } else {
            (self.take, self.moment) = begin(&self.origin, self.seed)?;
        }
        self.replay_inputs();
        Ok(())
    }

    fn step(&mut self) -> Result<(), Error> {
        let (tick, spacing) = (self.moment.tick + 1, self.moment.rate.ticks_in(KEYFRAME_SECONDS));
        let is_due = tick.is_multiple_of(spacing) && self.keyframes.ticks().all(|at| at != tick);
        let before = is_due.then(|| self.take.snapshot());
        self.take.session.step()?;
        self.moment.turn_to(tick);
        let traces = self.take.session.traces();
        let records = || traces.iter().flat_map(|trace| trace.records());
        records().for_each(|record| self.moment.take(tick, record));
        if tick > self.marked {
            records().for_each(|record| self.marks.note(tick, record, |id| self.moment.name(id)));
            self.marked = tick;
        }
        self.ticks = *self.ticks.start()..=tick.max(*self.ticks.end());
        if let Some(take) = before {
            self.keyframes.add(Keyframe { take, moment: self.moment.clone() });
            self.let_go();
        }
        self.replay_inputs();
        Ok(())
    }

    /// Gives the take those of this tick again.
    fn replay_inputs(&mut self) {
        while let Some((tick, input)) = self.inputs.get(self.take.inputs - self.forgotten)
            && *tick <= self.moment.tick
        {
            // Only a game that was begun anew after an edit can refuse one.
            let _ = self.take.apply(input);
            self.take.inputs += 1;
            if matches!(input, Input::Order(_) | Input::Adopt(_)) {
                describe(&self.take, &mut self.moment);
            }
        }
    }

    fn let_go(&mut self) {
        let edits =
            self.inputs.iter().filter(|(_, input)| matches!(input, Input::Adopt(_))).count();
        let next = self.keyframes.ticks().find(|tick| tick > self.ticks.start());
        let is_full = self.inputs.len() + edits * INPUTS_AN_EDIT > MOST_INPUTS;
        if let Some(first) = next.filter(|_| is_full && !self.is_in_the_past()) {
            self.keyframes.keep(|tick| tick >= first);
            while self.inputs.pop_front_if(|(tick, _)| *tick < first).is_some() {
                self.forgotten += 1;
            }
            self.ticks = first..=*self.ticks.end();
        }
    }
}

fn begin(subject: &Subject, seed: u64) -> Result<(Take, Moment), Error> {
    let mut take = Take::start(subject, seed)?;
    let mut moment = Moment::new(take.session.tick_rate());
    take.session.set_tracing(true);
    describe(&take, &mut moment);
    Ok((take, moment))
}

fn describe(take: &Take, moment: &mut Moment) {
    use wits::trace::Record::{Route, Steering};
    let trace: Trace = take.session.describe();
    // Those are as of the last tick, and the trace has told them.
    let records = trace.records().iter().filter(|record| !matches!(record, Route(_) | Steering(_)));
    records.for_each(|record| moment.take(moment.tick, record));
}

#[cfg(test)]
impl Live {
    /// How many keyframes and inputs it holds.
    pub(super) fn held(&self) -> (usize, usize) {
        (self.keyframes.ticks().count(), self.inputs.len())
    }
}
