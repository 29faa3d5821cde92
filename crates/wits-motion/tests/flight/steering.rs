use wits_motion::steer::{Mover, Requests, Wander};

use super::*;

/// Each position of a mover in space, and then of one in the plane. `steer` also gets the seconds so far.
fn both(seconds: f32, mut steer: impl FnMut(&Mover, f32) -> Vec3) -> [Vec<Mover>; 2] {
    let start = Mover::new(Vec3::ZERO, 10.0, 20.0);
    [start, start.planar()].map(|mut mover| {
        let ticks = (0..(seconds / TICK) as u32).map(|tick| {
            mover.step(steer(&mover, tick as f32 * TICK), TICK);
            mover
        });
        ticks.collect()
    })
}

fn nearest(way: &[Mover], point: Vec3) -> f32 {
    way.iter().map(|it| it.position.distance(point)).fold(f32::MAX, f32::min)
}

#[test]
fn seek_and_flee_go_straight_at_full_speed_and_in_the_plane_ignore_height() {
    let point = Vec3::new(300.0, 400.0, 0.0);
    for (sign, ways) in
        [(1.0, both(4.0, |it, _| it.seek(point))), (-1.0, both(4.0, |it, _| it.flee(point)))]
    {
        for (way, velocity) in ways.iter().zip([Vec3::new(6.0, 8.0, 0.0), Vec3::X * 10.0]) {
            assert!(way.last().unwrap().velocity.abs_diff_eq(velocity * sign, 0.01));
        }
    }
}

#[test]
fn arrive_stops_on_its_point_without_overshooting() {
    for way in both(12.0, |it, _| it.arrive(Vec3::X * 40.0, Vec3::ZERO)) {
        assert!(
            way.iter().all(|it| it.position.x < 40.001) && way.last().unwrap().position.x > 39.99
        );
    }
}

#[test]
fn pursuit_meets_a_crossing_target_sooner_than_seeking_and_evasion_escapes_it() {
    let prey = blip(1, [60.0, 0.0, 0.0], 1.0).velocity(Vec3::Z * 8.0);
    let meeting = |way: &[Mover]| {
        (0..way.len())
            .find(|&tick| {
                way[tick].position.distance(prey.after(tick as f32 * TICK).position) < 1.0
            })
            .unwrap()
    };
    let [pursuit, _] = both(30.0, |it, time| it.pursue(&prey.after(time)));
    let [chase, _] = both(30.0, |it, time| it.seek(prey.after(time).position));
    assert!(meeting(&pursuit) * 4 < meeting(&chase) * 3);

    let hunter = blip(1, [-15.0, 0.0, 0.0], 1.0).velocity(Vec3::X * 9.0);
    for way in both(10.0, |it, time| it.evade(&hunter.after(time))) {
        assert!(way.iter().enumerate().all(|(tick, it)| {
            it.position.distance(hunter.after(tick as f32 * TICK).position) > 5.0
        }));
    }
}

#[test]
fn a_wanderer_keeps_its_speed_and_turns_smoothly() {
    let (mut wander, mut random) = (Wander::default(), Random::new(3));
    let [space, plane] = both(60.0, |it, _| wander.steer(it, 2.0, TICK, &mut random));
    assert!(
        space.iter().any(|it| it.position.y.abs() > 10.0)
            && plane.iter().all(|it| it.position.y == 0.0)
    );
    for way in [space, plane] {
        assert!(way[120..].iter().all(|it| it.velocity.length() > 6.0));
        assert!(way.iter().any(|it| it.velocity.dot(way[120].velocity) < 0.0));
    }
}

#[test]
fn a_path_is_followed_to_its_end_and_a_leader_at_its_station() {
    let (points, mut next) = ([Vec3::X * 30.0, Vec3::new(30.0, 0.0, 30.0), Vec3::Z * 30.0], 0);
    let [way, _] = both(20.0, |it, _| it.follow_path(&points, &mut next, 2.0));
    assert!(
        points.iter().all(|&point| nearest(&way, point) <= 2.0)
            && way.last().unwrap().velocity.length() < 0.01
    );

    let leader = blip(1, [0.0, 0.0, -20.0], 1.0).velocity(Vec3::NEG_Z * 5.0);
    for way in
        both(20.0, |it, time| it.follow_leader(&leader.after(time), Vec3::new(3.0, 0.0, 4.0)))
    {
        assert!(way.last().unwrap().position.distance(Vec3::new(3.0, 0.0, -116.0)) < 0.3);
    }
}

#[test]
fn a_flock_gathers_flies_one_way_and_keeps_apart() {
    let mut random = Random::new(4);
    let mut flock: Vec<Mover> =
        (0..12).map(|_| Mover::new(anywhere(&mut random, 30.0), 10.0, 20.0)).collect();
    flock.iter_mut().for_each(|it| it.velocity = anywhere(&mut random, 5.0) + Vec3::X * 3.0);
    for _ in 0..1800 {
        let before = flock.clone();
        for (own, bird) in flock.iter_mut().enumerate() {
            let others = || {
                (0..12).filter(move |&it| it != own).map(|it| {
                    blip(1, before[it].position.into(), 0.0).velocity(before[it].velocity)
                })
            };
            let mut requests = Requests::new(bird.acceleration);
            requests.add("separate", bird.separate(others(), 4.0));
            requests.add("group", (bird.align(others()) + bird.cohere(others())) * 0.3);
            bird.step(requests.total(), TICK);
        }
    }
    for (one, other) in (0..12).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let gap = flock[one].position.distance(flock[other].position);
        assert!((2.0..14.0).contains(&gap), "{gap}");
        assert!(flock[one].velocity.distance(flock[other].velocity) < 2.0);
    }
}

#[test]
fn it_hides_behind_the_nearest_obstacle_and_goes_around_that() {
    let (threat, rocks) = (
        blip(1, [-50.0, 0.0, 0.0], 1.0),
        [blip(2, [20.0, 0.0, 0.0], 5.0), blip(3, [0.0, 0.0, 90.0], 5.0)],
    );
    let ways = both(20.0, |it, _| {
        let mut requests = Requests::new(it.acceleration);
        requests.add("avoid", it.avoid(rocks, 1.5, 0.5));
        requests.add("hide", it.hide(&threat, rocks, 2.0));
        requests.total()
    });
    for way in ways {
        assert!(
            nearest(&way, rocks[0].position) > 5.0
                && way.last().unwrap().position.distance(Vec3::X * 27.0) < 0.1
        );
    }
}

#[test]
fn a_request_gets_what_is_left_and_cannot_undo_an_earlier_one() {
    let mut requests = Requests::new(10.0);
    requests.add("avoid", Vec3::X * 6.0);
    requests.add("nothing", Vec3::ZERO);
    requests.add("group", Vec3::new(-9.0, 9.0, 0.0));
    requests.add("last", Vec3::Z);
    let granted: Vec<Vec3> = requests.all().iter().map(|it| it.granted).collect();
    assert!(
        granted.len() == 3
            && granted
                .iter()
                .zip([Vec3::X * 6.0, Vec3::Y * 4.0, Vec3::ZERO])
                .all(|(it, due)| it.abs_diff_eq(due, 1e-4))
    );
    assert_eq!(requests.winner().unwrap().name, "avoid");
}
