//! Cuts a tile's polygons along the outlines of areas and obstacles.
//!
//! The result depends only on the baked tile and the list of cutters, never on the order in which
//! they came and went. Each baked face is triangulated anew with the outlines that cross it.

use glam::DVec2;

use super::cutter::Cutter;
use super::sheet::{Sheet, SheetBuilder, Side, Vertex};
use super::source::Source;
use crate::ground::Ground;
use crate::plane::convex::merge;
use crate::plane::lattice::{compare, cut_point, nearest_fraction, orient, segments_cross, snap};
use crate::plane::outline::sides;
use crate::plane::rect::Rect;
use crate::plane::triangulation::{NONE, Triangulation, UNTAGGED};

/// An outline that passes this close to a corner of another is led through it, in meters. Outlines
/// that share a line then share its edges, with no sliver between them.
const TOUCH: f64 = 2e-4;

/// What the cutters do to one face.
#[derive(Default)]
struct FaceCut<'a> {
    cutters: Vec<&'a Cutter>,
    /// The parts of their outlines that lie in the face.
    segments: Vec<[DVec2; 2]>,
}

impl FaceCut<'_> {
    /// A label has two digits in this base: the area that multiplies, and the one that lays ground.
    fn base(&self) -> u32 {
        self.cutters.len() as u32 + 1
    }

    /// The ground of the area with this number, counted from 1.
    fn ground(&self, number: u32) -> Option<&Ground> {
        self.cutters.get(number.checked_sub(1)? as usize)?.ground.as_ref()
    }
}

/// One stretch of a baked edge, between two points at which it is cut.
struct RimEdge {
    start: Vertex,
    key: Option<u64>,
}

/// Applies `cutters` in order: where two lay ground, the later one holds.
pub(crate) fn cut(source: &Source, cutters: &[&Cutter]) -> Sheet {
    let baked = &source.sheet;
    if cutters.is_empty() {
        return baked.clone();
    }
    let mut splits = Vec::new();
    let cuts: Vec<_> = baked
        .face_numbers()
        .map(|face| clip_outlines(source, face, cutters, &mut splits))
        .collect();
    splits.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(compare(a.1, b.1)));
    splits.dedup();

    let mut cutting = Cutting {
        source,
        builder: SheetBuilder::default(),
        triangles: Triangulation::default(),
        rim: Vec::new(),
    };
    for (face, cut) in baked.face_numbers().zip(&cuts) {
        cutting.trace_rim(face, &splits);
        if cut.segments.is_empty() {
            cutting.keep_whole(face, cut)
        } else {
            cutting.divide(face, cut)
        }
    }
    cutting.builder.finish()
}

/// The number under which both faces at an edge know it.
fn shared_number(edge: u32, side: Side) -> u32 {
    if let Side::Twin(twin) = side { edge.min(twin) } else { edge }
}

/// Finds the parts of the outlines within a face, and notes where they split its edges.
fn clip_outlines<'a>(
    source: &Source,
    face: u32,
    cutters: &[&'a Cutter],
    splits: &mut Vec<(u32, DVec2)>,
) -> FaceCut<'a> {
    let sheet = &source.sheet;
    let rect = sheet.rect(face);
    let mut cut = FaceCut::default();
    cut.cutters.extend(cutters.iter().filter(|cutter| cutter.bounds.overlaps(rect)));
    if !cut.cutters.is_empty() {
        let heights = sheet.height_range(face, &source.layers);
        cut.cutters.retain(|cutter| cutter.reaches_heights(heights));
    }
    let inside =
        |point: &DVec2| sheet.edges(face).all(|(_, [a, b])| orient(a.point, b.point, *point) > 0.0);
    let mut points = Vec::new();
    for segment in cut.cutters.iter().flat_map(|cutter| sides(&cutter.outline)) {
        if !Rect::of(segment).overlaps(rect) {
            continue;
        }
        points.clear();
        points.extend(segment.into_iter().filter(inside));
        for (edge, [a, b]) in sheet.edges(face) {
            if let Some(point) = cut_point([a.point, b.point], segment) {
                points.push(point);
                if point != a.point && point != b.point {
                    splits.push((shared_number(edge, a.side), point));
                }
            }
        }
        let along = |point: &DVec2| (*point - segment[0]).dot(segment[1] - segment[0]);
        points.sort_by(|a, b| along(a).total_cmp(&along(b)));
        if let [first, .., last] = points[..]
            && first != last
        {
            cut.segments.push([first, last]);
        }
    }
    cut
}

struct Cutting<'a> {
    source: &'a Source,
    builder: SheetBuilder,
    triangles: Triangulation,
    rim: Vec<RimEdge>,
}

