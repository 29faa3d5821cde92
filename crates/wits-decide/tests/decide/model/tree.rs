//! The interpreter's tree, which owns its state, and how it is read from JSON.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value as Json, json};
use wits_core::{Value, state_hash};
use wits_decide::{Combine, Curve, Response, Scorer};

use super::generate::{COMPOSITES, DECORATORS, Sources};
use super::values::{Binding, Key, Names, constant};

const LEAVES: [&str; 6] = ["act", "wait", "idle", "set", "send", "await"];

#[derive(Default)]
pub(super) struct Node {
    /// The key that it was written with, or `state` or `option`.
    pub(super) sort: &'static str,
    /// Its part in a parent whose children have different jobs.
    pub(super) role: &'static str,
    /// With the two above, what makes it the same node after an edit.
    pub(super) name: String,
    /// A hash of all that was written for it.
    pub(super) text: u64,
    pub(super) json: Json,
    pub(super) names: Names,
    pub(super) keys: Vec<Rc<Key>>,
    pub(super) scorer: Scorer,
    pub(super) children: Vec<Node>,
    pub(super) state: State,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) is_running: bool,
    /// An edit has left it to choose again.
    pub(super) is_due: bool,
    /// The child that runs, or is about to.
    pub(super) at: Option<usize>,
    /// A start or a deadline, by a clock that stands still in pauses.
    pub(super) time: u64,
    pub(super) count: u32,
    pub(super) result: Option<bool>,
    pub(super) paused_since: Option<u64>,
    /// For its parent: that it has been tried or has failed, and how it has ended.
    pub(super) is_marked: bool,
    pub(super) ending: Option<bool>,
    /// These three last while it is not running.
    pub(super) ready_at: u64,
    /// The targets that it has failed with, and when each may be tried again.
    pub(super) failures: Vec<(Value, u64)>,
    pub(super) last_state: Option<String>,
}

pub(super) struct Reader<'a> {
    pub(super) sources: &'a Sources,
    pub(super) team_key: Rc<Key>,
}

fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

impl Node {
    fn new(sort: &'static str, json: &Json, names: &Names, children: Vec<Self>) -> Self {
        let below: Vec<u64> = children.iter().map(|child| child.text).collect();
        let text = state_hash(&(json.to_string(), below));
        Self { sort, text, json: json.clone(), names: names.clone(), children, ..Self::default() }
    }

    fn acting_as(self, role: &'static str) -> Self {
        Self { role, ..self }
    }

    fn known_by(mut self, more: impl ToString) -> Self {
        self.name += &more.to_string();
        self
    }

    pub(super) fn child(&mut self, role: &str) -> Option<&mut Self> {
        self.children.iter_mut().find(|child| child.role == role)
    }

    /// Whether any node from here down listens for a message.
    pub(super) fn hears(&self, topic: &str) -> bool {
        let text = self.json.to_string();
        ["await", "on", "received"].iter().any(|key| text.contains(&format!("{key:?}:{topic:?}")))
            || self.children.iter().any(|child| child.hears(topic))
    }
}

