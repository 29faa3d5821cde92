//! The behaviors that a scenario's agents run, and the names that each one knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wits_core::asset::{self, Files};
use wits_core::trace::OutlineNode;
use wits_core::{Error, Kind, Name, Value};
use wits_decide::{Behavior, Library, Registry};

use super::json::Json;
use super::source::reworded;
use crate::Builtins;

/// A behavior, with the names in its files that a scenario may refer to.
#[derive(Debug)]
pub(super) struct Role {
    pub(super) behavior: Behavior,
    /// All that an agent may be expected to be doing.
    pub(super) activities: BTreeSet<String>,
    /// The names of its file and its subtrees'.
    pub(super) files: BTreeSet<String>,
    /// Its first action that walks, and where that is written.
    pub(super) first_walk: Option<String>,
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
    pub(super) files: Files,
    /// The actions that take a pace.
    walks: BTreeSet<&'static str>,
    read: BTreeMap<String, Result<Arc<Role>, Error>>,
}

impl Roles {
    pub(super) fn new(files: Files) -> Self {
        let library = Library::with_files(Registry::with_builtins(), files.clone());
        let terms = library.registry().grammar().into_iter().flat_map(|group| group.terms);
        let walks = terms.filter(|term| term.params.iter().any(|param| param.name == "pace"));
        Self { walks: walks.map(|term| term.name).collect(), library, files, read: BTreeMap::new() }
    }

    /// The error for a missing file names no file, since it is the scenario's fault.
    pub(super) fn load(&mut self, name: &str) -> Result<Arc<Role>, Error> {
        let read = || {
            let found = self.files.read(&asset::resolve("", name));
            found.map_err(|error| reworded(&error, &format!("{name:?}")))?;
            Ok(Arc::new(Role::new(self.library.load(name)?, &self.files, &self.walks)))
        };
        self.read.entry(name.to_owned()).or_insert_with(read).clone()
    }

    /// Those that have been read and have no faults.
    pub(super) fn sound(&self) -> impl Iterator<Item = Arc<Role>> {
        self.read.values().flatten().cloned()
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

/// What an expectation may call a node: its name, and what it does.
pub(super) fn names_of(node: &OutlineNode) -> impl Iterator<Item = &str> {
    node.name.as_deref().into_iter().chain(word_of(node))
}

/// The word of an action, or of a leaf that takes time.
pub(super) fn word_of(node: &OutlineNode) -> Option<&str> {
    let after_name = |name: &str| node.label.strip_prefix(name)?.strip_prefix(": ");
    match &*node.kind {
        "action" => {
            node.name.as_deref().and_then(after_name).unwrap_or(&node.label).split(' ').next()
        }
        kind @ ("wait" | "await" | "idle") => Some(kind),
        _ => None,
    }
}

impl Role {
    fn new(behavior: Behavior, files: &Files, walks: &BTreeSet<&str>) -> Self {
        let outline = behavior.outline();
        let team_key = |(name, kind, default): (Name, Kind, &Value)| {
            (name.to_string(), (kind, default.clone()))
        };
        let team_keys = behavior.team_keys().map(team_key).collect();
        let activities = outline.nodes.iter().flat_map(names_of);
        let first_walk = outline.nodes.iter().find_map(|node| {
            let action = word_of(node).filter(|action| walks.contains(action))?;
            Some(format!("{action} in {}:{}", node.file, node.line))
        });
        let sent = behavior.mentions().iter().filter(|it| it.role == wits_decide::Role::Sent);
        let mut role = Self {
            activities: activities.map(str::to_owned).collect(),
            files: outline.nodes.iter().map(|node| node.file.clone()).collect(),
            first_walk,
            sent: sent.map(|mention| mention.name.to_string()).collect(),
            noises: BTreeSet::new(),
            makes_any_noise: false,
            team_keys,
            behavior,
        };
        for name in role.files.clone() {
            let Ok(json) = files.read(&name).and_then(|(_, bytes)| asset::parse::<Json>(&bytes))
            else {
                continue;
            };
            json.get("do").into_iter().for_each(|root| role.gather(root));
        }
        role
    }

    fn gather(&mut self, json: &Json) {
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
