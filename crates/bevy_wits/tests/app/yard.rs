pub(crate) use bevy_app::prelude::*;
pub(crate) use bevy_asset::prelude::*;
pub(crate) use bevy_ecs::prelude::*;
pub(crate) use bevy_math::prelude::*;
pub(crate) use bevy_mesh::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
pub(crate) use bevy_transform::prelude::*;
pub(crate) use bevy_wits::prelude::*;
use tempfile::TempDir;

pub(crate) const WEST: Vec3 = Vec3::new(-8.0, 0.0, 0.0);
pub(crate) const EAST: Vec3 = Vec3::new(8.0, 0.0, 0.0);

#[derive(Resource, Default)]
pub(crate) struct Told {
    pub(crate) events: Vec<AiEvent>,
    pub(crate) messages: Vec<AiMessage>,
    pub(crate) errors: Vec<String>,
    pub(crate) bakes: Vec<Option<Entity>>,
}

fn listen(
    mut told: ResMut<Told>,
    (mut events, mut messages): (MessageReader<AiEvent>, MessageReader<AiMessage>),
    (mut errors, mut bakes): (MessageReader<AiError>, MessageReader<NavBaked>),
) {
    told.events.extend(events.read().cloned());
    told.messages.extend(messages.read().cloned());
    told.errors.extend(errors.read().map(|it| it.error.to_string()));
    told.bakes.extend(bakes.read().map(|it| it.frame));
}

pub(crate) struct Yard {
    pub(crate) app: App,
    pub(crate) assets: TempDir,
}

impl Yard {
    pub(crate) fn bare(plugin: WitsPlugin) -> Self {
        let (mut app, assets) = (App::new(), TempDir::new().unwrap());
        let files = AssetPlugin {
            file_path: assets.path().display().to_string(),
            ..AssetPlugin::default()
        };
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, files, plugin))
            .insert_resource(Time::<Fixed>::from_hz(50.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Told>()
            .add_systems(FixedUpdate, listen.after(AiSystems::Write));
        Self { app, assets }
    }

    /// With a floor from -10 to 10.
    pub(crate) fn new() -> Self {
        let mut yard = Self::bare(WitsPlugin::default().bake_ticks(2));
        let floor = yard.floor(20.0);
        yard.spawn((floor, NavSource));
        yard
    }

    pub(crate) fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
    }

    pub(crate) fn floor(&mut self, size: f32) -> Mesh3d {
        self.mesh(Plane3d::new(Vec3::Y, Vec2::splat(size / 2.0)))
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub(crate) fn walker(&mut self, at: Vec3, more: impl Bundle) -> Entity {
        let agent = AiAgent::default().team("keep").moves_transform();
        self.spawn((Transform::from_translation(at), agent, more))
    }

    pub(crate) fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.app.update());
    }

    /// Files and bakes come from other threads, so this is not held to a number of ticks.
    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for tick in 0..20_000 {
            self.app.update();
            if is_done(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(u64::from(tick > 2_000)));
        }
        panic!("it did not happen; the errors are {:?}", self.told().errors);
    }

    /// The meters that an agent walks until it has arrived.
    #[track_caller]
    pub(crate) fn walk(&mut self, agent: Entity, goal: Vec3) -> f32 {
        self.edit(agent).insert(AiGoal::point(goal));
        let mut meters = 0.0;
        for _ in 0..2_000 {
            let from = self.at(agent);
            self.run(1);
            meters += from.distance(self.at(agent));
            if self.status(agent) == AgentStatus::Arrived && self.at(agent).distance(goal) < 0.4 {
                return meters;
            }
        }
        panic!("it is {:?} at {}", self.status(agent), self.at(agent));
    }

    pub(crate) fn at(&self, entity: Entity) -> Vec3 {
        self.app.world().get::<Transform>(entity).unwrap().translation
    }

    pub(crate) fn status(&self, entity: Entity) -> AgentStatus {
        self.app.world().get::<AiStatus>(entity).unwrap().0
    }

    pub(crate) fn ai(&self) -> &Ai {
        self.app.world().resource()
    }

    pub(crate) fn told(&self) -> &Told {
        self.app.world().resource()
    }
}
