//! From agents' components to the world.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use wits::{Agent, AgentId, AgentStatus, Error, FramePoint, Goal, Placement, Pose, Senses, planar};

use super::{AiAgent, AiGoal, AiIntent, AiStatus, Enlisted};
use crate::hierarchy::Hierarchy;
use crate::{Ai, ToWits};

/// One that the game moves changes ground when the other is so many meters nearer to its feet.
const STEP: f32 = 0.2;

type Agents<'w, 's> = Query<'w, 's, (Entity, &'static AiAgent, Option<&'static Name>)>;

/// An entity's feet and the way that it faces, in the world.
#[derive(Clone, Copy)]
struct Stance {
    feet: Vec3,
    forward: Vec3,
}

pub(crate) fn read_agents(
    ai: ResMut<Ai>,
    agents: Agents,
    mut outputs: Query<(&mut AiIntent, &mut AiStatus)>,
    hierarchy: Hierarchy,
) {
    let ai = ai.into_inner();
    let is_kept = |entity: Entity, own: &Enlisted| {
        let birth = |it: &AiAgent| (it.radius.map(f32::to_bits), it.moves_transform);
        agents.get(entity).is_ok_and(|(_, agent, ..)| birth(agent) == birth(&own.told))
    };
    for (entity, gone) in ai.agents.extract_if(.., |&entity, own| !is_kept(entity, own)) {
        // The game may have despawned it through `Ai` already.
        let _ = gone.id.map(|id| ai.world.despawn(id));
        if let Ok((mut intent, mut status)) = outputs.get_mut(entity) {
            (*intent, *status) = Default::default();
        }
    }
    let (has_ground, is_baking) = (ai.has_first_ground(), ai.is_baking());
    for (entity, agent, name) in &agents {
        let place = hierarchy.in_world(entity);
        let up = Vec3::from(place.y_axis).normalize_or(Vec3::Y);
        let stance = Stance {
            feet: Vec3::from(place.translation) - up * agent.lift,
            forward: -Vec3::from(place.z_axis),
        };
        let result = match ai.id(entity) {
            Some(id) => {
                let placed = hierarchy.on_ground(entity);
                ai.retell(entity, id, agent).and(ai.follow(entity, id, stance, placed))
            }
            // The ground that it is meant for may be in the bake that is under way.
            None if has_ground && (!is_baking || ai.ground_at(stance.feet).is_some()) => {
                let name = name.map_or_else(|| entity.to_string(), |name| name.to_string());
                ai.enlist(entity, agent, &name, stance, hierarchy.on_ground(entity).0)
            }
            None => Ok(()),
        };
        ai.faults.note(entity, result);
    }
}

impl Ai {
    fn placement_of(&self, place: FramePoint) -> Placement {
        let frame = place.frame.and_then(|id| self.world.frame(id).ok());
        frame.map_or(Placement::IDENTITY, |frame| frame.placement())
    }

    fn enlist(
        &mut self,
        entity: Entity,
        own: &AiAgent,
        name: &str,
        Stance { feet, forward }: Stance,
        frame: Option<Entity>,
    ) -> Result<(), Error> {
        let place = self.ground_at(feet).map_or_else(|| self.point_on(frame, feet), |it| it.0);
        let mut agent = Agent::at(place.position)
            .aboard(place.frame)
            .facing(self.placement_of(place).turn_to_local(forward.to_wits()))
            .name(name)
            .tag(entity.to_bits())
            .speed(own.limits.speed)
            .acceleration(own.limits.acceleration)
            .turn_rate(own.limits.turn_rate)
            .avoidance(own.avoidance)
            .filter(own.filter.clone());
        agent = own.radius.into_iter().fold(agent, Agent::radius);
        agent = own.team.into_iter().fold(agent, Agent::team);
        agent = own.senses.into_iter().fold(agent, Agent::senses);
        let id =
            self.world.spawn(if own.moves_transform { agent } else { agent.moved_by_host() })?;
        self.entities.insert(id, entity);
        self.agents
            .insert(entity, Enlisted { id: Some(id), told: own.clone(), ..Enlisted::default() });
        Ok(())
    }

