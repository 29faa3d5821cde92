//! Random machines and utility nodes.

use serde_json::{Map, Value as Json, json};

use super::generate::{Author, TOPICS};

impl Author {
    pub(super) fn machine(&mut self, depth: u32) -> Json {
        let mut names = Vec::new();
        let mut machine = self.level("machine", depth, 2, &mut names);
        self.add_transitions(&mut machine["machine"], &names);
        self.maybe(3, &mut machine, "transitions", |me| me.several(3, |me| me.transition(&names)));
        machine
    }

    pub(super) fn state_name(&mut self) -> String {
        // An object's keys are sorted, so the letter gives the state its place.
        format!("{}_state{}", self.pick(&["a", "b", "c", "d"]), self.next_serial())
    }

    fn level(&mut self, key: &str, depth: u32, levels: u32, names: &mut Vec<String>) -> Json {
        let mut states = Map::new();
        for _ in 0..2 + self.below(2) {
            let mut state = match self.below(8) {
                6 | 7 if levels > 0 => {
                    self.level("states", depth.saturating_sub(1), levels - 1, names)
                }
                5 => json!({}),
                _ => json!({"do": self.node(depth)}),
            };
            self.maybe(4, &mut state, "enter", |me| me.brief_node(depth.min(1)));
            self.maybe(3, &mut state, "exit", |me| me.brief_node(depth.min(1)));
            states.insert(self.state_name(), state);
        }
        let own: Vec<String> = states.keys().cloned().collect();
        let mut level = json!({key: states, "history": self.pick(&["none", "shallow", "deep"])});
        self.maybe(3, &mut level, "initial", |me| me.pick(&own));
        names.extend(own);
        level
    }

    fn add_transitions(&mut self, states: &mut Json, names: &[String]) {
        let states = states.as_object_mut().unwrap();
        let own: Vec<String> = states.keys().cloned().collect();
        for (state, next) in states.values_mut().zip(own.iter().cycle().skip(1)) {
            // A ring, so that each state can be reached whichever is the first.
            let mut transitions = self.several(2, |me| me.transition(names));
            transitions.push(self.guarded(json!({"to": next})));
            state["transitions"] = transitions.into();
            if let Some(within) = state.get_mut("states") {
                self.add_transitions(within, names);
            }
        }
    }

    fn transition(&mut self, names: &[String]) -> Json {
        let transition = match self.one_in(5) {
            true => json!({"end": self.pick(&["succeeded", "failed"])}),
            false => json!({"to": self.pick(names)}),
        };
        self.guarded(transition)
    }

    fn guarded(&mut self, mut transition: Json) -> Json {
        self.maybe(2, &mut transition, "if", Self::condition);
        self.maybe(2, &mut transition, "after", Self::seconds);
        self.maybe(3, &mut transition, "when", |me| me.pick(&["ended", "succeeded", "failed"]));
        if self.one_in(5) {
            transition["on"] = self.pick(&TOPICS).into();
            self.maybe(2, &mut transition, "into", Self::key);
            self.maybe(2, &mut transition, "sender", |_| "$who");
        }
        transition
    }

    pub(super) fn utility(&mut self, depth: u32) -> Json {
        let mut options = self.several(3, |me| me.option(depth));
        options.push(self.option(0));
        let mut node = json!({"utility": options});
        self.maybe(2, &mut node, "near", |me| me.pick(&[0.3, 1.0, 0.1]));
        self.maybe(2, &mut node, "bonus", |me| me.pick(&[0.0, 0.5, 2.0]));
        self.maybe(4, &mut node, "least", |_| 0.3);
        self.maybe(3, &mut node, "every", Self::seconds);
        self.maybe(2, &mut node, "retry_after", Self::seconds);
        node
    }

    pub(super) fn option(&mut self, depth: u32) -> Json {
        let name = format!("option{}", self.next_serial());
        let mut option = json!({"name": name, "do": self.node(depth)});
        self.maybe(2, &mut option, "for", |me| json!({"folk": me.below(2)}));
        let has_targets = option.get("for").is_some();
        self.maybe(3, &mut option, "combine", |_| "mean");
        let is_mean = option.get("combine").is_some();
        let consideration = |me: &mut Self| {
            // Few channels, so that options share their inputs.
            let input = match me.below(6) {
                0..=2 if has_targets => json!({"worth": me.below(4)}),
                3 => json!({"lamp": me.below(4)}),
                4 if me.one_in(4) => json!({"worth": me.below(4)}),
                4 => me.number(),
                _ => json!({"wave": me.below(8)}),
            };
            let shape = me.pick(&["linear", "logistic", "polynomial", "sine"]);
            let curve = json!({"shape": shape, "slope": me.pick(&[1, -1])});
            let weight = if is_mean { 1 + me.below(3) } else { 1 };
            let mut consideration = json!({"input": input, "curve": curve, "weight": weight});
            me.maybe(5, &mut consideration, "range", |me| json!([me.pick(&[0.25, 2.5]), me.key()]));
            consideration
        };
        option["consider"] = (0..self.below(4)).map(|_| consideration(self)).collect();
        self.maybe(4, &mut option, "if", Self::condition);
        self.maybe(2, &mut option, "weight", |me| {
            me.pick(&[json!(0.5), json!(2), json!(0.9), json!("$m"), json!("$given")])
        });
        self.maybe(4, &mut option, "tier", |me| me.pick(&[1, -1, 2]));
        self.maybe(3, &mut option, "cooldown", Self::seconds);
        self.maybe(6, &mut option, "interruptible", |_| false);
        option
    }
}
