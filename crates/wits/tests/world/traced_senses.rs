//! A trace holds little of the senses, and still says at every tick what each agent knew and missed.

use std::collections::BTreeSet;

use wits::prelude::*;
use wits::trace::{Header, Reader, Record, Sensed, State, UnseenReason, Writer};

use crate::scene::{WINDING, at, level, mesh, view};

/// Sixty agents of three teams and none, who wander, shout and tell each other what they see.
fn crowd(ray_budget: u32) -> (World, Vec<AgentId>) {
    let mut settings = WorldSettings::default();
    settings.ray_budget = ray_budget;
    let mut world = World::with_settings(mesh(&WINDING), &settings).unwrap();
    world.set_level(&level(&WINDING));
    world.set_relation("red", "green", Relation::Friendly);
    let json = r#"{"do": [{"wander": 9, "pace": 1}, {"make_noise": "shout", "range": 5}]}"#;
    let rover = Library::new(Registry::<()>::with_builtins()).parse("rover.json", json).unwrap();
    let mut random = Random::new(3);
    let ids = (0..60).map(|number| {
        let mut senses = Senses::default();
        (senses.sight_range, senses.memory_time) = (random.range(6.0, 15.0), 1.5);
        (senses.share_range, senses.notices_neutrals) = (4.0, number % 3 > 0);
        let agent = Agent::at(at(random.range(1.0, 39.0), random.range(1.0, 39.0)));
        let team = ["red", "green", "blue"].get(number % 4);
        let agent = team.into_iter().fold(agent, |agent, &team| agent.team(team));
        let id = world.spawn(agent.senses(senses).behavior(&rover)).unwrap();
        world.set_visibility(id, if number % 7 == 0 { 0.4 } else { 1.0 }).unwrap();
        id
    });
    let ids = ids.collect();
    (world, ids)
}

/// Agents sense before they move, so the poses are those of the world before the step.
#[track_caller]
fn assert_tells(sensed: &Sensed, before: &World, after: &World, has_all_rays: bool) {
    let (body, agent) = (view(before, sensed.agent), view(after, sensed.agent));
    let (senses, is_close) = (agent.senses().unwrap(), |a: f32, b: f32| (a - b).abs() < 1e-3);
    assert_eq!(
        (sensed.contacts.len(), sensed.noises.len()),
        (agent.contacts().len(), agent.noises().len())
    );
    for (told, real) in sensed.contacts.iter().zip(agent.contacts()) {
        assert_eq!(
            (told.id, told.is_visible, &*told.relation),
            (real.id, real.is_visible, real.relation.name())
        );
        assert!(is_close(told.confidence, real.confidence));
        if has_all_rays || !real.is_visible {
            assert!(
                told.position == real.position && is_close(told.age, real.age),
                "{told:?} {real:?}"
            );
        }
    }
    assert!(
        sensed.noises.iter().zip(agent.noises()).all(|(told, real)| is_close(told.age, real.age))
    );
    for other in before.agents().filter(|other| other.id() != body.id()) {
        let offset = other.position() - body.position();
        let told = sensed.unseen.iter().find(|unseen| unseen.id == other.id());
        let is_seen = agent.contact(other.id()).is_some_and(|contact| contact.is_visible);
        assert_eq!(told.is_some(), !is_seen && offset.length() <= 2.0 * senses.sight_range);
        let Some(told) = told else { continue };
        let error = (told.awareness - agent.awareness(other.id())).abs();
        assert!(error < if has_all_rays { 0.021 } else { 0.3 }, "{told:?} is {error} off");
        let is_ignored = match before.relation(body.id(), other.id()).unwrap() {
            Relation::Neutral => !senses.notices_neutrals,
            relation => relation == Relation::Friendly,
        };
        let is_near = offset.length() <= senses.near_radius;
        let eye = Vec3::Y * 1.6;
        let reason = match () {
            _ if told.reason == UnseenReason::Reacting && told.awareness == 1.0 => continue,
            _ if is_ignored => UnseenReason::Ignored,
            _ if offset.length() > senses.sight_range => UnseenReason::OutOfRange,
            _ if offset.length() > senses.sight_range * other.visibility() && !is_near => {
                UnseenReason::Concealed
            }
            _ if (body.rotation() * Vec3::NEG_Z).dot(offset.normalize()) < 0.5 && !is_near => {
                UnseenReason::OutsideView
            }
            _ if !has_all_rays && told.reason != UnseenReason::Blocked => continue,
            _ if after.geometry().is_clear(body.position() + eye, other.position() + eye) => {
                UnseenReason::BuildingAwareness
            }
            _ => UnseenReason::Blocked,
        };
        assert_eq!(told.reason, reason, "{told:?} at tick {}", after.tick());
    }
}

