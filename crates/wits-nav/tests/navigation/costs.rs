//! With costs, a path is close to the cheapest, and says what it costs.

use wits_core::{Random, Vec2, Vec3};
use wits_nav::*;

use crate::scenes::*;
use crate::solvers::{grid_costs, segment_cost, snell};

fn plain_with(areas: &[Area]) -> NavMesh {
    let mut mesh = plain();
    mesh.add_all(areas.iter().cloned()).unwrap();
    mesh
}

fn true_cost(areas: &[Area], path: &Path) -> f64 {
    path.points()
        .windows(2)
        .map(|pair| segment_cost(areas, flat(pair[0]), flat(pair[1]), 2e-3))
        .sum()
}

#[test]
fn crossing_a_strip_at_any_angle_costs_what_snells_law_gives() {
    let mut random = Random::new(1);
    let mut worst: f64 = 0.0;
    for _ in 0..120 {
        let angle = random.range(0.0, 6.3);
        let (turn, center) = (
            Vec2::new(libm::cosf(angle), libm::sinf(angle)),
            Vec2::new(random.range(47.0, 53.0), 50.0),
        );
        let place = |along: f32, across: f32| center + turn.rotate(Vec2::new(along, across));
        let cost = [0.1, 0.5, 0.9, 1.2, 2.0, 5.0, 120.0][random.below(7) as usize];
        let half = [0.1, 1.0, 4.0, 10.0][random.below(4) as usize];
        let strip = [Area::new(
            [place(-99.0, -half), place(99.0, -half), place(99.0, half), place(-99.0, half)],
            cost,
        )];
        let mesh = plain_with(&strip);
        for scale in [1.0, 1.0, 0.3, 0.3, 0.03] {
            let [before, after] = [(); 2].map(|()| scale * random.range(0.1, 20.0));
            let [start, end] = [(); 2].map(|()| scale * random.range(-30.0, 30.0));
            let [from, to] = [place(start, -half - before), place(end, half + after)]
                .map(|point| at(point.x, point.y));
            let path = mesh.path(from, to);
            let best = snell(
                &[((before + after).into(), 1.0), ((2.0 * half).into(), cost.into())],
                (end - start).abs().into(),
            );
            let error = (f64::from(path.cost()) / best - 1.0).abs();
            assert!(error < 0.005, "{path:?} should cost {best} across {strip:?}");
            worst = worst.max(error);
        }
    }
    println!("worst difference from Snell's law: {:.3}%", 100.0 * worst);
}

#[test]
fn on_random_patches_paths_are_within_two_percent_of_dijkstra_on_a_fine_grid() {
    let mut ratios = Vec::new();
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let patch = |_| {
            let (center, radius) = (
                Vec2::new(random.range(5.0, 95.0), random.range(5.0, 95.0)),
                random.range(5.0, 18.0),
            );
            Area::new(
                blob(&mut random, center, radius),
                [0.3, 0.6, 1.5, 2.0, 4.0, 10.0][random.below(6) as usize],
            )
        };
        let areas: Vec<_> = (0..30).map(patch).collect();
        let mesh = plain_with(&areas);
        let mut node = || [(); 2].map(|()| random.below(393) as i32);
        let place = |[x, z]: [i32; 2]| at(1.0 + 0.25 * x as f32, 1.0 + 0.25 * z as f32);
        let start = node();
        let grid = grid_costs(&areas, Vec2::ONE, 0.25, 393, start);
        let mut field = GoalField::new(place(start), Filter::new());
        for goal in (0..40).map(|_| node()) {
            let path = mesh.path(place(start), place(goal));
            assert_near(path.cost(), true_cost(&areas, &path) as f32, 0.002 * path.cost());
            assert_near(
                field.path_from(&mesh, place(goal)).cost(),
                path.cost(),
                0.02 * path.cost(),
            );
            ratios.push(f64::from(path.cost()) / grid(goal));
        }
    }
    let (mean, worst) = (
        ratios.iter().sum::<f64>() / ratios.len() as f64,
        ratios.iter().copied().fold(0.0, f64::max),
    );
    println!(
        "cost against the grid's: mean {:+.2}%, worst {:+.2}%",
        100.0 * (mean - 1.0),
        100.0 * (worst - 1.0)
    );
    assert!(mean < 1.02 && worst < 1.05);
}

