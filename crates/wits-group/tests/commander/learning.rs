//! What one assault teaches the next.

use wits_core::{AgentId, Vec2, Vec3};
use wits_group::{Doctrine, Factor, Order, Report};
use wits_nav::Obstacle;

use crate::field::{CAMP, Field, at, id, post};

const KEEP: AgentId = id(1);
const TOWER: AgentId = id(2);
const TOWER_AT: Vec3 = Vec3::new(44.0, 0.0, 60.0);
const RANGE: f32 = 22.0;

/// A ridge lies between the camp and the keep. The shorter way, to the west, passes under a tower
/// that stands on the ridge, out of reach.
fn two_routes(doctrine: &Doctrine) -> Field {
    let tower = post(TOWER, TOWER_AT).kind("tower");
    let mut field = Field::new(doctrine, [post(KEEP, at(60.0, 110.0)), tower]);
    let ridge = [[36.0, 50.0], [95.0, 50.0], [95.0, 70.0], [36.0, 70.0]].map(Vec2::from);
    field.meshes.add(Obstacle::outline(ridge)).unwrap();
    field
}

/// Walks a leader's own path to the order's place, under the tower's fire. Returns the side that it
/// took, and the troops lost.
fn march(field: &mut Field, order: &Order) -> (&'static str, u32) {
    let path = field.leaders_mesh().path(CAMP, order.place);
    assert_eq!(path.points(), order.route);
    for leg in path.points().windows(2) {
        for step in 0..(leg[0].distance(leg[1]) / 3.0) as u32 {
            let place = leg[0].move_towards(leg[1], 3.0 * step as f32);
            field.kill(usize::from(place.distance(TOWER_AT) < RANGE), Some(TOWER), place);
        }
    }
    field.withdraw(order);
    let is_west = path.points().iter().any(|point| point.x < 36.0);
    (if is_west { "west" } else { "east" }, field.commander.assaults().last().unwrap().lost)
}

fn waves(field: &mut Field, count: usize) -> Vec<(&'static str, u32)> {
    let wave = |_| {
        let order = field.launch();
        march(field, &order)
    };
    (0..count).map(wave).collect()
}

#[test]
fn later_waves_take_the_route_that_is_not_under_the_tower() {
    let waves = waves(&mut two_routes(&Doctrine::default()), 4);
    assert!(waves[0].0 == "west" && waves[0].1 > 10, "{waves:?}");
    assert_eq!(waves[1..], [("east", 0); 3]);
}

#[test]
fn without_learning_every_wave_walks_under_the_tower() {
    let mut field = two_routes(&Doctrine::default().with("learning", false).unwrap());
    let waves = waves(&mut field, 3);
    assert!(waves[0].0 == "west" && waves[0].1 > 10 && waves[1..] == [waves[0]; 2], "{waves:?}");
    assert!(field.commander.areas().is_empty());
}

#[test]
fn a_lesson_fades_and_the_old_route_is_tried_again() {
    let returns_in = |half_life: f32| {
        let mut field = two_routes(&Doctrine::default().with("half_life", half_life).unwrap());
        waves(&mut field, 12)[1..].iter().position(|(side, _)| *side == "west")
    };
    let (soon, later) = (returns_in(0.5).unwrap(), returns_in(1.5).unwrap());
    assert!(0 < soon && soon < later, "{soon} {later}");
    assert_eq!(returns_in(1000.0), None);
}

#[test]
fn kills_and_deaths_count_half_after_the_half_life() {
    let mut field = two_routes(&Doctrine::default().with("half_life", 2).unwrap());
    field.commander.set_target(post(id(3), at(100.0, 20.0)).value(0.0)).unwrap();
    let order = field.launch();
    field.kill(8, Some(id(3)), at(90.0, 20.0));
    field.withdraw(&order);
    let mut remembered = Vec::new();
    for _ in 0..3 {
        let deaths = field.commander.influence().layer("deaths").unwrap().sample(at(90.0, 20.0));
        let order = field.launch();
        remembered.push(Vec2::new(field.inputs(id(3))[Factor::Threat as usize], deaths));
        field.withdraw(&order);
    }
    assert_eq!(remembered[0].x, 8.0);
    assert!(remembered[2].abs_diff_eq(remembered[0] / 2.0, 1e-4), "{remembered:?}");
}

#[test]
fn the_route_is_safe_again_once_the_tower_has_fallen() {
    let mut field = two_routes(&Doctrine::default());
    waves(&mut field, 1);
    field.tell(Report::destruction(TOWER, None));
    let order = field.launch();
    assert!(order.route.iter().any(|point| point.x < 36.0), "{order:?}");
    assert!(field.commander.areas().is_empty());
}

#[test]
fn a_tower_that_has_not_fired_is_suspected_only_if_it_is_of_the_same_kind() {
    let cost_under = |kind: &str| {
        let mut field = two_routes(&Doctrine::default());
        field.commander.set_target(post(id(3), at(90.0, 60.0)).kind(kind)).unwrap();
        waves(&mut field, 1);
        [at(105.0, 60.0), at(117.0, 60.0)].map(|place| field.cost(place))
    };
    assert_eq!(cost_under("tower"), [2.0, 1.0]);
    assert_eq!(cost_under("well"), [1.0, 1.0]);
}

#[test]
fn an_untried_target_looks_neither_hopeless_nor_perfect() {
    let success_after = |fight: fn(&mut Field)| {
        let targets = [post(id(1), at(60.0, 40.0)), post(id(2), at(60.0, 100.0))];
        let mut field = Field::new(&Doctrine::default(), targets);
        field.launch();
        fight(&mut field);
        field.launch();
        [id(1), id(2)].map(|target| field.inputs(target)[Factor::Success as usize])
    };
    let [tried, untried] = success_after(|field| field.kill(30, None, CAMP));
    assert!(tried < 0.1 && (0.25..0.5).contains(&untried), "{tried} {untried}");
    let [tried, untried] = success_after(|field| field.strike(id(1), 90.0));
    assert!(tried > 0.8 && (0.5..0.75).contains(&untried), "{tried} {untried}");
}

#[test]
fn without_learning_it_still_sees_damage_and_learns_within_an_assault() {
    let [first, second] = [true, false].map(|is_learning| {
        let doctrine = Doctrine::default().with("learning", is_learning).unwrap();
        let targets = [post(id(1), at(60.0, 40.0)), post(id(2), at(90.0, 60.0))];
        let mut field = Field::new(&doctrine, targets);
        let order = field.launch();
        field.strike(id(1), 20.0);
        field.kill(20, Some(id(1)), order.place);
        field.next_order(&order, CAMP);
        let within = field.commander.decisions().to_vec();
        field.withdraw(&order);
        field.launch();
        (within, field.inputs(id(1)))
    });
    assert_eq!(first.0, second.0);
    assert_eq!(second.1[..5], [0.5, 0.0, 0.1, 0.5, 0.0]);
    assert_eq!(first.1[Factor::Threat as usize], 20.0);
}
