//! One target's attackers under one set of rules, from tick to tick.

use serde::{Deserialize, Serialize};
use wits_core::trace::{Event, Record, Trace};
use wits_core::{AgentId, Name, TickRate, Vec2, Vec3, planar};
use wits_nav::NavMesh;

use super::places::{Places, Site};
use super::seating::Scratch;
use super::{Post, Standing, TurnRules};
use crate::Footprint;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ring {
    pub(super) rules: TurnRules,
    pub(super) places: Places,
    /// Sorted by id.
    pub(super) members: Vec<Member>,
    tickets: u64,
    /// Whether someone may get another place.
    pub(super) is_unsettled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) id: AgentId,
    /// The line is in the order of these.
    pub(super) ticket: u64,
    /// Where it was last seen; `None` until the first step.
    pub(super) position: Option<Vec3>,
    /// `None` if it can reach no slot.
    pub(super) side: Option<u32>,
    pub(super) place: Option<u32>,
    /// From the target's center.
    via: Option<Vec3>,
    pub(super) ahead: u32,
    pub(super) turn: Option<Turn>,
    /// As it was after the last step.
    told: Option<Standing>,
}

/// The holding of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    pub(super) given: u64,
    /// When it first stood in the slot.
    pub(super) arrived: Option<u64>,
    pub(super) is_there: bool,
}

impl Member {
    fn standing(&self) -> Standing {
        match self.turn {
            Some(Turn { is_there: true, .. }) => Standing::Attacking,
            Some(_) => Standing::Approaching,
            None if self.side.is_some() => Standing::Waiting,
            None => Standing::Blocked,
        }
    }
}

/// What all rings share in one step.
pub(super) struct Moment<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) position_of: &'a dyn Fn(AgentId) -> Option<Vec3>,
    pub(super) rate: TickRate,
    pub(super) tick: u64,
    /// Whether this is one of the ticks in which it looks at everyone, and not only at the slots.
    pub(super) is_review: bool,
}

impl Ring {
    pub(super) fn new(rules: TurnRules) -> Self {
        Self {
            rules,
            places: Places::default(),
            members: Vec::new(),
            tickets: 0,
            is_unsettled: true,
        }
    }

    pub(super) fn find(&self, id: AgentId) -> Result<usize, usize> {
        self.members.binary_search_by_key(&id, |member| member.id)
    }

    pub(super) fn join(&mut self, id: AgentId) {
        let Err(index) = self.find(id) else { return };
        let (position, side, place, via, turn, told) = Default::default();
        let member = Member { id, ticket: 0, position, side, place, via, ahead: 0, turn, told };
        self.members.insert(index, member);
        self.send_to_back(index);
    }

    pub(super) fn leave(&mut self, index: usize) {
        self.unseat(index);
        self.members.remove(index);
    }

    pub(super) fn send_to_back(&mut self, index: usize) {
        self.unseat(index);
        self.tickets = self.tickets.wrapping_add(1);
        self.members[index].ticket = self.tickets;
    }

    /// Frees a member's place. It keeps its ticket.
    pub(super) fn unseat(&mut self, index: usize) {
        let member = &mut self.members[index];
        if let Some(place) = member.place.take().and_then(|it| self.places.all.get_mut(it as usize))
        {
            place.is_taken = false;
        }
        (member.turn, member.via, self.is_unsettled) = (None, None, true);
    }

    /// The ground of a member's place, from the target's center.
    pub(super) fn offset_of(&self, member: &Member) -> Option<Vec3> {
        Some(self.places.all.get(member.place? as usize)?.ground?.offset)
    }

    pub(super) fn post(
        &self,
        target: AgentId,
        footprint: &Footprint,
        member: &Member,
    ) -> Option<Post> {
        let own = member.position?;
        let position = self.offset_of(member).map_or(own, |offset| footprint.center() + offset);
        let place = member.place.and_then(|place| self.places.all.get(place as usize));
        Some(Post {
            target,
            standing: member.standing(),
            ahead: member.ahead,
            position,
            next: member.via.map_or(position, |via| footprint.center() + via),
            aim: place
                .map_or_else(|| footprint.nearest(own), |place| footprint.at(place.beside.aim)),
        })
    }

