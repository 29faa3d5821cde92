//! The level, the navmeshes and the obstacles, as they are drawn and as rays meet them.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use wits::glam::{Vec2, Vec3};
use wits::planar::to_world;
use wits::trace::{Fixtures, MeshPolygon, MeshTile, Record, Surface, Terrain};
use wits::{Bounds, Geometry, Level, LevelGeometry, Obstacle};

use crate::models::{chance, palette};
use crate::reel::Moment;
use crate::render::{Mesh, Paint, mix};

/// How tall what has no height of its own is drawn.
const USUAL_HEIGHT: f32 = 1.2;

#[derive(Default)]
pub(crate) struct Ground {
    terrain: Terrain,
    pub(crate) tiles: Vec<MeshTile>,
    pub(crate) fixtures: Fixtures,
    /// Whether the game draws its own obstacles and surroundings.
    is_staged: bool,
    /// Whether its navmesh is the sea, which is drawn as that.
    is_water: bool,
    /// It changes whenever the tiles or the fixtures do.
    pub(crate) version: u64,
    land: OnceCell<Land>,
    obstacles: OnceCell<Rc<Mesh>>,
    with_obstacles: OnceCell<LevelGeometry>,
}

struct Land {
    mesh: Rc<Mesh>,
    /// What lies around it, so that it does not hang in the sky.
    backdrop: Rc<Mesh>,
    level: Level,
    geometry: OnceCell<LevelGeometry>,
}

impl Ground {
    pub(crate) fn update(&mut self, moment: &Moment) {
        let (mut terrain, mut fixtures, mut tiles) = (None, None, Vec::new());
        for (_, record) in moment.state.shared() {
            match record {
                Record::Terrain(it) => terrain = Some(it),
                Record::Fixtures(it) => fixtures = Some(it),
                Record::MeshTile(it) => tiles.push(it),
                _ => {}
            }
        }
        let terrain = terrain.cloned().unwrap_or_default();
        let is_same = |(old, new): (&MeshTile, &&MeshTile)| {
            Arc::ptr_eq(&old.polygons, &new.polygons) || old == *new
        };
        let has_tiles =
            self.tiles.len() == tiles.len() && self.tiles.iter().zip(&tiles).all(is_same);
        let has_terrain =
            Arc::ptr_eq(&self.terrain.surfaces, &terrain.surfaces) || self.terrain == terrain;
        let fixtures = fixtures.cloned().unwrap_or_default();
        if !has_terrain || !has_tiles && terrain.surfaces.is_empty() {
            self.land.take();
        }
        if !has_terrain || !has_tiles || fixtures != self.fixtures {
            (self.obstacles, self.with_obstacles) = Default::default();
            self.version += 1;
        }
        // Also when they are equal, so that next time their addresses tell.
        (self.terrain, self.fixtures) = (terrain, fixtures);
        self.tiles = tiles.into_iter().cloned().collect();
        (self.is_staged, self.is_water) = (moment.stage().is_some(), moment.water().is_some());
    }

    pub(super) fn meshes(&self) -> impl Iterator<Item = &Rc<Mesh>> {
        let extras = (!self.is_staged).then(|| [self.obstacle_mesh(), &self.land().backdrop]);
        [&self.land().mesh].into_iter().chain(extras.into_iter().flatten())
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.land().level.bounds()
    }

    pub(crate) fn polygons(&self, mesh: u32) -> impl Iterator<Item = &MeshPolygon> {
        self.tiles.iter().filter(move |tile| tile.mesh == mesh).flat_map(|tile| &*tile.polygons)
    }

    /// The level alone.
    pub(crate) fn floor(&self) -> &LevelGeometry {
        self.land().geometry.get_or_init(|| LevelGeometry::new(&self.land().level))
    }

    /// The level and the obstacles.
    pub(crate) fn solids(&self) -> &LevelGeometry {
        self.with_obstacles.get_or_init(|| {
            let prisms = self.fixtures.obstacles.iter().filter_map(|(outline, heights)| {
                heights.map(|[low, high]| Obstacle::prism(outline.iter().copied(), low, high))
            });
            let prisms: Vec<Obstacle> = prisms.filter(|prism| prism.check().is_ok()).collect();
            let mut solids = self.floor().clone();
            solids.set_obstacles(&prisms);
            solids
        })
    }

    /// Where a ray meets the level, or else the plane at height 0.
    pub(crate) fn hit(&self, from: Vec3, way: Vec3) -> Option<Vec3> {
        let plane = Some(-from.y / way.y).filter(|meters| (0.0..1e4).contains(meters));
        self.floor().cast_ray(from, from + way * 1e4).or(plane).map(|meters| from + way * meters)
    }

