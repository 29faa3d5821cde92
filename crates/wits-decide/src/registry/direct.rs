//! Calling an input or a list by its name, as a spatial query does.

use std::cell::Cell;

use wits_core::asset::Form;
use wits_core::{Kind, Value};

use super::{Call, Entry, Meaning, Registry, Targets, as_number};
use crate::blackboard::Slot;
use crate::expression::constant;
use crate::{Ask, Host};

impl<H: Host> Entry<H> {
    /// Whether it can be called with a target and nothing else.
    pub(crate) fn needs_only_target(&self) -> bool {
        self.term.params.iter().all(|param| !param.is_required) && self.asset.is_none()
    }

    fn call_with_defaults(&self) -> Call {
        let arguments = self.term.params.iter().filter_map(|param| {
            let default = param.default.as_ref()?;
            let slot = match default.text() {
                Some("$target") => Slot::Row(0),
                Some("self") if param.form != Form::Value(Kind::Name) => Slot::Computed(0),
                _ => Slot::Constant(constant(default, Kind::Any)?),
            };
            Some((param.name, slot))
        });
        let arguments: Box<[_]> = arguments.collect();
        let own = arguments.len();
        Call { arguments, own, target: Slot::Row(0), computed: Box::new([]), asset: None }
    }
}

/// An input or a list of a [`Registry`], for a layer's own action to call for its agent.
#[doc(hidden)]
pub struct Direct<H: Host> {
    name: &'static str,
    meaning: Meaning<H>,
    call: Call,
    stride: usize,
}

impl<H: Host> Registry<H> {
    /// The inputs that give a number or a flag, and the lists, that need no parameter but a target.
    #[doc(hidden)]
    pub fn direct(&self) -> impl Iterator<Item = Direct<H>> {
        self.entries.iter().filter(|entry| entry.needs_only_target()).filter_map(|entry| {
            let is_score = matches!(entry.term.gives, Some(Kind::Number | Kind::Flag));
            let meaning = match &entry.meaning {
                Meaning::Input(input) if is_score => Meaning::Input(input.clone()),
                Meaning::List(list) => Meaning::List(list.clone()),
                _ => return None,
            };
            let (call, stride) = (entry.call_with_defaults(), entry.fields.len().max(1));
            Some(Direct { name: entry.term.name, meaning, call, stride })
        })
    }
}

impl<H: Host> Direct<H> {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it is a list, and not an input.
    pub fn is_list(&self) -> bool {
        matches!(self.meaning, Meaning::List(_))
    }

    /// The input's answer for a target: a flag is 0 or 1, and no answer is not a number.
    pub fn read(&self, game: &H::Context<'_>, ask: &Ask<'_>, target: Value) -> f32 {
        let Meaning::Input(input) = &self.meaning else { return as_number(&Value::Nothing) };
        let (computed, reads_row) = (&[ask.me().into()], &Cell::new(false));
        input.number(game, &Ask { call: &self.call, computed, row: &[target], reads_row, ..*ask })
    }

    /// Adds the first value of each of the list's rows.
    pub fn list(&self, game: &H::Context<'_>, ask: &Ask<'_>, targets: &mut Vec<Value>) {
        let Meaning::List(list) = &self.meaning else { return };
        let (first, stride) = (targets.len(), self.stride);
        let (computed, reads_row) = (&[ask.me().into()], &Cell::new(false));
        let ask = Ask { call: &self.call, computed, row: &[], reads_row, ..*ask };
        list(game, &ask, &mut Targets { values: targets, stride });
        let mut places = 0..;
        targets.retain(|_| {
            places.next().is_some_and(|place| place < first || (place - first) % stride == 0)
        });
    }
}
