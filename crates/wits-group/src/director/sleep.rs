//! Which small creatures are awake.

use wits_core::{AgentId, Vec3};

use super::{Creature, Director};

/// One that is awake counts as so much nearer, so that two at one distance do not take turns.
const HEAD_START: f32 = 0.85;

impl Director {
    /// Whether a creature was awake after the last step.
    pub fn is_awake(&self, creature: AgentId) -> bool {
        self.awake.binary_search_by_key(&creature, |(id, _)| *id).is_ok()
    }

    /// Gives what the encounters leave of the budget to the nearest. Returns who falls asleep, and who wakes.
    pub(super) fn rouse(&mut self, players: &[Vec3], creatures: &[Creature]) -> [Vec<AgentId>; 2] {
        let limits = &self.repertoire.0;
        let rank = |creature: &'_ Creature| {
            let squares = players.iter().map(|player| player.distance_squared(creature.position));
            squares.fold(f32::INFINITY, f32::min).sqrt()
                * if self.is_awake(creature.id) { HEAD_START } else { 1.0 }
        };
        let mut near: Vec<(f32, &Creature)> = creatures.iter().map(|it| (rank(it), it)).collect();
        near.retain(|(distance, _)| *distance <= limits.wake_distance);
        near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
        let mut load = self.encounters_cost();
        let affordable =
            near.into_iter().map(|(_, it)| (it.id, it.cost.max(0.0))).take_while(|(_, cost)| {
                load += cost;
                load <= limits.budget
            });
        let mut awake: Vec<(AgentId, f32)> = affordable.collect();
        awake.sort_by_key(|(id, _)| *id);

        let stays = |id: &AgentId| awake.binary_search_by_key(id, |(id, _)| *id).is_ok();
        let sleeps = creatures
            .iter()
            .map(|it| it.id)
            .filter(|id| self.is_awake(*id) && !stays(id))
            .collect();
        let wakes = awake.iter().map(|(id, _)| *id).filter(|&id| !self.is_awake(id)).collect();
        (self.asleep, self.awake) = ((creatures.len() - awake.len()) as u32, awake);
        [sleeps, wakes]
    }
}