#[test]
fn a_recording_says_at_any_tick_why_each_body_is_unseen_also_after_changes_and_a_restore() {
    for (ray_budget, reason_count) in [(2000, 7), (30, 8)] {
        let (mut world, ids) = crowd(ray_budget);
        world.set_tracing(true);
        let mut writer = Writer::new(Vec::new(), &Header::default()).unwrap();
        let (mut pasts, mut snapshot) = (Vec::new(), world.snapshot());
        for tick in 1..=400 {
            match tick {
                100 => snapshot = world.snapshot(),
                120 => world.despawn(ids[5]).unwrap(),
                140 => world.set_team(ids[6], "red").unwrap(),
                160 => world.set_senses(ids[7], None).unwrap(),
                180 => world.set_relation("red", "blue", Relation::Neutral),
                250 => world.restore(&snapshot),
                _ => {}
            }
            let before = (tick % 10 < 2).then(|| world.clone());
            world.step();
            writer.write(tick, world.trace().unwrap().records()).unwrap();
            pasts.extend(before.map(|before| (tick, before, world.clone())));
        }
        let mut reader = Reader::from_bytes(writer.finish().unwrap()).unwrap();
        let mut reasons = BTreeSet::new();
        for (tick, before, after) in pasts {
            let state = reader.state_at(tick).unwrap();
            for agent in after.agents() {
                let sensed = state.sensed(agent.id(), tick);
                assert_eq!(sensed.is_some(), agent.senses().is_some());
                let Some(sensed) = sensed else { continue };
                assert_tells(&sensed, &before, &after, ray_budget > 1000);
                reasons.extend(sensed.unseen.iter().map(|unseen| unseen.reason.describe()));
            }
        }
        assert_eq!(reasons.len(), reason_count, "{reasons:?}");
    }
}

#[test]
fn a_crowd_with_senses_takes_a_few_poses_worth_of_bytes() {
    let (mut world, ids) = crowd(2000);
    world.set_tracing(true);
    let mut writer = Writer::new(Vec::new(), &Header::default()).unwrap();
    for tick in 1..=300 {
        world.step();
        writer.write(tick, world.trace().unwrap().records()).unwrap();
    }
    let bytes = writer.finish().unwrap().len() / (300 * ids.len());
    assert!(bytes < 150, "{bytes} bytes for an agent in a tick");
}

#[test]
fn only_chosen_agents_are_followed_and_as_fully_as_ever() {
    let (mut whole, ids) = crowd(2000);
    let mut narrow = whole.clone();
    narrow.set_traced_agents(Some(&[ids[9], ids[2]]));
    let mut states = [State::new(), State::new()];
    for tick in 1..=200 {
        if tick == 100 {
            narrow.set_traced_agents(Some(&[ids[2], ids[4]]));
        }
        for (world, state) in [&mut whole, &mut narrow].into_iter().zip(&mut states) {
            world.set_tracing(true);
            world.step();
            for record in world.trace().unwrap().records() {
                state.apply(tick, record);
            }
        }
        let [whole, narrow] = &states;
        // Steering is sampled only where many are followed.
        let is_exact = |(_, record): &(u64, &Record)| !matches!(record, Record::Steering(_));
        assert!(whole.of(ids[2]).filter(is_exact).eq(narrow.of(ids[2]).filter(is_exact)));
        assert_eq!(whole.sensed(ids[2], tick), narrow.sensed(ids[2], tick));
        let is_plain = |record: &Record| {
            matches!(record, Record::Identity(_) | Record::Pose(_) | Record::Appearance(_))
        };
        let followed = ids.iter().filter(|&&id| !narrow.of(id).all(|(_, record)| is_plain(record)));
        assert!(followed.eq([&ids[2], &ids[if tick < 100 { 9 } else { 4 }]]));
        assert!(ids.iter().all(|&id| narrow.of(id).count() >= 3));
    }
    assert_eq!(whole.state_hash(), narrow.state_hash());
}
