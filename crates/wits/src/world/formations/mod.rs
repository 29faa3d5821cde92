//! Companies in a world: who is in which, and what the host does to them.

mod march;
mod passage;
mod view;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Arena, Error, ErrorKind, Handle, Vec3};
use wits_decide::Host;
use wits_group::{Company, Formation, Phase, Slot};

pub use self::view::CompanyView;
use super::walker::Walker;
use super::{Goal, State, World, handle_of};

/// Names a company of a [`World`]. Using it is an error once that is disbanded, or its last agent gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CompanyId(Handle<Unit>);

pub(super) type Units = Arena<Unit>;

/// The leader of a company that is in the way of another, and the speed that keeps behind it.
pub(super) type Ahead = (AgentId, f32);

/// A company, and what the world keeps about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Unit {
    company: Company,
    /// The clearance of its widest agent, which picks the mesh that slots lie on.
    radius: f32,
    /// The leader that events have told of.
    announced: AgentId,
    /// The way to face once the leader is at its goal.
    facing: Option<Vec3>,
    /// The way that the leader walks to get onto a wider mesh.
    entry: Option<Vec3>,
    /// The goal for which the leader's mesh was last chosen.
    chosen_for: Option<Goal>,
    ahead: Option<Ahead>,
}

/// An agent's part in its company.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Duty {
    company: CompanyId,
    /// Its clearance before it joined.
    clearance: f32,
    slot: Option<Slot>,
    /// The goal that it was given because its slot is not in plain reach.
    detour: Option<Goal>,
    /// Whether a straight walk led to its slot when it last looked.
    is_in_reach: bool,
    /// The way to face in this tick.
    pub(super) facing: Option<Vec3>,
    /// How fast it may go, if it leads.
    pub(super) speed: Option<f32>,
}

impl<H: Host> World<H> {
    /// Has members march behind a leader, wherever that goes. They leave any company that they were in.
    ///
    /// ```
    /// use wits::prelude::*;
    ///
    /// let mut level = Level::new();
    /// level.add("field", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0))?;
    /// let mut world = World::new(NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?);
    ///
    /// let mut spawn = |x| world.spawn(Agent::at(Vec3::new(x, 0.0, 35.0)));
    /// let (captain, troops) = (spawn(20.0)?, [spawn(17.0)?, spawn(18.0)?, spawn(23.0)?]);
    /// let company = world.form(captain, &troops, &Formation::line())?;
    /// world.set_goal(captain, Vec3::new(20.0, 0.0, 5.0))?;
    /// (0..900).for_each(|_| world.step());
    /// assert!(world.company(company)?.is_formed());
    /// assert!((world.agent(troops[1])?.position().z - 6.4).abs() < 0.1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an agent is gone, on a moving frame or named twice, or there are more than [`Formation::MOST_MEMBERS`].
    pub fn form(
        &mut self,
        leader: AgentId,
        members: &[AgentId],
        formation: &Formation,
    ) -> Result<CompanyId, Error> {
        let mut company =
            Company::new(self.ashore(leader, "be in a company")?.id(), formation, self.tick_rate());
        for &member in members {
            company.join(member, self.ashore(member, "be in a company")?.role())?;
        }
        let unit = Unit {
            company,
            radius: 0.0,
            announced: leader,
            facing: None,
            entry: None,
            chosen_for: None,
            ahead: None,
        };
        let id = CompanyId(self.state.companies.insert(unit));
        members.iter().chain([&leader]).for_each(|&agent| self.state.enlist(id, agent));
        Ok(id)
    }

    /// Adds a member to a company. It leaves any other that it was in.
    pub fn join(&mut self, company: CompanyId, agent: AgentId) -> Result<(), Error> {
        let role = self.ashore(agent, "be in a company")?.role();
        self.unit_mut(company)?.company.join(agent, role)?;
        self.state.enlist(company, agent);
        Ok(())
    }

    /// Takes an agent out of its company, if it is in one, and the ranks close. If it led, the nearest
    /// member takes over, with its goal. [`despawn`](Self::despawn) does this too.
    pub fn leave(&mut self, agent: AgentId) -> Result<(), Error> {
        self.agent(agent)?;
        self.state.discharge(agent);
        Ok(())
    }

    /// Ends a company. Its members stand where they are, and its leader goes on alone.
    pub fn disband(&mut self, company: CompanyId) -> Result<(), Error> {
        let unit = self.state.companies.remove(company.0).ok_or_else(gone)?;
        for agent in unit.company.members().chain(unit.company.leader()) {
            self.state.discharge(agent);
        }
        Ok(())
    }

    /// Says whether a company marches or fights.
    pub fn set_phase(&mut self, company: CompanyId, phase: Phase) -> Result<(), Error> {
        self.unit_mut(company).map(|unit| unit.company.set_phase(phase))
    }

