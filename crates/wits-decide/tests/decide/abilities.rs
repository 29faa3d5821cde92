//! Abilities from controls, tick by tick at ten ticks a second, and what a watcher makes of them.

use wits_core::asset::Files;
use wits_core::{AgentId, Compass, Controls, Quat, Random, TickRate, Vec3};
use wits_decide::ability::{Defense, Moveset, Performer, Phase, Reflexes, Watcher};

const BUTTONS: &[&str] = &["attack", "roll", "guard", "parry"];
const MOVES: &str = r#"{"stamina": 50, "regain": 10, "regain_delay": 1, "buffer": 0.2, "abilities": {
    "cut": {"button": "attack", "wind_up": 0.3, "active": 0.1, "recovery": 0.4, "stamina": 10, "strike": {"damage": 5},
        "armor": "active", "cancels": [{"into": ["guard"], "during": [0.1, 0.3]}, {"into": ["roll"], "on_contact": true}]},
    "stab": {"button": "attack", "follows": ["cut"], "wind_up": 0.2, "recovery": 0.5, "strike": {"damage": 9}},
    "roll": {"button": "roll", "active": 0.4, "stamina": 20, "cooldown": 1, "travel": 3, "aimed": true, "invulnerable": [0.1, 0.3]},
    "guard": {"button": "guard", "wind_up": 0.1, "recovery": 0.1, "hold": true, "block": 0.8, "pace": 0.5},
    "parry": {"button": "parry", "active": 0.2, "recovery": 0.2, "parry": "active"}
}}"#;

fn rate() -> TickRate {
    TickRate::new(10).unwrap()
}

fn fighter() -> Performer {
    Performer::new(&Moveset::from_json(MOVES, BUTTONS).unwrap(), rate())
}

/// A button's first letter holds it for a tick.
fn controls(key: char) -> Controls {
    let button = BUTTONS.iter().position(|it| it.starts_with(key));
    button.map_or(Controls::default(), |it| Controls::default().pressing(it as u32))
}

/// For each tick, the ability's first letter: a capital while it is active, and `-` in its recovery.
fn run(fighter: &mut Performer, keys: &str) -> String {
    let tick = |key| {
        fighter.step(&controls(key), Quat::IDENTITY);
        fighter.doing().map_or(if fighter.is_staggered() { '!' } else { '.' }, |it| {
            let letter = it.ability.name.as_str().chars().next().unwrap();
            [letter, letter.to_ascii_uppercase(), '-'][it.phase as usize]
        })
    };
    keys.chars().map(tick).collect()
}

#[test]
fn an_ability_winds_up_is_active_and_recovers_and_a_held_button_does_not_repeat_it() {
    assert_eq!(run(&mut fighter(), ".aaaaaaaaaaa"), ".cccC----...");
}

#[test]
fn a_press_is_kept_for_the_buffers_time_and_no_longer() {
    assert_eq!(run(&mut fighter(), "a.....p....."), "cccC----PP--");
    assert_eq!(run(&mut fighter(), "a....p......"), "cccC----....");
}

#[test]
fn a_second_press_makes_a_combo_as_soon_as_the_recovery_begins() {
    assert_eq!(run(&mut fighter(), "a.a........."), "cccCssS-----");
    assert_eq!(run(&mut fighter(), "a.....a..."), "cccC--ssS-");
    assert_eq!(run(&mut fighter(), "a.......a..."), "cccC----cccC");
}

#[test]
fn a_cancel_works_only_in_its_window_or_after_contact() {
    assert_eq!(run(&mut fighter(), "a.g..."), "ccgG-.");
    assert_eq!(run(&mut fighter(), "a..g.r.."), "cccC----");
    let mut striker = fighter();
    run(&mut striker, "a...");
    striker.note_contact();
    assert_eq!(run(&mut striker, ".r.."), "-RRR");
}

