//! A leader, its members and their slots.

use serde::{Deserialize, Serialize};
use wits_core::planar::from_world;
use wits_core::{AgentId, Error, ErrorKind, Name, TickRate, Vec2, Vec3};

use super::ranks::{Morph, Rank};
use super::room::Span;
use super::slot::is_finite;
use super::trail::Trail;
use super::{Formation, Pace, Phase, Slot};

/// A leader and members in a [`Formation`]. In each [`step`](Self::step) it reads where they are, and
/// gives each member a [`Slot`] and the leader a [`Pace`]. It moves nobody.
///
/// ```
/// use wits_core::{AgentId, TickRate, Vec2, Vec3};
/// use wits_group::{Company, Formation, Leader, Member};
/// use wits_nav::{BakeSettings, Level, NavMesh, Part};
///
/// let mut level = Level::new();
/// level.add("field", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
/// let mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?;
///
/// let [captain, left, right] = [0, 1, 2].map(AgentId::from_bits);
/// let mut company = Company::new(captain, &Formation::line(), TickRate::default());
/// company.join(right, None)?;
/// company.join(left, None)?;
///
/// let position = |id| Vec3::new(if id == left { 8.0 } else { 12.0 }, 0.0, 14.0);
/// let leader = Leader::at(Vec3::new(10.0, 0.0, 10.0)).facing(Vec3::NEG_Z);
/// company.step(&leader, |id| Member::at(position(id)), &mesh, None)?;
/// let slot = company.slot(left).unwrap().position;
/// assert!(slot.with_y(0.0).distance(Vec3::new(9.4, 0.0, 11.4)) < 0.01);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Company {
    pub(super) formation: Formation,
    pub(super) tick_rate: TickRate,
    pub(super) leader: Option<AgentId>,
    /// Where the leader was in the last step.
    pub(super) leader_at: Vec3,
    /// The way that it was bound, or zero.
    pub(super) heading: Vec2,
    /// The seconds for which it has stood behind another company.
    pub(super) stood_behind: f32,
    pub(super) phase: Phase,
    /// In the order of the ranks. Those who have joined since the last step come last, and are in none.
    pub(super) troops: Vec<Troop>,
    pub(super) ranks: Vec<Rank>,
    pub(super) files: u32,
    pub(super) span: Span,
    pub(super) trail: Trail,
    /// The revision of the mesh that the trail was last checked against.
    pub(super) revision: u64,
    pub(super) pace: Pace,
    /// The speed at which the fastest slot is just slow enough.
    pub(super) safe_speed: f32,
    /// The way to face, once the leader stands.
    pub(super) wanted_facing: Option<Vec2>,
    pub(super) is_standing: bool,
    /// Why the slots should be dealt out again.
    pub(super) upset: Option<Upset>,
    /// The seconds since the slots were dealt out, the trail was reviewed, and the trail was begun.
    pub(super) since_deal: f32,
    pub(super) since_review: f32,
    pub(super) since_start: f32,
}

/// A member.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Troop {
    pub(super) id: AgentId,
    pub(super) role: Option<Name>,
    pub(super) position: Vec3,
    pub(super) slot: Option<Slot>,
    /// Its slot on open ground: meters to the right of the shape's middle, and behind its rank's line.
    pub(super) home: Vec2,
    /// The same as its rank folds.
    pub(super) place: Morph,
    /// How much of the leader's patience it has used, in seconds.
    pub(super) waited: f32,
    pub(super) is_away: bool,
    /// Whether the leader has given it up, until it is back.
    pub(super) is_lost: bool,
}

/// The later ones cannot wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Upset {
    Regrouped,
    Lost,
    Joined,
    Reshaped,
    Turned,
}

impl Company {
    /// A company on the march, with no members yet.
    pub fn new(leader: AgentId, formation: &Formation, tick_rate: TickRate) -> Self {
        Self {
            formation: formation.clone(),
            tick_rate,
            leader: Some(leader),
            leader_at: Vec3::ZERO,
            heading: Vec2::ZERO,
            stood_behind: 0.0,
            phase: Phase::March,
            troops: Vec::new(),
            ranks: Vec::new(),
            files: 0,
            span: Span::default(),
            trail: Trail::default(),
            revision: 0,
            pace: Pace::default(),
            safe_speed: f32::MAX,
            wanted_facing: None,
            is_standing: true,
            upset: None,
            since_deal: 0.0,
            since_review: 0.0,
            since_start: 0.0,
        }
    }

