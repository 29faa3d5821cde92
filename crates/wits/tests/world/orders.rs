//! What a host does to agents with brains between steps: teams, behaviors, queries and reloads.

use wits::prelude::*;
use wits::{Query, Reloaded, Thought};

use crate::builtins::guard;
use crate::scene::{at, doing, gap, run, seen_yard, spawn, view, yard};

fn library() -> Library {
    Library::new(Registry::with_builtins())
}

#[test]
fn a_turncoat_is_an_enemy_no_more_and_reads_its_new_teams_blackboard() {
    let mut world = yard(&[]);
    let watcher = spawn(&mut world, guard(20.0, 20.0), r#"{"do": "idle"}"#);
    let json = r#"{"team": {"rally": false}, "do": {"if": "$team.rally", "go_to": [5, 0, 5]}}"#;
    let id = spawn(&mut world, Agent::at(at(20.0, 15.0)).team("raiders"), json);
    world.set_team_value("keep", "rally", true);
    run(&mut world, 60);
    let relation = |world: &World| view(world, watcher).contact(id).unwrap().relation;
    assert_eq!((relation(&world), view(&world, id).goal_position()), (Relation::Hostile, None));

    world.set_team(id, "keep").unwrap();
    run(&mut world, 2);
    assert_eq!(relation(&world), Relation::Friendly);
    assert_eq!(view(&world, id).goal_position(), Some(at(5.0, 5.0)));

    world.set_team(id, None).unwrap();
    run(&mut world, 2);
    assert_eq!((relation(&world), view(&world, id).goal_position()), (Relation::Neutral, None));
    world.despawn(id).unwrap();
    assert!(world.set_team(id, "keep").is_err());
}

#[test]
fn a_new_behavior_starts_with_its_keys_and_a_wrong_key_changes_nothing() {
    let mut world = yard(&[]);
    let id = world.spawn(guard(5.0, 5.0)).unwrap();
    let json = r#"{"parameters": {"post": "point"}, "do": {"go_to": "$post"}}"#;
    let sentry = library().parse("sentry.json", json).unwrap();
    world.set_behavior(id, &sentry, &[("post", at(9.0, 9.0).into())]).unwrap();
    world.step();
    assert_eq!(view(&world, id).goal_position(), Some(at(9.0, 9.0)));
    assert_eq!(view(&world, id).senses(), Some(&Senses::default()));

    let before = world.state_hash();
    assert!(world.set_behavior(id, &sentry, &[("psot", Vec3::X.into())]).is_err());
    assert!(world.set_behavior(id, None, &[("post", Vec3::X.into())]).is_err());
    assert_eq!(world.state_hash(), before);
    world.set_behavior(id, None, &[]).unwrap();
    assert!(world.brain(id).is_none());
}

#[test]
fn the_host_runs_a_query_for_an_agent_and_its_claim_lasts_until_it_is_gone() {
    let mut world = seen_yard(&[[18.0, 19.0, 23.0, 20.0]]);
    let query = r#"{"parameters": {"threat": "place"}, "generate": {"grid": 9, "spacing": 1, "project": true},
        "tests": [{"cover": "$threat", "within": 2}, {"path_cost": {}}], "claim": 1.5}"#;
    let (hide, threat) = (Query::from_json(query).unwrap(), at(20.0, 5.0));
    let ids = [(); 2].map(|()| world.spawn(guard(14.0, 24.0)).unwrap());
    let spots = ids.map(|id| {
        world.run_query(id, &hide, &[("threat", threat.into())]).unwrap().answer().unwrap().position
    });
    assert!(gap(spots[0], spots[1]) > 1.5);
    assert!(spots.iter().all(|&spot| !world.geometry().is_clear(threat + Vec3::Y, spot + Vec3::Y)));
    assert!(world.run_query(ids[0], &hide, &[]).unwrap_err().message().contains("threat"));

    assert!(!world.claims_mut().claim(ids[1], spots[0], 0.5));
    world.despawn(ids[0]).unwrap();
    assert!(world.claims_mut().claim(ids[1], spots[0], 0.5));
    assert!(world.run_query(ids[0], &hide, &[("threat", threat.into())]).is_err());
}

#[test]
fn the_hosts_query_knows_only_those_that_the_agent_does() {
    let mut world = yard(&[]);
    let id = world.spawn(guard(20.0, 20.0).senses(Senses::default())).unwrap();
    let [friend, seen, _] = [("keep", 24.0), ("raiders", 14.0), ("raiders", 25.0)]
        .map(|(team, z)| world.spawn(Agent::at(at(20.0, z)).team(team)).unwrap());
    run(&mut world, 90);
    let everyone = Query::from_json(r#"{"generate": {"agents": 30}}"#).unwrap();
    let run = world.clone().run_query(id, &everyone, &[]).unwrap();
    let found: Vec<_> = run.spots().iter().filter_map(|spot| spot.agent).collect();
    assert_eq!(found, [friend, seen]);
}

#[test]
fn one_call_takes_up_an_edit_and_keeps_the_old_version_of_a_broken_file() {
    let (mut world, mut library) = (yard(&[]), library());
    let nap = library.parse("nap.json", r#"{"do": {"name": "doze", "wait": 9}}"#).unwrap();
    let id = world.spawn(guard(5.0, 5.0).behavior(&nap)).unwrap();
    library.add("nap.json", r#"{"do": {"name": "snore", "wait": 9}}"#);
    assert!(matches!(world.refresh(&mut library)[..], [Reloaded::Behavior(_)]));
    library.add("nap.json", r#"{"do": {"wiat": 9}}"#);
    assert!(matches!(world.refresh(&mut library)[..], [Reloaded::Broken(_)]));
    world.step();
    assert_eq!(doing(&world, id)[0], "snore");
}

#[test]
fn a_thought_on_a_clone_that_is_used_at_a_set_tick_gives_the_same_run_as_one_in_place() {
    let play = |is_in_background: bool| {
        let mut world = yard(&[]);
        let id = world.spawn(guard(5.0, 5.0)).unwrap();
        let query = Query::from_json(r#"{"generate": {"navmesh": 20}, "pick": "random"}"#).unwrap();
        let mut past = world.clone();
        let work =
            move |_| Some(past.run_query(id, &query, &[]).unwrap().answer().unwrap().position);
        let mut thought =
            if is_in_background { Thought::start(work) } else { Thought::in_slices(work) };
        run(&mut world, 30);
        world.set_goal(id, thought.wait().unwrap()).unwrap();
        run(&mut world, 30);
        assert_ne!(view(&world, id).velocity(), Vec3::ZERO);
        world.state_hash()
    };
    assert_eq!(play(true), play(false));
}
