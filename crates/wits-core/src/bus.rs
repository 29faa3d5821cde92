use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Arena, Handle};

/// Carries events of one type from senders to subscribers, in a fixed order: by the tick in which
/// they are due, and then as they were sent. It is plain state, so events on their way are saved.
///
/// ```
/// use wits_core::Bus;
///
/// #[derive(Debug, PartialEq)]
/// enum News { Horn, Gate(u32) }
///
/// let mut bus = Bus::new();
/// let captain = bus.subscribe();
/// bus.send_after(2, News::Horn);
/// bus.send(News::Gate(7));
///
/// bus.advance();
/// assert!(bus.current().eq(&[News::Gate(7)]));
/// bus.advance();
/// assert!(bus.read(captain).eq(&[News::Gate(7), News::Horn]));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bus<E> {
    tick: u64,
    /// In order of delivery, each with the tick in which it is due.
    waiting: VecDeque<(u64, E)>,
    /// This tick's events, after the earlier ones that some subscriber has yet to read.
    delivered: VecDeque<E>,
    /// How many events have been dropped from the front of `delivered`.
    dropped: u64,
    /// The number of this tick's first event.
    current: u64,
    /// For each subscriber, the number of the next event for it to read.
    cursors: Arena<u64>,
}

/// One reader of a [`Bus`]. The bus keeps each event until all its subscribers have read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Subscriber(Handle<u64>);

impl<E> Default for Bus<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> Bus<E> {
    /// A bus with no events.
    pub fn new() -> Self {
        let (waiting, delivered) = (VecDeque::new(), VecDeque::new());
        Self { tick: 0, waiting, delivered, dropped: 0, current: 0, cursors: Arena::new() }
    }

    /// Sends an event, which is delivered in the next tick.
    pub fn send(&mut self, event: E) {
        self.send_after(1, event);
    }

    /// Sends an event, which is delivered so many ticks from now, and at the soonest in the next.
    pub fn send_after(&mut self, ticks: u64, event: E) {
        let due = self.tick.saturating_add(ticks.max(1));
        self.waiting.insert(self.waiting.partition_point(|(other, _)| *other <= due), (due, event));
    }

    /// Starts the next tick, and delivers what is due in it.
    pub fn advance(&mut self) {
        self.current = self.end();
        let oldest_unread = self.cursors.values().copied().fold(self.current, u64::min);
        let read = self.place_of(oldest_unread);
        self.delivered.drain(..read);
        self.dropped = self.dropped.saturating_add(read as u64);

        self.tick = self.tick.saturating_add(1);
        let due = self.waiting.partition_point(|(due, _)| *due <= self.tick);
        self.delivered.extend(self.waiting.drain(..due).map(|(_, event)| event));
    }

    /// The events that were delivered in this tick.
    pub fn current(&self) -> impl ExactSizeIterator<Item = &E> + Clone {
        self.delivered.range(self.place_of(self.current)..)
    }

    /// Whether any event is still on its way.
    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Adds a reader of all events that are delivered from the next tick on.
    pub fn subscribe(&mut self) -> Subscriber {
        Subscriber(self.cursors.insert(self.end()))
    }

    /// Removes a reader, so that no events are kept for it.
    pub fn unsubscribe(&mut self, subscriber: Subscriber) {
        self.cursors.remove(subscriber.0);
    }

    /// The events that have been delivered since a subscriber last read, however long ago that was.
    pub fn read(&mut self, subscriber: Subscriber) -> impl ExactSizeIterator<Item = &E> {
        let end = self.end();
        let cursor = self.cursors.get_mut(subscriber.0);
        let next = cursor.map_or(end, |cursor| std::mem::replace(cursor, end));
        self.delivered.range(self.place_of(next)..)
    }

    fn end(&self) -> u64 {
        self.dropped.saturating_add(self.delivered.len() as u64)
    }

    fn place_of(&self, number: u64) -> usize {
        number.saturating_sub(self.dropped).min(self.delivered.len() as u64) as usize
    }
}
