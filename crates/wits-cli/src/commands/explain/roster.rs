//! With no `--agent`: what a trace holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use wits::trace::{Reader, Record};
use wits::{AgentId, Error};

use super::names::Names;
use super::page::{Page, titles};
use crate::wording::count;

const MOST_AGENTS: usize = 40;

#[derive(Serialize)]
pub(super) struct Roster {
    name: String,
    seed: u64,
    tick_rate: u32,
    first_tick: Option<u64>,
    last_tick: Option<u64>,
    is_cut_off: bool,
    agents: Vec<Member>,
    #[serde(skip)]
    pub(super) names: Names,
}

#[derive(Serialize)]
pub(super) struct Member {
    name: String,
    id: AgentId,
    team: Option<String>,
    behavior: Option<String>,
    pub(super) first_tick: u64,
    pub(super) removed_tick: Option<u64>,
}

impl Roster {
    /// Reads the whole trace.
    pub(super) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let (mut names, mut members) = (Names::default(), BTreeMap::new());
        let (mut behaviors, mut figures, mut identified) =
            (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        reader.replay(0..=u64::MAX, |tick, record| {
            names.learn(&record);
            let member =
                record.agent().map(|id| members.entry(id).or_insert(Member::new(id, tick)));
            match (record, member) {
                (Record::Outline(outline), _) => drop(behaviors.insert(outline.id, outline.name)),
                (Record::Figure(figure), _) => drop(figures.insert(figure.agent)),
                (Record::Identity(identity), Some(member)) => {
                    identified.insert(identity.agent);
                    (member.team, member.removed_tick) = (identity.team, None);
                }
                (Record::Removed(_), Some(member)) => member.removed_tick = Some(tick),
                (Record::Mind(mind), Some(member)) => {
                    member.behavior = behaviors.get(&mind.outline).cloned();
                }
                _ => {}
            }
        })?;
        // A figure with no identity is scenery.
        members.retain(|id, _| identified.contains(id) || !figures.contains(id));
        let named = |member: Member| Member { name: names.key(member.id), ..member };
        Ok(Self {
            name: reader.header().name.clone(),
            seed: reader.header().seed,
            tick_rate: reader.header().tick_rate.per_second(),
            first_tick: reader.ticks().map(|ticks| *ticks.start()),
            last_tick: reader.ticks().map(|ticks| *ticks.end()),
            is_cut_off: reader.is_cut_off(),
            agents: members.into_values().map(named).collect(),
            names,
        })
    }

    pub(super) fn member(&self, agent: AgentId) -> Option<&Member> {
        self.agents.iter().find(|member| member.id == agent)
    }

    pub(super) fn write(&self, page: &mut Page, path: &Path) {
        let span = match self.first_tick.zip(self.last_tick) {
            Some((first, last)) => format!("{} to {}", page.when(first), page.when(last)),
            None => "no ticks".to_owned(),
        };
        let agents = count(self.agents.len(), "agent");
        let name = if self.name.is_empty() { "A run" } else { &self.name };
        page.heading(&format!("{name}, seed {}: {agents}, {span}", self.seed));
        let Some(first) = self.agents.first() else { return };

        let row = |member: &Member| {
            let came = Some(member.first_tick).filter(|&tick| Some(tick) != self.first_tick);
            let came = came.map(|tick| format!("from {}", page.when(tick)));
            let went = member.removed_tick.map(|tick| format!("removed at {}", page.when(tick)));
            let stay = came.into_iter().chain(went).collect::<Vec<_>>().join(", ");
            let [team, behavior] =
                [&member.team, &member.behavior].map(|it| it.as_deref().unwrap_or("-").to_owned());
            [member.name.clone(), team, behavior, stay]
        };
        let rows: Vec<_> = page.first(MOST_AGENTS, &self.agents).iter().map(row).collect();
        let left_out = self.agents.len() - rows.len();
        page.table(2, "", [titles(["agent", "team", "behavior", ""])].into_iter().chain(rows));
        page.left_out(left_out);

        let example = self.agents.iter().find(|member| member.behavior.is_some()).unwrap_or(first);
        let name = if example.name.contains(' ') {
            format!("{:?}", example.name)
        } else {
            example.name.clone()
        };
        page.heading(&format!("For one's story: wits explain {} --agent {name}", path.display()));
    }
}

impl Member {
    fn new(id: AgentId, first_tick: u64) -> Self {
        Self { name: String::new(), id, team: None, behavior: None, first_tick, removed_tick: None }
    }
}
