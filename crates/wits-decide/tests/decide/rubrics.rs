//! Options that share a file of considerations, and long lists in a trace.

use wits_core::trace::{Record, Trace, Verdict};
use wits_core::{AgentId, Kind, Value};
use wits_decide::{Chooser, Hub, Library, Registry, Reloaded, Utility};

const SET: &str = r#"{"explain": 2, "options": [
    {"name": "jab", "for": {"blows": 1}, "rubric": "parts/hurt.json"},
    {"name": "smash", "for": {"blows": 3}, "rubric": "parts/hurt.json"}
]}"#;

/// Each blow can be aimed at those with 1 to 9 health.
fn library(rubric: &str) -> Library {
    let mut registry = Registry::<()>::new();
    registry
        .list("blows", |_, ask, rows| {
            (1..10_u8)
                .for_each(|it| rows.add_row([f32::from(it), ask.number("power")].map(Value::from)));
        })
        .param(wits_core::asset::Param::value("power", Kind::Number, "How hard."))
        .fields([("health", Kind::Number), ("power", Kind::Number)]);
    registry.input("share", |_, ask| Some(ask.row().get(1)?.number()? / ask.row()[0].number()?));
    let mut library = Library::new(registry);
    library.add("parts/hurt.json", rubric);
    library
}

fn choose(set: &Utility, trace: &mut Trace) -> (String, Vec<Value>, f32) {
    let mut chooser = Chooser::new(AgentId::from_bits(1));
    let pick = set.choose(&mut chooser, &mut Hub::default().next_turn(&()).traced(trace)).unwrap();
    (pick.option.to_string(), pick.arguments.clone(), pick.score)
}

#[test]
fn options_are_scored_by_their_rubric_and_follow_its_edits() {
    let mut library = library(
        r#"{"weight": 0.5, "if": {"compare": "$health", "above": 3}, "consider": ["share"]}"#,
    );
    let set = library.parse_utility("set.json", SET).unwrap();
    assert_eq!(
        choose(&set, &mut Trace::new()),
        ("smash".into(), vec![4.0.into(), 3.0.into()], 0.375)
    );

    library.add("parts/hurt.json", r#"{"consider": [{"input": "share", "curve": {"slope": -1}}]}"#);
    let [Reloaded::Utility(edited)] = &library.refresh()[..] else { panic!("no new set") };
    let (option, arguments, _) = choose(edited, &mut Trace::new());
    assert_eq!((&*option, &arguments[0]), ("jab", &9.0.into()));
}

#[test]
fn trace_tells_of_the_best_targets_and_counts_the_rest() {
    let mut library =
        library(r#"{"if": {"compare": "$health", "above": 3}, "consider": ["share"]}"#);
    let mut trace = Trace::new();
    choose(&library.parse_utility("set.json", SET).unwrap(), &mut trace);
    let [Record::Outline(outline), Record::Choice(choice)] = trace.records() else { panic!() };
    let told: Vec<_> =
        choice.options.iter().map(|it| (it.score, it.verdict == Verdict::Chosen)).collect();
    assert_eq!(told, [(0.25, false), (0.2, false), (0.75, true), (0.6, false)]);
    assert_eq!(choice.left_out, 14);
    assert_eq!(outline.nodes[choice.options[0].node as usize].file, "parts/hurt.json");
}

#[test]
fn fault_in_a_shared_rubric_is_told_once_at_its_own_line() {
    let error =
        library("{\"consider\": [\n\"shaer\"]}").parse_utility("set.json", SET).unwrap_err();
    assert_eq!((error.faults().count(), error.line()), (1, Some(2)), "{error}");
    assert!(
        error.file().unwrap().ends_with("hurt.json") && error.help().unwrap().contains("share")
    );

    let both = SET.replacen("\"rubric\"", "\"weight\": 2, \"rubric\"", 1);
    let error = library("{}").parse_utility("set.json", both).unwrap_err();
    assert_eq!(error.message(), "an option that has a rubric has no \"weight\"");
}
