//! Work spread over ticks gives the same answers, on the same ticks, from any snapshot.

use wits_core::stored::Format;
use wits_core::{Random, Vec2, Vec3};
use wits_nav::*;

use crate::scenes::*;

fn saved<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let format = Format { name: "test", magic: *b"TESTTEST", version: 1 };
    format.decode(&format.encode(value).unwrap()).unwrap()
}

/// A forest of pillars with its index, without it, and with mud too.
fn forests() -> [NavMesh; 3] {
    let (mut live, mut random) = (plain(), Random::new(8));
    live.add_all((0..150).map(|_| {
        Obstacle::cuboid(at(random.range(9.0, 91.0), random.range(9.0, 91.0)), Vec3::splat(2.5))
    }))
    .unwrap();
    let (mut indexed, mut muddy) = (live.clone(), live.clone());
    muddy.add(Area::rectangle(Vec2::new(0.0, 40.0), Vec2::new(90.0, 50.0), 3.0)).unwrap();
    indexed.build_index();
    muddy.build_index();
    [indexed, live, muddy]
}

#[test]
fn a_sliced_search_goes_on_from_a_save_exactly_as_it_would_have() {
    let request = PathRequest::new(at(2.0, 3.0), at(97.0, 95.0));
    for mesh in forests() {
        let (mut search, mut slices) = (PathSearch::new(request.clone()), 0);
        loop {
            let (mut copy, mut budgets) = (saved(&search), [200; 2]);
            let found = search.advance(&mesh, &mut budgets[0]);
            assert_eq!(found, copy.advance(&mesh, &mut budgets[1]));
            assert_eq!(budgets[0], budgets[1]);
            slices += 1;
            if let Some(path) = found {
                assert!(slices > 2 && *path == mesh.find_path(&request));
                break;
            }
            assert_eq!(budgets[0], 0);
        }
    }
}

#[test]
fn a_mesh_that_changes_every_slice_neither_starves_a_search_nor_leaves_it_stale() {
    let [_, mut mesh, _] = forests();
    let request = PathRequest::new(at(2.0, 3.0), at(97.0, 95.0));
    let cart = mesh.add(Obstacle::cylinder(at(90.0, 90.0), 3.0, 2.0)).unwrap();
    let mut search = PathSearch::new(request.clone());
    let finished = (0..200).any(|tick| {
        mesh.set(cart, Obstacle::cylinder(at(90.0, 90.0 - 0.1 * tick as f32), 3.0, 2.0)).unwrap();
        search
            .advance(&mesh, &mut 1000)
            .inspect(|path| assert_eq!(**path, mesh.find_path(&request)))
            .is_some()
    });
    assert!(finished);
}

#[test]
fn many_agents_with_one_goal_share_one_search() {
    let (goal, mut random) = (at(97.0, 95.0), Random::new(1));
    for mesh in forests() {
        let (mut field, mut shared, mut apart) =
            (GoalField::new(goal, Filter::new()), u32::MAX, u32::MAX);
        for start in (0..200).map(|_| at(random.range(1.0, 7.0), random.range(1.0, 30.0))) {
            let alone = PathSearch::new(PathRequest::new(start, goal))
                .advance(&mesh, &mut apart)
                .unwrap()
                .cost();
            assert_near(
                field.advance(&mesh, start, &mut shared).unwrap().cost(),
                alone,
                0.003 * alone,
            );
        }
        assert!(u32::MAX - shared < u32::MAX - apart);
    }
}

#[test]
fn a_sliced_field_goes_on_from_a_save_exactly_as_it_would_have() {
    let mut random = Random::new(2);
    for mesh in forests() {
        let (mut field, mut answers) = (GoalField::new(at(50.0, 97.0), Filter::new()), 0);
        for _ in 0..60 {
            let (mut copy, mut budgets, start) =
                (saved(&field), [3000; 2], mesh.random_point(&mut random).unwrap());
            let found = field.advance(&mesh, start, &mut budgets[0]);
            answers += u32::from(found.is_some());
            assert_eq!(found, copy.advance(&mesh, start, &mut budgets[1]));
            assert_eq!(budgets[0], budgets[1]);
        }
        assert!(answers > 5);
    }
}

#[test]
fn the_index_comes_into_use_on_the_same_tick_from_any_snapshot() {
    let [_, mut mesh, _] = forests();
    let ticks_left = |mut mesh: NavMesh| (1..).find(|_| mesh.advance_index(5000)).unwrap();
    let total = ticks_left(saved(&mesh));
    assert!(total > 20);
    for _ in 0..10 {
        assert!(!mesh.advance_index(5000));
    }
    let (loaded, snapshot) = (saved(&mesh), mesh.clone());
    assert_eq!(loaded.state_hash(), mesh.state_hash());
    // The snapshot shares a build that the original finishes first.
    mesh.build_index();
    assert_eq!([ticks_left(snapshot), ticks_left(loaded)], [total - 10; 2]);
}
