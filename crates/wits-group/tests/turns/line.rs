//! Who attacks, and who is next.

use wits_core::trace::{Record, Trace};
use wits_core::{ErrorKind, Vec3, state_hash};
use wits_group::{Footprint, Standing, TurnRules};

use crate::yard::{MIDDLE, TARGET, Yard, at, id};

#[test]
fn no_more_than_the_limit_attack_and_the_rest_wait_spread_out() {
    let mut yard = Yard::with_hero();
    yard.send(60, at(30.0, 10.0), TurnRules::default().limit(3));
    yard.run(15);
    assert_eq!(yard.those(Standing::Attacking), [0, 1, 2]);
    assert_eq!(yard.those(Standing::Waiting).len(), 57);
    assert!(yard.closest_pair() >= 0.999, "{}", yard.closest_pair());
    for (post, body) in yard.posts().iter().zip(yard.bodies.values()).skip(3) {
        assert!(body.distance(post.position) < 1e-3 && body.distance(MIDDLE) >= 3.39);
    }
    let distances: Vec<f32> = yard.bodies.values().map(|body| body.distance(MIDDLE)).collect();
    assert!(distances.is_sorted_by(|a, b| *a <= b + 1e-3), "the earlier wait nearer");
}

#[test]
fn they_step_in_as_slots_come_free_in_the_order_in_which_they_joined() {
    let mut yard = Yard::with_hero();
    for attacker in [4, 2, 0, 3, 1] {
        yard.bodies.insert(id(attacker), at(28.0 + attacker as f32, 24.0));
        yard.turns.join(id(attacker), TARGET, &TurnRules::default().limit(1)).unwrap();
    }
    yard.run(3);
    assert_eq!(yard.turns.post(id(3)).unwrap().ahead, 2);
    for attacker in [4, 2, 0, 3, 1] {
        assert_eq!(yard.those(Standing::Attacking), [attacker]);
        yard.turns.remove(id(attacker));
        yard.run(3);
    }
    assert_eq!(yard.turns.attackers_of(TARGET), 0);
}

#[test]
fn turns_go_round_when_their_time_runs_out() {
    let mut yard = Yard::with_hero();
    yard.send(3, at(30.0, 25.0), TurnRules::default().limit(1).turn(2.0));
    let mut attackers = Vec::new();
    for _ in 0..1200 {
        yard.step();
        attackers.extend(yard.those(Standing::Attacking));
    }
    let turns: Vec<_> = attackers.chunk_by(u64::eq).map(|turn| (turn[0], turn.len())).collect();
    assert_eq!(turns[..6], [0, 1, 2, 0, 1, 2].map(|attacker| (attacker, 120)));
}

#[test]
fn a_turn_goes_on_while_nobody_waits_and_one_waiter_ends_only_one() {
    let mut yard = Yard::with_hero();
    yard.send(3, at(30.0, 27.0), TurnRules::default().limit(3).turn(1.0));
    yard.run(2);
    for _ in 0..300 {
        yard.step();
        assert_eq!(yard.those(Standing::Attacking), [0, 1, 2]);
    }
    yard.send(1, at(30.0, 20.0), TurnRules::default());
    yard.step();
    yard.step();
    assert_eq!([Standing::Attacking, Standing::Approaching].map(|it| yard.those(it).len()), [2, 1]);
}

#[test]
fn one_who_never_comes_loses_its_slot() {
    let mut yard = Yard::with_hero();
    yard.send(2, at(30.0, 25.0), TurnRules::default().limit(1).patience(3.0));
    for _ in 0..300 {
        yard.bodies.insert(id(0), at(5.0, 5.0));
        yard.step();
    }
    assert_eq!(yard.those(Standing::Attacking), [1]);
}

#[test]
fn passing_goes_to_the_back_and_joining_again_changes_nothing() {
    let (mut yard, rules) = (Yard::with_hero(), TurnRules::default().limit(1));
    yard.send(3, at(30.0, 25.0), rules);
    yard.run(2);
    yard.turns.pass(id(0));
    yard.turns.join(id(1), TARGET, &rules).unwrap();
    yard.run(2);
    assert_eq!(yard.those(Standing::Attacking), [1]);
    assert_eq!(yard.turns.post(id(0)).unwrap().ahead, 1);
}

#[test]
fn each_ring_has_its_own_slots_and_limit() {
    let mut yard = Yard::with_hero();
    yard.send(4, at(30.0, 15.0), TurnRules::default().limit(2));
    yard.send(4, at(30.0, 10.0), TurnRules::default().ring("archers").limit(3).distance(10.0));
    yard.run(6);
    assert_eq!(yard.those(Standing::Attacking), [0, 1, 4, 5, 6]);
    assert!((yard.bodies[&id(5)].distance(MIDDLE) - 10.4).abs() < 1e-3);
}

#[test]
fn a_removed_target_frees_its_attackers_and_bad_input_is_an_error() {
    let (mut yard, rules) = (Yard::with_hero(), TurnRules::default());
    yard.send(2, at(30.0, 25.0), rules);
    yard.step();
    let error = yard.turns.join(id(0), TARGET, &rules.spacing(0.0)).unwrap_err();
    assert_eq!(error.message(), "spacing is 0, but must be from 0.1 to 100");
    assert!(yard.turns.move_target(TARGET, Vec3::NAN).is_err());
    assert!(yard.turns.set_target(TARGET, Footprint::outline([], 0.0)).is_err());
    assert_eq!(yard.turns.join(id(0), id(7), &rules).unwrap_err().kind(), ErrorKind::StaleHandle);
    assert_eq!(yard.posts().len(), 2);
    yard.turns.remove(TARGET);
    assert!(yard.turns.post(id(0)).is_none() && yard.turns.target_of(id(1)).is_none());
}

#[test]
fn saved_turns_go_on_as_those_that_were_not() {
    let mut yard = Yard::with_hero();
    yard.send(20, at(30.0, 20.0), TurnRules::default().limit(3).turn(1.0));
    yard.run(2);
    let mut loaded = yard.clone();
    loaded.turns = serde_json::from_str(&serde_json::to_string(&yard.turns).unwrap()).unwrap();
    [&mut yard, &mut loaded].into_iter().for_each(|yard| yard.run(8));
    assert_eq!(state_hash(&yard.bodies), state_hash(&loaded.bodies));
}

#[test]
fn the_trace_says_who_waits_and_behind_how_many() {
    let (mut yard, mut trace) = (Yard::with_hero(), Trace::new());
    yard.send(3, at(30.0, 25.0), TurnRules::default().limit(1));
    (0..2).for_each(|_| {
        yard.turns.step(&yard.mesh, |id| yard.bodies.get(&id).copied(), Some(&mut trace))
    });
    let told = trace.records().iter().map(|record| match record {
        Record::Event(event) => format!("{} {}", event.kind, event.detail),
        _ => String::new(),
    });
    assert!(told.eq(["heads_for_slot ", "waits_turn 0 ahead", "waits_turn 1 ahead"]));
}

#[test]
fn a_steady_tick_allocates_nothing_while_turns_go_round_and_the_target_moves() {
    let mut yard = Yard::with_hero();
    yard.send(30, at(30.0, 20.0), TurnRules::default().limit(3).turn(1.0));
    let mut second = |start: u32| {
        for tick in start..start + 600 {
            yard.turns.move_target(TARGET, MIDDLE + Vec3::X * tick as f32 / 100.0).unwrap();
            yard.step();
        }
    };
    second(0);
    assert_eq!(allocation_counter::measure(|| second(600)).count_total, 0);
}
