//! Takes up edited assets in a siege that is under way.

use std::sync::Arc;

use wits::Error;

use super::Siege;
use super::kit::Kit;
use super::settings::Settings;
use super::troop::TroopKind;

impl Settings {
    /// Whether the two lay out the same field, fortress, army and purse from a seed.
    fn begins_as(&self, other: &Self) -> bool {
        let numbers = |it: &Self| {
            let armies = [it.squads, it.squad_size, it.reserves, it.defenders, it.defense.gold];
            (armies, it.march.camp_distance, it.march.clearance)
        };
        numbers(self) == numbers(other)
            && (&self.fortress, &self.structures) == (&other.fortress, &other.structures)
    }
}

impl Siege {
    pub(super) fn retune(&mut self, kit: Arc<Kit>) -> Result<bool, Error> {
        if !kit.settings.begins_as(&self.kit.settings) {
            return Ok(false);
        }
        let old = std::mem::replace(&mut self.kit, kit.clone());
        self.battle.settings = kit.settings.clone();
        self.commander.set_doctrine(&kit.doctrine);
        for squad in self.battle.squads.iter().filter(|squad| squad.strength > 0) {
            if kit.formation != old.formation {
                self.world.set_formation(squad.company, &kit.formation)?;
            }
        }
        for (&id, troop) in &mut self.battle.troops {
            let (arms, mut limits) =
                (kit.settings.arms(troop.kind), self.world.agent(id)?.limits());
            troop.health *= arms.health / troop.full_health;
            (troop.full_health, limits.speed) = (arms.health, arms.speed);
            self.world.set_limits(id, limits)?;
            self.world.set_senses(id, kit.senses(troop.kind))?;
            if arms.behavior != old.settings.arms(troop.kind).behavior {
                let post = self.posts.get(&id).map(|&post| ("post", post.into()));
                self.world.set_behavior(id, kit.behavior(troop.kind), post.as_slice())?;
                self.world.set_paused(id, self.taken_over.contains(&id))?;
            }
            self.world.set_think_interval(id, kit.settings.troops.think_interval)?;
        }
        for kind in TroopKind::ALL {
            self.world.reload(kit.behavior(kind));
        }
        Ok(true)
    }
}
