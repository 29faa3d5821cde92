//! Files that are too large are refused, and the largest that are not work on a thread of 2 MB.

use wits_core::trace::Trace;
use wits_core::{Error, ErrorKind};
use wits_decide::{Behavior, Brain};

use crate::scene::{Scene, Village, library};

/// Loads the first of some files, in each of which `NEXT` is the name of the one after it.
fn load(files: impl IntoIterator<Item = String>) -> Result<Behavior<Village>, Error> {
    let mut library = library();
    for (index, text) in files.into_iter().enumerate() {
        library.add(&index.to_string(), text.replace("NEXT", &(index + 1).to_string()));
    }
    library.load("0")
}

fn chain(count: usize, link: &str, last: &str) -> Vec<String> {
    let links = std::iter::repeat_n(link.to_owned(), count);
    links.chain([last.to_owned()]).collect()
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn file(node: &str) -> String {
    format!(r#"{{"do": {node}}}"#)
}

fn assert_refused(files: Vec<String>, words: &str) {
    let error = load(files).unwrap_err();
    assert_eq!(error.faults().count(), 1, "{error}");
    assert!(error.kind() == ErrorKind::TooLarge && error.line().is_some(), "{error}");
    assert!(error.message().contains(words), "{error}");
}

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

const NEXT: &str = r#"{"subtree": "NEXT"}"#;
const IDLE: &str = r#"{"do": "idle"}"#;

#[test]
fn subtrees_that_double_at_each_level_are_refused() {
    assert_refused(chain(30, &file(&format!("[{NEXT}, {NEXT}]")), IDLE), "20000 nodes");
}

#[test]
fn parameters_that_double_at_each_level_are_refused() {
    let link = r#"{"parameters": {"x": 1}, "do": {"subtree": "NEXT", "with": {"x": {"add": ["$x", "$x"]}}}}"#;
    let last = r#"{"parameters": {"x": 1}, "do": {"wait": "$x"}}"#;
    assert_refused(chain(30, link, last), "too many parts");
}

#[test]
fn too_many_nodes_files_keys_or_children_are_refused() {
    let list = |count| vec![r#""idle""#; count].join(",");
    assert_refused(vec![file(&format!("[{}]", list(20_000)))], "20000 nodes");
    assert_refused(chain(32, &file(NEXT), IDLE), "32 deep");
    assert!(load(chain(31, &file(NEXT), IDLE)).is_ok());
    let keys: Vec<String> = (0..200).map(|key| format!(r#""k{key}": 0"#)).collect();
    let keys = format!(r#"{{"blackboard": {{{}}}, "do": "idle"}}"#, keys.join(","));
    assert_refused(vec![file(&format!("[{}]", [NEXT; 60].join(","))), keys], "10000 keys");
    for sort in ["selector", "reactive_selector", "random", "parallel"] {
        let wide = |count| load([file(&format!(r#"{{"{sort}": [{}]}}"#, list(count)))]);
        assert!(wide(64).is_ok() && wide(65).is_err());
    }
}

#[test]
fn nesting_that_is_too_deep_is_refused_without_overflowing_the_stack() {
    on_a_small_stack(|| {
        assert!(load([file(&nested("[", r#""idle""#, "]", 100_000))]).is_err());
        for (open, close, depth) in [
            ("[", "]", 120),
            (r#"{"do":"#, "}", 120),
            (r#"{"idle": {}, "finally":"#, "}", 120),
            (r#"{"utility": [{"do":"#, "}]}", 40),
            (r#"{"machine": {"a": {"exit":"#, "}}}", 40),
        ] {
            assert_refused(chain(31, &file(&nested(open, NEXT, close, depth)), IDLE), "128 deep");
        }
    });
}

#[test]
fn deepest_behaviors_load_run_save_and_reload_on_a_small_stack() {
    on_a_small_stack(|| {
        let condition = nested(r#"{"not":"#, r#""$x""#, "}", 60);
        let pass = format!(r#"{{"subtree": "NEXT", "with": {{"x": {condition}}}}}"#);
        let last = r#"{"parameters": {"x": true}, "do": {"job": "dig", "if": "$x"}}"#;
        for (open, close, count) in [
            (r#"{"parallel": ["#, "]}", 31),
            (r#"{"utility": [{"do":"#, "}]}", 31),
            (r#"{"machine": {"a": {"enter":"#, "}}}", 31),
            (r#"{"idle": {}, "services": [{"every": 0, "do":"#, "}]}", 31),
            (r#"{"reactive_selector": [{"idle": {}, "if": "danger"}, {"parallel": ["#, "]}]}", 31),
        ] {
            let link = format!(r#"{{"parameters": {{"x": true}}, "do": {open}{pass}{close}}}"#);
            let behavior = load(chain(count, &link, last)).unwrap();
            let mut scene = Scene::of(&behavior);
            scene.brain.tick(&mut scene.hub.next_turn(&scene.village).traced(&mut Trace::new()));
            scene.brain = Brain::restore(&behavior, &scene.brain.save());
            let news = [scene.reload(&behavior), scene.run(1), scene.stop()].concat();
            assert_eq!(news.len(), 2, "{open}: {news:?}");
        }
    });
}

#[test]
fn loops_and_rings_of_states_that_take_no_time_do_not_hang() {
    let loops =
        nested(r#"{"repeat": true, "do": {"retry": true, "do":"#, r#"{"say": "a"}"#, "}}", 20);
    assert_eq!(Scene::new(&loops).run(3), ["1: a", "2: a", "3: a"]);
    let ring = r#"{"machine": {
        "a": {"do": {"say": "a"}, "transitions": [{"to": "b"}]},
        "b": {"do": {"say": "b"}, "transitions": [{"to": "a"}]}}}"#;
    assert_eq!(Scene::new(ring).run(3), ["1: a", "2: b", "3: a"]);
}
