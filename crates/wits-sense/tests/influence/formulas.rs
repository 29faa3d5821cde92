use wits_core::{Bounds, TickRate, Vec3};
use wits_decide::Curve;
use wits_sense::{Blend, Falloff, InfluenceMap, LayerSettings, Region, Spread, Stamp};

use crate::{assert_near, at, map, sample};

#[test]
fn a_stamp_falls_off_as_its_falloff_says() {
    let square = Curve::from_json(r#""polynomial""#).unwrap();
    let cases = [(Falloff::Constant, 8.0), (Falloff::Linear, 6.0), (Falloff::Curve(&square), 4.5)];
    for (falloff, expected) in cases {
        let mut map = map(50.0, 50.0, 1.0);
        map.stamp("a", &Stamp::new(at(25.5, 25.5), 20.0, 8.0).falloff(falloff)).unwrap();
        assert_near(sample(&map, 25.5, 25.5), 8.0);
        assert_near(sample(&map, 28.5, 21.5), expected);
        assert_eq!(sample(&map, 40.5, 40.5), 0.0);
    }
}

#[test]
fn a_cone_sums_to_its_volume() {
    let mut map = map(40.0, 40.0, 0.25);
    map.stamp("a", &Stamp::new(at(20.1, 19.7), 10.0, 3.0)).unwrap();
    let volume = map.layer("a").unwrap().sum(Region::Everywhere) * 0.25 * 0.25;
    assert_near(volume, std::f32::consts::PI * 100.0 * 3.0 / 3.0);
}

#[test]
fn a_stamp_smaller_than_a_cell_is_not_lost() {
    let mut map = map(8.0, 8.0, 2.0);
    map.stamp("a", &Stamp::new(at(2.1, 3.9), 0.0, 5.0)).unwrap();
    assert_eq!(map.layer("a").unwrap().sum(Region::Everywhere), 5.0);
    assert_eq!(sample(&map, 3.0, 3.0), 5.0);
}

#[test]
fn stamps_join_by_their_blend() {
    let cases = [(Blend::Sum, 5.0), (Blend::Product, 6.0), (Blend::Max, 3.0), (Blend::Min, 2.0)];
    for (blend, expected) in cases {
        let mut map = map(9.0, 9.0, 1.0);
        map.fill("a", Region::Everywhere, 2.0).unwrap();
        map.stamp("a", &Stamp::new(at(4.5, 4.5), 2.0, 3.0).blend(blend)).unwrap();
        assert_eq!([sample(&map, 4.5, 4.5), sample(&map, 8.5, 4.5)], [expected, 2.0]);
    }
}

#[test]
fn a_half_life_is_the_same_at_any_tick_rate_and_interval() {
    for (rate, interval) in [(60, 0.0), (60, 0.5), (10, 0.1), (144, 1.0)] {
        let mut map = map(5.0, 5.0, 1.0);
        map.set_settings("a", LayerSettings::default().half_life(1.5).every(interval)).unwrap();
        map.fill("a", Region::Everywhere, 8.0).unwrap();
        (0..3 * rate).for_each(|_| map.step(TickRate::new(rate).unwrap()));
        assert_near(sample(&map, 2.0, 2.0), 2.0);
    }
}

#[test]
fn a_flow_moves_one_cell_an_interval_and_halves_over_its_distance() {
    let mut map = map(60.0, 60.0, 2.0);
    map.set_settings("a", LayerSettings::default().spread(Spread::Flow(8.0)).every(0.5)).unwrap();
    map.stamp("a", &Stamp::new(at(21.0, 21.0), 0.0, -16.0)).unwrap();
    (0..4 * 30 + 29).for_each(|_| map.step(TickRate::default()));
    assert_near(sample(&map, 29.0, 21.0), -8.0);
    assert_near(sample(&map, 13.0, 13.0), -16.0 * libm::exp2f(-(2.0f32.sqrt())));
    assert_eq!([sample(&map, 21.0, 21.0), sample(&map, 31.0, 21.0)], [-16.0, 0.0]);
}

#[test]
fn a_blur_keeps_the_total_and_evens_out() {
    let mut map = map(7.0, 5.0, 1.0);
    map.set_blocked(Region::Circle(at(3.5, 2.5), 1.0), true);
    map.stamp("a", &Stamp::new(at(0.5, 0.5), 0.0, 60.0)).unwrap();
    (0..600).for_each(|_| map.spread("a", Spread::Blur(1.0)).unwrap());
    assert_near(map.layer("a").unwrap().sum(Region::Everywhere), 60.0);
    assert_near(sample(&map, 6.5, 4.5), 2.0);
}

#[test]
fn sampling_a_plane_gives_the_plane() {
    let corner = Vec3::new(-10.0, 3.0, 20.0);
    let mut map = InfluenceMap::new(Bounds::new(corner, corner + 12.0), 2.0).unwrap();
    map.add_layer("a", LayerSettings::default()).unwrap();
    let plane = |point: Vec3| 3.0 * point.x - 0.5 * point.z;
    for cell in 0..36 {
        let center = map.grid().center([cell % 6, cell / 6].into());
        map.fill("a", Region::Circle(center, 0.1), plane(center)).unwrap();
    }
    for (x, z) in [(-9.0, 21.0), (-4.3, 27.9), (0.99, 22.2), (-2.0, 26.0)] {
        assert_near(sample(&map, x, z), plane(at(x, z)));
    }
    assert_near(sample(&map, -10.0, 20.0), plane(at(-9.0, 21.0)));
    assert_eq!([sample(&map, -10.1, 25.0), sample(&map, f32::NAN, 25.0)], [0.0; 2]);
}

#[test]
fn of_equal_cells_the_first_open_one_is_best() {
    let mut map = map(9.0, 9.0, 1.0);
    map.fill("a", Region::Everywhere, 1.0).unwrap();
    map.set_blocked(Region::Circle(at(0.5, 0.5), 0.1), true);
    let layer = map.layer("a").unwrap();
    assert_eq!(layer.highest(Region::Everywhere), Some((at(1.5, 0.5), 1.0)));
    assert_eq!(layer.lowest(Region::Everywhere), Some((at(1.5, 0.5), 1.0)));
    assert_eq!(layer.highest(Region::Circle(at(30.0, 0.0), 5.0)), None);
    assert_eq!(layer.highest(Region::Circle(Vec3::NAN, 5.0)), None);
}
