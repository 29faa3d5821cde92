//! Each factor alone changes the choice.
//!
//! Two targets are alike, but the west one is a little nearer. Each test changes one input of theirs,
//! and no other. The commander then takes the east one, unless that factor's weight is 0.

use wits_core::{AgentId, Vec2};
use wits_group::{Doctrine, Factor, Report};
use wits_nav::Area;

use crate::field::{Field, at, id, post};

const WEST: AgentId = id(1);
const EAST: AgentId = id(2);

fn alone_changes_the_choice(factor: Factor, change: impl Fn(&mut Field)) {
    let choose = |weight: Option<f32>, change: &dyn Fn(&mut Field)| {
        // With no areas, heat does not show in the path cost as well.
        let mut doctrine = Doctrine::builder().with("levels", 0).with("least_cost", 1);
        if let Some(weight) = weight {
            doctrine = doctrine.weight(factor, weight);
        }
        let targets = [post(WEST, at(24.0, 60.0)), post(EAST, at(100.0, 60.0))];
        let mut field = Field::new(&doctrine.build().unwrap(), targets);
        change(&mut field);
        let chosen = field.launch().target.unwrap();
        let [west, east] = [WEST, EAST].map(|target| field.inputs(target));
        (chosen, Factor::ALL.map(|factor| east[factor as usize] - west[factor as usize]))
    };
    let (before, after) = (choose(None, &|_| {}), choose(None, &change));
    assert_eq!([before.0, after.0, choose(Some(0.0), &change).0], [WEST, EAST, WEST]);
    let differs =
        |other: &Factor| (after.1[*other as usize] - before.1[*other as usize]).abs() > 1e-3;
    assert_eq!(Factor::ALL.into_iter().filter(differs).collect::<Vec<_>>(), [factor]);
}

/// An assault in which troops die, sent against a target that is then taken off the list.
fn lose_troops_elsewhere(field: &mut Field, kill: impl Fn(&mut Field)) {
    field.commander.set_target(post(id(3), at(60.0, 20.0))).unwrap();
    let order = field.launch();
    assert_eq!(order.target, Some(id(3)));
    kill(field);
    field.withdraw(&order);
    field.commander.remove_target(id(3));
}

#[test]
fn deaths_lower_the_success_of_the_target_that_the_squad_was_sent_against() {
    alone_changes_the_choice(Factor::Success, |field| {
        field.launch();
        field.kill(30, None, at(60.0, 10.0));
    });
}

#[test]
fn damage_raises_success() {
    alone_changes_the_choice(Factor::Success, |field| {
        let doctrine = field.commander.doctrine().with("gain_heat", 0).unwrap();
        field.commander.set_doctrine(&doctrine);
        let order = field.launch();
        field.strike(EAST, 60.0);
        field.withdraw(&order);
        field.commander.set_health(EAST, 100.0).unwrap();
    });
}

#[test]
fn a_target_that_has_killed_is_a_threat() {
    alone_changes_the_choice(Factor::Threat, |field| {
        // It reaches both targets' ground, so their heat is the same.
        lose_troops_elsewhere(field, |field| field.kill(12, Some(EAST), at(10.0, 10.0)));
    });
}

#[test]
fn a_damaged_target_comes_first() {
    alone_changes_the_choice(Factor::Damage, |field| {
        field.tell(Report::damage(EAST, None, 40.0, at(100.0, 60.0)));
    });
}

#[test]
fn a_valuable_target_comes_first() {
    alone_changes_the_choice(Factor::Value, |field| {
        field.commander.set_target(post(EAST, at(100.0, 60.0)).value(0.8)).unwrap();
    });
}

#[test]
fn deaths_beside_a_target_put_it_off() {
    alone_changes_the_choice(Factor::Influence, |field| {
        lose_troops_elsewhere(field, |field| field.kill(12, None, at(26.0, 56.0)));
    });
}

#[test]
fn a_dear_way_puts_a_target_off() {
    alone_changes_the_choice(Factor::PathCost, |field| {
        field
            .meshes
            .add(Area::rectangle(Vec2::new(0.0, 30.0), Vec2::new(58.0, 50.0), 4.0))
            .unwrap();
    });
}

#[test]
fn damage_counts_by_value() {
    let targets = [post(WEST, at(24.0, 60.0)).value(0.2), post(EAST, at(100.0, 60.0)).value(0.8)];
    let mut field = Field::new(&Doctrine::default(), targets);
    field.tell(Report::damage(WEST, None, 50.0, at(24.0, 60.0)));
    field.commander.set_health(EAST, 75.0).unwrap();
    field.launch();
    assert_eq!([WEST, EAST].map(|it| field.inputs(it)[Factor::Damage as usize]), [0.1, 0.2]);
}

#[test]
fn the_score_is_the_weighted_mean_of_the_curves() {
    let doctrine = r#"{
        "weights": {"success": 1, "threat": 0, "damage": 0, "value": 3, "influence": 0, "path_cost": 0},
        "factors": {"value": {"curve": "polynomial"}}
    }"#;
    let mut field =
        Field::new(&Doctrine::from_json(doctrine).unwrap(), [post(WEST, at(24.0, 60.0))]);
    field.launch();
    let option = field.commander.decisions()[0].options[0];
    assert_eq!(option.outputs[Factor::Value as usize], 0.25);
    assert_eq!(option.score, (0.5 + 3.0 * 0.25) / 4.0);
}