    pub(super) fn step(&mut self, footprint: &Footprint, now: &Moment<'_>, scratch: &mut Scratch) {
        let rules = self.rules;
        let site = Site { mesh: now.mesh, footprint, rules: &rules };
        let is_surveyed = self.places.is_outdated(site, now.is_review);
        if is_surveyed {
            self.places.survey(site);
            self.is_unsettled = true;
        }
        self.watch_slots(footprint, now);
        if self.is_unsettled || now.is_review {
            for member in &mut self.members {
                member.position = (now.position_of)(member.id).or(member.position);
            }
            if self.is_unsettled || self.members.iter().any(|it| !self.is_in_place(footprint, it)) {
                self.settle(site, is_surveyed, now.tick, scratch);
            }
            for index in 0..self.members.len() {
                let way = self.way_of(footprint, &self.members[index]);
                self.members[index].via =
                    way.and_then(|[from, to]| self.places.way_around(site, from, to));
            }
        }
    }

    /// Where a member is and where its place is, from the target's center.
    pub(super) fn way_of(&self, footprint: &Footprint, member: &Member) -> Option<[Vec2; 2]> {
        Some([footprint.offset_of(member.position?), planar::from_world(self.offset_of(member)?)])
    }

    fn is_in_place(&self, footprint: &Footprint, member: &Member) -> bool {
        self.way_of(footprint, member)
            .is_some_and(|[from, to]| from.distance(to) <= self.rules.spacing)
    }

    /// Notes who stands in a slot, and ends the turns that are out of time.
    fn watch_slots(&mut self, footprint: &Footprint, now: &Moment<'_>) {
        let TurnRules { spacing, turn: length, patience, .. } = self.rules;
        let has_passed = |seconds: f32, since: u64| {
            seconds > 0.0 && now.tick.saturating_sub(since) >= now.rate.ticks_in(seconds)
        };
        // A turn ends only for the sake of someone who can take the slot, and one for each.
        // Each that ends also adds one to the line.
        let mut ended = 0;
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            let Some(mut turn) = member.turn else { continue };
            member.position = (now.position_of)(member.id).or(member.position);
            // One who is there may be jostled a little before it has to walk back.
            let slack = if turn.is_there { spacing } else { 0.5 * spacing };
            let way = self.way_of(footprint, &self.members[index]);
            turn.is_there = way.is_some_and(|[from, to]| from.distance(to) <= slack);
            turn.arrived = turn.arrived.or(turn.is_there.then_some(now.tick));
            self.members[index].turn = Some(turn);

            let is_over =
                turn.arrived.map_or(has_passed(patience, turn.given), |at| has_passed(length, at));
            if is_over && self.heirs(footprint, index) > 2 * ended {
                self.send_to_back(index);
                ended += 1;
            }
        }
    }

    /// Tells a trace whose standing has changed.
    pub(super) fn explain(&mut self, target: AgentId, mut trace: Option<&mut Trace>) {
        for member in self.members.iter_mut().filter(|member| member.position.is_some()) {
            let standing = member.standing();
            let is_news = member.told.replace(standing) != Some(standing);
            let Some(trace) = trace.as_deref_mut().filter(|_| is_news) else { continue };
            let (kind, detail) = match standing {
                Standing::Attacking => ("took_turn", String::new()),
                Standing::Approaching => ("heads_for_slot", String::new()),
                Standing::Waiting => ("waits_turn", format!("{} ahead", member.ahead)),
                Standing::Blocked => ("no_slot", "none has ground that it can reach".to_owned()),
            };
            let mut event = Event::new(Name::new(kind), Some(member.id));
            (event.other, event.detail) = (Some(target), detail);
            trace.push(Record::Event(event));
        }
    }
}
