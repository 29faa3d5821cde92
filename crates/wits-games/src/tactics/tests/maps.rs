use wits::Random;
use wits::grid::{Cover, is_within};

use super::*;
use crate::tactics::field::Field;

fn crowded(width: u32, height: u32) -> Arc<Kit> {
    let options = Options::default().set("map.width", width).set("map.height", height);
    load(&options.set("map.walls", 0.15).set("map.barricades", 0.15), &[]).unwrap()
}

fn terrain(kit: &Kit, seed: u64) -> Terrain {
    Terrain::generate(&kit.settings.map, &mut Random::stream(seed, 0)).unwrap()
}

#[test]
fn crowded_maps_of_any_size_are_in_one_piece() {
    for (width, height, seeds) in [(12, 8, 400), (13, 9, 400), (48, 8, 100), (48, 48, 4)] {
        let kit = crowded(width, height);
        for seed in 0..seeds {
            let grid = terrain(&kit, seed).grid;
            let open: Vec<_> = grid.cells().filter(|&it| grid.tile(it).cost.is_some()).collect();
            let reached = grid.range([open[0]], 1e6, &Default::default()).iter().len();
            assert_eq!(reached, open.len(), "{width}×{height}, seed {seed}");
        }
    }
}

#[test]
fn the_tables_of_sight_and_cover_agree_with_the_grid() {
    for (width, height) in [(12, 8), (13, 30), (48, 48)] {
        let kit = crowded(width, height);
        let (field, sight) = (Field::new(terrain(&kit, 1), &kit), kit.settings.sight);
        let grid = field.grid();
        for from in grid.cells().step_by(23).chain([grid.size() - 1]) {
            let seen = grid.field_of_view(from, sight);
            assert!(field.view([from].into_iter()).iter().eq(seen.iter()));
            let outside = [ivec2(-1, from.y), ivec2(64, from.y), ivec2(from.x, i32::MIN)];
            for to in grid.cells().chain(outside) {
                assert_eq!(field.sees(from, to), seen.contains(to));
                assert!(
                    !is_within(from, to, sight) || field.has_line(from, to) == seen.contains(to)
                );
            }

            let stands = [from, grid.size() / 2];
            for range in kit.skills.iter().filter(|it| it.is_attack()).map(|it| it.danger_range()) {
                for cover in [Cover::None, Cover::Half, Cover::Full] {
                    let is_hit = |to, from| {
                        is_within(from, to, range)
                            && grid.sees(from, to)
                            && grid.cover(to, from) <= cover
                    };
                    let hit = grid
                        .cells()
                        .filter(|&to| field.is_open(to) && stands.iter().any(|&it| is_hit(to, it)));
                    assert!(field.exposed(range, &stands, cover).unwrap().iter().eq(hit));
                }
            }
        }
    }
}
