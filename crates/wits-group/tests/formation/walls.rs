//! Slots among walls.

use wits_core::{Random, Vec3};
use wits_group::{Company, Formation};
use wits_nav::{Filter, NavMesh, Obstacle, SnapRange};

use crate::scene::{Scene, at, flat, mesh};

fn is_on(mesh: &NavMesh, point: Vec3) -> bool {
    let range = SnapRange { horizontal: 0.005, vertical: 0.5 };
    mesh.nearest_within(point, range, &Filter::new()).is_some()
}

#[test]
fn slots_are_never_in_a_wall_on_any_march_through_a_town() {
    let shapes = [Formation::line(), Formation::column(), Formation::wedge(), Formation::square()];
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let mut house = || {
            let [x, z] = [(); 2].map(|()| random.range(8.0, 46.0));
            [x, z, x + random.range(0.2, 7.0), z + random.range(0.2, 7.0)]
        };
        let town = mesh(60.0, &[(); 22].map(|()| house()));
        let mut scene = Scene::formed(&town, &shapes[seed as usize % 4], at(4.0, 4.0), 20);
        scene.hides_route = seed >= 12;
        for goal in [at(57.0, 57.0), at(3.0, 30.0), at(57.0, 25.0)] {
            scene.route = town.path(scene.leader, goal).points().to_vec();
            for tick in 0.. {
                assert!(tick < 6000, "seed {seed}: the leader has not arrived");
                scene.step();
                let stray = scene.company.slots().find(|(_, slot)| !is_on(&town, slot.position));
                assert_eq!(stray, None, "seed {seed}, tick {tick}");
                if scene.route.is_empty() {
                    break;
                }
            }
        }
    }
}

#[test]
fn slots_stay_on_the_leaders_side_of_a_wall() {
    let field = mesh(60.0, &[[30.0, 0.0, 30.2, 60.0]]);
    let mut scene = Scene::formed(&field, &Formation::line(), at(29.0, 50.0), 12);
    scene.route = vec![at(29.0, 5.0)];
    while !scene.route.is_empty() {
        scene.step();
        assert!(scene.company.slots().all(|(_, slot)| slot.position.x < 29.7));
    }
    // The line has moved over, and is still one rank.
    assert!(scene.offsets().iter().all(|&[_, back]| (130..150).contains(&back)));
}

#[test]
fn slots_leave_ground_that_an_obstacle_takes_in_the_same_tick() {
    let mut field = mesh(40.0, &[]);
    let Scene { company, members, .. } =
        Scene::formed(&field, &Formation::square(), at(20.0, 10.0), 25);
    for place in [at(22.5, 13.0), at(20.0, 15.0)] {
        field.add(Obstacle::cylinder(place + Vec3::Y, 1.0, 2.0)).unwrap();
        let mut scene = Scene::formed(&field, &Formation::square(), at(20.0, 10.0), 0);
        (scene.company, scene.members) = (company.clone(), members.clone());
        scene.look();
        assert!(scene.company.slots().all(|(_, slot)| is_on(&field, slot.position)));
    }
}

#[test]
fn a_column_follows_the_leaders_trail_around_a_corner() {
    let field = mesh(60.0, &[]);
    for hides_route in [false, true] {
        let mut scene = Scene::formed(&field, &Formation::column(), at(10.0, 30.0), 30);
        (scene.route, scene.hides_route) = (vec![at(10.0, 10.0), at(50.0, 10.0)], hides_route);
        while !scene.route.is_empty() {
            scene.step();
            // A rigid board would swing its tail 21 m out.
            let off_trail = |point: &Vec3| (point.x - 10.0).abs().min((point.z - 10.0).abs());
            assert!(scene.members.iter().all(|member| off_trail(member) < 1.6));
        }
    }
}

#[test]
fn a_company_formed_with_its_back_to_a_wall_stands_in_front_of_it() {
    let field = mesh(40.0, &[[0.0, 21.0, 40.0, 22.0]]);
    let scene = Scene::formed(&field, &Formation::square(), at(20.0, 20.0), 16);
    assert!(crate::scene::pairs(&scene.members).all(|(a, b)| a.distance(b) > 1.1));
    assert!(scene.members.iter().all(|member| member.z < 20.7));
}

#[test]
fn a_company_that_is_saved_in_a_gap_goes_on_exactly_alike() {
    let field = mesh(60.0, &[[0.0, 30.0, 28.5, 31.0], [31.5, 30.0, 60.0, 31.0]]);
    let mut scenes =
        [(); 2].map(|()| Scene::formed(&field, &Formation::square(), at(30.0, 45.0), 30));
    for (index, scene) in scenes.iter_mut().enumerate() {
        scene.route = vec![at(30.0, 3.0)];
        for tick in 0..900 {
            scene.step();
            if index == 1 && tick % 100 == 0 {
                let text = serde_json::to_string(&scene.company).unwrap();
                scene.company = serde_json::from_str::<Company>(&text).unwrap();
            }
        }
    }
    assert!(flat(scenes[0].leader).y < 25.0);
    assert_eq!(scenes[0].members, scenes[1].members);
}
