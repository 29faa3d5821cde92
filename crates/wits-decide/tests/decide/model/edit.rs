//! Random edits of a behavior, and the text that the library is given.

use serde_json::Value as Json;

use super::generate::{Author, COMPOSITES, DECORATORS, Sources};

/// The JSON pointers of a file's nodes.
fn find_nodes(json: &Json, pointer: String, found: &mut Vec<String>) {
    match json {
        Json::Array(items) => (0..).zip(items).for_each(|(place, item): (u32, _)| {
            find_nodes(item, format!("{pointer}/{place}"), found);
        }),
        Json::Object(entries) => {
            if json["name"].as_str().is_some_and(|name| name.starts_with("node")) {
                found.push(pointer.clone());
            }
            entries
                .iter()
                .for_each(|(key, json)| find_nodes(json, format!("{pointer}/{key}"), found));
        }
        _ => {}
    }
}

impl Author {
    /// Without names, only edits after which it is plain which nodes are the same. Most fall on
    /// a node whose name is in `running`.
    pub(super) fn edit(&mut self, sources: &mut Sources, running: &str) {
        self.file = self.pick(&[0, 0, 0, 0, 1, 2]);
        let (file, mut nodes) = (&mut sources[self.file], Vec::new());
        find_nodes(file, String::new(), &mut nodes);
        let is_running = |pointer: &String| {
            running.contains(&file.pointer(pointer).unwrap()["name"].to_string())
        };
        if nodes.iter().any(is_running) && !self.one_in(4) {
            nodes.retain(is_running);
        }
        let pointer = self.pick(&nodes);
        self.is_brief = pointer.contains("/enter") || pointer.contains("/exit");
        let node = file.pointer_mut(&pointer).unwrap();
        let list = COMPOSITES.into_iter().chain(["utility"]).find(|key| node.get(key).is_some());
        let states = node.get("machine").and_then(Json::as_object);
        match (self.below(if self.has_unique_leaves { 5 } else { 8 }), list, states) {
            (0..=3, Some(key), _) => self.edit_list(node, key),
            (0..=3, _, Some(states)) if !self.has_unique_leaves => {
                let old = format!("{:?}", states.keys().nth(self.below(states.len())).unwrap());
                let renamed = node.to_string().replace(&old, &format!("{:?}", self.state_name()));
                *node = renamed.parse().unwrap();
            }
            (0..=3, ..) if node.get("act").is_some() => node["lasts"] = self.below(12).into(),
            (0..=4, ..) => {
                for key in ["cooldown", "timeout", "every", "retry_after"] {
                    node.get_mut(key).into_iter().for_each(|json| *json = self.seconds().into());
                }
                file["blackboard"]["m"] = self.below(5).into();
            }
            (5, ..) => *node = self.node(1),
            _ => {
                let (decorator, keys) = (self.pick(&DECORATORS), node.as_object_mut().unwrap());
                match keys.remove(decorator) {
                    Some(_) if decorator == "if" => drop(keys.remove("abort")),
                    Some(_) => {}
                    None => self.decorate(node, decorator, 0),
                }
            }
        }
    }

    fn edit_list(&mut self, node: &mut Json, key: &str) {
        node.as_object_mut().unwrap().remove("weights");
        if node["policy"].is_number() {
            node["policy"] = "any".into();
        }
        let items = node[key].as_array_mut().unwrap();
        let (count, place) = (items.len(), self.below(items.len()));
        match self.below(4) {
            0 | 1 if count > 1 => drop(items.remove(place)),
            2 => items.swap(place, (place + 1) % count),
            _ => {
                let item = if key == "utility" { self.option(1) } else { self.node(1) };
                items.insert(place + self.below(2), item);
            }
        }
    }
}

/// A value as someone would write it who names no node.
pub(super) fn without_names(json: &Json) -> Json {
    match json {
        Json::Array(items) => items.iter().map(without_names).collect(),
        Json::Object(entries) => {
            let kept = entries.iter().filter(|(key, _)| *key != "name");
            let kept: Vec<_> = kept.map(|(key, json)| (key.clone(), without_names(json))).collect();
            match &kept[..] {
                [(key, shorthand)] if key == "sequence" || key == "check" => shorthand.clone(),
                _ => Json::Object(kept.into_iter().collect()),
            }
        }
        _ => json.clone(),
    }
}
