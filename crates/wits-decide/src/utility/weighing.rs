//! Finding the best of a set's options without scoring most of them in full.

use std::cell::Cell;

use wide::bytemuck::cast;
use wide::f32x4;
use wits_core::{Random, Value};

use super::{Choice, Set, Source, Standing};
use crate::expression::{Expression, Reckoner};
use crate::registry::{BATCH, Batch};
use crate::score::lanes::all;
use crate::{Host, Targets};

/// An option with one row of its list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) option: usize,
    pub(crate) row: usize,
    pub(crate) score: f32,
    pub(crate) is_running: bool,
}

/// A decision under way. It is scratch: doing the same work again gives the same.
#[derive(Debug, Default)]
pub(crate) struct Weighing {
    values: Vec<Value>,
    /// For each list that has been asked for: its first value, and its number of rows.
    lists: Vec<Option<(usize, usize)>>,
    columns: Vec<Known>,
    /// The inputs of one column for one batch of rows, and which of them have been read.
    cells: Vec<([f32; BATCH], u32)>,
    candidates: Vec<Candidate>,
    /// What a candidate must score to stay in the running. It only rises.
    bar: f32,
    /// The place in the set's order, and the row, to go on from.
    next: (usize, usize),
    /// In quarters of a unit.
    work: u64,
}

#[derive(Clone, Copy, Debug)]
enum Known {
    Nothing,
    /// The input does not depend on the row.
    Same(f32),
    /// Its cells start here.
    Cells(usize),
}

impl Weighing {
    pub(crate) fn start<H: Host>(&mut self, set: &Set<H>) {
        self.values.clear();
        self.cells.clear();
        self.candidates.clear();
        self.lists.clear();
        self.lists.resize(set.lists.len(), None);
        self.columns.clear();
        self.columns.resize(set.columns.len(), Known::Nothing);
        (self.bar, self.next, self.work) = (set.least.max(f32::MIN_POSITIVE), (0, 0), 0);
    }

    pub(crate) fn work(&self) -> u64 {
        self.work / 4
    }

    pub(crate) fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// Goes on until it is done, or has done `granted` units of work in all. Gives whether it is done.
    pub(crate) fn advance<H: Host>(
        &mut self,
        set: &Set<H>,
        reckoner: &Reckoner<'_, '_, H>,
        standing: Standing<'_, H>,
        granted: u64,
    ) -> bool {
        while let Some(&index) = set.order.get(self.next.0) {
            let option = &set.options[index];
            if self
                .candidates
                .first()
                .is_some_and(|best| set.options[best.option].tier > option.tier)
            {
                break;
            }
            let running = standing.running_row(index);
            let weight = option.weight(reckoner);
            let ceiling = weight * if running.is_some() { 1.0 + set.bonus } else { 1.0 };
            let is_rested = running.is_some() || standing.rest(option).until <= reckoner.stage.tick;
            if ceiling >= self.bar && is_rested {
                let rows = self.rows(set, option.list, reckoner).1;
                while self.next.1 < rows {
                    if self.work() >= granted {
                        return false;
                    }
                    let first = self.next.1;
                    let trial = Trial { set, index, option, running, weight, ceiling, first };
                    match (rows - trial.first).div_ceil(4) {
                        _ if option.tuning.is_some() => self.try_tuned(trial, rows, reckoner),
                        1 => self.try_batch::<H, 1, false>(trial, rows, reckoner),
                        2 => self.try_batch::<H, 2, false>(trial, rows, reckoner),
                        3 => self.try_batch::<H, 3, false>(trial, rows, reckoner),
                        _ => self.try_batch::<H, 4, false>(trial, rows, reckoner),
                    }
                    self.next.1 += BATCH;
                }
            }
            self.next = (self.next.0 + 1, 0);
        }
        true
    }

    /// Kept apart, so that options with constant ranges pay nothing for those with keys.
    #[inline(never)]
    fn try_tuned<H: Host>(
        &mut self,
        trial: Trial<'_, H>,
        rows: usize,
        reckoner: &Reckoner<'_, '_, H>,
    ) {
        self.try_batch::<H, 4, true>(trial, rows, reckoner);
    }

