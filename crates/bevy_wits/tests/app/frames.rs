use crate::yard::*;

#[derive(Component)]
struct Course(Vec3, Quat);

fn sail(mut ships: Query<(&mut Transform, &Course)>) {
    for (mut ship, Course(stride, turn)) in &mut ships {
        ship.translation += stride;
        ship.rotation = (*turn * ship.rotation).normalize();
    }
}

fn harbor() -> (Yard, Mesh3d) {
    let mut yard = Yard::new();
    yard.app.add_systems(FixedUpdate, sail.before(AiSystems::Read));
    let deck = yard.floor(8.0);
    (yard, deck)
}

fn ship(yard: &mut Yard, deck: &Mesh3d, at: Vec3) -> Entity {
    yard.spawn((NavFrame, NavSource, Transform::from_translation(at), children![deck.clone()]))
}

#[test]
fn ships_of_one_type_share_a_bake_and_carry_children_and_others_alike() {
    let (mut yard, deck) = harbor();
    let (start, bow) = (Vec3::X * 100.0, Vec3::new(0.0, 0.0, -3.0));
    let ships = [start, -start].map(|at| ship(&mut yard, &deck, at));
    let child = yard.walker(Vec3::Z * 3.0, (ChildOf(ships[0]), AiGoal::on(ships[0], bow)));
    let other = yard.walker(Vec3::Z * 3.0 - start, AiGoal::on(ships[1], bow));
    yard.run(10);
    for ship in ships {
        yard.edit(ship).insert(Course(
            Vec3::Z * 0.2,
            Quat::from_rotation_y(0.01) * Quat::from_rotation_z(0.001),
        ));
    }
    yard.run(200);
    let carried = yard.app.world().get::<Transform>(ships[1]).unwrap().transform_point(bow);
    assert!(yard.at(child).distance(bow) < 0.3 && yard.at(other).distance(carried) < 0.3);
    assert_eq!([child, other].map(|it| yard.ai().agent_of(it).unwrap().searches()), [1, 1]);
    let decks = ships
        .map(|it| yard.ai().frame(yard.ai().frame_id(it).unwrap()).unwrap().deck().navigation());
    assert!(std::ptr::eq(decks[0], decks[1]));
    assert_eq!((yard.told().bakes.len(), yard.told().errors.len()), (3, 0));

    yard.edit(ships[0]).despawn();
    yard.run(2);
    assert_eq!(
        (yard.ai().frames().count(), yard.ai().agents().count(), yard.told().errors.len()),
        (1, 1, 0)
    );
}

#[test]
fn an_agent_boards_a_ship_that_comes_in_and_walks_around_its_cargo() {
    let (mut yard, deck) = harbor();
    let ferry = ship(&mut yard, &deck, Vec3::X * 34.0);
    yard.edit(ferry).insert(Course(Vec3::NEG_X * 0.1, Quat::IDENTITY));
    yard.spawn((ChildOf(ferry), NavGangway::open_ended(2.5), Transform::from_xyz(-3.3, 0.0, 0.0)));
    yard.spawn((ChildOf(ferry), NavObstacle::Cylinder { radius: 1.0, height: 2.0 }));
    let rider = yard.walker(Vec3::X * 4.0, AiGoal::on(ferry, Vec3::X * 3.0));
    yard.run(170);
    assert_eq!(yard.status(rider), AgentStatus::WaitingForLink);
    yard.until(|yard| yard.at(ferry).x < 14.1);
    yard.edit(ferry).remove::<Course>();
    yard.until(|yard| {
        assert!(yard.at(rider).distance(yard.at(ferry)) > 1.3);
        yard.status(rider) == AgentStatus::Arrived
    });
    assert!(yard.at(rider).distance(yard.at(ferry) + Vec3::X * 3.0) < 0.3);
}

#[test]
fn a_player_who_steps_on_a_deck_is_aboard() {
    let (mut yard, deck) = harbor();
    let ferry = ship(&mut yard, &deck, Vec3::X * 14.0);
    let hero = yard.spawn((
        AiAgent::default(),
        Transform::from_translation(EAST),
        Course(Vec3::X * 0.05, Quat::IDENTITY),
    ));
    yard.run(10);
    assert_eq!(yard.ai().agent_of(hero).unwrap().place().frame, None);
    yard.run(90);
    let aboard = yard.ai().agent_of(hero).unwrap();
    assert_eq!(aboard.place().frame, yard.ai().frame_id(ferry));
    assert!(aboard.position().to_bevy().distance(yard.at(hero)) < 0.3);
}
