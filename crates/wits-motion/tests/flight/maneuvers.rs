use wits_core::{Controls, Geometry};
use wits_motion::flight::{
    Airframe, CLUTCH, Craft, FIRE, Gun, Maneuver, Order, Pilot, Radar, Skill,
};

use super::*;

struct Void;

impl Geometry for Void {
    fn cast_ray(&self, _: Vec3, _: Vec3) -> Option<f32> {
        None
    }

    fn overlaps_sphere(&self, _: Vec3, _: f32) -> bool {
        false
    }
}

/// A pilot that starts at the origin. Its enemy is 300 m along -Z, and faces it. All else keeps its velocity.
struct Sortie {
    pilot: Pilot,
    craft: Craft,
    enemy: Blip,
    rocks: Vec<Blip>,
    shots: Vec<Blip>,
    missiles: Vec<Blip>,
    way: Vec<(Craft, Controls)>,
}

impl Sortie {
    fn new(seed: u64) -> Self {
        let pilot = Pilot::new(
            id(0),
            Airframe::default(),
            Some(Gun::new(300.0, 600.0)),
            Skill::default(),
            Random::new(seed),
        );
        let (mut enemy, (rocks, shots, missiles, way)) =
            (blip(1, [0.0, 0.0, -300.0], 4.0), Default::default());
        enemy.facing = Vec3::Z;
        Self {
            pilot: pilot.unwrap(),
            craft: Craft::at(Vec3::ZERO),
            enemy,
            rocks,
            shots,
            missiles,
            way,
        }
    }

    fn fly(&mut self, maneuver: Maneuver, distance: f32, seconds: f32) -> &mut Self {
        assert!(self.pilot.set_order(Order::new(maneuver).on(id(1)).within(distance)));
        for _ in 0..(seconds / TICK).round() as u32 {
            if self.way.len().is_multiple_of(6) {
                let (mut radar, enemies) = (Radar::default(), [self.enemy]);
                (radar.enemies, radar.obstacles, radar.shots, radar.missiles) =
                    (&enemies, &self.rocks, &self.shots, &self.missiles);
                self.pilot.look(&self.craft, &radar, &Void);
            }
            let controls = self.pilot.steer(&self.craft, Some(&self.enemy), TICK);
            self.craft.step(&controls, &Airframe::default(), TICK);
            self.way.push((self.craft, controls));
            let all =
                [&mut self.enemy].into_iter().chain(&mut self.shots).chain(&mut self.missiles);
            all.for_each(|it| *it = it.after(TICK));
        }
        self
    }

    fn toward(&self) -> Vec3 {
        (self.enemy.position - self.craft.position).normalize()
    }

    fn distance(&self) -> f32 {
        self.enemy.position.distance(self.craft.position)
    }

    fn is_holding(&self, button: u32) -> bool {
        self.way.last().unwrap().1.is_pressed(button)
    }
}

#[test]
fn an_attack_run_closes_in_firing_and_is_dropped_midway_for_a_break_away() {
    let mut sortie = Sortie::new(0);
    sortie.fly(Maneuver::AttackRun, 0.0, 3.0);
    assert!(sortie.is_holding(FIRE) && sortie.craft.velocity.dot(sortie.toward()) > 79.0);
    sortie.fly(Maneuver::BreakAway, 0.0, 3.0);
    assert!(!sortie.is_holding(FIRE) && sortie.craft.velocity.dot(sortie.toward()) < -30.0);
    assert!(sortie.way.iter().all(|it| it.0.position.distance(sortie.enemy.position) > 30.0));
}

#[test]
fn a_strafe_slides_sideways_at_its_distance_firing() {
    let mut sortie = Sortie::new(0);
    sortie.fly(Maneuver::Strafe, 250.0, 6.0);
    assert!(sortie.is_holding(FIRE) && (sortie.distance() - 250.0).abs() < 15.0);
    assert!((sortie.craft.rotation.conjugate() * sortie.craft.velocity).truncate().length() > 55.0);
}

#[test]
fn it_flies_backward_firing() {
    let mut sortie = Sortie::new(0);
    sortie.fly(Maneuver::FlyBackward, 0.0, 2.5);
    assert!(sortie.is_holding(FIRE) && sortie.craft.velocity.dot(sortie.craft.nose()) < -60.0);
}

#[test]
fn it_clutches_and_turns_to_shoot_behind_itself() {
    let mut sortie = Sortie::new(0);
    sortie.craft = sortie.craft.facing(Vec3::Z);
    sortie.craft.velocity = Vec3::Z * 60.0;
    sortie.fly(Maneuver::ClutchTurn, 0.0, 2.5);
    assert!(
        sortie.is_holding(FIRE)
            && sortie.is_holding(CLUTCH)
            && sortie.craft.velocity == Vec3::Z * 60.0
    );
}

