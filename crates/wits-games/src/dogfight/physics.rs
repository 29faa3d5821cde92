//! The rigid bodies, which rapier runs.

use rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, PhysicsWorld, QueryFilter, Ray, RigidBody,
    RigidBodyBuilder, RigidBodyHandle,
};
use wits::flight::Craft;
use wits::{Geometry, Quat, Vec3};

use super::ship::Side;

pub(super) type Body = RigidBodyHandle;

/// What a body collides as.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// Asteroids, wreckage and the gate, which also stop shots.
    Solid,
    Ship(Side),
    /// It passes through all but solids.
    Dummy,
    /// It passes through its own side.
    Orbital(Side),
    /// It passes through everything.
    Ghost,
}

pub(super) struct Physics(PhysicsWorld);

impl Default for Physics {
    fn default() -> Self {
        let mut world = PhysicsWorld { gravity: Vec3::ZERO, ..PhysicsWorld::default() };
        // In a tick, nothing moves by as much as the smallest asteroid is thick.
        world.integration_parameters.max_ccd_substeps = 0;
        Self(world)
    }
}

impl Clone for Physics {
    /// The pipelines are only scratch, and there are no joints or soft bodies.
    fn clone(&self) -> Self {
        let PhysicsWorld {
            islands, broad_phase, narrow_phase, bodies, colliders, ccd_solver, ..
        } = &self.0;
        Self(PhysicsWorld {
            islands: islands.clone(),
            broad_phase: broad_phase.clone(),
            narrow_phase: narrow_phase.clone(),
            bodies: bodies.clone(),
            colliders: colliders.clone(),
            ccd_solver: ccd_solver.clone(),
            ..Self::default().0
        })
    }
}

impl Layer {
    fn groups(self) -> InteractionGroups {
        let [ships, orbitals] = [2, 8].map(|first: u32| move |side: Side| first << side as u32);
        let (own, others) = match self {
            Self::Solid => (1, u32::MAX),
            Self::Ship(side) => (ships(side), u32::MAX),
            Self::Orbital(side) => (orbitals(side), !(ships(side) | orbitals(side))),
            Self::Dummy => (ships(Side::Player), 1),
            Self::Ghost => (0, 0),
        };
        InteractionGroups::all()
            .with_memberships(Group::from_bits_retain(own))
            .with_filter(Group::from_bits_retain(others))
    }
}

impl Physics {
    /// Its mass and its inertia tensor come from its shape.
    pub(super) fn add(&mut self, craft: &Craft, shape: ColliderBuilder, layer: Layer) -> Body {
        let body = RigidBodyBuilder::dynamic()
            .translation(craft.position)
            .linvel(craft.velocity)
            .angvel(craft.spin);
        let mut body =
            body.can_sleep(false).gyroscopic_forces_enabled(matches!(layer, Layer::Solid)).build();
        body.set_rotation(craft.rotation, false);
        self.0.insert(body, shape.restitution(0.4).collision_groups(layer.groups())).0
    }

    pub(super) fn add_fixed(&mut self, shape: ColliderBuilder) {
        self.0.insert(RigidBodyBuilder::fixed(), shape.collision_groups(Layer::Solid.groups()));
    }

    pub(super) fn remove(&mut self, body: Body) {
        self.0.remove_body(body);
    }

    pub(super) fn step(&mut self) {
        self.0.step();
    }

    #[inline]
    pub(super) fn state(&self, body: Body) -> Craft {
        let (body, mut craft) = (&self.0.bodies[body], Craft::at(Vec3::ZERO));
        (craft.position, craft.rotation) = (body.translation(), *body.rotation());
        (craft.velocity, craft.spin) = (body.linvel(), body.angvel());
        craft
    }

    #[inline]
    pub(super) fn body(&mut self, body: Body) -> &mut RigidBody {
        &mut self.0.bodies[body]
    }

    /// Every body's motion, for the hash.
    pub(super) fn states(&self) -> Vec<Craft> {
        self.0.bodies.iter().map(|(body, _)| self.state(body)).collect()
    }

    /// The first solid on a way, and the share of the way at which it is met.
    pub(super) fn cast(&self, from: Vec3, way: Vec3) -> Option<(Body, f32)> {
        let solids =
            QueryFilter::default().groups(InteractionGroups::all().with_filter(Group::GROUP_1));
        let (collider, share) = self.0.cast_ray(&Ray::new(from, way), 1.0, true, solids)?;
        Some((self.0.colliders[collider].parent()?, share))
    }

    /// A body's principal axes in the world, and its moment of inertia about each.
    pub(super) fn inertia(&self, body: Body) -> (Quat, Vec3) {
        let (body, own) =
            (&self.0.bodies[body], &self.0.bodies[body].mass_properties().local_mprops);
        (*body.rotation() * own.principal_inertia_local_frame, own.principal_inertia())
    }

    /// Takes a share of the wobble out of a tumble, as the flexing of a real body does. That costs energy and no
    /// angular momentum, so the body turns until it spins about its axis of greatest inertia.
    pub(super) fn settle(&mut self, body: Body, share: f32) {
        let ((axes, inertia), state) = (self.inertia(body), self.state(body));
        let momentum = inertia * (axes.conjugate() * state.spin);
        let lesser = (inertia.max_element() - inertia)
            / (inertia.max_element() - inertia.min_element()).max(1e-6);
        let Some((old, new)) = momentum
            .try_normalize()
            .zip((momentum * (1.0 - share * lesser.map(f32::sqrt))).try_normalize())
        else {
            return;
        };
        if old.distance_squared(new) > 1e-12 {
            let turned =
                axes * Quat::from_vec4(new.cross(old).extend(1.0 + new.dot(old))).normalize();
            let body = self.body(body);
            body.set_rotation((turned * axes.conjugate() * state.rotation).normalize(), false);
            body.set_angvel(turned * (new * momentum.length() / inertia), false);
        }
    }
}

impl Geometry for Physics {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.cast(from, to - from).map(|(_, share)| share * from.distance(to))
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.0.project_point(center, radius, true, QueryFilter::default()).is_some()
    }
}
