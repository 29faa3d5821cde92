use wits::trace::{Record, Trace};
use wits::{Controls, Vec3};

use super::super::battle::ATTACK;
use super::super::structure::structure_id;
use super::*;
use crate::Options;

#[test]
fn a_person_who_holds_the_button_strikes_no_faster_and_no_farther_than_a_brain() {
    let mut siege =
        siege(1, &format!("{UNDEFENDED} squads=1 squad_size=1 ranged_share=0 march.stall=99"));
    siege.run(0.1);
    let wall = siege.first(StructureKind::Wall, Some(Ring::Outer));
    siege.puppet(TroopKind::Leader, 0, siege.before(wall, 20.0));
    let sword = siege.puppet(TroopKind::Melee, 0, siege.before(wall, 6.0));
    let inward = -to_world(siege.battle.structures[wall].outward());
    let harm = |siege: &Siege| {
        siege.battle.structures[wall].full_health - siege.battle.structures[wall].health
    };

    siege.set_controls(sword, Some(Controls::default().facing(inward).pressing(ATTACK))).unwrap();
    siege.run(2.0);
    assert_eq!(harm(&siege), 0.0);
    siege.set_controls(sword, Some(Controls::moving(inward))).unwrap();
    siege.run(2.0);
    siege.set_controls(sword, Some(Controls::moving(inward).pressing(ATTACK))).unwrap();
    siege.run(4.5);
    let arms = &siege.battle.settings.troops.melee;
    assert!(
        (harm(&siege) - (4.5 / arms.cooldown).ceil() * arms.siege_damage).abs() < 0.01,
        "{}",
        harm(&siege)
    );

    siege.set_controls(sword, None).unwrap();
    let thought_at = |siege: &Siege| siege.world.brain(sword).unwrap().thought_at();
    assert!(thought_at(&siege) < 10);
    siege.run(0.1);
    assert!(thought_at(&siege) > 500 && siege.world.agent(sword).unwrap().controls().is_none());
    assert!(siege.set_controls(structure_id(wall), Some(Controls::default())).is_err());
}

#[test]
fn a_played_archers_arrow_falls_short_of_what_is_out_of_range() {
    let mut siege =
        siege(1, &format!("{UNDEFENDED} squads=1 squad_size=1 ranged_share=1 arrows.scatter=0"));
    siege.run(0.1);
    let bow = siege.puppet(TroopKind::Ranged, 0, Vec2::new(0.0, 55.0));
    let shot = Controls::default().pressing(ATTACK).aiming_at(Vec3::new(90.0, 1.0, 55.0));
    siege.set_controls(bow, Some(shot)).unwrap();
    siege.run(0.2);
    let [arrow] = siege.arrows[..] else { panic!("{:?}", siege.arrows) };
    assert!((arrow.to.x - siege.battle.settings.troops.ranged.range).abs() < 0.1);
}

#[test]
fn edited_rules_reach_the_troops_on_the_field_unless_they_would_begin_another_siege() {
    let mut siege = siege(0, "");
    siege.run(2.0);
    let rules = |key: &str, value: &str| TITLE.load(&Options::default().set(key, value)).unwrap();
    let hash = siege.state_hash();
    assert!(!siege.adopt(&rules("fortress.outer.radius", "40")).unwrap());
    assert_eq!(siege.state_hash(), hash);

    assert!(siege.adopt(&rules("troops.leader.speed", "1")).unwrap());
    siege.run(1.0);
    let leader = siege.world.agent(siege.all(TroopKind::Leader)[0]).unwrap();
    assert!((0.1..=1.0).contains(&leader.velocity().length()), "{leader:?}");
    assert!(siege.adopt(&rules("troops.melee.behavior", "behaviors/tower.json")).unwrap());
    siege.run(0.5);
    assert!(
        siege.world.brain(siege.all(TroopKind::Melee)[0]).unwrap().doing().any(|it| it == "watch")
    );
}

#[test]
fn the_trace_shows_each_troop_and_structure_with_the_health_that_it_has() {
    let (mut siege, mut state, mut arrows) = (siege(0, ""), wits::trace::State::new(), 0);
    siege.set_tracing(true);
    while siege.metric("structures_destroyed") == 0 {
        siege.step().unwrap();
        for record in siege.traces().into_iter().flat_map(Trace::records) {
            state.apply(siege.tick(), record);
            arrows += usize::from(matches!(record, Record::Flight(_)));
        }
    }
    let shown = |id| {
        state.of(id).find_map(|(_, it)| if let Record::Figure(it) = it { it.health } else { None })
    };
    for (&id, troop) in siege.battle.troops.iter().filter(|(_, it)| it.kind != TroopKind::Crew) {
        assert_eq!(shown(id), Some(troop.health / troop.full_health));
    }
    for (index, structure) in siege.battle.structures.iter().enumerate() {
        assert_eq!(shown(structure_id(index)), Some(structure.health / structure.full_health));
    }
    assert!(arrows >= siege.metric("attackers_shot") as usize && arrows > 0);
}
