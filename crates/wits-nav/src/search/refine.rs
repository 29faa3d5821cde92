//! Moves a route's crossings between costs to where they are cheapest.
//!
//! Each move is priced by walking the ground, so the route stays walkable and only gets cheaper.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::route::Waypoint;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::snap;
use crate::query::location::Location;
use crate::query::walk::SLACK;

const MOST_ROUNDS: usize = 4;
const MOST_SWEEPS: usize = 40;
/// A gain below this share of the cost is not worth another sweep or round.
const WORTHWHILE: f64 = 1e-5;

/// A place that a point could move to, with the cheapest way from the start to there.
#[derive(Clone, Copy)]
struct Choice {
    place: Location,
    total: f64,
    /// The choice for the point before.
    from: usize,
}

#[derive(Default)]
pub(crate) struct Refiner {
    /// The walked part of the route that is being refined.
    points: Vec<Location>,
    /// The cost from each point to the next.
    costs: Vec<f64>,
    spare: Vec<Location>,
    choices: Vec<SmallVec<[Choice; 5]>>,
    refined: Vec<Waypoint>,
}

struct Pricing<'a> {
    mesh: &'a NavMesh,
    filter: &'a Filter,
    work: &'a mut u64,
}

impl Pricing<'_> {
    fn between(&mut self, from: Location, to: Location) -> Option<f64> {
        let (cost, steps) = self.mesh.walk_between(from, to, self.filter);
        *self.work += 4 + 2 * u64::from(steps);
        cost
    }

    /// A point's own place, and those `step` away along each edge between costs that it lies on.
    fn moves(&self, place: Location, step: f64) -> SmallVec<[DVec2; 5]> {
        let Self { mesh, filter, .. } = *self;
        let mut moves: SmallVec<[DVec2; 5]> = smallvec![place.point];
        let fan = mesh.fan(place.polygon, place.point, 4.0 * SLACK, filter);
        for (side, edge, ends) in mesh.sides_near(&fan, place.point, 4.0 * SLACK) {
            if mesh.open_beyond(edge, filter).is_some_and(|other| {
                mesh.rate(other, filter) < mesh.rate(mesh.polygon_of(side), filter)
            }) {
                // Stopping at the edge's end lets the next sweep turn onto the edge beyond.
                let ends = ends.into_iter().filter(|end| end.distance(place.point) > 4.0 * SLACK);
                moves.extend(ends.map(|end| snap(place.point.move_towards(end, step))));
            }
        }
        moves
    }
}

impl Refiner {
    /// Improves a route whose crossings were chosen among points `spacing` apart. Returns its cost.
    pub(crate) fn refine(
        &mut self,
        mesh: &NavMesh,
        filter: &Filter,
        route: &mut Vec<Waypoint>,
        spacing: f64,
        work: &mut u64,
    ) -> f64 {
        let mut pricing = Pricing { mesh, filter, work };
        let mut total = 0.0;
        self.refined.clear();
        for walked in route.split_inclusive(|waypoint| waypoint.link.is_some()) {
            self.points.clear();
            self.points.extend(walked.iter().map(|waypoint| waypoint.place));
            total += self.improve(&mut pricing, spacing);
            self.refined.extend(self.points.iter().map(|&place| Waypoint::from(place)));
            if let (Some(last), Some(end)) =
                (self.refined.last_mut(), walked[walked.len() - 1].link)
            {
                last.link = Some(end);
                total += f64::from(mesh.links.cost_from(end, filter).unwrap_or(0.0));
            }
        }
        std::mem::swap(route, &mut self.refined);
        total
    }

    fn improve(&mut self, pricing: &mut Pricing, spacing: f64) -> f64 {
        self.price(pricing);
        self.cut_corners(pricing);
        for _ in 0..MOST_ROUNDS {
            let before = self.total();
            self.split_at_crossings(pricing);
            self.price(pricing);
            self.slide(pricing, spacing);
            self.cut_corners(pricing);
            if before - self.total() <= 10.0 * WORTHWHILE * before {
                break;
            }
        }
        self.total()
    }

    fn total(&self) -> f64 {
        self.costs.iter().sum()
    }

    fn price(&mut self, pricing: &mut Pricing) {
        self.costs.clear();
        for pair in self.points.windows(2) {
            // A leg that the search saw can fail to walk only by grazing a sliver, at either end's cost.
            let seen = || {
                pair[0].point.distance(pair[1].point)
                    * f64::from(pricing.mesh.rate(pair[0].polygon, pricing.filter))
            };
            let fallback = seen();
            self.costs.push(pricing.between(pair[0], pair[1]).unwrap_or(fallback));
        }
    }

