//! What may be written in a behavior. The compiler checks files against these tables.

mod habits;
mod inputs;
mod nodes;
mod parts;

use wits_core::asset::{Group, Term};

pub(crate) use self::parts::SCORING;
use crate::registry::Meaning;
use crate::{Curve, Host, Registry};

pub(crate) struct Grammar {
    pub(crate) behavior: Group,
    pub(crate) utility: Group,
    pub(crate) key: Group,
    pub(crate) node: Group,
    pub(crate) input: Group,
    pub(crate) list: Group,
    pub(crate) service: Group,
    pub(crate) state: Group,
    pub(crate) transition: Group,
    pub(crate) option: Group,
    pub(crate) rubric: Group,
    pub(crate) consideration: Group,
}

impl Grammar {
    pub(crate) fn new<H: Host>(registry: &Registry<H>) -> Self {
        let terms = |is_wanted: fn(&Meaning<H>) -> bool| {
            let entries = registry.entries.iter().filter(move |entry| is_wanted(&entry.meaning));
            entries.map(|entry| -> Term { entry.term.clone() })
        };
        Self {
            behavior: parts::behavior(),
            utility: parts::utility(),
            key: parts::key(),
            node: habits::with_hints(
                nodes::node().terms(terms(|meaning| matches!(meaning, Meaning::Action(_)))),
            ),
            input: inputs::input().terms(terms(|meaning| matches!(meaning, Meaning::Input(_)))),
            list: inputs::list().terms(terms(|meaning| matches!(meaning, Meaning::List(_)))),
            service: parts::service(),
            state: parts::state(),
            transition: parts::transition(),
            option: parts::option(),
            rubric: parts::rubric(),
            consideration: parts::consideration(),
        }
    }

    /// A registered name or parameter that a file could not tell from a built-in one.
    pub(crate) fn clash<H: Host>(registry: &Registry<H>) -> Option<String> {
        let (node, input) = (nodes::node(), inputs::input());
        let is_key =
            |group: &Group, name: &str| group.params.iter().any(|param| param.name == name);
        registry.entries.iter().find_map(|entry| {
            let (name, is_action) = (entry.term.name, matches!(entry.meaning, Meaning::Action(_)));
            let group = if is_action { &node } else { &input };
            if is_key(group, name)
                || node.terms.iter().chain(&input.terms).any(|term| term.name == name)
            {
                return Some(format!("the game has registered {name:?}, which is a built-in word"));
            }
            let param = entry.term.params.iter().find(|param| is_key(group, param.name))?.name;
            Some(format!("the game's {name:?} has a parameter {param:?}, which is a built-in key"))
        })
    }
}

impl<H: Host> Registry<H> {
    /// All that may be written with this registry, for schemas and a reference. The groups
    /// `behavior`, `utility set` and `rubric` are whole files.
    pub fn grammar(&self) -> Vec<Group> {
        let Grammar {
            behavior,
            utility,
            key,
            node,
            input,
            list,
            service,
            state,
            transition,
            option,
            rubric,
            consideration,
        } = Grammar::new(self);
        let mut groups = vec![behavior, utility, key, node, service, state, transition];
        groups.extend([option, rubric, consideration, input, list, Curve::grammar()]);
        groups.extend(self.groups.iter().cloned());
        groups
    }
}
