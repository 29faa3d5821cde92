//! The cycle: send squads, wait for the result, learn, and start again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wits_core::trace::Trace;
use wits_core::{AgentId, Bus, Error};
use wits_nav::NavMeshSet;

use super::squads::{Fielded, check_position};
use super::{Commander, Order, Report, Squad, SquadId};

/// Squads that were sent together, and how it went for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assault {
    /// When it began, in the commander's own steps.
    pub began: u64,
    /// When it ended, unless it goes on.
    pub ended: Option<u64>,
    /// The troops that were sent.
    pub sent: u32,
    /// How many of them died.
    pub lost: u32,
    /// The health that they took from targets.
    pub damage: f32,
    /// The targets that fell to them, in order.
    pub destroyed: Vec<AgentId>,
    /// Every order that its squads got, in order.
    pub orders: Vec<Order>,
}

impl Commander {
    /// Lets one tick pass. It hears the reports that the bus has delivered, ends each assault that
    /// has no squad left or is out of time, and then lays what it has learned on the leaders' mesh.
    ///
    /// # Errors
    ///
    /// If no mesh fits the leaders, or a report has a number that cannot be. All other reports are
    /// still heard.
    pub fn step(
        &mut self,
        bus: &mut Bus<Report>,
        navigation: &mut NavMeshSet,
        mut trace: Option<&mut Trace>,
    ) -> Result<(), Error> {
        let size = self.size_in(navigation)?;
        self.tick = self.tick.saturating_add(1);
        let faults = bus.read(self.subscriber).filter_map(|&report| self.hear(report).err());
        let fault = Error::all(faults);
        if let Some(trace) = trace.as_deref_mut().filter(|trace| trace.is_new()) {
            self.describe(trace);
        }
        for index in 0..self.assaults.len() {
            if self.end_if_over(index) {
                if self.doctrine.0.is_learning {
                    self.lay_areas(navigation)?;
                }
                trace.iter_mut().for_each(|trace| self.explain_end(index, trace));
            }
        }
        // Between choices, heat is only for pictures.
        if self.tick.is_multiple_of(self.rate.per_second().into()) {
            self.refresh_heat()?;
        }
        if self.tick.is_multiple_of(2 * u64::from(self.rate.per_second())) {
            trace.into_iter().for_each(|trace| self.describe(trace));
        }
        let revision = navigation.meshes()[size].revision();
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.squads.values_mut().for_each(|squad| squad.has_news = true);
        }
        fault.map_or(Ok(()), Err)
    }

    fn end_if_over(&mut self, index: usize) -> bool {
        let Assault { began, ended: None, .. } = self.assaults[index] else { return false };
        let is_own = |squad: &Fielded| squad.assault as usize == index;
        let limit = self.doctrine.0.numbers.time_limit;
        if self.squads.values().any(is_own) && !(limit > 0.0 && self.has_passed(limit, began)) {
            return false;
        }
        self.squads.retain(|_, squad| !is_own(squad));
        self.roster.retain(|_, squad| self.squads.contains_key(squad));
        self.assaults[index].ended = Some(self.tick);
        true
    }

    fn has_passed(&self, seconds: f32, since: u64) -> bool {
        self.tick.saturating_sub(since) >= self.rate.ticks_in(seconds)
    }

    /// Whether it is time to [launch](Self::launch) an assault: a target stands, and the last
    /// assault ended the doctrine's `pause` ago, or began its `interval` ago.
    pub fn is_ready(&self) -> bool {
        let numbers = &self.doctrine.0.numbers;
        let is_due = |last: &Assault| {
            last.ended.is_some_and(|ended| self.has_passed(numbers.pause, ended))
                || numbers.interval > 0.0 && self.has_passed(numbers.interval, last.began)
        };
        self.assaults.last().is_none_or(is_due) && self.targets.values().any(|it| !it.has_fallen)
    }

    /// Begins an assault, [ready](Self::is_ready) or not, and gives one order for each squad.
    ///
    /// # Errors
    ///
    /// If there is no squad, one is empty or at no place, or a troop is in two. Then nothing changes.
    pub fn launch(
        &mut self,
        squads: impl IntoIterator<Item = Squad>,
        navigation: &mut NavMeshSet,
        trace: Option<&mut Trace>,
    ) -> Result<Vec<Order>, Error> {
        let squads: Vec<Squad> = squads.into_iter().collect();
        let size = self.size_in(navigation)?;
        self.check_squads(&squads)?;
        if !self.doctrine.0.is_learning {
            self.forget()?;
        }
        self.lay_areas(navigation)?;
        self.revision = navigation.meshes()[size].revision();

        let (assault, mut sent, mut starts) = (self.assaults.len() as u32, 0, Vec::new());
        for Squad { position, members } in squads {
            self.squads_sent = self.squads_sent.wrapping_add(1);
            let (id, alive) = (SquadId(self.squads_sent), members.len() as u32);
            self.squads.insert(id, Fielded { assault, alive, order: None, has_news: false });
            self.roster.extend(members.into_iter().map(|member| (member, id)));
            starts.push((id, position));
            sent += alive;
        }
        self.assaults.push(Assault { began: self.tick, sent, ..Assault::default() });
        let orders = self.give_orders(&starts, &navigation.meshes()[size], trace)?;
        self.fade()?;
        Ok(orders)
    }

    fn check_squads(&self, squads: &[Squad]) -> Result<(), Error> {
        if squads.is_empty() || squads.iter().any(|squad| squad.members.is_empty()) {
            return Err(Error::invalid("an assault needs a squad, and each squad a member"));
        }
        squads.iter().try_for_each(|squad| check_position(squad.position))?;
        let mut seen = BTreeSet::new();
        let mut members = squads.iter().flat_map(|squad| &squad.members);
        match members.find(|&member| self.roster.contains_key(member) || !seen.insert(member)) {
            Some(twice) => {
                Err(Error::invalid(format!("troop {} is in two squads", twice.to_bits()))
                    .with_help("dismiss its old squad first"))
            }
            None => Ok(()),
        }
    }
}
