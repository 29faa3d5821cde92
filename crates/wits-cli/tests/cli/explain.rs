//! `explain` on a trace that a game of its own might write, so that each figure in it is known.

use serde_json::{Value, json};
use wits::trace::{Header, Record, Writer};

use crate::folder::{Folder, assert_says};

fn outline() -> Value {
    let node = |parent: Option<u32>, kind: &str, label: &str, line: u32| json!({"parent": parent, "kind": kind, "label": label, "file": "guard.json", "line": line});
    let mut attack = node(Some(2), "option", "attack", 6);
    attack["name"] = json!("attack");
    attack["considerations"] = json!([
        {"input": "distance $target", "range": [0, 20], "curve": "logistic slope -1"},
        {"input": "health", "range": [0, 100], "curve": "linear"},
    ]);
    let nodes = [
        node(None, "reactive_selector", "reactive_selector", 2),
        node(Some(0), "action", "patrol $route", 3),
        node(Some(0), "utility", "utility", 5),
        attack,
        node(Some(3), "action", "chase $target", 9),
        node(Some(2), "option", "hide", 11),
    ];
    json!({"outline": {"id": 5, "name": "guard.json", "nodes": nodes}})
}

fn step(node: u32, kind: &str, reason: &str) -> Value {
    json!({"step": {"agent": 1, "outline": 5, "node": node, "kind": kind, "reason": reason}})
}

fn mind(active: &[u32], target: Value) -> Value {
    json!({"mind": {"agent": 1, "outline": 5, "active": active, "is_paused": false, "blackboard": [["target", target]]}})
}

fn choice() -> Value {
    let attack = |target: u32, meters: f32, output: f32, score: f32, verdict: &str| {
        let inputs = json!([{"input": meters, "mapped": meters / 20.0, "output": output}, {"input": 50, "mapped": 0.5, "output": 0.5}]);
        json!({"node": 3, "arguments": [["target", {"agent": target}]], "considerations": inputs,
               "tier": 0, "weight": 2, "bonus": 0.25, "score": score, "verdict": verdict})
    };
    let hide = json!({"node": 5, "arguments": [], "considerations": [], "tier": 0, "weight": 1, "bonus": 0, "score": 1, "verdict": "cooling_down"});
    let options =
        [hide, attack(3, 15.0, 0.125, 0.25, "outscored"), attack(2, 5.0, 0.875, 0.75, "chosen")];
    json!({"choice": {"agent": 1, "outline": 5, "node": 2, "options": options}})
}

fn sensed() -> Value {
    let thief = json!({"id": 2, "relation": "hostile", "sense": "sight", "is_visible": true, "position": [5, 0, 0], "velocity": [0, 0, 0], "age": 0, "confidence": 1});
    let ghost = json!({"id": 3, "distance": 15, "awareness": 0.4, "reason": "blocked"});
    json!({"sensed": {"agent": 1, "eye": [0, 2, 0], "facing": [1, 0, 0], "sight_range": 20, "field_of_view": 120, "contacts": [thief], "noises": [], "unseen": [ghost]}})
}

fn query() -> Value {
    let point = |x: i32, score: f32, fate: Value| json!({"position": [x, 0, 0], "agent": null, "score": score, "values": [1, x], "fate": fate});
    let rejected = |x| point(x, 0.0, json!({"rejected": 0}));
    let points = [
        rejected(1),
        point(2, 0.5, json!("passed")),
        rejected(3),
        point(4, 0.75, json!("chosen")),
        point(5, 0.875, json!({"claimed": 3})),
    ];
    json!({"query": {"agent": 1, "origin": [0, 0, 0], "name": "cover.json", "fallback": 0, "generator": "ring 6 count 5", "tests": ["cover $threat", "distance self"], "points": points}})
}

