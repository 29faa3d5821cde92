//! Attack turns: slots around a target, and a line for them.

mod places;
mod ring;
mod rules;
mod seating;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits_core::trace::Trace;
use wits_core::{AgentId, Error, ErrorKind, TickRate, Vec3};
use wits_nav::NavMesh;

use self::places::Places;
use self::ring::{Moment, Ring};
pub use self::rules::TurnRules;
use self::seating::Scratch;
use crate::Footprint;

/// The seconds between looks at those who wait, and at the ground around a target that moves.
const REVIEW: f32 = 0.2;

/// Where an attacker belongs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Post {
    /// What it is to attack.
    pub target: AgentId,
    /// Whether it may.
    pub standing: Standing,
    /// While it waits, how many wait ahead of it.
    pub ahead: u32,
    /// Its slot or its waiting place. If it has neither, where it stands.
    pub position: Vec3,
    /// What to walk toward now: `position`, or a point on the way around the target.
    pub next: Vec3,
    /// The point of the target's edge to face.
    pub aim: Vec3,
}

/// Whether an attacker may attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It stands in its slot, and may.
    Attacking,
    /// It has a slot, and is not in it.
    Approaching,
    /// It is in line.
    Waiting,
    /// It can reach no slot. It keeps its place in line, in case that changes.
    Blocked,
}

/// Gives the attackers of each target slots around it, and keeps the rest in line farther off.
///
/// It moves nobody: each attacker walks to its [`Post`]. A target need not be an agent.
///
/// ```
/// use wits_core::{AgentId, TickRate, Vec2, Vec3};
/// use wits_group::{Footprint, Standing, TurnRules, Turns};
/// # use wits_nav::{BakeSettings, Level, NavMesh, Part};
/// # let mut level = Level::new();
/// # level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(30.0), 0.0))?;
/// # let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
///
/// let [hero, first, second] = [0, 1, 2].map(AgentId::from_bits);
/// let mut turns = Turns::new(TickRate::default());
/// turns.set_target(hero, Footprint::circle(Vec3::new(15.0, 0.0, 15.0), 0.4))?;
/// for goblin in [first, second] {
///     turns.join(goblin, hero, &TurnRules::default().limit(1))?;
/// }
/// let position_of = |_| Some(Vec3::new(5.0, 0.0, 15.0));
/// turns.step(&mesh, position_of, None);
/// assert_eq!(turns.post(second).unwrap().standing, Standing::Waiting);
///
/// turns.leave(first);
/// turns.step(&mesh, position_of, None);
/// assert_eq!(turns.post(second).unwrap().standing, Standing::Approaching);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    rate: TickRate,
    tick: u64,
    targets: BTreeMap<AgentId, Beset>,
    /// Each one's target.
    attackers: BTreeMap<AgentId, AgentId>,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Beset {
    footprint: Footprint,
    /// None is empty.
    rings: Vec<Ring>,
}

impl Turns {
    /// With no targets, to be stepped at this rate.
    pub fn new(rate: TickRate) -> Self {
        Self { rate, ..Self::default() }
    }

    /// Adds a target, or gives one another footprint. Its attackers keep their order.
    pub fn set_target(&mut self, id: AgentId, footprint: Footprint) -> Result<(), Error> {
        footprint.check()?;
        let old = self.targets.remove(&id);
        let is_reshaped = old.as_ref().is_some_and(|old| !old.footprint.has_shape_of(&footprint));
        let mut rings = old.map(|old| old.rings).unwrap_or_default();
        for ring in rings.iter_mut().filter(|_| is_reshaped) {
            (0..ring.members.len()).for_each(|index| ring.unseat(index));
            ring.places = Places::default();
        }
        self.targets.insert(id, Beset { footprint, rings });
        Ok(())
    }

    /// Moves a target's center, and its places with it.
    pub fn move_target(&mut self, id: AgentId, center: Vec3) -> Result<(), Error> {
        Footprint::circle(center, 0.0).check()?;
        self.targets.get_mut(&id).ok_or_else(|| no_target(id))?.footprint.move_to(center);
        Ok(())
    }

    /// A target's footprint.
    pub fn footprint(&self, id: AgentId) -> Option<&Footprint> {
        self.targets.get(&id).map(|target| &target.footprint)
    }

    /// The ids of all targets, in order.
    pub fn targets(&self) -> impl Iterator<Item = AgentId> + Clone {
        self.targets.keys().copied()
    }

    /// How many attack a target or wait to.
    pub fn attackers_of(&self, id: AgentId) -> usize {
        self.targets.get(&id).iter().flat_map(|it| &it.rings).map(|ring| ring.members.len()).sum()
    }

    /// Forgets an id, as a target and as an attacker. Its attackers then have no post.
    pub fn remove(&mut self, id: AgentId) {
        self.leave(id);
        self.remove_target(id);
    }

