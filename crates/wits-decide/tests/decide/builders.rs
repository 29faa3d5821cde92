//! Behaviors that are written in Rust.

use serde_json::{Value, json};
use wits_core::asset::Json;
use wits_decide::build::{Choice, Curve, File, Input, Node, State, Transition};

use crate::scene::{Scene, library};

fn printed(file: &File) -> Value {
    file.to_string().parse().unwrap()
}

#[test]
fn built_tree_is_the_json_that_a_modder_would_write_and_runs() {
    let dig = Node::new("job").value("dig").with("takes", 0.5).named("work").timeout(2).repeat(2);
    let rest =
        Node::sequence([Node::wait("$nap"), Node::subtree("hum.json", [("tune", Json::from(3))])]);
    let root = Node::selector([
        dig.when(Input::key("done").is(false)).finally(Node::set("$done", true)).cooldown(1),
        rest.retry(true).service(9, Node::check(Input::new("level").above(0).below(1))),
    ]);
    let file = File::behavior(root).key("done", false).parameter("nap", 1).team_key("foe", "agent");
    let expected = json!({
        "blackboard": {"done": false}, "parameters": {"nap": 1}, "team": {"foe": "agent"},
        "do": {"selector": [
            {"job": "dig", "takes": 0.5, "name": "work", "timeout": 2, "repeat": 2, "cooldown": 1,
             "if": {"compare": "$done", "is": false}, "finally": {"set": "$done", "to": true}},
            {"sequence": [{"wait": "$nap"}, {"subtree": "hum.json", "with": {"tune": 3}}], "retry": true,
             "services": [{"every": 9, "do": {"check": {"level": {}, "above": 0, "below": 1}}}]}
        ]}
    });
    assert_eq!(printed(&file), expected);

    let mut library = library();
    library.add(
        "hum.json",
        File::behavior(Node::new("say").value("$tune")).parameter("tune", "number"),
    );
    let news = Scene::of(&library.parse("main.json", file).unwrap()).run(125);
    assert_eq!(news[2..], ["31: dig starts", "61: dig succeeded", "122: 3"]);
}

#[test]
fn built_machine_starts_in_its_first_state_and_runs_its_utility_node() {
    let eat =
        Choice::new("eat").targets("foods").when(true).weight(2).run(Node::new("job").value("eat"));
    let eat = eat.consider("taste", [0.0, 1.0], Curve::new("polynomial").exponent(3).slope(-1));
    let wake = Transition::to("awake").after(0.5).when(Input::new("not").value("danger"));
    let root = Node::machine([
        (
            "sleep",
            State::new(Node::new("idle"))
                .transition(Transition::to("awake").on("horn"))
                .transition(wake),
        ),
        ("awake", State::nested([("dine", State::new(Node::utility([eat])))])),
    ]);
    let mut scene = Scene::of(&library().parse("main.json", File::behavior(root)).unwrap());
    scene.village.foods = vec![0.9, 0.1];
    assert_eq!(scene.run(40), ["31: eat 1 starts"]);
    assert_eq!(scene.brain.doing().collect::<Vec<_>>(), ["awake", "dine", "eat", "job"]);
}

#[test]
fn built_files_get_the_checks_of_written_ones() {
    let error = library().parse("main", File::behavior(Node::new("jbo").value("dig"))).unwrap_err();
    assert_eq!(error.help(), Some("did you mean \"job\"?"));
    assert!(library().parse("main", File::behavior(Node::wait(f32::NAN))).is_err());
    assert!(
        library()
            .parse_utility("set", File::utility([Choice::new("a"), Choice::new("a")]))
            .is_err()
    );
    assert!(library().parse_utility("set", File::utility([Choice::new("a")])).is_ok());
}
