//! The words of other libraries, and what to write in their place.

use wits_core::asset::Group;

/// Nodes and actions that only have another name here.
const SYNONYMS: &[(&[&str], &str)] = &[
    (&["fallback", "select", "priority"], "selector"),
    (&["reactive_fallback"], "reactive_selector"),
    (&["states", "state_machine", "fsm"], "machine"),
    (&["condition"], "check"),
    (&["sleep", "delay"], "wait"),
    (&["include"], "subtree"),
    (&["move_to", "walk_to", "goto"], "go_to"),
];

const IDIOMS: &[(&[&str], &str)] = &[
    (
        &["invert", "inverter"],
        r#"write "result": "inverted" on the node, or {"not": ...} around a condition"#,
    ),
    (&["succeeder", "force_success"], r#"write "result": "succeeded" on the node"#),
    (&["repeater", "loop", "forever"], r#"write "repeat": true on the node"#),
    (&["then"], r#"write {"if": ..., "do": ...}, or a list for one node after another"#),
    (&["else"], r#"write {"selector": [{"if": ..., "do": ...}, OTHERWISE]}"#),
    (&["while"], r#"write "if", which is watched while the node runs, and "repeat": true"#),
    (&["type", "action"], r#"a node's name is its key, as in {"sequence": [...]} or {"wait": 1}"#),
];

pub(super) fn with_hints(mut node: Group) -> Group {
    for (words, name) in SYNONYMS {
        if node.terms.iter().any(|term| term.name == *name) {
            node = node.hint(words, format!("here that is called {name:?}"));
        }
    }
    IDIOMS.iter().fold(node, |node, (words, help)| node.hint(words, *help))
}
