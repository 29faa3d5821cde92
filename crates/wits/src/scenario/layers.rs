//! Checks the influence layers that behaviors and their queries name against the scenario's.

use wits_core::Error;
use wits_core::asset::{Files, Json, Reading};

use super::cast::Cast;
use super::source::unknown_name;

/// A name that the map lacks is a fault. A scenario with no map may be trying out behaviors that
/// have one in the game, so that is only a warning.
pub(super) fn check(cast: &Cast<'_>, files: &Files) {
    let source = cast.source;
    let layers = source.file.influence.as_ref().map(|map| &map.layers);
    let judge = |name: &str| match layers {
        Some(layers) if layers.contains_key(name) || name.starts_with('$') => None,
        Some(layers) => {
            let error = unknown_name("influence layer", name, layers.keys().map(String::as_str));
            let usual = "add it under the scenario's \"influence\", in \"layers\"";
            let help = error.help().unwrap_or(usual).to_owned();
            Some(error.with_help(help))
        }
        None => Some(
            Error::invalid(format!("the scenario has no influence map for the layer {name:?}"))
                .with_help("give it \"influence\": {\"layers\": {NAME: {}}}"),
        ),
    };
    let mut reading = Reading::new(files);
    for name in cast.roles().flat_map(|role| &role.files) {
        reading.open(name, |reading, json| json.get("do").map(|root| visit(reading, root, &judge)));
    }
    match (reading.finish(Some(())), layers) {
        (Err(error), None) => source.warn(error),
        (Err(error), Some(_)) => source.fault(error),
        (Ok(()), _) => {}
    }
}

fn visit(reading: &mut Reading<'_>, json: &Json, judge: &impl Fn(&str) -> Option<Error>) {
    json.items().iter().for_each(|item| visit(reading, item, judge));
    for (key, value) in json.entries() {
        match (&**key, value.text()) {
            ("stamp" | "influence", Some(name)) => {
                judge(name).into_iter().for_each(|error| reading.fault(value, error));
            }
            ("find" | "fallback", Some(_)) => {
                reading.include(value, |reading, query| {
                    visit(reading, query, judge);
                    Some(())
                });
            }
            // The keys of these are names of the author's choice.
            ("with" | "parameters" | "machine" | "states", _) => {
                value.entries().iter().for_each(|(_, inner)| visit(reading, inner, judge));
            }
            _ => visit(reading, value, judge),
        }
    }
}