#[test]
fn a_longer_road_that_costs_a_tenth_is_taken() {
    let mesh = plain_with(&[Area::rectangle(Vec2::new(5.0, 30.0), Vec2::new(95.0, 33.0), 0.1)]);
    let path = mesh.path(at(10.0, 10.0), at(90.0, 10.0));
    assert_near(path.cost(), 0.1 * 80.0 + 2.0 * 20.0 * 0.99_f32.sqrt(), 0.05);
    assert!(path.length() > 110.0);
}

#[test]
fn a_short_trip_beside_a_very_long_road_steps_onto_it() {
    let mut mesh =
        NavMesh::bake(&level([floor([-500.0; 2], [500.0; 2], 0.0)]), &BakeSettings::authored())
            .unwrap();
    mesh.add(Area::rectangle(Vec2::new(-600.0, 0.0), Vec2::new(600.0, 4.0), 0.1)).unwrap();
    for length in [0.7, 5.0, 80.0] {
        let by_the_road = 0.1 * length + 0.4 * 0.99_f32.sqrt();
        assert_near(
            mesh.path(at(7.0, -0.2), at(7.0 + length, -0.2)).cost(),
            by_the_road,
            0.005 * by_the_road,
        );
    }
}

#[test]
fn a_path_can_follow_a_roads_edge_and_leave_it_for_a_corner() {
    let mut mesh =
        plain_with(&[Area::rectangle(Vec2::new(-9.0, 30.0), Vec2::new(109.0, 33.0), 0.1)]);
    // The goal is behind a fence, so the road is not in sight from it.
    mesh.add(Obstacle::cuboid(at(90.0, 20.0), Vec3::new(60.0, 4.0, 0.2))).unwrap();
    let by_the_road =
        20.0 * 0.99_f32.sqrt() + 0.1 * 49.3 + 10.7 + at(59.4, 19.3).distance(at(65.0, 15.0));
    assert_near(mesh.path(at(10.0, 10.0), at(65.0, 15.0)).cost(), by_the_road, 0.5);
}

#[test]
fn a_strip_that_costs_120_is_crossed_almost_at_a_right_angle() {
    let mesh = plain_with(&[Area::rectangle(Vec2::new(-9.0, 48.0), Vec2::new(109.0, 52.0), 120.0)]);
    let path = mesh.path(at(5.0, 30.0), at(95.0, 70.0));
    let [_, enter, leave, _] = path.points() else { panic!("{path:?}") };
    assert_eq!([enter.z, leave.z], [48.0, 52.0]);
    assert_near(leave.x, enter.x, 0.1);
}

#[test]
fn a_path_skirts_mud_along_its_edge() {
    let mut mesh =
        plain_with(&[Area::rectangle(Vec2::new(40.0, 40.0), Vec2::new(60.0, 70.0), 9.0)]);
    for _ in 0..2 {
        assert_eq!(
            mesh.path(at(30.0, 50.0), at(70.0, 50.0)).points(),
            [at(30.0, 50.0), at(40.0, 40.0), at(60.0, 40.0), at(70.0, 50.0)]
        );
        assert_eq!(mesh.path(at(3.0, 3.0), at(97.0, 30.0)).points().len(), 2);
        mesh.build_index();
    }
}

#[test]
fn where_areas_overlap_the_later_holds_even_after_the_earlier_moves() {
    let mut mesh = plain();
    let square =
        |from: f32, cost| Area::rectangle(Vec2::splat(from), Vec2::splat(from + 20.0), cost);
    let earlier = mesh.add(square(10.0, 9.0)).unwrap();
    mesh.add(square(20.0, 2.0).kind("sand")).unwrap();
    mesh.set(earlier, square(12.0, 9.0)).unwrap();
    let ground = |x| {
        mesh.ground(mesh.nearest(at(x, x)).unwrap())
            .map(|ground| (ground.kind(), ground.cost()))
            .unwrap()
    };
    assert_eq!(
        [ground(11.0), ground(15.0), ground(25.0)],
        [(None, 1.0), (None, 9.0), (Some("sand"), 2.0)]
    );
}

#[test]
fn no_path_slips_between_areas_that_abut() {
    for step in 1..20 {
        let turn = Vec2::new(libm::cosf(0.3 * step as f32), libm::sinf(0.3 * step as f32));
        let place = |x: f32, z: f32| Vec2::splat(50.0) + turn.rotate(Vec2::new(x, z));
        let patch = |z: f32, half: f32| {
            Area::new([place(-half, 0.0), place(half, 0.0), place(half, z), place(-half, z)], 3.0)
        };
        let mesh = plain_with(&[patch(90.0, 5.0), patch(-90.0, 7.3)]);
        let [from, to] = [place(-5.0, 0.0), place(5.0, 0.0)].map(|point| at(point.x, point.y));
        assert_near(mesh.path(from, to).cost(), 30.0, 0.01);
    }
}

