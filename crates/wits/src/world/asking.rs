//! Spatial queries on what one agent knows, for its brain or for the host.

use std::sync::LazyLock;

use wits_core::{AgentId, Error, Geometry, Name, Random, Value, Vec3};
use wits_decide::Host;
use wits_sense::{Asker, Claims, KnownBody, Presence, Query, QueryRun, Relation, Surroundings};

use super::{AgentView, World};

/// Their names are the groups of the bodies that a query knows.
pub(crate) const RELATIONS: [Relation; 3] =
    [Relation::Hostile, Relation::Neutral, Relation::Friendly];

impl World {
    /// Answers a spatial query at once and outside the budget, as `find` would for this agent: on its
    /// mesh, and among those that it knows of. A query with `claim` claims its answer for the agent.
    /// On a moving frame, the arguments and the answer are in that frame's coordinates.
    ///
    /// # Errors
    ///
    /// If the agent is gone, an argument does not fit, or the query has a `host` generator or test.
    pub fn run_query(
        &mut self,
        id: AgentId,
        query: &Query,
        arguments: &[(&str, Value)],
    ) -> Result<QueryRun, Error> {
        self.run_query_with(&(), id, query, arguments)
    }
}

impl<H: Host> World<H> {
    /// As [`run_query`](World::run_query), with the game's context, for its [geometry](Host::geometry).
    pub fn run_query_with(
        &mut self,
        game: &H::Context<'_>,
        id: AgentId,
        query: &Query,
        arguments: &[(&str, Value)],
    ) -> Result<QueryRun, Error> {
        self.state.take_bearings();
        let body = AgentView { is_local: true, ..self.state.agent(id)? };
        let mut bodies = Vec::new();
        body.list_contacts(&mut bodies);
        let friends = self.agents().filter_map(|other| body.friend(other.id()));
        friends.for_each(|friend| body.list_friend(&friend, &mut bodies));
        let arguments: Vec<_> =
            arguments.iter().map(|(name, value)| (Name::new(name), value.clone())).collect();
        let seed = Random::stream(self.seed(), self.tick()).next_u32();
        let (random, scenery) =
            (Random::stream(seed.into(), id.to_bits()), body.scenery(H::geometry(game)));
        let world = body.surroundings(&scenery, &bodies);
        query.run(&body.asker().arguments(&arguments), random, &world, &mut self.minds.desk.claims)
    }

    /// The spots that agents have claimed. One is freed when its owner has been there and left, takes
    /// another, is given another behavior, or is despawned.
    pub fn claims(&self) -> &Claims {
        &self.minds.desk.claims
    }

    /// The same, to claim a spot for an agent or to release one.
    pub fn claims_mut(&mut self) -> &mut Claims {
        &mut self.minds.desk.claims
    }
}

impl<'a> AgentView<'a> {
    pub(crate) fn asker<'b>(&self) -> Asker<'b> {
        let facing = self.rotation() * Vec3::NEG_Z;
        Asker::new(self.id, self.position()).facing(facing).radius(self.radius())
    }

    pub(crate) fn surroundings(
        &self,
        geometry: &'a dyn Geometry,
        bodies: &'a [KnownBody],
    ) -> Surroundings<'a> {
        let world = Surroundings::new().mesh(self.mesh()).filter(self.filter());
        let world = self.space().map_or(world, |frame| world.frame(frame.id, frame.placement));
        self.influence()
            .into_iter()
            .fold(world.bodies(bodies).geometry(geometry), Surroundings::influence)
    }

    /// All that it knows of. As [`visit_friends`](Self::visit_friends), only while brains think.
    pub(crate) fn list_bodies(&self, bodies: &mut Vec<KnownBody>) {
        self.list_contacts(bodies);
        self.visit_friends(|friend| self.list_friend(friend, bodies));
    }

    /// A friend that it keeps track of is left to [`list_friend`](Self::list_friend).
    fn list_contacts(&self, bodies: &mut Vec<KnownBody>) {
        let contacts = self.contacts().iter().filter(|contact| self.tracked(contact).is_none());
        bodies.clear();
        bodies.extend(contacts.map(|it| self.known_body(it.id, it.position, it.relation)));
    }

    fn list_friend(&self, friend: &Presence, bodies: &mut Vec<KnownBody>) {
        bodies.push(self.known_body(friend.id, friend.position, Relation::Friendly));
    }

    fn known_body(&self, id: AgentId, position: Vec3, relation: Relation) -> KnownBody {
        static GROUPS: LazyLock<[Name; 3]> =
            LazyLock::new(|| RELATIONS.map(|relation| relation.name().into()));
        let group = GROUPS[RELATIONS.iter().position(|&other| other == relation).unwrap_or(1)];
        KnownBody::new(id, position, self.radius_of(id)).group(group)
    }
}
