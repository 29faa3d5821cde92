//! The ground that a run's picture shows: its level, or with none, the busiest frame at rest.

use wits::scenario::{Run, Scenario};
use wits::{FrameId, FramePoint, Level, NavMeshSet, Placement, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Backdrop(Option<FrameId>);

impl Backdrop {
    pub(super) fn of(run: &Run) -> Self {
        let world = run.world();
        let has_ground = world.navigation().meshes()[0].polygons().next().is_some();
        let crew = |&id: &FrameId| world.agents().filter(|it| it.place().frame == Some(id)).count();
        let frames: Vec<FrameId> = world.frames().map(|frame| frame.id()).collect();
        Self(frames.into_iter().rev().filter(|_| !has_ground).max_by_key(crew))
    }

    pub(super) fn name(self, run: &Run) -> Option<&str> {
        Some(run.world().frame(self.0?).ok()?.name())
    }

    fn placement(self, run: &Run) -> Placement {
        let frame = self.0.and_then(|id| run.world().frame(id).ok());
        frame.map_or(Placement::IDENTITY, |frame| frame.placement())
    }

    /// A point of the world, as the picture has it.
    pub(super) fn point(self, run: &Run, point: Vec3) -> Vec3 {
        self.placement(run).to_local(point)
    }

    pub(super) fn direction(self, run: &Run, direction: Vec3) -> Vec3 {
        self.placement(run).turn_to_local(direction)
    }

    /// Whether an agent there walks the mesh that is drawn.
    pub(super) fn holds(self, place: FramePoint) -> bool {
        place.frame == self.0
    }

    pub(super) fn navigation(self, run: &Run) -> &NavMeshSet {
        let frame = self.0.and_then(|id| run.world().frame(id).ok());
        frame.map_or(run.world().navigation(), |frame| frame.deck().navigation())
    }

    pub(super) fn level<'a>(self, scenario: &'a Scenario, run: &'a Run) -> Option<&'a Level> {
        self.0.map_or(run.level(), |frame| scenario.level_of(frame))
    }
}
