//! The entries of a block: each is a tag, the length of its content, and the content.

use crate::trace::{Pose, Record};
use crate::{AgentId, Error, Quat, Vec3};

/// The tick of the records that follow.
const TICK: u8 = b'T';
/// A record as CBOR, with its kind and its fields named.
const RECORD: u8 = b'R';
/// A pose as plain numbers, because most of a trace is poses.
const POSE: u8 = b'P';
const POSE_LENGTH: usize = 48;
const FRAME_LENGTH: usize = 5;

pub(super) fn write_tick(block: &mut Vec<u8>, tick: u64) {
    block.extend_from_slice(&[TICK, 8, 0, 0, 0]);
    block.extend_from_slice(&tick.to_le_bytes());
}

pub(super) fn write_record(block: &mut Vec<u8>, record: &Record) -> Result<(), Error> {
    if let Record::Pose(Pose { agent, position, velocity, rotation }) = record {
        let numbers = [
            position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, rotation.x,
            rotation.y, rotation.z, rotation.w,
        ];
        block.extend_from_slice(&[POSE, POSE_LENGTH as u8, 0, 0, 0]);
        block.extend_from_slice(&agent.to_bits().to_le_bytes());
        block.extend_from_slice(numbers.map(f32::to_le_bytes).as_flattened());
        return Ok(());
    }
    let start = block.len();
    block.extend_from_slice(&[RECORD, 0, 0, 0, 0]);
    ciborium::into_writer(record, &mut *block)
        .map_err(|cause| Error::invalid(format!("cannot encode a record: {cause}")))?;
    let length = (block.len() - start - FRAME_LENGTH) as u32;
    block[start + 1..start + FRAME_LENGTH].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

pub(super) struct Entry<'a> {
    tag: u8,
    content: &'a [u8],
}

impl<'a> Entry<'a> {
    /// Takes the first entry off a block. `None` if there is no whole one.
    pub(super) fn take(block: &mut &'a [u8]) -> Option<Self> {
        let (&[tag, length @ ..], rest) = block.split_first_chunk::<FRAME_LENGTH>()?;
        let (content, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        *block = rest;
        Some(Self { tag, content })
    }

    pub(super) fn tick(&self) -> Option<u64> {
        self.content.first_chunk().filter(|_| self.tag == TICK).copied().map(u64::from_le_bytes)
    }

    /// `None` if it is of a kind that this version does not know.
    pub(super) fn record(&self) -> Option<Record> {
        match self.tag {
            RECORD => ciborium::from_reader(self.content).ok(),
            POSE => {
                let (agent, rest) = self.content.get(..POSE_LENGTH)?.split_first_chunk()?;
                let numbers: [f32; 10] =
                    std::array::from_fn(|index| f32::from_le_bytes(rest.as_chunks().0[index]));
                Some(Record::Pose(Pose {
                    agent: AgentId::from_bits(u64::from_le_bytes(*agent)),
                    position: Vec3::from_slice(&numbers),
                    velocity: Vec3::from_slice(&numbers[3..]),
                    rotation: Quat::from_slice(&numbers[6..]),
                }))
            }
            _ => None,
        }
    }
}
