//! The bus delivers each event once, in a fixed order, to each of its subscribers.

use wits_core::{Bus, Random, Subscriber, stored};

#[test]
fn subscribers_read_what_a_sorted_list_says_across_saves() {
    for seed in 0..100 {
        let (mut random, mut bus, mut tick) = (Random::new(seed), Bus::new(), 0);
        // Events are numbered as they are sent. Each reader has the tick up to which it has read.
        let mut sent: Vec<(u64, u32)> = Vec::new();
        let mut readers: Vec<(Subscriber, u64)> = Vec::new();
        let due = |sent: &[(u64, u32)], after: u64, until: u64| -> Vec<u32> {
            let mut sorted = sent.to_vec();
            sorted.retain(|(due, _)| (after + 1..=until).contains(due));
            sorted.sort_unstable();
            sorted.into_iter().map(|(_, event)| event).collect()
        };
        for event in 0..300 {
            let reader = random.below(readers.len() as u32) as usize;
            match random.below(12) {
                0 => readers.push((bus.subscribe(), tick)),
                1 if !readers.is_empty() => bus.unsubscribe(readers.remove(reader).0),
                2 | 3 if !readers.is_empty() => {
                    let (subscriber, since) = &mut readers[reader];
                    let read: Vec<u32> = bus.read(*subscriber).copied().collect();
                    assert_eq!(read, due(&sent, std::mem::replace(since, tick), tick));
                }
                4 => bus = stored::unpack(&stored::pack(&bus).unwrap()).unwrap(),
                5..=7 => {
                    bus.advance();
                    tick += 1;
                    assert_eq!(
                        bus.current().copied().collect::<Vec<_>>(),
                        due(&sent, tick - 1, tick)
                    );
                }
                _ => {
                    let delay = random.below(5).into();
                    bus.send_after(delay, event);
                    sent.push((tick + delay.max(1), event));
                }
            }
            assert_eq!(bus.has_waiting(), sent.iter().any(|&(due, _)| due > tick));
        }
    }
}

#[test]
fn event_is_dropped_once_every_subscriber_has_read_it_or_left() {
    let (mut bus, event) = (Bus::new(), std::rc::Rc::new("horn"));
    let (quick, slow) = (bus.subscribe(), bus.subscribe());
    bus.send(event.clone());
    bus.advance();
    assert_eq!(bus.read(quick).len(), 1);
    bus.advance();
    assert_eq!(std::rc::Rc::strong_count(&event), 2);
    bus.unsubscribe(slow);
    bus.advance();
    assert_eq!(std::rc::Rc::strong_count(&event), 1);
}

#[test]
fn subscriber_that_has_left_reads_nothing_and_takes_nothing_from_a_new_one() {
    let mut bus = Bus::new();
    let gone = bus.subscribe();
    bus.unsubscribe(gone);
    let new = bus.subscribe();
    bus.send(1);
    bus.advance();
    bus.unsubscribe(gone);
    assert_eq!([gone, new].map(|subscriber| bus.read(subscriber).len()), [0, 1]);
}

#[test]
fn event_with_the_longest_delay_stays_on_its_way() {
    let mut bus = Bus::new();
    bus.advance();
    bus.send_after(u64::MAX, 1);
    bus.advance();
    assert!(bus.has_waiting() && bus.current().len() == 0);
}
