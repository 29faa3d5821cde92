//! Debug lines, for gizmos or any other way to draw.

use bevy_math::Vec3;
use wits::Placement;

use crate::{Ai, ToBevy};

/// What a line of [`Ai::debug_lines`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugLine {
    /// An edge of the smallest navmesh of some ground.
    Border,
    /// A part of an agent's way.
    Route,
    /// From an agent to one that it sees.
    Sight,
    /// From an agent to where it remembers another.
    Memory,
}

impl Ai {
    /// Visits the lines of the sorts that are wanted, in the world's coordinates.
    pub fn debug_lines(&self, wanted: &[DebugLine], mut visit: impl FnMut(DebugLine, [Vec3; 2])) {
        let mut draw = |sort: DebugLine, ends: [wits::Vec3; 2]| {
            if wanted.contains(&sort) {
                visit(sort, ends.map(ToBevy::to_bevy));
            }
        };
        let decks = self.world.frames().map(|frame| (frame.deck().navigation(), frame.placement()));
        let grounds = [(self.world.navigation(), Placement::IDENTITY)].into_iter().chain(decks);
        for (navigation, placement) in grounds.filter(|_| wanted.contains(&DebugLine::Border)) {
            let walls = navigation.meshes()[0].polygons().flat_map(|polygon| polygon.walls());
            walls.for_each(|ends| draw(DebugLine::Border, ends.map(|it| placement.to_world(it))));
        }
        for agent in self.world.agents() {
            let placement = agent.frame().map_or(Placement::IDENTITY, |frame| frame.placement());
            agent.route().iter().map(|&it| placement.to_world(it)).fold(
                agent.position(),
                |from, to| {
                    draw(DebugLine::Route, [from, to]);
                    to
                },
            );
            let eyes = wits::Vec3::Y * agent.senses().map_or(0.0, |senses| senses.eye_height);
            for contact in agent.contacts() {
                let sort = if contact.is_visible { DebugLine::Sight } else { DebugLine::Memory };
                draw(sort, [agent.position() + eyes, contact.position + eyes]);
            }
        }
    }
}
