//! Attack turns in a world.

use wits::prelude::*;
use wits::{Footprint, Standing, TurnRules};

use crate::scene::*;

fn count(scene: &Scene, standing: Standing) -> usize {
    scene
        .world
        .agents()
        .filter(|it| it.post().is_some_and(|post| post.standing == standing))
        .count()
}

fn band(scene: &mut Scene, size: usize, dress: impl Fn(Agent) -> Agent) -> Vec<AgentId> {
    let place = |number: usize| at(-9.0 - (number / 4) as f32, (number % 4) as f32 - 1.5);
    (0..size).map(|number| scene.spawn(dress(Agent::at(place(number)).facing(Vec3::X)))).collect()
}

fn behavior(json: &str) -> Behavior {
    Library::new(Registry::<()>::with_builtins()).parse("test.json", json).unwrap()
}

#[test]
fn three_attack_while_the_rest_wait_and_step_in_as_those_fall() {
    let mut scene = Scene::new(&[]);
    let hero = scene.spawn(Agent::at(Vec3::ZERO).moved_by_host());
    let goblins = band(&mut scene, 10, |agent| agent);
    for &goblin in &goblins {
        scene.world.engage(goblin, hero, &TurnRules::default().limit(3)).unwrap();
    }
    for left in (3..=10).rev() {
        scene.until(15.0, |scene| count(scene, Standing::Attacking) == 3);
        scene.run(1.5);
        assert_eq!(count(&scene, Standing::Waiting), left - 3);
        let first = goblins[10 - left];
        let (position, facing) =
            (scene.position(first), scene.agent(first).rotation() * Vec3::NEG_Z);
        assert!(
            gap(position, Vec3::ZERO) < 1.6 && facing.dot(-position.normalize()) > 0.9,
            "{position}"
        );
        scene.world.despawn(first).unwrap();
    }
    assert!(scene.overlap < 0.25, "{}", scene.overlap);
}

#[test]
fn attackers_stop_when_their_target_is_gone_and_another_goal_takes_one_out_of_line() {
    let mut scene = Scene::new(&[]);
    let (statue, raiders) = (AgentId::from_bits(1 << 31), band(&mut scene, 2, |agent| agent));
    assert!(scene.world.engage(raiders[0], statue, &TurnRules::default()).is_err());
    scene.world.set_footprint(statue, Footprint::circle(Vec3::ZERO, 2.0)).unwrap();
    raiders.iter().for_each(|&id| scene.world.engage(id, statue, &TurnRules::default()).unwrap());
    scene.until(6.0, |scene| count(scene, Standing::Attacking) == 2);

    scene.world.set_goal(raiders[0], at(-9.0, 9.0)).unwrap();
    scene.finish(6.0);
    assert_eq!(scene.world.turns().attackers_of(statue), 1);
    scene.world.remove_footprint(statue);
    scene.run(0.5);
    assert_eq!(scene.agent(raiders[1]).status(), AgentStatus::Idle);
}

#[test]
fn two_who_engage_each_other_stand_and_fight() {
    let mut scene = Scene::new(&[]);
    let pair = [at(-4.0, 0.7), at(4.0, -0.4)].map(|place| scene.spawn(Agent::at(place)));
    (0..2)
        .for_each(|it| scene.world.engage(pair[it], pair[1 - it], &TurnRules::default()).unwrap());
    scene.run(5.0);
    let before = pair.map(|id| scene.position(id));
    scene.run(5.0);
    assert_eq!(count(&scene, Standing::Attacking), 2);
    assert_eq!(pair.map(|id| scene.position(id)), before);
}

#[test]
fn a_behavior_takes_turns_with_no_rust_and_everyone_gets_one() {
    let goblin = behavior(
        r#"{"blackboard": {"target": "agent"}, "do": [{"check": "enemy", "retry": true}, {"set": "$target", "to": "enemy"},
        {"parallel": [
            {"engage": "$target", "limit": 2},
            {"repeat": true, "sequence": [{"check": "has_turn", "retry": true}, {"wait": 1}, "pass_turn", {"wait": 0.1}]}
        ]}]}"#,
    );
    let mut scene = Scene::new(&[]);
    scene.spawn(Agent::at(Vec3::ZERO).team("heroes").moved_by_host());
    let mut without = band(&mut scene, 6, |agent| agent.team("goblins").behavior(&goblin));
    scene.until(30.0, |scene| {
        assert!(count(scene, Standing::Attacking) + count(scene, Standing::Approaching) <= 2);
        without.retain(|&id| {
            scene.agent(id).post().is_none_or(|it| it.standing != Standing::Attacking)
        });
        without.is_empty()
    });
}

#[test]
fn a_band_spreads_over_its_opponents() {
    let goblin = behavior(
        r#"{"blackboard": {"target": "agent"}, "do": {
            "services": [{"every": 0.2, "do": {"set": "$target", "to": {"opponent": 30, "crowd": 2}}}],
            "reactive_selector": [{"if": "$target", "engage": "$target"}, "idle"]}}"#,
    );
    let mut scene = Scene::new(&[]);
    let heroes = [0.0, 4.0, 8.0]
        .map(|x| scene.spawn(Agent::at(at(x, x / 2.0)).team("heroes").moved_by_host()));
    band(&mut scene, 6, |agent| agent.team("goblins").behavior(&goblin));
    scene.until(15.0, |scene| count(scene, Standing::Attacking) == 6);
    assert_eq!(heroes.map(|hero| scene.world.turns().attackers_of(hero)), [2; 3]);
}
