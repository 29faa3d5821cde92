use wits::trace::{Fate, Record};
use wits::{Compass, Quat};

use super::*;

/// What the knight does about one heavy blow on each of some seeds, and the dodges that were blocked.
fn answers(solids: &[Solid], others: &[[f32; 2]]) -> Vec<String> {
    let options = sturdy().set("sword_knight.speed", 0.5);
    let places = [&[[0.0, 0.0], [0.0, -2.0]], others].concat();
    let answer = |seed| {
        let mut duel = scene(&options, solids, &places, seed);
        (2..places.len()).for_each(|place| duel.hold(place, Controls::default()));
        // It has noticed the player before the blow begins, and has had no time to begin one of its own.
        duel.hold(1, Controls::default());
        duel.play(Controls::default(), 30);
        duel.tap(press("heavy"), 31);
        duel.set_controls(duel.enemy().id, None).unwrap();
        let events = duel.play(Controls::default(), 30).into_iter();
        let own = events.filter_map(|it| {
            Some(it.strip_prefix("sword knight")?.trim_start_matches([' ', '1']).to_owned())
        });
        own.filter(|it| ["dodge", "parried", "blocked"].iter().any(|kind| it.starts_with(kind)))
            .collect::<Vec<_>>()
    };
    let mut all: Vec<String> = (0..30).flat_map(answer).collect();
    assert!(all.len() >= 20, "{all:?}");
    all.sort();
    all.dedup();
    all
}

fn dodges(answers: &[String]) -> Vec<&str> {
    answers.iter().filter_map(|it| it.strip_prefix("dodge")).collect()
}

#[test]
fn in_the_open_the_sword_knight_dodges_in_each_of_its_three_directions() {
    assert_eq!(dodges(&answers(&[], &[])), ["d s", "d se", "d sw"]);
}

#[test]
fn it_does_not_dodge_into_a_wall_or_a_friend_behind_it() {
    assert_eq!(dodges(&answers(&[wall([0.0, -4.2], [0.8, 0.5])], &[])), ["d se", "d sw"]);
    assert_eq!(dodges(&answers(&[], &[[0.0, -3.8]])), ["d se", "d sw"]);
    // It faces +Z, so -X is to its right.
    assert_eq!(dodges(&answers(&[wall([-1.5, -3.0], [1.4, 5.0])], &[])), ["d s", "d sw"]);
}

#[test]
fn boxed_in_it_parries_or_blocks() {
    let answers = answers(&[wall([0.0, -3.2], [8.0, 0.5])], &[]);
    assert!(
        answers.iter().all(|it| it == "blocked player" || it == "parried player"),
        "{answers:?}"
    );
}

#[test]
fn a_players_dodge_goes_the_way_of_the_stick_as_seen_from_its_target() {
    let facing_east = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::X);
    for way in Compass::ALL {
        let mut duel = scene(&sturdy(), &[], &[[0.0, 0.0], [6.0, 0.0]], 0);
        duel.hold(1, Controls::default());
        let stick = way.direction(facing_east);
        let mut controls = press("dodge");
        controls.movement = 0.6 * stick + 0.2 * stick.cross(Vec3::Y);
        let events = duel.tap(controls, 40);
        assert!(has(&events, &format!("player dodged {}", way.name())));
        assert!(duel.player().frame.position.abs_diff_eq(2.4 * stick, 1e-3), "{way:?}");
        assert_eq!(duel.metric("player_dodges_blocked"), 0.0);
    }
}

#[test]
fn a_dodge_counts_as_blocked_only_by_what_stood_there_when_it_began() {
    let blocked = |solids: &[Solid], behind: [f32; 2], stick: Vec3| {
        let mut duel = scene(&sturdy(), solids, &[[0.0, 0.0], [0.0, -5.0], behind], 0);
        duel.hold(1, Controls::default());
        duel.hold(2, Controls::moving(stick));
        duel.tap(press("dodge"), 40);
        (duel.metric("player_dodges_blocked"), duel.player().frame.position.z < 2.35)
    };
    assert_eq!(blocked(&[wall([0.0, 2.0], [3.0, 0.5])], [9.0, 9.0], Vec3::ZERO), (1.0, true));
    assert_eq!(blocked(&[], [0.0, 1.6], Vec3::ZERO), (1.0, true));
    assert_eq!(blocked(&[], [0.0, 3.3], Vec3::NEG_Z), (0.0, true));
}

#[test]
fn a_trace_tells_the_rejected_passed_allowed_and_chosen_points_apart() {
    let kit = TITLE.load(&Options::default().set("player", "sword_knight")).unwrap().kit().unwrap();
    let (mut duel, mut fates) = (Duel::new(kit, 0).unwrap(), Vec::new());
    duel.set_tracing(true);
    while duel.outcome().is_none() {
        duel.step().unwrap();
        for record in duel.traces()[0].records() {
            let Record::Query(query) = record else { continue };
            assert_eq!(query.points.len(), 8);
            fates.extend(query.points.iter().map(|point| match point.fate {
                Fate::Rejected(test) if query.tests[test as usize].starts_with("compass") => {
                    "passed"
                }
                Fate::Passed => "allowed",
                Fate::Chosen => "chosen",
                _ => "rejected",
            }));
        }
    }
    assert!(["rejected", "passed", "allowed", "chosen"].iter().all(|it| fates.contains(it)));
}
