//! Visits every agent, neighbors one after another, and on several threads when they are many.
//!
//! Neighbors read the same polygons and the same part of the crowd, which are then still in the cache.
//! The order is scratch: a visit writes only to its own agent, so it never shows in a result.

use wits_core::{AgentId, Arena, ArenaPart, Vec3};

use super::id_of;
use super::walker::Walker;

/// The order is renewed after so many rounds, in which agents walk a few meters.
const LIFETIME: u32 = 64;
/// The meters across one strip of the ground. Strips are gone through from end to end.
const STRIP: f32 = 8.0;
/// Fewer agents than this are not worth waking a thread for.
#[cfg(feature = "parallel")]
const LEAST_SHARE: usize = 192;

#[derive(Debug, Default)]
pub(super) struct Round {
    /// One for each slot. Each thread's share is sorted alone, with places of its own.
    order: Vec<Entry>,
    /// How often the agents were halved to make those shares.
    halvings: u32,
    age: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// Where the agent was that is visited in this turn, and its place in the share.
    turn: (u32, u32),
    /// Whether the agent whose place this is was marked.
    is_marked: bool,
}

impl Round {
    /// Gives the places, in order, of the agents for which `visit` returned true.
    pub(super) fn make(
        &mut self,
        agents: &mut Arena<Walker>,
        visit: &(dyn Fn(AgentId, &mut Walker) -> bool + Sync),
    ) -> impl Iterator<Item = usize> + use<'_> {
        let part = agents.part_mut();
        let halvings = halvings(part.slots());
        let is_stale =
            self.age >= LIFETIME || (self.order.len(), self.halvings) != (part.slots(), halvings);
        self.order.resize(part.slots(), Entry::default());
        (self.halvings, self.age) = (halvings, if is_stale { 0 } else { self.age + 1 });
        share_out(part, &mut self.order, halvings, &|mut part, order| {
            if is_stale {
                sort(&mut part, order);
            }
            go_through(&mut part, order, visit);
        });
        self.order.iter().enumerate().filter(|(_, entry)| entry.is_marked).map(|(place, _)| place)
    }
}

/// A few shares for each thread even out their work.
#[cfg(feature = "parallel")]
fn halvings(slots: usize) -> u32 {
    match (slots / LEAST_SHARE).checked_ilog2() {
        Some(most @ 1..) if rayon::current_num_threads() > 1 => {
            most.min((4 * rayon::current_num_threads()).ilog2())
        }
        _ => 0,
    }
}

#[cfg(not(feature = "parallel"))]
fn halvings(_: usize) -> u32 {
    0
}

fn share_out(
    part: ArenaPart<'_, Walker>,
    order: &mut [Entry],
    halvings: u32,
    work: &(impl Fn(ArenaPart<'_, Walker>, &mut [Entry]) + Sync),
) {
    match halvings.checked_sub(1) {
        #[cfg(feature = "parallel")]
        Some(left) => {
            let (first, second) = part.halves();
            let (before, after) = order.split_at_mut(first.slots());
            rayon::join(
                || share_out(first, before, left, work),
                || share_out(second, after, left, work),
            );
        }
        _ => work(part, order),
    }
}

fn sort(part: &mut ArenaPart<'_, Walker>, order: &mut [Entry]) {
    let key = |position: Vec3| {
        let [strip, along] = [position.z / STRIP, position.x].map(|it| it.floor() as i32 as u32);
        strip << 16 | along & 0xffff
    };
    for (place, entry) in order.iter_mut().enumerate() {
        entry.turn =
            (part.at(place).map_or(0, |(_, walker)| key(walker.pose.position)), place as u32);
    }
    order.sort_unstable_by_key(|entry| entry.turn);
}

fn go_through(
    part: &mut ArenaPart<'_, Walker>,
    order: &mut [Entry],
    visit: impl Fn(AgentId, &mut Walker) -> bool,
) {
    for turn in 0..order.len() {
        let [place, next, after] = [turn, turn + 1, turn + 2]
            .map(|turn| order.get(turn).map_or(usize::MAX, |entry| entry.turn.1 as usize));
        part.prefetch(after);
        if let Some((_, next)) = part.at(next) {
            next.follower.prefetch();
        }
        order[place].is_marked =
            part.at(place).is_some_and(|(it, walker)| visit(id_of(it), walker));
    }
}
