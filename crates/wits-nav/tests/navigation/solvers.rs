//! Slow, plain solvers that share no code with the crate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wits_core::Vec2;
use wits_nav::Area;

/// The least cost from `start` to each node.
pub(crate) fn dijkstra(
    count: usize,
    start: usize,
    mut neighbors: impl FnMut(usize, &mut dyn FnMut(usize, f64)),
) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; count];
    let mut queue = BinaryHeap::from([Reverse((0_u64, start))]);
    costs[start] = 0.0;
    while let Some(Reverse((bits, node))) = queue.pop() {
        let cost = f64::from_bits(bits);
        if cost == costs[node] {
            neighbors(node, &mut |next, step| {
                if cost + step < costs[next] {
                    costs[next] = cost + step;
                    queue.push(Reverse((costs[next].to_bits(), next)));
                }
            });
        }
    }
    costs
}

/// A tile map in half cells, so that cell centers are whole numbers too.
pub(crate) struct Cells(pub(crate) Vec<Vec<bool>>);

impl Cells {
    fn is_open(&self, x: i32, z: i32) -> bool {
        x >= 0
            && z >= 0
            && self.0.get(z as usize).and_then(|row| row.get(x as usize)) == Some(&true)
    }

    fn around(&self, x: i32, z: i32) -> [bool; 4] {
        [(x - 1, z - 1), (x, z - 1), (x, z), (x - 1, z)].map(|(x, z)| self.is_open(x, z))
    }

    /// Whether a segment stays out of blocked cells and of the gaps where two touch at a corner.
    fn is_clear(&self, a: [i32; 2], b: [i32; 2]) -> bool {
        let (dx, dz) = (b[0] - a[0], b[1] - a[1]);
        // Grid lines are met at whole steps, so the odd steps sample every cell and edge passed.
        let steps = 2 * dx.abs().max(1) * dz.abs().max(1);
        (1..steps).all(|step| {
            let (x, z) = (a[0] * steps + dx * step, a[1] * steps + dz * step);
            let (cell, on_line) = (
                [x, z].map(|v| v.div_euclid(2 * steps)),
                [x, z].map(|v| v.rem_euclid(2 * steps) == 0),
            );
            let around = self.around(cell[0], cell[1]);
            match on_line {
                [false, false] => around[2],
                [true, false] => around[2] || around[3],
                [false, true] => around[2] || around[1],
                [true, true] => {
                    around != [true, false, true, false] && around != [false, true, false, true]
                }
            }
        })
    }