    /// The height of the top of the level at a place.
    pub(crate) fn height_at(&self, place: Vec2, bounds: Bounds) -> Option<f32> {
        let [top, bottom] =
            [bounds.max.y + 1.0, bounds.min.y - 1.0].map(|y| to_world(place).with_y(y));
        self.floor().cast_ray(top, bottom).map(|meters| top.y - meters)
    }

    fn land(&self) -> &Land {
        self.land.get_or_init(|| {
            let (mut mesh, mut corners) = (Mesh::default(), Vec::new());
            let mut add = |triangle: [Vec3; 3], paint: Paint| {
                if triangle.iter().all(|corner| corner.is_finite()) {
                    mesh.face(&triangle, paint);
                    corners.extend(triangle);
                }
            };
            match self.terrain.surfaces.is_empty() {
                true if self.is_water => {}
                true => self.polygons(0).for_each(|polygon| stand_in(polygon, &mut add)),
                false => paint_surfaces(&self.terrain.surfaces, &mut add),
            }
            let triangles = (0..corners.len() as u32 / 3).map(|it| [0, 1, 2].map(|at| 3 * it + at));
            let triangles = triangles.collect();
            let level = Level::from_triangles(corners, triangles).unwrap_or_default();
            let backdrop = Rc::new(backdrop(level.bounds()));
            Land { mesh: Rc::new(mesh), backdrop, level, geometry: OnceCell::new() }
        })
    }

    fn obstacle_mesh(&self) -> &Rc<Mesh> {
        self.obstacles.get_or_init(|| {
            let (mut mesh, bounds) = (Mesh::default(), self.bounds());
            for (outline, heights) in self.fixtures.obstacles.iter().filter(|it| it.0.len() >= 3) {
                let floor = || self.height_at(outline[0], bounds).unwrap_or(0.0);
                let [low, high] = heights.unwrap_or_else(|| [floor(), floor() + USUAL_HEIGHT]);
                let sides = outline.iter().zip(outline.iter().cycle().skip(1));
                let is_reversed = sides.map(|(a, b)| a.perp_dot(*b)).sum::<f32>() > 0.0;
                let ring = |y: f32| {
                    let mut ring: Vec<Vec3> =
                        outline.iter().map(|&it| to_world(it).with_y(y)).collect();
                    ring[..if is_reversed { outline.len() } else { 0 }].reverse();
                    ring
                };
                mesh.loft(&[ring(low), ring(high)], Paint::Plain(palette::TIMBER));
            }
            Rc::new(mesh)
        })
    }
}

pub(super) fn paint_surfaces(surfaces: &[Surface], add: &mut impl FnMut([Vec3; 3], Paint)) {
    for surface in surfaces {
        let own = chance(wits::state_hash(&surface.material), 0);
        let color = palette::material(&surface.material);
        let color = color.unwrap_or(mix(palette::STONE, palette::EARTH, 0.7 * own));
        for &[a, b, c] in &surface.triangles {
            let is_floor = (b - a).cross(c - a).normalize_or_zero().y > 0.7;
            add([a, b, c], if is_floor { Paint::Ground(color) } else { Paint::Plain(color) });
        }
    }
}

/// With no level, a navmesh is the ground, and its edges are low walls.
pub(super) fn stand_in(polygon: &MeshPolygon, add: &mut impl FnMut([Vec3; 3], Paint)) {
    let points = &polygon.points;
    let color =
        polygon.kind.and_then(|kind| palette::material(kind.as_str())).unwrap_or(palette::ROAD);
    for (a, b, c) in points.windows(2).skip(1).map(|pair| (points[0], pair[0], pair[1])) {
        add(if (b - a).cross(c - a).y > 0.0 { [a, b, c] } else { [a, c, b] }, Paint::Ground(color));
    }
    for at in polygon.walls.iter().map(|&at| usize::from(at)).filter(|&at| at < points.len()) {
        let (a, b, up) =
            (points[at], points[(at + 1) % points.len()], Vec3::Y * USUAL_HEIGHT / 2.0);
        for triangle in [[a, b, b + up], [a, b + up, a + up], [b, a, a + up], [b, a + up, b + up]] {
            add(triangle, Paint::Plain(palette::DARK_STONE));
        }
    }
}

fn backdrop(bounds: Bounds) -> Mesh {
    let (center, y) =
        if bounds.is_empty() { (Vec3::ZERO, 0.0) } else { (bounds.center(), bounds.min.y - 0.4) };
    let reach = 1500.0 + bounds.size().max_element().max(0.0) * 3.0;
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    let corners = corners.map(|corner| (center + to_world(Vec2::from(corner) * reach)).with_y(y));
    Mesh::built(|mesh| mesh.face(&corners, Paint::Ground([92, 108, 104])))
}
