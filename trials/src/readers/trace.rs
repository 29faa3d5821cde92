//! Traces.

use std::sync::LazyLock;

use wits::trace::{Header, Reader, Record, Trace, Writer};

use super::accepted;
use crate::edits::{self, cbor};
use crate::{Dice, specimens};

const BLOCK_HEAD: usize = 36;

/// A sound trace, taken apart as `docs/file-formats.md` describes it.
struct Parts {
    file: Vec<u8>,
    header_length: usize,
    /// Each block's ticks, and its entries.
    blocks: Vec<([u8; 16], Vec<u8>)>,
}

static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let file = record().expect("it is recorded");
    let word =
        |at: usize| u32::from_le_bytes(*file[at..].first_chunk().expect("it is whole")) as usize;
    let (header_length, mut blocks) = (28 + word(12), Vec::new());
    let mut at = header_length;
    while word(at + 20) > 0 {
        let packed = &file[at + BLOCK_HEAD..][..word(at + 24)];
        let entries = lz4_flex::block::decompress(packed, word(at + 20)).expect("it is sound");
        blocks.push((*file[at..].first_chunk().expect("it is whole"), entries));
        at += BLOCK_HEAD + packed.len();
    }
    Parts { header_length, blocks, file }
});

/// A few ticks in each of two blocks.
fn record() -> Result<Vec<u8>, wits::Error> {
    let mut run = specimens::run_after(5);
    let mut writer = Writer::new(Vec::new(), &Header::new("yard", 0, run.world().tick_rate()))?;
    run.set_tracing(true);
    for tick in 6..16 {
        run.step()?;
        writer.write(tick, run.traces().into_iter().flat_map(Trace::records))?;
        if tick == 9 {
            writer.flush()?;
        }
    }
    writer.finish()
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let entries = PARTS.blocks.iter().flat_map(|(_, block)| entries_of(block));
    entries.map(|entry| edits::seed(1, entry)).collect()
}

fn entries_of(mut block: &[u8]) -> Vec<&[u8]> {
    let next = move || {
        let length = u32::from_le_bytes(*block.get(1..)?.first_chunk()?);
        block.split_off(..5 + length as usize)
    };
    std::iter::from_fn(next).collect()
}

/// A trace of the specimen scenario with some damage, and mostly with checksums that hold.
pub fn forged(dice: &mut Dice<'_>) -> Vec<u8> {
    let (is_verbatim, choice) = (edits::is_verbatim(dice), dice.below(PARTS.blocks.len()));
    let mut blocks = PARTS.blocks.clone();
    let (ticks, block) = &mut blocks[choice];
    match if is_verbatim { 0 } else { 1 + dice.below(15) } {
        0 => block.extend(dice.rest()),
        1 => return edits::scramble(&PARTS.file, dice),
        2 => ticks[dice.below(16)] = dice.byte(),
        3 => *block = edits::scramble(block, dice),
        _ => (0..=dice.below(6)).for_each(|_| *block = with_an_entry_edited(block, dice)),
    }
    let mut file = PARTS.file[..PARTS.header_length].to_vec();
    for ((ticks, entries), number) in blocks.iter().zip(0..) {
        let packed = lz4_flex::block::compress(entries);
        let words = [number, entries.len() as u32, packed.len() as u32, crc32fast::hash(&packed)];
        let head = [ticks, words.map(u32::to_le_bytes).as_flattened()].concat();
        file.extend([&head, &crc32fast::hash(&head).to_le_bytes()[..], &packed].concat());
    }
    file
}

fn with_an_entry_edited(block: &[u8], dice: &mut Dice<'_>) -> Vec<u8> {
    let mut entries = entries_of(block);
    let place = dice.below(entries.len());
    let (tag, content) = (entries[place][0], &entries[place][5..]);
    let content = match ciborium::from_reader(content) {
        Ok(tree) if tag == b'R' => cbor::edited(tree, dice),
        _ => edits::scramble(content, dice),
    };
    let entry = [&[tag][..], &(content.len() as u32).to_le_bytes(), &content].concat();
    // Added at the end, it is the latest state, and moves nothing that a later block points to.
    if dice.one_in(4) {
        entries[place] = &entry
    } else {
        entries.push(&entry)
    }
    entries.concat()
}

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let mut reader = accepted(Reader::from_bytes(forged(dice)))?;
    accepted(reader.replay(0..=u64::MAX, |_, record| use_record(&record)));
    for tick in [9, 15, u64::MAX] {
        let Some(state) = accepted(reader.state_at(tick)) else { continue };
        for (_, record) in state.records() {
            if let Record::Identity(identity) = record {
                state.sensed(identity.agent, tick);
            }
        }
    }
    Some(())
}

fn use_record(record: &Record) {
    record.agent();
    if let Record::Heat(heat) = record {
        heat.value(heat.columns.saturating_sub(1), heat.rows().saturating_sub(1));
    }
}
