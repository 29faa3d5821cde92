//! The records that make up most of a trace, as plain numbers.

use std::ops::Range;

use crate::trace::{
    Appearance, Awareness, AwarenessStage, Pose, RankSlot, Ranks, Route, Steering, Step, StepKind,
};
use crate::{AgentId, Controls, Name, Quat, Value, Vec2, Vec3, planar};

/// What stands for an appearance's having no rays of its own.
const NO_RAYS: Range<AgentId> = AgentId::from_bits(u64::MAX)..AgentId::from_bits(0);
/// By the byte that stands for each.
const STEP_KINDS: [StepKind; 4] =
    [StepKind::Entered, StepKind::Succeeded, StepKind::Failed, StepKind::Aborted];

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

fn take_vector(row: &mut &[u8]) -> Option<Vec3> {
    take_numbers(row).map(Vec3::from)
}

fn write_name(block: &mut Vec<u8>, name: Name) {
    block.push(name.as_str().len() as u8);
    block.extend_from_slice(name.as_str().as_bytes());
}

fn take_name(row: &mut &[u8]) -> Option<Name> {
    let [length] = take(row)?;
    str::from_utf8(row.split_off(..usize::from(length))?).ok().map(Name::new)
}

/// Seven bits to a byte, the lowest first. The top bit says that more follow.
#[inline]
fn write_short(block: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        block.push(number as u8 | 0x80);
        number >>= 7;
    }
    block.push(number as u8);
}

fn take_short(row: &mut &[u8]) -> Option<u32> {
    let length = 1 + row.iter().take(5).position(|&byte| byte < 0x80)?;
    let bytes = row.split_off(..length)?.iter().rev();
    Some(bytes.fold(0, |number, &byte| number << 7 | u32::from(byte & 0x7f)))
}

/// Zeros are left out. What remains does not compress, and so takes the compressor little time.
#[inline]
pub(super) fn write_pose(block: &mut Vec<u8>, pose: &Pose) {
    let Pose { agent, position: at, velocity: way, rotation: turn } = *pose;
    write_short(block, agent.to_bits() as u32);
    write_short(block, (agent.to_bits() >> 32) as u32);
    let numbers = [at.x, at.y, at.z, way.x, way.y, way.z, turn.x, turn.y, turn.z, turn.w];
    let (mut row, mut length, mut present) = ([0; 42], 2, 0u16);
    for (place, bits) in numbers.map(f32::to_bits).into_iter().enumerate() {
        row[length..length + 4].copy_from_slice(&bits.to_le_bytes());
        length += 4 * usize::from(bits != 0);
        present |= u16::from(bits != 0) << place;
    }
    row[..2].copy_from_slice(&present.to_le_bytes());
    block.extend_from_slice(&row);
    block.truncate(block.len() - (row.len() - length));
}

pub(super) fn take_pose(row: &mut &[u8]) -> Option<Pose> {
    let agent = AgentId::from_bits(u64::from(take_short(row)?) | u64::from(take_short(row)?) << 32);
    let (present, mut numbers) = (u16::from_le_bytes(take(row)?), [0.0; 10]);
    for place in (0..numbers.len()).filter(|place| present >> place & 1 != 0) {
        numbers[place] = f32::from_le_bytes(take(row)?);
    }
    let (position, velocity) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]));
    Some(Pose { agent, position, velocity, rotation: Quat::from_slice(&numbers[6..]) })
}

