//! Random behaviors as JSON. Choices are read off a tape, on which 0 is always the simplest, so that
//! shrinking the tape shrinks the behavior.

use serde_json::{Map, Value as Json, json};

/// A behavior and its subtrees. Each file may use those after it.
pub(super) type Sources = Vec<Json>;

pub(super) const FILES: usize = 3;
pub(super) const TOPICS: [&str; 3] = ["horn", "bell", "drum"];
pub(super) const DECORATORS: [&str; 9] = [
    "if",
    "cooldown",
    "finally",
    "services",
    "pause_while",
    "result",
    "retry",
    "timeout",
    "repeat",
];
pub(super) const COMPOSITES: [&str; 6] =
    ["sequence", "reactive_selector", "selector", "reactive_sequence", "parallel", "random"];

#[derive(Default)]
pub(super) struct Author {
    pub(super) tape: std::vec::IntoIter<u8>,
    /// The file being written.
    pub(super) file: usize,
    /// Whether no two leaves may be alike, so that nodes can be told apart without their names.
    pub(super) has_unique_leaves: bool,
    /// Whether the node being written gets only one tick, and so may not wait.
    pub(super) is_brief: bool,
    pub(super) serial: u32,
}

impl Author {
    pub(super) fn below(&mut self, count: usize) -> usize {
        usize::from(self.tape.next().unwrap_or(0)) % count
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub(super) fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    pub(super) fn seconds(&mut self) -> f64 {
        self.pick(&[0.2, 0.0, 0.1, 0.3, 0.5, 0.9])
    }

    pub(super) fn several(&mut self, most: usize, make: impl Fn(&mut Self) -> Json) -> Vec<Json> {
        (0..=self.below(most)).map(|_| make(self)).collect()
    }

    /// Gives an object a key one time in `count`.
    pub(super) fn maybe<T: Into<Json>>(
        &mut self,
        count: usize,
        object: &mut Json,
        key: &str,
        make: impl FnOnce(&mut Self) -> T,
    ) {
        if self.one_in(count) {
            object[key] = make(self).into();
        }
    }

    /// Every file has the same keys, so any node may stand in any of them.
    pub(super) fn sources(&mut self) -> Sources {
        let file = |(file, depth): (usize, u32)| {
            self.file = file;
            let mut root = self.node(depth);
            self.let_take_over(&mut root);
            json!({
                "parameters": {"given": 1, "shared": 2},
                "blackboard": {"n": 0, "m": 3, "who": "agent"},
                "team": {"t": 0},
                "do": root,
            })
        };
        [4, 2, 1].into_iter().enumerate().map(file).collect()
    }

    pub(super) fn key(&mut self) -> &'static str {
        self.pick(&["$n", "$m", "$shared", "$team.t"])
    }

    pub(super) fn number(&mut self) -> Json {
        match self.below(6) {
            0 | 1 => self.key().into(),
            2 => "$given".into(),
            3 => json!({"add": [self.key(), 1]}),
            4 => json!({"wave": self.below(40)}),
            _ => self.below(4).into(),
        }
    }

    pub(super) fn condition(&mut self) -> Json {
        match self.below(12) {
            0..=4 => json!({"lamp": self.below(40)}),
            5 | 6 => {
                let bound = self.pick(&["below", "at_most", "above", "at_least"]);
                json!({"wave": self.below(40), bound: 0.5, "margin": self.pick(&[0.3, 0.0])})
            }
            7 => json!({"compare": self.key(), "below": self.below(6)}),
            8 => json!({"received": self.pick(&TOPICS)}),
            9 => json!({"not": self.condition()}),
            _ => json!({self.pick(&["any", "all"]): [self.condition(), self.condition()]}),
        }
    }

    pub(super) fn node(&mut self, depth: u32) -> Json {
        let mut node = match if depth == 0 { 0 } else { self.below(14) } {
            0 | 1 => self.leaf(),
            2..=8 => self.composite(depth - 1),
            9 | 10 => self.machine(depth - 1),
            11 | 12 => self.utility(depth - 1),
            _ => json!({"do": self.node(depth - 1), "cooldown": self.seconds()}),
        };
        for _ in 0..self.pick(&[0, 0, 0, 1, 1, 2, 3]) {
            let decorator = self.pick(&DECORATORS);
            self.decorate(&mut node, decorator, depth.min(2).saturating_sub(1));
        }
        node["name"] = format!("node{}", self.next_serial()).into();
        node
    }

