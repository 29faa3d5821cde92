//! What a world says about its agents: their statuses, and what happened to them.

use std::fmt;

use serde::{Deserialize, Serialize};
use wits_core::{FrameId, FramePoint, Vec3};
use wits_nav::{FeatureId, Link};
use wits_sense::SenseEvent;

use super::{AgentId, GangwayId};

/// What an agent is doing, or why it is not moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgentStatus {
    /// It has no goal.
    Idle,
    /// It has nowhere to walk until its search is done.
    WaitingForPath,
    /// It is walking to its goal, or as near as it can get.
    Moving,
    /// It is on its way, but waits for others to move on.
    Queuing,
    /// It had nowhere to go, and has stepped aside for another. It will step back.
    GivingWay,
    /// It has a way, but has got nowhere for 5 seconds, or for 60 in a queue. It keeps trying.
    Stuck,
    /// The world is carrying it across a link.
    OnLink,
    /// It has handed over at a link, and the host has not reported back.
    WaitingForHost,
    /// It stands at its goal, or as near as others who stand there allow.
    Arrived,
    /// It stands as near as it can get to its goal, and goes on if a way opens.
    Unreachable,
    /// There is no ground for it nearby. It goes on when there is.
    OffMesh,
    /// It stands at a gangway that is closed, and goes on when that opens.
    WaitingForLink,
}

impl AgentStatus {
    /// The word that logs use, such as `waiting_for_path`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::WaitingForPath => "waiting_for_path",
            Self::Moving => "moving",
            Self::Queuing => "queuing",
            Self::GivingWay => "giving_way",
            Self::Stuck => "stuck",
            Self::OnLink => "on_link",
            Self::WaitingForHost => "waiting_for_host",
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
            Self::OffMesh => "off_mesh",
            Self::WaitingForLink => "waiting_for_link",
        }
    }

    /// Whether it has a way to walk, and is trying to.
    pub(crate) fn is_under_way(self) -> bool {
        matches!(self, Self::Moving | Self::Queuing | Self::Stuck)
    }
}

impl fmt::Display for AgentStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Something that happened in a step. Match a variant with `..`, since it may gain fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// An agent came to rest at its goal.
    #[non_exhaustive]
    Arrived {
        /// Who.
        agent: AgentId,
    },
    /// An agent came to rest as near as it can get to its goal.
    #[non_exhaustive]
    Unreachable {
        /// Who.
        agent: AgentId,
    },
    /// An agent has become [stuck](AgentStatus::Stuck).
    #[non_exhaustive]
    Stuck {
        /// Who.
        agent: AgentId,
    },
    /// The agent that an agent followed, or the frame that its goal was on, is gone. It is now idle.
    #[non_exhaustive]
    GoalLost {
        /// The follower.
        agent: AgentId,
    },
    /// The world began to carry an agent across a link.
    #[non_exhaustive]
    EnteredLink {
        /// Who.
        agent: AgentId,
        /// Which link.
        link: FeatureId<Link>,
    },
    /// The world set an agent down at the far end of a link.
    #[non_exhaustive]
    LeftLink {
        /// Who.
        agent: AgentId,
        /// Which link.
        link: FeatureId<Link>,
    },
    /// An agent stands at a link. The host takes it across, and then calls
    /// [`finish_link`](crate::World::finish_link) or [`fail_link`](crate::World::fail_link).
    #[non_exhaustive]
    HandedOver {
        /// Who.
        agent: AgentId,
        /// Which link.
        link: FeatureId<Link>,
        /// The end that it is at.
        from: Vec3,
        /// The end to take it to.
        to: Vec3,
    },
    /// The world began to carry an agent across a gangway. It is on the far end's frame from now on.
    #[non_exhaustive]
    EnteredGangway {
        /// Who.
        agent: AgentId,
        /// Which gangway.
        gangway: GangwayId,
    },
    /// The world set an agent down after a gangway or a [leap](crate::World::leap).
    #[non_exhaustive]
    Landed {
        /// Who.
        agent: AgentId,
        /// On which frame, if not on the still ground.
        frame: Option<FrameId>,
    },
    /// As [`HandedOver`](Self::HandedOver), at a gangway that is open. The agent stays on its frame
    /// until the host reports that it is across.
    #[non_exhaustive]
    HandedOverAtGangway {
        /// Who.
        agent: AgentId,
        /// Which gangway.
        gangway: GangwayId,
        /// The end that it is at.
        from: FramePoint,
        /// The end to take it to.
        to: FramePoint,
    },
    /// An agent has no ground.
    #[non_exhaustive]
    LeftMesh {
        /// Who.
        agent: AgentId,
    },
    /// An agent that had no ground has some again.
    #[non_exhaustive]
    FoundMesh {
        /// Who.
        agent: AgentId,
    },
    /// A company's leader is gone, and a member has taken over.
    #[non_exhaustive]
    TookCommand {
        /// The new leader.
        agent: AgentId,
        /// Of which company.
        company: super::CompanyId,
    },
    /// An agent saw, heard, felt, was told or forgot something.
    Sensed(SenseEvent),
}

impl Event {
    /// Whom it happened to.
    pub fn agent(&self) -> AgentId {
        match *self {
            Self::Arrived { agent }
            | Self::Unreachable { agent }
            | Self::Stuck { agent }
            | Self::GoalLost { agent }
            | Self::EnteredLink { agent, .. }
            | Self::LeftLink { agent, .. }
            | Self::HandedOver { agent, .. }
            | Self::EnteredGangway { agent, .. }
            | Self::Landed { agent, .. }
            | Self::HandedOverAtGangway { agent, .. }
            | Self::LeftMesh { agent }
            | Self::FoundMesh { agent }
            | Self::TookCommand { agent, .. } => agent,
            Self::Sensed(ref sensed) => sensed.agent(),
        }
    }
}
