//! A world, given any orders in any state.

use std::sync::LazyLock;

use wits::prelude::*;
use wits::{Bounds, CompanyId, GangwayId, InfluenceMap, LayerSettings, Query, TurnRules};

use super::{call, groups, navigation, senses, walking};
use crate::{Dice, specimens};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::with_files(Registry::with_builtins(), specimens::files());
    for name in ["guard.json", "scout.json"] {
        library.load(name).expect("it is sound");
    }
    library
});
static DECK: LazyLock<Deck> = LazyLock::new(|| {
    Deck::bake(&specimens::level(specimens::RAFT), &BakeSettings::for_radius(0.4))
        .expect("it has ground")
});
static QUERY: LazyLock<Query> = LazyLock::new(|| {
    Query::load(&specimens::files(), "hiding_place.json", &Default::default()).expect("it is sound")
});

pub(crate) fn library() -> Library {
    LIBRARY.clone()
}

/// One in which searches, a fight and a leap are under way.
pub(crate) fn busy() -> World {
    static BUSY: LazyLock<World> = LazyLock::new(|| populate().expect("the orders are sound"));
    BUSY.clone()
}

fn populate() -> Result<World, Error> {
    let mut settings = WorldSettings::default();
    (settings.search_budget, settings.query_budget) = (300, 300);
    let mut world = World::with_settings(navigation::yard(), &settings)?;
    let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::splat(24.0)), 4.0)?;
    map.add_layer("danger", LayerSettings::default())?;
    world.set_influence(map);
    world
        .navigation_mut()
        .add(Area::rectangle(Vec2::new(2.0, 14.0), Vec2::new(8.0, 18.0), 3.0).kind("mud"))?;
    let raft = world.add_frame("raft", &DECK, Vec3::new(2.0, 0.0, 24.5))?;
    world.add_gangway(Gangway::open_ended(raft.at(Vec3::new(3.0, 0.0, 1.0)), 4.0))?;

    let (scout, far) = (library().load("scout.json")?, Vec3::new(21.0, 0.0, 3.0));
    let at = |number: u8| {
        Agent::at(Vec3::new(1.5 + f32::from(number), 0.0, 9.0))
            .team(["red", "blue"][usize::from(number % 2)])
    };
    let ids = (0..8)
        .map(|number| world.spawn(at(number).tag(number.into())))
        .collect::<Result<Vec<_>, _>>()?;
    world.set_behavior(ids[0], &scout, &[])?;
    world.engage(ids[1], ids[0], &TurnRules::default())?;
    world.form(ids[2], &ids[3..5], &Formation::line())?;
    world.leap(ids[5], raft.at(Vec3::new(3.0, 0.0, 3.0)), 2.0)?;
    world.set_goal(ids[2], far)?;
    (0..40).for_each(|_| world.step());
    ids[6..].iter().try_for_each(|&id| world.set_goal(id, far))?;
    world.step();
    Ok(world)
}

/// What holds of a world, whatever it has been told.
pub(crate) fn check(world: &World) {
    crate::audit::check_finite(&wits_games::Log::of(world))
        .unwrap_or_else(|fault| panic!("{fault}"));
}

/// Every handle that there has been, whether it is still good or not.
#[derive(Default)]
struct Handles {
    agents: Vec<AgentId>,
    frames: Vec<FrameId>,
    companies: Vec<CompanyId>,
    gangways: Vec<GangwayId>,
    links: Vec<wits::FeatureId<Link>>,
    obstacles: Vec<wits::FeatureId<Obstacle>>,
}

/// If the world `is_sound`, a refused call must change nothing, and every save must load.
pub(crate) fn drive(world: &mut World, dice: &mut Dice<'_>, is_sound: bool) {
    let mut handles = Handles {
        agents: world.agents().map(|it| it.id()).chain([dice.agent()]).collect(),
        frames: vec![FrameId::new(0), FrameId::new(dice.count(3))],
        companies: world.companies().map(|it| it.id()).collect(),
        ..Handles::default()
    };
    let mut snapshot = world.snapshot();
    while !dice.is_spent() {
        let (before, topic) = (world.state_hash(), dice.below(32));
        let outcome = match topic {
            0 => Ok(snapshot = world.snapshot()),
            1 if dice.one_in(4) => Ok(world.restore(&snapshot)),
            2 => Ok(world.set_tracing(dice.flag())),
            3..8 => Ok((0..=dice.below(8)).for_each(|_| world.step())),
            8..12 => handles.change_ground(world, dice),
            12..16 => handles.change_groups(world, dice),
            16..21 => handles.change_mind(world, dice),
            _ => handles.change_body(world, dice),
        };
        if is_sound {
            assert!(
                outcome.is_ok() || world.state_hash() == before,
                "{outcome:?} changed the world"
            );
            check(world);
        }
    }
    call(world.describe());
    if is_sound {
        let bytes = world.to_bytes().expect("it saves");
        let mut loaded = World::from_bytes_with(&bytes, &mut library()).expect("its save loads");
        (0..3).for_each(|_| call((world.step(), loaded.step())));
        assert_eq!(loaded.state_hash(), world.state_hash(), "a save goes on differently");
    }
}

