//! Reading frames, and agents that are on them.

use std::fmt;

use wits_core::{Controls, Error, FrameId, FramePoint, Placement, Vec3};
use wits_decide::Host;

use super::{Deck, Frame, gone};
use crate::world::{AgentView, Pose, State, World};

/// One moving frame of a [`World`], to read.
#[derive(Clone, Copy)]
pub struct FrameView<'a> {
    frame: &'a Frame,
    state: &'a State,
}

impl<'a> FrameView<'a> {
    /// Its id.
    pub fn id(&self) -> FrameId {
        self.frame.id
    }

    /// What logs and traces call it.
    pub fn name(&self) -> &'a str {
        &self.frame.name
    }

    /// Its ground and walls.
    pub fn deck(&self) -> &'a Deck {
        self.state.frames.deck_of(self.frame)
    }

    /// Where it is.
    pub fn placement(&self) -> Placement {
        self.frame.placement
    }

    /// How fast one of its points moved through the world in the last step.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.frame.stride_at(point) * self.state.settings.tick_rate.per_second() as f32
    }
}

impl fmt::Debug for FrameView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.frame.fmt(f)
    }
}

impl<H: Host> World<H> {
    /// One frame. It is an error if it has been removed.
    pub fn frame(&self, id: FrameId) -> Result<FrameView<'_>, Error> {
        self.state.frame(id).ok_or_else(|| gone(id))
    }

    /// Every frame, in the order in which they were added.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = FrameView<'_>> + Clone {
        self.state.frames.iter().map(|frame| FrameView { frame, state: &self.state })
    }
}

impl State {
    pub(in crate::world) fn frame(&self, id: FrameId) -> Option<FrameView<'_>> {
        self.frames.get(id).map(|frame| FrameView { frame, state: self })
    }

    /// A point in another frame's coordinates.
    pub(in crate::world) fn convert(&self, point: FramePoint, to: Option<FrameId>) -> Vec3 {
        if point.frame == to {
            return point.position;
        }
        self.frames
            .placement(to)
            .to_local(self.frames.placement(point.frame).to_world(point.position))
    }
}

impl<'a> AgentView<'a> {
    /// The moving frame that it is on, or is crossing to.
    pub fn frame(&self) -> Option<FrameView<'a>> {
        self.state.frame(self.walker.frame?)
    }

    /// Its pose on its [frame](Self::frame). On the still ground that is its pose in the world.
    pub fn local_pose(&self) -> Pose {
        self.walker.pose
    }

    /// Its frame, and where on that it is.
    pub fn place(&self) -> FramePoint {
        FramePoint { frame: self.walker.frame, position: self.walker.pose.position }
    }

    /// Its goal, on the ground that that is on.
    pub fn goal(&self) -> Option<FramePoint> {
        self.state.goal_of(self.walker)
    }

    /// The frame whose placement lies between the agent's own coordinates and this view's.
    #[inline]
    pub(in crate::world) fn carrier(&self) -> Option<&'a Frame> {
        self.state.frames.get(self.walker.frame.filter(|_| !self.is_local))
    }

    /// The frame whose coordinates this view is in.
    #[inline]
    pub(in crate::world) fn space(&self) -> Option<&'a Frame> {
        self.state.frames.get(self.walker.frame.filter(|_| self.is_local))
    }

    /// A point in the agent's own coordinates, in the world's.
    pub(crate) fn to_world(self, point: Vec3) -> Vec3 {
        self.state.frames.get(self.walker.frame).map_or(point, |it| it.placement.to_world(point))
    }
}

impl Frame {
    /// Controls that are in its coordinates, in the world's.
    pub(in crate::world) fn controls_to_world(&self, mut controls: Controls) -> Controls {
        let turn = self.placement.rotation;
        controls.movement = turn * controls.movement;
        controls.facing = controls.facing.map(|facing| turn * facing);
        controls.aim = controls.aim.map(|aim| self.placement.to_world(aim));
        controls
    }
}
