//! Reading a company.

use std::fmt;

use wits_core::{AgentId, Name};
use wits_group::{Company, Formation, Pace, Phase, Slot};

use super::CompanyId;
use crate::world::{AgentView, State};

/// One company of a [`World`](crate::World), to read.
#[derive(Clone, Copy)]
pub struct CompanyView<'a> {
    id: CompanyId,
    leader: AgentId,
    company: &'a Company,
}

impl State {
    pub(super) fn company(&self, id: CompanyId) -> Option<CompanyView<'_>> {
        let company = &self.companies.get(id.0)?.company;
        Some(CompanyView { id, leader: company.leader()?, company })
    }
}

impl<'a> CompanyView<'a> {
    /// Its id.
    pub fn id(&self) -> CompanyId {
        self.id
    }

    /// The agent that leads it now.
    pub fn leader(&self) -> AgentId {
        self.leader
    }

    /// All but the leader, by rank and from left to right.
    pub fn members(&self) -> impl ExactSizeIterator<Item = AgentId> + Clone + use<'a> {
        self.company.members()
    }

    /// The members' slots as of the last step, in the same order.
    pub fn slots(&self) -> impl Iterator<Item = (AgentId, Slot)> + Clone + use<'a> {
        self.company.slots()
    }

    /// Whether it marches or fights.
    pub fn phase(&self) -> Phase {
        self.company.phase()
    }

    /// Its shape and settings.
    pub fn formation(&self) -> &'a Formation {
        self.company.formation()
    }

    /// How fast the leader may go, and why.
    pub fn pace(&self) -> Pace {
        self.company.pace()
    }

    /// Whether no rank is narrowed, and all who are keeping their slots are at them.
    pub fn is_formed(&self) -> bool {
        self.company.is_formed()
    }
}

impl fmt::Debug for CompanyView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompanyView")
            .field("id", &self.id)
            .field("leader", &self.leader)
            .field("members", &self.members().len())
            .field("phase", &self.phase())
            .field("pace", &self.pace())
            .finish_non_exhaustive()
    }
}

impl<'a> AgentView<'a> {
    /// What decides its place in a formation.
    pub fn role(&self) -> Option<Name> {
        self.walker.role
    }

    /// The company that it leads, or is a member of.
    pub fn company(&self) -> Option<CompanyView<'a>> {
        self.state.company(self.walker.duty.as_ref()?.company)
    }

    /// Its place in its company, as of the last step. A leader has none.
    pub fn slot(&self) -> Option<Slot> {
        self.walker.duty.as_ref()?.slot
    }

    /// Where its company's leader is. Those who march together always know that.
    pub(crate) fn leader_position(&self) -> Option<wits_core::Vec3> {
        let leader = crate::world::handle_of(self.company()?.leader());
        Some(self.state.agents.get(leader)?.pose.position)
    }
}