#[test]
fn a_held_ability_lasts_as_long_as_its_button_and_begins_again_after_a_stagger() {
    let mut fighter = fighter();
    assert_eq!(run(&mut fighter, "ggggg..ggg"), "gGGGG-.gGG");
    fighter.stagger(0.3);
    assert_eq!(run(&mut fighter, "gggggg"), "!!!gGG");
}

#[test]
fn stamina_is_spent_comes_back_after_a_delay_and_with_cooldowns_limits_what_can_begin() {
    let mut fighter = fighter();
    assert_eq!(run(&mut fighter, "r....r..."), "RRRR.....");
    assert_eq!(
        (fighter.stamina(), fighter.choose(1).err()),
        (30.0, Some("the ability is cooling down"))
    );
    assert_eq!(run(&mut fighter, ".r........."), ".RRRR......");
    assert_eq!(
        (fighter.stamina(), fighter.choose(1).err()),
        (10.0, Some("it has too little stamina"))
    );
    run(&mut fighter, &".".repeat(60));
    assert_eq!(fighter.stamina(), 50.0);
}

#[test]
fn each_window_gives_its_defense_for_its_ticks_and_a_guard_only_to_the_front() {
    let strike = fighter().moveset().opener(0).unwrap().strike.unwrap();
    let defenses = |keys: &str, is_facing| {
        let mut fighter = fighter();
        let tick = |key| {
            fighter.step(&controls(key), Quat::IDENTITY);
            match fighter.defense(&strike, is_facing) {
                Defense::Invulnerable => 'i',
                Defense::Parry => 'p',
                Defense::Block(0.8) => 'b',
                Defense::Armor => 'a',
                _ => '.',
            }
        };
        keys.chars().map(tick).collect::<String>()
    };
    assert_eq!(defenses("r...p...ggg..a....", true), ".ii.pp...bb.....a.");
    assert_eq!(defenses("r...p...ggg..a....", false), ".ii.............a.");
}

#[test]
fn an_aimed_ability_travels_its_distance_the_way_of_the_stick_or_else_back() {
    let facing_x = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::X);
    let diagonal = Vec3::new(1.0, 0.0, -1.0).normalize();
    for (stick, way, end) in [
        (Vec3::new(0.5, 0.0, -0.4), Compass::NorthWest, diagonal),
        (Vec3::ZERO, Compass::South, Vec3::NEG_X),
    ] {
        let mut fighter = fighter();
        let first = fighter.step(&Controls::moving(stick).pressing(1), facing_x);
        assert_eq!((first.has_begun, fighter.doing().unwrap().direction), (true, Some(way)));
        // It keeps its way, however it turns.
        let rest: Vec3 =
            (0..9).map(|_| fighter.step(&Controls::default(), Quat::IDENTITY).travel).sum();
        assert!((first.travel + rest).abs_diff_eq(3.0 * end, 1e-5));
    }
}

#[test]
fn a_strike_covers_what_its_arc_touches() {
    let strike = fighter().moveset().opener(0).unwrap().strike.unwrap();
    let covers = |x, z| strike.covers(Quat::IDENTITY, Vec3::new(x, 0.0, z), 0.4);
    assert_eq!(
        [
            covers(0.0, -1.85),
            covers(0.0, -1.95),
            covers(1.0, -0.6),
            covers(1.2, -0.3),
            covers(0.0, 1.0)
        ],
        [true, false, true, false, false]
    );
}

#[test]
fn a_saved_performer_goes_on_as_it_would_have() {
    let mut fighter = fighter();
    run(&mut fighter, "r...a.a");
    let mut loaded: Performer =
        serde_json::from_str(&serde_json::to_string(&fighter).unwrap()).unwrap();
    assert_eq!(run(&mut loaded, "..........r....."), run(&mut fighter, "..........r....."));
    assert_eq!(loaded, fighter);
}

#[test]
fn a_moveset_has_what_it_extends_unless_it_gives_its_own() {
    let own = r#"{"extends": "base.json", "stamina": 70, "abilities": {"roll": {"button": "roll", "travel": 5}}}"#;
    let files = Files::new().with_file("base.json", MOVES).with_file("own.json", own);
    let moves = Moveset::load(&files, "own.json", BUTTONS).unwrap();
    assert_eq!(
        (moves.stamina(), moves.abilities().len(), moves.opener(1).unwrap().travel),
        (70.0, 5, 5.0)
    );
}