    /// Only what has changed in the component, so that what the game set through [`Ai`] stands.
    fn retell(&mut self, entity: Entity, id: AgentId, new: &AiAgent) -> Result<(), Error> {
        let Some(own) = self.agents.get_mut(&entity).filter(|own| own.told != *new) else {
            return Ok(());
        };
        let (old, world) = (std::mem::replace(&mut own.told, new.clone()), &mut self.world);
        let senses = new.senses.or(world.brain(id).map(|_| Senses::default()));
        let results = [
            (old.limits != new.limits).then(|| world.set_limits(id, new.limits)),
            (old.team != new.team).then(|| world.set_team(id, new.team.map(|it| it.as_str()))),
            (old.senses != new.senses).then(|| world.set_senses(id, senses)),
            (old.avoidance != new.avoidance).then(|| world.set_avoidance(id, new.avoidance)),
            (old.filter != new.filter).then(|| world.set_filter(id, new.filter.clone())),
        ];
        Error::all(results.into_iter().flatten().filter_map(Result::err)).map_or(Ok(()), Err)
    }

    /// Takes up where the game has put it.
    fn follow(
        &mut self,
        entity: Entity,
        id: AgentId,
        Stance { feet, forward }: Stance,
        placed: (Option<Entity>, Affine3A),
    ) -> Result<(), Error> {
        let (own, agent) = (&self.agents[&entity], self.world.agent(id)?);
        let to_local = |frame| {
            let place = FramePoint { frame, position: feet.to_wits() };
            FramePoint { frame, position: self.placement_of(place).to_local(place.position) }
        };
        let mut place = to_local(agent.place().frame);
        let turn_on = |ai: &Self, place: FramePoint| {
            planar::rotation(planar::from_world(
                ai.placement_of(place).turn_to_local(forward.to_wits()),
            ))
        };
        if own.told.moves_transform {
            if own.written.is_none_or(|it| it == placed) {
                return Ok(());
            }
            // A turn or a new parent changes its place, and need not move it.
            if place.position.distance(agent.place().position) > 0.01 {
                let to = self.ground_at(feet).map_or(to_local(None), |it| it.0);
                self.world.warp_to(id, to)?;
            }
            let agent = self.world.agent(id)?;
            let pose = agent.local_pose().rotation(turn_on(self, agent.place()));
            let is_crossing = agent.status() == AgentStatus::OnLink;
            return if is_crossing { Ok(()) } else { self.world.set_pose(id, pose) };
        }
        if !self.frames.is_empty() && agent.status() != AgentStatus::WaitingForHost {
            let footing = agent.mesh().nearest(place.position);
            let gap = footing.map_or(f32::INFINITY, |it| it.position().distance(place.position));
            let other = (gap > STEP).then(|| self.ground_at(feet)).flatten();
            if let Some((other, _)) =
                other.filter(|it| it.0.frame != place.frame && it.1 + STEP < gap)
            {
                self.world.warp_to(id, other)?;
                place = other;
            }
        }
        let (turn, rate) = (turn_on(self, place), self.world.tick_rate());
        let velocity =
            self.agents.get_mut(&entity).map(|own| own.gait.step(place, rate)).unwrap_or_default();
        self.world.set_pose(id, Pose::at(place.position).velocity(velocity).rotation(turn))
    }

    /// `None` while what it names is not there.
    fn resolve(&self, goal: &AiGoal, hierarchy: &Hierarchy) -> Option<Goal> {
        let plain = match goal.entity {
            None => FramePoint::from(goal.point.to_wits()).into(),
            Some(other) if !hierarchy.exists(other) => return None,
            Some(other) => self.id(other).map(Goal::agent).unwrap_or_else(|| {
                let (ground, place) = hierarchy.on_ground(other);
                let frame = ground.and_then(|it| self.frame_id(it));
                FramePoint { frame, position: place.transform_point3(goal.point).to_wits() }.into()
            }),
        };
        Some(goal.within.into_iter().fold(plain, Goal::within))
    }
}

pub(crate) fn read_goals(
    ai: ResMut<Ai>,
    goals: Query<(Entity, Option<Ref<AiGoal>>), With<AiAgent>>,
    hierarchy: Hierarchy,
) {
    let ai = ai.into_inner();
    for (entity, given) in &goals {
        let goal = given.as_ref().and_then(|goal| ai.resolve(goal, &hierarchy));
        let Some(own) = ai.agents.get_mut(&entity) else { continue };
        let is_new = std::mem::replace(&mut own.goal, goal) != goal;
        let result = match (own.id, goal) {
            (Some(id), Some(goal)) if is_new || given.is_some_and(|it| it.is_changed()) => {
                ai.world.set_goal(id, goal)
            }
            (Some(id), None) if is_new => ai.world.stop(id),
            _ => Ok(()),
        };
        ai.faults.note(entity, result);
    }
}