impl Handles {
    fn place(&self, dice: &mut Dice<'_>) -> FramePoint {
        if dice.one_in(3) {
            dice.pick(&self.frames).at(dice.point() * 0.25)
        } else {
            dice.point().into()
        }
    }

    fn goal(&self, dice: &mut Dice<'_>) -> Goal {
        let goal: Goal =
            if dice.one_in(3) { dice.pick(&self.agents).into() } else { self.place(dice).into() };
        if dice.one_in(3) { goal.within(dice.number(3.0)) } else { goal }
    }

    fn value(&self, dice: &mut Dice<'_>) -> Value {
        match dice.below(5) {
            0 => dice.number(9.0).into(),
            1 => dice.pick(&self.agents).into(),
            2 => dice.several(3, Dice::point).into(),
            _ => dice.point().into(),
        }
    }

    fn newcomer(&self, dice: &mut Dice<'_>) -> Agent {
        let place = self.place(dice);
        let agent =
            Agent::at(place.position).aboard(place.frame).team(dice.word()).goal(self.goal(dice));
        let set = [
            Agent::radius,
            Agent::clearance,
            Agent::speed,
            Agent::acceleration,
            Agent::turn_rate,
            Agent::think_every,
        ];
        let agent = dice.pick(&set)(agent, dice.number(0.5));
        match dice.below(6) {
            0 => agent.moved_by_host(),
            1 => agent.hands_over_links(),
            2 => agent.tag(dice.count(9).into()).facing(dice.vector(1.0)),
            _ => agent.senses(senses::senses(dice)),
        }
    }

    fn change_body(&mut self, world: &mut World, dice: &mut Dice<'_>) -> Result<(), Error> {
        let id = dice.pick(&self.agents);
        match dice.below(20) {
            0..4 => world.spawn(self.newcomer(dice)).map(|id| self.agents.push(id)),
            4 => world.despawn(id),
            5 => world.stop(id),
            6 | 7 => world.set_pose(
                id,
                Pose::at(dice.point()).velocity(dice.vector(4.0)).rotation(dice.rotation()),
            ),
            8 => world.warp_to(id, self.place(dice)),
            9 => world.leap(id, self.place(dice), dice.number(0.5)),
            10 => world.set_limits(id, walking::limits(dice)),
            11 => world.set_clearance(id, dice.number(0.5)),
            12 => world.set_filter(id, navigation::filter(dice)),
            13 if dice.flag() => world.finish_link(id),
            13 => world.fail_link(id),
            14 => world.set_controls(id, dice.maybe(Dice::controls)),
            15 => world.set_avoidance(
                id,
                Avoidance::new().priority(dice.byte()).group(dice.byte()).ignoring(dice.byte()),
            ),
            16 => world.agent(id).map(|it| {
                call((it.spans(), it.ground_near(dice.point(), dice.number(9.0)), it.route()))
            }),
            _ => world.set_goal(id, self.goal(dice)),
        }
    }

