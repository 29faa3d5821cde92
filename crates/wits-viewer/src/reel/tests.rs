//! Going back shows what was there, in a live game and in a recording.

use std::collections::BTreeMap;

use wits::trace::{Header, Record, Trace, Writer};
use wits::{AgentId, Controls, Vec3};
use wits_games::{Source, Subject};

use super::*;

fn load(name: &str, settings: &[(&str, &str)]) -> Subject {
    let settings: Vec<_> =
        settings.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Source::new(name, None).load(&settings).unwrap()
}

fn live(name: &str, settings: &[(&str, &str)]) -> Live {
    Live::start(load(name, settings), 0).unwrap()
}

fn go(live: &mut Live, tick: u64) -> u64 {
    assert!(live.seek(tick, None).unwrap());
    assert_eq!(live.moment().tick, tick);
    live.session().state_hash()
}

fn named(moment: &Moment, name: &str) -> AgentId {
    moment.actors().find(|actor| actor.name() == name).unwrap().id
}

fn place(live: &Live, name: &str) -> Vec3 {
    live.moment().actor(named(live.moment(), name)).unwrap().pose.unwrap().position
}

/// What the inspector and the scene show. Steering is left out, as its samples have a little slack.
fn shown(moment: &Moment) -> Vec<String> {
    let is_exact = |record: &&Record| {
        use Record::{
            Choice, Figure, Fixtures, Identity, Mind, Pose, Pressed, Query, Route, Stage, Step,
        };
        matches!(
            record,
            Choice(_)
                | Figure(_)
                | Fixtures(_)
                | Identity(_)
                | Mind(_)
                | Pose(_)
                | Pressed(_)
                | Query(_)
                | Route(_)
                | Stage(_)
                | Step(_)
        )
    };
    let records = moment.state.records().map(|(_, record)| record).filter(is_exact);
    let known = moment.actors().filter_map(|actor| moment.state.sensed(actor.id, moment.tick));
    let known = known.map(|it| {
        format!(
            "{:?}",
            it.contacts.iter().map(|it| (it.id, it.is_visible, it.position)).collect::<Vec<_>>()
        )
    });
    let lingering = format!(
        "{:?}",
        (
            moment.flights().collect::<Vec<_>>(),
            moment.departed().map(|it| it.id).collect::<Vec<_>>()
        )
    );
    records.map(|record| format!("{record:?}")).chain(known).chain([lingering]).collect()
}

#[test]
fn any_past_tick_is_shown_as_it_was_in_the_game_and_in_its_recording() {
    for name in ["siege", "keep", "tactics", "duel"] {
        let (mut live, mut pasts) = (live(name, &[]), BTreeMap::new());
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut writer =
            Writer::create(file.path(), &Header::new(name, 0, live.moment().rate)).unwrap();
        for tick in 1..=2000 {
            live.seek(tick, None).unwrap();
            writer
                .write(tick, live.session().traces().into_iter().flat_map(Trace::records))
                .unwrap();
            // Also just before, at and after a keyframe, and the end of a block of the file.
            if tick % 173 == 1 || (tick + 1) % 600 < 3 {
                pasts.insert(tick, (live.session().state_hash(), shown(live.moment())));
            }
        }
        writer.finish().unwrap();

        let mut recording = Recording::open(file.path()).unwrap();
        for (&tick, (hash, past)) in pasts.iter().rev().chain(&pasts) {
            assert_eq!(go(&mut live, tick), *hash, "{name} at {tick}");
            assert!(shown(live.moment()) == *past, "the live {name} at {tick}");
            assert!(recording.seek(tick, None).unwrap());
            assert!(shown(recording.moment()) == *past, "the recorded {name} at {tick}");
        }
        recording.collect_marks(true);
        let ticks = |marks: &Marks| {
            let tracks = marks.0.iter();
            tracks
                .map(|(kind, track)| (*kind, track.marks.iter().map(|it| it.tick).collect()))
                .collect::<Vec<(_, Vec<_>)>>()
        };
        assert_eq!(ticks(recording.marks()), ticks(live.marks()));
        assert!(
            live.marks().0.contains_key(&if name == "tactics" { "spotted" } else { "saw" }.into())
        );
    }
}

#[test]
fn the_past_replays_what_the_person_did_and_resuming_drops_it() {
    let (mut live, mut alone) = (live("keep", &[]), live("keep", &[]));
    go(&mut live, 130);
    let (guard, start) = (named(live.moment(), "guard"), place(&live, "guard"));
    live.give(Input::Drive(guard, Controls::moving(Vec3::NEG_X))).unwrap();
    go(&mut live, 200);
    assert!(place(&live, "guard").x < start.x - 1.0);
    live.give(Input::HandBack).unwrap();
    let played = go(&mut live, 400);
    assert_ne!(played, go(&mut alone, 400));

    go(&mut live, 150);
    assert_eq!(live.driven().map(|(agent, _)| agent), Some(guard));
    go(&mut live, 50);
    assert_eq!(go(&mut live, 400), played);

    go(&mut live, 100);
    live.resume().unwrap();
    assert_eq!(live.ticks(), 0..=100);
    assert_eq!(go(&mut live, 400), alone.session().state_hash());
}

