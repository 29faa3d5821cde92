//! Whole duels, through the `Game` trait alone.

mod common;

use std::collections::BTreeMap;

const SEEDS: u64 = 40;

fn means(settings: &str, seeds: u64) -> BTreeMap<String, f64> {
    common::means("duel", settings, seeds)
}

fn directions(means: &BTreeMap<String, f64>) -> Vec<&str> {
    let used = means.iter().filter(|(_, count)| **count > 0.0);
    used.filter_map(|(name, _)| name.strip_prefix("enemy_dodges_")).collect()
}

#[test]
fn the_sword_knight_beats_the_masher_and_dodges_only_backward_and_never_into_anything() {
    let means = means("", SEEDS);
    assert!(
        means["enemy"] >= 0.85 && means["enemy_parries"] > 1.0 && means["enemy_combos"] > 1.0,
        "{means:?}"
    );
    assert_eq!(directions(&means), ["s", "se", "sw"]);
}

#[test]
fn the_axe_knight_dashes_only_forward_and_never_into_anything() {
    assert_eq!(directions(&means("enemy=axe_knight", SEEDS)), ["ne", "nw"]);
}

#[test]
fn knights_in_a_band_do_not_dodge_into_each_other() {
    assert_eq!(directions(&means("enemies=4 player=sword_knight", 10)), ["s", "se", "sw"]);
    assert_eq!(
        directions(&means("enemy=axe_knight enemies=4 player=sword_knight", 10)),
        ["ne", "nw"]
    );
}

#[test]
fn the_sword_knight_is_a_match_for_its_own_brain() {
    let means = means("player=sword_knight", 100);
    assert!((0.35..=0.65).contains(&means["enemy"]) && means["draw"] < 0.05, "{means:?}");
}

#[test]
fn fodder_are_dangerous_only_in_numbers() {
    assert!(means("enemy=fodder", SEEDS)["player"] >= 0.9);
    assert!(means("enemy=fodder enemies=8", SEEDS / 2)["player"] <= 0.3);
}

#[test]
fn a_duel_goes_the_same_way_traced_and_after_any_restore() {
    for settings in ["player=sword_knight", "enemy=fodder enemies=6 player=axe_knight"] {
        common::assert_restores("duel", settings);
    }
}

#[test]
fn duels_end_at_the_limits_of_the_settings() {
    for settings in [
        "arena.size=16 arena.walls=32 arena.pillars=64 arena.steps=6 enemy=fodder enemies=32",
        "arena.size=48 arena.walls=32 arena.pillars=64 arena.steps=0 body=fodder player=fodder",
        "sword_knight.speed=12 sword_knight.dodges=[] body=axe_knight",
    ] {
        assert_eq!(means(settings, 2)["draw"], 0.0, "{settings}");
    }
}