#[test]
fn an_area_laid_flush_over_forbidden_ground_can_be_entered() {
    let filter = Filter::new().forbid("fire");
    for step in 1..40 {
        let turn = Vec2::new(libm::cosf(0.15 * step as f32), libm::sinf(0.15 * step as f32));
        let place = |x: f32, z: f32| Vec2::splat(50.0) + turn.rotate(Vec2::new(x, z));
        let patch = |half: f32| {
            Area::new(
                [place(-half, 0.0), place(half, 0.0), place(half, 9.0), place(-half, 9.0)],
                1.0,
            )
        };
        let mesh = plain_with(&[patch(20.0).kind("fire"), patch(2.0).kind("plank")]);
        let [from, to] = [place(0.0, -3.0), place(0.0, 12.0)].map(|point| at(point.x, point.y));
        assert_near(
            mesh.find_path(&PathRequest::new(from, to).filter(filter.clone())).cost(),
            15.0,
            0.001,
        );
    }
}

#[test]
fn mud_under_a_bridge_does_not_slow_those_on_it() {
    let mut mesh = bridge();
    mesh.add(Area::rectangle(Vec2::new(25.0, -5.0), Vec2::new(35.0, 45.0), 5.0).between(-1.0, 1.0))
        .unwrap();
    assert_near(
        mesh.path(Vec3::new(22.0, 4.0, 20.0), Vec3::new(38.0, 4.0, 20.0)).cost(),
        16.0,
        0.001,
    );
    assert_near(mesh.path(at(30.0, 19.0), at(30.0, 21.0)).cost(), 10.0, 0.001);
}

#[test]
fn each_agent_prices_ground_by_its_own_filter() {
    let mesh = plain_with(&[
        Area::rectangle(Vec2::new(40.0, 20.0), Vec2::new(60.0, 110.0), 1.5).kind("water")
    ]);
    let request = PathRequest::new(at(30.0, 60.0), at(70.0, 60.0));
    let cost = |filter| mesh.find_path(&request.clone().filter(filter)).cost();
    assert_near(cost(Filter::new()), 50.0, 0.01);
    assert_near(cost(Filter::new().cost("water", 0.5)), 30.0, 0.01);
    assert_near(cost(Filter::new().forbid("water")), 20.0 + 2.0 * 1700_f32.sqrt(), 0.001);
}

#[test]
fn forbidden_ground_can_cut_a_goal_off() {
    let mesh = plain_with(&[
        Area::rectangle(Vec2::new(40.0, -9.0), Vec2::new(60.0, 109.0), 1.0).kind("lava")
    ]);
    let filter = Filter::new().forbid("lava");
    let request = PathRequest::new(at(30.0, 60.0), at(70.0, 50.0)).filter(filter.clone());
    assert_eq!(mesh.find_path(&request).status(), PathStatus::Unreachable);
    assert!(!mesh.can_reach(
        mesh.nearest(request.from).unwrap(),
        mesh.nearest(request.to).unwrap(),
        &filter
    ));
    assert_eq!(mesh.find_path(&request.or_nearest()).points(), [at(30.0, 60.0), at(40.0, 50.0)]);
}

#[test]
fn a_materials_name_marks_a_kind_of_ground() {
    let strip = |x: f32, material| floor([x, 0.0], [x + 9.0, 20.0], 0.0).with_material(material);
    let level = level([
        strip(0.0, "Grass"),
        strip(9.0, "Mud"),
        strip(18.0, "Grass"),
        strip(27.0, "Lava"),
        strip(36.0, "Grass"),
    ]);
    let mut settings = BakeSettings::default();
    settings
        .materials
        .extend([("Mud".into(), Material::costing(3.0)), ("Lava".into(), Material::blocked())]);
    let mesh = NavMesh::bake(&level, &settings).unwrap();
    assert_near(mesh.path(at(4.0, 10.0), at(23.0, 10.0)).cost(), 10.0 + 27.0, 1.3);
    assert_eq!(mesh.ground(mesh.nearest(at(13.0, 10.0)).unwrap()).unwrap().kind(), Some("Mud"));
    assert_eq!(mesh.path(at(4.0, 10.0), at(40.0, 10.0)).status(), PathStatus::Unreachable);

    settings.materials.insert("Gras".into(), Material::costing(2.0));
    assert_eq!(
        NavMesh::bake(&level, &settings).unwrap_err().help(),
        Some("did you mean \"Grass\"?")
    );
}
