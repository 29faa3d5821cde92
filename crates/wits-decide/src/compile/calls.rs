//! The arguments of the game's inputs, lists and actions.

use wits_core::asset::{Fields, Form, Json, Param};
use wits_core::{Error, Kind, Name, Value};

use super::Compiler;
use super::keys::Caller;
use super::words::words;
use crate::blackboard::Slot;
use crate::expression::{Expr, Expression, MOST_COMPUTED, constant};
use crate::registry::Call;
use crate::{Entry, Host};

impl<H: Host> Compiler<'_, '_, H> {
    pub(super) fn call(&mut self, entry: &Entry<H>, fields: &Fields<'_>) -> Call {
        if let Err(error) = (entry.check)(fields) {
            self.reading.fault(fields.json, error);
        }
        let (mut arguments, mut computed) = (Vec::new(), Vec::new());
        let asset_key = entry.asset.as_ref().map(|(key, _)| *key);
        for param in &entry.term.params {
            if asset_key.is_none_or(|key| param.name != key && param.name != "with")
                && let Some(slot) = self.argument(param, fields, &mut computed)
            {
                arguments.push((param.name, slot));
            }
        }
        let own = arguments.len();
        let loaded = entry.asset.as_ref().and_then(|(key, read)| {
            let json = fields.get(key)?;
            Some((json, read(self.reading, json, self.registry)?))
        });
        if let Some((json, (_, params))) = &loaded {
            let kind =
                |param: &Param| if let Form::Value(kind) = param.form { kind } else { Kind::Any };
            let declared: Vec<_> =
                params.iter().map(|param| (param.name, kind(param), !param.is_required)).collect();
            let caller =
                Caller { json: fields.json, with: fields.given("with").map_or(&[], Json::entries) };
            let owner =
                json.text().map_or(format!("the {}", asset_key.unwrap_or_default()), str::to_owned);
            for (name, typed) in self.pass(&caller, &declared, &owner) {
                arguments.push((Name::new(&name).as_str(), self.slot(typed.expr, &mut computed)));
            }
        }
        let target = self.find_key("target").map(|target| self.slot(target.expr, &mut computed));
        if computed.len() > MOST_COMPUTED {
            let message = format!("more than {MOST_COMPUTED} of these parameters are inputs");
            self.reading.fault(
                fields.json,
                Error::invalid(message).with_help("\"set\" keys to some first"),
            );
        }
        Call {
            arguments: arguments.into(),
            own,
            target: target.unwrap_or(Slot::Constant(Value::Nothing)),
            computed: computed.into(),
            asset: loaded.map(|(_, (asset, _))| asset),
        }
    }

    fn argument(
        &mut self,
        param: &Param,
        fields: &Fields<'_>,
        computed: &mut Vec<Expr>,
    ) -> Option<Slot> {
        let json = fields.get(param.name)?;
        let is_default = fields.given(param.name).is_none();
        let key = json.text().and_then(|text| text.strip_prefix('$'));
        if is_default && let Some(key) = key {
            let kind =
                if let Form::Value(kind) | Form::Key(kind) = param.form { kind } else { Kind::Any };
            let fits = |found: Kind| kind.includes(found) || found.includes(kind);
            if !self.find_key(key).is_some_and(|found| fits(found.kind)) {
                let error =
                    Error::invalid(format!("{:?} needs the key {:?}", fields.term(), param.name));
                let help = format!(
                    "it stands for {} only where that holds {}",
                    words(json),
                    kind.in_words()
                );
                return self.reading.fail(fields.json, error.with_help(help));
            }
        }
        match param.form {
            Form::Key(kind) => self.writable(json, kind).map(|(slot, _)| slot),
            Form::Value(kind) => {
                let expr = self.typed(json, kind).expr;
                self.check_passed(json, expr, Some(param));
                Some(self.slot(expr, computed))
            }
            _ => constant(json, Kind::Any).map(Slot::Constant),
        }
    }

    /// Where a call finds a value: where it is stored, or among those worked out for the call.
    fn slot(&self, expr: Expr, computed: &mut Vec<Expr>) -> Slot {
        if let Expression::Stored(slot) = &self.program.expressions[expr as usize] {
            return slot.clone();
        }
        let place = computed.iter().position(|&other| other == expr).unwrap_or_else(|| {
            computed.push(expr);
            computed.len() - 1
        });
        Slot::Computed(place as u8)
    }
}
