use wits_motion::flight::{Craft, Guidance, Missile, MissileEvent, MissileType, Missiles, Volley};

use super::*;

/// Missiles from a craft at the origin that faces -Z, at the first of some targets.
struct Range {
    missiles: Missiles,
    targets: Vec<Blip>,
    events: Vec<(usize, MissileEvent)>,
    /// Those in flight after each tick.
    flights: Vec<Vec<Missile>>,
}

impl Range {
    fn new(targets: &[Blip], count: u32, life: f32) -> Self {
        let (mut missiles, mut kind) = (Missiles::default(), MissileType::default());
        kind.life = life;
        let mut volley = Volley::new(id(0), Some(targets[0].id), kind);
        volley.count = count;
        missiles.fire(volley).unwrap();
        Self { missiles, targets: targets.into(), events: Vec::new(), flights: Vec::new() }
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.targets.iter_mut().for_each(|it| *it = it.after(TICK));
            let tell = |event, _: &Missile| self.events.push((self.flights.len(), event));
            self.missiles.step(|_| Some(Craft::at(Vec3::ZERO)), &self.targets, TICK, tell);
            self.flights.push(self.missiles.flying().into());
        }
        self
    }

    /// Has the first target jump out of the way, when the missile is upon it.
    fn sidestep(&mut self) -> &mut Self {
        while self.run(1).missiles.flying()[0].position.distance(self.targets[0].position) > 30.0 {}
        self.targets[0].position.y += 30.0;
        self
    }

    fn has(&self, event: MissileEvent) -> usize {
        self.events.iter().filter(|it| it.1 == event).count()
    }

    fn has_been(&self, guidance: Guidance) -> bool {
        self.flights.iter().flatten().any(|it| it.guidance == guidance)
    }
}

#[test]
fn a_missile_leads_a_crossing_target_within_its_limits() {
    let mut range =
        Range::new(&[blip(1, [0.0, 50.0, -500.0], 3.0).velocity(Vec3::X * 70.0)], 1, 8.0);
    assert!(
        range.run(300).has(MissileEvent::Hit(id(1))) == 1 && !range.has_been(Guidance::Returning)
    );
    let (kind, way) = (MissileType::default(), range.flights.concat());
    for pair in way.windows(2) {
        assert!(pair[0].nose.distance(pair[1].nose) <= kind.turn_rate.to_radians() * TICK + 1e-4);
        let thrust = (pair[1].velocity - pair[0].velocity) / TICK
            + pair[0].velocity * kind.acceleration / kind.speed;
        assert!(thrust.abs_diff_eq(pair[1].nose * kind.acceleration, 0.05));
    }
}

#[test]
fn one_that_cannot_hit_takes_a_similar_target_in_reach_and_no_other() {
    let mut unlike = blip(2, [40.0, 0.0, -560.0], 3.0);
    unlike.sort = 1;
    let mut range = Range::new(
        &[blip(1, [0.0, 0.0, -400.0], 3.0), unlike, blip(3, [-40.0, 0.0, -700.0], 3.0)],
        1,
        8.0,
    );
    range.sidestep().run(200);
    assert_eq!(
        [MissileEvent::Retargeted, MissileEvent::Hit(id(3))].map(|it| range.has(it)),
        [1, 1]
    );
}

#[test]
fn with_no_other_it_makes_another_pass_or_runs_out_of_fuel() {
    for (life, end) in [(12.0, MissileEvent::Hit(id(1))), (3.5, MissileEvent::Expired)] {
        let mut range = Range::new(
            &[blip(1, [0.0, 0.0, -400.0], 3.0), blip(2, [0.0, 0.0, -2000.0], 3.0)],
            1,
            life,
        );
        assert!(range.sidestep().run(700).has(end) == 1 && range.has_been(Guidance::Returning));
    }
}

#[test]
fn caught_in_a_scissors_it_flies_off_and_comes_back() {
    let mut range = Range::new(&[blip(1, [0.0, 0.0, -400.0], 3.0)], 1, 30.0);
    range.sidestep();
    // The target keeps to the inside of the missile's turn.
    while !range.has_been(Guidance::Extending) {
        let missile = range.run(1).missiles.flying()[0];
        let ahead = missile.velocity.normalize();
        range.targets[0].position =
            missile.position + (ahead.cross(Vec3::X).normalize() - ahead * 0.3) * 15.0;
    }
    let (from, target) = (range.flights.len(), range.targets[0].position);
    assert_eq!(range.run(900).has(MissileEvent::Hit(id(1))), 1);
    assert!(range.flights[from..].iter().flatten().any(|it| it.position.distance(target) > 60.0));
}

#[test]
fn a_volley_leaves_in_quick_succession_and_spreads_in_the_tick_that_its_target_dies() {
    let targets = [
        blip(1, [0.0, 0.0, -390.0], 3.0),
        blip(2, [80.0, 0.0, -330.0], 3.0),
        blip(3, [-80.0, 0.0, -330.0], 3.0),
    ];
    let mut range = Range::new(&targets, 4, 8.0);
    assert_eq!(range.run(30).events, [0, 6, 12, 18].map(|tick| (tick, MissileEvent::Launched)));
    range.targets.remove(0);
    range.missiles.spread(&range.targets, |_, _| {});
    let after =
        |number| range.missiles.flying().iter().filter(|it| it.target == Some(id(number))).count();
    assert_eq!([after(2), after(3)], [2, 2]);
}

#[test]
fn fired_while_being_chased_they_fan_out_and_turn_back() {
    let mut range = Range::new(&[blip(1, [0.0, 0.0, 250.0], 4.0)], 4, 8.0);
    let ways: Vec<Vec3> = range
        .run(40)
        .missiles
        .flying()
        .iter()
        .map(|it| it.position.with_z(0.0).normalize())
        .collect();
    assert!(
        (0..4).all(|one| (0..one).all(|other| ways[one].dot(ways[other]) < 0.8))
            && range.has_been(Guidance::Fanning)
    );
    assert_eq!(range.run(400).has(MissileEvent::Hit(id(1))), 4);
}
