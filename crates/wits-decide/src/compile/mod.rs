//! From JSON to a [`Program`]. A fault is noted and compiling goes on, so that all are found at once.

mod calls;
mod considerations;
mod decorators;
mod expressions;
mod keys;
mod machines;
mod mistakes;
mod nodes;
mod utility;
mod words;

use std::sync::Arc;

use wits_core::asset::{Data, Fields, Group, Json, Reading};
use wits_core::{Error, ErrorKind, Name, nearest_name, state_hash};

use self::keys::Scope;
use self::words::digest;
use crate::grammar::Grammar;
use crate::program::{Detail, Id, NO_NODE, Node, Op, Program};
use crate::{Host, Mention, Registry, Role};

const VERSION: u32 = 1;
/// Counted after every subtree has been put in its place.
const MOST_NODES: usize = 20_000;
const DEEPEST_NODES: usize = 128;

pub(crate) struct Compiler<'a, 'r, H: Host> {
    reading: &'a mut Reading<'r>,
    grammar: &'a Grammar,
    registry: &'a Registry<H>,
    program: Program<H>,
    scope: Scope,
    /// The nodes whose children are being compiled.
    open: Vec<Id>,
    /// How many written nodes are open. Not each becomes a node: `do` does not.
    nesting: usize,
    /// For each expression, how many must be worked out for it.
    costs: Vec<u32>,
    /// The key of a state, in this file, whose node is being compiled and gets only one tick.
    one_tick: Option<&'static str>,
    is_too_large: bool,
}

/// What sort of file to compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    Behavior,
    Utility,
}

impl<'a, 'r, H: Host> Compiler<'a, 'r, H> {
    /// The program of the open file. It is sound only if no fault has been noted.
    pub(crate) fn compile(
        reading: &'a mut Reading<'r>,
        grammar: &'a Grammar,
        registry: &'a Arc<Registry<H>>,
        file: &Json,
        sort: Sort,
    ) -> Option<Program<H>> {
        let program = Program::empty(reading.file_name(), registry.clone());
        let (scope, open, nesting, costs) = Default::default();
        let mut compiler = Self {
            reading,
            grammar,
            registry,
            program,
            scope,
            open,
            nesting,
            costs,
            one_tick: None,
            is_too_large: false,
        };
        let group = if sort == Sort::Behavior { &grammar.behavior } else { &grammar.utility };
        let fields = compiler.file(file, group)?;

        let name = compiler.program.name.clone();
        let root = compiler.begin(Op::Scope, "behavior", name, file, 0);
        compiler.declare_keys(root, &fields, None);
        match sort {
            Sort::Behavior => compiler.child(fields.given("do"), file),
            Sort::Utility => compiler.utility(&fields, sort),
        }
        compiler.end(root);
        Some(compiler.program)
    }

    fn file<'j>(&mut self, file: &'j Json, group: &'j Group) -> Option<Fields<'j>> {
        let lacks = |key: &str| {
            file.get(key).is_none() && group.params.iter().any(|param| param.name == key)
        };
        if !self.reading.check_version(file, VERSION) {
            None
        } else if lacks("do") && file.get("options").is_some() {
            let error = Error::invalid(
                "this file is a utility set, which only chooses, and not a behavior",
            );
            self.reading
                .fail(file, error.with_help("to run options, write {\"do\": {\"utility\": [...]}}"))
        } else if lacks("do") && self.is_bare_node(file) {
            let error = Error::invalid("this file is a bare node");
            self.reading.fail(file, error.with_help("put it under \"do\": {\"do\": ...}"))
        } else {
            self.reading.fields(file, group)
        }
    }

    fn is_bare_node(&self, json: &Json) -> bool {
        self.grammar.node.term_of(json).is_some() || !json.items().is_empty()
    }