impl Reader<'_> {
    pub(super) fn file(&self, index: usize, with: &Json, caller: &Names) -> Node {
        let (file, mut keys) = (&self.sources[index], Vec::new());
        let mut names = BTreeMap::from([("$team.t".into(), Binding::Key(self.team_key.clone()))]);
        let sections = ["parameters", "blackboard"].map(|key| file[key].as_object().unwrap());
        for (name, default) in sections.into_iter().flatten() {
            let binding = match with.get(name) {
                Some(passed) => Binding::Passed(passed.clone(), caller.clone()),
                None => {
                    let key = Key::new(name, default.as_f64().map(|number| number as f32).into());
                    keys.push(key.clone());
                    Binding::Key(key)
                }
            };
            names.insert(format!("${name}"), binding);
        }
        let names = Rc::new(names);
        let node = Node::new("subtree", file, &names, vec![self.node(&file["do"], &names)]);
        Node { keys, ..node }
    }

    fn node(&self, json: &Json, names: &Names) -> Node {
        let wrap = |sort, json: &Json, children| Node::new(sort, json, names, children);
        let mut node = self.bare(json, names);
        for sort in DECORATORS.into_iter().rev().filter(|sort| json.get(sort).is_some()) {
            let part = |json: &Json, role| self.node(json, names).acting_as(role);
            node = match sort {
                "finally" => {
                    wrap(sort, json, vec![node.acting_as("body"), part(&json[sort], "clean-up")])
                }
                "services" => items(&json[sort]).iter().rfold(node, |body, service| {
                    wrap(sort, service, vec![part(&service["do"], "task"), body.acting_as("body")])
                }),
                "result" if node.sort == "check" && json[sort] == "inverted" => {
                    self.check(json!({"not": node.json}), names)
                }
                _ => wrap(sort, json, vec![node.acting_as("body")]),
            };
        }
        node.text = state_hash(&(node.text, json.to_string()));
        node.known_by(&json["name"])
    }

    fn check(&self, condition: Json, names: &Names) -> Node {
        Node::new("check", &condition, names, Vec::new()).known_by(condition)
    }

    fn bare(&self, json: &Json, names: &Names) -> Node {
        let find =
            |sorts: &[&'static str]| sorts.iter().copied().find(|key| json.get(key).is_some());
        let mut own = json.clone();
        own.as_object_mut()
            .unwrap()
            .retain(|key, _| key != "abort" && !DECORATORS.contains(&&**key));
        if let Some(sort) = find(&COMPOSITES) {
            let children = items(&json[sort]).iter().map(|child| self.node(child, names));
            Node::new(sort, json, names, children.collect())
        } else if let Some(sort) = find(&LEAVES) {
            Node::new(sort, json, names, Vec::new()).known_by(own)
        } else if let Some(file) = json["subtree"].as_str() {
            self.file(file[..1].parse().unwrap(), &json["with"], names).known_by(own)
        } else if let Some(options) = json["utility"].as_array() {
            let options = options.iter().map(|option| self.option(option, names));
            Node::new("utility", json, names, options.collect())
        } else if json.get("machine").is_some() {
            self.level(json, "machine", false, names)
        } else if let Some(inner) = json.get("do") {
            self.node(inner, names)
        } else {
            let succeeds = json.get("succeed").is_some();
            self.check(json.get("check").cloned().unwrap_or(succeeds.into()), names)
        }
    }

    fn level(&self, json: &Json, key: &str, is_deep: bool, names: &Names) -> Node {
        let history = if is_deep { "deep" } else { json["history"].as_str().unwrap() };
        let state = |(name, state): (&String, &Json)| {
            let part = |(key, role)| Some(self.node(state.get(key)?, names).acting_as(role));
            let parts = [("enter", "enter"), ("exit", "exit"), ("do", "body")];
            let mut children: Vec<Node> = parts.into_iter().filter_map(part).collect();
            if state.get("states").is_some() {
                children
                    .push(self.level(state, "states", history == "deep", names).acting_as("body"));
            }
            let mut node = Node::new("state", state, names, children).known_by(name);
            if key == "machine" {
                node.json["shared"] = json["transitions"].clone();
            }
            node
        };
        let states = json[key].as_object().unwrap().iter().map(state).collect();
        let mut level = Node::new("machine", json, names, states);
        level.json["history"] = history.into();
        level
    }

    fn option(&self, json: &Json, outer: &Names) -> Node {
        let (mut names, mut keys) = (outer.clone(), Vec::new());
        if json.get("for").is_some() {
            keys.push(Key::new("target", Value::Nothing));
            Rc::make_mut(&mut names).insert("$target".into(), Binding::Key(keys[0].clone()));
        }
        let response = |json: &Json| {
            let mut response = Response::default();
            response.curve = Curve::from_json(&json["curve"].to_string()).unwrap();
            response.weight = constant(&json["weight"], 1.0);
            response
        };
        let combine = if json["combine"] == "mean" { Combine::Mean } else { Combine::Product };
        let scorer = Scorer::new(combine, items(&json["consider"]).iter().map(response));
        let body = self.node(&json["do"], &names).acting_as("body");
        Node { keys, scorer, ..Node::new("option", json, &names, vec![body]) }
            .known_by(&json["name"])
    }
}
