//! Utility nodes and sets.

use std::ops::Range;
use std::sync::Arc;

use wits_core::asset::{Fields, Json};
use wits_core::{Error, Kind, Name, Value, state_hash};

use super::expressions::Typed;
use super::words::{digest, words};
use super::{Compiler, Sort, is_sound};
use crate::blackboard::{Key, Slot};
use crate::expression::Expression;
use crate::grammar::SCORING;
use crate::program::{Id, Op};
use crate::registry::Meaning;
use crate::utility::{Choice, Column, List, MOST_FIELDS, Set, Source, Tuning};
use crate::{Combine, Host, Scorer};

/// A set being put together.
struct Draft<H: Host> {
    set: Set<H>,
    /// Beside each list: a hash of how it was written, and the keys that take a chosen row.
    lists: Vec<(u64, Range<u16>, Vec<Typed>)>,
    /// Beside each column: its list, a hash of its input, and whether that is a condition.
    columns: Vec<(usize, u64, bool)>,
}

impl<'a, H: Host> Compiler<'a, '_, H> {
    pub(super) fn utility(&mut self, fields: &Fields<'_>, sort: Sort) {
        let number = |key| fields.number(key).unwrap_or_default();
        let [near, bonus, least, every, retry_after] =
            ["near", "bonus", "least", "every", "retry_after"].map(number);
        let (options, order, lists, columns) = Default::default();
        let told = fields.number("explain").map_or(usize::MAX, |count| count as usize);
        let set =
            Set { options, order, lists, columns, near, bonus, least, every, retry_after, told };
        let mut draft = Draft { set, lists: Vec::new(), columns: Vec::new() };

        let id = self.begin(Op::Idle, "utility", "utility".into(), fields.json, 0);
        self.stir(id, &[near, bonus, least, every, retry_after].into());
        if let Some(json) = fields.given("options").filter(|json| json.items().is_empty()) {
            self.reading.fault(json, Error::invalid("there are no options"));
        }
        let weights = fields.items("options").iter().map(|option| option.get("weight"));
        self.check_weights(fields.json, weights);
        for json in fields.items("options") {
            if self.has_room(json)
                && let Some(fields) = self.reading.fields(json, &self.grammar.option)
            {
                self.option(&fields, sort, &mut draft);
            }
        }
        let mut set = draft.set;
        set.order = (0..set.options.len()).collect();
        set.order.sort_by(|&a, &b| {
            let (a, b) = (&set.options[a], &set.options[b]);
            b.tier.cmp(&a.tier).then(b.weight.total_cmp(&a.weight))
        });
        self.program.nodes[id as usize].op = Op::Utility(Box::new(set));
        self.end(id);
    }

    fn option(&mut self, fields: &Fields<'_>, sort: Sort, draft: &mut Draft<H>) {
        let (json, targets) = (fields.json, fields.given("for"));
        let list = self.list(targets, draft);
        let label = targets.map_or(String::new(), |targets| format!("for {}", words(targets)));
        let node = self.begin(Op::Option, "option", label, json, targets.map_or(0, digest));
        let settings = json.entries().iter().filter(|(key, _)| key != "do");
        settings.for_each(|(_, value)| self.stir(node, value));

        let file = self.enter_rubric(fields);
        let rubric = file.as_deref().and_then(|file| self.rubric(node, file));
        let scoring = rubric.as_ref().unwrap_or(fields);

        // These are worked out once for all its targets, and so are read before those have names.
        let param = self.grammar.option.params.iter().find(|param| param.name == "weight");
        let weight = scoring.given("weight").map(|json| self.number(json, param));
        let known_weight = weight.map_or(Some(1.0), |weight| self.known_number(weight));
        let considered = scoring.items("consider").iter();
        let considered: Vec<_> =
            considered.filter_map(|json| self.consideration(json, scoring)).collect();
        let ranges: Vec<_> = considered.iter().map(|considered| considered.range).collect();
        let is_tuned = known_weight.is_none() || ranges.iter().any(Option::is_some);

        // While it is scored, the names of the list's fields stand for a row; while it runs, for keys.
        let around = self.scope.len();
        if targets.is_none() && !is_sound(fields) {
            let unknown = self.unknown();
            self.scope.push(("target".to_owned(), unknown));
        }
        let (outer, (_, keys, stored)) = (self.scope.len(), draft.lists[list].clone());
        let names = draft.set.lists[list].fields.clone();
        let row = (0..).zip(&names).zip(&stored).map(|((place, name), stored)| {
            self.add(Expression::Stored(Slot::Row(place)), stored.kind, format!("${name}"))
        });
        let row: Vec<Typed> = row.collect();
        self.bind(&names, &row);
        let gate = scoring.given("if").map(|json| self.column(json, true, list, draft));
        let columns =
            considered.iter().map(|it| self.column(it.input, false, list, draft)).collect();
        let (responses, outlines): (Vec<_>, _) =
            considered.into_iter().map(|it| (it.response, it.outline)).unzip();
        if file.is_some() {
            self.reading.leave();
        }
        self.scope.truncate(outer);
        self.bind(&names, &stored);
        self.child(fields.given("do"), json);
        self.scope.truncate(around);
        self.end(node);

        let name = self.option_name(fields, sort, draft);
        // What it does first may be edited while it runs, so that is no part of what identifies it.
        let head = state_hash(&(self.program.detail(node).head, name.as_str()));
        let is_step = fields.given("name").is_none()
            && matches!(name.as_str(), "sequence" | "reactive_sequence" | "do");
        let name = self.first_action(node).filter(|_| is_step).unwrap_or(name);
        self.name(node, name.as_str());
        let detail = &mut self.program.details[node as usize];
        detail.head = head;
        (detail.keys, detail.outline.considerations) = (keys, outlines);
        detail.is_named = fields.given("name").is_some();
        let number = |key| fields.number(key).unwrap_or_default();
        draft.set.options.push(Choice {
            node,
            name,
            list,
            gate,
            columns,
            scorer: Scorer::new(Combine::read(scoring), responses),
            weight: known_weight.unwrap_or(1.0),
            tuning: is_tuned.then(|| Box::new(Tuning { weight, ranges })),
            tier: number("tier") as i32,
            cooldown: number("cooldown"),
            is_interruptible: fields.flag("interruptible"),
        });
    }

    /// Opens the file that an option is scored by, if it names one.
    fn enter_rubric(&mut self, option: &Fields<'_>) -> Option<Arc<Json>> {
        let name = option.given("rubric")?;
        for (key, json) in SCORING.iter().filter_map(|key| Some((key, option.given(key)?))) {
            let error = Error::invalid(format!("an option that has a rubric has no {key:?}"));
            self.reading.fault_at_key(json, error.with_help(format!("move it to {name}")));
        }
        self.reading.enter(name)
    }

    fn rubric<'j>(&mut self, option: Id, file: &'j Json) -> Option<Fields<'j>>
    where
        'a: 'j,
    {
        self.stir(option, file);
        let outline = &mut self.program.details[option as usize].outline;
        (outline.file, outline.line) = (self.reading.file_name().to_owned(), file.line());
        self.file(file, &self.grammar.rubric)
    }

    fn first_action(&self, option: Id) -> Option<Name> {
        let mut id = option + 1;
        while id < self.program.node(option).end {
            id = match &self.program.node(id).op {
                Op::Action(deed) => return Some(Name::new(deed.name)),
                Op::Service(_) => self.program.node(id + 1).end,
                _ => id + 1,
            };
        }
        None
    }

    fn option_name(&mut self, fields: &Fields<'_>, sort: Sort, draft: &Draft<H>) -> Name {
        let json = fields.json;
        match (sort, json.get("do")) {
            (_, None) if !is_sound(fields) => {}
            (Sort::Behavior, None) => {
                self.reading.fault(json, Error::invalid("the option needs the key \"do\""))
            }
            (Sort::Utility, Some(body)) => {
                let error = Error::invalid("an option of a utility set's own file has no \"do\"");
                let help = "to run options, write {\"do\": {\"utility\": [...]}}";
                self.reading.fault_at_key(body, error.with_help(help));
            }
            (Sort::Utility, None) if json.get("name").is_none() => {
                self.reading.fault(json, Error::invalid("the option needs the key \"name\""));
            }
            _ => {}
        }
        let is_taken = |name: &str| draft.set.options.iter().any(|option| option.name == name);
        if let Some((json, name)) = fields.given("name").zip(fields.text("name")) {
            if is_taken(name) {
                self.reading
                    .fault(json, Error::invalid(format!("another option is named {name:?}")));
            }
            return Name::new(name);
        }
        let term = fields.given("do").and_then(|body| self.grammar.node.term_of(body));
        Name::new(term.map_or("sequence", |(_, term)| term.name))
    }

    fn bind(&mut self, names: &[Name], values: &[Typed]) {
        self.scope.extend(values.first().map(|&first| ("target".to_owned(), first)));
        self.scope.extend(names.iter().map(Name::to_string).zip(values.iter().copied()));
    }

    fn list(&mut self, json: Option<&Json>, draft: &mut Draft<H>) -> usize {
        let hash = json.map_or(0, digest);
        let (source, fields) = json.map_or((Source::Nothing, Vec::new()), |json| self.source(json));
        if let Some(known) = draft.lists.iter().position(|(other, ..)| *other == hash) {
            return known;
        }
        let (first, at) = (self.program.keys.len() as u16, json.cloned().unwrap_or_default());
        if json.is_some() && !(1..=MOST_FIELDS).contains(&fields.len()) {
            let message = format!(
                "the game gives this list {} fields, but it may have 1 to {MOST_FIELDS}",
                fields.len()
            );
            self.reading.fault(&at, Error::invalid(message));
        }
        let key = |&(name, kind)| Key { name: Name::new(name), kind, default: Value::Nothing };
        let stored = fields.iter().map(|field| self.add_key(key(field), &at)).collect();
        draft.lists.push((hash, first..self.program.keys.len() as u16, stored));
        let fields = fields.iter().map(|(name, _)| Name::new(name)).collect();
        draft.set.lists.push(List { source, fields });
        draft.lists.len() - 1
    }

    fn source(&mut self, json: &Json) -> (Source<H>, Vec<(&'static str, Kind)>) {
        let group = &self.grammar.list;
        let is_value = json.text().is_some_and(|text| text.starts_with('$'))
            || json.text().is_none() && json.entries().is_empty()
            || self.grammar.input.term_of(json).is_some() && group.term_of(json).is_none();
        if is_value {
            return (
                Source::Points(self.typed(json, Kind::Points).expr),
                vec![("target", Kind::Point)],
            );
        }
        let fields = match group.terms.is_empty() {
            true => {
                self.reading.fail(json, Error::invalid(format!("unknown list {:?}", words(json))))
            }
            false => self.reading.fields(json, group),
        };
        let entry = fields.as_ref().and_then(|fields| self.registry.find(fields.term()));
        match (fields, entry.map(|entry| (entry, &entry.meaning))) {
            (Some(fields), Some((entry, Meaning::List(list)))) => {
                (Source::Host(list.clone(), self.call(entry, &fields)), entry.fields.clone())
            }
            _ => (Source::Nothing, vec![("target", Kind::Any)]),
        }
    }

    fn column(
        &mut self,
        json: &Json,
        is_condition: bool,
        list: usize,
        draft: &mut Draft<H>,
    ) -> usize {
        let typed = self.read(json, Kind::Flag);
        let input = match typed.kind {
            _ if is_condition => self.as_condition(json, typed),
            Kind::Number | Kind::Flag | Kind::Any => typed.expr,
            _ => self.typed(json, Kind::Number).expr,
        };
        let column = (list, digest(json), is_condition);
        draft.columns.iter().position(|other| *other == column).unwrap_or_else(|| {
            draft.columns.push(column);
            draft.set.columns.push(Column { input, is_condition });
            draft.columns.len() - 1
        })
    }
}
