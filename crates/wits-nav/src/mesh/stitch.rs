//! Joins tiles and layers along their borders.
//!
//! Each side of a border first takes in the other side's vertices. Then every edge has at most one
//! twin, with the same ends, and searches need no special case for seams.

use std::sync::Arc;

use glam::DVec2;

use super::NavMesh;
use crate::plane::lattice::{compare, is_past_straight, orient};
use crate::plane::rect::Rect;
use crate::threads::map_light;
use crate::tile::sheet::Side;
use crate::tile::surface::Border;
use crate::tile::{Edge, EdgeRef, Join, Layout, Tile};

impl NavMesh {
    /// Brings the edges in and around the `changed` tiles up to date with their new surfaces.
    pub(super) fn stitch(&mut self, changed: &[u32], vacated: &[Rect]) {
        let near = self.with_neighbors(changed, vacated);
        let layouts = map_light(&near, |&tile| {
            let splits = self.splits(tile);
            let stale =
                changed.binary_search(&tile).is_ok() || splits != self.tile(tile).layout.splits;
            stale.then(|| lay_out(self.tile(tile), tile, splits))
        });
        let mut renumbered = Vec::new();
        for (&tile, (layout, edges)) in
            near.iter().zip(layouts).filter_map(|(tile, laid)| Some((tile, laid?)))
        {
            (self.tiles[tile as usize].layout, self.tiles[tile as usize].edges) =
                (Arc::new(layout), edges.into());
            renumbered.push(tile);
        }

        let affected = self.with_neighbors(&renumbered, vacated);
        let twinned = map_light(&affected, |&tile| self.pair_borders(tile));
        for (&tile, (edits, joins)) in affected.iter().zip(twinned) {
            self.tiles[tile as usize].joins = joins.into();
            self.apply(tile, &edits);
        }
        let outlined = map_light(&affected, |&tile| self.follow_walls(tile));
        for (&tile, edits) in affected.iter().zip(outlined) {
            self.apply(tile, &edits);
        }
    }

    /// Writes edges, so that a tile which a snapshot shares is copied only if it differs.
    fn apply(&mut self, tile: u32, edits: &[(u32, Edge)]) {
        if !edits.is_empty() {
            let edges = Arc::make_mut(&mut self.tiles[tile as usize].edges);
            edits.iter().for_each(|&(index, edge)| edges[index as usize] = edge);
        }
    }

