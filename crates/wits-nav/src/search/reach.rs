//! The ground that can be reached within a cost.

use glam::{DVec2, Vec3};

use super::estimate::Estimate;
use super::live::{LiveSearch, Spread};
use super::sightings::View;
use super::spacing::Spacing;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::{flatten, nearest_on_segment, orient};
use crate::plane::outline::{encloses, sides};
use crate::plane::rect::Rect;
use crate::query::location::Location;
use crate::tile::PolygonRef;

/// The rim is traced in about this many steps for the distance that plain ground would allow.
const RIM_STEPS: f64 = 48.0;

/// A triangle of reachable ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReachTriangle {
    /// Its corners.
    pub points: [Vec3; 3],
    /// The cost of getting to each.
    pub costs: [f32; 3],
}

/// The ground within a movement budget, as the mesh was when it was asked for.
///
/// ```
/// # use wits_nav::*;
/// # use wits_core::{Vec2, Vec3};
/// # let mut level = Level::new();
/// # level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0))?;
/// # let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
/// let knight = mesh.nearest(Vec3::new(20.0, 0.0, 20.0)).unwrap();
/// let reach = mesh.reachable(knight, 6.0, &Filter::new());
/// assert_eq!(reach.cost_to(Vec3::new(23.0, 0.0, 24.0)), Some(5.0));
/// assert_eq!(reach.cost_to(Vec3::new(27.0, 0.0, 20.0)), None);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reach {
    budget: f64,
    /// How far above or below a polygon a position may be.
    story: f32,
    polygons: Vec<Lit>,
    triangles: Vec<ReachTriangle>,
}

/// A polygon, with each way that leads straight into it and the cost at that way's eye.
#[derive(Clone, Debug)]
struct Lit {
    polygon: PolygonRef,
    outline: Vec<DVec2>,
    bounds: Rect,
    heights: [f32; 2],
    rate: f64,
    views: Vec<(View, f64)>,
}

impl Lit {
    fn cost(&self, point: DVec2) -> f64 {
        // Points worked out on a cone's side may fall just outside it.
        let sees = |view: &View| {
            let toward = point - view.eye;
            let within =
                |side: DVec2, sign: f64| sign * side.perp_dot(toward) >= -1e-9 * side.length();
            within(view.cone.right, 1.0) && within(view.cone.left, -1.0)
        };
        let costs = self
            .views
            .iter()
            .filter(|(view, _)| sees(view))
            .map(|(view, cost)| cost + self.rate * view.eye.distance(point));
        costs.fold(f64::INFINITY, f64::min)
    }

    /// A cost that no point of a convex outline is below.
    fn least_cost(&self, outline: &[DVec2]) -> f64 {
        let distance = |eye: DVec2| {
            let to_sides = sides(outline).map(|[a, b]| nearest_on_segment(a, b, eye).distance(eye));
            if encloses(outline, eye) { 0.0 } else { to_sides.fold(f64::INFINITY, f64::min) }
        };
        self.views
            .iter()
            .map(|(view, cost)| cost + self.rate * distance(view.eye))
            .fold(f64::INFINITY, f64::min)
    }
}

impl Reach {
    /// Triangles that cover the reachable ground without overlap. They are small along its rim.
    pub fn triangles(&self) -> &[ReachTriangle] {
        &self.triangles
    }

    /// Its square meters, seen from above.
    pub fn area(&self) -> f32 {
        let doubled = self
            .triangles
            .iter()
            .map(|triangle| triangle.points.map(flatten))
            .map(|[a, b, c]| orient(a, b, c));
        (doubled.fold(0.0, |sum, area| sum + area) / 2.0) as f32
    }

    /// The cost of getting to a position on the ground, if it is within the budget.
    pub fn cost_to(&self, position: Vec3) -> Option<f32> {
        let point = flatten(position);
        let on_story = |lit: &&Lit| {
            position.y >= lit.heights[0] - self.story && position.y <= lit.heights[1] + self.story
        };
        let under = self
            .polygons
            .iter()
            .filter(on_story)
            .filter(|lit| lit.bounds.contains(point) && encloses(&lit.outline, point));
        under
            .map(|lit| lit.cost(point))
            .min_by(f64::total_cmp)
            .filter(|&cost| cost <= self.budget)
            .map(|cost| cost as f32)
    }

