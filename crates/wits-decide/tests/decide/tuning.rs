//! Weights and ranges that come from keys.

use wits_core::AgentId;
use wits_core::trace::{Record, Trace};
use wits_decide::{Chooser, Hub};

use crate::scene::{Scene, Village, library};

#[test]
fn weight_and_range_follow_a_parameter_and_the_trace_agrees() {
    let text = r#"{"parameters": {"greed": 1, "best": 1}, "bonus": 0, "options": [
        {"name": "eat", "for": "foods", "weight": "$greed", "consider": [{"input": "taste", "range": [1, "$best"]}]}]}"#;
    let set = library().parse_utility("set", text).unwrap();
    let village =
        Village { foods: (0..20).map(|food| food as f32).collect(), ..Village::default() };
    let (mut hub, mut chooser) = (Hub::default(), Chooser::new(AgentId::from_bits(0)));
    for (greed, best, score) in
        [(2.0, 37.0, Some(1.0)), (0.5, 73.0, Some(0.125)), (-1.0, 9.0, None)]
    {
        set.set(&mut chooser, "greed", greed).unwrap();
        set.set(&mut chooser, "best", best).unwrap();
        let mut trace = Trace::new();
        let pick = set.choose(&mut chooser, &mut hub.next_turn(&village).traced(&mut trace));
        assert_eq!(pick.map(|pick| pick.score), score);
        let traced = trace.records().iter().find_map(|record| match record {
            Record::Choice(choice) => Some(choice.options[19].score),
            _ => None,
        });
        assert_eq!(traced, score.or(Some(0.0)));
    }
}

#[test]
fn subtree_is_tuned_by_a_constant_or_by_its_default() {
    let run = |with: &str| {
        let mut library = library();
        library.add(
            "day.json",
            r#"{"parameters": {"sloth": 0.2, "far": 50}, "do": {"utility": [
            {"do": {"job": "nap"}, "weight": "$sloth"},
            {"do": {"job": "walk"}, "consider": [{"input": "way", "range": [0, "$far"]}]}]}}"#,
        );
        let main = format!(r#"{{"do": {{"subtree": "day.json", "with": {with}}}}}"#);
        let mut scene = Scene::of(&library.parse("main.json", main).unwrap());
        scene.village.level = 0.25;
        scene.run(1)
    };
    assert_eq!(run("{}"), ["1: walk starts"]);
    assert_eq!(run(r#"{"sloth": 0.6}"#), ["1: nap starts"]);
    assert_eq!(run(r#"{"far": 200}"#), ["1: nap starts"]);
}
