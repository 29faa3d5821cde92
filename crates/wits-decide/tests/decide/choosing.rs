//! Utility sets on their own: at once, in slices and in the background.

use std::sync::mpsc;
use std::task::Poll;

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use wits_core::asset::{Files, Param};
use wits_core::{AgentId, Kind, Random, Value};
use wits_decide::{
    Chooser, Combine, Curve, Host, Hub, Library, Pick, Registry, Response, Scorer, Thought, Utility,
};

use crate::scene::{Village, library};

const ME: AgentId = AgentId::from_bits(1);

/// Four facts about each target.
#[derive(Clone)]
struct Field(Vec<[f32; 4]>);

impl Host for Field {
    type Context<'a> = Self;
    type Command = ();
}

fn random_field(random: &mut Random, rows: u32) -> Field {
    // Coarse values make ties.
    let steps = [3, 1000][random.below(2) as usize];
    Field(
        (0..rows).map(|_| [0; 4].map(|_| random.below(steps + 1) as f32 / steps as f32)).collect(),
    )
}

fn random_set(random: &mut Random, near: f32) -> (Json, Utility<Field>) {
    let mut pick = |count: u32| random.below(count) as usize;
    let option = |index: usize| {
        let is_mean = pick(2) == 1;
        let consideration = |_| {
            let shape = ["linear", "logistic", "bell", "logit", "polynomial", "step"][pick(6)];
            let curve = json!({"shape": shape, "slope": 1 - 2 * pick(2) as i32});
            let weight = if is_mean { 1 + pick(3) } else { 1 };
            json!({"input": {"fact": pick(4)}, "curve": curve, "weight": weight})
        };
        let consider: Vec<Json> = (0..=index % 5).map(consideration).collect();
        json!({
            "name": index.to_string(), "for": "rows", "consider": consider,
            "if": {"fact": pick(4), "at_least": pick(3) as f32 / 4.0},
            "combine": if is_mean { "mean" } else { "product" }, "weight": 1.0 + pick(3) as f32 / 8.0, "tier": pick(9) / 8,
        })
    };
    let json =
        json!({"options": (0..12).map(option).collect::<Vec<_>>(), "near": near, "bonus": 0.25});

    let mut registry = Registry::<Field>::new();
    registry.list("rows", |field, _, targets| {
        (0..field.0.len() as u64).for_each(|row| targets.add(AgentId::from_bits(row)));
    });
    registry
        .input("fact", |field, ask| {
            Some(field.0[ask.target().agent()?.to_bits() as usize][ask.number("which") as usize])
        })
        .param(Param::value("which", Kind::Number, ""));
    let set = Library::with_files(registry, Files::new()).parse_utility("set", &json).unwrap();
    (json, set)
}

/// An option, its target and its score.
type Scored = (usize, u64, f32);

fn plainly(pick: &Pick) -> Scored {
    (
        pick.option.as_str().parse().unwrap(),
        pick.arguments[0].agent().unwrap().to_bits(),
        pick.score,
    )
}

fn best_by_brute_force(set: &Json, field: &Field, running: Option<Scored>) -> Option<Scored> {
    let number = |json: &Json| json.as_f64().unwrap() as f32;
    let mut best = None;
    for (index, option) in set["options"].as_array().unwrap().iter().enumerate() {
        let parts = option["consider"].as_array().unwrap();
        let response = |part: &Json| {
            let mut response = Response::default();
            response.curve = Curve::from_json(&part["curve"].to_string()).unwrap();
            response.weight = number(&part["weight"]);
            response
        };
        let combine = if option["combine"] == "mean" { Combine::Mean } else { Combine::Product };
        let scorer = Scorer::new(combine, parts.iter().map(response));
        for (row, facts) in (0..).zip(&field.0) {
            let fact = |input: &Json| facts[number(&input["fact"]) as usize];
            let is_running = running.is_some_and(|running| (running.0, running.1) == (index, row));
            let weight = number(&option["weight"]) * if is_running { 1.25 } else { 1.0 };
            let score = scorer.score(parts.iter().map(|part| fact(&part["input"]))) * weight;
            let rank = (number(&option["tier"]), score, is_running);
            let is_allowed =
                score > 0.0 && fact(&option["if"]) >= number(&option["if"]["at_least"]);
            if is_allowed && best.is_none_or(|(best, _)| rank > best) {
                best = Some((rank, (index, row, score)));
            }
        }
    }
    best.map(|(_, scored)| scored)
}

