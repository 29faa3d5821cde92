//! A body that is steered along a path keeps to its limits, stays close to the path, and stops at
//! its end.

use proptest::prelude::*;
use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};
use wits_motion::{Body, Intent, Limits, PathFollower, Progress};
use wits_nav::{Area, BakeSettings, Filter, ImportSettings, Level, NavMesh, Obstacle, Part, Path};

const RATES: [f32; 4] = [10.0, 30.0, 60.0, 240.0];

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn limits(speed: f32, acceleration: f32) -> Limits {
    let mut limits = Limits::default();
    (limits.speed, limits.acceleration) = (speed, acceleration);
    limits
}

/// A floor of 40 by 40 meters on which obstacles keep their exact outlines.
fn floor_at(corner: Vec2) -> NavMesh {
    let mut level = Level::new();
    level.add("floor", Part::floor(corner, corner + 40.0, 0.0)).unwrap();
    NavMesh::bake(&level, &BakeSettings::authored()).unwrap()
}

fn block(min: Vec2, max: Vec2) -> Obstacle {
    Obstacle::outline([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
}

fn tile_map(rows: &[&str]) -> NavMesh {
    let text = format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}\n",
        rows.len(),
        rows[0].len(),
        rows.join("\n")
    );
    NavMesh::bake(
        &Level::from_tile_map(text.as_bytes(), &ImportSettings::default()).unwrap(),
        &BakeSettings::default(),
    )
    .unwrap()
}

/// The body after each tick until it stands at the end. Panics if it breaks a limit on the way,
/// which a bump into a wall does.
fn walk_from(mut body: Body, path: &Path, mesh: &NavMesh, rate: f32) -> Vec<Body> {
    let (filter, limits, mut follower) = (Filter::new(), body.limits(), PathFollower::new());
    follower.follow(path, mesh, &filter);
    let mut trail = Vec::new();
    for _ in 0..(200.0 * rate) as u32 {
        let (before, steering) =
            (body.velocity(), follower.steer(&body, mesh, &filter, 1.0 / rate));
        body.step(steering.intent, mesh, &filter, 1.0 / rate);
        trail.push(body);
        assert_ne!(steering.progress, Progress::Blocked, "at {}", body.position());
        assert!(body.velocity().length() <= limits.speed * 1.0001);
        assert!(
            body.velocity().distance(before) <= limits.acceleration / rate * 1.001 + 1e-5,
            "a bump at {}",
            body.position()
        );
        if steering.progress == Progress::Finished && body.velocity() == Vec3::ZERO {
            assert!(from_world(body.position() - *path.points().last().unwrap()).length() < 0.02);
            return trail;
        }
    }
    panic!("stuck at {}", body.position());
}

fn walk(path: &Path, mesh: &NavMesh, limits: Limits, rate: f32) -> Vec<Body> {
    walk_from(Body::new(mesh.nearest(path.points()[0]).unwrap(), limits).unwrap(), path, mesh, rate)
}