/// The guard patrols until tick 90, and then chases the thief. The ghost goes at tick 1000.
fn recorded(has_names: bool) -> Folder {
    let identity = |(agent, name): (u32, &str)| json!({"identity": {"agent": agent, "name": name, "team": "keep", "radius": 0.4}});
    let identities =
        [(1, "guard"), (2, "thief"), (3, "ghost")].map(identity).into_iter().filter(|_| has_names);
    let start = [
        outline(),
        step(0, "entered", ""),
        step(1, "entered", ""),
        mind(&[0, 1], json!("nothing")),
    ];
    let sent = |to: &str| json!({"sent": {"name": "alarm", "from": 3, "to": to, "value": {"agent": 2}, "delay": 0.5}});
    let alarm = [
        step(1, "aborted", "can_see agent 2 is true"),
        choice(),
        step(2, "entered", ""),
        step(3, "entered", ""),
        step(4, "entered", ""),
        mind(&[0, 2, 3, 4], json!({"agent": 2})),
        sensed(),
        query(),
        sent("agent 1"),
        sent("agent 2"),
    ];
    let ticks = [
        (1, identities.chain(start).collect()),
        (90, alarm.to_vec()),
        (1000, vec![json!({"removed": 3})]),
        (1500, vec![]),
    ];

    let folder = Folder::new();
    let mut writer = Writer::create(folder.path("night.trace"), &Header::default()).unwrap();
    for (tick, records) in ticks {
        writer
            .write(tick, &serde_json::from_value::<Vec<Record>>(records.into()).unwrap())
            .unwrap();
    }
    writer.finish().unwrap();
    folder
}

/// With single spaces, since the widths of columns are not the point.
fn plain(text: &str) -> String {
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn a_tick_shows_the_active_path_and_why_the_last_action_ended() {
    let text = plain(&recorded(true).text("explain night.trace --agent guard --tick 900"));
    let path = "reactive_selector guard.json:2 since tick 1 (0.02 s)\nutility guard.json:5 since tick 90 (1.50 s)\n\
                attack guard.json:6 since tick 90 (1.50 s)\nchase $target guard.json:9 since tick 90 (1.50 s)\n";
    assert_says(
        &text,
        &[
            path,
            "aborted patrol $route, because can_see thief is true guard.json:3",
            "\ntarget thief\n",
        ],
    );
    assert_eq!(text.matches("ghost sent \"alarm\"").count(), 1);
    assert_says(&text, &["sent \"alarm\" to guard, with thief, to arrive after 0.5 s"]);
}

#[test]
fn a_choice_is_ranked_with_each_input_curve_output_and_score() {
    let folder = recorded(true);
    let best = "1. 0.750 chosen attack, target = thief (weight 2, bonus 25%) guard.json:6\n\
                input value range mapped curve output\ndistance $target 5 0..20 0.25 logistic slope -1 0.88\n\
                health 50 0..100 0.50 linear 0.50\n2. 0.250 outscored attack, target = ghost";
    let text = plain(&folder.text("explain night.trace --agent guard --time 1.5"));
    assert_says(&text, &["Weighed at tick 90", best, "3. 1.000 cooling down hide"]);

    let option =
        &folder.json("explain night.trace --agent guard --tick 90")["choices"][0]["options"][0];
    assert_eq!(
        (&option["arguments"], &option["verdict"]),
        (&json!({"target": "thief"}), &json!("chosen"))
    );
    assert_eq!(option["considerations"][0]["output"], 0.875);
    assert_eq!(folder.json("explain night.trace --agent guard --tick 89")["choices"], json!([]));
}

#[test]
fn senses_say_why_a_body_is_unseen_and_a_query_what_each_test_rejected() {
    let text = plain(&recorded(true).text("explain night.trace --agent guard --tick 1200"));
    let senses = [
        "sees thief hostile, at [5, 0, 0]",
        "does not see ghost 15 m away: the line of sight is blocked; 40% aware",
    ];
    assert_says(&text, &senses);
    let funnel = "5 made by ring 6 count 5\n2 rejected by test 1, cover $threat\n0 rejected by test 2, distance self\n1 claimed by others\n2 left\n";
    assert_says(
        &text,
        &[funnel, "[4, 0, 0] 1 4 0.750 chosen\n[5, 0, 0] 1 5 0.875 claimed by ghost\n"],
    );
}

#[test]
fn a_story_tells_each_change_of_action_with_its_time_and_reason() {
    let folder = recorded(true);
    let text = plain(&folder.text("explain night.trace --agent guard"));
    assert_says(
        &text,
        &[
            "1 0.02 s patrol $route guard.json:3",
            "attack > chase thief guard.json:9\naborted patrol $route, because can_see thief is true",
        ],
    );
    let story = folder.json("explain night.trace --agent guard");
    let actions =
        story["story"].as_array().unwrap().iter().filter(|entry| entry["kind"] == "action");
    assert!(actions.map(|entry| &entry["tick"]).eq(&[json!(1), json!(90)]));
    assert_says(
        &plain(&folder.text("explain night.trace")),
        &["3 agents", "guard keep guard.json", "ghost keep - removed at tick 1000"],
    );
}

#[test]
fn a_trace_with_no_names_takes_ids() {
    let folder = recorded(false);
    let text = plain(&folder.text("explain night.trace --agent 1 --tick 90"));
    assert_says(&text, &["agent 1 at tick 90", "attack, target = agent 2"]);
    assert_eq!(folder.json("explain night.trace")["agents"][0]["name"], "1");
}

#[test]
fn an_agent_or_a_tick_that_is_not_there_is_refused_with_what_is() {
    let folder = recorded(true);
    for when in ["", "--tick 5"] {
        folder.refuses(
            &format!("explain night.trace --agent gaurd {when}"),
            &["did you mean \"guard\"?"],
        );
    }
    folder.refuses("explain night.trace --agent ghost --tick 1000", &["was removed at tick 1000"]);
    for when in ["--tick 1501", "--tick 0", "--time -1", "--time NaN", "--time 1e30"] {
        folder.refuses(&format!("explain night.trace --agent guard {when}"), &["ticks 1 to 1500"]);
    }
    folder.refuses("explain night.trace --tick 5", &["--agent"]);
}

const KNIGHT: &str = r#"{"blackboard": {"potions": 1}, "do": {"reactive_selector": [
  {"name": "heal", "if": [{"compare": "health", "below": 0.3}, {"compare": "$potions", "above": 0}],
   "sequence": [{"wait": 0.5}, {"set": "$potions", "to": 0}, {"send": "healed", "to": "everyone"}]},
  {"machine": {
    "rest": {"do": "idle", "transitions": [{"to": "fight", "after": 1}]},
    "fight": {"do": {"utility": [
      {"name": "attack", "for": "foes", "do": {"wait": 9}, "consider": [
        {"input": "reach", "range": [0, 8], "curve": {"slope": -1}}, "health"]},
      {"name": "guard", "do": "idle", "weight": 0.25}]}}}}
]}}"#;

