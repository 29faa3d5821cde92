//! A decision in full, for the trace.

use wits_core::trace::{Choice, Record, Scored, Trace, Verdict};

use super::{Candidate, Set, Standing, Weighing};
use crate::Host;
use crate::expression::Reckoner;

impl Weighing {
    /// Scores every option with every target, with no early exit, and says what became of each.
    #[cold]
    pub(crate) fn report<H: Host>(
        &mut self,
        set: &Set<H>,
        reckoner: &Reckoner<'_, '_, H>,
        standing: Standing<'_, H>,
        pick: Option<Candidate>,
        trace: &mut Trace,
    ) {
        let (mut options, mut left_out) = (Vec::new(), 0);
        for (index, option) in set.options.iter().enumerate() {
            let rows = self.rows(set, option.list, reckoner).1;
            let weight = option.weight(reckoner);
            let unscored = Scored {
                node: option.node,
                arguments: Vec::new(),
                considerations: Vec::new(),
                tier: option.tier,
                weight,
                bonus: 0.0,
                score: 0.0,
                verdict: Verdict::NoTargets,
            };
            let (running, mut inputs) = (standing.running_row(index), Vec::new());
            let values_of = |row| {
                self.row(set, Candidate { option: index, row, score: 0.0, is_running: false })
            };
            let bonus_of = |values| if running == Some(values) { set.bonus } else { 0.0 };
            let is_refused = |row| {
                let reckoner = Reckoner { row, ..*reckoner };
                option.gate.is_some_and(|gate| !reckoner.holds(set.columns[gate].input, false))
            };
            let score_of = |row, inputs: &mut Vec<f32>| {
                let reckoner = Reckoner { row, ..*reckoner };
                inputs.clear();
                inputs.extend(option.columns.iter().enumerate().map(|(index, &column)| {
                    let input = reckoner.number(set.columns[column].input);
                    let mapping = option.mapping(index, &reckoner);
                    mapping.map_or(input, |(low, scale)| {
                        ((input - low) * scale).clamp(f32::MIN, f32::MAX)
                    })
                }));
                option.scorer.score(inputs.iter().copied()) * (weight * (1.0 + bonus_of(row)))
            };
            let is_picked = |row| pick.is_some_and(|pick| (pick.option, pick.row) == (index, row));
            let told = best(
                rows,
                set.told,
                |row| match is_refused(values_of(row)) {
                    true => -1.0,
                    false => score_of(values_of(row), &mut inputs),
                },
                is_picked,
            );
            left_out += (rows - told.len()) as u32;
            options.extend(told.into_iter().map(|row| {
                let values = values_of(row);
                let (score, bonus) = (score_of(values, &mut inputs), bonus_of(values));
                let rest = standing.rest(option);
                let is_resting = running.is_none() && rest.until > reckoner.stage.tick;
                let has_failed =
                    reckoner.memory.failures().is_resting(option.node, values, reckoner.stage.tick);
                let verdict = match pick {
                    _ if is_picked(row) => Verdict::Chosen,
                    _ if is_refused(values) => Verdict::Refused,
                    _ if has_failed || is_resting && rest.has_failed => Verdict::Failed,
                    _ if is_resting => Verdict::CoolingDown,
                    _ if score <= 0.0 || score < set.least => Verdict::TooLow,
                    Some(pick) if set.options[pick.option].tier > option.tier => Verdict::Outranked,
                    _ => Verdict::Outscored,
                };
                let fields = set.lists[option.list].fields.iter().copied();
                let explained = |(index, &input)| option.scorer.explain(index, input);
                let considerations = inputs.iter().enumerate().map(explained).collect();
                let arguments = fields.zip(values.iter().cloned()).collect();
                Scored { arguments, considerations, bonus, score, verdict, ..unscored }
            }));
            options.extend((rows == 0).then_some(unscored));
        }
        let program = standing.program;
        let node = set.options.first().map_or(0, |option| program.node(option.node).parent);
        trace.push_outline(program.id, || program.outline());
        trace.push(Record::Choice(Choice {
            agent: reckoner.memory.agent,
            outline: program.id,
            node,
            options,
            left_out,
        }));
    }
}

/// The rows that score most, and the picked one in any case, in the list's order.
fn best(
    rows: usize,
    most: usize,
    score: impl FnMut(usize) -> f32,
    is_picked: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut kept: Vec<usize> = (0..rows).collect();
    if rows > most {
        let scores: Vec<f32> = (0..rows).map(score).collect();
        kept.select_nth_unstable_by(most, |&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
        let picked = kept.drain(most..).find(|&row| is_picked(row));
        kept.extend(picked);
        kept.sort_unstable();
    }
    kept
}