    #[inline(always)]
    fn try_batch<H: Host, const N: usize, const IS_TUNED: bool>(
        &mut self,
        trial: Trial<'_, H>,
        rows: usize,
        reckoner: &Reckoner<'_, '_, H>,
    ) {
        let (option, count) = (trial.option, (rows - trial.first).min(BATCH));
        let mut alive = (1 << count) - 1;
        self.work += 1;
        if let Some(gate) = option.gate {
            let passes = match self.inputs(&trial, gate, alive, reckoner) {
                Inputs::Same(input) => [all(input); N],
                Inputs::Each(inputs) => inputs,
            };
            alive &= mask(passes.map(|passes| passes.simd_gt(all(0.0))));
        }
        let mut scores = [all(1.0); N];
        for (index, &column) in option.columns.iter().enumerate() {
            if alive == 0 {
                return;
            }
            let mut inputs = self.inputs::<H, N>(&trial, column, alive, reckoner);
            if IS_TUNED && let Some((low, scale)) = option.mapping(index, reckoner) {
                inputs = match inputs {
                    Inputs::Same(input) => Inputs::Same((input - low) * scale),
                    Inputs::Each(each) => Inputs::Each(each.map(|x| (x - all(low)) * all(scale))),
                };
            }
            match inputs {
                Inputs::Same(input) => option.scorer.lower_lanes(&mut scores, index, [all(input)]),
                Inputs::Each(inputs) => option.scorer.lower_lanes(&mut scores, index, inputs),
            }
            // Scores only fall as factors come in, so a row already below the bar cannot win.
            alive &= mask(scores.map(|score| (score * all(trial.ceiling)).simd_ge(all(self.bar))));
            self.work += 1;
        }
        while alive != 0 {
            let lane = alive.trailing_zeros() as usize;
            alive &= alive - 1;
            let score = scores[lane / 4 % N].to_array()[lane % 4];
            self.offer(&trial, trial.first + lane, score, reckoner);
        }
    }

    #[inline(always)]
    fn offer<H: Host>(
        &mut self,
        trial: &Trial<'_, H>,
        row: usize,
        score: f32,
        reckoner: &Reckoner<'_, '_, H>,
    ) {
        let mut candidate = Candidate { option: trial.index, row, score, is_running: false };
        candidate.is_running =
            trial.running.is_some_and(|old| old == self.row(trial.set, candidate));
        candidate.score *= if candidate.is_running { trial.ceiling } else { trial.weight };
        let (failures, now) = (reckoner.memory.failures(), reckoner.stage.tick);
        if candidate.score >= self.bar
            && !failures.is_resting(trial.option.node, self.row(trial.set, candidate), now)
        {
            self.bar = self.bar.max(candidate.score * (1.0 - trial.set.near));
            self.candidates.push(candidate);
        }
    }

    /// A column's inputs for a batch. Only the rows that are alive are sure to have been read.
    #[inline(always)]
    fn inputs<H: Host, const N: usize>(
        &mut self,
        trial: &Trial<'_, H>,
        column: usize,
        alive: u32,
        reckoner: &Reckoner<'_, '_, H>,
    ) -> Inputs<N> {
        loop {
            match self.columns[column] {
                Known::Same(input) => return Inputs::Same(input),
                Known::Cells(first) if alive & !self.cells[first + trial.first / BATCH].1 == 0 => {
                    let lanes: [f32x4; 4] = cast(self.cells[first + trial.first / BATCH].0);
                    return Inputs::Each(std::array::from_fn(|index| lanes[index]));
                }
                _ => self.read(trial, column, alive, reckoner),
            }
        }
    }

