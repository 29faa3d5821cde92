//! Who leads, who belongs, and who decides when to keep a slot.

use wits::prelude::*;
use wits::{ErrorKind, Value};

use crate::scene::{Scene, at, field, gap};

#[test]
fn a_member_takes_over_from_a_fallen_leader_and_brings_the_rest_to_its_goal() {
    let mut scene = Scene::new(field(&[], &[0.4, 2.0]), &Formation::square(), at(40.0, 70.0), 9);
    scene.world.set_goal(scene.leader, at(40.0, 20.0)).unwrap();
    scene.run(200);
    let front_center = scene.company().members().nth(1).unwrap();
    scene.world.despawn(scene.leader).unwrap();
    assert_eq!(scene.company().leader(), front_center);
    scene.world.step();
    assert!(
        matches!(scene.world.events(), [Event::TookCommand { agent, .. }] if *agent == front_center)
    );
    scene.run(1200);
    assert!(gap(scene.position(front_center), at(40.0, 20.0)) < 0.25);
    assert!(scene.company().is_formed() && scene.company().members().len() == 8);
}

#[test]
fn ranks_close_after_losses_on_the_march() {
    let block = Formation::builder("square").files(4).build().unwrap();
    let mut scene = Scene::new(field(&[], &[0.4]), &block, at(40.0, 70.0), 16);
    scene.world.set_goal(scene.leader, at(40.0, 20.0)).unwrap();
    for _ in 0..4 {
        scene.run(120);
        let first = scene.company().members().next().unwrap();
        scene.world.despawn(first).unwrap();
    }
    scene.march(at(40.0, 20.0), |scene| assert!(scene.closest() > 0.7));
    scene.settle();
    for (index, member) in scene.positions().into_iter().enumerate() {
        let expected = at(38.2 + 1.2 * (index % 4) as f32, 21.4 + 1.4 * (index / 4) as f32);
        assert!(gap(member, expected) < 0.1, "{member} {expected}");
    }
}

#[test]
fn a_member_with_no_brain_breaks_off_for_a_goal_and_comes_back_without_one() {
    let mut scene = Scene::new(field(&[], &[0.4]), &Formation::line(), at(40.0, 70.0), 5);
    let scout = scene.members[0];
    scene.world.set_goal(scout, at(10.0, 70.0)).unwrap();
    assert!(scene.march(at(40.0, 42.0), |_| {}) < 10.6);
    assert!(gap(scene.position(scout), at(10.0, 70.0)) < 0.25);
    scene.world.stop(scout).unwrap();
    scene.settle();
    assert!(scene.position(scout).z < 44.0);
}

#[test]
fn a_brain_keeps_its_slot_on_the_march_and_breaks_off_in_a_fight() {
    let text = r#"{"blackboard": {"far": 0, "chief": "agent"}, "do": {"reactive_selector": [
        {"if": [{"phase": {}, "is": "fight"}, {"not": "is_leader"}], "sequence": [{"go_to": [10, 0, 10], "within": 3}, "idle"]},
        "keep_formation"]}}"#;
    let behavior = Library::new(Registry::<()>::with_builtins()).parse("troop.json", text).unwrap();
    let dress = |_, agent: Agent| agent.behavior(&behavior).think_every(0.3);
    let mut scene = Scene::of(field(&[], &[0.4]), &Formation::wedge(), at(30.0, 50.0), 5, dress);
    scene.march(at(30.0, 20.0), |scene| assert!(scene.disorder() < 0.5));
    scene.world.set_phase(scene.id, Phase::Fight).unwrap();
    scene.run(700);
    assert!(scene.positions().iter().all(|&member| gap(member, at(10.0, 10.0)) < 5.0));
    scene.world.set_phase(scene.id, Phase::March).unwrap();
    scene.run(30);
    scene.settle();
    assert!(scene.positions().iter().all(|&member| gap(member, at(30.0, 20.0)) < 3.5));
}

#[test]
fn inputs_tell_a_member_of_its_company_and_an_action_sets_the_phase() {
    let text = r#"{"blackboard": {"chief": "agent", "front": "point", "post": "point", "off": -1}, "do": [
        {"wait": 0.1}, {"check": "in_formation"}, {"set": "$chief", "to": {"leader": {}}},
        {"set": "$front", "to": {"leader_position": {}}}, {"set": "$post", "to": {"slot": {}}},
        {"set": "$off", "to": {"slot_distance": {}}}, {"set_phase": "fight"}, "idle"]}"#;
    let behavior = Library::new(Registry::<()>::with_builtins()).parse("troop.json", text).unwrap();
    let mut world = field(&[], &[0.4]);
    let leader = world.spawn(Agent::at(at(20.0, 20.0))).unwrap();
    let member = world.spawn(Agent::at(at(20.0, 30.0)).behavior(&behavior)).unwrap();
    let company = world.form(leader, &[member], &Formation::line()).unwrap();
    (0..30).for_each(|_| world.step());

    let key = |name| world.brain(member).unwrap().get(name).unwrap().clone();
    assert_eq!(key("chief"), Value::from(leader));
    assert!(gap(key("front").point().unwrap(), at(20.0, 20.0)) < 0.01);
    assert!(gap(key("post").point().unwrap(), at(20.0, 21.4)) < 0.01);
    // Its brain never asked to keep the slot, so it has not moved.
    assert!((key("off").number().unwrap() - 8.6).abs() < 0.01);
    assert_eq!(world.company(company).unwrap().phase(), Phase::Fight);
}

#[test]
fn agents_change_companies_and_a_company_ends_with_its_last_agent() {
    let wide = Formation::builder("line").clearance(2.0).build().unwrap();
    let Scene { mut world, id, leader, members } =
        Scene::new(field(&[], &[0.4, 2.0]), &wide, at(40.0, 40.0), 3);
    assert!(world.form(leader, &[members[0], members[0]], &Formation::line()).is_err());
    assert!(world.join(id, members[1]).is_err());
    assert_eq!(world.company(id).unwrap().members().len(), 3);

    let other = world.form(members[0], &[members[1]], &Formation::column()).unwrap();
    assert!(world.company(id).unwrap().members().eq([members[2]]));
    world.set_goal(leader, at(40.0, 10.0)).unwrap();
    (0..30).for_each(|_| world.step());
    assert_eq!(world.agent(leader).unwrap().mesh().radius(), 2.0);
    world.disband(id).unwrap();
    let alone = world.agent(leader).unwrap();
    assert!(alone.company().is_none() && alone.mesh().radius() == 0.4);

    world.leave(members[1]).unwrap();
    world.despawn(members[0]).unwrap();
    for company in [id, other] {
        assert_eq!(world.company(company).unwrap_err().kind(), ErrorKind::StaleHandle);
        assert!(world.join(company, leader).is_err() && world.disband(company).is_err());
    }
    assert_eq!(world.companies().count(), 0);
}
