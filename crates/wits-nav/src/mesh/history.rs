//! Where the mesh changed lately, so that an agent searches again only if its route was touched.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::NavMesh;
use crate::ground::Filter;
use crate::plane::lattice::flatten;
use crate::plane::outline::nears;
use crate::plane::rect::Rect;
use crate::query::walk::PUBLIC_SLACK;
use crate::tile::source::Source;

/// How many outlines are remembered. A route older than those counts as touched.
const REMEMBERED: usize = 512;
/// A route this close to a change is touched by it: one that bends around an obstacle is.
const NEAR: f64 = 0.1;

#[derive(Debug, Serialize, Deserialize)]
struct Change {
    revision: u64,
    outline: Vec<DVec2>,
    heights: [f32; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    revision: u64,
    /// The latest revision of which something has been forgotten.
    forgotten: u64,
    changes: VecDeque<Arc<Change>>,
}

impl History {
    pub(crate) fn begin_revision(&mut self) {
        self.revision = self.revision.saturating_add(1);
    }

    pub(crate) fn note(&mut self, outline: Vec<DVec2>, heights: [f32; 2]) {
        if self.changes.len() >= REMEMBERED {
            self.forgotten =
                self.changes.pop_front().map_or(self.forgotten, |change| change.revision);
        }
        self.changes.push_back(Arc::new(Change { revision: self.revision, outline, heights }));
    }

    pub(crate) fn note_point(&mut self, point: Vec3) {
        self.note(vec![flatten(point)], [f32::NEG_INFINITY, f32::INFINITY]);
    }

    pub(crate) fn note_tile(&mut self, old: &Source, new: &Source) {
        let rect = old.bounds.union(new.bounds);
        if !rect.is_empty() {
            self.note(rect.corners().to_vec(), [f32::NEG_INFINITY, f32::INFINITY]);
        }
    }
}

impl NavMesh {
    /// A number that grows with each change to the mesh.
    pub fn revision(&self) -> u64 {
        self.history.revision
    }

    /// Whether any change after revision `since` touched a route, given as its points on the ground.
    ///
    /// An obstacle or area touches the routes that cross or skirt it on its own story, a link those
    /// that pass its ends, and a rebaked, loaded or dropped tile all that enter it.
    pub fn changed_along(&self, since: u64, route: &[Vec3]) -> bool {
        let History { revision, forgotten, changes } = &self.history;
        if since < *forgotten || since > *revision {
            return true;
        }
        let segments = || {
            route.windows(2).map(|pair| [pair[0], pair[1]]).chain(route.last().map(|&end| [end; 2]))
        };
        changes.iter().rev().take_while(|change| change.revision > since).any(|change| {
            let bounds = Rect::of(change.outline.iter().copied()).grown(NEAR);
            segments().any(|segment| {
                Rect::of(segment.map(flatten)).overlaps(bounds) && self.touches(change, segment)
            })
        })
    }

    fn touches(&self, change: &Change, [from, to]: [Vec3; 2]) -> bool {
        if !nears(&change.outline, [from, to].map(flatten), NEAR) {
            return false;
        }
        // The ends of a segment do not tell its height between them, so follow the ground.
        let Some(start) = self.nearest(from) else { return true };
        let mut touched = start.point.distance(flatten(from)) > NEAR;
        let stop = self.walk(start, flatten(to), PUBLIC_SLACK, &Filter::new(), |stretch| {
            let [low, high] = self.polygon(stretch.polygon).height_range;
            touched |= low <= change.heights[1]
                && high >= change.heights[0]
                && nears(&change.outline, stretch.ends, NEAR);
        });
        touched || stop.blocked
    }
}
