//! Agents that are moved by controls: a player's, or those that a brain holds.

use wits_core::planar::to_world;
use wits_core::{AgentId, Controls, Error, Vec3};
use wits_decide::Host;
use wits_motion::{Body, Intent};

use super::frames::Frames;
use super::walker::Walker;
use super::{AgentStatus, AgentView, World};

impl<H: Host> World<H> {
    /// Has a player's controls move an agent from the next step, until others are given. They go
    /// through the same body and limits as its brain's wishes did, and others keep out of its way.
    ///
    /// Its brain is [paused](Self::set_paused) and its goal waits. `None` hands it back, and it goes on
    /// from where it then is. What buttons do is up to the game, which reads them from
    /// [`AgentView::controls`]. They are in the world's axes, also on a moving frame.
    ///
    /// ```
    /// use wits::prelude::*;
    ///
    /// let mut level = Level::new();
    /// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
    /// let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default())?);
    /// let post = Vec3::new(5.0, 0.0, 5.0);
    /// let guard = world.spawn(Agent::at(post).goal(post))?;
    ///
    /// world.set_controls(guard, Controls::moving(Vec3::X))?;
    /// (0..120).for_each(|_| world.step());
    /// assert!(world.agent(guard)?.position().x > 11.0);
    ///
    /// world.set_controls(guard, None)?;
    /// (0..300).for_each(|_| world.step());
    /// assert!(world.agent(guard)?.position().distance(post) < 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_controls(
        &mut self,
        id: AgentId,
        controls: impl Into<Option<Controls>>,
    ) -> Result<(), Error> {
        let controls = controls.into();
        controls.as_ref().map_or(Ok(()), Controls::check)?;
        let walker = self.walker_mut(id)?;
        if let (Some(held), Some(controls)) = (&mut walker.controls, controls) {
            **held = controls;
        } else if walker.controls.is_some() || controls.is_some() {
            walker.controls = controls.map(Box::new);
            walker.drop_route();
            walker.review_status();
            if let Ok(seat) = self.seat_mut(id) {
                seat.brain.set_paused(controls.is_some());
            }
        }
        Ok(())
    }
}

impl AgentView<'_> {
    /// What its player asks of it, if it has [one](World::set_controls).
    pub fn controls(&self) -> Option<Controls> {
        self.walker.controls.as_deref().copied()
    }

    /// What was asked of it in the last step, as controls: its player's, or else what its brain
    /// [holds](crate::ActWorld::control), with the stick pushed the way that it wants to walk. A game
    /// that moves its characters by this has one set of rules for players and for the AI.
    pub fn input(&self) -> Controls {
        let (input, is_played) = (self.walker.input(), self.walker.controls.is_some());
        self.carrier().filter(|_| !is_played).map_or(input, |frame| frame.controls_to_world(input))
    }
}

impl Walker {
    pub(super) fn input(&self) -> Controls {
        self.stick().copied().unwrap_or_else(|| {
            let mut controls = self.held.as_deref().copied().unwrap_or_default();
            let stick = to_world(self.urge.asked) / self.limits.speed.max(f32::MIN_POSITIVE);
            controls.movement = stick.clamp_length_max(1.0);
            controls.facing = controls.facing.or(self.intent.facing);
            controls
        })
    }

    /// The controls that move it in place of a path.
    #[inline]
    pub(super) fn stick(&self) -> Option<&Controls> {
        self.controls.as_deref().or(self.held.as_deref().filter(|it| it.movement != Vec3::ZERO))
    }

    /// `None` unless it has a [stick](Self::stick).
    pub(super) fn played_intent(&self, frames: &Frames) -> Option<Intent> {
        let controls = self.stick()?;
        let (mut stick, mut facing) = (controls.movement.with_y(0.0), controls.facing);
        if let Some(frame) = frames.get(self.frame).filter(|_| self.controls.is_some()) {
            let along_deck = frame.placement.turn_to_local(stick).with_y(0.0);
            stick = along_deck.normalize_or_zero() * stick.length();
            facing = facing.map(|facing| frame.placement.turn_to_local(facing));
        }
        let intent = Intent::moving(stick.clamp_length_max(1.0) * self.limits.speed);
        Some(facing.map_or(intent, |facing| intent.facing(facing)))
    }
}

pub(super) fn played_status(body: &Body) -> AgentStatus {
    if body.velocity() == Vec3::ZERO { AgentStatus::Idle } else { AgentStatus::Moving }
}
