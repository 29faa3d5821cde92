//! The part of a step in which companies place their slots, and members set out for them.

use wits_core::planar::from_world;
use wits_core::trace::Trace;
use wits_core::{AgentId, Arena, Vec3};
use wits_group::{Leader, Member, Slot};
use wits_motion::Traffic;
use wits_nav::NavMeshSet;

use super::{Ahead, CompanyId, Unit, Units};
use crate::world::step::mesh_for;
use crate::world::walker::Walker;
use crate::world::{AgentStatus, Event, Goal, State, handle_of};

/// The seconds between two looks for a straight way to a slot, and for the leader's best mesh.
const LOOK_INTERVAL: f32 = 0.25;
/// Within so many meters no wall fits between a member and its slot.
const AT_HAND: f32 = 0.4;
/// Beyond so many, it takes a path even in the open, which minds what the ground costs.
const FAR: f32 = 15.0;
/// Heights that differ by less are of one story.
const STORY: f32 = 1.5;

/// Spreads the looks of many over the ticks.
#[derive(Clone, Copy)]
struct Rota {
    tick: u64,
    interval: u64,
}

impl Rota {
    fn is_turn_of(self, agent: AgentId) -> bool {
        self.tick.wrapping_add(handle_of(agent).slot() as u64).is_multiple_of(self.interval)
    }
}

impl State {
    /// Call it after brains have thought, and before routes are planned.
    pub(in crate::world) fn march(
        &mut self,
        ahead: &mut Vec<Option<Ahead>>,
        mut trace: Option<&mut Trace>,
    ) {
        let interval = self.settings.tick_rate.ticks_in(LOOK_INTERVAL);
        let (rota, navigation) = (Rota { tick: self.tick, interval }, &*self.navigation);
        ahead.clear();
        ahead.extend(self.companies.values().map(|unit| match unit.company.leader() {
            Some(leader) if rota.is_turn_of(leader) => unit.nearest_ahead(&self.companies),
            _ => unit.ahead,
        }));
        for ((handle, unit), &ahead) in self.companies.iter_mut().zip(&*ahead) {
            unit.ahead = ahead;
            let Some(id) = unit.company.leader() else { continue };
            if std::mem::replace(&mut unit.announced, id) != id {
                self.events.push(Event::TookCommand { agent: id, company: CompanyId(handle) });
            }
            unit.place_slots(&self.agents, navigation, trace.as_deref_mut());

            let minds_party = unit.company.formation().avoids(unit.company.phase());
            for (member, slot) in unit.company.slots() {
                if let Some(walker) = self.agents.get_mut(handle_of(member)) {
                    walker.pedestrian.minds_party = minds_party;
                    walker.keep_slot(slot, || rota.is_turn_of(member), navigation);
                }
            }
            let Some(leader) = self.agents.get(handle_of(id)) else { continue };
            let is_due = self.changed_at == self.tick || rota.is_turn_of(id);
            let goal = leader.goal.and_then(|goal| match goal.target {
                crate::world::Target::Point(point) => Some(point),
                crate::world::Target::Agent(other) => {
                    self.agents.get(handle_of(other)).map(Walker::anchor)
                }
            });
            let Some(leader) = self.agents.get_mut(handle_of(id)) else { continue };
            if is_due || leader.plan.is_none() && leader.goal != unit.chosen_for {
                unit.choose_mesh(leader, goal, navigation);
            }
            unit.direct(leader);
        }
    }
}

