//! Where the land is.

use wits_core::planar::from_world;
use wits_core::{Error, OpenSpace, Vec2, Vec3};
use wits_nav::{BakeSettings, Level, NavMesh, Obstacle, Part, PathRequest, SnapRange};

use super::nearest_on_segment;

/// What a helmsman's or a swimmer's senses tell of the land. A game may answer from its own physics.
pub trait Waters {
    /// The meters from a point to the nearest land or rock, seen from above, and below 0 on land. Anything
    /// of `most` or more may be given as `most`.
    fn clearance(&self, point: Vec3, most: f32) -> f32;

    /// The corners of a way around the land, up to and with the goal. By default it is straight.
    fn route(&self, _from: Vec3, to: Vec3) -> Vec<Vec3> {
        vec![to]
    }
}

impl Waters for OpenSpace {
    fn clearance(&self, _: Vec3, most: f32) -> f32 {
        most
    }
}

/// [`Waters`] from the outlines of shores. Its edge counts as land.
#[derive(Clone, Debug)]
pub struct Chart {
    corners: [Vec2; 2],
    shores: Vec<Shore>,
    lanes: NavMesh,
}

#[derive(Clone, Debug)]
struct Shore {
    center: Vec2,
    radius: f32,
    outline: Vec<Vec2>,
}

impl Chart {
    /// A sea from one corner to another, with islands and rocks as outlines in X and Z. Routes keep
    /// `berth` meters from them.
    ///
    /// # Errors
    ///
    /// If an outline is no polygon, a number is not finite, or the berth leaves no sea.
    pub fn new(
        min: Vec2,
        max: Vec2,
        shores: impl IntoIterator<Item = Vec<Vec2>>,
        berth: f32,
    ) -> Result<Self, Error> {
        let (mut level, mut settings) = (Level::new(), BakeSettings::authored());
        level.add("sea", Part::floor(min, max, 0.0))?;
        settings.radius = Some(berth);
        let mut lanes = NavMesh::bake(&level, &settings)?;
        let shores: Vec<Shore> = shores.into_iter().map(Shore::new).collect();
        lanes
            .add_all(shores.iter().map(|shore| Obstacle::outline(shore.outline.iter().copied())))?;
        lanes.build_index();
        Ok(Self { corners: [min, max], shores, lanes })
    }

    /// The direction in which the land's distance grows fastest, a meter long.
    pub fn seaward(&self, point: Vec3) -> Vec3 {
        let slope = |axis: Vec3| {
            self.clearance(point + axis, f32::MAX) - self.clearance(point - axis, f32::MAX)
        };
        Vec3::new(slope(Vec3::X * 0.25), 0.0, slope(Vec3::Z * 0.25)).normalize_or(Vec3::X)
    }
}

impl Shore {
    fn new(outline: Vec<Vec2>) -> Self {
        let center = outline.iter().sum::<Vec2>() / outline.len().max(1) as f32;
        let radius = outline.iter().map(|point| point.distance(center)).fold(0.0, f32::max);
        Self { center, radius, outline }
    }

    fn distance(&self, point: Vec2) -> f32 {
        let (mut least, mut is_inside) = (f32::INFINITY, false);
        for (&from, &to) in self.outline.iter().zip(self.outline.iter().cycle().skip(1)) {
            least = least.min(nearest_on_segment(point, [from, to]).distance_squared(point));
            let is_left = (to - from).perp_dot(point - from) > 0.0;
            is_inside ^= (from.y <= point.y) != (to.y <= point.y) && is_left == (to.y > from.y);
        }
        if is_inside { -least.sqrt() } else { least.sqrt() }
    }
}

impl Waters for Chart {
    fn clearance(&self, point: Vec3, most: f32) -> f32 {
        let (point, [min, max]) = (from_world(point), self.corners);
        let to_edge = (point - min).min(max - point).min_element().min(most);
        self.shores.iter().fold(to_edge, |least, shore| {
            let reach = shore.radius + least.max(0.0);
            match shore.center.distance_squared(point) < reach * reach {
                true => least.min(shore.distance(point)),
                false => least,
            }
        })
    }

    fn route(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let range =
            SnapRange { horizontal: 4.0 * self.lanes.radius() + 1.0, vertical: f32::INFINITY };
        let path = self.lanes.find_path(&PathRequest::new(from, to).or_nearest().snap(range));
        // Its ends are only where the lanes were joined and left.
        let corners = path.points().get(1..path.points().len().saturating_sub(1));
        corners.unwrap_or_default().iter().copied().chain([to]).collect()
    }
}