fn rows() -> impl Strategy<Value = u32> {
    prop_oneof![8 => 0..40_u32, 1 => 1000..4000_u32]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn early_exit_picks_what_scoring_everything_does(seed: u64, rows in rows()) {
        let (mut random, mut hub, mut chooser) = (Random::new(seed), Hub::default(), Chooser::new(ME));
        let (json, set) = random_set(&mut random, 0.0);
        for _ in 0..3 {
            let field = random_field(&mut random, rows);
            let expected = best_by_brute_force(&json, &field, chooser.pick().map(plainly));
            prop_assert_eq!(set.choose(&mut chooser, &mut hub.next_turn(&field)).map(plainly), expected);
        }
    }

    #[test]
    fn choice_is_the_same_at_once_in_slices_across_saves_and_in_the_background(
        seed: u64,
        rows in rows(),
        slices in 1..30_u32,
    ) {
        let (mut random, mut hub, mut chooser) = (Random::new(seed), Hub::default(), Chooser::new(ME));
        let (_, set) = random_set(&mut random, 0.3);
        for _ in 0..3 {
            let field = random_field(&mut random, rows);
            let (mut sliced, mut calls) = (chooser.clone(), 0);
            while set.advance(&mut sliced, &mut hub.turn(&field), rows * 4 / slices).is_pending() {
                calls += 1;
                if calls % 3 == 0 {
                    sliced = serde_json::from_str(&serde_json::to_string(&sliced).unwrap()).unwrap();
                }
            }
            let behind = set.choose_in_background(&chooser, &hub, field.clone()).wait().unwrap();
            set.choose(&mut chooser, &mut hub.turn(&field));
            let states = [&sliced, &behind, &chooser].map(wits_core::state_hash);
            prop_assert_eq!((sliced.pick(), behind.pick()), (chooser.pick(), chooser.pick()));
            prop_assert_eq!(states, [states[2]; 3]);
        }
    }
}

#[test]
fn sliced_choice_that_is_restored_is_ready_in_the_same_call() {
    let mut random = Random::new(1);
    let ((_, set), field) = (random_set(&mut random, 0.3), random_field(&mut random, 500));
    let calls = |restores_after: Option<u32>| {
        let (mut hub, mut chooser, mut calls) = (Hub::default(), Chooser::new(ME), 0);
        while set.advance(&mut chooser, &mut hub.turn(&field), 20).is_pending() {
            calls += 1;
            if restores_after == Some(calls) {
                chooser = serde_json::from_value(json!(chooser)).unwrap();
            }
        }
        calls
    };
    assert!(calls(None) > 10);
    assert_eq!(calls(Some(5)), calls(None));
}

#[test]
fn choice_that_is_cancelled_starts_over_with_the_game_as_it_is_then() {
    let mut random = Random::new(2);
    let (json, set) = random_set(&mut random, 0.0);
    let (before, after) = (random_field(&mut random, 500), random_field(&mut random, 300));
    let (mut hub, mut chooser) = (Hub::default(), Chooser::new(ME));
    assert!(set.advance(&mut chooser, &mut hub.next_turn(&before), 50).is_pending());
    chooser.cancel();
    let pick = set.advance(&mut chooser, &mut hub.next_turn(&after), u32::MAX);
    assert_eq!(
        pick.map(|pick| pick.map(plainly)),
        Poll::Ready(best_by_brute_force(&json, &after, None))
    );
}

