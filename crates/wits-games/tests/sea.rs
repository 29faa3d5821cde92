//! Whole games of the sea.

mod common;

use common::{assert_restores, means};

#[test]
fn in_an_hour_every_encounter_occurs_some_overlap_and_some_wait_for_the_budget() {
    let game = means("sea", "duration=3600", 1);
    for name in [
        "megalodon_encounters",
        "kraken_encounters",
        "skeleton_ship_encounters",
        "shark_encounters",
    ] {
        assert!(game[name] > 0.0, "{name}");
    }
    assert!(game["overlapping_encounters"] > 0.0 && game["encounters_delayed"] > 0.0, "{game:?}");
    assert!(game["peak_ai_load"] <= game["ai_budget"] && game["holes_repaired"] > 0.0);
    assert!(game["ship_hours"] > 1.0 && game["groundings"] == 0.0 && game["crew_off_deck"] == 0.0);
}

#[test]
fn a_restored_game_goes_on_the_same() {
    let soon = ["kraken", "megalodon", "skeleton_ship"]
        .map(|it| format!("director.encounters.{it}.first=12"));
    assert_restores("sea", &format!("duration=45 map.islands=2 open_water=50 {}", soon.join(" ")));
}