    /// Adds a member, which has a slot from the next step on. If nobody is left, it leads.
    ///
    /// # Errors
    ///
    /// If it is in the company already, or that has [`Formation::MOST_MEMBERS`].
    pub fn join(&mut self, id: AgentId, role: Option<Name>) -> Result<(), Error> {
        if self.leader == Some(id) || self.members().any(|member| member == id) {
            return Err(Error::invalid(format!(
                "agent {} is in the company already",
                id.to_bits()
            )));
        } else if self.troops.len() >= Formation::MOST_MEMBERS as usize {
            let message = format!("a company has at most {} members", Formation::MOST_MEMBERS);
            return Err(Error::new(ErrorKind::TooLarge, message));
        } else if self.leader.is_none() {
            self.leader = Some(id);
            return Ok(());
        }
        self.troops.push(Troop {
            id,
            role,
            position: self.leader_at,
            slot: None,
            home: Vec2::ZERO,
            place: Morph::default(),
            waited: 0.0,
            is_away: false,
            is_lost: false,
        });
        self.upset(Upset::Joined);
        Ok(())
    }

    /// Removes a member, and the ranks close. If it is the leader, the member that was nearest to it in
    /// the last step takes over, if possible one that is keeping its slot. Gives whether it was in the company.
    pub fn leave(&mut self, id: AgentId) -> bool {
        let index = if self.leader == Some(id) {
            let claim = |troop: &Troop| {
                ((troop.is_lost, troop.is_away), troop.position.distance(self.leader_at))
            };
            let heir = self.troops.iter().enumerate().min_by(|(_, a), (_, b)| {
                let (a, b) = (claim(a), claim(b));
                a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
            });
            self.leader = heir.map(|(_, troop)| troop.id);
            let Some((index, heir)) = heir else { return true };
            self.leader_at = heir.position;
            index
        } else {
            let Some(index) = self.members().position(|member| member == id) else { return false };
            index
        };
        self.troops.remove(index);
        let mut end = 0;
        let own = self.ranks.iter_mut().find(|rank| {
            end += rank.count as usize;
            index < end
        });
        own.into_iter().for_each(|rank| rank.count -= 1);
        self.upset(Upset::Lost);
        true
    }

    /// Changes the shape and the settings.
    pub fn set_formation(&mut self, formation: &Formation) {
        if self.formation != *formation {
            (self.formation, self.files) = (formation.clone(), 0);
            self.upset(Upset::Reshaped);
        }
    }

    /// Changes the phase. After a fight, members take the slots that are nearest to where it left them.
    pub fn set_phase(&mut self, phase: Phase) {
        if std::mem::replace(&mut self.phase, phase) != phase && phase == Phase::March {
            self.upset(Upset::Regrouped);
        }
    }

    /// Has the shape form again facing this way, when the leader next stands. Otherwise it faces the way
    /// that it came. It is an error if the direction has no length, seen from above.
    pub fn face(&mut self, direction: Vec3) -> Result<(), Error> {
        let facing = from_world(direction).try_normalize().filter(|_| is_finite(&direction));
        let error = || Error::invalid(format!("the direction is {direction}, which faces no way"));
        self.wanted_facing = Some(facing.ok_or_else(error)?);
        Ok(())
    }

    /// Its shape and settings.
    pub fn formation(&self) -> &Formation {
        &self.formation
    }

    /// What it is about.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// `None` once all have left.
    pub fn leader(&self) -> Option<AgentId> {
        self.leader
    }

    /// All but the leader, by rank and from left to right.
    pub fn members(&self) -> impl ExactSizeIterator<Item = AgentId> + Clone {
        self.troops.iter().map(|troop| troop.id)
    }

    /// The members' slots as of the last step, in the same order.
    pub fn slots(&self) -> impl Iterator<Item = (AgentId, Slot)> + Clone {
        self.troops.iter().filter_map(|troop| Some((troop.id, troop.slot?)))
    }

    /// One member's slot. To read them all, [`slots`](Self::slots) is faster.
    pub fn slot(&self, id: AgentId) -> Option<Slot> {
        self.troops.iter().find(|troop| troop.id == id)?.slot
    }

    /// How fast the leader may go, and why.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// The radius of the mesh on which the leader should find its path, for the whole shape to fit
    /// beside it, if members have this radius.
    pub fn clearance(&self, member_radius: f32) -> f32 {
        self.formation.0.clearance.unwrap_or(self.half_width() + member_radius)
    }

    pub(super) fn half_width(&self) -> f32 {
        self.span.middle.abs() + self.span.half
    }

    /// Whether no rank is narrowed, and every member that is keeping its slot was within half a spacing
    /// of it in the last step.
    pub fn is_formed(&self) -> bool {
        let near = 0.5 * self.formation.0.spacing;
        let is_there = |troop: &Troop| {
            troop
                .slot
                .is_some_and(|slot| from_world(slot.position - troop.position).length() <= near)
        };
        self.upset.is_none()
            && self.ranks.iter().all(|rank| rank.files == 0 && rank.is_settled())
            && self.troops.iter().all(|troop| troop.is_away || troop.is_lost || is_there(troop))
    }

    pub(super) fn upset(&mut self, cause: Upset) {
        self.upset = self.upset.max(Some(cause));
    }
}
