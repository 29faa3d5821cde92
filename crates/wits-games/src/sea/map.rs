//! Islands, outposts, rocks and sites, from the seed.

use wits::planar::from_world;
use wits::sea::{Chart, Waters};
use wits::{
    BakeSettings, Error, FrameId, FramePoint, Level, NavMesh, Obstacle, Part, Placement, Quat,
    Random, Vec2, Vec3,
};

use super::bearing;
use super::isles::{Shape, add_rock};
use super::person::RADIUS;
use super::settings::Plan;

/// The meters that ships' routes keep from land.
const BERTH: f32 = 26.0;
/// How far from a shore a ship anchors.
const ROADSTEAD: f32 = 26.0;
/// The least water between two islands, and around a rock.
const STRAITS: [f32; 2] = [130.0, 35.0];
const SITES: usize = 3;

pub(super) struct Map {
    pub(super) size: f32,
    pub(super) shapes: Vec<Shape>,
    /// They are the world's first frames, in this order.
    pub(super) islands: Vec<Island>,
    pub(super) rocks: Level,
    /// Of the islands, and then of the rocks.
    pub(super) shores: Vec<Vec<Vec2>>,
    pub(super) sites: Vec<Vec3>,
    pub(super) chart: Chart,
}

pub(super) struct Island {
    pub(super) name: String,
    pub(super) frame: FrameId,
    pub(super) shape: usize,
    pub(super) placement: Placement,
    pub(super) is_outpost: bool,
}

impl Map {
    pub(super) fn generate(plan: &Plan, random: &mut Random) -> Result<Self, Error> {
        let sizes = [28.0, 24.0, 30.0, 36.0, 44.0].into_iter().enumerate();
        let shapes = sizes.map(|(place, size)| Shape::new(size, place == 0, random));
        let shapes: Vec<Shape> = shapes.collect::<Result<_, _>>()?;
        let (mut taken, half) = (Vec::<(Vec3, f32)>::new(), 0.5 * plan.size);
        let mut place = |radius: f32, strait: f32, random: &mut Random| {
            let reach = half - radius - 110.0;
            let mut tries = (0..200)
                .map(|_| Vec3::new(random.range(-reach, reach), 0.0, random.range(-reach, reach)));
            let center = tries.find(|it| {
                taken.iter().all(|(other, size)| it.distance(*other) > radius + size + strait)
            })?;
            taken.push((center, radius));
            Some(center)
        };

        let (mut islands, mut shores) = (Vec::<Island>::new(), Vec::new());
        // One of each comes first, so that a small map has both.
        let sorts = (0..plan.islands.max(plan.outposts)).flat_map(|it| [(true, it), (false, it)]);
        for (is_outpost, number) in
            sorts.filter(|&(is, it)| it < if is { plan.outposts } else { plan.islands })
        {
            let shape = if is_outpost { 0 } else { 1 + random.below(4) as usize };
            let Some(center) = place(shapes[shape].radius, STRAITS[0], random) else { continue };
            let placement = Placement::new(
                center,
                Quat::from_rotation_arc(Vec3::X, bearing(random.range(-0.49, 0.49))),
            );
            shores.push(
                shapes[shape].shore.iter().map(|&it| from_world(placement.to_world(it))).collect(),
            );
            let name = format!("{} {}", if is_outpost { "outpost" } else { "island" }, number + 1);
            islands.push(Island {
                name,
                frame: FrameId::new(islands.len() as u32),
                shape,
                placement,
                is_outpost,
            });
        }
        let sites = (0..SITES).filter_map(|_| place(40.0, STRAITS[1], random)).collect();
        let mut rocks = Level::new();
        for _ in 0..plan.rocks {
            let size = random.range(3.0, 12.0);
            let Some(center) = place(size, STRAITS[1], random) else { continue };
            shores.push(
                add_rock(&mut rocks, center, size, random)?.into_iter().map(from_world).collect(),
            );
        }
        let chart =
            Chart::new(Vec2::splat(-half), Vec2::splat(half), shores.iter().cloned(), BERTH)?;
        Ok(Self { size: plan.size, shapes, islands, rocks, shores, sites, chart })
    }

    /// The water, for those who swim.
    pub(super) fn surface(&self) -> Result<NavMesh, Error> {
        let (mut level, mut settings) = (Level::new(), BakeSettings::authored());
        level.add(
            "water",
            Part::floor(Vec2::splat(-0.5 * self.size), Vec2::splat(0.5 * self.size), 0.0),
        )?;
        settings.radius = Some(RADIUS);
        let mut mesh = NavMesh::bake(&level, &settings)?;
        mesh.add_all(self.shores.iter().cloned().map(Obstacle::outline))?;
        mesh.build_index();
        Ok(mesh)
    }

    pub(super) fn island_at(&self, frame: Option<FrameId>) -> Option<&Island> {
        self.islands.get(frame?.number() as usize)
    }

    pub(super) fn heart_of(&self, island: &Island) -> FramePoint {
        island.frame.at(self.shapes[island.shape].heart)
    }

    /// A place to anchor off an island, on the side that is nearest to a point and clear of rocks.
    pub(super) fn anchorage(&self, island: usize, near: Vec3) -> Vec3 {
        let Island { shape, placement, .. } = &self.islands[island];
        let offshore = |corner: &Vec3| placement.to_world(*corner + corner.normalize() * ROADSTEAD);
        let cost =
            |it: &Vec3| it.distance(near) - 50.0 * self.chart.clearance(*it, 0.9 * ROADSTEAD);
        self.shapes[*shape]
            .shore
            .iter()
            .map(offshore)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(near)
    }

    /// A random point at about a distance from another, with as much water around it as is asked for, or
    /// else as can be found.
    pub(super) fn water_near(
        &self,
        center: Vec3,
        distance: f32,
        room: f32,
        random: &mut Random,
    ) -> Vec3 {
        let tries = (0..24).map(|_| {
            center.with_y(0.0) + bearing(random.unit()) * distance * random.range(0.8, 1.2)
        });
        let best =
            tries.map(|it| (self.chart.clearance(it, room), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(center, |(_, point)| point)
    }
}
