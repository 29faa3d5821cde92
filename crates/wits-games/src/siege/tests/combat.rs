use wits::{Controls, Report, TurnRules, Vec3};

use super::super::battle::ATTACK;
use super::super::structure::structure_id;
use super::*;

/// One swordsman and one archer, and two defenders, all without brains and far from any wall.
fn drill() -> (Siege, [AgentId; 4], Vec2) {
    let settings =
        "squads=1 squad_size=2 ranged_share=0.5 defenders=2 arrows.scatter=0 march.stall=99";
    let mut siege = siege(1, &format!("{UNDEFENDED} {settings}"));
    siege.run(0.1);
    let ground = Vec2::new(0.0, 55.0);
    siege.puppet(TroopKind::Leader, 0, -ground);
    let troops = [
        siege.puppet(TroopKind::Melee, 0, ground),
        siege.puppet(TroopKind::Ranged, 0, ground + Vec2::X * 10.0),
        siege.puppet(TroopKind::Defender, 0, ground - Vec2::X * 1.1),
        siege.puppet(TroopKind::Defender, 1, ground - Vec2::X * 12.0),
    ];
    siege.run(0.3);
    (siege, troops, ground)
}

fn strike(target: AgentId) -> Controls {
    Controls::default().pressing(ATTACK).locked_on(target)
}

fn shoot(aim: Vec3) -> Controls {
    Controls::default().pressing(ATTACK).aiming_at(aim)
}

fn wounds(siege: &Siege, id: AgentId) -> f32 {
    siege.battle.troops[&id].full_health - siege.battle.troops[&id].health
}

#[test]
fn a_blow_needs_a_turn_the_reach_and_a_rested_arm() {
    let (mut siege, [sword, _, near, far], _) = drill();
    let arms = siege.battle.settings.troops.melee.clone();
    siege.obey(sword, strike(near)).unwrap();
    assert_eq!(wounds(&siege, near), 0.0, "it has no turn");

    for target in [far, near] {
        siege.world.engage(sword, target, &TurnRules::default()).unwrap();
        siege.run(0.2);
        (0..3).for_each(|_| siege.obey(sword, strike(target)).unwrap());
    }
    assert_eq!([wounds(&siege, far), wounds(&siege, near)], [0.0, arms.damage]);
    siege.run(arms.cooldown);
    siege.obey(sword, strike(near)).unwrap();
    assert_eq!(wounds(&siege, near), 2.0 * arms.damage);
}

#[test]
fn an_arrow_takes_time_and_hits_only_an_enemy_who_is_still_there() {
    let (mut siege, [sword, bow, near, _], ground) = drill();
    let arms = siege.battle.settings.troops.ranged.clone();
    let at = |siege: &Siege, id| shoot(to_world(siege.place_of(id)) + Vec3::Y);
    siege.obey(bow, at(&siege, near)).unwrap();
    let flight = 11.1 / siege.battle.settings.arrows.speed;
    siege.run(flight / 2.0);
    let midway = siege.arrows[0].position(siege.tick() as f64);
    assert!((midway.x - 4.45).abs() < 0.6 && midway.y > 1.6, "{midway}");
    assert_eq!(wounds(&siege, near), 0.0);
    siege.run(arms.cooldown);
    assert_eq!(wounds(&siege, near), arms.damage);

    // He steps aside in time, and the archer's own man is left standing there.
    siege.obey(bow, at(&siege, near)).unwrap();
    siege.world.warp(sword, to_world(siege.place_of(near))).unwrap();
    siege.world.warp(near, to_world(ground + Vec2::Y * 3.0)).unwrap();
    siege.run(1.0);
    assert_eq!([wounds(&siege, near), wounds(&siege, sword)], [arms.damage, 0.0]);
    assert!(siege.arrows.is_empty());
}

#[test]
fn a_shot_needs_a_bow_the_range_and_a_rested_arm() {
    let (mut siege, [sword, bow, near, far], _) = drill();
    let mut arrows_after = |troop, target| {
        siege.obey(troop, shoot(to_world(siege.place_of(target)))).unwrap();
        siege.arrows.len()
    };
    let shots = [(sword, near), (bow, far), (bow, near), (bow, near)];
    assert_eq!(shots.map(|(troop, target)| arrows_after(troop, target)), [0, 0, 1, 1]);
}

#[test]
fn a_wall_stops_an_arrow() {
    let (mut siege, [_, bow, ..], _) = drill();
    let wall = siege.first(StructureKind::Wall, Some(Ring::Outer));
    let sheltered = siege.puppet(TroopKind::Defender, 0, siege.before(wall, -1.2));
    siege.puppet(TroopKind::Ranged, 0, siege.before(wall, 8.0));
    siege.obey(bow, shoot(to_world(siege.place_of(sheltered)) + Vec3::Y)).unwrap();
    siege.run(1.0);
    let wall = &siege.battle.structures[wall];
    let harm = wall.full_health - wall.health - siege.battle.settings.troops.ranged.siege_damage;
    assert!(harm.abs() < 0.01 && wounds(&siege, sheltered) == 0.0);
}

#[test]
fn towers_shoot_back_until_they_fall_and_the_bus_hears_of_it_all() {
    let settings = "fortress.outer.towers=1 squads=1 squad_size=2 ranged_share=0 march.stall=99";
    let mut siege = siege(1, &format!("{UNDEFENDED} {settings}"));
    let listener = siege.bus.subscribe();
    siege.run(0.1);
    let tower = siege.first(StructureKind::Tower, Some(Ring::Outer));
    let foot = siege.battle.structures[tower].middle();
    let range = siege.battle.settings.troops.crew.range;
    let away = |meters: f32| foot + foot.normalize() * meters;
    siege.puppet(TroopKind::Leader, 0, away(range + 4.0));
    let safe = siege.puppet(TroopKind::Melee, 1, away(range + 2.0));
    let doomed = siege.puppet(TroopKind::Melee, 0, away(10.0));
    siege.run(10.0);
    assert!(siege.world.agent(doomed).is_err() && wounds(&siege, safe) == 0.0);
    assert_eq!([siege.metric("attackers_lost"), siege.metric("attackers_shot")], [1, 1]);

    siege.batter_down(tower);
    siege.world.warp(safe, to_world(away(10.0))).unwrap();
    siege.run(5.0);
    assert_eq!(wounds(&siege, safe), 0.0);

    let (tower, mut told) = (structure_id(tower), (0.0, 0, 0));
    for report in siege.bus.read(listener) {
        match *report {
            Report::Damage { to, by, amount, .. } if (to, by) == (doomed, Some(tower)) => {
                told.0 += amount
            }
            Report::Death { who, by, .. } if (who, by) == (doomed, Some(tower)) => told.1 += 1,
            Report::Destruction { target, .. } if target == tower => told.2 += 1,
            _ => {}
        }
    }
    assert_eq!(told, (siege.battle.settings.troops.melee.health, 1, 1));
}
