//! Brains in a world: what they are told, what they may do, and how they are saved and replaced.

use serde::{Deserialize, Serialize};
use wits::prelude::*;
use wits::{ErrorKind, Reloaded};

use crate::scene::{at, doing, gap, mesh, run, seen_yard, spawn, view};

#[derive(Default)]
struct Game {
    is_night: bool,
    is_foggy: bool,
}

struct Fog;

impl Geometry for Fog {
    fn cast_ray(&self, _: Vec3, _: Vec3) -> Option<f32> {
        Some(0.0)
    }

    fn overlaps_sphere(&self, _: Vec3, _: f32) -> bool {
        false
    }
}

impl Host for Game {
    type Context<'a> = Game;
    type Command = &'static str;

    fn geometry(game: &Game) -> Option<&dyn Geometry> {
        game.is_foggy.then_some(&Fog)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Torch;

impl Action<Game> for Torch {
    fn start(&mut self, _: &Game, act: &mut Act<Game>) {
        act.command("light");
    }

    fn tick(&mut self, _: &Game, _: &mut Act<Game>) -> Status {
        Status::Running
    }

    fn end(&mut self, _: &Game, act: &mut Act<Game>, _: Ending) {
        act.command("douse");
    }
}

fn hosted(settings: &WorldSettings) -> (World<Game>, Library<Game>) {
    let mut registry = Registry::<Game>::with_builtins();
    registry.input("is_night", |game, _| game.is_night);
    registry.action::<Torch>("torch");
    registry.action_fn("mutter", |_, act| {
        act.command("mutter");
        Status::Running
    });
    (World::for_host(mesh(&[]), settings).unwrap(), Library::new(registry))
}

fn commands(world: &mut World<Game>, game: &Game, ticks: u32) -> Vec<(AgentId, &'static str)> {
    (0..ticks).for_each(|_| world.step_with(game));
    world.drain_commands().collect()
}

#[test]
fn hosts_own_inputs_and_actions_run_beside_the_built_in_ones() {
    let (mut world, mut library) = hosted(&WorldSettings::default());
    let json = r#"{"do": {"if": "is_night", "parallel": ["torch", {"go_to": [30, 0, 5]}]}}"#;
    let watch = library.parse("watch", json).unwrap();
    let guard = world.spawn(Agent::at(at(5.0, 5.0)).behavior(&watch)).unwrap();

    assert_eq!(commands(&mut world, &Game::default(), 60), []);
    let night = Game { is_night: true, ..Game::default() };
    assert_eq!(commands(&mut world, &night, 120), [(guard, "light")]);
    assert_eq!(commands(&mut world, &Game::default(), 120), [(guard, "douse")]);
    let guard = world.agent(guard).unwrap();
    assert!((10.0..14.0).contains(&guard.position().x), "{guard:?}");
    assert_eq!((guard.status(), guard.velocity()), (AgentStatus::Idle, Vec3::ZERO));
}

#[test]
fn sight_asks_the_hosts_own_physics() {
    let (mut world, mut library) = hosted(&WorldSettings::default());
    let watch = library.parse("watch", r#"{"do": {"if": "enemy", "do": "torch"}}"#).unwrap();
    let guard = world.spawn(Agent::at(at(5.0, 15.0)).team("keep").behavior(&watch)).unwrap();
    world.spawn(Agent::at(at(5.0, 8.0)).team("raiders")).unwrap();

    assert_eq!(commands(&mut world, &Game { is_foggy: true, ..Game::default() }, 300), []);
    assert_eq!(commands(&mut world, &Game::default(), 300), [(guard, "light")]);
}

#[test]
fn removing_an_agent_ends_its_action_and_frees_its_claim() {
    let (mut world, mut library) = hosted(&WorldSettings::default());
    let json = r#"{"do": [{"find": {"generate": {"ring": 3}, "claim": 1}}, "torch"]}"#;
    let squat = library.parse("squat", json).unwrap();
    let first = world.spawn(Agent::at(at(9.0, 9.0)).behavior(&squat)).unwrap();
    assert_eq!(commands(&mut world, &Game::default(), 5), [(first, "light")]);
    assert!(world.claims().of(first).is_some());

    world.despawn(first).unwrap();
    assert_eq!(world.claims().iter().count(), 0);
    // The newcomer takes the same slot.
    let second = world.spawn(Agent::at(at(9.0, 9.0)).behavior(&squat)).unwrap();
    assert_eq!(commands(&mut world, &Game::default(), 5), [(first, "douse"), (second, "light")]);
    assert!(world.brain(first).is_none());
    assert_eq!(world.set_paused(first, true).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn far_agents_think_less_often_and_not_all_at_once() {
    let mut settings = WorldSettings::default();
    (settings.far_distance, settings.far_interval) = (10.0, 0.5);
    let (mut world, mut library) = hosted(&settings);
    let mutter = library.parse("mutter", r#"{"do": "mutter"}"#).unwrap();
    let agents =
        [3.0, 30.0, 35.0].map(|x| world.spawn(Agent::at(at(x, 3.0)).behavior(&mutter)).unwrap());
    world.set_focus(&[at(0.0, 0.0)]).unwrap();
    commands(&mut world, &Game::default(), 1);

    let ticks: Vec<_> = (0..300).map(|_| commands(&mut world, &Game::default(), 1)).collect();
    let thoughts = |agent| ticks.iter().flatten().filter(|(who, _)| *who == agent).count();
    assert_eq!(agents.map(thoughts), [300, 10, 10]);
    assert!(ticks.iter().all(|tick| tick.len() <= 2));
}

#[test]
fn think_budget_is_shared_evenly() {
    let mut settings = WorldSettings::default();
    settings.think_budget = 6;
    let (mut world, mut library) = hosted(&settings);
    let mutter = library.parse("mutter", r#"{"do": "mutter"}"#).unwrap();
    let agents: Vec<_> =
        (0..10).map(|_| world.spawn(Agent::at(at(3.0, 3.0)).behavior(&mutter)).unwrap()).collect();

    let thoughts = commands(&mut world, &Game::default(), 100);
    assert!(
        agents.iter().all(|agent| thoughts.iter().filter(|(who, _)| who == agent).count() == 30)
    );
}

#[test]
fn queries_share_a_small_budget_and_all_get_answers() {
    let mut settings = WorldSettings::default();
    settings.query_budget = 200;
    let (mut world, mut library) = hosted(&settings);
    let json = r#"{"do": [{"find": {"generate": {"grid": 8}, "tests": ["path_exists"]}}, {"mutter": {}, "timeout": 0}]}"#;
    let ask = library.parse("ask", json).unwrap();
    let agents: Vec<_> = (0..6)
        .map(|_| world.spawn(Agent::at(at(20.0, 20.0)).behavior(&ask).think_every(0.5)).unwrap())
        .collect();

    assert_eq!(commands(&mut world, &Game::default(), 2), []);
    let answers = commands(&mut world, &Game::default(), 3000);
    let counts: Vec<_> =
        agents.iter().map(|agent| answers.iter().filter(|(who, _)| who == agent).count()).collect();
    let least = *counts.iter().min().unwrap();
    assert!(least > 0 && counts.iter().all(|&count| count <= least + 2), "{counts:?}");
}

#[test]
fn what_is_sensed_wakes_a_slow_thinker_as_a_message() {
    let mut world = seen_yard(&[]);
    let json = r#"{"blackboard": {"spot": "point"}, "do": [{"await": "heard", "into": "$spot"}, {"go_to": "$spot"}, "idle"]}"#;
    let guard = spawn(&mut world, Agent::at(at(5.0, 5.0)).think_every(1000.0), json);
    run(&mut world, 10);
    world.make_noise(Noise::new("crash", at(12.0, 5.0), 20.0)).unwrap();
    run(&mut world, 240);
    assert!(gap(view(&world, guard).position(), at(12.0, 5.0)) < 0.25);
    assert_eq!(world.brain(guard).unwrap().get("spot"), Some(&at(12.0, 5.0).into()));
}

#[test]
fn stunned_agent_stands_still_and_then_goes_on_with_its_plan() {
    let mut world = seen_yard(&[]);
    let json = r#"{"do": [{"go_to": [10, 0, 5]}, {"go_to": [10, 0, 25]}, "idle"]}"#;
    let guard = spawn(&mut world, Agent::at(at(5.0, 5.0)), json);
    run(&mut world, 240);
    world.set_paused(guard, true).unwrap();
    run(&mut world, 30);
    let stunned_at = view(&world, guard).position();
    run(&mut world, 300);
    assert_eq!(view(&world, guard).position(), stunned_at);

    world.set_paused(guard, false).unwrap();
    for _ in 0..400 {
        world.step();
        assert!(view(&world, guard).position().z >= stunned_at.z);
    }
    assert!(gap(view(&world, guard).position(), at(10.0, 25.0)) < 0.25);
}

#[test]
fn goal_from_the_host_stands_while_the_brain_wants_none() {
    let mut world = seen_yard(&[]);
    let guard =
        spawn(&mut world, Agent::at(at(5.0, 5.0)).goal(at(15.0, 5.0)), r#"{"do": {"wait": 1}}"#);
    run(&mut world, 300);
    assert_eq!(view(&world, guard).status(), AgentStatus::Arrived);
}

#[test]
fn edited_file_takes_effect_in_running_agents_and_a_broken_one_does_not() {
    let (mut world, mut library) = hosted(&WorldSettings::default());
    let file = |goal: &str| format!(r#"{{"do": {{"parallel": ["torch", {{"go_to": {goal}}}]}}}}"#);
    let walk = library.parse("walk", file("[35, 0, 5]")).unwrap();
    let guard = world.spawn(Agent::at(at(5.0, 5.0)).behavior(&walk)).unwrap();
    assert_eq!(commands(&mut world, &Game::default(), 60), [(guard, "light")]);

    library.add("walk", file("[5, 0]"));
    assert!(matches!(library.refresh()[..], [Reloaded::Broken(_)]));
    library.add("walk", file("[5, 0, 15]"));
    let [Reloaded::Behavior(edited)] = &library.refresh()[..] else { panic!("not reloaded") };
    assert_eq!(world.reload(edited), 1);
    assert_eq!(commands(&mut world, &Game::default(), 400), []);
    assert!(gap(world.agent(guard).unwrap().position(), at(5.0, 15.0)) < 0.25);
}

#[test]
fn keys_that_do_not_fit_are_refused_and_nothing_is_spawned() {
    let (mut world, mut library) = hosted(&WorldSettings::default());
    let walk = library
        .parse("walk", r#"{"parameters": {"post": "point"}, "do": {"go_to": "$post"}}"#)
        .unwrap();
    let guard = || Agent::at(at(5.0, 5.0)).behavior(&walk);
    let error = world.spawn(guard().key("psot", Vec3::ZERO)).unwrap_err();
    assert_eq!(error.help(), Some("did you mean \"post\"?"));
    assert!(world.spawn(guard().key("post", 3.0)).unwrap_err().message().contains("holds a point"));
    assert!(world.spawn(guard().key("post", Vec3::NAN)).is_err());
    assert!(seen_yard(&[]).spawn(guard()).unwrap_err().message().contains("another host"));
    assert_eq!(world.agents().count(), 0);
}

const HUNTER: &str = r#"{"blackboard": {"target": "agent", "spot": "point"}, "team": {"finds": 0}, "do": {
    "services": [{"every": 0.3, "do": {"set": "$target", "to": "enemy"}}],
    "reactive_selector": [
        {"if": "can_see", "do": [{"set": "$team.finds", "to": {"add": ["$team.finds", 1]}}, {"send": "found", "delay": 1}, "chase", "strike"], "cooldown": 1},
        {"if": "$target", "abort": "none", "search": "$target", "spots": 2},
        [{"wander": 15}, {"wait": 0.5, "vary": 0.4}]
]}}"#;
const HIDER: &str = r#"{"do": {"utility": [
    {"for": "enemies", "do": "flee", "consider": [{"input": "distance", "range": [9, 2]}]},
    {"for": "enemies", "do": ["take_cover", {"wait": 2}], "weight": 0.4},
    {"do": [{"wander": 15}, "make_noise"], "weight": 0.1}
]}}"#;

#[test]
fn saves_snapshots_and_tracing_leave_a_hunt_unchanged() {
    let walls = [[10.0, 8.0, 12.0, 22.0], [20.0, 18.0, 30.0, 20.0], [22.0, 28.0, 24.0, 34.0]];
    let mut library = Library::new(Registry::<()>::with_builtins());
    let casts = [("hunters", HUNTER), ("hiders", HIDER)]
        .map(|(team, json)| (team, library.parse(team, json).unwrap()));
    let start = |seed| {
        let mut settings = WorldSettings::default();
        (settings.seed, settings.query_budget) = (seed, 500);
        let mut world = World::with_settings(mesh(&walls), &settings).unwrap();
        for (place, (team, behavior)) in (0..6).zip(casts.iter().cycle()) {
            world
                .spawn(Agent::at(at(5.0 + 5.0 * place as f32, 25.0)).team(*team).behavior(behavior))
                .unwrap();
        }
        world
    };
    let (mut plain, mut disturbed, mut other, mut done) =
        (start(1), start(1), start(2), Vec::new());
    for tick in 0..2400 {
        if tick % 37 == 0 {
            disturbed =
                World::from_bytes_with(&disturbed.to_bytes().unwrap(), &mut library).unwrap();
        } else if tick % 41 == 0 {
            let snapshot = disturbed.snapshot();
            run(&mut disturbed, 5);
            disturbed.restore(&snapshot);
        }
        disturbed.set_tracing(tick % 3 == 0);
        [&mut plain, &mut disturbed, &mut other].into_iter().for_each(|world| world.step());
        assert_eq!(plain.state_hash(), disturbed.state_hash(), "tick {tick}");
        done.extend(plain.agents().flat_map(|agent| doing(&plain, agent.id())));
    }
    for action in ["chase", "search", "wander", "flee", "take_cover"] {
        assert!(done.iter().any(|name| name == action), "nobody did {action}");
    }
    assert!(plain.agents().zip(other.agents()).any(|(a, b)| a.position() != b.position()));
    let error = World::from_bytes(&plain.to_bytes().unwrap()).unwrap_err();
    assert!(error.help().unwrap().contains("load_with"), "{error}");
}
