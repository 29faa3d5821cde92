use bevy_wits::BehaviorFile;
use wits::asset::Param;
use wits::{Event, Kind, SenseEvent};

use crate::yard::*;

impl Yard {
    fn write(&self, name: &str, json: &str) {
        let path = self.assets.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, json).unwrap();
    }

    /// As Bevy's file watcher does.
    fn rewrite(&self, name: &'static str, json: &str) {
        self.write(name, json);
        self.app.world().resource::<AssetServer>().reload(name);
    }

    fn load(&self, name: &'static str) -> AiBehavior {
        AiBehavior::new(self.app.world().resource::<AssetServer>().load(name))
    }

    fn parse(&mut self, json: &str) -> AiBehavior {
        AiBehavior::new(
            self.app.world_mut().resource_mut::<Assets<_>>().add(BehaviorFile::new(json)),
        )
    }

    #[track_caller]
    fn until_at(&mut self, agent: Entity, point: Vec3) {
        self.until(|yard| yard.at(agent).distance(point) < 0.6);
    }
}

#[test]
fn subtrees_load_edits_reach_a_running_agent_and_a_broken_one_changes_nothing() {
    let mut yard = Yard::new();
    yard.write("ai/main.json", r#"{"do": {"subtree": "parts/errand.json"}}"#);
    yard.write("ai/parts/errand.json", r#"{"do": {"go_to": [8, 0, 0]}}"#);
    let behavior = yard.load("ai/main.json");
    let runner = yard.walker(WEST, behavior);
    yard.until_at(runner, EAST);

    yard.write("ai/parts/home.json", r#"{"do": {"patrol": [[-8, 0, 0], [-8, 0, 8]]}}"#);
    yard.rewrite("ai/parts/errand.json", r#"{"do": {"subtree": "home.json"}}"#);
    yard.until_at(runner, WEST);
    assert_eq!(yard.told().errors, [""; 0]);

    yard.rewrite("ai/main.json", "{\"do\":\n{\"goto\": [0, 0, 0]}}");
    yard.until(|yard| !yard.told().errors.is_empty());
    yard.until_at(runner, WEST + Vec3::Z * 8.0);
    let [error] = &yard.told().errors[..] else { panic!("{:?}", yard.told().errors) };
    assert!(error.contains("ai/main.json:2") && error.contains("go_to"), "{error}");
}

#[test]
fn a_missing_file_is_named_once_and_the_agent_starts_when_it_is_there() {
    let mut yard = Yard::new();
    yard.write("main.json", r#"{"do": {"subtree": "errand.json"}}"#);
    let behavior = yard.load("main.json");
    let runner = yard.walker(WEST, behavior);
    yard.until(|yard| !yard.told().errors.is_empty());
    yard.run(20);
    assert!(matches!(&yard.told().errors[..], [error] if error.contains("errand.json")));
    yard.rewrite("errand.json", r#"{"do": {"go_to": [8, 0, 0]}}"#);
    yard.until_at(runner, EAST);
}

#[test]
fn keys_are_written_and_a_removed_behavior_stops() {
    let mut yard = Yard::new();
    let behavior = yard.parse(r#"{"parameters": {"post": "point"}, "do": {"go_to": "$post"}}"#);
    let runner = yard.walker(WEST, behavior.clone().point("post", EAST));
    yard.until_at(runner, EAST);
    yard.edit(runner).insert(behavior.point("post", WEST));
    yard.until_at(runner, Vec3::ZERO);
    yard.edit(runner).remove::<AiBehavior>();
    yard.run(100);
    assert!(yard.at(runner).length() < 1.5 && yard.status(runner) == AgentStatus::Idle);
}

#[derive(Component)]
struct Health(f32);

struct Swing(Entity, f32);

impl AiAction for Swing {
    fn start(view: &AiView, ask: &Ask) -> Option<Self> {
        Some(Self(view.entity(ask.agent("at")?)?, ask.number("damage")))
    }
}

/// Whether each run had been done when it ended.
#[derive(Resource, Default)]
struct Endings(Vec<bool>);

fn swing(mut swings: Query<&mut Acting<Swing>>, mut victims: Query<&mut Health>) {
    for mut swing in &mut swings {
        let mut health = victims.get_mut(swing.0).unwrap();
        health.0 -= swing.1;
        if health.0 <= 0.0 {
            swing.succeed();
        }
    }
}

fn arena() -> (Yard, [Entity; 2]) {
    let mut yard = Yard::new();
    yard.app.add_ai_input("health", |health: &Health| health.0);
    yard.app
        .add_ai_action::<Swing>("swing")
        .param(Param::value("at", Kind::Agent, "Whom."))
        .param(Param::value("damage", Kind::Number, "In each tick."));
    let note = |gone: On<Remove, Acting<Swing>>,
                all: Query<&Acting<Swing>>,
                mut endings: ResMut<Endings>| {
        endings.0.push(all.get(gone.entity).unwrap().is_done());
    };
    yard.app
        .init_resource::<Endings>()
        .add_observer(note)
        .add_systems(FixedUpdate, swing.after(AiSystems::Write));
    let behavior = yard.parse(
        r#"{"do": {"reactive_selector": [
            {"if": {"health": {}, "below": 0.5}, "go_to": [-8, 0, 0]},
            {"if": "enemy", "do": [{"swing": "enemy", "damage": 0.0078125}, {"send": "won"}, {"wait": 999}]},
            {"wait": 1}]}}"#,
    );
    let guard = yard.walker(Vec3::ZERO, (behavior, Health(1.0)));
    let thief = yard.spawn((
        AiAgent::default().team("thieves"),
        Transform::from_xyz(0.0, 0.0, -4.0),
        Health(1.0),
    ));
    yard.until(|yard| yard.app.world().get::<Acting<Swing>>(guard).is_some());
    (yard, [guard, thief])
}

#[test]
fn a_system_carries_an_action_out_and_the_tree_goes_on() {
    let (mut yard, [guard, thief]) = arena();
    yard.until(|yard| {
        yard.told().messages.iter().any(|it| it.message.name == "won" && it.from == Some(guard))
    });
    assert_eq!(yard.app.world().get::<Health>(thief).unwrap().0, 0.0);
    assert_eq!(yard.app.world().resource::<Endings>().0, [true]);
    let saw = |it: &AiEvent| matches!(it.event, Event::Sensed(SenseEvent::Saw { other, .. }) if yard.ai().entity(other) == Some(thief));
    assert!(yard.told().events.iter().any(|it| it.entity == guard && saw(it)));
}

#[test]
fn an_input_reads_a_component_and_the_action_that_it_aborts_ends_once() {
    let (mut yard, [guard, thief]) = arena();
    yard.edit(guard).insert(Health(0.2));
    yard.until_at(guard, WEST);
    assert!(yard.app.world().get::<Health>(thief).unwrap().0 > 0.9);
    assert_eq!(yard.app.world().resource::<Endings>().0, [false]);
}

#[test]
fn an_action_ends_once_when_its_agent_is_taken_away() {
    for is_despawned in [true, false] {
        let (mut yard, [guard, _]) = arena();
        if is_despawned {
            yard.edit(guard).despawn();
        } else {
            yard.edit(guard).remove::<AiAgent>();
        }
        yard.run(3);
        assert_eq!(yard.app.world().resource::<Endings>().0, [false]);
    }
}

#[test]
fn a_key_that_was_refused_is_taken_once_an_edit_declares_it() {
    let mut yard = Yard::new();
    yard.write("main.json", r#"{"do": {"go_to": [0, 0, 0]}}"#);
    let behavior = yard.load("main.json");
    let runner = yard.walker(WEST, behavior.clone());
    yard.until_at(runner, Vec3::ZERO);
    yard.edit(runner).insert(behavior.point("post", EAST));
    yard.run(5);
    assert_eq!(yard.told().errors.len(), 1);
    yard.rewrite("main.json", r#"{"blackboard": {"post": "point"}, "do": {"go_to": "$post"}}"#);
    yard.until_at(runner, EAST);
}
