//! Whole dogfights, through the `Game` trait alone.

mod common;

use self::common::{assert_restores, means};

#[test]
fn a_nightmare_gunner_snipes_a_straight_flyer_and_misses_one_that_weaves() {
    let shares = |settings: &str| {
        let means = means("dogfight", &format!("time_limit=60 {settings}"), 2);
        assert!(means["enemy_shots"] > 20.0 && means["player_shots"] == 0.0, "{means:?}");
        [
            means["enemy_hits"] / means["enemy_shots"],
            means["enemy_long_hits"] / means["enemy_long_shots"],
        ]
    };
    let [all, long] = shares("difficulty=nightmare player=straight");
    let others = ["difficulty=nightmare player=weaving", "difficulty=easy player=straight"]
        .map(|it| shares(it)[0]);
    assert!(
        all >= 0.8 && long >= 0.8 && others.iter().all(|&it| it < all / 2.0),
        "{all} {long} {others:?}"
    );
}

#[test]
fn nightmare_enemies_keep_out_of_the_kill_zone_and_off_the_asteroids() {
    let [easy, nightmare] = ["difficulty=easy", "difficulty=nightmare"].map(|settings| {
        let means = means("dogfight", settings, 10);
        [means["kill_zone_seconds"], 1800.0 * means["enemy_crashes"]]
            .map(|it| it / means["enemy_seconds"])
    });
    assert!(
        nightmare[0] < easy[0] / 2.0 && nightmare[1] < 1.0 && easy[1] > 1.0,
        "{easy:?} {nightmare:?}"
    );
}

#[test]
fn a_dogfight_goes_the_same_way_traced_and_after_any_restore() {
    assert_restores("dogfight", "difficulty=nightmare mining.cost=1 time_limit=25");
}

#[test]
fn dogfights_run_at_the_limits_of_the_settings() {
    for settings in [
        "field.radius=400 field.asteroids=10000 field.largest=60 enemies=40 players=8 ship=hydra",
        "ships.light.special=squadrons ships.light.behavior=behaviors/carrier.json",
        "field.asteroids=0 enemies=0 carriers=0 radar=50 missile_radar=0 mining.bosses=[]",
    ] {
        assert!(
            means("dogfight", &format!("time_limit=3 {settings}"), 1)
                .values()
                .all(|it| it.is_finite())
        );
    }
}
