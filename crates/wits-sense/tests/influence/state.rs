use serde_json::json;
use wits_core::{Bounds, ErrorKind, TickRate, Vec3, state_hash};
use wits_sense::{Blend, InfluenceMap, LayerSettings, Region, Spread, Stamp};

use crate::{at, map};

fn busy() -> InfluenceMap {
    let mut map = map(9.0, 7.0, 1.0);
    let settings = LayerSettings::default().half_life(2.0).spread(Spread::Flow(3.0));
    map.set_settings("a", settings).unwrap();
    map.set_blocked(Region::Circle(at(0.5, 0.5), 1.0), true);
    map.set_wall([5, 3].into(), [6, 3].into(), true).unwrap();
    map.stamp("a", &Stamp::new(at(4.0, 3.0), 2.0, 1.0)).unwrap();
    (0..9).for_each(|_| map.step(TickRate::default()));
    map
}

#[test]
fn a_map_saved_between_two_updates_goes_on_the_same() {
    let mut map = busy();
    let mut loaded: InfluenceMap = serde_json::from_str(&json!(map).to_string()).unwrap();
    for _ in 0..40 {
        map.step(TickRate::default());
        loaded.step(TickRate::default());
        assert_eq!(state_hash(&loaded), state_hash(&map));
    }
    assert!(loaded == map && map != busy());
}

#[test]
fn a_snapshot_shares_the_layers_that_were_not_written() {
    let mut map = busy();
    let snapshot = map.clone();
    (0..20).for_each(|_| map.step(TickRate::default()));
    let address = |map: &InfluenceMap, name| map.layer(name).unwrap().cells().as_ptr();
    assert_eq!(address(&map, "b"), address(&snapshot, "b"));
    assert!(snapshot == busy() && snapshot != map);
}

#[test]
fn a_damaged_map_is_refused() {
    let damage = [
        ("/grid/size/0", json!(10), "do not fit"),
        ("/grid/size/0", json!(4_000_000_000u32), "more than"),
        ("/grid/cell_size", json!(0), "cell size"),
        ("/walls/3", json!(200), "walls"),
        ("/layers/0/cells", json!([1]), "values of \"a\""),
        ("/layers/0/cells/0", json!(1), "values of \"a\""),
        ("/layers/0/cells/30", json!(1e30), "values of \"a\""),
        ("/layers/0/settings/half_life", json!(-1), "half_life"),
        ("/layers/1/name", json!("a"), "already"),
    ];
    for (pointer, value, message) in damage {
        let mut saved = json!(busy());
        *saved.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<InfluenceMap>(saved).unwrap_err().to_string();
        assert!(error.contains(message), "{pointer}: {error}");
    }
}

#[test]
fn bad_input_is_an_error_that_changes_nothing() {
    let mut map = busy();
    map.add_layer("danger", LayerSettings::default()).unwrap();
    let before = map.clone();
    assert_eq!(map.layer("dangr").unwrap_err().help(), Some("did you mean \"danger\"?"));
    let results = [
        map.stamp("a", &Stamp::new(Vec3::NAN, 1.0, 1.0)),
        map.stamp("a", &Stamp::new(Vec3::ZERO, -1.0, 1.0)),
        map.stamp("a", &Stamp::new(Vec3::ZERO, 9.0, f32::INFINITY)),
        map.fill("a", Region::Everywhere, f32::NAN),
        map.decay("a", 0.0, 1.0),
        map.spread("a", Spread::Blur(1.5)),
        map.combine("a", Blend::Sum, &[]),
        map.combine("a", Blend::Sum, &[("b", 1.0), ("z", 1.0)]),
        map.set_wall([0, 0].into(), [1, 1].into(), true),
        map.add_layer("a", LayerSettings::default()),
        map.remove_layer("z"),
    ];
    assert!(results.iter().all(Result::is_err), "{results:?}");
    assert!(map == before);
    let huge = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::splat(1e4)), 1.0);
    assert_eq!(huge.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn values_stay_finite_whatever_is_done_to_them() {
    let mut map = busy();
    for center in [at(3e38, -3e38), at(1e20, 0.0), at(4.0, 4.0)] {
        map.stamp("a", &Stamp::new(center, f32::MAX, 1e12).stopped_by_walls()).unwrap();
        map.combine("a", Blend::Product, &[("a", 1e12); 5]).unwrap();
    }
    assert!(map.layer("a").unwrap().cells().iter().all(|value| value.abs() <= 1e12));
}
