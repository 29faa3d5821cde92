//! Forges stored files: their checksums hold, and their contents are wrong.

use ciborium::Value;

use super::{is_verbatim, scramble};
use crate::Dice;

const HEADER: usize = 24;

/// A sound stored file, taken apart.
pub(crate) struct Stored {
    pub(crate) file: Vec<u8>,
    tree: Value,
}

impl Stored {
    pub(crate) fn new(file: Vec<u8>) -> Self {
        Self { tree: ciborium::from_reader(&file[HEADER..]).expect("the file is sound"), file }
    }

    pub(crate) fn body(&self) -> &[u8] {
        &self.file[HEADER..self.file.len() - 4]
    }

    /// One of these files, with its place among them, after some damage.
    pub(crate) fn forge(all: &[Self], dice: &mut Dice<'_>) -> (usize, Vec<u8>) {
        let (is_verbatim, choice) = (is_verbatim(dice), dice.below(all.len()));
        let sound = &all[choice];
        let body = match (is_verbatim, if is_verbatim { 0 } else { dice.below(16) }) {
            (true, _) => dice.rest().to_vec(),
            (_, 14) => return (choice, scramble(&sound.file, dice)),
            (_, 15) => scramble(sound.body(), dice),
            _ => edited(sound.tree.clone(), dice),
        };
        (choice, sealed(&sound.file[..12], &body))
    }
}

/// A file of this magic word and version.
pub(crate) fn sealed(start: &[u8], body: &[u8]) -> Vec<u8> {
    let head = [start, &(body.len() as u64).to_le_bytes()].concat();
    let [of_head, of_body] = [&head, body].map(|bytes| crc32fast::hash(bytes).to_le_bytes());
    [&head, &of_head[..], body, &of_body].concat()
}

pub(crate) fn edited(mut tree: Value, dice: &mut Dice<'_>) -> Vec<u8> {
    for _ in 0..=dice.below(3) {
        edit(somewhere_in(&mut tree, dice), dice);
    }
    let mut bytes = Vec::new();
    ciborium::into_writer(&tree, &mut bytes).expect("memory takes any bytes");
    bytes
}

/// A child is chosen by the logarithm of its size, so that neither the long lists of a mesh nor the
/// lone numbers near the top get all the edits.
fn somewhere_in<'a>(value: &'a mut Value, dice: &mut Dice<'_>) -> &'a mut Value {
    let weights: Vec<usize> =
        children(value).map(|it| (size(it).ilog2() as usize).pow(2) + 1).collect();
    if weights.is_empty() || value.is_array() && dice.one_in(8) || dice.one_in(40) {
        return value;
    }
    let mut left = dice.below(weights.iter().sum());
    let place =
        weights.iter().position(|&weight| left.checked_sub(weight).map(|it| left = it).is_none());
    somewhere_in(children(value).nth(place.unwrap_or(0)).expect("it has a weight"), dice)
}

fn children(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    let (items, entries): (&mut [Value], &mut [(Value, Value)]) = match value {
        Value::Array(items) => (items, &mut []),
        Value::Map(entries) => (&mut [], entries),
        _ => (&mut [], &mut []),
    };
    items.iter_mut().chain(entries.iter_mut().map(|(_, value)| value))
}

/// Of a list, only the first few items count.
fn size(value: &mut Value) -> usize {
    let most = if value.is_array() { 8 } else { usize::MAX };
    1 + children(value).take(most).map(size).sum::<usize>()
}

fn edit(value: &mut Value, dice: &mut Dice<'_>) {
    let place = dice.below(children(value).count());
    match (&mut *value, dice.below(4)) {
        (Value::Integer(number), 0) => {
            let next = i128::from(*number) + dice.pick(&[-1, 1, 1 << 32]);
            *number = next.try_into().unwrap_or(*number);
        }
        (Value::Integer(number), 1) => *number = (dice.below(12) as u64).into(),
        (Value::Integer(number), _) => {
            let edges = [255, 65_535, 1_000_000, i32::MAX as u64, u32::MAX.into(), u64::MAX];
            *number = if dice.one_in(8) { i32::MIN.into() } else { dice.pick(&edges).into() };
        }
        (Value::Float(number), 0) => *number += f64::from(dice.sound(-8.0, 8.0)),
        (Value::Float(number), _) => *number = dice.awkward().into(),
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Text(text), _) => *text = dice.word().to_owned(),
        (Value::Bytes(bytes), _) => *bytes = scramble(bytes, dice),
        (Value::Null, _) => *value = Value::from(dice.below(12) as u64),
        (Value::Array(items), 0) => items.truncate(place),
        (Value::Array(items), 1) => items.extend(items.get(place).cloned()),
        (Value::Array(items), 2) => items.rotate_left(place),
        (Value::Array(items), _) if place < items.len() => drop(items.remove(place)),
        (Value::Map(entries), 0 | 1) if place < entries.len() => drop(entries.remove(place)),
        _ => *value = Value::Null,
    }
}
