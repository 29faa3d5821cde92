//! `--screenshot`, and the errors that come before any window.

use std::path::Path;

use wits::prelude::*;
use wits::trace::{Header, Line, Record, Writer};

use crate::{difference, viewer};

fn shot(arguments: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shot.png");
    let output =
        viewer(arguments).args(["--size", "640x400", "--screenshot"]).arg(&file).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    let picture = image::open(file).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (640, 400));
    picture.into_raw()
}

#[track_caller]
fn refusal(mut command: std::process::Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

/// A game of someone else's, which knows nothing of the viewer.
fn record_a_walk(path: &Path) {
    let mut level = Level::new();
    level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0)).unwrap();
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default()).unwrap());
    world
        .spawn(Agent::at(Vec3::new(2.0, 0.0, 2.0)).name("dog").goal(Vec3::new(18.0, 0.0, 18.0)))
        .unwrap();
    world.set_tracing(true);
    let mut writer = Writer::create(path, &Header::new("walk", 0, world.tick_rate())).unwrap();
    for _ in 0..200 {
        world.step();
        let leash = Record::Line(Line::new("leash".into(), Vec3::Y, Vec3::new(20.0, 1.0, 9.0)));
        writer
            .write(world.tick(), world.trace().unwrap().records().iter().chain([&leash]))
            .unwrap();
    }
}

#[test]
fn each_layer_draws_something_and_the_same_flags_draw_the_same() {
    let scenes: [(&[&str], &[&str]); 2] = [
        (
            &["keep", "--tick", "1300", "--look-at", "-18,0,-8"],
            &["navmesh", "paths", "influence", "sight", "queries"],
        ),
        (
            &["siege", "--tick", "200", "--select", "leader 1", "--view", "0,70,20"],
            &["slots", "steering"],
        ),
    ];
    for (scene, layers) in scenes {
        let with = |more: &[&str]| shot(&[scene, &["--no-panels"], more].concat());
        let bare = with(&[]);
        assert_eq!(difference(&bare, &with(&[])), 0.0);
        for layer in layers {
            assert!(difference(&bare, &with(&["--layers", layer])) > 0.0005, "{layer}");
        }
    }
}

#[test]
fn each_tab_of_the_inspector_shows_something_else() {
    let tabs = ["mind", "utility", "senses", "query", "controls"];
    let shots =
        tabs.map(|tab| shot(&["keep", "--tick", "920", "--select", "captain", "--tab", tab]));
    for (tab, pair) in tabs.iter().zip(shots.windows(2)) {
        assert!(difference(&pair[0], &pair[1]) > 0.005, "{tab}");
    }
}

#[test]
fn a_recording_of_any_program_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walk.trace");
    record_a_walk(&path);
    let path = path.to_str().unwrap();
    let at = |tick, more: &[&str]| shot(&[&[path, "--no-panels", "--tick", tick], more].concat());
    let late = at("190", &[]);
    assert!(difference(&at("10", &[]), &late) > 0.001);
    assert!(difference(&at("190", &["--layers", "lines"]), &late) > 0.0005);

    assert!(refusal(viewer(&[path, "--tick", "201"])).contains("the recording ends at tick 200"));
    assert!(refusal(viewer(&[path, "--select", "dgo"])).contains(r#"did you mean "dog"?"#));
    assert!(refusal(viewer(&[path, "--seed", "3"])).contains("a recording cannot be changed"));
    assert!(refusal(viewer(&[path])).contains("wits explain"));
}

#[test]
fn with_no_display_or_adapter_it_says_so_and_names_the_headless_command() {
    let text = refusal(viewer(&["keep"]));
    assert!(
        text.contains("there is no display") && text.contains("wits-viewer keep --screenshot"),
        "{text}"
    );

    let folder = tempfile::tempdir().unwrap();
    let mut blind = viewer(&["keep", "--screenshot", "never.png"]);
    for drivers in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        blind.env(drivers, folder.path().join("none.json")).current_dir(folder.path());
    }
    let text = refusal(blind);
    assert!(
        text.contains("no usable graphics adapter") && text.contains("wits run keep"),
        "{text}"
    );
    assert!(!text.contains("panicked") && !folder.path().join("never.png").exists());
}

#[test]
fn bad_input_is_named() {
    let cases: [(&[&str], &str); 5] = [
        (&["seige"], "the games are: siege"),
        (&["siege", "--set", "lerning=false"], r#"did you mean "learning"?"#),
        (&["siege", "--layers", "navmsh"], "navmesh"),
        (&["missing.trace"], "missing.trace"),
        (&["siege", "--screenshot", "shot.jpg"], "must end in .png"),
    ];
    for (arguments, cause) in cases {
        let text = refusal(viewer(arguments));
        assert!(text.contains(cause), "{text}");
    }
}
