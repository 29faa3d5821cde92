//! The real window, driven by mouse and keyboard.

use crate::desktop::{Desktop, HEIGHT, WIDTH};
use crate::difference;

/// The timeline's track starts so far from the left, and at first spans 30 s.
const TRACK: usize = 12;

fn x_of(tick: u64) -> usize {
    TRACK + tick as usize * (WIDTH - 2 * TRACK) / 1800
}

/// The columns of a picture between two X, without the bar and the timeline.
fn strip(picture: &[u8], left: usize, right: usize) -> Vec<u8> {
    picture
        .chunks(4 * WIDTH)
        .take(HEIGHT - 90)
        .skip(50)
        .flat_map(|row| &row[4 * left..4 * right])
        .copied()
        .collect()
}

#[test]
fn the_siege_is_paused_inspected_scrubbed_back_and_resumed() {
    let mut desktop = Desktop::open(&[
        "siege", "--select", "leader 1", "--camera", "follow", "--view", "0,80,14",
    ]);
    desktop.until("the march", |it| it.tick() > 200);
    desktop.run("key space");
    desktop.until_titled("paused, selected leader 1");
    let paused_at = desktop.tick();
    desktop.still_picture();
    desktop.run("key Escape");
    desktop.until_titled("paused - Wits");
    let unselected = desktop.still_picture();
    assert_eq!(desktop.tick(), paused_at);

    // The camera has stayed over him.
    desktop.click(WIDTH / 2, HEIGHT / 2);
    desktop.until_titled("paused, selected leader 1");
    let selected = desktop.still_picture();
    let inspector = |picture: &[u8]| strip(picture, WIDTH - 400, WIDTH);
    assert!(difference(&inspector(&unselected), &inspector(&selected)) > 0.5);

    desktop.run(&format!(
        "mousemove {0} {1} sleep 0.3 mousedown 1 sleep 1 mousemove {2} {1}",
        x_of(150),
        HEIGHT - 25,
        x_of(60)
    ));
    desktop.until("an early tick", |it| it.tick().abs_diff(60) <= 3);
    desktop.run(&format!("mouseup 1 sleep 0.5 mousemove {} 20", WIDTH / 2));
    let earlier = desktop.still_picture();
    assert!(desktop.title().contains("paused, selected leader 1"));
    let scene = |picture: &[u8]| strip(picture, 230, WIDTH - 400);
    assert!(difference(&scene(&selected), &scene(&earlier)) > 0.03);
    assert!(difference(&inspector(&selected), &inspector(&earlier)) > 0.001);

    desktop.run("key End");
    desktop.until("the present", |it| it.tick() == paused_at);
    assert!(
        difference(&strip(&selected, 230, WIDTH - 400), &scene(&desktop.still_picture())) < 0.02
    );
    desktop.run("key Left");
    desktop.until("the tick before", |it| it.tick() == paused_at - 1);
    desktop.run("key Return");
    desktop.until("new ticks", |it| it.tick() > paused_at && it.title().contains("playing"));
}

#[test]
fn a_character_is_taken_over_walked_and_handed_back() {
    // The captain stands at his post until he hears something, at 8 s.
    let mut desktop = Desktop::open(&[
        "keep", "--select", "captain", "--tick", "60", "--camera", "follow", "--view", "0,70,16",
    ]);
    let scene = |picture: &[u8]| strip(picture, 230, WIDTH - 400);
    let before = scene(&desktop.still_picture());
    desktop.run("key t");
    desktop.until_titled("playing, driving captain");
    desktop.run("keydown w");
    desktop.until("a walk", |it| difference(&before, &scene(&it.picture())) > 0.15);
    desktop.run("keyup w key t");
    desktop.until_titled("playing, selected captain");
}

