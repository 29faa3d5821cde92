//! Ways to damage a sound file so that it still gets past the first checks of its reader.

pub(crate) mod cbor;
pub(crate) mod json;

use crate::Dice;

/// Whether the rest of the input is the file itself, and not edits to make. Seeds start with 0.
pub(crate) fn is_verbatim(dice: &mut Dice<'_>) -> bool {
    dice.byte() == 0
}

/// The input that [`is_verbatim`] and one more choice lead to this file.
pub(crate) fn seed(choice: usize, file: &[u8]) -> Vec<u8> {
    [&[0, choice as u8], file].concat()
}

/// Slips of the keyboard, or of a disk.
pub(crate) fn scramble(sound: &[u8], dice: &mut Dice<'_>) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=dice.below(3) {
        let [from, to] = [(); 2].map(|()| dice.below(bytes.len()));
        let end = bytes.len().min(from + dice.below(12));
        match dice.below(5) {
            0 => drop(bytes.drain(from..end)),
            1 => drop(bytes.splice(to..to, bytes[from..end].to_vec())),
            2 => drop(bytes.splice(from..end, format!(" {:e} ", dice.awkward()).into_bytes())),
            3 => bytes[from..end].fill(dice.pick(&[0, 0xff, 0x7f, b'9'])),
            _ => bytes.iter_mut().skip(from).take(1).for_each(|byte| *byte = dice.byte()),
        }
    }
    bytes
}
