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
        let mut options = Vec::new();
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
            options.extend((0..rows).map(|row| {
                let values =
                    self.row(set, Candidate { option: index, row, score: 0.0, is_running: false });
                let reckoner = Reckoner { row: values, ..*reckoner };
                let inputs = option.columns.iter().enumerate().map(|(index, &column)| {
                    let input = reckoner.number(set.columns[column].input);
                    let mapping = option.mapping(index, &reckoner);
                    mapping.map_or(input, |(low, scale)| {
                        ((input - low) * scale).clamp(f32::MIN, f32::MAX)
                    })
                });
                let inputs: Vec<f32> = inputs.collect();
                let running = standing.running_row(index);
                let bonus = if running == Some(values) { set.bonus } else { 0.0 };
                let score = option.scorer.score(inputs.iter().copied()) * (weight * (1.0 + bonus));

                let rest = standing.rest(option);
                let is_resting = running.is_none() && rest.until > reckoner.stage.tick;
                let has_failed =
                    reckoner.memory.failures().is_resting(option.node, values, reckoner.stage.tick);
                let is_refused =
                    option.gate.is_some_and(|gate| !reckoner.holds(set.columns[gate].input, false));
                let verdict = match pick {
                    Some(pick) if (pick.option, pick.row) == (index, row) => Verdict::Chosen,
                    _ if is_refused => Verdict::Refused,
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
        }));
    }
}
