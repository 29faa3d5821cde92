use super::*;
use crate::sea::hulls::HOLD;
use crate::sea::person::PISTOL;

#[test]
fn a_shark_comes_for_one_who_stays_in_the_water_and_not_for_a_short_dip() {
    for (seconds, is_bitten) in [(10.0, false), (45.0, true)] {
        let mut voyage = scene(&triggered(options(), "shark", "roaming"), 1).idle();
        let (hand, ship) = (voyage.sailor(1), voyage.own().clone());
        voyage.run(20.0);
        voyage.world.warp_to(hand, ship.vessel.position + Vec3::X * 20.0).unwrap();
        assert_eq!(of(&voyage.run(seconds), "bit").any(|it| it.3 == "sailor 1b"), is_bitten);
        assert_eq!(voyage.metric("shark_encounters") > 0.0, is_bitten);
        // If it has been eaten by now, the water is empty anyway.
        voyage.world.warp_to(hand, ship.frame.at(ship.layout.helm)).ok();
        voyage.run(30.0);
        assert!(voyage.sea.beasts.is_empty());
    }
}

#[test]
fn the_megalodon_runs_the_sharks_tree_and_paces_its_passes_and_bites_within_cannon_range() {
    for is_under_way in [false, true] {
        let voyage =
            scene(&favoring(options(), "megalodon", "slate").set("megalodon.health", 1e6), 1);
        let mut voyage = if is_under_way { voyage } else { voyage.idle() };
        voyage.summon("megalodon", Vec3::ZERO);
        voyage.run(15.0);
        assert_eq!(voyage.brains[0].behavior().name(), "behaviors/hunter.json");
        let (mut shown, mut beneath, mut count) = (0, 0, 0);
        let told = voyage.watch(150.0, |it| {
            it.mend_all();
            let (beast, hull) = (&it.sea.beasts[0], it.sea.ships[0].hull());
            shown += u32::from(
                beast.sighting().is_some()
                    && hull.distance(beast.fish.position) < it.sea.kit.settings.cannon.range,
            );
            beneath += u32::from(
                hull.distance(beast.fish.position) < 0.0 && beast.fish.position.y < HOLD - 5.0,
            );
            count += 1;
        });
        assert!(shown * 4 > count * 3 && beneath > 0, "{shown} of {count}, {beneath}");
        let bites: Vec<f32> = of(&told, "bit").map(|it| it.0).collect();
        assert!(bites.len() >= 3 && bites.windows(2).all(|it| it[1] - it[0] >= 26.0), "{bites:?}");
        assert_eq!(of(&voyage.run(30.0), "left").count(), 1);
    }
}

#[test]
fn the_pale_megalodon_is_passive_until_it_is_shot() {
    let mut voyage = scene(&favoring(options(), "megalodon", "pale"), 1).idle();
    voyage.summon("megalodon", Vec3::ZERO);
    assert_eq!(of(&voyage.run(70.0), "bit").count(), 0);
    let hand = voyage.sailor(1);
    let told = voyage.watch(45.0, |it| {
        let fin = it.sea.beasts[0].sighting().filter(|_| it.sea.beasts[0].provoked_by.is_none());
        it.hold(
            hand,
            fin.map_or(Controls::default(), |fin| {
                pressing(PISTOL).aiming_at(fin.position + Vec3::Y * 2.5)
            }),
        );
    });
    assert!(voyage.sea.beasts[0].provoked_by.is_some() && of(&told, "bit").count() > 0);
}

#[test]
fn the_megalodon_comes_after_its_cooldown_but_only_in_open_water() {
    let options =
        triggered(options(), "megalodon", "roaming").set("director.encounters.megalodon.first", 30);
    let (mut offshore, mut inshore) = (scene(&options, 1).idle(), scene(&options, 1).idle());
    inshore.own().vessel.position = inshore.sea.crews[0].anchorage;
    assert_eq!(
        of(&offshore.run(40.0), "appeared").map(|it| it.0.round()).collect::<Vec<_>>(),
        [30.0]
    );
    assert_eq!(of(&inshore.run(40.0), "appeared").count(), 0);
}

#[test]
fn a_megalodon_breaks_into_a_ship_battle_and_bites_the_skeletons_too() {
    let options = favoring(options(), "megalodon", "crimson")
        .set("megalodon.health", 1e6)
        .set("sloop.flooding", 1e5)
        .set("galleon.flooding", 1e5);
    let mut voyage = scene(&options, 1);
    voyage.summon("skeleton_ship", Vec3::X * 90.0);
    voyage.run(30.0);
    voyage.summon("megalodon", Vec3::ZERO);
    let told = voyage.watch(160.0, Voyage::mend_all);
    assert!(
        ["ship", "skeleton"].iter().all(|name| of(&told, "bit").any(|it| it.3.starts_with(name)))
    );
    assert_eq!(voyage.metric("overlapping_encounters"), 2.0);
}