    fn change_mind(&mut self, world: &mut World, dice: &mut Dice<'_>) -> Result<(), Error> {
        let (id, other) = (dice.pick(&self.agents), dice.pick(&self.agents));
        match dice.below(16) {
            0 | 1 => world.set_behavior(
                id,
                &library().load("guard.json")?,
                &[("route", dice.several(3, Dice::point).into())],
            ),
            2 => world.set_behavior(id, dice.flag().then_some(&library().load("scout.json")?), &[]),
            3 => world.set_key(
                id,
                dice.pick(&["spot", "target", "route", "count"]),
                self.value(dice),
            ),
            4 => world.set_paused(id, dice.flag()),
            5 => world.set_think_interval(id, dice.number(0.2)),
            6 => world.set_focus(&dice.several(2, Dice::point)),
            7 => Ok(world.send(
                Message::new("alarm", Audience::Everyone)
                    .value(self.value(dice))
                    .delay(dice.number(0.1)),
            )),
            8 => Ok(world.set_team_value(dice.word(), dice.word(), self.value(dice))),
            9 => world.set_senses(id, dice.maybe(senses::senses)),
            10 if dice.flag() => world.set_visibility(id, dice.number(2.0)),
            10 => world.set_visible_height(id, dice.number(2.0)),
            11 => world.set_team(id, dice.maybe(Dice::word)).map(|()| world.forget(other)),
            12 => world.make_noise(senses::noise(dice)),
            13 => world.report_damage(id, Some(other), dice.number(9.0)),
            14 => Ok(call(world.claims_mut().claim(id, self.place(dice), dice.number(3.0)))),
            _ => {
                let arguments = [
                    ("around", dice.point().into()),
                    ("threat", self.value(dice)),
                    ("radius", dice.number(9.0).into()),
                ];
                world.run_query(id, &QUERY, &arguments).map(call)
            }
        }
    }

    fn change_groups(&mut self, world: &mut World, dice: &mut Dice<'_>) -> Result<(), Error> {
        let id = dice.pick(&self.agents);
        match (dice.below(12), dice.any_of(&self.companies)) {
            (0, _) => world.leave(id),
            (1, Some(company)) => world.join(company, id),
            (2, Some(company)) => world.disband(company),
            (3, Some(company)) => {
                world.set_phase(company, dice.pick(&[Phase::March, Phase::Fight]))
            }
            (4, Some(company)) => world.set_formation(company, &groups::formation(dice)),
            (5, Some(company)) => world.face(company, dice.vector(1.0)),
            (6, _) => world.set_footprint(id, groups::footprint(dice)),
            (7, _) if dice.flag() => world.pass_turn(id),
            (7, _) => world.disengage(id).map(|()| world.remove_footprint(id)),
            (8 | 9, _) => world.engage(id, dice.pick(&self.agents), &groups::turn_rules(dice)),
            _ => {
                let members = dice.several(3, |dice| dice.pick(&self.agents));
                world.form(id, &members, &groups::formation(dice)).map(|id| self.companies.push(id))
            }
        }
    }

    fn change_ground(&mut self, world: &mut World, dice: &mut Dice<'_>) -> Result<(), Error> {
        let (frame, placement) =
            (dice.pick(&self.frames), Placement::new(dice.point(), dice.rotation()));
        match (dice.below(16), dice.any_of(&self.links)) {
            (0, _) => world.add_frame(dice.word(), &DECK, placement).map(|id| self.frames.push(id)),
            (1, _) => world.remove_frame(frame),
            (2, _) => world.warp_frame(frame, placement),
            (3, _) => world.set_deck(frame, &DECK),
            (4, _) => {
                let gangway =
                    Gangway::between(self.place(dice), self.place(dice), dice.number(20.0));
                world.add_gangway(gangway.timed(dice.number(0.5))).map(|id| self.gangways.push(id))
            }
            (5, _) => {
                dice.any_of(&self.gangways).map_or(Ok(()), |id| world.remove_gangway(id).map(call))
            }
            (6, _) => world
                .navigation_mut()
                .add(navigation::obstacle(dice))
                .map(|id| self.obstacles.push(id)),
            (7, _) => dice
                .any_of(&self.obstacles)
                .map_or(Ok(()), |id| world.navigation_mut().remove(id).map(call)),
            (8, _) => world.navigation_mut().add(navigation::area(dice)).map(call),
            (9, Some(link)) => world.navigation_mut().remove(link).map(call),
            (10, Some(link)) => {
                let timed = Crossing::Timed(dice.number(0.5));
                world.set_crossing(link, dice.pick(&[timed, Crossing::ByHost]))
            }
            (11, _) if dice.one_in(3) => Ok(world.set_navigation(if dice.flag() {
                navigation::yard()
            } else {
                NavMesh::empty()
            })),
            (12, _) => Ok(world.set_level(&specimens::level(specimens::YARD))),
            (13, _) => world.place_frame(frame, placement),
            _ => world.navigation_mut().add(navigation::link(dice)).map(|id| self.links.push(id)),
        }
    }
}