#[test]
fn it_dodges_a_single_shot_but_only_after_its_reaction_time() {
    for seed in 0..10 {
        let mut sortie = Sortie::new(seed);
        sortie.shots.push(sortie.enemy.velocity(Vec3::Z * 300.0));
        assert_eq!(sortie.fly(Maneuver::ClutchTurn, 0.0, 0.2).pilot.alerts().shot_in, None);
        assert!(sortie.fly(Maneuver::ClutchTurn, 0.0, 0.1).pilot.alerts().shot_in.is_some());
        assert!(sortie.fly(Maneuver::DodgeShot, 0.0, 0.7).craft.position.truncate().length() > 8.0);
    }
}

#[test]
fn it_leaves_the_line_of_fire_and_an_easy_pilot_enters_it() {
    let mut sortie = Sortie::new(0);
    assert_eq!(sortie.fly(Maneuver::LeaveLineOfFire, 0.0, 0.1).pilot.alerts().hunter, Some(id(1)));
    assert_eq!(sortie.fly(Maneuver::LeaveLineOfFire, 0.0, 4.0).pilot.alerts().hunter, None);
    assert_eq!(sortie.fly(Maneuver::EnterSights, 280.0, 8.0).pilot.alerts().hunter, Some(id(1)));
}

#[test]
fn it_runs_across_the_way_of_a_missile_that_it_senses() {
    let mut sortie = Sortie::new(0);
    sortie.missiles.push(blip(2, [900.0, 0.0, 0.0], 0.0).velocity(Vec3::NEG_X * 200.0));
    sortie.fly(Maneuver::EvadeMissile, 0.0, 2.0);
    assert!(
        sortie.pilot.alerts().missile_in.is_some()
            && sortie.craft.velocity.with_x(0.0).length() > 50.0
    );
}

#[test]
fn a_jink_swerves_at_irregular_times_and_no_two_are_alike() {
    let [one, other] = [0, 1]
        .map(|seed| std::mem::take(&mut Sortie::new(seed).fly(Maneuver::Jink, 0.0, 20.0).way));
    let stick = |tick: usize| one[tick].0.rotation * one[tick].1.movement;
    let swerves: Vec<usize> =
        (120..1200).filter(|&tick| stick(tick).distance(stick(tick - 1)) > 0.1).collect();
    let gaps = || swerves.windows(2).map(|it| it[1] - it[0]);
    assert!(
        swerves.len() > 12 && gaps().max().unwrap() > gaps().min().unwrap() + 20,
        "{swerves:?}"
    );
    assert!(one[1199].0.position.distance(other[1199].0.position) > 30.0);
}

#[test]
fn pilots_gather_behind_their_target() {
    for seed in 0..6 {
        let mut sortie = Sortie::new(seed);
        sortie.craft.position.x = 60.0;
        assert!(
            sortie.fly(Maneuver::Gather, 200.0, 25.0).craft.position.distance(Vec3::NEG_Z * 500.0)
                < 60.0
        );
    }
}

#[test]
fn it_hides_behind_an_asteroid() {
    let (mut sortie, rock) = (Sortie::new(0), blip(2, [120.0, 0.0, 60.0], 30.0));
    sortie.rocks.push(rock);
    sortie.fly(Maneuver::Hide, 0.0, 15.0);
    let way = rock.position - sortie.craft.position;
    assert!(way.dot(sortie.toward()) > 30.0 && way.cross(sortie.toward()).length() < 3.0);
    assert!(sortie.way.iter().all(|it| it.0.position.distance(rock.position) > 34.0));
}

#[test]
fn it_cruises_to_escorts_and_patrols_around_its_target() {
    assert!((Sortie::new(0).fly(Maneuver::Cruise, 50.0, 15.0).distance() - 58.0).abs() < 0.5);
    let mut sortie = Sortie::new(0);
    sortie.enemy.velocity = Vec3::Z * 30.0;
    assert!((sortie.fly(Maneuver::Escort, 40.0, 20.0).distance() - 44.0).abs() < 2.0);
    let mut sortie = Sortie::new(0);
    sortie.fly(Maneuver::Patrol, 400.0, 60.0);
    assert!(
        sortie.way.iter().all(|it| it.0.position.distance(sortie.enemy.position) < 480.0)
            && sortie.craft.velocity.length() > 20.0
    );
}

#[test]
fn a_lower_skill_turns_more_slowly_and_refuses_what_it_lacks() {
    let (mut sortie, mut skill) = (Sortie::new(0), Skill::default().without(Maneuver::Jink));
    skill.agility = 0.4;
    sortie.pilot.refit(Airframe::default(), None, skill).unwrap();
    assert!(!sortie.pilot.set_order(Order::new(Maneuver::Jink)));
    let turns = sortie
        .fly(Maneuver::BreakAway, 0.0, 3.0)
        .way
        .iter()
        .map(|it| it.1.turn.abs().max_element());
    assert!((turns.fold(0.0, f32::max) - 0.4).abs() < 1e-4);
}
