use wits::Standing;

use super::*;

#[test]
fn a_squad_marches_in_ranks_with_its_bows_behind() {
    let mut siege = siege(2, &format!("{UNDEFENDED} squads=1"));
    siege.run(4.0);
    let leader = siege.place_of(siege.all(TroopKind::Leader)[0]);
    assert!(leader.distance(siege.muster.camps[0]) > 8.0);
    let lag = |kind| {
        let troops = siege.all(kind);
        for &id in &troops {
            let slot = from_world(siege.world.agent(id).unwrap().slot().unwrap().position);
            assert!(slot.distance(siege.place_of(id)) < 1.0);
        }
        troops.iter().map(|&id| siege.place_of(id).distance(leader)).sum::<f32>()
            / troops.len() as f32
    };
    assert_eq!([TroopKind::Melee, TroopKind::Ranged].map(|kind| siege.all(kind).len()), [20, 10]);
    assert!(lag(TroopKind::Ranged) > lag(TroopKind::Melee) + 2.0);
}

#[test]
fn swords_take_turns_at_a_wall_without_clumping() {
    let settings = "fortress.outer.gates=0 structures.wall.health=1e5";
    let mut siege = siege(2, &format!("{UNDEFENDED} {settings} squads=1"));
    siege.run(25.0);
    let swords = siege.all(TroopKind::Melee);
    let standing = |&id: &AgentId| siege.world.turns().post(id).map(|post| post.standing);
    let count = |wanted| swords.iter().filter(|id| standing(id) == Some(wanted)).count();
    let attacking = count(Standing::Attacking);
    assert!((6..=10).contains(&attacking), "{attacking}");
    assert_eq!(count(Standing::Waiting), 20 - attacking);
    for (number, &one) in swords.iter().enumerate() {
        for &other in &swords[..number] {
            assert!(siege.place_of(one).distance(siege.place_of(other)) > 0.6);
        }
    }
}

#[test]
fn defenders_hold_their_posts_until_they_hear_a_breach_and_then_run_to_it() {
    let settings =
        "defenders=8 fortress.guard_share=0.5 fortress.alarm_range=200 march.camp_distance=150";
    let mut siege = siege(4, &format!("{UNDEFENDED} {settings} squads=1 squad_size=2"));
    let posts = siege.posts.clone();
    let is_at_post = |siege: &Siege, id| siege.place_of(id).distance(from_world(posts[&id])) < 0.5;
    siege.run(2.0);
    assert!(posts.keys().all(|&id| is_at_post(&siege, id)));

    let (guards, others): (Vec<AgentId>, _) =
        posts.keys().partition(|&&id| siege.is_inside(Ring::Inner, siege.place_of(id)));
    let away = |index: &usize| siege.before(*index, 0.0).distance(siege.place_of(others[0])) as u32;
    let wall =
        (0..siege.first(StructureKind::Wall, Some(Ring::Inner)) - 1).max_by_key(away).unwrap();
    let breach = siege.before(wall, -3.0);
    siege.batter_down(wall);
    siege.run_until(25, |siege| others.iter().all(|&id| siege.place_of(id).distance(breach) < 4.0));
    assert!(guards.iter().all(|&id| is_at_post(&siege, id)), "no way leads out of the court");
}

#[test]
fn a_defender_fights_an_attacker_that_it_sees_and_not_one_behind_a_wall() {
    let mut siege =
        siege(4, &format!("{UNDEFENDED} defenders=1 squads=1 squad_size=1 march.stall=99"));
    siege.run(0.1);
    let (wall, defender) =
        (siege.first(StructureKind::Wall, Some(Ring::Outer)), siege.all(TroopKind::Defender)[0]);
    let post = siege.before(wall, -2.0);
    siege.world.warp(defender, to_world(post)).unwrap();
    siege.world.set_key(defender, "post", to_world(post)).unwrap();
    siege.puppet(TroopKind::Leader, 0, siege.muster.camps[0]);
    let raider = siege.puppet(TroopKind::Melee, 0, siege.before(wall, 2.0));
    siege.run(3.0);
    assert!(siege.place_of(defender).distance(post) < 0.1);

    siege.world.warp(raider, to_world(siege.before(wall, -7.0))).unwrap();
    siege.run_until(12, |siege| siege.metric("attackers_lost") == 1);
    siege.run_until(5, |siege| siege.place_of(defender).distance(post) < 3.0);
}
