//! The records that make up most of a trace, as plain numbers.

use crate::trace::{Appearance, Awareness, AwarenessStage, Pose};
use crate::{AgentId, Name, Quat, Vec3};

/// By the byte that stands for each.
const STAGES: [AwarenessStage; 4] = [
    AwarenessStage::Over,
    AwarenessStage::Draining,
    AwarenessStage::Building,
    AwarenessStage::Reacting,
];

fn write_id(block: &mut Vec<u8>, id: AgentId) {
    block.extend_from_slice(&id.to_bits().to_le_bytes());
}

fn write_numbers<const N: usize>(block: &mut Vec<u8>, numbers: [f32; N]) {
    block.extend_from_slice(numbers.map(f32::to_le_bytes).as_flattened());
}

fn take<const N: usize>(row: &mut &[u8]) -> Option<[u8; N]> {
    let (&bytes, rest) = row.split_first_chunk()?;
    *row = rest;
    Some(bytes)
}

fn take_id(row: &mut &[u8]) -> Option<AgentId> {
    take(row).map(u64::from_le_bytes).map(AgentId::from_bits)
}

fn take_numbers<const N: usize>(row: &mut &[u8]) -> Option<[f32; N]> {
    let bytes = row.split_off(..4 * N)?;
    Some(bytes.as_chunks().0.first_chunk::<N>()?.map(f32::from_le_bytes))
}

pub(super) fn write_pose(block: &mut Vec<u8>, pose: &Pose) {
    let Pose { agent, position, velocity, rotation } = *pose;
    let mut numbers = [0.0; 10];
    position.write_to_slice(&mut numbers);
    velocity.write_to_slice(&mut numbers[3..]);
    rotation.write_to_slice(&mut numbers[6..]);
    write_id(block, agent);
    write_numbers(block, numbers);
}

pub(super) fn take_pose(row: &mut &[u8]) -> Option<Pose> {
    let (agent, numbers) = (take_id(row)?, take_numbers::<10>(row)?);
    let (position, velocity) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]));
    Some(Pose { agent, position, velocity, rotation: Quat::from_slice(&numbers[6..]) })
}

/// It starts as the last tick's pose did, which leaves little of it after compression.
pub(super) fn write_appearance(block: &mut Vec<u8>, appearance: &Appearance) {
    let Appearance { pose, team, visibility, rays } = appearance;
    write_pose(block, pose);
    write_numbers(block, [*visibility]);
    write_id(block, rays.start);
    write_id(block, rays.end);
    block.push(team.is_some().into());
    block.extend_from_slice(team.map_or("", Name::as_str).as_bytes());
}

pub(super) fn take_appearance(row: &mut &[u8]) -> Option<Appearance> {
    let (pose, [visibility]) = (take_pose(row)?, take_numbers(row)?);
    let (rays, [has_team]) = (take_id(row)?..take_id(row)?, take(row)?);
    let team = str::from_utf8(row).ok()?;
    Some(Appearance { pose, team: (has_team != 0).then(|| Name::new(team)), visibility, rays })
}

pub(super) fn write_awareness(block: &mut Vec<u8>, awareness: &Awareness) {
    let Awareness { agent, other, stage, level, rate } = *awareness;
    write_id(block, agent);
    write_id(block, other);
    write_numbers(block, [level, rate]);
    block.push(STAGES.iter().position(|&known| known == stage).map_or(u8::MAX, |at| at as u8));
}

pub(super) fn take_awareness(row: &mut &[u8]) -> Option<Awareness> {
    let (agent, other) = (take_id(row)?, take_id(row)?);
    let ([level, rate], [stage]) = (take_numbers(row)?, take(row)?);
    Some(Awareness { agent, other, stage: *STAGES.get(usize::from(stage))?, level, rate })
}
