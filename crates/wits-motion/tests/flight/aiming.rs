use wits_motion::aim::{error, lead};

use super::*;

#[test]
fn a_lead_meets_its_target_and_no_earlier_shot_could() {
    let (mut random, mut solved) = (Random::new(1), [0; 2]);
    for number in 0..2000 {
        let (offset, velocity) = (anywhere(&mut random, 500.0), anywhere(&mut random, 90.0));
        let (speed, gravity) = (random.range(20.0, 200.0), Vec3::NEG_Y * 9.8 * (number % 2) as f32);
        let shortfall =
            |t: f32| (offset + velocity * t - gravity * t * t / 2.0).length() - speed * t;
        let shot = lead(offset, velocity, speed, gravity);
        let until = shot.map_or(100.0, |it| it.seconds);
        assert!((0..500).all(|step| shortfall(until * step as f32 / 501.0) > -0.01), "{number}");
        if let Some(shot) = shot {
            let t = shot.seconds;
            let miss = (shot.direction * speed * t + gravity * t * t / 2.0)
                .distance(offset + velocity * t);
            assert!(miss < 1e-5 * speed * t + 1e-3, "{number}: {miss}");
            solved[number % 2] += 1;
        }
    }
    assert!(solved.iter().all(|count| (200..950).contains(count)), "{solved:?}");
}

#[test]
fn under_gravity_a_shot_reaches_its_speed_squared_over_g_and_no_farther() {
    let at = |meters: f32| lead(Vec3::X * meters, Vec3::ZERO, 50.0, Vec3::NEG_Y * 10.0);
    assert!((at(249.9).unwrap().direction.y - 0.5_f32.sqrt()).abs() < 0.02);
    assert_eq!(at(250.1), None);
}

#[test]
fn nonsense_has_no_solution() {
    for (offset, speed) in
        [(Vec3::ZERO, 1.0), (Vec3::NAN, 1.0), (Vec3::X, 0.0), (Vec3::X, -1.0), (Vec3::X, f32::NAN)]
    {
        assert!(
            [Vec3::ZERO, Vec3::NEG_Y].iter().all(|&it| offset == Vec3::ZERO && it != Vec3::ZERO
                || lead(offset, Vec3::ZERO, speed, it).is_none())
        );
    }
}

#[test]
fn an_error_fills_its_cone_and_has_no_bias() {
    let mut random = Random::new(2);
    let errors: Vec<Vec3> = (0..4000).map(|_| error(2.0, &mut random)).collect();
    let widest = errors.iter().map(|it| it.length().to_degrees()).fold(0.0, f32::max);
    assert!(
        (1.95..=2.001).contains(&widest) && (errors.iter().sum::<Vec3>() / 4000.0).length() < 1e-3
    );
}