    #[inline(never)]
    fn read<H: Host>(
        &mut self,
        trial: &Trial<'_, H>,
        column: usize,
        alive: u32,
        reckoner: &Reckoner<'_, '_, H>,
    ) {
        let (set, list) = (trial.set, trial.option.list);
        let ((start, rows), stride) =
            (self.lists[list].unwrap_or_default(), set.lists[list].fields.len());
        let first = match self.columns[column] {
            Known::Cells(first) => first,
            _ => {
                let first = self.cells.len();
                self.cells.resize(first + rows.div_ceil(BATCH), ([0.0; BATCH], 0));
                first
            }
        };
        let (out, known) = &mut self.cells[first + trial.first / BATCH];
        let values = &self.values[start + trial.first * stride..];
        let batch = Batch { values, stride, wanted: alive & !*known };
        *known |= alive;
        let super::Column { input, is_condition } = set.columns[column];
        let same = match &reckoner.expressions[input as usize] {
            Expression::Input(input, call) if call.computed.is_empty() && !is_condition => {
                input.fill(reckoner.game, &reckoner.ask(call, &[]), batch, out)
            }
            _ => batch.fill(out, |row, reads_row: &Cell<bool>| {
                let reckoner = Reckoner { row, reads_row, ..*reckoner };
                if is_condition {
                    reckoner.holds(input, false).into()
                } else {
                    reckoner.number(input)
                }
            }),
        };
        self.work += if same.is_some() { 1 } else { batch.wanted.count_ones().into() };
        self.columns[column] = same.map_or(Known::Cells(first), Known::Same);
    }

    /// A list's first value and its number of rows. The game is asked when an option first needs it.
    #[inline]
    pub(super) fn rows<H: Host>(
        &mut self,
        set: &Set<H>,
        list: usize,
        reckoner: &Reckoner<'_, '_, H>,
    ) -> (usize, usize) {
        *self.lists[list].get_or_insert_with(|| {
            let (start, stride) = (self.values.len(), set.lists[list].fields.len());
            let mut targets = Targets { values: &mut self.values, stride };
            match &set.lists[list].source {
                Source::Nothing => return (start, 1),
                Source::Host(list, call) => {
                    reckoner.call(call, |ask| list(reckoner.game, ask, &mut targets))
                }
                Source::Points(points) => {
                    reckoner.value(*points).points().iter().for_each(|&point| targets.add(point));
                }
            }
            (start, (self.values.len() - start) / stride)
        })
    }

    #[inline]
    pub(crate) fn row<H: Host>(&self, set: &Set<H>, candidate: Candidate) -> &[Value] {
        let list = set.options[candidate.option].list;
        let (start, stride) =
            (self.lists[list].unwrap_or_default().0, set.lists[list].fields.len());
        &self.values[start + candidate.row * stride..][..stride]
    }

    /// The winner, once it is done. The running option stays if it is among the best, so that an
    /// agent does not draw lots again in every tick.
    pub(crate) fn pick<H: Host>(&mut self, set: &Set<H>, random: &mut Random) -> Option<Candidate> {
        let bar = self.bar;
        self.candidates.retain(|candidate| candidate.score >= bar);
        if let Some(&running) = self.candidates.iter().find(|candidate| candidate.is_running) {
            return Some(running);
        }
        self.candidates.sort_unstable_by_key(|candidate| (candidate.option, candidate.row));
        if set.near == 0.0 || self.candidates.len() < 2 {
            return self.candidates.first().copied();
        }
        let mut rest = random.unit() * self.candidates.iter().map(|one| one.score).sum::<f32>();
        let drawn = self.candidates.iter().find(|candidate| {
            rest -= candidate.score;
            rest < 0.0
        });
        drawn.or(self.candidates.last()).copied()
    }
}

enum Inputs<const N: usize> {
    Same(f32),
    Each([f32x4; N]),
}

/// One option, for the batch of rows from `first`.
struct Trial<'a, H: Host> {
    set: &'a Set<H>,
    index: usize,
    option: &'a Choice,
    running: Option<&'a [Value]>,
    weight: f32,
    /// The most that any of its rows can score.
    ceiling: f32,
    first: usize,
}

#[inline(always)]
fn mask<const N: usize>(lanes: [f32x4; N]) -> u32 {
    lanes.iter().rev().fold(0, |mask, lanes| mask << 4 | lanes.to_bitmask())
}
