//! What `find` checks in a query beyond the query's own rules: how it fits a behavior in a world.

use wits_core::asset::{Data, Json, Reading};
use wits_core::{Error, Name};
use wits_sense::{Query, Relation};

use crate::world::asking::RELATIONS;

/// Checks the groups that a query and its fallbacks name. Gives the names of their parameters,
/// whatever other faults they have, unless a file cannot be read.
pub(super) fn vet(reading: &mut Reading<'_>, json: &Json, depth: u32) -> Option<Vec<Name>> {
    if json.text().is_some() {
        return reading.include(json, |reading, json| vet(reading, json, depth));
    }
    if let Some(group) = json.get("generate").and_then(|generator| generator.get("group"))
        && let (Some(name), known) = (group.text(), RELATIONS.map(Relation::name))
        && !known.contains(&name)
    {
        let help = "in a behavior the groups are \"hostile\", \"neutral\" and \"friendly\"";
        reading.fault(group, Error::unknown("group", name, known).with_help(help));
    }
    let mut names: Vec<Name> = declared(json).map(Name::new).collect();
    if let Some(fallback) = json.get("fallback").filter(|_| depth < Query::MOST_FALLBACKS) {
        names.extend(vet(reading, fallback, depth + 1)?);
    }
    Some(names)
}

fn declared(query: &Json) -> impl Iterator<Item = &str> {
    let declarations = query.get("parameters").map_or(&[][..], Json::entries);
    declarations.iter().map(|(name, _)| name.trim_start_matches('$'))
}

/// A query that is written inside a behavior looks as if it could use the behavior's keys. Notes each
/// such use, and gives the query with those declared, so that its reader reports only other faults.
pub(super) fn without_strays(reading: &mut Reading<'_>, query: &Json, known: &[Name]) -> Json {
    let (mut uses, mut mended) = (Vec::new(), query.clone());
    gather_uses(query, &mut uses);
    let Data::Object(entries) = &mut mended.data else { return mended };
    for (name, json) in uses.into_iter().filter(|(name, _)| !known.iter().any(|it| it == name)) {
        let help = match wits_core::nearest_name(name, known.iter().map(|it| it.as_str())) {
            Some(nearest) => format!("did you mean \"${nearest}\"?"),
            None => format!(
                "a query cannot read the behavior's keys: declare {name:?} under the query's \
                 \"parameters\", and beside \"find\" write \"with\": {{{name:?}: \"${name}\"}}"
            ),
        };
        reading.fault(json, Error::unknown("parameter", name, [""; 0]).with_help(help));
        if entries.iter().all(|(key, _)| key != "parameters") {
            let mut none = Json::from("");
            none.data = Data::Object(Vec::new());
            entries.push(("parameters".to_owned(), none));
        }
        if let Some((_, declarations)) = entries.iter_mut().find(|(key, _)| key == "parameters")
            && let Data::Object(declarations) = &mut declarations.data
            && declarations.iter().all(|(other, _)| other != name)
        {
            declarations.push((name.to_owned(), "any".into()));
        }
    }
    mended
}

fn gather_uses<'a>(json: &'a Json, uses: &mut Vec<(&'a str, &'a Json)>) {
    let name = json.text().and_then(|text| text.strip_prefix('$'));
    uses.extend(name.filter(|name| !name.is_empty()).map(|name| (name, json)));
    let values = json.entries().iter().filter(|(key, _)| key != "parameters");
    for inner in values.map(|(_, value)| value).chain(json.items()) {
        gather_uses(inner, uses);
    }
}