    /// Changes a company's shape and settings.
    pub fn set_formation(
        &mut self,
        company: CompanyId,
        formation: &Formation,
    ) -> Result<(), Error> {
        self.unit_mut(company).map(|unit| unit.company.set_formation(formation))
    }

    /// Has a company form again facing this way, once its leader is at its goal or has none. Otherwise
    /// it faces the way that it came.
    pub fn face(&mut self, company: CompanyId, direction: Vec3) -> Result<(), Error> {
        let error = || Error::invalid(format!("the direction is {direction}, which faces no way"));
        self.unit_mut(company)?.facing =
            Some(direction.with_y(0.0).try_normalize().ok_or_else(error)?);
        Ok(())
    }

    /// One company.
    pub fn company(&self, id: CompanyId) -> Result<CompanyView<'_>, Error> {
        self.state.company(id).ok_or_else(gone)
    }

    /// Every company.
    pub fn companies(&self) -> impl Iterator<Item = CompanyView<'_>> + Clone {
        self.state.companies.handles().filter_map(|handle| self.state.company(CompanyId(handle)))
    }

    fn unit_mut(&mut self, id: CompanyId) -> Result<&mut Unit, Error> {
        self.state.companies.get_mut(id.0).ok_or_else(gone)
    }
}

impl State {
    /// Call it once the company has the agent.
    fn enlist(&mut self, company: CompanyId, agent: AgentId) {
        self.is_untouched = false;
        self.discharge(agent);
        let (walker, unit) =
            (self.agents.get_mut(handle_of(agent)), self.companies.get_mut(company.0));
        let Some((walker, unit)) = walker.zip(unit) else { return };
        let clearance = walker.clearance;
        let leads = unit.company.leader() == Some(agent);
        unit.radius = unit.radius.max(if leads { walker.pedestrian.radius } else { clearance });
        walker.pedestrian.party = company.0.slot() as u32 + 1;
        walker.duty = Some(Duty {
            company,
            clearance,
            slot: None,
            detour: None,
            is_in_reach: false,
            facing: None,
            speed: None,
        });
    }

    /// Takes an agent out of its company, if it is in one.
    pub(super) fn discharge(&mut self, agent: AgentId) {
        self.is_untouched = false;
        let Some(walker) = self.agents.get_mut(handle_of(agent)) else { return };
        walker.end_detour();
        let Some(duty) = walker.duty.take() else { return };
        (walker.pedestrian.party, walker.pedestrian.minds_party) = (0, false);
        walker.take_mesh(duty.clearance, &self.navigation);
        let goal = walker.goal;

        let Some(unit) = self.companies.get_mut(duty.company.0) else { return };
        let has_led = unit.company.leader() == Some(agent);
        unit.company.leave(agent);
        let Some(leader) = unit.company.leader() else {
            self.companies.remove(duty.company.0);
            return;
        };
        if let Some(heir) = self.agents.get_mut(handle_of(leader)).filter(|_| has_led) {
            (unit.entry, unit.chosen_for) = (None, None);
            heir.take_command(goal.filter(|goal| goal.target != Goal::agent(leader).target));
        }
    }

    /// What a brain asks for.
    pub(super) fn set_phase_of(&mut self, agent: AgentId, phase: Phase) {
        let duty = self.agents.get(handle_of(agent)).and_then(|walker| walker.duty);
        if let Some(unit) = duty.and_then(|duty| self.companies.get_mut(duty.company.0)) {
            unit.company.set_phase(phase);
        }
    }

    /// Whether the companies and the agents of a save agree.
    pub(super) fn check_companies(&self) -> Result<(), Error> {
        let mut enlisted = 0;
        let is_sound = self.companies.iter().all(|(handle, Unit { company, .. })| {
            enlisted += company.members().len() + 1;
            let is_in = |agent| {
                let duty = self.agents.get(handle_of(agent)).and_then(|walker| walker.duty);
                duty.is_some_and(|duty| duty.company.0 == handle)
            };
            company.leader().is_some_and(is_in) && company.members().all(is_in)
        });
        match is_sound && enlisted == self.agents.values().filter_map(|walker| walker.duty).count()
        {
            true => Ok(()),
            false => Err(Error::invalid("the companies do not match the agents")),
        }
    }
}

impl Duty {
    /// Its slot, if that stands still.
    pub(super) fn station(&self) -> Option<Vec3> {
        self.slot.filter(|slot| slot.velocity == Vec3::ZERO).map(|slot| slot.position)
    }
}

impl Walker {
    /// One that has broken off goes on with what it is doing.
    fn take_command(&mut self, goal: Option<Goal>) {
        self.end_detour();
        self.pedestrian.minds_party = false;
        if let Some(duty) = &mut self.duty {
            duty.slot = None;
        }
        if self.goal.is_none() {
            self.goal = goal;
            self.drop_plan();
            self.review_status();
        }
    }
}

fn gone() -> Error {
    Error::new(ErrorKind::StaleHandle, "there is no such company")
        .with_help("it was disbanded, its last agent is gone, or it belongs to another world")
}
