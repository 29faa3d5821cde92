//! Obstacles, areas and links, which follow their entities and need no bake.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::prelude::Transform;
use wits::planar::from_world;
use wits::{Area, Deck, Error, Feature, FeatureId, Link, NavMeshSet, Obstacle};

use crate::hierarchy::Hierarchy;
use crate::{Ai, ToWits};

/// A prop is laid anew once a point of it is so many meters from where it was.
const SLACK: f32 = 0.05;

/// Something to walk around, centered on its entity. It blocks no sight.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub enum NavObstacle {
    /// A box of this size. One that has toppled blocks all the ground under it.
    Cuboid(Vec3),
    /// An upright cylinder.
    Cylinder {
        /// In meters.
        radius: f32,
        /// From its bottom to its top.
        height: f32,
    },
}

/// Ground with a cost of its own, such as mud or a road.
#[derive(Clone, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
pub struct NavArea {
    /// Its outline, in the entity's X and Z.
    pub polygon: Vec<Vec2>,
    /// Of a meter. Plain ground costs 1.
    pub cost: f32,
    /// The name that filters know it by.
    pub kind: Option<String>,
    /// How far it reaches above and below its entity. Default 2.
    pub reach: f32,
}

impl NavArea {
    /// One with this outline.
    pub fn new(polygon: impl IntoIterator<Item = Vec2>, cost: f32) -> Self {
        Self { polygon: polygon.into_iter().collect(), cost, kind: None, reach: 2.0 }
    }

    /// One of this size, centered on its entity.
    pub fn rectangle(size: Vec2, cost: f32) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::new(corners.map(|corner| Vec2::from(corner) * size), cost)
    }

    /// Of this kind.
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }
}

/// A ladder, a jump or the like, from its entity to another point of the same ground.
#[derive(Clone, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
pub struct NavLink {
    /// Its end, in the entity's coordinates.
    pub to: Vec3,
    /// Whether it can be taken backward too. Default true.
    pub two_way: bool,
    /// The cost of taking it, if not its length.
    pub cost: Option<f32>,
    /// The name that filters know it by.
    pub kind: Option<String>,
}

impl NavLink {
    /// One to this point.
    pub fn to(end: Vec3) -> Self {
        Self { to: end, two_way: true, cost: None, kind: None }
    }
}

#[derive(Clone, PartialEq)]
enum Prop {
    Obstacle(NavObstacle),
    Area(NavArea),
    Link(NavLink),
}

#[derive(Clone, Copy)]
enum Id {
    Obstacle(FeatureId<Obstacle>),
    Area(FeatureId<Area>),
    Link(FeatureId<Link>),
}

/// A prop as its ground was last told it. On the still ground it has an id, unless it was refused.
pub(crate) struct Laid {
    prop: Prop,
    place: Affine3A,
    id: Option<Id>,
}

impl Prop {
    /// Its points in its own coordinates.
    fn points(&self) -> Vec<Vec3> {
        let corners = |size: Vec3| {
            let sign = |corner: u8, bit: u8| f32::from(corner >> bit & 1) - 0.5;
            (0..8).map(|it| size * Vec3::new(sign(it, 0), sign(it, 1), sign(it, 2))).collect()
        };
        match self {
            Self::Obstacle(NavObstacle::Cuboid(size)) => corners(*size),
            Self::Obstacle(NavObstacle::Cylinder { radius, height }) => {
                corners(Vec3::new(2.0 * radius, *height, 2.0 * radius))
            }
            Self::Area(area) => area.polygon.iter().map(|it| Vec3::new(it.x, 0.0, it.y)).collect(),
            Self::Link(link) => vec![Vec3::ZERO, link.to],
        }
    }

