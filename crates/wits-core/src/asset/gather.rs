//! Finds every fault of a serde asset. Serde stops at the first, so each is noted, what holds it is
//! left out, and the rest is read again.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use jsonc_parser::ast::{NullKeyword, ObjectProp, ObjectPropName, StringLit, Value};
use jsonc_parser::common::{Range, Ranged};
use serde::de::DeserializeOwned;

use super::fault::{Fault, Key};
use super::place::line_and_column;
use super::reader;
use crate::Error;

/// The most bytes to read again in all, and the most times.
const MOST_BYTES: usize = 32 << 20;
const MOST_READINGS: usize = 1000;

/// What is left of a file.
struct Remains<'a> {
    root: Value<'a>,
    /// The lists and objects that have been changed, by their start. What is then wrong with one as
    /// a whole is only a consequence.
    changed: BTreeSet<usize>,
    /// The keys that are not reported as missing from the object at an offset.
    excused: BTreeSet<(usize, String)>,
}

pub(super) fn read<T: DeserializeOwned>(text: &str, root: &Value<'_>) -> Result<T, Error> {
    let mut remains =
        Remains { root: root.clone(), changed: BTreeSet::new(), excused: BTreeSet::new() };
    let mut faults = Vec::new();
    drop_repeated_keys(&mut remains.root, &mut faults);

    let most = (MOST_BYTES / text.len().max(1)).clamp(1, MOST_READINGS);
    let mut is_done = false;
    for _ in 0..most {
        is_done = match reader::read(PhantomData, &remains.root) {
            Ok(value) if faults.is_empty() => return Ok(value),
            Ok(_) => true,
            Err(fault) => !remains.get_past(fault, &mut faults),
        };
        if is_done {
            break;
        }
    }
    let rest = (!is_done || faults.len() > most).then(|| {
        let (line, column) = line_and_column(text, root.end());
        Error::invalid("there may be more faults than these").at(line, column)
    });
    let errors = faults.into_iter().take(most).map(|fault| fault.into_error(text, root));
    Err(Error::all(errors.chain(rest)).unwrap_or_else(|| Error::invalid("the file cannot be read")))
}

impl Remains<'_> {
    /// Notes a fault, unless it follows from an earlier one, and changes the file so that the next
    /// reading gets further. It is false if nothing is left to read.
    fn get_past(&mut self, fault: Fault, faults: &mut Vec<Fault>) -> bool {
        let (offset, key) = (fault.offset().unwrap_or(self.root.start()), fault.key());
        if let Some(Key::Missing(key)) = key
            && supply(&mut self.root, offset, key)
        {
            self.changed.insert(offset);
            faults.extend(self.excused.insert((offset, key.to_owned())).then_some(fault));
            return true;
        }
        faults.extend((!self.changed.contains(&offset)).then_some(fault));
        let Some((holder, removed)) = remove(&mut self.root, offset) else { return false };
        let meant = if let Some(Key::Meant(key)) = key { Some(key.to_owned()) } else { None };
        self.changed.insert(holder);
        self.excused.extend(removed.into_iter().chain(meant).map(|key| (holder, key)));
        true
    }
}

fn drop_repeated_keys(value: &mut Value<'_>, faults: &mut Vec<Fault>) {
    match value {
        Value::Array(list) => {
            list.elements.iter_mut().for_each(|item| drop_repeated_keys(item, faults));
        }
        Value::Object(object) => {
            let mut keys = BTreeSet::new();
            object.properties.retain_mut(|entry| {
                let is_first = keys.insert(entry.name.as_str().to_owned());
                match is_first {
                    true => drop_repeated_keys(&mut entry.value, faults),
                    false => {
                        faults.push(Fault::given_twice(entry.name.as_str()).or_at(entry.start()))
                    }
                }
                is_first
            });
        }
        _ => {}
    }
}

fn holds(value: &impl Ranged, offset: usize) -> bool {
    (value.start()..value.end()).contains(&offset)
}

/// Takes out the key or item that starts at the offset. Gives the start of what held it, and its key.
fn remove(value: &mut Value<'_>, offset: usize) -> Option<(usize, Option<String>)> {
    let start = value.start();
    match value {
        Value::Array(list) => {
            let index = list.elements.iter().position(|item| holds(item, offset))?;
            remove(&mut list.elements[index], offset).or_else(|| {
                list.elements.remove(index);
                Some((start, None))
            })
        }
        Value::Object(object) => {
            let index = object.properties.iter().position(|entry| holds(entry, offset))?;
            remove(&mut object.properties[index].value, offset)
                .or_else(|| Some((start, Some(object.properties.remove(index).name.into_string()))))
        }
        _ => None,
    }
}

/// Gives the object at the offset a key whose value has no width, which reads as a blank of any type.
fn supply(value: &mut Value<'_>, offset: usize, key: &'static str) -> bool {
    match value {
        Value::Object(object) if object.start() == offset => {
            if object.properties.iter().any(|entry| entry.name.as_str() == key) {
                return false;
            }
            let range = Range { start: offset, end: offset };
            let name = ObjectPropName::String(StringLit { range, value: key.into() });
            let value = Value::NullKeyword(NullKeyword { range });
            object.properties.push(ObjectProp { range, name, value });
            true
        }
        Value::Object(object) => {
            let entry = object.properties.iter_mut().find(|entry| holds(&entry.value, offset));
            entry.is_some_and(|entry| supply(&mut entry.value, offset, key))
        }
        Value::Array(list) => {
            let item = list.elements.iter_mut().find(|item| holds(&**item, offset));
            item.is_some_and(|item| supply(item, offset, key))
        }
        _ => false,
    }
}