impl Unit {
    fn nearest_ahead(&self, all: &Units) -> Option<Ahead> {
        let others = all.values().map(|other| &other.company);
        let speeds =
            others.filter_map(|other| other.leader().zip(self.company.speed_behind(other)));
        speeds.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn place_slots(
        &mut self,
        agents: &Arena<Walker>,
        navigation: &NavMeshSet,
        trace: Option<&mut Trace>,
    ) {
        let walker = self.company.leader().and_then(|id| agents.get(handle_of(id)));
        let Some((walker, mesh)) = walker.zip(mesh_for(navigation, self.radius)) else { return };
        // A step aside for a passerby is no order to march.
        let is_bound = walker.is_heedless() || !walker.is_at_rest();
        let route = if is_bound { walker.follower.route() } else { &[] };
        let leader = Leader::at(walker.pose.position)
            .velocity(if walker.is_heedless() { walker.pose.velocity } else { Vec3::ZERO })
            .facing(walker.pose.facing())
            .speed(walker.limits.speed)
            .route(route)
            .filter(&walker.filter);
        let leader = self.ahead.map_or(leader, |(other, speed)| leader.behind(other, speed));
        let read = |id| agents.get(handle_of(id)).map_or(Member::at(Vec3::ZERO), Walker::as_member);
        // Poses and limits were checked when they were set, so this is not refused.
        let _ = self.company.step(&leader, read, mesh, trace);
    }

    /// Tells the leader how fast to go, and has it turn with its company.
    fn direct(&mut self, leader: &mut Walker) {
        let speed = self.company.pace().speed;
        let facing = self.facing.filter(|_| leader.is_at_rest());
        let is_turning = leader.duty.is_some_and(|duty| duty.facing.is_some());
        if let Some(facing) = facing {
            if !is_turning {
                // It was checked when it was given.
                let _ = self.company.face(facing);
            }
            let is_done = leader.is_moved_by_host
                || leader.look_at.is_some()
                || leader.pose.facing().dot(facing) > 0.999;
            self.facing.take_if(|_| is_done);
            leader.lead = leader.lead.or((!is_done).then_some(Vec3::ZERO));
        } else if let Some(entry) = self.entry {
            leader.lead = leader.lead.or(Some(entry * speed));
        }
        if let Some(duty) = &mut leader.duty {
            (duty.speed, duty.facing) = (Some(speed), facing.and(self.facing));
        }
    }
}

impl Walker {
    fn is_at_rest(&self) -> bool {
        self.goal.is_none()
            || matches!(self.status, AgentStatus::Arrived | AgentStatus::Unreachable)
    }

    fn is_on_detour(&self) -> bool {
        self.goal.is_some() && self.duty.as_ref().is_some_and(|duty| duty.detour == self.goal)
    }

    /// Whether its brain, its player or the host has it do something else.
    fn has_broken_off(&self) -> bool {
        self.keeps_formation == Some(false)
            || self.controls.is_some()
            || self.lead.is_some()
            || self.goal.is_some() && !self.is_on_detour()
    }

    fn as_member(&self) -> Member {
        Member::at(self.pose.position)
            .speed(self.limits.speed)
            .away(self.has_broken_off())
            .cut_off(self.body.is_none() || self.is_on_detour() && self.falls_short())
    }

    pub(super) fn end_detour(&mut self) {
        if self.is_on_detour() {
            self.goal = None;
            self.drop_route();
            self.review_status();
        }
        if let Some(duty) = &mut self.duty {
            duty.detour = None;
        }
    }

    fn keep_slot(&mut self, slot: Slot, is_turn: impl Fn() -> bool, navigation: &NavMeshSet) {
        let has_broken_off = self.has_broken_off();
        let Some(duty) = &mut self.duty else { return };
        (duty.slot, duty.facing) = (Some(slot), None);
        if has_broken_off || self.transit.is_some() {
            duty.is_in_reach = false;
            if has_broken_off {
                self.end_detour();
            }
            return;
        }
        let (position, was_in_reach) = (self.pose.position, duty.is_in_reach);
        let offset = slot.position - position;
        let is_at_hand =
            from_world(offset).length_squared() < AT_HAND * AT_HAND && offset.y.abs() < STORY;
        if is_at_hand && duty.detour.is_none() {
            duty.is_in_reach = true;
        } else if !was_in_reach && self.goal.is_none() || is_turn() {
            self.look_for_slot(slot.position, navigation);
        }
        let gives_way =
            slot.velocity == Vec3::ZERO && self.pedestrian.traffic() == Traffic::GivingWay;
        if let Some(duty) = self.duty.as_mut().filter(|duty| duty.is_in_reach && !gives_way) {
            let intent = slot.approach(position, self.limits);
            (self.lead, duty.facing) = (Some(intent.velocity), intent.facing);
        }
    }

    /// Finds out whether it can walk straight to its slot, and has it take a path if not.
    fn look_for_slot(&mut self, slot: Vec3, navigation: &NavMeshSet) {
        let distance = self.pose.position.distance(slot);
        let ground = self.body.zip(mesh_for(navigation, self.clearance)).filter(|_| distance < FAR);
        let is_in_reach = ground.is_some_and(|(body, mesh)| {
            let left = mesh.walk_ray(body.location(), slot, &self.filter).end.offset_to(slot);
            from_world(left).length() < 0.1 && left.y.abs() < STORY
        });
        if is_in_reach {
            self.end_detour();
        }
        let Some(duty) = &mut self.duty else { return };
        duty.is_in_reach = is_in_reach;
        let drift = self.destination.distance(slot);
        let is_stale =
            drift > 0.5 + 0.15 * distance || drift > 0.05 && self.status == AgentStatus::Arrived;
        if !is_in_reach && (self.goal.is_none() || is_stale) {
            duty.detour = Some(Goal::point(slot).within(0.0));
            self.goal = duty.detour;
        }
    }
}
