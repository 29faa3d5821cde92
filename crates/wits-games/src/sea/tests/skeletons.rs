use super::*;
use crate::sea::encounters::SEA_ROOM;
use crate::sea::person::{BAIL, Station, USE};
use crate::sea::ship::Buoyancy;

/// A skeleton sloop under way around an idle crew. Both shoot blanks.
fn battle(options: Options) -> Voyage {
    let options = favoring(options, "skeleton_ship", "sloop")
        .set("skeleton.strength", 0)
        .set("cannon.damage", 0);
    let mut voyage = scene(&options, 1).idle();
    voyage.summon("skeleton_ship", Vec3::X * 120.0);
    voyage.watch(40.0, Voyage::mend_all);
    assert!(voyage.sea.ships[1].vessel.speed > 0.8);
    voyage
}

#[test]
fn skeletons_man_the_cannons_by_a_players_controls_and_hit() {
    let (mut voyage, mut is_manned) = (battle(options()), false);
    let told = voyage.watch(90.0, |it| {
        it.mend_all();
        let mut gunners =
            it.sea.people.iter().filter(|it| matches!(it.station(), Some(Station::Cannon(_))));
        is_manned |=
            gunners.any(|gunner| it.world.agent(gunner.id).unwrap().input().is_pressed(USE));
    });
    assert!(is_manned && of(&told, "fired").all(|it| it.2.starts_with("deckhand")));
    assert!(of(&told, "holed_by").filter(|it| it.2 == "ship 1").count() >= 5);
    assert_eq!(voyage.metric("crew_off_deck"), 0.0);
}

#[test]
fn they_mend_with_their_own_planks_until_those_run_out_and_cannot_bail() {
    let mut voyage = battle(options().set("skeleton.planks", 2).set("sloop.flooding", 2000));
    voyage.sea.ships[1].holes.fill(true);
    let mut last = 0.0;
    let told = voyage.watch(60.0, |it| {
        it.mend_all();
        assert!(std::mem::replace(&mut last, it.sea.ships[1].flood) <= last);
    });
    assert_eq!((of(&told, "mended").count(), voyage.sea.ships[1].leaks().count()), (4, 2));

    let (hand, bilge) = (voyage.first(Kind::Deckhand), voyage.sea.ships[1].layout.bilge);
    voyage.sea.ships[1].holes.fill(false);
    voyage.world.warp(hand, bilge).unwrap();
    voyage.hold(hand, pressing(BAIL));
    voyage.run(10.0);
    assert!(last > 0.05 && voyage.sea.ships[1].flood == last);
}

#[test]
fn the_captain_leaves_the_helm_only_for_a_boarder_who_comes_close_and_the_ship_stops_meanwhile() {
    let mut voyage = battle(options().set("sloop.skeletons", 0));
    let (boarder, captain, prize) =
        (voyage.sailor(1), voyage.first(Kind::Captain), voyage.sea.ships[1].clone());
    let mut visit = |place: wits::FramePoint| {
        voyage.world.warp_to(boarder, place).unwrap();
        voyage.run(14.0);
        (
            voyage.person(captain).station() == Some(Station::Helm),
            voyage.sea.ships[1].vessel.speed > 0.0,
        )
    };
    assert_eq!(visit(prize.frame.at(prize.layout.cannons[0])), (true, true));
    assert_eq!(visit(prize.frame.at(prize.layout.helm + Vec3::NEG_Z * 3.5)), (false, false));
    assert_eq!(
        visit(prize.frame.at(prize.layout.cannons[0] + Vec3::Z * 3.0)),
        (false, false),
        "he is lured on"
    );
    assert_eq!(visit((prize.vessel.position + Vec3::X * 400.0).into()), (true, true));
}

#[test]
fn with_the_captain_dead_it_stops_and_nobody_takes_his_place() {
    let mut voyage = battle(options());
    let (captain, hand, helm) = (
        voyage.first(Kind::Captain),
        voyage.first(Kind::Deckhand),
        voyage.sea.ships[1].layout.helm,
    );
    voyage.hurt(captain, 1e3, hand).unwrap();
    voyage.run(5.0);
    let lies_still = |it: &mut Voyage| {
        assert!(it.sea.ships[1].vessel.speed == 0.0 && it.sea.ships[1].helm.is_none())
    };
    voyage.watch(30.0, lies_still);
    voyage.world.warp(hand, helm).unwrap();
    voyage.hold(hand, pressing(USE).turning(Vec3::X));
    voyage.watch(5.0, lies_still);
    assert!(voyage.sea.people.iter().all(|it| it.kind != Kind::Captain));
}

#[test]
fn a_bot_boards_a_ship_that_lies_still() {
    let mut voyage = battle(options().set("sloop.flooding", 1e5));
    let (captain, boarder, prize) =
        (voyage.first(Kind::Captain), voyage.sailor(1), voyage.sea.ships[1].id);
    voyage.hurt(captain, 1e3, boarder).unwrap();
    voyage.set_controls(boarder, None).unwrap();
    let mut has_boarded = false;
    let told = voyage.watch(120.0, |it| has_boarded |= it.person(boarder).is_on(prize));
    assert!(
        has_boarded && of(&told, "killed").filter(|it| it.2.starts_with("deckhand")).count() == 2
    );
    assert_eq!(voyage.sea.ships.len(), 1);
}

#[test]
fn ships_rise_from_the_water_clear_of_all_others() {
    let options =
        options().set("director.budget", 1000).set("director.encounters.skeleton_ship.most", 9);
    let options = options.set("director.encounters.skeleton_ship.overlaps", r#"["skeleton_ship"]"#);
    let (mut voyage, mut risen) = (scene(&options, 1), 0);
    for _ in 0..6 {
        voyage.summon("skeleton_ship", Vec3::ZERO);
        voyage.watch(10.0, |it| {
            it.mend_all();
            for ship in &it.sea.ships {
                let Buoyancy::Rising(since) = ship.buoyancy else { continue };
                let is_new = it.sea.tick == since + 1;
                let least = if is_new { SEA_ROOM.0 - 0.5 } else { 0.0 };
                assert!(
                    it.sea.ships.iter().all(
                        |other| other.id == ship.id || ship.hull().gap(&other.hull()).0 > least
                    )
                );
                assert!(!is_new || ship.placement.position.y < -10.0);
                risen += u32::from(is_new);
            }
        });
    }
    assert!(risen >= 5, "{risen}");
}

#[test]
fn each_of_three_sites_is_guarded_against_those_who_come_near_and_only_near_it() {
    let options =
        triggered(options(), "site_guard", "sites").set("director.encounters.site_guard.first", 0);
    let mut voyage = Voyage::new(TITLE.load(&options).unwrap().kit().unwrap(), 1).unwrap().idle();
    let sites = voyage.sea.map.sites.clone();
    assert_eq!((sites.len(), of(&voyage.run(5.0), "appeared").count()), (3, 0));
    for site in sites {
        voyage.own().vessel.position = site + Vec3::X * 100.0;
        assert!(of(&voyage.watch(150.0, Voyage::mend_all), "fired").count() > 0);
        assert_eq!(voyage.sea.ships.last().unwrap().site, Some(site));
    }
    voyage.own().vessel.position = voyage.sea.crews[0].anchorage;
    let near_site =
        |ship: &Ship| ship.site.is_none_or(|site| site.distance(ship.vessel.position) < 300.0);
    voyage.watch(100.0, |it| assert!(it.sea.ships.iter().all(near_site)));
    assert_eq!((voyage.sea.ships.len(), voyage.metric("site_encounters")), (1, 3.0));
}