    fn with_neighbors(&self, tiles: &[u32], also: &[Rect]) -> Vec<u32> {
        let mut found = tiles.to_vec();
        for rect in tiles.iter().map(|&tile| self.tile_grid.rect(tile)).chain(also.iter().copied())
        {
            self.tile_grid.overlapping(rect, |tile| found.push(tile));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// How far apart in height two polygons are at a point, if they are close enough to be joined.
    fn step_between(&self, one: (&Tile, u32), other: (&Tile, u32), point: DVec2) -> Option<f32> {
        let step = (one.0.height(one.1, point) - other.0.height(other.1, point)).abs();
        (step <= self.settings.climb + 2.0 * self.settings.cell_height).then_some(step)
    }

    /// The ends of other borders that lie within a tile's own, in the order of its edges.
    fn splits(&self, tile: u32) -> Vec<(u32, DVec2)> {
        let own = self.tile(tile);
        let mut splits = Vec::new();
        let mut facing: Vec<&Border> = Vec::new();
        self.tile_grid.overlapping(own.source.bounds, |other| {
            let other = self.tile(other);
            let touches = |border: &&Border| Rect::of(border.ends).overlaps(own.source.bounds);
            facing.clear();
            facing.extend(other.surface.borders.iter().filter(touches));
            for border in own
                .surface
                .borders
                .iter()
                .filter(|border| Rect::of(border.ends).overlaps(other.source.bounds))
            {
                let [a, b] = border.ends;
                for opposite in facing
                    .iter()
                    .filter(|opposite| opposite.ends.iter().all(|&end| orient(a, b, end) == 0.0))
                {
                    let [d, c] = opposite.ends;
                    let before = |p: DVec2, q: DVec2| compare(p, q) == compare(a, b);
                    let (start, end) =
                        (if before(a, c) { c } else { a }, if before(d, b) { d } else { b });
                    if [start, end] != [a, b]
                        && before(start, end)
                        && self
                            .step_between(
                                (own, border.polygon),
                                (other, opposite.polygon),
                                start.midpoint(end),
                            )
                            .is_some()
                    {
                        splits.extend(
                            [start, end]
                                .into_iter()
                                .filter(|&point| point != a && point != b)
                                .map(|point| (border.edge, point)),
                        );
                    }
                }
            }
        });
        let from_start = |&(edge, point): &(u32, DVec2)| {
            point.distance_squared(own.surface.sheet.vertices[edge as usize].point)
        };
        splits.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(from_start(a).total_cmp(&from_start(b))));
        splits.dedup();
        splits
    }

    /// The border edge that runs the other way between the same ends, nearest in height.
    fn opposite(&self, edge: EdgeRef) -> Option<EdgeRef> {
        let [a, b] = self.ends(edge);
        let own = (self.tile(edge.tile), self.edge(edge).polygon);
        let mut best: Option<(f32, EdgeRef)> = None;
        for tile in self.tile_grid.at(b).filter(|&tile| self.tile_grid.rect(tile).contains(a)) {
            let other = self.tile(tile);
            let start = |index: &u32| other.edges[*index as usize].point;
            let borders = &other.layout.borders;
            let from = borders.partition_point(|index| compare(start(index), b).is_lt());
            for candidate in borders[from..]
                .iter()
                .take_while(|index| start(index) == b)
                .map(|&index| EdgeRef { tile, index })
            {
                if self.ends(candidate)[1] == a
                    && let Some(step) =
                        self.step_between(own, (other, self.edge(candidate).polygon), a.midpoint(b))
                    && best.is_none_or(|(least, _)| step < least)
                {
                    best = Some((step, candidate));
                }
            }
        }
        best.map(|(_, edge)| edge)
    }

    /// Finds the twin of each border edge, or makes it a wall.
    fn pair_borders(&self, tile: u32) -> (Vec<(u32, Edge)>, Vec<Join>) {
        let (mut edits, mut joins) = (Vec::new(), Vec::new());
        for here in self.tile(tile).layout.borders.iter().map(|&index| EdgeRef { tile, index }) {
            let old = *self.edge(here);
            let new = match self.opposite(here).filter(|&twin| self.opposite(twin) == Some(here)) {
                Some(twin) => {
                    let [piece, other_piece] =
                        [here, twin].map(|edge| self.polygon(self.polygon_of(edge)).piece);
                    joins.push(Join { piece, tile: twin.tile, other_piece });
                    Edge { across: twin, flags: 0, ..old }
                }
                None => Edge { flags: old.flags | Edge::WALL, ..old },
            };
            edits.extend((new != old).then_some((here.index, new)));
        }
        joins.sort_unstable();
        joins.dedup();
        (edits, joins)
    }

    /// Chains each wall to the next, and marks the corners.
    fn follow_walls(&self, tile: u32) -> Vec<(u32, Edge)> {
        let walls = (0..).zip(self.tile(tile).edges.iter()).filter(|(_, edge)| edge.is_wall());
        let follow = |(index, &old): (u32, &Edge)| {
            let wall = EdgeRef { tile, index };
            let (across, ends_at_corner) = self.turn_after(wall);
            let (_, starts_at_corner) = self.turn_after(self.arriving_barrier(wall, Edge::is_wall));
            let corners = u16::from(starts_at_corner) * Edge::STARTS_AT_CORNER
                + u16::from(ends_at_corner) * Edge::ENDS_AT_CORNER;
            Some((index, Edge { across, flags: Edge::WALL | corners, ..old }))
                .filter(|(_, new)| *new != old)
        };
        walls.filter_map(follow).collect()
    }

    /// The wall that follows `wall`, and whether the ground between them spans more than half a turn.
    fn turn_after(&self, wall: EdgeRef) -> (EdgeRef, bool) {
        let [start, end] = self.ends(wall);
        self.spokes_clockwise(self.next_edge(wall), Edge::is_wall).fold(
            (wall, false),
            |(_, corner), spoke| {
                (spoke, corner || is_past_straight(end - start, self.ends(spoke)[1] - end))
            },
        )
    }
}

/// Numbers a tile's edges with the splits put in. Its borders start out as walls.
fn lay_out(tile: &Tile, number: u32, splits: Vec<(u32, DVec2)>) -> (Layout, Vec<Edge>) {
    let sheet = &tile.surface.sheet;
    let renumber = |edge: u32| edge + splits.partition_point(|split| split.0 < edge) as u32;
    let mut layout = Layout::default();
    let mut edges: Vec<Edge> = Vec::with_capacity(sheet.vertices.len() + splits.len());
    let mut waiting = splits.iter().peekable();
    for polygon in sheet.face_numbers() {
        let first = edges.len();
        layout.starts.push(first as u32);
        for (index, [vertex, _]) in sheet.edges(polygon) {
            let (across, flags) = match vertex.side {
                Side::Twin(twin) => (renumber(twin), 0),
                Side::Wall | Side::Border => (0, Edge::WALL),
            };
            let inserted = std::iter::from_fn(|| waiting.next_if(|split| split.0 == index));
            for (point, y) in std::iter::once((vertex.point, vertex.y))
                .chain(inserted.map(|&(_, point)| (point, tile.height(polygon, point))))
            {
                layout.borders.extend((vertex.side == Side::Border).then_some(edges.len() as u32));
                layout.heights.push(y);
                edges.push(Edge {
                    point,
                    across: EdgeRef { tile: number, index: across },
                    polygon,
                    step: 1,
                    flags,
                });
            }
        }
        let last = edges.len() - 1;
        edges[last].step = -((last - first) as i16);
    }
    layout.starts.push(edges.len() as u32);
    layout.borders.sort_by(|&a, &b| compare(edges[a as usize].point, edges[b as usize].point));
    (Layout { splits, ..layout }, edges)
}
