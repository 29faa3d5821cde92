use std::collections::BTreeMap;
use std::fs;

use wits::{Curve, asset, authoring};

use crate::plots::plot;
use crate::{checkout, registry};

const COMMAND: &str = "WITS_UPDATE=1 cargo test -p wits --test authoring";
const PLOTS: &str = "images/curves";

const INTRODUCTION: &str = "# Reference

All that may be written in [behaviors](behaviors.md), utility sets and [queries](queries.md).
[Scenarios](scenarios.md) have their own page.

A node, input, generator or test is an object with its name as a key. That key holds the first value of
its table, and the other keys stand beside it: `{\"wait\": 2, \"vary\": 0.5}`. `{}` leaves the first value
out, and the name alone leaves all out. Most values may also be a `\"$key\"` or, in a behavior, an input.
";

/// Each file's name within `docs`, and its text.
fn generated() -> BTreeMap<String, String> {
    let listing = asset::reference(&authoring::grammar(&registry()), |group, term| {
        (group.name == "curve").then(|| format!("![The {0} curve]({PLOTS}/{0}.svg)", term.name))
    });
    let page =
        format!("<!-- Generated from the registry by: {COMMAND} -->\n\n{INTRODUCTION}\n{listing}");
    let shapes = Curve::grammar().terms.into_iter().map(|term| term.name);
    let plots = shapes.map(|shape| (format!("{PLOTS}/{shape}.svg"), plot(shape)));
    plots.chain([("reference.md".to_owned(), page)]).collect()
}

#[test]
fn the_reference_and_its_plots_are_not_stale() {
    let (docs, generated) = (checkout().join("docs"), generated());
    if std::env::var_os("WITS_UPDATE").is_some() {
        let _ = fs::remove_dir_all(docs.join(PLOTS));
        fs::create_dir_all(docs.join(PLOTS)).unwrap();
        generated.iter().for_each(|(name, text)| fs::write(docs.join(name), text).unwrap());
    }
    for (name, text) in &generated {
        let found = fs::read_to_string(docs.join(name)).unwrap_or_default().replace("\r\n", "\n");
        assert!(found == *text, "docs/{name} is stale; make it again with: {COMMAND}");
    }
    let plots = fs::read_dir(docs.join(PLOTS)).unwrap().count();
    assert_eq!(plots, generated.len() - 1, "docs/{PLOTS} is stale; make it again with: {COMMAND}");
}

#[test]
fn every_built_in_name_and_key_is_described() {
    for group in authoring::grammar(&registry()) {
        let own = group.terms.iter().flat_map(|term| &term.params);
        let params = own.chain(&group.params).map(|param| (param.name, param.about));
        for (name, about) in params.chain(group.terms.iter().map(|term| (term.name, term.about))) {
            assert!(!about.is_empty(), "{name} of {} has no description", group.name);
        }
    }
}