#[test]
fn an_edit_applies_at_once_and_stays_after_going_back_and_resuming() {
    let mut live = live("siege", &[]);
    go(&mut live, 130);
    assert_eq!(live.edit(load("siege", &[("night", "true")])).unwrap(), None);
    let is_night = |live: &Live| live.moment().stage().unwrap().is_night;
    assert!(is_night(&live));
    go(&mut live, 60);
    assert!(!is_night(&live));
    live.resume().unwrap();
    assert!(is_night(&live));
    go(&mut live, 140);
    assert!(is_night(&live));
}

#[test]
fn an_edit_that_begins_another_game_plays_that_up_to_the_same_tick() {
    let smaller = [("squad_size", "7")];
    let mut edited = live("siege", &[]);
    go(&mut edited, 130);
    assert_eq!(edited.edit(load("siege", &smaller)).unwrap(), Some(130));
    assert_eq!(go(&mut edited, 130), go(&mut live("siege", &smaller), 130));
}

#[test]
fn a_scenarios_speeds_change_from_now_on_and_leave_the_past_alone() {
    let mut live = live("keep", &[]);
    let past = go(&mut live, 100);
    go(&mut live, 130);
    assert_eq!(live.edit(load("keep", &[("agents.intruder.speed", "0")])).unwrap(), None);
    go(&mut live, 200);
    let halted = place(&live, "intruder");
    go(&mut live, 260);
    assert_eq!(place(&live, "intruder"), halted);
    assert_eq!(go(&mut live, 100), past);
}

#[test]
fn only_a_real_edit_is_news_and_a_value_that_cannot_be_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("siege.json"), text).unwrap();
    save("{}");
    let (mut workshop, _) =
        Workshop::open(Source::new("siege", Some(folder.path().into())), Vec::new()).unwrap();
    let wait = |seconds: f32| std::thread::sleep(std::time::Duration::from_secs_f32(seconds));
    let next = |workshop: &mut Workshop| {
        (0..600)
            .find_map(|_| {
                workshop.news().or_else(|| {
                    wait(0.05);
                    None
                })
            })
            .unwrap()
    };
    wait(0.1);
    std::fs::File::options()
        .write(true)
        .open(folder.path().join("siege.json"))
        .unwrap()
        .set_modified(std::time::SystemTime::now())
        .unwrap();
    wait(0.6);
    workshop.set("ranged_share", Some("7".into()));
    assert!(matches!(next(&mut workshop), News::Refused(..)) && workshop.overrides().is_empty());
    save("{,}");
    assert!(matches!(next(&mut workshop), News::Broken(_)));
    save("{}");
    assert!(matches!(next(&mut workshop), News::Loaded(_)));
}

#[test]
fn a_game_waits_for_orders_and_shows_them_at_once() {
    let mut live = live("siege", &[]);
    live.give(Input::Command(true)).unwrap();
    live.seek(50, None).unwrap();
    let (prompt, before) = (live.prompt().unwrap(), live.moment().actor_count());
    assert!(live.give(Input::Order(prompt.parse("hire 99 0,6").unwrap())).is_err());
    live.give(Input::Order(prompt.parse("hire 3 0,6").unwrap())).unwrap();
    assert_eq!((live.moment().tick, live.moment().actor_count()), (0, before + 3));

    live.give(Input::Order(prompt.parse("hire 2 0,-6").unwrap())).unwrap();
    assert_eq!((live.undo_order().unwrap(), live.moment().actor_count()), (Some(0), before + 3));

    live.end_prompt();
    let hash = go(&mut live, 50);
    go(&mut live, 0);
    assert!(live.prompt().is_none());
    assert_eq!(go(&mut live, 50), hash);
}

#[test]
fn a_long_game_holds_only_so_many_keyframes_inputs_and_marks() {
    let mut live = live("keep", &[]);
    let early = go(&mut live, 777);
    go(&mut live, 30_000);
    assert!(live.held().0 <= 96, "{:?}", live.held());
    assert_eq!(go(&mut live, 777), early);

    let guard = named(live.moment(), "guard");
    for tick in 778..8000 {
        live.give(Input::Drive(guard, Controls::moving(Vec3::X.rotate_y(tick as f32 / 50.0))))
            .unwrap();
        live.seek(tick, None).unwrap();
    }
    let (first, last) = (*live.ticks().start(), live.session().state_hash());
    assert!(first > 5000 && live.held().1 < 2500, "from {first}: {:?}", live.held());
    live.seek(0, None).unwrap();
    assert_eq!(live.moment().tick, first);
    assert_eq!(go(&mut live, 7999), last);

    let mut marks = Marks::default();
    let event = Record::Event(wits::trace::Event::new("tock".into(), None));
    (0..100_000).for_each(|tick| marks.note(tick, &event, |_| String::new()));
    let kept = &marks.0[&"tock".into()].marks;
    assert!((200..=400).contains(&kept.len()) && kept[kept.len() - 1].tick > 99_000);
}

#[test]
fn a_figure_is_drawn_between_its_last_two_poses() {
    let mut live = live("keep", &[]);
    go(&mut live, 59);
    let before = place(&live, "intruder");
    go(&mut live, 60);
    let (moment, after) = (live.moment(), place(&live, "intruder"));
    let drawn = |blend| {
        Vec3::from(
            moment
                .actor(named(moment, "intruder"))
                .unwrap()
                .place(moment, blend)
                .unwrap()
                .translation,
        )
    };
    assert!(before.distance(after) > 0.02);
    assert!(
        [0.0, 0.25, 1.0]
            .into_iter()
            .all(|blend| drawn(blend).distance(before.lerp(after, blend)) < 1e-5)
    );
}