pub(super) fn write_appearance(block: &mut Vec<u8>, appearance: &Appearance, pose: &Pose) {
    let Appearance { agent, team, visibility, rays, .. } = appearance;
    let rays = rays.clone().unwrap_or(NO_RAYS);
    write_pose(block, &Pose { agent: *agent, ..*pose });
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
    let (team, rays) =
        ((has_team != 0).then(|| Name::new(team)), (rays != NO_RAYS).then_some(rays));
    Some(Appearance { agent: pose.agent, pose: Some(pose), team, visibility, rays })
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

pub(super) fn write_step(block: &mut Vec<u8>, step: &Step) {
    write_id(block, step.agent);
    block.extend_from_slice(&step.outline.to_le_bytes());
    block.extend_from_slice(&step.node.to_le_bytes());
    block.push(STEP_KINDS.iter().position(|&it| it == step.kind).map_or(u8::MAX, |at| at as u8));
    block.extend_from_slice(step.reason.as_bytes());
}

pub(super) fn take_step(row: &mut &[u8]) -> Option<Step> {
    let (agent, outline) = (take_id(row)?, u64::from_le_bytes(take(row)?));
    let (node, [kind]) = (u32::from_le_bytes(take(row)?), take(row)?);
    let (kind, reason) = (*STEP_KINDS.get(usize::from(kind))?, str::from_utf8(row).ok()?);
    Some(Step { agent, outline, node, kind, reason: reason.to_owned() })
}

/// Whether a row can hold it, as it can an AI's walk.
pub(super) fn is_plain(steering: &Steering) -> bool {
    let Controls { movement, facing, .. } = steering.controls;
    !steering.is_played
        && steering.contest.is_none()
        && steering.controls == Controls { movement, facing, ..Controls::default() }
        && facing != Some(Vec3::ZERO)
        && steering.requests.iter().all(|(name, _)| name.as_str().len() <= u8::MAX.into())
}

pub(super) fn write_steering(block: &mut Vec<u8>, steering: &Steering) {
    write_id(block, steering.agent);
    write_numbers(block, steering.controls.movement.to_array());
    write_numbers(block, steering.controls.facing.unwrap_or_default().to_array());
    for (name, velocity) in &steering.requests {
        write_numbers(block, velocity.to_array());
        write_name(block, *name);
    }
}

pub(super) fn take_steering(row: &mut &[u8]) -> Option<Steering> {
    let (agent, movement, facing) = (take_id(row)?, take_vector(row)?, take_vector(row)?);
    let mut steering = Steering::new(agent, Controls::moving(movement));
    steering.controls.facing = (facing != Vec3::ZERO).then_some(facing);
    while !row.is_empty() {
        let velocity = take_vector(row)?;
        steering.requests.push((take_name(row)?, velocity));
    }
    Some(steering)
}

pub(super) fn write_ranks(block: &mut Vec<u8>, ranks: &Ranks) {
    write_id(block, ranks.leader);
    for &RankSlot { agent, position, velocity, is_away, is_lost } in &ranks.slots {
        write_id(block, agent);
        write_numbers(block, [position.x, position.y, position.z, velocity.x, velocity.z]);
        block.push(u8::from(is_away) | u8::from(is_lost) << 1);
    }
}

pub(super) fn take_ranks(row: &mut &[u8]) -> Option<Ranks> {
    let mut ranks = Ranks::new(take_id(row)?, Vec::new());
    while !row.is_empty() {
        let (agent, position) = (take_id(row)?, take_vector(row)?);
        let (velocity, [flags]) = (planar::to_world(Vec2::from(take_numbers(row)?)), take(row)?);
        let (is_away, is_lost) = (flags & 1 != 0, flags & 2 != 0);
        ranks.slots.push(RankSlot { agent, position, velocity, is_away, is_lost });
    }
    Some(ranks)
}

/// Whether a row can hold it, as it can that of an agent on its way to a point.
pub(super) fn leads_to_point(route: &Route) -> bool {
    route.goal.point().is_some() && route.status.as_str().len() <= u8::MAX.into()
}

pub(super) fn write_route(block: &mut Vec<u8>, route: &Route) {
    write_id(block, route.agent);
    write_id(block, route.hindrance.unwrap_or(route.agent));
    write_name(block, route.status);
    for point in route.goal.point().iter().chain(&route.points) {
        write_numbers(block, point.to_array());
    }
}

pub(super) fn take_route(row: &mut &[u8]) -> Option<Route> {
    let (agent, hindrance) = (take_id(row)?, take_id(row)?);
    let (status, goal) = (take_name(row)?, Value::Point(take_vector(row)?));
    let points = std::iter::from_fn(|| take_vector(row)).collect();
    Some(Route {
        agent,
        status,
        goal,
        points,
        hindrance: Some(hindrance).filter(|&it| it != agent),
    })
}
