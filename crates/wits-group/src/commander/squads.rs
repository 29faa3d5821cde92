//! Squads and their orders.

use serde::{Deserialize, Serialize};
use wits_core::trace::Trace;
use wits_core::{AgentId, Error, ErrorKind, Vec3};
use wits_nav::{NavMesh, NavMeshSet, PathRequest};

use super::approach::footing;
use super::{Assault, Commander};

/// Names a squad of one [`Commander`]. They are numbered from 1, as they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SquadId(pub(super) u32);

impl SquadId {
    /// Its number.
    pub fn number(self) -> u32 {
        self.0
    }
}

/// Troops who get one order.
#[derive(Clone, Debug, PartialEq)]
pub struct Squad {
    pub(super) position: Vec3,
    pub(super) members: Vec<AgentId>,
}

impl Squad {
    /// A squad that stands at a position. Its leader is one of the members.
    pub fn new(position: Vec3, members: impl IntoIterator<Item = AgentId>) -> Self {
        Self { position, members: members.into_iter().collect() }
    }
}

/// Where a squad is to go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    /// Which squad.
    pub squad: SquadId,
    /// What it is to attack; `None` if it can reach nothing.
    pub target: Option<AgentId>,
    /// The goal for its leader: on the leaders' mesh, beside the target. With no target, it is where
    /// the squad stands.
    pub place: Vec3,
    /// The cheapest way there, which a leader on that mesh also finds for itself.
    pub route: Vec<Vec3>,
    /// The cost of that way.
    pub cost: f32,
}

/// A squad that is in the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fielded {
    pub(super) assault: u32,
    pub(super) alive: u32,
    /// The place of its latest order among the assault's.
    pub(super) order: Option<u32>,
    /// Whether the mesh or the list of targets has changed since then.
    pub(super) has_news: bool,
}

impl Commander {
    /// A squad's latest order; `None` once it is dead, dismissed or called off.
    pub fn order(&self, squad: SquadId) -> Option<&Order> {
        let squad = self.squads.get(&squad)?;
        self.assaults.get(squad.assault as usize)?.orders.get(squad.order? as usize)
    }

    /// The squad that a living troop is in.
    pub fn squad_of(&self, troop: AgentId) -> Option<SquadId> {
        self.roster.get(&troop).copied()
    }

    /// The squads that should ask for their [next order](Self::next_order): their target has
    /// fallen, or they had none and something has changed.
    pub fn idle_squads(&self) -> Vec<SquadId> {
        let is_idle = |&(&id, squad): &(&SquadId, &Fielded)| {
            self.target_of(id).map_or(squad.has_news, |target| !self.is_standing(target))
        };
        self.squads.iter().filter(is_idle).map(|(&id, _)| id).collect()
    }

    /// Chooses a squad's next target from where it stands, with all that has been heard so far.
    pub fn next_order(
        &mut self,
        squad: SquadId,
        position: Vec3,
        navigation: &NavMeshSet,
        trace: Option<&mut Trace>,
    ) -> Result<Order, Error> {
        if !self.squads.contains_key(&squad) {
            let message = format!("squad {} is dead, dismissed or called off", squad.0);
            return Err(Error::new(ErrorKind::StaleHandle, message));
        }
        check_position(position)?;
        let mesh = &navigation.meshes()[self.size_in(navigation)?];
        Ok(self.give_orders(&[(squad, position)], mesh, trace)?.remove(0))
    }

    /// Takes a squad out of its assault, such as one that has withdrawn.
    pub fn dismiss(&mut self, squad: SquadId) {
        if self.squads.remove(&squad).is_some() {
            self.roster.retain(|_, own| *own != squad);
        }
    }

    /// Gives one order to each squad. One that stands a short, straight walk from the one before
    /// shares its search.
    pub(super) fn give_orders(
        &mut self,
        squads: &[(SquadId, Vec3)],
        mesh: &NavMesh,
        mut trace: Option<&mut Trace>,
    ) -> Result<Vec<Order>, Error> {
        self.refresh_heat()?;
        self.decisions.clear();
        let (mut orders, mut searched, mut approaches) = (Vec::new(), None, Default::default());
        for &(squad, position) in squads {
            let from = footing(mesh, position, &self.filter);
            let shares = from.zip(searched).is_some_and(|(from, origin)| {
                let walk = mesh.walk_ray(origin, from.position(), &self.filter);
                walk.cost <= NEAR && walk.end.position().distance(from.position()) < 0.5
            });
            if !shares {
                searched = from;
                approaches = from.map(|from| self.approaches(mesh, from)).unwrap_or_default();
                if let Some(best) = self.decide(squad, &approaches)?.options.first() {
                    self.mark_shortcut(mesh, best, &mut approaches);
                }
            }
            let decision = self.decide(squad, &approaches)?;
            let target = decision.options.first().map(|option| option.target);
            let mut order = Order { squad, target, place: position, route: Vec::new(), cost: 0.0 };
            if let Some((from, approach)) = from.zip(target.and_then(|id| approaches.get(&id))) {
                let request = PathRequest::new(from.position(), approach.place);
                let path = mesh.find_path(&request.filter(self.filter.clone()));
                (order.place, order.route, order.cost) =
                    (approach.place, path.points().to_vec(), path.cost());
            }
            if let Some(trace) = trace.as_deref_mut() {
                self.explain_decision(&decision, trace);
            }
            self.decisions.push(decision);
            self.record(order.clone());
            orders.push(order);
        }
        Ok(orders)
    }

    fn record(&mut self, order: Order) {
        let Some(squad) = self.squads.get_mut(&order.squad) else { return };
        let Some(assault) = self.assaults.get_mut(squad.assault as usize) else { return };
        (squad.order, squad.has_news) = (Some(assault.orders.len() as u32), false);
        assault.orders.push(order);
    }

    /// How many other squads of a squad's assault are sent against a target.
    pub(super) fn others_against(&self, squad: SquadId, target: AgentId) -> u32 {
        let assault = self.squads.get(&squad).map(|squad| squad.assault);
        let counts = |&(&id, other): &(&SquadId, &Fielded)| {
            id != squad && Some(other.assault) == assault && self.target_of(id) == Some(target)
        };
        self.squads.iter().filter(counts).count() as u32
    }

    pub(super) fn assault_of(&mut self, squad: SquadId) -> Option<&mut Assault> {
        self.assaults.get_mut(self.squads.get(&squad)?.assault as usize)
    }

    pub(super) fn lose_member(&mut self, id: SquadId) {
        match self.squads.get_mut(&id) {
            Some(squad) if squad.alive > 1 => squad.alive -= 1,
            _ => drop(self.squads.remove(&id)),
        }
    }
}

/// The cost of the walk between two squads that share a search.
const NEAR: f32 = 30.0;

pub(super) fn check_position(position: Vec3) -> Result<(), Error> {
    let fault = || Error::invalid(format!("a squad cannot stand at {position}"));
    position.is_finite().then_some(()).ok_or_else(fault)
}