#[test]
fn a_game_that_uses_only_behaviors_is_explained_from_its_trace() {
    use wits::{AgentId, Brain, Host, Hub, Library, Registry, trace::Trace};
    struct Game;
    impl Host for Game {
        type Context<'a> = f32;
        type Command = ();
    }
    let mut registry = Registry::<Game>::new();
    registry.input("health", |health, _| *health);
    registry.input("reach", |_, ask| ask.target().agent().map_or(0.0, |foe| foe.to_bits() as f32));
    registry.list("foes", |_, _, foes| {
        [6, 4].into_iter().for_each(|id| foes.add(AgentId::from_bits(id)))
    });
    let knight = Library::new(registry).parse("knight.json", KNIGHT).unwrap();

    let folder = Folder::new();
    let mut writer = Writer::create(folder.path("duel.trace"), &Header::default()).unwrap();
    let (mut hub, mut trace) = (Hub::default(), Trace::new());
    let mut brain = Brain::new(&knight, AgentId::from_bits(1));
    for tick in 1..=900 {
        let health = if (700..750).contains(&tick) { 0.25 } else { 1.0 };
        brain.tick(&mut hub.next_turn(&health).traced(&mut trace));
        writer.write(tick, trace.records()).unwrap();
        trace.clear();
    }
    writer.finish().unwrap();

    // The nearer foe maps to 0.5, which with two considerations is raised to 0.625. It is running.
    let fight = folder.json("explain duel.trace --agent 1 --time 5");
    let best = &fight["choices"][0]["options"][0];
    assert_eq!(
        (&best["arguments"]["target"], &best["verdict"]),
        (&json!("agent 4"), &json!("chosen"))
    );
    assert_eq!(best["considerations"][0]["output"], 0.5);
    crate::folder::assert_near(&best["score"], 0.625 * 1.1, 1e-6);
    let leaf = fight["path"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&leaf["label"], &leaf["line"], &leaf["since"]),
        (&json!("wait 9"), &json!(7), &json!(61))
    );

    let story = plain(&folder.text("explain duel.trace --agent 1"));
    assert_says(
        &story,
        &[
            "fight > attack agent 4 > wait 9",
            "700 11.67 s heal > wait 0.5",
            "because heal has priority",
            "731 12.18 s rest",
        ],
    );
    let steps = plain(&folder.text("explain duel.trace --agent 1 --tick 61"));
    assert_says(&steps, &["failed heal, because health (1) is not below 0.3"]);
    assert!(!steps.contains("entered machine") && !story.contains("\nnothing"));
}
