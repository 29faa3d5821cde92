use wits::{Geometry, Vec3};

use super::*;

#[test]
fn two_closed_rings_stand_between_the_camp_and_the_runestone() {
    for seed in 0..12 {
        let siege = siege(seed, "");
        let yard = siege.before(siege.first(StructureKind::Gate, Some(Ring::Outer)), -2.0);
        let (camp, court) = (siege.muster.camps[0], Vec2::new(2.5, 0.0));
        assert!(!siege.can_walk(camp, yard) && !siege.can_walk(yard, court), "seed {seed}");
        assert!(siege.is_inside(Ring::Outer, yard) && !siege.is_inside(Ring::Inner, yard));

        let count = |kind| siege.battle.structures.iter().filter(|it| it.kind == kind).count();
        let plan = &siege.battle.settings.fortress;
        assert_eq!(count(StructureKind::Gate) as u32, plan.outer.gates + plan.inner.gates);
        assert_eq!(count(StructureKind::Tower) as u32, plan.outer.towers + plan.inner.towers);
        assert_eq!(count(StructureKind::Runestone), 1);
        let posts = siege.all(TroopKind::Defender).into_iter().map(|id| siege.place_of(id));
        let inside = posts.filter(|&post| siege.is_inside(Ring::Outer, post)).count();
        assert_eq!(inside as u32, siege.battle.settings.defenders);

        let names: std::collections::BTreeSet<_> =
            siege.battle.structures.iter().map(|it| &it.name).collect();
        assert_eq!(names.len(), siege.battle.structures.len(), "a name is used twice");
    }
}

#[test]
fn towers_gather_on_some_side_that_has_nothing_to_do_with_the_camp() {
    let (mut lopsidedness, mut toward_camp, mut sizes) = (0.0, 0.0, Vec::new());
    for seed in 0..40 {
        let siege = siege(seed, "defenders=0");
        let outer = siege.battle.structures.iter().filter(|it| it.ring == Some(Ring::Outer));
        let towers = outer.clone().filter(|it| it.kind == StructureKind::Tower);
        let sum: Vec2 = towers.clone().map(|it| it.middle().normalize()).sum();
        lopsidedness += sum.length() / towers.count() as f32 / 40.0;
        toward_camp += sum.normalize().dot(siege.muster.camps[0].normalize()) / 40.0;
        sizes.push(outer.map(|it| it.ends[0].distance(it.ends[1])).sum::<f32>());
    }
    // Evenly spaced towers give 0, and 13 at random places 0.25. The mean of 40 random cosines has a deviation of 0.11.
    assert!(lopsidedness > 0.35, "{lopsidedness}");
    assert!(toward_camp.abs() < 0.33, "{toward_camp}");
    sizes.sort_by(f32::total_cmp);
    assert!(sizes[39] > sizes[0] * 1.15, "the rings are all alike: {sizes:?}");
}

#[test]
fn walls_are_worth_least_and_the_runestone_most() {
    let settings = siege(0, UNDEFENDED).battle.settings;
    for kind in [StructureKind::Gate, StructureKind::Tower] {
        assert!(settings.structures.wall.value < settings.build(kind).value);
        assert!(settings.structures.runestone.value > settings.build(kind).value);
    }
}

#[test]
fn a_destroyed_wall_or_gate_opens_the_way_and_the_view() {
    for kind in [StructureKind::Wall, StructureKind::Gate] {
        let mut siege = siege(3, UNDEFENDED);
        siege.run(0.1);
        let segment = siege.first(kind, Some(Ring::Outer));
        let [outside, inside] = [2.0, -2.0].map(|meters| siege.before(segment, meters));
        let is_open = |siege: &Siege| {
            let [from, to] = [outside, inside].map(|point| to_world(point) + Vec3::Y);
            [siege.can_walk(outside, inside), siege.world.geometry().is_clear(from, to)]
        };
        assert_eq!(is_open(&siege), [false; 2]);
        siege.batter_down(segment);
        siege.run(0.1);
        assert_eq!(is_open(&siege), [true; 2]);
        assert_eq!(siege.metric("structures_destroyed"), 1);
    }
}

#[test]
fn rings_that_could_touch_are_refused() {
    let options = crate::Options::default().set("fortress.inner.radius", 30);
    let error = TITLE.load(&options).unwrap_err();
    assert!(error.to_string().contains("the rings could touch"), "{error}");
}
