//! Follows a straight line over the ground, from polygon to polygon.
//!
//! Paths graze corners and run along edges, so a vertex within a slack of the line counts as on it,
//! and along an edge between two costs the cheaper holds.

use glam::DVec2;

use super::location::Location;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::cross;
use crate::tile::PolygonRef;

/// The slack for points that Wits worked out itself, in meters.
pub(crate) const SLACK: f64 = 1e-7;
/// The slack for points that have been through a `Vec3`.
pub(crate) const PUBLIC_SLACK: f64 = 1e-3;

/// The part of a walk that lies in one polygon.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub(crate) polygon: PolygonRef,
    pub(crate) ends: [DVec2; 2],
    pub(crate) rate: f32,
}

/// Where a walk ended.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) polygon: PolygonRef,
    pub(crate) point: DVec2,
    pub(crate) blocked: bool,
    pub(crate) cost: f64,
    /// The polygons that it crossed.
    pub(crate) steps: u32,
}

/// Where a line leaves a polygon.
#[derive(Clone, Copy)]
struct Exit {
    polygon: PolygonRef,
    /// The distance from the line's start.
    along: f64,
    /// The side that it crosses, or `None` if it leaves at a vertex.
    side: Option<u32>,
}

struct Line {
    start: DVec2,
    direction: DVec2,
    length: f64,
    slack: f64,
}

impl NavMesh {
    /// Walks from `from` toward `to` until it arrives or is blocked, and shows `visit` each stretch.
    #[inline]
    pub(crate) fn walk(
        &self,
        from: Location,
        to: DVec2,
        slack: f64,
        filter: &Filter,
        mut visit: impl FnMut(Stretch),
    ) -> Stop {
        let mut stop =
            Stop { polygon: from.polygon, point: from.point, blocked: false, cost: 0.0, steps: 0 };
        let length = from.point.distance(to);
        if length == 0.0 || !length.is_finite() {
            return Stop { blocked: length != 0.0, ..stop };
        }
        let line = Line { start: from.point, direction: (to - from.point) / length, length, slack };
        let mut along = 0.0;
        let mut next = self.choose_exit(from.polygon, &line, along, filter);
        while let Some(exit) = next.filter(|_| stop.steps <= 2 * self.survey.totals.polygons) {
            let arrived = exit.along >= length - slack;
            let reached = if arrived { length } else { exit.along.max(along) };
            let point = if arrived { to } else { line.start + line.direction * reached };
            let rate = self.rate(exit.polygon, filter);
            visit(Stretch { polygon: exit.polygon, ends: [stop.point, point], rate });
            stop = Stop {
                polygon: exit.polygon,
                point,
                blocked: false,
                cost: stop.cost + f64::from(rate) * (reached - along),
                steps: stop.steps + 1,
            };
            if arrived {
                return stop;
            }
            along = reached;
            next = match exit.side {
                Some(side) => (self
                    .open_beyond(&self.tile(exit.polygon.tile).edges[side as usize], filter))
                .map(|polygon| self.exit(polygon, &line, along)),
                None => self.choose_exit(exit.polygon, &line, along, filter),
            };
        }
        Stop { blocked: true, ..stop }
    }

    /// The cost of walking straight from one place to another, and the polygons looked at.
    pub(crate) fn walk_between(
        &self,
        from: Location,
        to: Location,
        filter: &Filter,
    ) -> (Option<f64>, u32) {
        let stop = self.walk(from, to.point, SLACK, filter, |_| {});
        (self.ends_at(&stop, to, filter).then_some(stop.cost), stop.steps)
    }

    /// Whether a walk arrived at a place, and not on another story.
    pub(crate) fn ends_at(&self, stop: &Stop, place: Location, filter: &Filter) -> bool {
        !stop.blocked
            && (stop.polygon == place.polygon
                || self
                    .fan(stop.polygon, place.point, 4.0 * SLACK, filter)
                    .contains(&place.polygon))
    }

    /// The cheapest polygon in which the line goes on from a point that may lie on an edge.
    fn choose_exit(
        &self,
        polygon: PolygonRef,
        line: &Line,
        along: f64,
        filter: &Filter,
    ) -> Option<Exit> {
        let fan = self.fan(polygon, line.start + line.direction * along, 2.0 * line.slack, filter);
        let exits = fan.iter().map(|&polygon| self.exit(polygon, line, along));
        let onward = exits.filter(|exit| {
            exit.along > along + line.slack || exit.along >= line.length - line.slack
        });
        onward.min_by(|a, b| {
            self.rate(a.polygon, filter)
                .total_cmp(&self.rate(b.polygon, filter))
                .then(b.along.total_cmp(&a.along))
        })
    }

    /// Where the line leaves a polygon after `along`. Running along an edge, it stops at each vertex,
    /// because the ground on the other side may change there.
    #[inline]
    fn exit(&self, polygon: PolygonRef, line: &Line, along: f64) -> Exit {
        let tile = self.tile(polygon.tile);
        let range = tile.edge_range(polygon.index);
        let mut next_stop = f64::NEG_INFINITY;
        let mut stop_at = |stop: f64| {
            let both_ahead = stop.min(next_stop) > along + line.slack;
            next_stop = if both_ahead { stop.min(next_stop) } else { stop.max(next_stop) };
        };
        let mut side = range.end - 1;
        let mut from = tile.edges[side as usize].point - line.start;
        let mut from_offset = cross(line.direction, from);
        for (index, edge) in range.zip(tile.edges_of(polygon.index)) {
            let to = edge.point - line.start;
            let to_offset = cross(line.direction, to);
            let clear = [from_offset < -line.slack, to_offset > line.slack];
            if from_offset < 0.0 && to_offset > 0.0 && (clear[0] || clear[1]) {
                let crossing = (from + (to - from) * (from_offset / (from_offset - to_offset)))
                    .dot(line.direction);
                if clear[0] && clear[1] {
                    return Exit { polygon, along: crossing, side: Some(side) };
                }
                // Past a vertex that it grazed, the line may stay inside for a good while.
                if crossing > if clear[0] { to } else { from }.dot(line.direction) {
                    stop_at(crossing);
                }
            }
            if to_offset.abs() <= line.slack {
                stop_at(to.dot(line.direction));
            }
            (side, from, from_offset) = (index, to, to_offset);
        }
        Exit { polygon, along: next_stop, side: None }
    }
}
