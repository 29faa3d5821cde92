use super::*;

/// Towers that kill all that they see, wherever it is.
const HOPELESS: &str = "troops.crew.sight=200 troops.crew.range=200 troops.crew.damage=999 \
                        troops.crew.cooldown=0.3 arrows.speed=500 arrows.scatter=0";

#[test]
fn waves_follow_each_other_until_the_reserves_are_spent() {
    let mut siege = siege(5, &format!("{HOPELESS} reserves=3 squad_size=4"));
    siege.run_until(120, |siege| {
        assert!(siege.attackers() <= 10, "two waves are on the field");
        siege.outcome().is_some()
    });
    assert_eq!(siege.outcome(), Some("defenders"));
    assert_eq!([siege.metric("waves"), siege.metric("attackers_lost")], [3, 30]);
    assert_eq!(siege.commander.assaults().iter().map(|it| it.lost).sum::<u32>(), 30);
}

#[test]
fn with_an_interval_waves_overlap() {
    let mut siege = siege(5, &format!("{UNDEFENDED} interval=3 squad_size=4"));
    for waves in 1..=3 {
        siege.run(if waves == 1 { 1.0 } else { 3.0 });
        assert_eq!([siege.metric("waves"), siege.attackers()], [waves, 10 * waves]);
    }
}

#[test]
fn a_squad_that_gets_nowhere_withdraws_and_time_runs_out() {
    let blunt = ["leader", "melee", "ranged"].map(|kind| format!("troops.{kind}.siege_damage=0"));
    let settings = "squads=1 squad_size=4 reserves=1 march.stall=3 time_limit=45";
    let mut siege = siege(5, &format!("{UNDEFENDED} {settings} {}", blunt.join(" ")));
    siege.run_until(40, |siege| siege.metric("waves") == 2);
    assert_eq!([siege.metric("attackers_withdrawn"), siege.metric("attackers_lost")], [5, 0]);
    assert_eq!(siege.attackers(), 5);
    siege.run_until(45, |siege| siege.outcome().is_some());
    assert_eq!((siege.outcome(), siege.tick()), (Some("timeout"), 45 * 60));
}

#[test]
fn a_squad_that_only_chips_at_a_wall_withdraws_when_its_patience_is_over() {
    let withdrawn = |patience: u32| {
        let settings =
            "squads=1 squad_size=4 structures.wall.health=9000 structures.gate.health=9000";
        let mut siege = siege(5, &format!("{UNDEFENDED} {settings} march.patience={patience}"));
        siege.run(50.0);
        siege.metric("attackers_withdrawn")
    };
    assert_eq!([withdrawn(20), withdrawn(120)], [5, 0]);
}

#[test]
fn one_wave_takes_an_undefended_fortress_ring_by_ring() {
    let mut siege = siege(6, UNDEFENDED);
    siege.run_until(120, |siege| siege.outcome().is_some());
    assert_eq!((siege.outcome(), siege.metric("attackers_lost")), (Some("attackers"), 0));
    let fallen = siege.annals.waves[0].destroyed.iter();
    let mut rings: Vec<_> = fallen.map(|&index| siege.battle.structures[index].ring).collect();
    rings.dedup();
    assert_eq!(rings, [Some(Ring::Outer), Some(Ring::Inner), None]);
}

#[test]
fn a_squad_goes_on_when_its_leader_dies() {
    let mut siege = siege(6, &format!("{UNDEFENDED} squads=1"));
    siege.run(1.0);
    siege.remove_troop(siege.all(TroopKind::Leader)[0]).unwrap();
    siege.run_until(40, |siege| siege.metric("structures_destroyed") == 1);
}

#[test]
fn learning_changes_nothing_in_the_first_wave() {
    let [with, without] = [true, false].map(|learning| {
        let mut siege = siege(7, &format!("learning={learning} squad_size=8"));
        siege.run_until(120, |siege| siege.attackers() == 0 && siege.tick() > 0);
        (siege.tick(), siege.metrics(), siege.annals.graves)
    });
    assert_eq!(with, without);
}

#[test]
fn the_field_has_room_for_any_army() {
    for army in ["squads=100 squad_size=50", "squads=3 squad_size=2000", "squads=500 squad_size=1"]
    {
        let siege = siege(8, army);
        let (muster, mut cells) = (&siege.muster, std::collections::BTreeSet::new());
        for &camp in &muster.camps {
            let troops =
                (0..siege.battle.settings.squad_size).map(|number| muster.place(camp, number));
            for place in troops.chain([camp]) {
                assert!(place.abs().max_element() < muster.reach - 2.0 && place.length() > 60.0);
                assert!(
                    cells.insert((place / 0.8).floor().as_ivec2().to_array()),
                    "{army}: {place}"
                );
            }
        }
        assert_eq!(cells.len() as u32, siege.battle.settings.wave_size());
    }
}

#[test]
fn less_than_a_squad_does_not_set_out_while_others_fight() {
    let mut siege = siege(5, &format!("{UNDEFENDED} interval=1 squads=1 squad_size=4"));
    siege.reserves = 7;
    siege.run(5.0);
    assert_eq!([siege.metric("waves"), siege.reserves], [1, 2]);
}

#[test]
fn the_commander_hears_of_those_who_die_while_they_withdraw() {
    let mut siege =
        siege(5, &format!("{HOPELESS} squads=1 squad_size=8 reserves=1 march.rout=0.8"));
    siege.run_until(60, |siege| siege.battle.squads.iter().any(|it| it.leaves_at.is_some()));
    let lost = siege.metric("attackers_lost");
    siege.run(8.0);
    assert!(siege.metric("attackers_lost") > lost);
    assert_eq!(siege.commander.assaults()[0].lost, siege.annals.waves[0].lost);
}

#[test]
fn the_map_shows_how_far_a_squad_came_and_the_rest_as_its_order() {
    let mut siege = siege(6, &format!("{UNDEFENDED} squads=1 squad_size=4"));
    siege.run(4.0);
    let (leader, overview) = (siege.place_of(siege.all(TroopKind::Leader)[0]), siege.overview());
    let [walked, plan] = [crate::Style::Route, crate::Style::Plan]
        .map(|style| &overview.layers.iter().find(|it| it.style == style).unwrap().marks[0].points);
    assert!(walked[0].distance(siege.muster.camps[0]) < 1.0 && walked[0].distance(leader) > 8.0);
    assert!(walked.last().unwrap().distance(leader) < 3.0 && plan[0].distance(leader) < 3.0);
    assert!(plan.last().unwrap().distance(from_world(siege.battle.squads[0].rally)) < 0.1);
}