#[test]
fn thought_that_is_cancelled_or_dropped_stops_its_work() {
    for is_dropped in [false, true] {
        let (alive, watcher) = mpsc::channel::<()>();
        let mut thought = Thought::<()>::start(move |_| alive.send(()).err().map(drop));
        assert_eq!(thought.poll(1), None);
        if is_dropped {
            drop(thought);
        } else {
            thought.cancel();
            assert_eq!((thought.poll(1), thought.wait()), (None, None));
        }
        // This ends only when the work, which holds the sender, has been dropped.
        watcher.iter().for_each(drop);
    }
}

#[test]
fn thought_with_no_thread_does_a_slice_at_each_poll_and_answers_once() {
    let mut done = 0;
    let mut thought = Thought::in_slices(move |budget| {
        done += budget;
        (done >= 30).then_some(done)
    });
    assert_eq!([0; 4].map(|_| thought.poll(10)), [None, None, Some(30), None]);
}

fn pick(set: &Utility<Village>, chooser: &mut Chooser, hub: &mut Hub<Village>) -> &'static str {
    let village = Village::default();
    set.choose(chooser, &mut hub.next_turn(&village)).map_or("", |pick| pick.option.as_str())
}

#[test]
fn finished_pick_cools_down_also_across_a_save_and_an_edit() {
    let set =
        r#"{"options": [{"name": "fireball", "cooldown": 0.5}, {"name": "poke", "weight": 0.1}]}"#;
    let edited =
        library().parse_utility("set", set.replace("[", r#"[{"name": "no", "weight": 0}, "#));
    let (set, edited) = (library().parse_utility("set", set).unwrap(), edited.unwrap());
    let (mut hub, mut chooser) = (Hub::default(), Chooser::new(ME));
    assert_eq!([0; 2].map(|_| pick(&set, &mut chooser, &mut hub)), ["fireball"; 2]);
    set.finish(&mut chooser, &hub.turn(&Village::default()));
    assert_eq!([0; 9].map(|_| pick(&set, &mut chooser, &mut hub)), ["poke"; 9]);

    let mut chooser = serde_json::from_value(json!(chooser)).unwrap();
    assert_eq!([0; 20].map(|_| pick(&edited, &mut chooser, &mut hub)), ["poke"; 20]);
    assert_eq!(pick(&edited, &mut chooser, &mut hub), "fireball");
}

#[test]
fn chooser_reads_its_parameters_and_its_teams_keys() {
    let set = r#"{"parameters": {"greed": 0.1}, "team": {"alarm": false}, "options": [
        {"name": "loot", "consider": ["$greed"]}, {"name": "rest", "weight": 0.5},
        {"name": "rally", "if": "$team.alarm", "tier": 1, "weight": 0.01}]}"#;
    let set = library().parse_utility("set", set).unwrap();
    let (mut hub, mut chooser) = (Hub::default(), Chooser::new(ME));
    hub.set_team_value("red", "alarm", true);
    assert_eq!(pick(&set, &mut chooser, &mut hub), "rest");
    set.set(&mut chooser, "greed", 0.9).unwrap();
    assert_eq!(pick(&set, &mut chooser, &mut hub), "loot");
    chooser.set_team("red");
    assert_eq!(pick(&set, &mut chooser, &mut hub), "rally");
    assert!(set.set(&mut chooser, "greed", Value::Flag(true)).is_err());
}

#[test]
fn near_draws_among_the_best_by_their_scores() {
    let set = r#"{"near": 0.6, "options": [
        {"name": "a", "weight": 1}, {"name": "b", "weight": 0.5}, {"name": "c", "weight": 0.3}]}"#;
    let (set, mut hub) = (library().parse_utility("set", set).unwrap(), Hub::default());
    let first_pick = |agent| pick(&set, &mut Chooser::new(AgentId::from_bits(agent)), &mut hub);
    let picks: Vec<&str> = (0..3000).map(first_pick).collect();
    let count = |name| picks.iter().filter(|pick| **pick == name).count();
    assert!(count("a").abs_diff(2000) < 100 && count("c") == 0, "{}", count("a"));
}