    /// Drops each point that the route is no dearer without.
    fn cut_corners(&mut self, pricing: &mut Pricing) {
        let mut index = 1;
        while index + 1 < self.points.len() {
            let through = self.costs[index - 1] + self.costs[index];
            match pricing
                .between(self.points[index - 1], self.points[index + 1])
                .filter(|&cost| cost <= through * (1.0 + 1e-7))
            {
                Some(cost) => {
                    self.points.remove(index);
                    self.costs.remove(index);
                    self.costs[index - 1] = cost;
                    index = (index - 1).max(1);
                }
                None => index += 1,
            }
        }
    }

    /// Puts a point wherever a segment passes from one cost to another.
    fn split_at_crossings(&mut self, pricing: &mut Pricing) {
        let Pricing { mesh, filter, .. } = *pricing;
        self.spare.clear();
        self.spare.push(self.points[0]);
        for pair in self.points.windows(2) {
            let mut rate = None;
            mesh.walk(pair[0], pair[1].point, SLACK, filter, |stretch| {
                if rate.replace(stretch.rate).is_some_and(|before| before != stretch.rate) {
                    self.spare.push(mesh.place(stretch.polygon, snap(stretch.ends[0])));
                }
            });
            self.spare.push(pair[1]);
        }
        std::mem::swap(&mut self.points, &mut self.spare);
    }

    /// Sweeps with ever smaller steps, keeping a step for as long as it pays.
    fn slide(&mut self, pricing: &mut Pricing, spacing: f64) {
        let length: f64 =
            self.points.windows(2).map(|pair| pair[0].point.distance(pair[1].point)).sum();
        let mut step = spacing.min(length / 4.0);
        for _ in 0..MOST_SWEEPS {
            if self.points.len() < 3 || step <= (1e-4 * length).min(0.01) {
                break;
            }
            let before = self.total();
            self.sweep(pricing, step);
            if before - self.total() <= WORTHWHILE * before {
                step /= 3.0;
            }
        }
    }

    /// Takes the cheapest combination of each point's moves. Trying them together matters: the two
    /// sides of a dear strip can only move in step.
    fn sweep(&mut self, pricing: &mut Pricing, step: f64) {
        let last = self.points.len() - 1;
        self.choices.clear();
        self.choices.push(smallvec![Choice { place: self.points[0], total: 0.0, from: 0 }]);
        for index in 1..=last {
            let moves = if index == last {
                smallvec![self.points[last].point]
            } else {
                pricing.moves(self.points[index], step)
            };
            let choices = moves
                .iter()
                .enumerate()
                .filter_map(|(number, &point)| self.best_way(pricing, index, point, number == 0))
                .collect();
            self.choices.push(choices);
        }
        let mut chosen = 0;
        for index in (1..=last).rev() {
            let choice = self.choices[index][chosen];
            self.points[index] = choice.place;
            self.costs[index - 1] = choice.total - self.choices[index - 1][choice.from].total;
            chosen = choice.from;
        }
    }

    /// The cheapest way to put point `index` at `point`. Its first choice is always to stay.
    fn best_way(
        &self,
        pricing: &mut Pricing,
        index: usize,
        point: DVec2,
        stays: bool,
    ) -> Option<Choice> {
        let (earlier, own) = (&self.choices[index - 1], self.points[index]);
        let mut best = stays.then(|| Choice {
            place: own,
            total: earlier[0].total + self.costs[index - 1],
            from: 0,
        });
        // A small move seldom changes the ground that a segment crosses, so most need no walk.
        let length = self.points[index - 1].point.distance(own.point);
        let rate = if length > 0.0 { self.costs[index - 1] / length } else { 0.0 };
        let mut hopes: SmallVec<[(f64, usize); 5]> = earlier
            .iter()
            .zip(0..)
            .map(|(choice, from)| (choice.total + rate * choice.place.point.distance(point), from))
            .collect();
        hopes.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (hope, from) in hopes {
            if best.is_some_and(|best| best.total <= hope + 1e-9) {
                break;
            }
            let stop = pricing.mesh.walk(earlier[from].place, point, SLACK, pricing.filter, |_| {});
            *pricing.work += 4 + 2 * u64::from(stop.steps);
            let arrives = if stays {
                pricing.mesh.ends_at(&stop, own, pricing.filter)
            } else {
                !stop.blocked
            };
            let total = earlier[from].total + stop.cost;
            if arrives && best.is_none_or(|best| total < best.total) {
                best = Some(Choice {
                    place: if stays { own } else { pricing.mesh.place(stop.polygon, point) },
                    total,
                    from,
                });
            }
        }
        best
    }
}