    fn lay(
        &self,
        place: Affine3A,
        navigation: &mut NavMeshSet,
        old: Option<Id>,
    ) -> Result<Id, Error> {
        let points: Vec<_> =
            self.points().iter().map(|&it| place.transform_point3(it).to_wits()).collect();
        let (bounds, center) =
            (wits::Bounds::of(points.iter().copied()), Vec3::from(place.translation).to_wits());
        let outline = points.iter().copied().map(from_world);
        match self {
            Self::Obstacle(shape) => {
                let obstacle = match shape {
                    NavObstacle::Cuboid(_) => {
                        Obstacle::prism(hull(outline.collect()), bounds.min.y, bounds.max.y)
                    }
                    NavObstacle::Cylinder { radius, .. } => {
                        let scale = place.x_axis.length().max(place.z_axis.length());
                        Obstacle::cylinder(center, radius * scale, bounds.size().y)
                    }
                };
                let old = if let Some(Id::Obstacle(id)) = old { Some(id) } else { None };
                put(navigation, old, obstacle).map(Id::Obstacle)
            }
            Self::Area(own) => {
                let mut area = Area::new(outline, own.cost)
                    .between(center.y - own.reach, center.y + own.reach);
                area.kind.clone_from(&own.kind);
                put(navigation, if let Some(Id::Area(id)) = old { Some(id) } else { None }, area)
                    .map(Id::Area)
            }
            Self::Link(own) => {
                let mut link = Link::new(points[0], points[1]);
                (link.two_way, link.cost, link.kind) = (own.two_way, own.cost, own.kind.clone());
                put(navigation, if let Some(Id::Link(id)) = old { Some(id) } else { None }, link)
                    .map(Id::Link)
            }
        }
    }
}

fn put<F: Feature>(
    navigation: &mut NavMeshSet,
    old: Option<FeatureId<F>>,
    new: F,
) -> Result<FeatureId<F>, Error> {
    match old {
        Some(id) => navigation.set(id, new).map(|()| id),
        None => navigation.add(new),
    }
}

/// Andrew's monotone chain. Points within a millimeter of a side are left out.
fn hull(mut points: Vec<wits::Vec2>) -> Vec<wits::Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<wits::Vec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).perp_dot(point - a) <= 1e-3 * point.distance(a)
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

impl Laid {
    fn is_like(&self, prop: &Prop, place: Affine3A) -> bool {
        let is_near = |&it: &Vec3| {
            self.place.transform_point3(it).distance(place.transform_point3(it)) < SLACK
        };
        self.prop == *prop && (self.place == place || prop.points().iter().all(is_near))
    }

    fn lift(&self, navigation: &mut NavMeshSet) -> Result<(), Error> {
        self.id.map_or(Ok(()), |id| match id {
            Id::Obstacle(id) => navigation.remove(id).map(drop),
            Id::Area(id) => navigation.remove(id).map(drop),
            Id::Link(id) => navigation.remove(id).map(drop),
        })
    }
}

type Props = AnyOf<(&'static NavObstacle, &'static NavArea, &'static NavLink)>;

pub(crate) fn read_props(ai: ResMut<Ai>, props: Query<(Entity, Props)>, hierarchy: Hierarchy) {
    let mut wanted: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (entity, (obstacle, area, link)) in &props {
        let (ground, place) = hierarchy.on_ground(entity);
        let own = [
            obstacle.copied().map(Prop::Obstacle),
            area.cloned().map(Prop::Area),
            link.cloned().map(Prop::Link),
        ];
        let own = (0..).zip(own).filter_map(|(sort, prop)| Some(((entity, sort), (prop?, place))));
        wanted.entry(ground).or_default().extend(own);
    }
    let Ai { world, frames, grounds, faults, .. } = ai.into_inner();
    for (frame, ground) in
        grounds.iter_mut().filter(|(_, ground)| ground.has_floor || ground.baked.is_some())
    {
        let wanted = wanted.remove(frame).unwrap_or_default();
        for ((entity, _), gone) in ground.props.extract_if(.., |key, _| !wanted.contains_key(key)) {
            ground.is_deck_stale = true;
            faults.note(entity, gone.id.map_or(Ok(()), |_| gone.lift(world.navigation_mut())));
        }
        for (key, (prop, place)) in wanted {
            let old = ground.props.get(&key);
            if old.is_some_and(|old| old.is_like(&prop, place)) {
                continue;
            }
            let old = old.and_then(|old| old.id);
            let laid = frame.is_none().then(|| prop.lay(place, world.navigation_mut(), old));
            let id = laid.and_then(|laid| faults.note(key.0, laid)).or(old);
            ground.props.insert(key, Laid { prop, place, id });
            ground.is_deck_stale = true;
        }
        // Frames share their decks, so one with props of its own gets a copy.
        let deck = frame.and_then(|it| frames.get(&it)).zip(ground.baked.as_ref());
        if let Some((&id, baked)) = deck.filter(|_| std::mem::take(&mut ground.is_deck_stale)) {
            let mut navigation = baked.0.clone();
            for (&(entity, _), laid) in &ground.props {
                faults.note(entity, laid.prop.lay(laid.place, &mut navigation, None));
            }
            faults.note(*frame, world.set_deck(id, &Deck::new(navigation, &baked.1)));
        }
    }
}
