//! Where entities are. Bevy updates `GlobalTransform` once a frame, which is too late for a tick.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Affine3A;
use bevy_transform::prelude::Transform;

use crate::NavFrame;

type Node = (Option<&'static Transform>, Option<&'static ChildOf>, Has<NavFrame>);

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's>(Query<'w, 's, Node>);

impl Hierarchy<'_, '_> {
    pub(crate) fn parent(&self, entity: Entity) -> Option<Entity> {
        Some(self.0.get(entity).ok()?.1?.parent())
    }

    /// It and its ancestors. A hierarchy can be made into a ring, so there is an end to them.
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        const DEEPEST: usize = 1024;
        std::iter::successors(Some(entity), |&child| self.parent(child)).take(DEEPEST)
    }

    pub(crate) fn is_frame(&self, entity: Entity) -> bool {
        self.0.get(entity).is_ok_and(|(.., is_frame)| is_frame)
    }

    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.0.contains(entity)
    }

    fn product(&self, lineage: impl Iterator<Item = Entity>) -> Affine3A {
        let transforms = lineage.filter_map(|entity| self.0.get(entity).ok()?.0);
        transforms.fold(Affine3A::IDENTITY, |inner, outer| outer.compute_affine() * inner)
    }

    pub(crate) fn in_world(&self, entity: Entity) -> Affine3A {
        self.product(self.lineage(entity))
    }

    /// The frame that it is or belongs to, if any, and its place in that frame's coordinates. Those are in
    /// meters, so they take in the frame's scale.
    pub(crate) fn on_ground(&self, entity: Entity) -> (Option<Entity>, Affine3A) {
        let frame = self.lineage(entity).find(|&it| self.is_frame(it));
        let own = self.product(self.lineage(entity).take_while(|&it| Some(it) != frame));
        let scales = frame.into_iter().flat_map(|it| self.lineage(it));
        let scales = scales.filter_map(|it| Some(self.0.get(it).ok()?.0?.scale));
        (frame, Affine3A::from_scale(scales.product()) * own)
    }
}