fn widest_swing(trail: &[Body], path: &Path) -> f32 {
    let off_leg = |point: Vec2, leg: &[Vec3]| {
        let (start, along) = (from_world(leg[0]), from_world(leg[1] - leg[0]));
        point.distance(
            start + along * ((point - start).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    let off_path = |body: &Body| {
        path.points()
            .windows(2)
            .map(|leg| off_leg(from_world(body.position()), leg))
            .fold(f32::MAX, f32::min)
    };
    trail.iter().map(off_path).fold(0.0, f32::max)
}

fn slowest_near(trail: &[Body], corner: Vec3) -> f32 {
    trail
        .iter()
        .filter(|body| body.position().distance(corner) < 2.0)
        .map(|body| body.velocity().length())
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_straight_walk_takes_about_the_least_time_that_the_limits_allow() {
    let mesh = floor_at(Vec2::ZERO);
    for rate in RATES {
        let seconds = walk(&mesh.path(at(2.0, 2.0), at(22.0, 2.0)), &mesh, limits(4.0, 8.0), rate)
            .len() as f32
            / rate;
        let least = 20.0 / 4.0 + 4.0 / 8.0;
        assert!((least - 0.1..least + 0.25).contains(&seconds), "{seconds} s at {rate} Hz");
    }
}

#[test]
fn a_hairpin_is_taken_within_15_cm_at_any_speed_and_tick_rate_also_10_km_out() {
    for corner in [Vec2::ZERO, Vec2::new(10_000.0, -10_000.0)] {
        let mut mesh = floor_at(corner);
        mesh.add(block(corner + Vec2::new(19.0, -1.0), corner + Vec2::new(19.5, 30.0))).unwrap();
        let path = mesh.path(to_world(corner) + at(18.0, 3.0), to_world(corner) + at(24.0, 3.0));
        for rate in RATES {
            for limits in
                [limits(0.8, 3.0), limits(3.5, 10.0), limits(12.0, 6.0), limits(8.0, 200.0)]
            {
                let swing = widest_swing(&walk(&path, &mesh, limits, rate), &path);
                assert!(swing < 0.15, "{swing} m at {rate} Hz with {limits:?}");
            }
        }
    }
}

#[test]
fn a_mild_corner_is_taken_at_full_speed_and_a_right_angle_without_stopping() {
    let mut mesh = floor_at(Vec2::ZERO);
    mesh.add(block(Vec2::new(-1.0, -1.0), Vec2::new(20.0, 20.0))).unwrap();
    let corner = at(20.0, 20.0);
    let mild = walk(&mesh.path(at(10.0, 28.0), at(28.0, 10.0)), &mesh, Limits::default(), 60.0);
    let square = walk(&mesh.path(at(10.0, 20.5), at(20.5, 10.0)), &mesh, Limits::default(), 60.0);
    assert!(slowest_near(&mild, corner) > 3.4);
    assert!((0.5..1.5).contains(&slowest_near(&square, corner)));
}

#[test]
fn a_round_pillar_is_taken_as_one_curve() {
    let mut mesh = floor_at(Vec2::ZERO);
    mesh.add(block(Vec2::new(19.9, -1.0), Vec2::new(20.1, 20.0))).unwrap();
    mesh.add(Obstacle::cylinder(at(20.0, 20.0), 0.5, 4.0)).unwrap();
    let path = mesh.path(at(19.0, 5.0), at(21.0, 5.0));
    assert!(path.points().len() > 6);
    assert!(widest_swing(&walk(&path, &mesh, limits(8.0, 10.0), 60.0), &path) < 0.15);
}

#[test]
fn the_corner_of_mud_is_not_cut() {
    let mut mesh = floor_at(Vec2::ZERO);
    mesh.add(Area::rectangle(Vec2::new(10.0, -1.0), Vec2::new(14.0, 20.0), 50.0)).unwrap();
    for rate in RATES {
        let trail = walk(&mesh.path(at(5.0, 5.0), at(19.0, 5.0)), &mesh, limits(6.0, 10.0), rate);
        assert!(trail.iter().all(|body| mesh.ground(body.location()).unwrap().cost() == 1.0));
    }
}

#[test]
fn a_body_stays_on_a_road_of_ten_centimeters() {
    let mut mesh = floor_at(Vec2::ZERO);
    mesh.add(Area::rectangle(Vec2::new(0.0, 10.0), Vec2::new(40.0, 10.1), 0.1)).unwrap();
    let trail = walk(&mesh.path(at(2.0, 5.0), at(38.0, 15.0)), &mesh, Limits::default(), 60.0);
    let midway = trail.iter().map(Body::position).filter(|point| (5.0..35.0).contains(&point.x));
    assert!(
        midway.clone().count() > 400
            && midway.clone().all(|point| (10.0..=10.1).contains(&point.z))
    );
}

#[test]
fn corridors_of_one_cell_are_walked_without_touching_a_wall() {
    let mesh =
        tile_map(&[".@...@...", ".@.@.@.@.", "...@...@.", "@@@@@@@@.", "..@...@..", "@...@...@"]);
    let path = mesh.path(at(0.5, 0.5), at(0.5, 4.5));
    for rate in RATES {
        assert!(widest_swing(&walk(&path, &mesh, limits(6.0, 10.0), rate), &path) < 0.15);
    }
}

#[test]
fn walls_that_the_path_grazes_on_both_sides_are_dodged() {
    let mesh = tile_map(&["@@@..@........@.....", ".........@.........."]);
    let path = mesh.path(at(3.5, 0.2), at(19.0, 1.0));
    for rate in RATES {
        assert!(widest_swing(&walk(&path, &mesh, Limits::default(), rate), &path) < 0.15);
    }
}

#[test]
fn height_follows_a_ramp() {
    let mut level = Level::new();
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 8.0], [20.0, 5.0, 8.0], [20.0, 5.0, 0.0]];
    level.add("ramp", Part::quad(corners.map(Vec3::from))).unwrap();
    let mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    let trail = walk(
        &mesh.path(Vec3::new(2.0, 0.5, 4.0), Vec3::new(18.0, 4.5, 4.0)),
        &mesh,
        Limits::default(),
        60.0,
    );
    assert!(trail.iter().all(|body| (body.position().y - body.position().x / 4.0).abs() < 0.3));
}

#[test]
fn a_body_pushed_behind_a_wall_is_blocked() {
    let mut mesh = floor_at(Vec2::ZERO);
    mesh.add(block(Vec2::new(5.0, 10.0), Vec2::new(39.0, 11.0))).unwrap();
    let (filter, mut follower) = (Filter::new(), PathFollower::new());
    follower.follow(&mesh.path(at(10.0, 5.0), at(30.0, 5.0)), &mesh, &filter);
    let mut progress_at = |position: Vec3| {
        let body = Body::new(mesh.nearest(position).unwrap(), Limits::default()).unwrap();
        follower.steer(&body, &mesh, &filter, 0.1).progress
    };
    assert_eq!(progress_at(at(12.0, 9.0)), Progress::Walking);
    assert_eq!(progress_at(at(12.0, 19.0)), Progress::Blocked);
}

#[test]
fn a_wall_takes_only_the_velocity_that_goes_into_it() {
    let mesh = floor_at(Vec2::ZERO);
    let mut body = Body::new(mesh.nearest(at(1.0, 1.0)).unwrap(), Limits::default()).unwrap();
    for _ in 0..180 {
        body.step(Intent::moving(at(2.0, -2.0)), &mesh, &Filter::new(), 1.0 / 60.0);
    }
    assert!(body.position().z.abs() < 1e-4);
    assert!(body.velocity().distance(at(2.0, 0.0)) < 0.01);
}

#[test]
fn a_body_turns_the_short_way_at_its_turn_rate() {
    let mesh = floor_at(Vec2::ZERO);
    let mut body = Body::new(mesh.nearest(at(5.0, 5.0)).unwrap(), Limits::default()).unwrap();
    body.set_facing(at(1.0, 1.0));
    body.accelerate(Intent::STOP.facing(at(-1.0, 1.0)), 45.0 / 720.0);
    assert!((body.rotation() * Vec3::NEG_Z).distance(Vec3::Z) < 1e-5);
}

#[test]
fn numbers_that_are_not_finite_move_nothing() {
    let mesh = floor_at(Vec2::ZERO);
    let start = Body::new(mesh.nearest(at(5.0, 5.0)).unwrap(), Limits::default()).unwrap();
    let mut body = start;
    body.step(Intent::moving(Vec3::NAN), &mesh, &Filter::new(), 0.1);
    body.step(Intent::moving(Vec3::X), &mesh, &Filter::new(), f32::NAN);
    assert_eq!(body, start);
    assert!(body.set_limits(limits(f32::INFINITY, 1.0)).is_err());
    assert!(Body::new(start.location(), limits(1.0, 0.0)).is_err());
}

proptest! {
    #[test]
    fn arrival_from_any_speed_and_direction_has_no_orbit_or_jitter(
        velocity in (-5.0..5.0_f32, -5.0..5.0_f32),
        offset in (-3.0..3.0_f32, -3.0..3.0_f32),
        nearness in prop::sample::select(vec![1.0, 0.1, 0.01]),
        rate in prop::sample::select(RATES.to_vec()),
    ) {
        let (mesh, start) = (floor_at(Vec2::ZERO), at(20.0, 20.0));
        let goal = start + at(offset.0, offset.1) * nearness;
        let mut body = Body::new(mesh.nearest(start).unwrap(), limits(7.1, 10.0)).unwrap();
        body.set_velocity(at(velocity.0, velocity.1));
        let trail = walk_from(body, &mesh.path(start, goal), &mesh, rate);

        // Braking first and then walking back is always possible.
        let speed = body.velocity().length();
        let back = start.distance(goal) + speed * speed / 20.0;
        prop_assert!(trail.len() as f32 / rate <= speed / 10.0 + 2.2 * (back / 10.0).sqrt() + 0.1 + 4.0 / rate);
        let turned: f32 = trail.windows(2).map(|pair| (pair[0].rotation() * Vec3::Z).distance(pair[1].rotation() * Vec3::Z)).sum();
        prop_assert!(turned < std::f32::consts::TAU + 0.5);
    }
}