    /// Adds a node, whose children follow until [`Self::end`]. Nodes of one kind are told apart by
    /// `head`; its settings should be in that only if changing them must restart it.
    fn begin(&mut self, op: Op<H>, kind: &str, label: String, json: &Json, head: u64) -> Id {
        let id = self.program.nodes.len() as Id;
        let parent = self.open.last().copied().unwrap_or(NO_NODE);
        let (place, lane, word, lasting) = Default::default();
        self.program.nodes.push(Node {
            op,
            parent,
            end: id + 1,
            place,
            lane,
            word,
            lasting,
            watches: 0..0,
        });
        self.open.push(id);

        let mut detail = Detail { head: state_hash(&(kind, head)), ..Detail::default() };
        detail.content = state_hash(&label);
        let outline = &mut detail.outline;
        (outline.parent, outline.kind) = (Some(parent).filter(|_| id > 0), kind.to_owned());
        (outline.file, outline.line) = (self.reading.file_name().to_owned(), json.line());
        outline.label = words::shortened(label);
        self.program.details.push(detail);
        id
    }

    fn end(&mut self, id: Id) {
        self.program.nodes[id as usize].end = self.program.nodes.len() as Id;
        self.open.pop();
    }

    fn leaf(&mut self, op: Op<H>, kind: &str, label: String, json: &Json) {
        let head = state_hash(&label);
        let id = self.begin(op, kind, label, json, head);
        self.end(id);
    }

    fn name(&mut self, id: Id, name: &str) {
        let Some(detail) = self.program.details.get_mut(id as usize) else { return };
        (detail.name, detail.head) = (Some(Name::new(name)), state_hash(&(detail.head, name)));
        detail.is_named = true;
        detail.outline.name = Some(name.to_owned());
        let label = &mut detail.outline.label;
        *label = if label.is_empty() { name.to_owned() } else { format!("{name}: {label}") };
    }

    fn mention(&mut self, name: Name, role: Role, json: &Json) {
        let file = self.reading.file_path().to_owned();
        let mention = Mention { name, role, file, line: json.line(), column: json.column() };
        if !self.program.mentions.contains(&mention) {
            self.program.mentions.push(mention);
        }
    }

    /// Makes a node's hash depend on settings that are not in its label.
    fn stir(&mut self, id: Id, settings: &Json) {
        let content = &mut self.program.details[id as usize].content;
        *content = state_hash(&(*content, digest(settings)));
    }

    fn has_room(&mut self, json: &Json) -> bool {
        if self.program.nodes.len() >= MOST_NODES {
            self.too_large(
                json,
                format!(
                    "the behavior has more than {MOST_NODES} nodes, counting each use of a subtree"
                ),
            );
        } else if self.open.len().max(self.nesting) >= DEEPEST_NODES {
            self.too_large(json, format!("nodes are nested more than {DEEPEST_NODES} deep"));
        }
        !self.is_too_large
    }

    fn too_large(&mut self, json: &Json, message: String) {
        if !std::mem::replace(&mut self.is_too_large, true) {
            self.reading.fault(json, Error::new(ErrorKind::TooLarge, message));
        }
    }
}

/// An object's keys that are unknown or have a fault. What seems to be missing may be among them.
fn faulty_keys<'j>(fields: &Fields<'j>) -> impl Iterator<Item = &'j Json> {
    let is_faulty =
        |(key, _): &&(String, Json)| key != fields.term() && fields.given(key).is_none();
    fields.json.entries().iter().filter(is_faulty).map(|(_, json)| json)
}

fn is_sound(fields: &Fields<'_>) -> bool {
    faulty_keys(fields).next().is_none()
}

/// An object whose term is mistyped, with the name that was probably meant, so that the faults
/// within it are found in the same run.
fn mended(json: &Json, group: &Group) -> Option<Json> {
    let mut mended = json.clone();
    let Data::Object(entries) = &mut mended.data else { return None };
    let is_common = |key: &str| group.params.iter().any(|param| param.name == key);
    if entries.iter().any(|(key, _)| group.hint_for(key).is_some()) {
        return None;
    }
    entries.iter_mut().filter(|(key, _)| !is_common(key)).find_map(|(key, _)| {
        *key = nearest_name(key, group.terms.iter().map(|term| term.name))?.to_owned();
        Some(())
    })?;
    Some(mended)
}
