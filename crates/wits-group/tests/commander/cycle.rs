//! Sending squads, waiting for them, and starting again.

use wits_core::stored;
use wits_core::trace::{Record, Trace, Verdict};
use wits_core::{ErrorKind, Vec2, Vec3, state_hash};
use wits_group::{Doctrine, Footprint, Report, Squad, Target};
use wits_nav::{FeatureId, Obstacle};

use crate::field::{CAMP, Field, at, id, post};

fn two_posts(doctrine: &str) -> Field {
    let targets =
        [post(id(1), at(30.0, 40.0)).name("mill"), post(id(2), at(100.0, 90.0)).name("inn")];
    Field::new(
        &Doctrine::from_json(&format!(r#"{{"weights": {{}}, {doctrine}}}"#)).unwrap(),
        targets,
    )
}

/// A wall across the field, of six targets numbered from 10, with the prize 1 behind it.
fn walled(doctrine: &Doctrine) -> (Field, Vec<FeatureId<Obstacle>>) {
    let mut field = Field::new(doctrine, [post(id(1), at(100.0, 110.0)).value(0.1)]);
    let wall = |index: u64| {
        let west = 20.0 * index as f32;
        let corners = [[0.0, 50.0], [20.0, 50.0], [20.0, 51.0], [0.0, 51.0]]
            .map(|[x, z]| Vec2::new(west + x, z));
        let target = Target::new(id(10 + index), Footprint::outline(corners, 0.0));
        field.commander.set_target(target.value(0.2).barrier()).unwrap();
        field.meshes.add(Obstacle::outline(corners)).unwrap()
    };
    let walls = (0..6).map(wall).collect();
    (field, walls)
}

#[test]
fn it_waits_for_the_result_and_the_pause_and_then_starts_again() {
    let mut field = two_posts(r#""pause": 2"#);
    assert!(field.commander.is_ready());
    let order = field.launch();
    field.strike(id(1), 30.0);
    field.kill(29, None, CAMP);
    field.wait(600);
    assert!(!field.commander.is_ready());
    field.kill(1, None, CAMP);
    assert!(!field.commander.is_ready() && field.commander.order(order.squad).is_none());
    field.wait(61);
    assert!(field.commander.is_ready());
    let assault = &field.commander.assaults()[0];
    assert_eq!((assault.sent, assault.lost, assault.damage.round()), (30, 30, 30.0));

    [1, 2].into_iter().for_each(|target| field.tell(Report::destruction(id(target), None)));
    assert!(!field.commander.is_ready(), "nothing is left to attack");
}

#[test]
fn assaults_overlap_at_intervals_and_each_counts_its_own_dead() {
    let mut field = two_posts(r#""interval": 20"#);
    let first = field.launch();
    field.kill(19, None, first.place);
    assert!(!field.commander.is_ready());
    field.wait(60);
    assert!(field.commander.is_ready());
    let survivor = id(field.troops.start);
    assert_eq!(field.launch().target, Some(id(2)), "it has learned from the first so far");
    assert!(field.cost(first.place) > 1.0);
    field.tell(Report::death(survivor, None, first.place));
    let assaults = field.commander.assaults().iter().map(|it| (it.lost, it.ended));
    assert!(assaults.eq([(20, None), (0, None)]));
}

#[test]
fn an_assault_is_called_off_at_its_time_limit() {
    let mut field = two_posts(r#""time_limit": 1"#);
    let order = field.launch();
    field.wait(60);
    assert!(field.commander.is_ready() && field.commander.squad_of(id(1000)).is_none());
    let error = field.commander.next_order(order.squad, CAMP, &field.meshes, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::StaleHandle);
}

#[test]
fn a_squad_whose_target_has_fallen_gets_the_next_from_where_it_stands() {
    let mut field = two_posts("");
    field.commander.set_target(post(id(3), at(10.0, 100.0))).unwrap();
    let order = field.launch();
    assert!(field.commander.idle_squads().is_empty());
    field.tell(Report::destruction(id(1), Some(id(1000))));
    assert_eq!(field.commander.idle_squads(), [order.squad]);
    assert_eq!(field.clone().next_order(&order, CAMP).target, Some(id(2)));
    assert_eq!(field.next_order(&order, order.place).target, Some(id(3)));
    assert!(field.commander.idle_squads().is_empty());
    assert_eq!(field.commander.assaults()[0].destroyed, [id(1)]);
}

#[test]
fn it_scores_only_what_it_can_reach_and_passes_over_walls_once_it_is_through() {
    let (mut field, walls) = walled(&Doctrine::default());
    let order = field.launch();
    let options = &field.commander.decisions()[0].options;
    assert!(options.len() == 6 && options.iter().all(|option| option.target != id(1)));
    assert!((47.0..48.6).contains(&order.place.z), "{order:?}");

    let wall = order.target.unwrap();
    field.meshes.remove(walls[wall.to_bits() as usize - 10]).unwrap();
    field.tell(Report::destruction(wall, None));
    assert_eq!(field.next_order(&order, order.place).target, Some(id(1)));
    let options = &field.commander.decisions()[0].options;
    assert!(options[1].score > options[0].score);
    assert!(options[1..].iter().map(|option| option.verdict).eq([Verdict::Refused; 5]));
}

#[test]
fn a_barrier_can_take_on_the_value_of_what_is_behind_it() {
    let choice = |opening: f32| {
        let (mut field, _) = walled(&Doctrine::default().with("opening", opening).unwrap());
        field.commander.set_target(post(id(1), at(100.0, 110.0)).value(1.0)).unwrap();
        field.commander.set_target(post(id(2), at(40.0, 40.0)).value(0.4)).unwrap();
        field.launch().target.unwrap().to_bits()
    };
    assert!(choice(0.0) == 2 && choice(0.6) >= 10);
}

#[test]
fn a_squad_that_can_reach_nothing_waits_until_the_mesh_changes() {
    let (mut field, walls) = walled(&Doctrine::default());
    (10..16).for_each(|wall| field.commander.remove_target(id(wall)));
    let order = field.launch();
    field.wait(5);
    assert!(order.target.is_none() && field.commander.idle_squads().is_empty());
    field.meshes.remove(walls[0]).unwrap();
    field.wait(1);
    assert_eq!(field.commander.idle_squads(), [order.squad]);
    assert_eq!(field.next_order(&order, CAMP).target, Some(id(1)));
}

#[test]
fn squads_beyond_a_targets_share_go_against_the_next() {
    let mut field = two_posts(r#""squads_per_target": 2"#);
    let squads = [(); 5].map(|()| field.recruit());
    let orders = field.commander.launch(squads, &mut field.meshes, None).unwrap();
    assert!(orders.iter().map(|order| order.target.unwrap().to_bits()).eq([1, 1, 2, 2, 1]));
}

#[test]
fn it_learns_nothing_from_the_deaths_of_others() {
    let mut field = two_posts("");
    let order = field.launch();
    (5000..5030).for_each(|other| field.tell(Report::death(id(other), Some(id(1)), order.place)));
    field.withdraw(&order);
    assert_eq!(field.launch().route, order.route);
    assert_eq!(field.inputs(id(1))[..2], [0.5, 0.0]);
}

#[test]
fn bad_input_is_an_error_and_loses_nothing() {
    let mut field = two_posts("");
    let before = field.commander.clone();
    let twice = [Squad::new(CAMP, [id(7)]), Squad::new(CAMP, [id(7)])];
    let error = field.commander.launch(twice, &mut field.meshes, None).unwrap_err();
    assert_eq!(error.message(), "troop 7 is in two squads");
    assert!(
        field.commander.launch([Squad::new(Vec3::NAN, [id(7)])], &mut field.meshes, None).is_err()
    );
    let error = field.commander.set_target(post(id(1), CAMP).name("mill").health(0.0)).unwrap_err();
    assert_eq!(error.message(), "mill: its health is 0, but must be above 0");
    assert!(field.commander.set_target(post(id(1), Vec3::INFINITY)).is_err());
    assert_eq!(field.commander, before);

    field.launch();
    field.bus.send(Report::damage(id(1), None, f32::NAN, CAMP));
    field.bus.send(Report::death(id(1000), Some(id(1)), Vec3::MAX));
    assert!(field.try_step().unwrap_err().message().contains("the damage NaN"));
    assert_eq!(field.commander.assaults()[0].lost, 1);
    field.launch();
}

#[test]
fn a_saved_commander_goes_on_as_one_that_was_not_and_tracing_changes_nothing() {
    let mut field = two_posts(r#""half_life": 1.1"#);
    let order = field.launch();
    field.kill(30, Some(id(1)), order.place);
    field.launch();
    field.kill(10, Some(id(2)), at(80.0, 80.0));
    let mut loaded: Field = stored::unpack(&stored::pack(&field).unwrap()).unwrap();
    loaded.trace = Some(Trace::new());
    let [a, b] = [field, loaded].map(|mut field| {
        field.kill(20, Some(id(2)), at(85.0, 80.0));
        (field.launch(), state_hash(&field.commander), field.meshes.state_hash())
    });
    assert_eq!(a, b);
}

#[test]
fn the_trace_has_each_targets_six_inputs_outputs_and_score() {
    let mut field = two_posts("");
    field.trace = Some(Trace::new());
    field.launch();
    let records = field.trace.as_ref().unwrap().records();
    let choice = records.iter().find_map(|record| match record {
        Record::Choice(choice) => Some(choice),
        _ => None,
    });
    let (traced, options) = (&choice.unwrap().options, &field.commander.decisions()[0].options);
    assert_eq!(traced.len(), 2);
    for (traced, option) in traced.iter().zip(options) {
        let read = traced.considerations.iter().map(|it| (it.input.unwrap(), it.output));
        assert!(read.eq(option.inputs.into_iter().zip(option.outputs)));
        assert_eq!((traced.score, traced.verdict), (option.score, option.verdict));
    }
    let says = |record: &Record| matches!(record, Record::Event(it) if it.detail == "squad 1 against mill");
    assert!(records.iter().any(says));
}

#[test]
fn a_second_breach_is_made_once_the_first_has_proved_deadly() {
    let doctrine =
        Doctrine::from_json(r#"{"weights": {}, "spread": 20, "death_heat": 1}"#).unwrap();
    let (mut field, walls) = walled(&doctrine);
    field.commander.set_target(post(id(1), at(60.0, 110.0))).unwrap();
    field.meshes.remove(walls[3]).unwrap();
    field.tell(Report::destruction(id(13), None));
    assert_eq!(field.launch().target, Some(id(1)));

    field.kill(30, None, at(70.0, 50.0));
    let order = field.launch();
    assert!(order.target != Some(id(1)) && (order.place.x - 70.0).abs() > 20.0, "{order:?}");
    assert_eq!(field.inputs(order.target.unwrap())[3], 0.5, "it is worth what it leads to");
}
