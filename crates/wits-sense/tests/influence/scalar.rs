//! Random maps and operations, which must give the very bits of one cell at a time.

use std::collections::BTreeSet;

use wits_core::{Bounds, Random};
use wits_sense::{Blend, InfluenceMap, Region, Spread, Stamp};

use crate::{at, map};

type Cell = (i32, i32);

struct Plain {
    size: Cell,
    blocked: BTreeSet<Cell>,
    walls: BTreeSet<(Cell, Cell)>,
}

impl Plain {
    fn cells(&self) -> Vec<Cell> {
        (0..self.size.1).flat_map(|z| (0..self.size.0).map(move |x| (x, z))).collect()
    }

    fn is_open(&self, (x, z): Cell) -> bool {
        x >= 0 && z >= 0 && x < self.size.0 && z < self.size.1 && !self.blocked.contains(&(x, z))
    }

    fn leads(&self, a: Cell, b: Cell) -> bool {
        if a.0 != b.0 && a.1 != b.1 {
            let corners = [(a.0, b.1), (b.0, a.1)];
            return corners.iter().all(|&via| self.leads(a, via) && self.leads(via, b));
        }
        self.is_open(a) && self.is_open(b) && !self.walls.contains(&(a.min(b), a.max(b)))
    }

    fn spread(&self, old: &[f32], spread: Spread) -> Vec<f32> {
        let value = |(x, z): Cell| old[(z * self.size.0 + x) as usize];
        let new = |cell: Cell| {
            let beside = |(x, z): Cell| {
                let other = (cell.0 + x, cell.1 + z);
                (other != cell && self.leads(cell, other)).then(|| value(other))
            };
            match spread {
                Spread::Blur(share) => {
                    let [a, b, c, d] = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                        .map(|step| beside(step).map_or(0.0, |other| other - value(cell)));
                    value(cell) + ((a + b) + (c + d)) * (share / 5.0)
                }
                Spread::Flow(meters) => (0..9)
                    .map(|step| (step % 3 - 1, step / 3 - 1))
                    .filter_map(|(x, z)| {
                        let length = ((x * x + z * z) as f32).sqrt();
                        Some(beside((x, z))? * libm::exp2f(-length / meters))
                    })
                    .fold(value(cell), |a, b| if (b.abs(), b) > (a.abs(), a) { b } else { a }),
                _ => unreachable!(),
            }
        };
        self.cells().into_iter().map(new).collect()
    }
}

fn random_map(random: &mut Random) -> (InfluenceMap, Plain) {
    let size = (1 + random.below(19) as i32, 1 + random.below(11) as i32);
    let mut map = map(size.0 as f32, size.1 as f32, 1.0);
    let mut plain = Plain { size, blocked: BTreeSet::new(), walls: BTreeSet::new() };
    let unsigned = |(x, z): Cell| [x as u32, z as u32].into();
    for (x, z) in plain.cells() {
        let cell = Region::Circle(at(x as f32 + 0.5, z as f32 + 0.5), 0.1);
        map.fill("a", cell, random.range(-9.0, 9.0)).unwrap();
        map.fill("b", cell, random.range(-9.0, 9.0)).unwrap();
        if random.below(8) == 0 {
            map.set_blocked(cell, true);
            plain.blocked.insert((x, z));
        }
        for next in [(x + 1, z), (x, z + 1)] {
            if random.below(6) == 0 && map.set_wall(unsigned(next), unsigned((x, z)), true).is_ok()
            {
                plain.walls.insert(((x, z), next));
            }
        }
    }
    (map, plain)
}

fn values(map: &InfluenceMap, layer: &str) -> Vec<f32> {
    map.layer(layer).unwrap().cells().to_vec()
}

#[track_caller]
fn assert_bits(map: &InfluenceMap, expected: impl IntoIterator<Item = f32>) {
    let found: Vec<_> = values(map, "a").into_iter().map(f32::to_bits).collect();
    assert_eq!(found, expected.into_iter().map(|x| (x + 0.0).to_bits()).collect::<Vec<_>>());
}

#[test]
fn spreading_and_decay_match() {
    for seed in 0..150 {
        let (mut map, plain) = random_map(&mut Random::new(seed));
        for spread in [Spread::Blur(0.7), Spread::Flow(3.0), Spread::Flow(0.5), Spread::Blur(1.0)] {
            let expected = plain.spread(&values(&map, "a"), spread);
            map.spread("a", spread).unwrap();
            assert_bits(&map, expected.clone());
            map.decay("a", 2.0, 0.3).unwrap();
            assert_bits(&map, expected.iter().map(|value| value * libm::exp2f(-0.15)));
        }
    }
}

#[test]
fn combining_matches_also_into_one_of_the_sources() {
    for seed in 0..100 {
        let (mut map, _) = random_map(&mut Random::new(seed));
        let joins: [fn(f32, f32) -> f32; 4] = [|a, b| a + b, |a, b| a * b, f32::max, f32::min];
        for (blend, join) in [Blend::Sum, Blend::Product, Blend::Max, Blend::Min].iter().zip(joins)
        {
            let pairs = values(&map, "a").into_iter().zip(values(&map, "b"));
            map.combine("a", *blend, &[("b", -0.3), ("a", 1.5)]).unwrap();
            assert_bits(&map, pairs.map(|(a, b)| join(b * -0.3, a * 1.5)));
        }
    }
}

#[test]
fn stamps_match_also_over_the_edge() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let (mut map, plain) = random_map(random);
        let center = at(random.range(-5.0, 22.0), random.range(-5.0, 14.0));
        let radius = random.range(0.8, 12.0);
        let old = plain.cells().into_iter().zip(values(&map, "a"));
        map.stamp("a", &Stamp::new(center, radius, 4.0)).unwrap();
        let new = old.map(|((x, z), old)| {
            let (along, across) = (x as f32 + 0.5 - center.x, z as f32 + 0.5 - center.z);
            let share = 1.0 - (along * along + across * across).sqrt() * (1.0 / radius);
            if plain.is_open((x, z)) { old + share.max(0.0) * 4.0 } else { 0.0 }
        });
        assert_bits(&map, new);
    }
}

#[test]
fn sums_and_best_cells_match() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let (map, plain) = random_map(random);
        let center = at(random.range(-2.0, 18.0), random.range(-2.0, 10.0));
        let radius = random.range(0.0, 9.0);
        let square = Bounds::new(center - radius, center + radius);
        for region in [Region::Circle(center, radius), Region::Box(square)] {
            let open = plain.cells().into_iter().zip(values(&map, "a"));
            let inside: Vec<_> = open
                .filter(|&(cell, _)| plain.is_open(cell))
                .map(|((x, z), value)| (at(x as f32 + 0.5, z as f32 + 0.5), value))
                .filter(|&(point, _)| match region {
                    Region::Box(square) => square.contains(point),
                    _ => point.distance(center) <= radius,
                })
                .collect();
            let (layer, cells) = (map.layer("a").unwrap(), || inside.iter().copied());
            assert!((layer.sum(region) - cells().map(|cell| cell.1).sum::<f32>()).abs() < 1e-3);
            assert_eq!(layer.highest(region), cells().max_by(|a, b| a.1.total_cmp(&b.1)));
            assert_eq!(layer.lowest(region), cells().min_by(|a, b| a.1.total_cmp(&b.1)));
        }
    }
}
