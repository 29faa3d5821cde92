//! The behaviors that a scenario's agents run, and the names that each one knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wits_core::asset::{self, Files};
use wits_core::{Error, Kind, Name, Value};
use wits_decide::{Behavior, Library, Registry};

use super::json::Json;
use super::source::reworded;
use crate::Builtins;

/// A behavior, with the names in its files that a scenario may refer to.
#[derive(Debug)]
pub(super) struct Role {
    pub(super) behavior: Behavior,
    /// All that [`Brain::doing`](crate::Brain::doing) may give.
    pub(super) activities: BTreeSet<String>,
    /// The messages that it sends.
    pub(super) sent: BTreeSet<String>,
    /// The kinds of noise that it makes.
    pub(super) noises: BTreeSet<String>,
    /// Whether it makes a noise whose kind is worked out as it runs.
    pub(super) makes_any_noise: bool,
    /// Each one's type and default.
    pub(super) team_keys: BTreeMap<String, (Kind, Value)>,
}

/// Reads each behavior once, however many agents run it.
pub(super) struct Roles {
    pub(super) library: Library,
    files: Files,
    read: BTreeMap<String, Result<Arc<Role>, Error>>,
}

impl Roles {
    pub(super) fn new(files: Files) -> Self {
        let library = Library::with_files(Registry::with_builtins(), files.clone());
        Self { library, files, read: BTreeMap::new() }
    }

    /// The error for a missing file names no file, since it is the scenario's fault.
    pub(super) fn load(&mut self, name: &str) -> Result<Arc<Role>, Error> {
        let read = || {
            let found = self.files.read(&asset::resolve("", name));
            found.map_err(|error| reworded(&error, &format!("{name:?}")))?;
            Ok(Arc::new(Role::new(self.library.load(name)?, &self.files)))
        };
        self.read.entry(name.to_owned()).or_insert_with(read).clone()
    }

    /// The faults in the behaviors of a scenario whose own keys cannot be read.
    pub(super) fn faults_behind(&mut self, scenario: &[u8]) -> Vec<Error> {
        let Ok(json) = asset::Json::parse(scenario) else { return Vec::new() };
        let agents = json.get("agents").map_or(&[][..], asset::Json::items).iter();
        let names = agents.filter_map(|agent| agent.get("behavior")?.text());
        names
            .filter_map(|name| self.load(name).err())
            .filter(|error| error.file().is_some())
            .collect()
    }
}

/// A fault for each parameter that has no default, and is not given.
pub(super) fn unmet_parameters(
    behavior: &Behavior,
    is_given: impl Fn(Name) -> bool,
) -> impl Iterator<Item = Error> {
    let is_unmet =
        move |(name, _): &(Name, Kind)| behavior.required_keys().contains(name) && !is_given(*name);
    behavior.keys().filter(is_unmet).map(|(name, kind)| {
        let (file, name, kind) = (behavior.name(), name.as_str(), kind.in_words());
        Error::invalid(format!("{file} needs a value for its parameter {name:?}, which is {kind}"))
            .with_help("give it under the agent's \"keys\", or give the parameter a default")
    })
}

impl Role {
    fn new(behavior: Behavior, files: &Files) -> Self {
        let outline = behavior.outline();
        let team_key = |(name, kind, default): (Name, Kind, &Value)| {
            (name.to_string(), (kind, default.clone()))
        };
        let team_keys = behavior.team_keys().map(team_key).collect();
        let activities = outline.nodes.iter().filter_map(|node| {
            let action = node.label.split(' ').next().filter(|_| node.kind == "action");
            node.name.as_deref().or(action).map(str::to_owned)
        });
        let (activities, (sent, noises)) = (activities.collect(), Default::default());
        let mut role =
            Self { behavior, activities, sent, noises, makes_any_noise: false, team_keys };
        for name in outline.nodes.iter().map(|node| &node.file).collect::<BTreeSet<_>>() {
            let Ok(json) = files.read(name).and_then(|(_, bytes)| asset::parse::<Json>(&bytes))
            else {
                continue;
            };
            json.get("do").into_iter().for_each(|root| role.gather(root));
        }
        role
    }

    fn gather(&mut self, json: &Json) {
        let text = |key: &str| json.get(key).and_then(Json::text).map(str::to_owned);

        self.sent.extend(text("send"));
        match json.get("make_noise").or(Some(json).filter(|json| json.text() == Some("make_noise")))
        {
            Some(Json::Text(kind)) if !kind.starts_with('$') && kind != "make_noise" => {
                self.noises.insert(kind.clone());
            }
            Some(_) => self.makes_any_noise = true,
            None => {}
        }
        match json {
            Json::List(items) => items.iter().for_each(|item| self.gather(item)),
            Json::Object(entries) => entries.values().for_each(|value| self.gather(value)),
            _ => {}
        }
    }
}
