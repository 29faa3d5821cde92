//! Tile grids, against solvers that try everything.

use std::collections::BTreeMap;

use wits_core::Random;
use wits_core::glam::{IVec2, ivec2};
use wits_nav::grid::{Cover, Diagonals, Grid, Tile, Traffic, Way, is_within};

fn drawn(rows: &[&str]) -> Grid {
    let mut grid = Grid::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    for cell in grid.cells() {
        let tile = match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => Tile::WALL,
            b'o' => Tile::LOW_WALL,
            _ => Tile::OPEN,
        };
        grid.set(cell, tile).unwrap();
    }
    grid
}

struct Scene {
    grid: Grid,
    traffic: Traffic,
    /// Twice the length of a diagonal step, if there are any.
    diagonal: Option<u32>,
    enemies: Vec<IVec2>,
    friend: IVec2,
    start: IVec2,
}

fn scene(seed: u64) -> Scene {
    let mut random = Random::new(seed);
    let rules =
        [(Diagonals::Never, None), (Diagonals::Equal, Some(2)), (Diagonals::OneAndAHalf, Some(3))];
    let (diagonals, diagonal) = rules[seed as usize % 3];
    let mut grid = Grid::new(9, 8).unwrap().with_diagonals(diagonals);
    for cell in grid.cells() {
        let tiles = [Tile::WALL, Tile::LOW_WALL, Tile::costing(3.0), Tile::costing(0.5)];
        let tile = tiles.get(random.below(14) as usize).copied().unwrap_or(Tile::OPEN);
        grid.set(cell, tile).unwrap();
    }
    let mut open: Vec<IVec2> = grid.cells().filter(|&it| grid.tile(it).cost.is_some()).collect();
    let mut draw = || open.swap_remove(random.below(open.len() as u32) as usize);
    let (start, friend, enemies) = (draw(), draw(), vec![draw(), draw(), draw()]);
    let mut traffic = Traffic::new(&grid);
    traffic.occupy(friend);
    for (&enemy, toll) in enemies.iter().zip([1.0, 4.0, 50.0]) {
        traffic.block(enemy);
        traffic.add_zone(&grid, enemy, toll);
    }
    Scene { grid, traffic, diagonal, enemies, friend, start }
}

impl Scene {
    /// In quarters, by the rules as the manual gives them.
    fn step(&self, from: IVec2, to: IVec2) -> Option<u32> {
        let gap = (to - from).abs();
        let length = match (gap.max_element(), gap.min_element()) {
            (1, 0) => 2,
            (1, 1) => self.diagonal?,
            _ => return None,
        };
        self.grid.tile(ivec2(from.x, to.y)).cost.and(self.grid.tile(ivec2(to.x, from.y)).cost)?;
        let cost = self.grid.tile(to).cost.filter(|_| !self.enemies.contains(&to))?;
        Some(length * (2.0 * cost) as u32)
    }

    /// The least cost of each cell, from the least tolls for every amount of movement.
    fn solve(&self, quarters: u32) -> BTreeMap<[i32; 2], f32> {
        let mut waiting = BTreeMap::from([((0, self.start.to_array()), 0.0_f32)]);
        let mut best = BTreeMap::new();
        while let Some(((spent, cell), tolls)) = waiting.pop_first() {
            let least = best.entry(cell).or_insert(f32::MAX);
            *least = least.min(spent as f32 / 4.0 + tolls);
            for next in (0..9).map(|it| IVec2::from(cell) + ivec2(it % 3 - 1, it / 3 - 1)) {
                if let Some(step) = self.step(cell.into(), next).filter(|it| spent + it <= quarters)
                {
                    let least = waiting.entry((spent + step, next.to_array())).or_insert(f32::MAX);
                    *least = least.min(tolls + self.traffic.toll(cell.into()));
                }
            }
        }
        best.remove(&self.friend.to_array());
        best
    }

    fn check(&self, path: &[IVec2], goal: IVec2, way: Way) {
        assert_eq!((path[0], path[path.len() - 1]), (self.start, goal));
        let steps = path.windows(2).map(|pair| self.step(pair[0], pair[1]).unwrap());
        assert_eq!(steps.sum::<u32>() as f32 / 4.0, way.movement);
        let costs = path.windows(2).map(|pair| self.grid.step_cost(pair[0], pair[1]).unwrap());
        assert_eq!(costs.sum::<f32>(), way.movement);
        let tolls = path[..path.len() - 1].iter().map(|&cell| self.traffic.toll(cell));
        assert_eq!(tolls.sum::<f32>(), way.tolls);
    }
}

#[test]
fn range_has_the_cheapest_way_that_fits_to_each_cell() {
    for seed in 0..400 {
        let (scene, quarters) = (scene(seed), 8 + seed as u32 % 29);
        let range = scene.grid.range([scene.start], quarters as f32 / 4.0, &scene.traffic);
        let found = range.iter().map(|(cell, way)| (cell.to_array(), way.movement + way.tolls));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), scene.solve(quarters), "seed {seed}");
        for (cell, way) in range.iter() {
            assert!(way.movement <= quarters as f32 / 4.0);
            scene.check(&range.path(cell).unwrap(), cell, way);
        }
    }
}

