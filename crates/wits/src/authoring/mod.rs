//! Help for those who write assets: a check of any file, and schemas for editors.
//!
//! `wits check` and `wits schema` do this with the built-in names. A game that has actions and
//! inputs of its own passes its registry, in a test or in a tool for its modders.
//!
//! ```
//! use wits::Registry;
//! use wits::authoring::{self, Checker};
//!
//! let mut registry = Registry::<()>::new();
//! registry.input("is_hungry", |_, _| true).about("Whether it is time to eat.");
//! let schemas = authoring::schemas(&registry)?;
//! assert!(schemas[0].1.contains("Whether it is time to eat."));
//!
//! let folder = tempfile::tempdir().unwrap();
//! let path = folder.path().join("cat.json");
//! std::fs::write(&path, r#"{"do": {"if": "is_hungyr", "wait": 1}}"#).unwrap();
//! let error = Checker::new(registry).check(&path).unwrap_err();
//! assert_eq!(error.help(), Some("did you mean \"is_hungry\"?"));
//! # Ok::<(), wits::Error>(())
//! ```

mod check;
mod features;
mod kind;

use wits_core::Error;
use wits_core::asset::{self, Group};
use wits_decide::ability::Moveset;
use wits_decide::{Curve, Host, Registry};
use wits_group::{Doctrine, Formation, Repertoire};
use wits_sense::Query;

pub use self::check::Checker;
pub use self::features::parse_features;
pub use self::kind::FileKind;
use crate::scenario::schema;

/// All that may be written in behaviors, utility sets, queries, formations, doctrines, movesets and
/// repertoires, for [`asset::reference`].
pub fn grammar<H: Host>(registry: &Registry<H>) -> Vec<Group> {
    let mut groups = registry.grammar();
    for group in query_grammar()
        .into_iter()
        .chain(Formation::grammar())
        .chain(Doctrine::grammar())
        .chain(Moveset::grammar())
        .chain(Repertoire::grammar())
    {
        if groups.iter().all(|known| known.name != group.name) {
            groups.push(group);
        }
    }
    groups
}

fn query_grammar() -> Vec<Group> {
    Query::grammar().into_iter().chain([Curve::grammar()]).collect()
}

/// A JSON Schema for each kind of asset: a name for its file, and its text.
pub fn schemas<H: Host>(registry: &Registry<H>) -> Result<Vec<(&'static str, String)>, Error> {
    let groups = grammar(registry);
    Ok(vec![
        ("behavior.schema.json", asset::schema(&groups, "behavior")?),
        ("utility.schema.json", asset::schema(&groups, "utility set")?),
        ("rubric.schema.json", asset::schema(&groups, "rubric")?),
        ("query.schema.json", asset::schema(&query_grammar(), "query")?),
        ("formation.schema.json", asset::schema(&Formation::grammar(), "formation")?),
        ("doctrine.schema.json", asset::schema(&Doctrine::grammar(), "doctrine")?),
        ("moveset.schema.json", asset::schema(&Moveset::grammar(), "moveset")?),
        ("repertoire.schema.json", asset::schema(&Repertoire::grammar(), "repertoire")?),
        ("scenario.schema.json", schema::scenario()),
        ("areas.schema.json", schema::areas()),
        ("obstacles.schema.json", schema::obstacles()),
        ("links.schema.json", schema::links()),
    ])
}