    /// The shortest any-angle distance between two cells' centers, over a full visibility graph.
    pub(crate) fn distance(&self, from: [i32; 2], to: [i32; 2]) -> f64 {
        let mut points = [from, to].map(|cell| cell.map(|v| 2 * v + 1)).to_vec();
        for z in 0..=self.0.len() as i32 {
            let corners = (0..=self.0[0].len() as i32)
                .filter(|&x| self.around(x, z).iter().filter(|&&open| open).count() == 3);
            points.extend(corners.map(|x| [2 * x, 2 * z]));
        }
        dijkstra(points.len(), 0, |node, reach| {
            let a = points[node];
            for (next, &b) in points.iter().enumerate().filter(|&(_, &b)| self.is_clear(a, b)) {
                reach(next, f64::from((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).sqrt() / 2.0);
            }
        })[1]
    }
}

fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

pub(crate) fn is_inside(polygon: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides(polygon).filter(crosses).count() % 2 == 1
}

pub(crate) fn rate_at(areas: &[Area], point: Vec2) -> f32 {
    areas.iter().rev().find(|area| is_inside(&area.polygon, point)).map_or(1.0, |area| area.cost)
}

/// The cost of a segment. Within `margin` of an edge, the cheaper side counts.
pub(crate) fn segment_cost(areas: &[Area], from: Vec2, to: Vec2, margin: f32) -> f64 {
    segment_cost_by(areas, from, to, margin, f32::min)
}

/// The same, where `choose` picks between the costs on its two sides.
pub(crate) fn segment_cost_by(
    areas: &[Area],
    from: Vec2,
    to: Vec2,
    margin: f32,
    choose: fn(f32, f32) -> f32,
) -> f64 {
    let along = to - from;
    let mut cuts = vec![0.0, 1.0];
    for (a, b) in areas.iter().flat_map(|area| sides(&area.polygon)) {
        let (here, there) = (
            (a - from).perp_dot(b - a) / along.perp_dot(b - a),
            (a - from).perp_dot(along) / along.perp_dot(b - a),
        );
        cuts.extend(((0.0..1.0).contains(&here) && (-0.01..1.01).contains(&there)).then_some(here));
    }
    cuts.sort_by(f32::total_cmp);
    let aside = along.normalize_or_zero().perp() * margin;
    let rate = |point: Vec2| choose(rate_at(areas, point + aside), rate_at(areas, point - aside));
    cuts.windows(2)
        .map(|pair| {
            f64::from(
                (pair[1] - pair[0])
                    * along.length()
                    * rate(from + along * pair[0].midpoint(pair[1])),
            )
        })
        .sum()
}

/// Costs from one node of a square grid to all, stepping to the 32 nearest directions.
pub(crate) fn grid_costs(
    areas: &[Area],
    corner: Vec2,
    spacing: f32,
    size: i32,
    start: [i32; 2],
) -> impl Fn([i32; 2]) -> f64 + use<> {
    const FINE: i32 = 4;
    let rates: Vec<_> = (0..(size * FINE).pow(2))
        .map(|i| {
            rate_at(
                areas,
                corner
                    + (Vec2::new((i % (size * FINE)) as f32, (i / (size * FINE)) as f32) + 0.01)
                        * spacing
                        / FINE as f32,
            )
        })
        .collect();
    let coprime = |&(x, z): &(i32, i32)| (2..=3).all(|factor| x % factor != 0 || z % factor != 0);
    let steps: Vec<_> =
        (-3..=3).flat_map(|x| (-3..=3).map(move |z| (x, z))).filter(coprime).collect();
    assert_eq!(steps.len(), 32);
    let costs =
        dijkstra((size * size) as usize, (start[1] * size + start[0]) as usize, |node, reach| {
            let (x, z) = (node as i32 % size, node as i32 / size);
            for &(dx, dz) in steps
                .iter()
                .filter(|&&(dx, dz)| (0..size).contains(&(x + dx)) && (0..size).contains(&(z + dz)))
            {
                let rate = |i: i32| {
                    f64::from(
                        rates[((z * FINE + dz * i) * size * FINE + x * FINE + dx * i) as usize],
                    )
                };
                let point = |x: i32, z: i32| corner + Vec2::new(x as f32, z as f32) * spacing;
                let (from, to) = (point(x, z), point(x + dx, z + dz));
                let uniform = (1..=FINE).all(|i| rate(i) == rate(0));
                let cost = if uniform {
                    rate(0) * f64::from(from.distance(to))
                } else {
                    segment_cost(areas, from, to, 0.0)
                };
                reach(((z + dz) * size + x + dx) as usize, cost);
            }
        });
    move |node| costs[(node[1] * size + node[0]) as usize]
}

/// By Snell's law, the least cost to cross bands of (width, cost) while moving `sideways` in all.
pub(crate) fn snell(bands: &[(f64, f64)], sideways: f64) -> f64 {
    let drift = |sine: f64| {
        bands
            .iter()
            .map(|&(width, cost)| width * sine / (cost * cost - sine * sine).sqrt())
            .sum::<f64>()
    };
    let (mut low, mut high) = (0.0, bands.iter().map(|band| band.1).fold(f64::MAX, f64::min));
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *(if drift(middle) < sideways { &mut low } else { &mut high }) = middle;
    }
    low * sideways
        + bands.iter().map(|&(width, cost)| width * (cost * cost - low * low).sqrt()).sum::<f64>()
}