#[test]
fn a_saved_edit_applies_at_once_and_a_broken_one_is_shown_over_the_running_game() {
    let assets = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(assets.path().join("siege.json"), text).unwrap();
    let mut desktop = Desktop::open(&["siege", "--assets", assets.path().to_str().unwrap()]);
    let brightness = |it: &Desktop| {
        let scene = strip(&it.picture(), 230, WIDTH);
        scene.chunks(4).map(|pixel| f64::from(pixel[1])).sum::<f64>() / (scene.len() / 4) as f64
    };
    let day = brightness(&desktop);

    save(r#"{"nigth": true}"#);
    desktop.until_titled("playing, error");
    let tick = desktop.tick();
    desktop.until("more ticks", |it| it.tick() > tick + 20);
    save(r#"{"night": true}"#);
    desktop.until("the night", |it| {
        brightness(it) < day / 2.0 && it.title().ends_with("playing - Wits")
    });
    assert!(desktop.tick() > tick);
}

#[test]
fn with_no_argument_a_menu_starts_a_game() {
    let mut desktop = Desktop::open(&[]);
    assert_eq!(desktop.title(), "Wits");
    desktop.run("key Tab sleep 1 key Return");
    desktop.until_titled("siege, seed 0, tick");
}

#[test]
fn a_turn_of_tactics_is_played_by_mouse() {
    let mut desktop = Desktop::open(&["tactics", "--play"]);
    desktop.until_titled("your turn");
    let (start, before) = (desktop.tick(), desktop.still_picture());
    // A tile in the first knight's range, which shows a preview and then takes a click.
    desktop.run("mousemove 455 331");
    desktop.until("a preview", |it| difference(&before, &it.picture()) > 0.0005);
    desktop.click(455, 331);
    desktop.until("a walk", |it| it.tick() > start && it.title().contains("your turn"));
    let walked = desktop.tick();
    assert!(walked < start + 60);

    // The button that ends its turn. Blue then makes a move.
    desktop.click(793, 497);
    desktop.until("blue's move", |it| it.tick() > walked + 9 && it.title().contains("your turn"));
}

#[test]
fn a_duel_is_fought_by_keys_and_mouse() {
    let mut desktop = Desktop::open(&["duel", "--play", "--set", "enemy=fodder"]);
    desktop.until_titled("paused, driving player");
    desktop.run("key space");
    desktop.until_titled("playing, driving player");
    // In a fight, Space dodges and Escape pauses.
    desktop.run("sleep 1 key space sleep 1 key Escape");
    desktop.until_titled("paused, driving player");
    desktop.run("key space mousemove 600 300");
    // The game pauses by itself at its end, which a player who did nothing would not live to see.
    desktop.until_titled("playing");
    desktop.until("the fodder's fall", |it| {
        it.run("click 1 sleep 0.3");
        it.title().contains("paused")
    });
    assert!(desktop.title().contains("driving player"), "{}", desktop.title());
}

#[test]
fn a_ship_is_flown_by_the_pointer() {
    let mut desktop =
        Desktop::open(&["dogfight", "--play", "--set", "enemies=0", "--set", "field.asteroids=60"]);
    desktop.until_titled("paused, driving player");
    desktop.run("key space");
    desktop.until_titled("playing, driving player");
    // In flight, Space is the clutch and the arrows steer.
    desktop.run("key space sleep 0.5 key Left mousemove 800 300");
    let (start, before) = (desktop.tick(), desktop.picture());
    desktop
        .until("a turn", |it| it.tick() > start + 45 && difference(&before, &it.picture()) > 0.01);
    desktop.run("key Escape");
    desktop.until_titled("paused, driving player");
}

#[test]
fn a_sailor_takes_the_helm_with_one_tap_and_sets_sail() {
    let mut desktop = Desktop::open(&[
        "sea",
        "--play",
        "--no-panels",
        "--set",
        "crews=1",
        "--set",
        "crew_size=1",
        "--set",
        "weather.waves=0",
    ]);
    desktop.until_titled("paused, driving sailor 1a");
    desktop.run("key space");
    desktop.until_titled("playing, driving sailor 1a");
    desktop.run("key v sleep 1 keydown w");
    // With no waves, only a sail that is set or a ship under way changes much of the picture.
    let before = desktop.picture();
    desktop.until("a sail", |it| difference(&before, &it.picture()) > 0.03);
    desktop.run("keyup w key t");
    desktop.until_titled("selected sailor 1a");
}