    /// Adds the reachable part of a triangle, halving it while the rim may pass through.
    fn cover(&mut self, mesh: &NavMesh, lit: &Lit, corners: [(DVec2, f64); 3], finest: f64) {
        let turns = [0, 1, 2].map(|first| [0, 1, 2].map(|step| corners[(first + step) % 3]));
        let side = |turn: &[(DVec2, f64); 3]| turn[0].0.distance(turn[1].0);
        let [a, b, c] = turns.into_iter().fold(corners, |longest, turn| {
            if side(&turn) > side(&longest) { turn } else { longest }
        });
        let width = a.0.distance(b.0);
        // Within one polygon the cost grows no faster than its rate.
        if a.1.min(b.1).min(c.1) + lit.rate * width <= self.budget
            && a.1.max(b.1).max(c.1) <= self.budget
        {
            self.add(mesh, lit, &corners);
        } else if lit.least_cost(&[a.0, b.0, c.0]) > self.budget {
        } else if width > finest {
            let middle = a.0.midpoint(b.0);
            let middle = (middle, lit.cost(middle));
            self.cover(mesh, lit, [a, middle, c], finest);
            self.cover(mesh, lit, [middle, b, c], finest);
        } else {
            self.clip(mesh, lit, corners);
        }
    }

    fn clip(&mut self, mesh: &NavMesh, lit: &Lit, corners: [(DVec2, f64); 3]) {
        let mut kept = Vec::with_capacity(4);
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            kept.extend((from.1 <= self.budget).then_some(from));
            if (from.1 <= self.budget) != (to.1 <= self.budget) {
                let (mut inside, mut outside) =
                    if from.1 <= self.budget { (from, to) } else { (to, from) };
                for _ in 0..10 {
                    let middle = inside.0.midpoint(outside.0);
                    let middle = (middle, lit.cost(middle));
                    *(if middle.1 <= self.budget { &mut inside } else { &mut outside }) = middle;
                }
                kept.push(inside);
            }
        }
        self.add(mesh, lit, &kept);
    }

    fn add(&mut self, mesh: &NavMesh, lit: &Lit, outline: &[(DVec2, f64)]) {
        for pair in outline.windows(2).skip(1) {
            let corners = [outline[0], pair[0], pair[1]];
            let points = corners.map(|(point, _)| mesh.place(lit.polygon, point).position());
            self.triangles
                .push(ReachTriangle { points, costs: corners.map(|(_, cost)| cost as f32) });
        }
    }
}

impl NavMesh {
    /// The ground that costs at most `budget` to get to from a place, by walking and by links.
    ///
    /// Costs are exact on uniform ground, and a little high where the way crosses between costs.
    pub fn reachable(&self, from: Location, budget: f32, filter: &Filter) -> Reach {
        let mut reach = Reach {
            budget: budget.min(f32::MAX).into(),
            story: self.settings().height / 2.0,
            ..Reach::default()
        };
        let from = self
            .refresh(from)
            .filter(|from| budget >= 0.0 && self.rate(from.polygon, filter).is_finite());
        let Some(from) = from else { return reach };
        let extent = self.tile_grid.bounds().max.distance(self.tile_grid.bounds().min);
        let finest = (reach.budget.min(extent) / RIM_STEPS).max(0.01);

        let spacing =
            Spacing { center: from.point, radius: finest * RIM_STEPS, step: finest.min(1.0) };
        let mut views = self.views_within(from, reach.budget, spacing, filter);
        views.sort_by_key(|(view, _)| view.polygon);
        for views in views.chunk_by(|a, b| a.0.polygon == b.0.polygon) {
            let polygon = views[0].0.polygon;
            let outline: Vec<_> = self.sides(polygon).map(|(_, edge, _)| edge.point).collect();
            let (heights, rate) =
                (self.polygon(polygon).height_range, self.rate(polygon, filter).into());
            let lit = Lit {
                polygon,
                bounds: Rect::of(outline.iter().copied()),
                outline,
                heights,
                rate,
                views: views.to_vec(),
            };
            let corners: Vec<_> =
                lit.outline.iter().map(|&point| (point, lit.cost(point))).collect();
            for pair in
                corners.windows(2).filter(|pair| orient(corners[0].0, pair[0].0, pair[1].0) > 0.0)
            {
                reach.cover(self, &lit, [corners[0], pair[0], pair[1]], finest);
            }
            reach.polygons.push(lit);
        }
        reach
    }

    /// The views that can show a point within `budget`, each with the cost at its eye.
    fn views_within(
        &self,
        from: Location,
        budget: f64,
        spacing: Spacing,
        filter: &Filter,
    ) -> Vec<(View, f64)> {
        let mut search = LiveSearch::default();
        search.views = Some(Vec::new());
        search.start(
            self,
            from,
            filter,
            Spread { estimate: Estimate::default(), backward: false, spacing },
        );
        let mut views = Vec::new();
        while search.frontier() <= budget {
            let (_, cost) = search.step(self, filter);
            let near = |view: &View| {
                cost + f64::from(self.rate(view.polygon, filter))
                    * self.closest_in(view.polygon, view.eye).distance(view.eye)
                    <= budget
            };
            views.extend(
                search
                    .views
                    .iter_mut()
                    .flat_map(|views| views.drain(..))
                    .filter(near)
                    .map(|view| (view, cost)),
            );
        }
        views
    }
}