#[test]
fn paths_and_endless_ranges_are_the_cheapest_with_costs_and_zones() {
    for seed in 0..60 {
        let scene = scene(seed);
        let (best, all) =
            (scene.solve(240), scene.grid.range([scene.start], f32::INFINITY, &scene.traffic));
        for goal in scene.grid.cells() {
            let path = scene.grid.path(scene.start, goal, &scene.traffic);
            let cost = |way: Way| way.movement + way.tolls;
            let expected = best.get(&goal.to_array()).copied();
            assert_eq!(path.as_ref().map(|it| cost(it.1)), expected, "seed {seed}, to {goal}");
            assert_eq!(all.way(goal).map(cost), expected);
            path.inspect(|(cells, way)| scene.check(cells, goal, *way));
        }
    }
}

#[test]
fn diagonal_is_as_long_as_it_looks_and_cuts_no_corner() {
    let (grid, nobody) = (drawn(&["....", ".#..", "...."]), Traffic::default());
    let length = |from, to| grid.path(from, to, &nobody).unwrap().1.movement;
    assert_eq!(length(ivec2(2, 0), ivec2(3, 1)), 2_f32.sqrt());
    assert_eq!(length(ivec2(0, 1), ivec2(1, 0)), 2.0);
    assert!(drawn(&[".#", "#."]).path(ivec2(0, 0), ivec2(1, 1), &nobody).is_none());
}

#[test]
fn sight_is_that_of_the_true_line_and_the_same_both_ways() {
    for seed in 0..40 {
        let grid = scene(seed).grid;
        let walls: Vec<IVec2> = grid.cells().filter(|&it| grid.tile(it).is_opaque).collect();
        for (from, to) in grid.cells().flat_map(|from| grid.cells().map(move |to| (from, to))) {
            let (low, high) = (from.min(to), from.max(to));
            let between =
                walls.iter().filter(|&&it| it != from && it != to && it.clamp(low, high) == it);
            // The sides of the line on which a wall's corners lie, in half tiles.
            let sides = |wall: IVec2| {
                [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|corner| {
                    let corner = 2 * wall + IVec2::from(corner);
                    (corner.to_array(), (to - from).perp_dot(corner - 2 * from))
                })
            };
            let is_crossed = between.clone().any(|&wall| {
                sides(wall).iter().any(|it| it.1 < 0) && sides(wall).iter().any(|it| it.1 > 0)
            });
            let mut touched: Vec<_> =
                between.flat_map(|&it| sides(it)).filter(|it| it.1 == 0).collect();
            touched.sort_unstable();
            let is_squeezed = from != to && touched.windows(2).any(|pair| pair[0] == pair[1]);
            assert_eq!(
                grid.sees(from, to),
                !is_crossed && !is_squeezed,
                "seed {seed}: {from} to {to}"
            );
            assert_eq!(grid.sees(from, to), grid.sees(to, from));
        }
        let eye = ivec2(4, 3);
        let seen = grid.cells().filter(|&it| it.distance_squared(eye) < 13 && grid.sees(eye, it));
        assert!(grid.field_of_view(eye, 3).iter().eq(seen));
    }
}

#[test]
fn cover_counts_only_toward_the_attacker() {
    let grid =
        drawn(&[".......", ".......", "...#...", "....o..", ".......", ".......", "......."]);
    let against = |x, y| grid.cover(ivec2(3, 3), ivec2(x, y));
    assert_eq!([against(6, 3), against(6, 6), against(5, 6)], [Cover::Half; 3]);
    assert_eq!([against(0, 0), against(6, 1)], [Cover::Full; 2]);
    assert_eq!([against(0, 3), against(4, 6), against(0, 2), against(4, 4)], [Cover::None; 4]);
    assert_eq!(grid.cover(ivec2(0, 0), ivec2(-5, 0)), Cover::None);
}

#[test]
fn zone_does_not_reach_between_two_walls() {
    let zone: Vec<IVec2> = drawn(&[".#.", "#..", "..o"]).zone(ivec2(1, 1)).collect();
    assert_eq!(zone, [ivec2(2, 1), ivec2(1, 2), ivec2(0, 2), ivec2(2, 0)]);
}

#[test]
fn bad_sizes_costs_and_cells_are_refused_and_a_grid_can_be_saved() {
    assert!(Grid::new(0, 5).is_err() && Grid::new(u32::MAX, u32::MAX).is_err());
    let Scene { mut grid, traffic, start, .. } = scene(1);
    for cost in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(grid.set(start, Tile::costing(cost)).unwrap_err().message().contains("cost"));
    }
    for far in [IVec2::MIN, IVec2::MAX, ivec2(-1, 0), ivec2(9, 0)] {
        assert!(grid.set(far, Tile::OPEN).is_err() && !grid.sees(start, far));
        assert!(grid.path(far, start, &traffic).or(grid.path(start, far, &traffic)).is_none());
        assert_eq!(grid.range([far], 9.0, &traffic).iter().count() + grid.zone(far).count(), 0);
        assert_eq!(grid.field_of_view(far, u32::MAX).iter().count(), 0);
        assert_eq!((grid.cover(far, start), grid.step_cost(far, start)), (Cover::None, None));
    }
    assert!(!is_within(IVec2::MIN, IVec2::MAX, 9));
    assert_eq!(grid.range([start], f32::NAN, &traffic).iter().count(), 1);

    let saved = serde_json::to_string(&grid).unwrap();
    assert_eq!(serde_json::from_str::<Grid>(&saved).unwrap(), grid);
    assert!(serde_json::from_str::<Grid>(&saved.replace("\"width\":9", "\"width\":8")).is_err());
}
