use super::super::orbitals::orbit_radius;
use super::super::ship::SPECIAL;
use super::*;

/// Its angular momentum, and its axis of greatest inertia.
fn tumble(game: &Dogfight, body: Body) -> (Vec3, Vec3) {
    let (axes, inertia) = game.physics.inertia(body);
    (
        axes * (inertia * (axes.conjugate() * game.physics.state(body).spin)),
        axes * Vec3::AXES[inertia.max_position()],
    )
}

#[test]
fn a_tumble_settles_about_the_axis_of_greatest_inertia_and_keeps_its_angular_momentum() {
    let mut game = scene(&options().set("field.settling", 5), 0);
    let rock = game.put_rock([0.0; 3], 20.0, Vec3::new(0.8, 0.2, 0.3));
    let (before, axis) = tumble(&game, rock);
    assert!(
        before.normalize().dot(axis).abs() < 0.6 && axis.y.abs() > 0.9,
        "a rock is thinnest along Y"
    );
    game.run(3600);
    let (after, axis) = tumble(&game, rock);
    assert!(after.distance(before) < 0.02 * before.length(), "{before} {after}");
    assert!(game.physics.state(rock).spin.normalize().dot(axis).abs() > 0.999);
}

#[test]
fn wreckage_has_the_inertia_of_its_box() {
    let mut game = scene(&options(), 0);
    let victim = game.put_held(Class::Heavy, [0.0; 3]);
    game.hurt(victim, None, 1e6);
    game.run(1);
    assert_eq!(game.debris.len(), 2);
    for piece in game.debris.clone() {
        let (mass, squares) = (game.physics.body(piece.body).mass(), piece.size * piece.size);
        let due = (squares.element_sum() - squares) * mass / 3.0;
        let inertia = game.physics.inertia(piece.body).1;
        assert!(
            (inertia.max_element() / due.max_element() - 1.0).abs() < 1e-3
                && (inertia.min_element() / due.min_element() - 1.0).abs() < 1e-3
        );
    }
}

#[test]
fn a_shot_and_a_ram_push_and_spin_an_asteroid() {
    for is_ram in [false, true] {
        let mut game = scene(&options(), 0);
        let (rock, ship) = (
            game.put_rock([6.0, 0.0, -60.0], 12.0, Vec3::ZERO),
            game.put(Class::Fighter, [0.0; 3]),
        );
        match is_ram {
            true => game.get(ship).craft.velocity = Vec3::NEG_Z * 60.0,
            false => game.hold(ship, coasting().pressing(0)),
        }
        assert_eq!(game.run(90).contains(&"crashed"), is_ram);
        let state = game.physics.state(rock);
        assert!(state.velocity.z < -0.3 && state.spin.length() > 0.01, "{state:?}");
        if is_ram {
            let momentum = state.velocity * game.physics.body(rock).mass()
                + game.get(ship).craft.velocity * 10.0;
            assert!(momentum.distance(Vec3::NEG_Z * 600.0) < 6.0, "{momentum}");
        }
    }
}

#[test]
fn an_orbital_circles_its_ship_and_thrusts_back_when_knocked_away() {
    let mut game = scene(&options().set("ships.fighter.orbitals", 1), 0);
    let ship = game.put(Class::Fighter, [0.0; 3]);
    game.hold(ship, Controls::moving(Vec3::X * 0.5));
    let offset = |game: &mut Dogfight, ticks| {
        game.run(ticks);
        game.physics.state(game.orbitals[0].body).position - game.get(ship).craft.position
    };
    let (one, opposite) = (offset(&mut game, 180), offset(&mut game, 90));
    assert!((one + opposite).length() < 1.0 && (one.length() - orbit_radius(4.0)).abs() < 1.0);
    game.physics.body(game.orbitals[0].body).apply_impulse(Vec3::Y * 900.0, false);
    assert!(offset(&mut game, 30).y > 30.0 && offset(&mut game, 150).distance(opposite) < 1.0);
}

#[test]
fn a_tractor_beam_falls_with_distance_and_can_be_escaped_from_afar() {
    let seized = |distance: f32, controls, ticks| {
        let mut game = scene(&options(), 0);
        let (ship, boss) =
            (game.put(Class::Fighter, [0.0; 3]), game.put(Class::Harvester, [0.0, 0.0, distance]));
        game.hold(boss, Controls::default().pressing(SPECIAL));
        game.hold(ship, controls);
        game.run(ticks);
        game.get(ship).craft
    };
    for distance in [65.0, 130.0, 390.0] {
        let due = 1100.0 / (1.0 + (distance / 130.0) * (distance / 130.0)) / 10.0;
        assert!((seized(distance, coasting(), 1).velocity.z * 60.0 / due - 1.0).abs() < 1e-3);
    }
    let fleeing = Controls::moving(Vec3::NEG_Z);
    assert!(
        seized(45.0, fleeing, 60).position.z > 0.0
            && seized(130.0, fleeing, 480).position.z < -400.0
    );
}

#[test]
fn limbs_swing_with_the_hull_are_rocked_by_a_crash_writhe_on_a_hit_and_come_to_rest() {
    let disturbances: [fn(&mut Dogfight, AgentId); 3] = [
        |game, ship| game.hold(ship, coasting().turning(Vec3::Y)),
        |game, _| _ = game.put_rock([0.0, 22.0, 0.0], 16.0, Vec3::ZERO),
        |game, ship| game.hurt(ship, None, 1.0),
    ];
    for (number, disturb) in disturbances.into_iter().enumerate() {
        let mut game = scene(&options(), 0);
        let ship = game.put_held(Class::Elite, [0.0; 3]);
        (game.get(ship).craft.velocity, game.get(ship).last_velocity) =
            (Vec3::Y * 40.0, Vec3::Y * 40.0);
        let kit = game.sky.kit.clone();
        let tail = |game: &mut Dogfight, ticks| {
            game.run(ticks);
            let ship = game.get(ship);
            ship.limbs.chains(&kit.model(Class::Elite).skeleton, ship.craft.rotation).pop().unwrap()
        };
        let rest = tail(&mut game, 1);
        disturb(&mut game, ship);
        let swung: Vec<Vec<Vec3>> = (0..45).map(|_| tail(&mut game, 1)).collect();
        assert!(swung.iter().any(|it| it[4].distance(rest[4]) > 1.0), "{number}");
        assert!(
            swung
                .iter()
                .flat_map(|it| it.windows(2))
                .all(|link| (link[0].distance(link[1]) - 2.6).abs() < 1e-3)
        );
        game.hold(ship, coasting());
        assert!(tail(&mut game, 400)[4].distance(rest[4]) < 0.1, "{number}");
    }
}
