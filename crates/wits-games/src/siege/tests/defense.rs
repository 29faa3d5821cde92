use super::*;

fn played(settings: &str) -> Siege {
    let mut siege = siege(9, settings);
    siege.set_played(true);
    siege
}

fn give(siege: &mut Siege, order: &str, place: Vec2) -> Result<String, String> {
    let order = siege.ask_for_orders().parse(&format!("{order} {},{}", place.x, place.y)).unwrap();
    siege.order(&order).map_err(|error| error.to_string())
}

/// In the yard, behind the wall that is nearest to the camp.
fn front(siege: &Siege) -> Vec2 {
    let segments = 0..siege.battle.structures.len();
    let walls = segments.filter(|&index| siege.battle.structures[index].kind.is_barrier());
    let wall =
        walls.min_by_key(|&wall| siege.before(wall, 0.0).distance(siege.muster.camps[0]) as u32);
    siege.before(wall.unwrap(), -4.0)
}

#[test]
fn a_tower_that_the_player_builds_costs_gold_shoots_and_is_a_target() {
    let mut siege = played(&format!("{UNDEFENDED} defense.gold=70 defense.tower_price=50"));
    let place = front(&siege);
    assert!(give(&mut siege, "tower", place).unwrap().ends_with("20 gold left."));
    siege.run_until(30, |siege| siege.metric("attackers_shot") > 0);
    let tower = super::super::structure::structure_id(siege.first(StructureKind::Tower, None));
    siege.run_until(60, |siege| {
        siege.commander.decisions().iter().flat_map(|it| &it.options).any(|it| it.target == tower)
    });
}

#[test]
fn defenders_go_where_they_are_sent_and_hired() {
    let mut siege = played("march.camp_distance=150 squad_size=1");
    let (place, before) = (front(&siege), siege.all(TroopKind::Defender).len());
    give(&mut siege, "send 6", place).unwrap();
    give(&mut siege, "hire 2", place).unwrap();
    assert_eq!(siege.all(TroopKind::Defender).len(), before + 2);
    let ordered = siege.ordered.clone();
    assert_eq!(ordered.len(), 8);
    siege.run_until(25, |siege| ordered.iter().all(|&id| siege.place_of(id).distance(place) < 5.0));
}

#[test]
fn a_refused_order_says_why_and_changes_nothing() {
    let mut siege = played("defense.gold=60 defenders=6 fortress.guard_share=0");
    let (yard, defender) = (front(&siege), siege.place_of(siege.all(TroopKind::Defender)[0]));
    let hash = siege.state_hash();
    for (order, place, reason) in [
        ("tower", Vec2::new(60.0, 0.0), "outside the outer wall"),
        ("tower", Vec2::new(1e30, -1e30), "outside the outer wall"),
        ("tower", Vec2::ONE, "too near the runestone"),
        ("tower", defender, "defender 1 stands"),
        ("send 7", yard, "6 defenders without orders can walk"),
        ("send 1", Vec2::new(3.0, 0.0), "0 defenders without orders can walk"),
        ("send 0", yard, "1 or more"),
        ("hire 7", yard, "would cost 70 gold, but you have 60"),
        ("hire 4000000000", yard, "but you have 60"),
    ] {
        let refusal = give(&mut siege, order, place).unwrap_err();
        assert!(refusal.contains(reason), "{order}: {refusal}");
        assert_eq!(siege.state_hash(), hash);
    }
    siege.run(0.1);
    assert!(give(&mut siege, "send 1", yard).unwrap_err().contains("only before a wave"));
}

#[test]
fn the_player_is_asked_once_before_each_wave_and_each_brings_gold() {
    let mut siege = played("interval=2 reserves=3 squad_size=2 defense.gold=0 defense.income=7");
    let mut asked = Vec::new();
    for _ in 0..600 {
        asked.extend(siege.prompt().map(|prompt| (prompt.title, siege.gold)));
        siege.step().unwrap();
    }
    assert_eq!(asked, [1, 2, 3].map(|wave| (format!("Before wave {wave}"), 7 * (wave - 1))));
}
