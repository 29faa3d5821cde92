//! The two things that make up most of a trace, as plain numbers: poses and unseen bodies.

use serde::Serialize;

use crate::trace::{Known, KnownNoise, Pose, Sensed, Unseen, UnseenReason};
use crate::{AgentId, Quat, Vec3};

const POSE_LENGTH: usize = 48;
const UNSEEN_LENGTH: usize = 17;

/// By the byte that stands for each.
const REASONS: [UnseenReason; 8] = [
    UnseenReason::Ignored,
    UnseenReason::OutOfRange,
    UnseenReason::Concealed,
    UnseenReason::OutsideView,
    UnseenReason::Blocked,
    UnseenReason::WaitingForRay,
    UnseenReason::BuildingAwareness,
    UnseenReason::Reacting,
];

pub(super) fn write_pose(block: &mut Vec<u8>, pose: &Pose) {
    let Pose { agent, position, velocity, rotation } = pose;
    let mut numbers = [0.0; 10];
    position.write_to_slice(&mut numbers);
    velocity.write_to_slice(&mut numbers[3..]);
    rotation.write_to_slice(&mut numbers[6..]);
    block.extend_from_slice(&agent.to_bits().to_le_bytes());
    block.extend_from_slice(numbers.map(f32::to_le_bytes).as_flattened());
}

pub(super) fn read_pose(content: &[u8]) -> Option<Pose> {
    let (agent, numbers) = id_and_numbers::<10>(content.get(..POSE_LENGTH)?)?;
    let (position, velocity) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]));
    Some(Pose { agent, position, velocity, rotation: Quat::from_slice(&numbers[6..]) })
}

fn id_and_numbers<const N: usize>(row: &[u8]) -> Option<(AgentId, [f32; N])> {
    let (id, rest) = row.split_first_chunk()?;
    let numbers = rest.as_chunks().0.first_chunk::<N>()?.map(f32::from_le_bytes);
    Some((AgentId::from_bits(u64::from_le_bytes(*id)), numbers))
}

/// A [`Sensed`] with no unseen bodies.
#[derive(Serialize)]
pub(super) struct Rest<'a> {
    agent: &'a AgentId,
    eye: &'a Vec3,
    facing: &'a Vec3,
    sight_range: &'a f32,
    field_of_view: &'a f32,
    contacts: &'a [Known],
    noises: &'a [KnownNoise],
    unseen: [(); 0],
}

/// Writes the unseen bodies, and gives what is left to write.
pub(super) fn write_unseen<'a>(block: &mut Vec<u8>, sensed: &'a Sensed) -> Rest<'a> {
    let Sensed { agent, eye, facing, sight_range, field_of_view, contacts, noises, unseen } =
        sensed;
    block.extend_from_slice(&(unseen.len() as u32).to_le_bytes());
    for Unseen { id, distance, awareness, reason } in unseen {
        let mut row = [0; UNSEEN_LENGTH];
        row[..8].copy_from_slice(&id.to_bits().to_le_bytes());
        row[8..12].copy_from_slice(&distance.to_le_bytes());
        row[12..16].copy_from_slice(&awareness.to_le_bytes());
        row[16] = REASONS.iter().position(|known| known == reason).map_or(u8::MAX, |at| at as u8);
        block.extend_from_slice(&row);
    }
    Rest { agent, eye, facing, sight_range, field_of_view, contacts, noises, unseen: [] }
}

/// A body whose reason only a later version knows is left out.
pub(super) fn read_sensed(content: &[u8]) -> Option<Sensed> {
    let (count, rest) = content.split_first_chunk()?;
    let length = (u32::from_le_bytes(*count) as usize).checked_mul(UNSEEN_LENGTH)?;
    let (rows, rest) = rest.split_at_checked(length)?;
    let body = |row: &[u8; UNSEEN_LENGTH]| {
        let (id, [distance, awareness]) = id_and_numbers(row)?;
        Some(Unseen { id, distance, awareness, reason: *REASONS.get(usize::from(row[16]))? })
    };
    let unseen = rows.as_chunks().0.iter().filter_map(body).collect();
    Some(Sensed { unseen, ..ciborium::from_reader(rest).ok()? })
}
