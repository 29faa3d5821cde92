//! Warns of areas and obstacles that touch no ground.

use wits::{Area, Bounds, Error, NavMesh, Obstacle, Vec2, Vec3, planar};

use crate::failure::warn;
use crate::wording::number;

const MOST_WARNINGS: usize = 8;
const EVERY_STORY: [f32; 2] = [f32::MIN, f32::MAX];
/// Covers the rounding of the mesh's vertices, in meters.
const SLACK: f32 = 0.01;

/// The space in which a feature changes ground.
struct Extent {
    name: String,
    outline: Vec<Vec2>,
    heights: [f32; 2],
    /// Obstacles reach farther, by the size of the mesh's agent.
    is_solid: bool,
}

/// The meshes are of one level, and have the same features.
pub(crate) fn warn_of(meshes: &[NavMesh]) -> Result<(), Error> {
    let mut strays = meshes.first().map(extents).unwrap_or_default();
    for mesh in meshes {
        keep_strays(&mut strays, mesh);
    }
    // What is left may lie on ground that an obstacle has taken away.
    for mesh in meshes {
        if !strays.is_empty() && mesh.features::<Obstacle>().next().is_some() {
            let mut bare = mesh.clone();
            for (id, _) in mesh.features::<Obstacle>() {
                bare.remove(id)?;
            }
            keep_strays(&mut strays, &bare);
        }
    }
    for stray in strays.iter().take(MOST_WARNINGS) {
        let [x, z] = stray.center().to_array().map(number);
        warn(&format!(
            "{}, around x = {x} and z = {z}, touches no ground; check its place and its height",
            stray.name
        ));
    }
    if strays.len() > MOST_WARNINGS {
        warn(&format!("in all, {} areas and obstacles touch no ground", strays.len()));
    }
    Ok(())
}

fn extents(mesh: &NavMesh) -> Vec<Extent> {
    let areas = mesh.features::<Area>().enumerate().map(|(index, (_, area))| Extent {
        name: format!("areas[{index}]"),
        outline: area.polygon.clone(),
        heights: area.y.unwrap_or(EVERY_STORY),
        is_solid: false,
    });
    let obstacles = mesh.features::<Obstacle>().enumerate().map(|(index, (_, obstacle))| Extent {
        name: format!("obstacles[{index}]"),
        outline: obstacle.footprint(),
        heights: match *obstacle {
            Obstacle::Box { center, size: Vec3 { y: height, .. }, .. }
            | Obstacle::Cylinder { center, height, .. } => {
                [center.y - height / 2.0, center.y + height / 2.0]
            }
            Obstacle::Outline { y: Some(heights), .. } => heights,
            _ => EVERY_STORY,
        },
        is_solid: true,
    });
    areas.chain(obstacles).collect()
}

fn keep_strays(extents: &mut Vec<Extent>, mesh: &NavMesh) {
    if !extents.is_empty() {
        let boxes: Vec<Bounds> =
            mesh.polygons().map(|polygon| Bounds::of(polygon.points())).collect();
        extents.retain(|extent| !extent.touches(mesh, &boxes));
    }
}

impl Extent {
    fn center(&self) -> Vec2 {
        self.outline.iter().sum::<Vec2>() / self.outline.len() as f32
    }

    /// `boxes` are those of the mesh's polygons.
    fn touches(&self, mesh: &NavMesh, boxes: &[Bounds]) -> bool {
        let ([bottom, top], settings) = (self.heights, mesh.settings());
        let (reach, low, high) = match self.is_solid {
            true => {
                (mesh.radius(), bottom - settings.height, top.max(bottom + settings.cell_height))
            }
            false => (0.0, bottom, top),
        };
        let (reach, low, high) = (reach + SLACK, low - SLACK, high + SLACK);
        // Ground may rise and fall between a polygon's vertices, and so out of its box.
        let is_on_ground = |&point: &Vec2| {
            mesh.height(planar::to_world(point).with_y(low.midpoint(high)))
                .is_some_and(|height| (low..=high).contains(&height))
        };
        let flat = Bounds::of(self.outline.iter().copied().map(planar::to_world));
        let space = Bounds::new((flat.min - reach).with_y(low), (flat.max + reach).with_y(high));
        self.outline.iter().any(is_on_ground)
            || mesh.polygons().zip(boxes).any(|(polygon, bounds)| {
                bounds.overlaps(space) && {
                    let ring: Vec<Vec2> = polygon.points().map(planar::from_world).collect();
                    are_within(&ring, &self.outline, reach)
                }
            })
    }
}

fn sides(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether two outlines overlap, or come within `reach` of each other.
fn are_within(a: &[Vec2], b: &[Vec2], reach: f32) -> bool {
    let straddles = |[from, to]: [Vec2; 2], [p, q]: [Vec2; 2]| {
        (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0
    };
    a.iter().any(|&point| is_near(b, point, reach))
        || b.iter().any(|&point| is_near(a, point, reach))
        || sides(a).any(|one| sides(b).any(|other| straddles(one, other) && straddles(other, one)))
}

fn is_near(ring: &[Vec2], point: Vec2, reach: f32) -> bool {
    let mut is_inside = false;
    for [from, to] in sides(ring) {
        let (along, offset) = (to - from, point - from);
        let share = offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        if offset.distance(along * share.clamp(0.0, 1.0)) <= reach {
            return true;
        }
        is_inside ^=
            (from.y > point.y) != (to.y > point.y) && offset.x < along.x * offset.y / along.y;
    }
    is_inside
}
