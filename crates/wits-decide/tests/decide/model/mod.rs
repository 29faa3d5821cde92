//! Random behaviors do what a plain recursive interpreter of docs/behaviors.md does, whatever the
//! host does to their brains meanwhile. The interpreter shares only `Random` and `Scorer` with the
//! library, and is never cloned or saved.

mod composites;
mod damage;
mod edit;
mod game;
mod generate;
mod generate_choices;
mod graft;
mod machine;
mod mind;
mod run;
mod subject;
mod tree;
mod utility;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use self::game::Deed;
use self::generate::{Author, TOPICS};
use self::mind::Mind;
use self::subject::{Subject, load};

/// What the host does between two ticks. An edit is a tape for the [`Author`].
#[derive(Clone, Debug)]
enum Event {
    Stop,
    Pause(bool),
    Interval(u32),
    Send { topic: &'static str, value: Option<f32>, delay: f32 },
    Clone,
    Restore(Option<Vec<u8>>),
    Reload(Option<Vec<u8>>),
}

#[derive(Clone, Debug)]
struct Case {
    tape: Vec<u8>,
    /// Each with the ticks that follow it.
    events: Vec<(Event, u8)>,
}

fn case() -> impl Strategy<Value = Case> {
    let edit = || proptest::option::weighted(0.8, vec(any::<u8>(), 60));
    let send = (0..TOPICS.len(), proptest::option::of(0..5_u8), 0..4_u8);
    let event = prop_oneof![
        1 => Just(Event::Clone),
        1 => Just(Event::Stop),
        2 => proptest::bool::weighted(0.3).prop_map(Event::Pause),
        1 => prop_oneof![Just(1), 1..5_u32].prop_map(Event::Interval),
        4 => send.prop_map(|(topic, value, delay)| Event::Send {
            topic: TOPICS[topic],
            value: value.map(f32::from),
            delay: f32::from(delay) / 10.0,
        }),
        3 => edit().prop_map(Event::Restore),
        3 => edit().prop_map(Event::Reload),
    ];
    (vec(any::<u8>(), 0..1500), vec((event, 0..9_u8), 0..24))
        .prop_map(|(tape, events)| Case { tape, events })
}

/// Checks that each action that starts ends once, and does nothing outside that time.
#[derive(Default)]
struct Lifecycles(BTreeMap<u32, u32>);

impl Lifecycles {
    fn follow(&mut self, log: &[Deed]) {
        for deed in log {
            let (Deed::Start(id) | Deed::Tick { id, .. } | Deed::Pause(id, _) | Deed::End(id, _)) =
                *deed;
            // A subtree that is used twice may run one action twice at once.
            let runs = self.0.entry(id).or_default();
            *runs += u32::from(matches!(deed, Deed::Start(_)));
            assert!(*runs > 0, "{deed:?} of an action that is not running");
            *runs -= u32::from(matches!(deed, Deed::End(..)));
        }
    }
}

/// Runs a case on the interpreter, and on the library with and without a trace. Gives what came up.
fn compare(case: Case, has_names: bool) -> BTreeSet<&'static str> {
    let mut author =
        Author { tape: case.tape.into_iter(), has_unique_leaves: !has_names, ..Author::default() };
    let mut sources = author.sources();
    let mut behavior = load(&sources, has_names);
    let (mut mind, mut lifecycles) = (Mind::new(&sources), Lifecycles::default());
    let mut subjects = [false, true].map(|is_traced| Subject::new(&behavior, is_traced));
    let mut versions = vec![(0, sources.clone())];

    let mut check = |mind: &mut Mind, subjects: &mut [Subject], versions: &[(u64, Vec<_>)]| {
        let (tick, log, keys) = (mind.world.tick, std::mem::take(&mut mind.world.log), mind.keys());
        let story =
            || serde_json::to_string(&versions[versions.len().saturating_sub(2)..]).unwrap();
        for subject in subjects {
            let found = subject.log();
            assert!(found == log, "tick {tick} has {found:?}\nin place of {log:?}\nin {}", story());
            for (name, value) in &keys {
                assert_eq!(subject.key(name), *value, "${name} in tick {tick} of {}", story());
            }
        }
        lifecycles.follow(&log);
    };
    for (event, ticks) in
        [(Event::Clone, 6)].into_iter().chain(case.events).chain([(Event::Stop, 0)])
    {
        if let Event::Reload(edit) | Event::Restore(edit) = &event {
            if let Some(tape) = edit {
                author.tape = tape.clone().into_iter();
                for _ in 0..if has_names { author.pick(&[1, 2, 3]) } else { 1 } {
                    author.edit(&mut sources, &mind.root.running_names());
                }
                versions.push((mind.world.tick, sources.clone()));
            }
            behavior = load(&sources, has_names);
        }
        mind.undergo(&event, &sources);
        subjects.iter_mut().for_each(|subject| subject.undergo(&event, &behavior));
        check(&mut mind, &mut subjects, &versions);
        for _ in 0..ticks {
            let (expected, statuses) = (mind.tick(), subjects.each_mut().map(Subject::tick));
            check(&mut mind, &mut subjects, &versions);
            assert_eq!(statuses, [expected; 2], "in tick {} of {versions:?}", mind.world.tick);
        }
    }
    assert!(lifecycles.0.values().all(|&runs| runs == 0), "an action has not ended");
    mind.world.seen
}

/// Few cases, unless `PROPTEST_CASES` asks for more.
fn config(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    let is_given = std::env::var_os("PROPTEST_CASES").is_some();
    ProptestConfig { cases: if is_given { usual.cases } else { cases }, ..usual }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn named_behaviors_run_as_the_interpreter_does(case in case()) {
        compare(case, true);
    }

    #[test]
    fn unnamed_behaviors_run_as_the_interpreter_does(case in case()) {
        compare(case, false);
    }
}

#[test]
fn random_cases_reach_every_node_and_every_hard_moment() {
    let (mut runner, mut counts) = (TestRunner::deterministic(), BTreeMap::<&str, u32>::new());
    for _ in 0..300 {
        let case = case().new_tree(&mut runner).unwrap().current();
        compare(case, true).into_iter().for_each(|seen| *counts.entry(seen).or_default() += 1);
    }
    // The interpreter notes 27 sorts of node, and 34 moments.
    assert_eq!(counts.len(), 61, "{counts:#?}");
    println!("{counts:?}");
}
