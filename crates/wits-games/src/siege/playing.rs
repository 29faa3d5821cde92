//! Troops that a person has taken over. What they press goes through the rules that bind every troop.

use wits::planar::from_world;
use wits::{AgentId, AgentView, Controls, Error, TurnRules, Vec3};

use super::Siege;
use super::battle::ATTACK;
use super::structure::structure_id;
use super::troop::TroopKind;

impl Siege {
    pub(super) fn take_over(
        &mut self,
        id: AgentId,
        controls: Option<Controls>,
    ) -> Result<(), Error> {
        if !self.battle.troops.contains_key(&id) {
            return Err(Error::invalid("only a living troop can be taken over"));
        }
        self.world.set_controls(id, controls)?;
        match (self.taken_over.binary_search(&id), controls) {
            (Err(place), Some(_)) => self.taken_over.insert(place, id),
            (Ok(place), None) => self.world.disengage(self.taken_over.remove(place))?,
            _ => {}
        }
        Ok(())
    }

    /// Adds their controls to the tick's commands. A person gives no more than a direction, so this
    /// finds the target, and joins the line for it, as a brain does for itself.
    pub(super) fn read_players(&mut self) -> Result<(), Error> {
        for place in 0..self.taken_over.len() {
            let (id, body) = (self.taken_over[place], self.world.agent(self.taken_over[place])?);
            let (Some(mut controls), kind) = (body.controls(), self.battle.troops[&id].kind) else {
                continue;
            };
            if kind.shoots() {
                controls.aim =
                    controls.aim.map(|aim| self.within_range(kind, body.position(), aim));
            } else {
                let is_pressed = controls.is_pressed(ATTACK);
                controls.target =
                    is_pressed.then(|| self.foe_of(&body, kind, controls.target)).flatten();
                match controls.target {
                    Some(target) => {
                        self.world.engage(id, target, &TurnRules::default().ring("played"))?
                    }
                    None => self.world.disengage(id)?,
                }
            }
            self.commands.push((id, controls));
        }
        Ok(())
    }

    /// An arrow that is aimed too far falls short.
    fn within_range(&self, kind: TroopKind, from: Vec3, aim: Vec3) -> Vec3 {
        let range = 0.999 * self.battle.settings.arms(kind).range;
        from.lerp(aim, (range / from_world(aim - from).length()).min(1.0)).with_y(aim.y)
    }

    /// The enemy in reach that it has locked on to, or else the nearest in front of it.
    fn foe_of(
        &self,
        body: &AgentView<'_>,
        kind: TroopKind,
        locked: Option<AgentId>,
    ) -> Option<AgentId> {
        let troops = self.battle.troops.iter().filter(|(_, other)| {
            other.kind != TroopKind::Crew && other.kind.is_attacker() != kind.is_attacker()
        });
        let structures = if kind.is_attacker() { self.battle.structures.len() } else { 0 };
        let foes = troops.map(|(&id, _)| id).chain((0..structures).map(structure_id));
        let facing = from_world(body.rotation() * Vec3::NEG_Z);
        let rank = |foe| {
            let gap = self.gap_in_reach(body, foe)?;
            let rank = if Some(foe) == locked { -1.0 } else { gap.length() };
            (rank < 0.0 || gap.dot(facing) >= 0.0).then_some((rank, foe))
        };
        foes.filter_map(rank).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foe)| foe)
    }
}