    pub(super) fn decorate(&mut self, node: &mut Json, decorator: &str, depth: u32) {
        node[decorator] = match decorator {
            "if" => {
                node["abort"] = self.pick(&["self", "none"]).into();
                self.condition()
            }
            "cooldown" => self.seconds().into(),
            "timeout" => (self.seconds() * 2.0).into(),
            "finally" => self.node(depth),
            "services" => {
                self.several(2, |me| json!({"every": me.seconds(), "do": me.node(depth)})).into()
            }
            "pause_while" => json!({"not": self.condition()}),
            "result" => self.pick(&["inverted", "succeeded", "failed"]).into(),
            _ => self.pick(&[json!(2), json!(true), json!(3), json!(1)]),
        };
    }

    /// For a selector's child or a file's root, which are sure to be allowed it.
    fn let_take_over(&mut self, node: &mut Json) {
        if node.get("if").is_some() {
            node["abort"] = self.pick(&["self", "both", "lower", "none"]).into();
        }
    }

    pub(super) fn brief_node(&mut self, depth: u32) -> Json {
        let was_brief = std::mem::replace(&mut self.is_brief, true);
        let node = self.node(depth);
        self.is_brief = was_brief;
        node
    }

    fn leaf(&mut self) -> Json {
        let (id, topic) = (self.next_serial(), self.pick(&TOPICS));
        match (self.below(20), self.has_unique_leaves) {
            (9 | 10, _) if self.file + 1 < FILES => self.subtree(id),
            (14 | 15 | 18, _) if self.is_brief => json!({"act": id, "lasts": 2, "shows": 0}),
            (11..=13, true) => json!({"check": {"lamp": id}}),
            (14 | 15, true) => json!({"wait": 0.2 + f64::from(id) / 1e4}),
            (11..=13, _) => json!({"check": self.condition()}),
            (14, _) => json!({"wait": self.seconds()}),
            (15, _) => json!({"wait": {"wave": id}, "vary": 0.3}),
            (16, false) => json!({"set": self.key(), "to": self.number()}),
            (17, false) => {
                let mut send =
                    json!({"send": topic, "to": self.pick(&["self", "team", "everyone"])});
                self.maybe(2, &mut send, "value", Self::number);
                self.maybe(2, &mut send, "delay", Self::seconds);
                send
            }
            (18, false) => json!({"await": topic, "into": self.key(), "sender": "$who"}),
            (19, false) => json!({self.pick(&["succeed", "fail", "idle"]): {}}),
            _ => {
                let lasts = self.pick(&[1, 0, 0, 2, 4, 9, 30]);
                let mut act = json!({"act": id, "lasts": lasts, "shows": self.number()});
                self.maybe(4, &mut act, "tally", Self::key);
                act
            }
        }
    }

    fn subtree(&mut self, id: u32) -> Json {
        let file = self.file + 1 + self.below(FILES - self.file - 1);
        let mut with = Json::Object(Map::new());
        self.maybe(2, &mut with, "given", Self::number);
        self.maybe(2, &mut with, "shared", Self::key);
        if self.has_unique_leaves {
            with["given"] = id.into();
        }
        json!({"subtree": format!("{file}.json"), "with": with})
    }

    fn composite(&mut self, depth: u32) -> Json {
        let sort = self.pick(&COMPOSITES);
        let mut children = self.several(3, |me| me.node(depth));
        let first = match self.one_in(2) && sort.ends_with("sequence") {
            true => {
                let id = self.next_serial();
                json!({"check": {"lamp": id}, "name": format!("node{id}")})
            }
            false => self.node(depth.saturating_sub(1)),
        };
        children.insert(0, first);
        // Without guards, a selector seldom gets past its first child.
        for child in children.iter_mut().rev().skip(1).filter(|_| sort.ends_with("selector")) {
            if !self.one_in(3) {
                self.decorate(child, "if", 0);
            }
            self.let_take_over(child);
        }
        let count = children.len();
        let mut node = json!({sort: children});
        match sort {
            "parallel" => {
                let policies = [json!("all"), json!("any"), json!("race"), json!("main"), json!(2)];
                node["policy"] = self.pick(&policies);
            }
            "random" => self.maybe(2, &mut node, "weights", |me| {
                let sure = me.below(count);
                (0..count).map(|place| me.below(4).max((place == sure).into())).collect::<Vec<_>>()
            }),
            "selector" | "reactive_selector" => {
                self.maybe(2, &mut node, "retry_after", Self::seconds);
            }
            _ => {}
        }
        node
    }
}