#[test]
fn what_could_never_happen_is_refused_at_its_line() {
    for (ability, cause) in [
        (r#"{"button": "atack"}"#, "did you mean \"attack\""),
        (r#"{"button": "roll"}"#, "its button then begins \"roll\""),
        (r#"{"button": "attack", "follows": ["rol"]}"#, "did you mean \"roll\""),
        (r#"{"button": "attack", "stamina": 101}"#, "at most 100"),
        (r#"{"button": "attack", "parry": [0.2, 0.1], "recovery": 1}"#, "never open"),
        (r#"{"button": "attack", "parry": [2, 3]}"#, "over after 0.10 s"),
        (r#"{"button": "attack", "armor": "wind_up"}"#, "has no wind_up"),
        (r#"{"button": "attack", "on_contact": true}"#, "follows nothing"),
        (r#"{"button": "attack", "strike": {"reach": 2}}"#, "\"damage\""),
        (r#"{"button": "attack", "wind_up": -1}"#, "from 0 to 600"),
    ] {
        let text = format!(
            "{{\"abilities\": {{\"roll\": {{\"button\": \"roll\"}},\n\"new\": {ability}}}}}"
        );
        let error = Moveset::from_json(&text, BUTTONS).unwrap_err();
        assert!(error.to_string().contains(cause) && error.line() == Some(2), "{ability}: {error}");
    }
}

const RIVAL: AgentId = AgentId::from_bits(1);

fn watcher(hesitation: f32) -> Watcher {
    let mut reflexes = Reflexes::default();
    (reflexes.hesitation, reflexes.misjudgment, reflexes.lessons) = (hesitation, 0.0, 4);
    Watcher::new(reflexes, rate(), Random::new(0)).unwrap()
}

/// For each tick, the phase that is believed in.
fn watch(watcher: &mut Watcher, keys: &str) -> String {
    let mut fighter = fighter();
    let tick = |key| {
        fighter.step(&controls(key), Quat::IDENTITY);
        watcher.step(fighter.tell().map(|tell| (RIVAL, tell)).into_iter());
        watcher.tells().next().map_or('.', |(_, tell)| ['w', 'A', '-'][tell.phase as usize])
    };
    keys.chars().map(tick).collect()
}

#[test]
fn a_watcher_knows_each_phase_late_and_can_tell_when_the_blow_lands() {
    assert_eq!(watch(&mut watcher(0.0), "a..........."), "..wwwA----..");
    let mut watcher = watcher(0.0);
    watch(&mut watcher, "a..");
    let (_, tell) = watcher.tells().next().unwrap();
    assert!(tell.phase == Phase::WindUp && (tell.ends[0] - 0.1).abs() < 1e-5, "{tell:?}");
}

#[test]
fn a_familiar_strike_is_read_as_fast_as_can_be_and_no_faster() {
    let mut watcher = watcher(0.6);
    let delays: Vec<usize> =
        (0..8).map(|_| watch(&mut watcher, "a...................").find('w').unwrap()).collect();
    assert!(delays[..3].iter().all(|&it| it > 2) && delays[4..] == [2; 4], "{delays:?}");
}

#[test]
fn it_learns_which_strikes_are_feints_and_which_lead_to_combos() {
    let habit = |keys: &str| {
        let mut watcher = watcher(0.0);
        (0..4).for_each(|_| _ = watch(&mut watcher, keys));
        let habit = watcher.habit(RIVAL, "cut".into());
        [habit.familiarity, habit.feint_share, habit.combo_share].map(|it| it > 0.6)
    };
    assert_eq!(habit("a..............."), [true, false, false]);
    assert_eq!(habit("a.g............."), [true, true, false]);
    assert_eq!(habit("a..a............"), [true, false, true]);
}
