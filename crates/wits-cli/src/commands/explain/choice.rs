//! A utility set's options, ranked, each with the sum that gave its score.

use std::collections::BTreeMap;

use serde::Serialize;
use wits::AgentId;
use wits::trace::{self, Outline, Record, Scored, State, Verdict};

use super::mind::mind_of;
use super::names::{Names, Node, Shown, word_for};
use super::page::{Page, laid_out, titles};
use crate::wording::number;

const MOST_OPTIONS: usize = 12;

#[derive(Serialize)]
pub(super) struct Choice {
    tick: u64,
    set: Node,
    /// A set that could take no option has ended, and is the one that needs explaining most.
    is_running: bool,
    options: Vec<Weighed>,
    /// How many more were scored than the trace holds.
    left_out: u32,
}

#[derive(Serialize)]
struct Weighed {
    #[serde(flatten)]
    node: Node,
    arguments: BTreeMap<String, Shown>,
    considerations: Vec<Factor>,
    tier: i32,
    weight: f32,
    bonus: f32,
    score: f32,
    verdict: Verdict,
}

#[derive(Serialize)]
struct Factor {
    input: String,
    value: Option<f32>,
    range: [f32; 2],
    mapped: f32,
    curve: String,
    output: f32,
}

impl Choice {
    /// The latest choice of each running set, and the latest of any other, unless that has done its
    /// work and was made before the tick `lately`.
    pub(super) fn read_all(state: &State, names: &Names, agent: AgentId, lately: u64) -> Vec<Self> {
        let mind = mind_of(state, agent);
        let choices = state.of(agent).filter_map(|(tick, record)| match record {
            Record::Choice(choice) => Some((tick, choice)),
            _ => None,
        });
        let read = |(tick, choice): (u64, &trace::Choice)| {
            let outline = state.outline(choice.outline);
            let is_running = mind.is_none_or(|mind| {
                mind.outline == choice.outline && mind.active.contains(&choice.node)
            });
            let weighed = choice.options.iter().map(|option| Weighed::new(option, outline, names));
            let mut options: Vec<Weighed> = weighed.collect();
            options
                .sort_by(|a, b| b.standing().cmp(&a.standing()).then(b.score.total_cmp(&a.score)));
            Self {
                tick,
                set: Node::of(outline, choice.node),
                is_running,
                options,
                left_out: choice.left_out,
            }
        };
        let mut choices: Vec<Self> = choices.map(read).collect();
        let latest = choices.iter().map(|choice| choice.tick).max();
        let is_news = |choice: &Self| {
            choice.tick >= lately || choice.options.iter().all(|it| it.verdict != Verdict::Chosen)
        };
        choices
            .retain(|choice| choice.is_running || Some(choice.tick) == latest && is_news(choice));
        choices
    }

    pub(super) fn write(&self, page: &mut Page) {
        let (set, when) = (&self.set, page.when(self.tick));
        let ended = if self.is_running { "" } else { ", which is not running now" };
        page.heading(&format!("Weighed at {when}, by {} ({}){ended}", set.brief(), set.place()));
        let has_tiers = self.options.iter().any(|option| option.tier != 0);
        let options = page.first(MOST_OPTIONS, &self.options);
        let heads = (1..).zip(options).map(|(rank, option)| option.row(rank, has_tiers));
        let factors = options.iter().flat_map(|option| &option.considerations).map(Factor::row);
        let columns = titles(["input", "value", "range", "mapped", "curve", "output"]);
        let mut factors = laid_out(8, "<>>><>", [columns].into_iter().chain(factors));
        let mut columns = factors.next();
        for (option, head) in options.iter().zip(laid_out(2, ">>", heads)) {
            page.add([head]);
            page.add(columns.take_if(|_| !option.considerations.is_empty()));
            page.add(factors.by_ref().take(option.considerations.len()));
        }
        page.left_out(self.options.len() - options.len());
        let unrecorded =
            format!("{} more scored no better, and are not in the trace", self.left_out);
        if self.left_out > 0 {
            page.text(2, &unrecorded);
        }
    }
}

impl Weighed {
    fn new(option: &Scored, outline: Option<&Outline>, names: &Names) -> Self {
        let node = outline.and_then(|outline| outline.nodes.get(option.node as usize));
        let factor = |(index, read): (usize, &trace::Consideration)| {
            let written = node.and_then(|node| node.considerations.get(index)).cloned();
            let trace::OutlineConsideration { input, range, curve, .. } =
                written.unwrap_or_default();
            Factor {
                input,
                value: read.input,
                range,
                mapped: read.mapped,
                curve,
                output: read.output,
            }
        };
        let arguments = option.arguments.iter().map(|(key, it)| (key.to_string(), names.value(it)));
        Self {
            node: Node::of(outline, option.node),
            arguments: arguments.collect(),
            considerations: option.considerations.iter().enumerate().map(factor).collect(),
            tier: option.tier,
            weight: option.weight,
            bonus: option.bonus,
            score: option.score,
            verdict: option.verdict,
        }
    }

    /// The chosen one, then those that could have been by tier, then those that could not.
    fn standing(&self) -> (bool, bool, i32) {
        let could = matches!(self.verdict, Verdict::Outscored | Verdict::Outranked);
        (self.verdict == Verdict::Chosen, could, self.tier)
    }

    /// It leaves out a weight, bonus or tier that makes no difference.
    fn row(&self, rank: usize, has_tiers: bool) -> [String; 5] {
        let argument = |(key, value): (&String, &Shown)| format!(", {key} = {value}");
        let mut title = self.node.name().unwrap_or(&self.node.label).to_owned();
        title.extend(self.arguments.iter().map(argument));
        let adjustments = [
            (self.weight != 1.0).then(|| format!("weight {}", number(self.weight))),
            (self.bonus != 0.0).then(|| format!("bonus {}%", number(self.bonus * 100.0))),
            has_tiers.then(|| format!("tier {}", self.tier)),
        ];
        let adjustments: Vec<String> = adjustments.into_iter().flatten().collect();
        if !adjustments.is_empty() {
            title += &format!(" ({})", adjustments.join(", "));
        }
        let verdict = word_for(self.verdict).replace('_', " ");
        [format!("{rank}."), format!("{:.3}", self.score), verdict, title, self.node.place()]
    }
}

impl Factor {
    fn row(&self) -> [String; 6] {
        [
            self.input.clone(),
            self.value.map_or("none".to_owned(), number),
            self.range.map(number).join(".."),
            format!("{:.2}", self.mapped),
            self.curve.clone(),
            format!("{:.2}", self.output),
        ]
    }
}
