//! Generated crowds, against testing every pair.

use proptest::prelude::*;
use wits_core::{AgentId, OpenSpace, Quat, Random, Vec3, state_hash};
use wits_sense::{Noise, Perception, PerceptionSettings, Presence};

use crate::scene::instant;

proptest! {
    #[test]
    fn a_crowd_sees_and_hears_what_testing_every_pair_finds(
        seed in any::<u64>(),
        count in 1..400_u64,
        width in 5.0..400.0_f32,
        flatness in prop_oneof![Just(0.0_f32), Just(1.0)],
        middle in prop_oneof![Just(0.0_f32), Just(-5000.0)],
    ) {
        let mut random = Random::stream(seed, 0);
        let point = |random: &mut Random| Vec3::from([(); 3].map(|()| random.unit() - 0.5));
        let mut settings = PerceptionSettings::default();
        settings.ray_budget = u32::MAX;
        let mut perception = Perception::with_settings(&settings).unwrap();
        let mut crowd = Vec::new();
        for index in 0..count {
            let position = point(&mut random) * width * Vec3::new(1.0, flatness, 1.0) + middle;
            let facing = point(&mut random).normalize();
            let id = AgentId::from_bits(index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let mut senses = instant();
            senses.sight_range = if index == 7 { 1000.0 } else { 2.0 + 40.0 * random.unit() };
            (senses.field_of_view, senses.hearing) = (360.0 * random.unit(), 2.0 * random.unit());
            perception.set_senses(id, senses).unwrap();
            let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, facing);
            crowd.push((Presence::new(id, position).rotation(rotation), senses));
        }
        let bang = Noise::new("bang", Vec3::splat(middle), width / 4.0);
        perception.make_noise(bang).unwrap();
        let mut reversed = perception.clone();
        perception.step(crowd.iter().map(|one| one.0), &OpenSpace, None);
        reversed.step(crowd.iter().rev().map(|one| one.0), &OpenSpace, None);
        prop_assert_eq!(state_hash(&perception), state_hash(&reversed));

        for (body, senses) in &crowd {
            let is_heard = body.position.distance(bang.position) <= bang.range * senses.hearing;
            prop_assert_eq!(perception.noises(body.id).len(), usize::from(is_heard));
            for (other, _) in crowd.iter().filter(|(other, _)| other.id != body.id) {
                let offset = other.position - body.position;
                let facing = body.rotation * Vec3::NEG_Z;
                let angle = libm::atan2f(facing.cross(offset).length(), facing.dot(offset));
                let spare = senses.field_of_view / 2.0 - angle.to_degrees();
                let is_seen = offset.length() <= senses.sight_range
                    && (spare >= 0.0 || offset.length() <= senses.near_radius);
                if spare.abs() > 0.05 {
                    prop_assert_eq!(perception.contact(body.id, other.id).is_some(), is_seen);
                }
            }
        }
    }
}
