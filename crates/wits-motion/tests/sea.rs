//! Sailing and swimming.

use std::f32::consts::TAU;

use wits_core::planar::to_world;
use wits_core::{AgentId, Controls, OpenSpace, Random, Vec2, Vec3};
use wits_motion::sea::*;

const TICK: f32 = 1.0 / 60.0;
const NORTHERLY: Vec3 = Vec3::new(0.0, 0.0, 10.0);
const IDS: [AgentId; 2] = [AgentId::from_bits(0), AgentId::from_bits(1)];

fn way(turns: f32) -> Vec2 {
    Vec2::new(libm::cosf(turns * TAU), libm::sinf(turns * TAU))
}

fn archipelago(random: &mut Random) -> Chart {
    let shores = (0..25).map(|cell| {
        let center = Vec2::new((cell % 5 - 2) as f32, (cell / 5 - 2) as f32) * 190.0
            + way(random.unit()) * 35.0;
        let size = random.range(4.0, 50.0);
        (0..10).map(|it| center + way(it as f32 / 10.0) * size * random.range(0.6, 1.0)).collect()
    });
    Chart::new(Vec2::splat(-600.0), Vec2::splat(600.0), shores, 25.0).unwrap()
}

fn open_water(chart: &Chart, random: &mut Random, meters: f32) -> Vec3 {
    let mut points = std::iter::repeat_with(|| {
        Vec3::new(random.range(-500.0, 500.0), 0.0, random.range(-500.0, 500.0))
    });
    points.find(|&point| chart.clearance(point, meters) >= meters).unwrap()
}

/// Sails two ships, and gives their hulls in each tick. One that gives chase is the faster.
fn meet(mut ships: [Vessel; 2], courses: [Course; 2], seconds: u32) -> Vec<[Hull; 2]> {
    let (mut rigs, mut helmsmen) = ([Rig::default(); 2], [Helmsman::new(), Helmsman::new()]);
    rigs[0].speed *= if matches!(courses[0], Course::To { .. }) { 1.0 } else { 1.3 };
    let tick = |_| {
        let hulls = [0, 1].map(|it| ships[it].hull(IDS[it], &rigs[it]));
        for own in 0..2 {
            helmsmen[own].set_course(courses[own]);
            let other = [hulls[1 - own]];
            let lookout = Lookout::new(&OpenSpace, NORTHERLY).ships(&other);
            let controls = helmsmen[own].steer(&ships[own], &rigs[own], &lookout, TICK);
            ships[own].step(&controls, &rigs[own], NORTHERLY, TICK);
        }
        hulls
    };
    (0..60 * seconds).map(tick).collect()
}

fn to(place: Vec3) -> Course {
    Course::To { place, within: 20.0 }
}

#[test]
fn speed_comes_from_the_angle_to_the_wind_and_the_sail() {
    let rig = Rig::default();
    let speed = |heading: Vec3, controls: Controls| {
        let mut ship = Vessel::new(Vec3::ZERO, heading);
        (0..1800).for_each(|_| ship.step(&controls, &rig, NORTHERLY, TICK));
        ship.speed
    };
    let all_sail = Controls::default().turning(Vec3::X);
    let headings = [Vec3::NEG_Z, Vec3::new(1.0, 0.0, -1.0), Vec3::Z, Vec3::X];
    let speeds = headings.map(|heading| speed(heading, all_sail));
    assert!(
        speeds.is_sorted() && speeds[0] < 0.2 * rig.speed && speeds[3] > 0.9 * rig.speed,
        "{speeds:?}"
    );
    assert_eq!(
        [Controls::default(), all_sail.pressing(ANCHOR)].map(|it| speed(Vec3::X, it)),
        [0.0; 2]
    );
}

#[test]
fn it_tacks_to_a_mark_that_is_dead_upwind() {
    let (rig, mut ship, mut helmsman) =
        (Rig::default(), Vessel::new(Vec3::ZERO, Vec3::X), Helmsman::new());
    helmsman.set_course(to(Vec3::Z * -800.0));
    let (mut seconds, mut tacks, mut side) = (0.0, 0, 1.0);
    while !helmsman.has_arrived() {
        let controls = helmsman.steer(&ship, &rig, &Lookout::new(&OpenSpace, NORTHERLY), TICK);
        ship.step(&controls, &rig, NORTHERLY, TICK);
        tacks += u32::from(std::mem::replace(&mut side, ship.heading.x.signum()) != side);
        seconds += TICK;
        assert!(
            seconds < 0.45 * 800.0 / rig.speed_on(Vec3::NEG_Z, NORTHERLY),
            "pinching would be as fast"
        );
    }
    assert!((2..=8).contains(&tacks), "{tacks}");
}

#[test]
fn it_finds_its_way_among_islands_in_any_wind_and_never_touches() {
    for seed in 0..60 {
        let (mut random, rig) = (Random::new(seed), Rig::default());
        let (chart, wind) = (archipelago(&mut random), to_world(way(random.unit())) * 10.0);
        let mut ship =
            Vessel::new(open_water(&chart, &mut random, 20.0), to_world(way(random.unit())));
        let mut helmsman = Helmsman::new();
        helmsman.set_course(to(open_water(&chart, &mut random, 20.0)));
        for tick in 0.. {
            let controls = helmsman.steer(&ship, &rig, &Lookout::new(&chart, wind), TICK);
            ship.step(&controls, &rig, wind, TICK);
            assert!(
                ship.hull(IDS[0], &rig).sounding(&chart, 1.0).0 > 0.0,
                "seed {seed} is aground"
            );
            assert!(
                tick < 60 * 600,
                "seed {seed} is still {} at {}",
                helmsman.status(),
                ship.position
            );
            if helmsman.has_arrived() && ship.speed == 0.0 {
                break;
            }
        }
    }
}

