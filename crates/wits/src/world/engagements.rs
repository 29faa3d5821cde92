//! Attack turns in a world: it keeps each attacker in its line, and walks it to its post.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, TickRate, Vec3, state_hash};
use wits_decide::Host;
use wits_group::{Footprint, Post, Standing, TurnRules, Turns};

use super::desk::Wish;
use super::{AgentView, Goal, State, World, handle_of};

/// A point this near to a footprint means that footprint, in meters.
const ON_FOOTPRINT: f32 = 0.5;
/// An attacker faces its target once it is this near to its post.
const FACING_RANGE: f32 = 8.0;
/// A post that has moved less is not worth a new goal.
const SAME_POST: f32 = 0.1;
/// Nor is the slot of one who attacks, while it stands about as far from its target.
const SAME_RANGE: f32 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Engagements {
    turns: Turns,
    /// The targets that last only while they have attackers: agents, and bare points.
    passing: BTreeSet<AgentId>,
    attackers: BTreeMap<AgentId, Engagement>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Engagement {
    /// The goal that it was last given. Any other is someone else's order, and ends the engagement.
    goal: Vec3,
    /// `None` if it is the host's order, and not a brain's wish.
    pace: Option<f32>,
    look_at: Option<Vec3>,
}

/// A brain's wish to be in a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engage {
    pub(crate) quarry: Quarry,
    pub(crate) rules: TurnRules,
    pub(crate) pace: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Quarry {
    Id(AgentId),
    Point(Vec3),
}

impl Engagements {
    pub(super) fn new(rate: TickRate) -> Self {
        Self { turns: Turns::new(rate), passing: BTreeSet::new(), attackers: BTreeMap::new() }
    }

    /// Forgets an agent that is gone. Its attackers stop in the next step.
    pub(super) fn remove(&mut self, id: AgentId) {
        self.turns.remove(id);
        self.passing.remove(&id);
        self.attackers.remove(&id);
    }
}

impl<H: Host> World<H> {
    /// Makes something a target for [`engage`](Self::engage) that is not an agent, such as a wall, or
    /// changes it. Its id is the host's choice: one that no agent has, such as
    /// `AgentId::from_bits(1 << 31 | index)`.
    ///
    /// An agent needs no footprint. If it is given one, that stays where it is put.
    pub fn set_footprint(&mut self, id: AgentId, footprint: Footprint) -> Result<(), Error> {
        self.state.engagements.turns.set_target(id, footprint)?;
        self.state.engagements.passing.remove(&id);
        Ok(())
    }

    /// Takes a footprint away. Its attackers stop in the next step.
    pub fn remove_footprint(&mut self, id: AgentId) {
        self.state.engagements.turns.remove_target(id);
        self.state.engagements.passing.remove(&id);
    }

    /// Puts an agent in the line for another agent or a [footprint](Self::set_footprint). It walks
    /// to its [post](AgentView::post) and faces the target, until it gets another goal, is stopped,
    /// or the target is gone. It is cheap to call in every tick. Neither may be on a moving frame.
    pub fn engage(&mut self, id: AgentId, target: AgentId, rules: &TurnRules) -> Result<(), Error> {
        self.join_line(id, target, rules, None, None)
    }

    /// Takes an agent out of its line at once, and stops it. One that is in none is left alone.
    pub fn disengage(&mut self, id: AgentId) -> Result<(), Error> {
        self.agent(id)?;
        self.state.engagements.turns.leave(id);
        let Some(engagement) = self.state.engagements.attackers.remove(&id) else { return Ok(()) };
        self.walker_mut(id)?.look_at = None;
        if self.state.obeys(id, engagement) { self.stop(id) } else { Ok(()) }
    }

    /// Ends an agent's turn, and puts it at the back of its line.
    pub fn pass_turn(&mut self, id: AgentId) -> Result<(), Error> {
        self.agent(id)?;
        self.state.engagements.turns.pass(id);
        Ok(())
    }

    /// All the lines.
    pub fn turns(&self) -> &Turns {
        &self.state.engagements.turns
    }

    fn join_line(
        &mut self,
        id: AgentId,
        target: AgentId,
        rules: &TurnRules,
        pace: Option<f32>,
        look_at: Option<Vec3>,
    ) -> Result<(), Error> {
        let position = self.ashore(id, "wait for a turn")?.position();
        rules.check()?;
        // `join` refuses one who is its own target, and nothing may change before that.
        if self.turns().footprint(target).is_none() && id != target {
            let body = self.ashore(target, "be engaged")?;
            self.add_passing(target, Footprint::circle(body.position(), body.radius()))?;
        }
        self.state.engagements.turns.join(id, target, rules)?;
        let old = self.state.engagements.attackers.get(&id).copied();
        let goal = match old.filter(|&old| self.state.obeys(id, old)) {
            Some(old) => old.goal,
            None => self.set_goal(id, position).map(|()| position)?,
        };
        self.state.engagements.attackers.insert(id, Engagement { goal, pace, look_at });
        Ok(())
    }

    fn add_passing(&mut self, id: AgentId, footprint: Footprint) -> Result<(), Error> {
        self.state.engagements.turns.set_target(id, footprint)?;
        self.state.engagements.passing.insert(id);
        Ok(())
    }

    /// Keeps a brain's agent in the line that it wishes for, and in no other that it wished for
    /// before. Gives whether that is all that the agent is to do.
    pub(super) fn grant_engagement(&mut self, id: AgentId, wish: &Wish) -> Result<bool, Error> {
        if wish.passes_turn {
            self.pass_turn(id)?;
        }
        if let Some(Engage { quarry, rules, pace }) = wish.engage.filter(|_| wish.walk.is_none()) {
            let target = match quarry {
                Quarry::Id(target) => target,
                Quarry::Point(point) => self.target_at(id, point)?,
            };
            // It fails if the target that the brain saw has been despawned.
            if self.join_line(id, target, &rules, Some(pace), wish.look_at).is_ok() {
                return Ok(true);
            }
        }
        let engagement = self.state.engagements.attackers.get(&id);
        if engagement.is_some_and(|it| it.pace.is_some() || wish.walk.is_some()) {
            self.disengage(id)?;
        }
        Ok(false)
    }

    /// The footprint that a point is on, or else the point itself, under an id that no agent has.
    fn target_at(&mut self, attacker: AgentId, point: Vec3) -> Result<AgentId, Error> {
        let Engagements { turns, passing, .. } = &self.state.engagements;
        let bare = AgentId::from_bits(state_hash(&point) | 1 << 63 | 1 << 31);
        if turns.target_of(attacker) == Some(bare) {
            return Ok(bare);
        }
        let distance = |id| turns.footprint(id).map_or(f32::INFINITY, |it| it.distance(point));
        let own = turns.target_of(attacker).filter(|&id| distance(id) == 0.0);
        let lasting = || turns.targets().filter(|id| !passing.contains(id));
        let nearest = own
            .filter(|id| !passing.contains(id))
            .or_else(|| lasting().min_by(|&a, &b| distance(a).total_cmp(&distance(b))));
        match nearest.filter(|&id| distance(id) <= ON_FOOTPRINT) {
            Some(id) => Ok(id),
            None => self.add_passing(bare, Footprint::circle(point, 0.0)).map(|()| bare),
        }
    }

    /// Runs the lines for one tick, and sends each attacker to its post.
    pub(super) fn take_turns(&mut self) {
        let mut ids = std::mem::take(&mut self.scratch.attackers);
        ids.clear();
        let attackers = self.state.engagements.attackers.iter();
        let has_ended = |(&id, &engagement): (&AgentId, &Engagement)| {
            (self.turns().target_of(id).is_none() || !self.state.obeys(id, engagement))
                .then_some(id)
        };
        ids.extend(attackers.filter_map(has_ended));
        for id in ids.drain(..) {
            // These fail only for an agent that is gone, which is in no line.
            let _ = self.disengage(id);
        }
        self.scratch.attackers = ids;

        let State { engagements, agents, navigation, .. } = &mut self.state;
        let Engagements { turns, passing, .. } = engagements;
        let position_of = |id| Some(agents.get(handle_of(id))?.pose.position);
        passing.retain(|&id| {
            let is_beset = turns.attackers_of(id) > 0;
            match position_of(id) {
                _ if !is_beset => turns.remove_target(id),
                Some(position) => drop(turns.move_target(id, position)),
                None => {}
            }
            is_beset
        });
        turns.step(&navigation.meshes()[0], position_of, self.scratch.trace.as_mut());

        // They are set aside, since giving a goal takes the whole world.
        let mut attackers = std::mem::take(&mut self.state.engagements.attackers);
        for (&id, engagement) in &mut attackers {
            let _ = self.turns().post(id).map(|post| self.send_to(id, post, engagement));
        }
        self.state.engagements.attackers = attackers;
    }

    fn send_to(
        &mut self,
        id: AgentId,
        post: Post,
        engagement: &mut Engagement,
    ) -> Result<(), Error> {
        // Two who each kept to a slot beside the other would drift off together.
        let is_in_reach = post.standing == Standing::Attacking
            && self.agent(post.target).is_ok_and(|target| {
                let range = |point: Vec3| point.distance(target.position());
                (range(engagement.goal) - range(post.position)).abs() <= SAME_RANGE
            });
        if !is_in_reach && post.next.distance(engagement.goal) > SAME_POST {
            self.set_goal(id, post.next)?;
            engagement.goal = post.next;
        }
        let walker = self.walker_mut(id)?;
        let is_near = walker.pose.position.distance(post.position) <= FACING_RANGE;
        // One who thinks must keep its target in sight on the way as well.
        let aim = (is_near || engagement.pace.is_some()).then_some(post.aim);
        (walker.pace, walker.look_at) = (engagement.pace, engagement.look_at.or(aim));
        Ok(())
    }
}

impl State {
    /// Whether an agent's goal is still the one that its engagement gave it.
    fn obeys(&self, id: AgentId, engagement: Engagement) -> bool {
        let goal = Some(Goal::point(engagement.goal).within(0.0));
        self.agents.get(handle_of(id)).is_some_and(|walker| walker.goal == goal)
    }
}

impl AgentView<'_> {
    /// Where it belongs around the target that it has engaged, and whether it is its turn.
    pub fn post(&self) -> Option<Post> {
        self.state.engagements.turns.post(self.id)
    }

    pub(crate) fn turns(&self) -> &Turns {
        &self.state.engagements.turns
    }

    /// Whether the host has given this id a footprint, which everyone knows the place of.
    pub(crate) fn knows_footprint(&self, id: AgentId) -> bool {
        let Engagements { turns, passing, .. } = &self.state.engagements;
        turns.footprint(id).is_some() && !passing.contains(&id)
    }
}
