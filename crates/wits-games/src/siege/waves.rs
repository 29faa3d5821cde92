//! Musters waves from the reserves, passes the commander's orders on, and calls stalled squads back.

use wits::planar::{from_world, to_world};
use wits::{AgentId, Error, Hold, Vec2};

use super::Siege;
use super::battle::Squad;
use super::structure::structure_index;
use super::troop::TroopKind;

/// A leader who has come so far has advanced.
const ADVANCE: f32 = 4.0;

impl Siege {
    pub(super) fn is_wave_due(&self) -> bool {
        // Less than a squad waits for others to come back, or for the field to be empty.
        let settings = &self.battle.settings;
        let may_overlap = settings.interval > 0.0 && self.reserves > settings.squad_size;
        self.outcome.is_none()
            && self.reserves > 0
            && self.commander.is_ready()
            && (may_overlap || self.attackers() == 0)
    }

    /// How many are on the field.
    pub(super) fn attackers(&self) -> u32 {
        self.battle.squads.iter().map(|squad| squad.strength).sum()
    }

    pub(super) fn launch_wave(&mut self) -> Result<(), Error> {
        let (muster, mut mustered) = (self.muster.clone(), Vec::new());
        for &camp in &muster.camps {
            let Some(left) = self.reserves.checked_sub(1) else { break };
            let (number, size) = (
                self.battle.squads.len() + mustered.len(),
                left.min(self.battle.settings.squad_size),
            );
            self.reserves = left - size;
            mustered.push((to_world(camp), self.muster_squad(number, camp, size)?));
        }
        let squads = mustered.iter().map(|(camp, troops)| wits::Squad::new(*camp, troops.clone()));
        let trace = self.journal.trace.as_mut();
        let orders = self.commander.launch(squads, self.world.navigation_mut(), trace)?;

        let sent = mustered.iter().map(|(_, troops)| troops.len() as u32).sum();
        let wave = self.annals.begin_wave(self.battle.tick, sent);
        for (place, ((camp, troops), order)) in mustered.into_iter().zip(orders).enumerate() {
            self.battle.squads.push(Squad {
                id: order.squad,
                company: self.world.form(troops[0], &troops[1..], &self.kit.formation)?,
                wave,
                camp,
                strength: troops.len() as u32,
                sent: troops.len() as u32,
                objective: None,
                rally: camp,
                advanced_at: self.battle.tick,
                anchor: camp,
                struck_at: 0,
                leaves_at: None,
            });
            self.pass_on(self.battle.squads.len() - 1, order, place);
        }
        self.gold = self.gold.saturating_add(self.battle.settings.defense.income);
        self.ordered.clear();
        Ok(())
    }

    /// Gives the leader, and then the troops from the front.
    fn muster_squad(&mut self, squad: usize, camp: Vec2, size: u32) -> Result<Vec<AgentId>, Error> {
        let swords = size - (size as f32 * self.battle.settings.ranged_share).round() as u32;
        let enlist = |number: u32| {
            let (kind, place, name) = match number.checked_sub(1) {
                None => (TroopKind::Leader, camp, format!("leader {}", squad + 1)),
                Some(rank) => {
                    let kind = if rank < swords { TroopKind::Melee } else { TroopKind::Ranged };
                    (
                        kind,
                        self.muster.place(camp, rank),
                        format!("{} {}.{number}", kind.name(), squad + 1),
                    )
                }
            };
            let agent = self.kit.agent(kind, to_world(place)).name(&name).role(kind.name());
            self.add_troop(kind, squad, agent.facing(to_world(-camp)))
        };
        (0..=size).map(enlist).collect()
    }

    /// `decision` is the order's place among the commander's latest.
    fn pass_on(&mut self, index: usize, order: wits::Order, decision: usize) {
        let squad = &mut self.battle.squads[index];
        (squad.objective, squad.rally) = (order.target.and_then(structure_index), order.place);
        if let Some(target) = squad.objective {
            let route = order.route.iter().copied().map(from_world).collect();
            let decision = &self.commander.decisions()[decision];
            self.annals.note_order(squad.wave, index, target, route, decision);
        }
    }

    pub(super) fn review_squads(&mut self) -> Result<(), Error> {
        let (tick, rate, idle) =
            (self.battle.tick, self.world.tick_rate(), self.commander.idle_squads());
        let stall = rate.ticks_in(self.battle.settings.march.stall);
        let patience = rate.ticks_in(self.battle.settings.march.patience);
        let withdrawal = rate.ticks_in(self.battle.settings.march.withdrawal);
        // Each new order takes a search, so one review gives only one.
        let mut may_order = true;
        for index in 0..self.battle.squads.len() {
            let squad = &mut self.battle.squads[index];
            if squad.strength == 0 {
                continue;
            }
            let company = self.world.company(squad.company)?;
            let leader = self.world.agent(company.leader())?.position();
            if squad.leaves_at.is_none() {
                self.annals.note_step(index, from_world(leader));
            }
            let is_idle = idle.contains(&squad.id);
            let waits_its_turn = matches!(company.pace().hold, Some(Hold::Behind { .. }));
            if leader.distance(squad.anchor) >= ADVANCE || is_idle || waits_its_turn {
                (squad.advanced_at, squad.anchor) = (tick, leader);
            }
            let hit_at = squad.objective.map_or(0, |it| self.battle.structures[it].hit_at);
            let gives_up = tick - squad.advanced_at.max(squad.struck_at).max(hit_at) >= stall
                || tick - squad.advanced_at >= stall.max(patience)
                || (squad.strength as f32) < self.battle.settings.march.rout * squad.sent as f32;
            if let Some(leaves_at) = squad.leaves_at {
                if leaves_at <= tick {
                    self.call_in(index)?;
                }
            } else if gives_up || self.commander.order(squad.id).is_none() {
                (squad.objective, squad.rally) = (None, squad.camp);
                squad.leaves_at = Some(tick + withdrawal);
            } else if is_idle && std::mem::take(&mut may_order) {
                let trace = self.journal.trace.as_mut();
                let order =
                    self.commander.next_order(squad.id, leader, self.world.navigation(), trace)?;
                self.pass_on(index, order, 0);
            }
        }
        Ok(())
    }

    /// Takes a squad's survivors back into the reserves.
    fn call_in(&mut self, index: usize) -> Result<(), Error> {
        let Squad { id, company, wave, strength, .. } = self.battle.squads[index];
        self.commander.dismiss(id);
        let company = self.world.company(company)?;
        for id in company.members().chain([company.leader()]).collect::<Vec<_>>() {
            self.announce("withdrew", id, None);
            self.remove_troop(id)?;
        }
        self.reserves += strength;
        self.annals.waves[wave].withdrawn += strength;
        Ok(())
    }
}