#[test]
fn two_on_a_collision_course_pass_clear_unless_one_means_to_ram() {
    for turns in [0.5, 0.42, 0.35, 0.62, 0.15] {
        let starts = [Vec3::X, to_world(way(turns))].map(|way| way * 200.0);
        let ships = starts.map(|start| Vessel::new(start, -start));
        let log = meet(ships, starts.map(|start| to(-start)), 200);
        assert!(log.iter().all(|[a, b]| a.gap(b).0 > 1.0), "{turns}");
        assert!(
            (0..2).all(|it| log[log.len() - 1][it].position.distance(-starts[it]) < 25.0),
            "{turns}"
        );
    }
    let ships = [Vessel::new(Vec3::X * 200.0, Vec3::Z), Vessel::new(Vec3::ZERO, Vec3::Z)];
    assert!(
        meet(ships, [Course::Ram(IDS[1]), Course::Stop], 60)
            .iter()
            .any(|[a, b]| a.gap(b).0 < 0.0 && a.speed > 5.0)
    );
}

#[test]
fn it_brings_its_broadside_to_bear_on_a_ship_under_way_or_at_anchor() {
    for course in [to(Vec3::new(3000.0, 0.0, -2500.0)), Course::Stop] {
        let ships =
            [Vessel::new(Vec3::new(150.0, 0.0, 0.0), Vec3::Z), Vessel::new(Vec3::ZERO, Vec3::X)];
        let log = meet(ships, [Course::Broadside { target: IDS[1], range: 45.0 }, course], 240);
        // A circle leads through the eye of the wind, where it has to tack.
        let (least, farthest) = if course == Course::Stop { (0.75, 65.0) } else { (1.0, 60.0) };
        let mut abeam = 0;
        for [own, other] in &log[60 * 180..] {
            let offset = other.position - own.position;
            assert!((35.0..farthest).contains(&offset.length()), "{course:?} {offset}");
            abeam += usize::from(offset.normalize().dot(own.heading).abs() < 0.5);
        }
        assert!(abeam as f32 >= least * log[60 * 180..].len() as f32, "{course:?} {abeam}");
    }
}

#[test]
fn a_ship_surfaces_where_none_is_and_none_is_about_to_be() {
    let (mut random, rig) = (Random::new(1), Rig::default());
    let chart = archipelago(&mut random);
    for _ in 0..200 {
        let center = open_water(&chart, &mut random, 30.0);
        let mut sailing = |id| {
            let mut ship = Vessel::new(
                center + to_world(way(random.unit())) * 60.0,
                to_world(way(random.unit())),
            );
            ship.speed = 8.0;
            ship.hull(AgentId::from_bits(id), &rig)
        };
        let (others, riser) =
            ([1, 2, 3].map(&mut sailing), Vessel::new(center, Vec3::X).hull(IDS[0], &rig));
        let lookout = Lookout::new(&chart, NORTHERLY).ships(&others);
        let risen = lookout.surfacing(&riser, [20.0, 80.0], 10.0, 8.0, &mut random).unwrap();
        assert!(risen.sounding(&chart, 10.0).0 >= 10.0);
        for (mut other, tick) in
            others.into_iter().flat_map(|it| (0..480).map(move |tick| (it, tick)))
        {
            other.position += other.heading * other.speed * tick as f32 * TICK;
            assert!(risen.gap(&other).0 > 9.0);
        }
    }
    let boxed_in = Chart::new(Vec2::splat(-20.0), Vec2::splat(20.0), [], 1.0).unwrap();
    let riser = Vessel::new(Vec3::ZERO, Vec3::X).hull(IDS[0], &rig);
    assert_eq!(
        Lookout::new(&boxed_in, NORTHERLY).surfacing(&riser, [0.0, 9.0], 15.0, 8.0, &mut random),
        None
    );
}

#[test]
fn a_swimmer_keeps_to_its_turn_limit_and_off_the_land_even_after_prey_ashore() {
    for seed in 0..40 {
        let (mut random, mut fins) = (Random::new(seed), Fins::default());
        (fins.speed, fins.turn_radius) = if seed % 2 == 0 { (6.0, 4.0) } else { (14.0, 16.0) };
        let chart = archipelago(&mut random);
        let (mut fish, mut swimmer) =
            (Fish::new(open_water(&chart, &mut random, 45.0), Vec3::X), Swimmer::new());
        let deep = open_water(&chart, &mut random, 45.0).with_y(-8.0);
        let mut nearest = f32::MAX;
        for (goal, _) in [Vec3::ZERO, deep]
            .into_iter()
            .flat_map(|goal| (0..60 * 240).map(move |tick| (goal, tick)))
        {
            let before = fish;
            fish.step(&swimmer.steer(&fish, &fins, goal, 1.0, &chart, TICK), &fins, TICK);
            assert!(
                fish.heading.distance(before.heading)
                    <= 1.01 * fish.speed * TICK / fins.turn_radius + 1e-6
            );
            assert!((fish.bend - before.bend).abs() < 0.04, "its arcs are smooth");
            assert!(chart.clearance(fish.position, 9.0) > 0.0, "seed {seed} is beached");
            nearest = nearest.min(fish.position.distance(deep));
        }
        assert!(nearest < 0.15 * fins.turn_radius + 0.5, "seed {seed} came within {nearest}");
    }
}