    /// Forgets a target. Its attackers then have no post.
    pub fn remove_target(&mut self, id: AgentId) {
        for ring in self.targets.remove(&id).into_iter().flat_map(|target| target.rings) {
            for member in ring.members {
                self.attackers.remove(&member.id);
            }
        }
    }

    /// Puts an attacker at the back of a target's line, and takes it out of any other. If it is in
    /// that line already, nothing changes. It has a post after the next step.
    pub fn join(
        &mut self,
        attacker: AgentId,
        target: AgentId,
        rules: &TurnRules,
    ) -> Result<(), Error> {
        rules.check()?;
        let is_named = |ring: &Ring| ring.rules.ring == rules.ring;
        if attacker == target {
            return Err(Error::invalid("nobody can take turns to attack itself"));
        }
        let rings = &self.targets.get(&target).ok_or_else(|| no_target(target))?.rings;
        if rings.iter().any(|ring| is_named(ring) && ring.find(attacker).is_ok()) {
            return Ok(());
        }
        self.leave(attacker);
        let rings = &mut self.targets.get_mut(&target).ok_or_else(|| no_target(target))?.rings;
        if !rings.iter().any(is_named) {
            rings.push(Ring::new(*rules));
        }
        rings.iter_mut().filter(|ring| is_named(ring)).for_each(|ring| ring.join(attacker));
        self.attackers.insert(attacker, target);
        Ok(())
    }

    /// Takes an attacker out of its line, and frees its place.
    pub fn leave(&mut self, attacker: AgentId) {
        self.change(attacker, Ring::leave);
        self.attackers.remove(&attacker);
    }

    /// Ends an attacker's turn, and puts it at the back of the line.
    pub fn pass(&mut self, attacker: AgentId) {
        self.change(attacker, Ring::send_to_back);
    }

    fn change(&mut self, attacker: AgentId, change: fn(&mut Ring, usize)) {
        let target = self.attackers.get(&attacker).and_then(|id| self.targets.get_mut(id));
        let Some(Beset { rings, .. }) = target else { return };
        for ring in rings.iter_mut() {
            if let Ok(index) = ring.find(attacker) {
                change(ring, index);
            }
        }
        rings.retain(|ring| !ring.members.is_empty());
    }

    /// Lets one tick pass. `position_of` says where an attacker is; with `None`, it is taken to be
    /// where it last was. A trace gets an event for each change of [`Standing`].
    pub fn step(
        &mut self,
        mesh: &NavMesh,
        position_of: impl Fn(AgentId) -> Option<Vec3>,
        mut trace: Option<&mut Trace>,
    ) {
        self.tick = self.tick.wrapping_add(1);
        let (rate, tick, period) = (self.rate, self.tick, self.rate.ticks_in(REVIEW));
        let position_of = &|id| position_of(id).filter(|position| position.is_finite());
        for (&id, Beset { footprint, rings }) in &mut self.targets {
            let is_review = tick.wrapping_add(id.to_bits()).is_multiple_of(period);
            let now = Moment { mesh, position_of, rate, tick, is_review };
            for ring in rings {
                ring.step(footprint, &now, &mut self.scratch);
                ring.explain(id, trace.as_deref_mut());
            }
        }
    }

    /// The target whose line an attacker is in.
    pub fn target_of(&self, attacker: AgentId) -> Option<AgentId> {
        self.attackers.get(&attacker).copied()
    }

    /// How many of those in an attacker's line came before it, in slots or not.
    pub fn place_in_line(&self, attacker: AgentId) -> Option<usize> {
        self.targets.get(&self.target_of(attacker)?)?.rings.iter().find_map(|ring| {
            let own = ring.members[ring.find(attacker).ok()?].ticket;
            Some(ring.members.iter().filter(|other| other.ticket < own).count())
        })
    }

    /// Where an attacker belongs, if it has been in a line for a step.
    pub fn post(&self, attacker: AgentId) -> Option<Post> {
        let target = self.target_of(attacker)?;
        let Beset { footprint, rings } = self.targets.get(&target)?;
        let post =
            |ring: &Ring| ring.post(target, footprint, &ring.members[ring.find(attacker).ok()?]);
        rings.iter().find_map(post)
    }

    /// Every attacker's post, by target.
    pub fn posts(&self) -> impl Iterator<Item = (AgentId, Post)> {
        self.targets.iter().flat_map(|(&target, Beset { footprint, rings })| {
            let members =
                rings.iter().flat_map(|ring| ring.members.iter().map(move |it| (ring, it)));
            members.filter_map(move |(ring, it)| Some((it.id, ring.post(target, footprint, it)?)))
        })
    }
}

fn no_target(id: AgentId) -> Error {
    Error::new(ErrorKind::StaleHandle, format!("there is no target with the id {}", id.to_bits()))
        .with_help("it was removed, or never given a footprint")
}
