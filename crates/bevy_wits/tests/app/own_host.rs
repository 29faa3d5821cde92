//! Brains also run in a Bevy world without the plugin: a system lends them its queries, and nothing is copied.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{RunSystemOnce, SystemParam};
use serde::{Deserialize, Serialize};
use wits::asset::Param;
use wits::{Act, Action, AgentId, Brain, Ending, Host, Hub, Kind, Library, Registry, Status};

#[derive(Component)]
struct Place(f32);

#[derive(Component)]
struct Speed(f32);

#[derive(Component)]
struct Food(f32);

#[derive(Component)]
struct Mind(Brain<Meadow>);

#[derive(Resource, Default)]
struct Shared(Hub<Meadow>);

#[derive(SystemParam)]
struct Sight<'w, 's> {
    places: Query<'w, 's, &'static Place>,
    foods: Query<'w, 's, (Entity, &'static Food)>,
}

enum Order {
    Walk(f32),
    Eat(Entity),
}

struct Meadow;

impl Host for Meadow {
    type Context<'a> = Sight<'a, 'a>;
    type Command = Order;
}

fn id(entity: Entity) -> AgentId {
    AgentId::from_bits(entity.to_bits())
}

fn entity(id: AgentId) -> Entity {
    Entity::from_bits(id.to_bits())
}

impl Sight<'_, '_> {
    fn offset(&self, from: AgentId, to: Option<AgentId>) -> Option<f32> {
        let place = |id| self.places.get(entity(id)).ok().map(|place| place.0);
        Some(place(to?)? - place(from)?)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Approach;

impl Action<Meadow> for Approach {
    fn tick(&mut self, sight: &Sight, act: &mut Act<Meadow>) -> Status {
        let Some(offset) = sight.offset(act.me(), act.agent("goal")) else {
            return act.fail("the goal is gone");
        };
        act.command(Order::Walk(offset.signum()));
        if offset.abs() < 0.5 { Status::Succeeded } else { Status::Running }
    }

    fn end(&mut self, _: &Sight, act: &mut Act<Meadow>, _: Ending) {
        act.command(Order::Walk(0.0));
    }
}

fn registry() -> Registry<Meadow> {
    let mut registry = Registry::<Meadow>::new();
    registry.list("foods", |sight, _, targets| {
        sight.foods.iter().for_each(|(food, _)| targets.add(id(food)));
    });
    registry.input("taste", |sight, ask| {
        sight.foods.get(entity(ask.target().agent()?)).ok().map(|(_, food)| food.0)
    });
    registry
        .input("distance", |sight, ask| sight.offset(ask.me(), ask.target().agent()).map(f32::abs));
    registry.action::<Approach>("approach").param(Param::value("goal", Kind::Agent, "Where to."));
    registry.action_fn("eat", |_, act| {
        act.target().agent().map(|food| act.command(Order::Eat(entity(food)))).is_some().into()
    });
    registry
}

fn think(mut hub: ResMut<Shared>, sight: Sight, mut minds: Query<&mut Mind>) {
    let mut turn = hub.0.next_turn(&sight);
    for mut mind in &mut minds {
        mind.0.tick(&mut turn);
    }
}

fn obey(mut hub: ResMut<Shared>, mut speeds: Query<&mut Speed>, mut commands: Commands) {
    for (agent, order) in hub.0.drain_commands() {
        match order {
            Order::Walk(speed) => speeds.get_mut(entity(agent)).unwrap().0 = speed,
            Order::Eat(food) => commands.entity(food).despawn(),
        }
    }
}

fn walk(mut walkers: Query<(&mut Place, &Speed)>) {
    walkers.iter_mut().for_each(|(mut place, speed)| place.0 += speed.0);
}

#[test]
fn sheep_graze_in_a_bevy_world_that_lends_them_its_queries() {
    let grazer = r#"{"do": {"utility": [{
        "for": "foods",
        "consider": ["taste", {"input": "distance", "range": [50, 0]}],
        "do": [{"approach": "$target"}, "eat"]
    }]}}"#;
    let grazer = Library::new(registry()).parse("grazer", grazer).unwrap();
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    schedule.add_systems((think, obey, walk).chain());
    world.init_resource::<Shared>();
    let sheep = [0.0, 200.0].map(|x| {
        let sheep = world.spawn((Place(x), Speed(0.0))).id();
        world.entity_mut(sheep).insert(Mind(Brain::new(&grazer, id(sheep))));
        sheep
    });
    let foods = [(-10.0, 0.3), (12.0, 0.9), (205.0, 0.5)]
        .map(|(x, taste)| world.spawn((Place(x), Food(taste))).id());
    let places = |world: &World| sheep.map(|sheep| world.get::<Place>(sheep).unwrap().0);

    (0..15).for_each(|_| schedule.run(&mut world));
    assert_eq!(foods.map(|food| world.get_entity(food).is_ok()), [true, false, false]);
    assert_eq!(places(&world), [10.0, 205.0]);

    // The first is on its way to the poorer food. Stopping its brain ends the walk.
    let stop = |mut hub: ResMut<Shared>, sight: Sight, mut minds: Query<&mut Mind>| {
        minds.iter_mut().for_each(|mut mind| mind.0.stop(&mut hub.0.turn(&sight)));
    };
    world.run_system_once(stop).unwrap();
    world.entity_mut(sheep[0]).remove::<Mind>();
    (0..15).for_each(|_| schedule.run(&mut world));
    assert_eq!(places(&world), [10.0, 205.0]);
}