impl Cutting<'_> {
    fn height(&self, face: u32, point: DVec2) -> f32 {
        self.source.sheet.height(face, point, &self.source.layers)
    }

    /// Lists the face's edges with the splits put in, keyed so that both sides find each other.
    fn trace_rim(&mut self, face: u32, splits: &[(u32, DVec2)]) {
        self.rim.clear();
        for (edge, [start, end]) in self.source.sheet.edges(face) {
            let number = shared_number(edge, start.side);
            let splits = &splits[splits.partition_point(|split| split.0 < number)..];
            let count = splits.iter().take_while(|split| split.0 == number).count();
            let forward = compare(start.point, end.point).is_lt();
            let side = if start.side == Side::Border { Side::Border } else { Side::Wall };
            for step in 0..=count {
                let stretch = if forward { step } else { count - step };
                let key = matches!(start.side, Side::Twin(_))
                    .then_some(u64::from(number) << 32 | stretch as u64);
                let mut start = Vertex { side, ..start };
                if step > 0 {
                    start.point = splits[stretch - usize::from(forward)].1;
                    start.y = self.height(face, start.point);
                }
                self.rim.push(RimEdge { start, key });
            }
        }
    }

    /// What covers the polygon with these corners: [`NONE`] for an obstacle, else the last
    /// area of each sort, as [`FaceCut::base`] says.
    fn label(&self, face: u32, cut: &FaceCut, corners: impl Iterator<Item = DVec2> + Clone) -> u32 {
        let center = corners.clone().sum::<DVec2>() / corners.clone().count() as f64;
        let mut last = [0, 0];
        for (number, cutter) in
            (1..).zip(&cut.cutters).filter(|(_, cutter)| cutter.covers(center, corners.clone()))
        {
            let y = self.height(face, center);
            if cutter.ground.is_some() {
                if cutter.reaches_heights([y, y]) {
                    last[usize::from(cutter.multiplies)] = number;
                }
                continue;
            }
            let heights = corners.clone().map(|corner| self.height(face, corner));
            if cutter
                .reaches_heights(heights.fold([y, y], |[low, high], y| [low.min(y), high.max(y)]))
            {
                return NONE;
            }
        }
        cut.base().wrapping_mul(last[1]).wrapping_add(last[0])
    }

    fn close(builder: &mut SheetBuilder, sheet: &Sheet, face: u32, cut: &FaceCut, label: u32) {
        let baked = &sheet.faces[face as usize];
        let laid = cut.ground(label % cut.base()).unwrap_or(&sheet.grounds[baked.ground as usize]);
        let multiplied = cut.ground(label / cut.base()).map(|factor| laid.times(factor.cost()));
        builder.close(multiplied.as_ref().unwrap_or(laid), baked.layer, Some(face));
    }

    fn keep_whole(&mut self, face: u32, cut: &FaceCut) {
        let corners = self.rim.iter().map(|edge| edge.start.point);
        let label = if cut.cutters.is_empty() { 0 } else { self.label(face, cut, corners) };
        if label != NONE {
            for RimEdge { start, key } in &self.rim {
                self.builder.vertex(start.point, start.y, start.side, *key);
            }
            Self::close(&mut self.builder, &self.source.sheet, face, cut, label);
        }
    }

    fn divide(&mut self, face: u32, cut: &FaceCut) {
        self.triangulate(face, &cut.segments);
        let mut labels = self.triangles.flood(|_| Some(0), |tag| tag < UNTAGGED);
        for (base, label) in (0..).step_by(3).zip(&mut labels).filter(|(_, label)| **label != NONE)
        {
            *label = self.label(face, cut, (base..base + 3).map(|edge| self.triangles.start(edge)));
        }
        let Self { source, builder, triangles, rim } = self;
        merge(triangles, &labels, |label, ring| {
            for &edge in ring {
                if let Some(RimEdge { start, key }) = rim.get(triangles.tag(edge) as usize) {
                    builder.vertex(start.point, start.y, start.side, *key);
                } else {
                    let point = triangles.start(edge);
                    let key =
                        1 << 63 | u64::from(face) << 32 | u64::from(edge.min(triangles.twin(edge)));
                    builder.vertex(
                        point,
                        source.sheet.height(face, point, &source.layers),
                        Side::Wall,
                        Some(key),
                    );
                }
            }
            Self::close(builder, &source.sheet, face, cut, label);
        });
    }

    /// Triangulates the rim, tagged by its place in `self.rim`, and the segments inside it.
    fn triangulate(&mut self, face: u32, segments: &[[DVec2; 2]]) {
        let sheet = &self.source.sheet;
        let triangles = &mut self.triangles;
        triangles.reset(sheet.rect(face));
        let rim: Vec<_> = self.rim.iter().map(|edge| triangles.insert(edge.start.point)).collect();

        // Each stop is a segment, how far along it, and the vertex there.
        let mut stops: Vec<(usize, f64, u32)> = Vec::new();
        for (i, &[a, b]) in segments.iter().enumerate() {
            stops.extend([(i, 0.0, triangles.insert(a)), (i, 1.0, triangles.insert(b))]);
            let near = Rect::of([a, b]).grown(TOUCH);
            for (j, &[c, d]) in segments[..i]
                .iter()
                .enumerate()
                .filter(|(_, other)| Rect::of(**other).overlaps(near))
            {
                let earlier_stops = stops.len();
                for (number, [from, to], end) in
                    [(i, [a, b], c), (i, [a, b], d), (j, [c, d], a), (j, [c, d], b)]
                {
                    let along = nearest_fraction(from, to, end);
                    if along > 0.0 && along < 1.0 && from.lerp(to, along).distance(end) < TOUCH {
                        stops.push((number, along, triangles.insert(end)));
                    }
                }
                if stops.len() > earlier_stops || !segments_cross([a, b], [c, d]) {
                    continue;
                }
                let here = orient(c, d, a) / (orient(c, d, a) - orient(c, d, b));
                let there = orient(a, b, c) / (orient(a, b, c) - orient(a, b, d));
                let point = snap(a + (b - a) * here);
                if sheet.edges(face).all(|(_, [p, q])| orient(p.point, q.point, point) > 0.0) {
                    let vertex = triangles.insert(point);
                    stops.extend([(i, here, vertex), (j, there, vertex)]);
                }
            }
        }
        stops.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        for (number, &vertex) in rim.iter().enumerate() {
            triangles.constrain(vertex, rim[(number + 1) % rim.len()], [number as u32, UNTAGGED]);
        }
        for pair in stops.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            triangles.constrain(pair[0].2, pair[1].2, [UNTAGGED; 2]);
        }
    }
}
