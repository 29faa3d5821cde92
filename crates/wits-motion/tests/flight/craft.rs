use wits_core::Controls;
use wits_motion::flight::{Airframe, Autopilot, CLUTCH, Craft};

use super::*;

fn flown(mut craft: Craft, controls: Controls, frame: &Airframe, ticks: u32) -> Craft {
    (0..ticks).for_each(|_| craft.step(&controls, frame, TICK));
    craft
}

#[test]
fn each_axis_accelerates_by_its_thrust_over_the_mass_up_to_the_top_speed() {
    let mut frame = Airframe::default();
    (frame.mass, frame.thrust, frame.reverse_thrust) = (2e3, Vec3::new(2e4, 4e4, 8e4), 1e4);
    for (way, acceleration) in
        [(Vec3::X, 10.0), (Vec3::NEG_Y, 20.0), (Vec3::NEG_Z, 40.0), (Vec3::Z, 5.0)]
    {
        let after = |ticks| {
            flown(Craft::at(Vec3::ZERO), Controls::moving(way * 3.0), &frame, ticks).velocity
        };
        assert!(
            after(60).abs_diff_eq(way * acceleration, 1e-3)
                && after(1500).abs_diff_eq(way * frame.speed, 0.01)
        );
    }
}

#[test]
fn with_the_clutch_it_coasts_one_way_and_turns_at_its_rate_to_face_another() {
    let (frame, mut craft) = (Airframe::default(), Craft::at(Vec3::ZERO));
    craft.velocity = Vec3::NEG_Z * 70.0;
    let craft = flown(
        craft,
        Controls::moving(Vec3::NEG_Z).turning(Vec3::Y * 5.0).pressing(CLUTCH),
        &frame,
        96,
    );
    assert!(craft.velocity == Vec3::NEG_Z * 70.0 && craft.nose().z > 0.99);
    assert!((craft.spin.length().to_degrees() - frame.turn_rate.y).abs() < 0.01);
}

#[test]
fn the_autopilot_settles_on_any_velocity_and_facing_without_swinging_past() {
    let mut random = Random::new(5);
    for _ in 0..200 {
        let mut frame = Airframe::default();
        (frame.turn_rate, frame.turn_acceleration) =
            (Vec3::splat(random.range(40.0, 240.0)), random.range(150.0, 1200.0));
        let (velocity, facing) =
            (anywhere(&mut random, 45.0), anywhere(&mut random, 1.0).normalize());
        let (mut craft, mut autopilot, mut least) =
            (Craft::at(Vec3::ZERO), Autopilot::default(), 2.0_f32);
        for _ in 0..480 {
            let stick = autopilot.steer(&craft, &frame, velocity, facing, TICK);
            assert!(stick.turn.abs().max_element() <= 1.0 && stick.movement.length() <= 1.001);
            craft.step(&stick, &frame, TICK);
            least = least.min(craft.nose().distance(facing));
            assert!(craft.nose().distance(facing) < least + 0.01);
        }
        assert!(
            least < 1e-3
                && craft.velocity.abs_diff_eq(velocity, 0.01)
                && craft.spin.length() < 0.01
        );
    }
}

#[test]
fn a_bad_airframe_is_named_and_bad_controls_count_as_centered() {
    let mut frame = Airframe::default();
    let craft = flown(
        Craft::at(Vec3::ZERO),
        Controls::moving(Vec3::NAN).turning(Vec3::INFINITY),
        &frame,
        9,
    );
    assert_eq!(craft, Craft::at(Vec3::ZERO));
    frame.thrust.y = 0.0;
    assert!(frame.check().unwrap_err().to_string().contains("thrust is 0"));
}
