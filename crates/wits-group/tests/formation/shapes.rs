//! Where slots are on open ground.

use wits_core::{AgentId, Vec3};
use wits_group::{Formation, Leader, Member};

use crate::scene::{LEADER, Scene, at, mesh, pairs};

fn offsets(formation: &Formation, count: usize) -> Vec<[i32; 2]> {
    Scene::formed(&mesh(40.0, &[]), formation, at(20.0, 10.0), count).offsets()
}

#[test]
fn the_four_shapes_have_their_slots_where_a_drill_book_has_them() {
    assert_eq!(offsets(&Formation::line(), 3), [[-120, 140], [0, 140], [120, 140]]);
    assert_eq!(offsets(&Formation::column(), 4), [[-60, 140], [60, 140], [-60, 280], [60, 280]]);
    assert_eq!(
        offsets(&Formation::wedge(), 5),
        [[-60, 140], [60, 140], [-120, 280], [0, 280], [120, 280]]
    );
    let square: Vec<_> =
        [140, 280, 420].into_iter().flat_map(|back| [-120, 0, 120].map(|x| [x, back])).collect();
    assert_eq!(offsets(&Formation::square(), 9), square);
}

#[test]
fn every_shape_has_a_slot_of_its_own_for_any_number_of_members() {
    let field = mesh(150.0, &[]);
    let diamond = Formation::builder([[0, -2], [-2, 0], [2, 0], [0, 2]]).build().unwrap();
    let shapes = [Formation::line(), Formation::column(), Formation::wedge(), Formation::square()];
    for formation in shapes.iter().chain([&diamond]) {
        for count in (0..=32).chain([57, 100]) {
            let walks = Scene::formed(&field, formation, at(75.0, 10.0), count).walks();
            assert_eq!(walks.len(), count);
            let is_apart = pairs(&walks).all(|(a, b)| a[1].distance(b[1]) > 1.19);
            assert!(is_apart, "{count} in {formation:?}");
        }
    }
}

#[test]
fn a_shape_from_json_is_filled_in_order_and_the_rest_form_ranks_behind() {
    let text = r#"{"shape": [[0, -3], [-2, 1], [2, 1]], "spacing": 2, "depth": 2}"#;
    let escort = Formation::from_json(text).unwrap();
    assert_eq!(offsets(&escort, 2), [[0, -300], [-200, 100]]);
    assert_eq!(offsets(&escort, 4), [[0, -300], [-200, 100], [200, 100], [0, 300]]);
}

#[test]
fn roles_stand_from_front_to_back_wherever_they_began() {
    let field = mesh(40.0, &[]);
    for shape in ["line", "column", "wedge", "square"] {
        let formation = Formation::builder(shape).roles(["melee", "archer"]).build().unwrap();
        // The cooks are nearest to the front, and the melee farthest.
        let roles = [None, Some("archer"), Some("melee")];
        let members = (0..18).map(|id| (at(20.0, 11.0 + id as f32), roles[id / 6]));
        let mut scene = Scene::new(&field, &formation, at(20.0, 10.0), members);
        scene.settle();
        let depths = |role: usize| scene.members[6 * role..][..6].iter().map(|it| it.z);
        for role in [1, 2] {
            let last = depths(role).fold(0.0, f32::max);
            assert!(depths(role - 1).all(|depth| depth > last - 0.01), "{shape}");
        }
        assert!(depths(0).sum::<f32>() > depths(2).sum::<f32>() + 10.0, "{shape}");
    }
}

#[test]
fn a_slot_with_a_role_goes_to_that_role_and_otherwise_to_anyone() {
    let text = r#"{"shape": [[-1, 1], [1, 1], {"at": [0, 4], "role": "banner"}]}"#;
    let (field, formation) = (mesh(40.0, &[]), Formation::from_json(text).unwrap());
    let members = [(at(20.0, 11.0), Some("banner")), (at(20.0, 14.0), None)];
    let mut scene = Scene::new(&field, &formation, at(20.0, 10.0), members);
    scene.settle();
    assert!(scene.members[0].distance(at(20.0, 14.0)) < 0.01);
    assert_eq!(offsets(&formation, 3), [[-100, 100], [100, 100], [0, 400]]);
}

#[test]
fn slots_move_and_face_as_the_leader_does() {
    let field = mesh(60.0, &[]);
    let mut scene = Scene::formed(&field, &Formation::wedge(), at(30.0, 50.0), 9);
    let still = scene.offsets();
    scene.route = vec![at(30.0, 5.0)];
    (0..300).for_each(|_| scene.step());
    scene.look();
    assert_eq!(scene.offsets(), still);
    for (_, slot) in scene.company.slots() {
        assert!(slot.velocity.distance(Vec3::NEG_Z * 0.8 * 3.5) < 0.02, "{slot:?}");
        assert!(slot.facing.distance(Vec3::NEG_Z) < 1e-3);
    }
}

#[test]
fn bad_input_is_an_error() {
    let field = mesh(20.0, &[]);
    let Scene { mut company, .. } = Scene::formed(&field, &Formation::line(), at(10.0, 5.0), 2);
    for id in [LEADER, AgentId::from_bits(1)] {
        assert!(company.join(id, None).unwrap_err().message().contains("already"));
    }
    assert!(company.face(Vec3::Y).is_err());
    assert!(
        company.step(&Leader::at(Vec3::NAN), |_| Member::at(Vec3::ZERO), &field, None).is_err()
    );
    assert!(
        company.step(&Leader::at(Vec3::ZERO), |_| Member::at(Vec3::NAN), &field, None).is_err()
    );
    // A leader that is nowhere near the mesh is no error: the slots stay.
    let slots: Vec<_> = company.slots().map(|(_, slot)| slot.position).collect();
    company
        .step(&Leader::at(at(10.0, 5.0) + Vec3::Y * 900.0), |_| Member::at(slots[0]), &field, None)
        .unwrap();
    assert!(company.slots().map(|(_, slot)| slot.position).eq(slots));
}
