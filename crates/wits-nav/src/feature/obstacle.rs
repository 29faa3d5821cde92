//! Things that stand in the way.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use wits_core::Error;

use super::{check_outline, snapped};
use crate::bake::settings::BakeSettings;
use crate::plane::lattice::in_world;
use crate::plane::outline::grow;
use crate::tile::cutter::Cutter;

const CYLINDER_SIDES: u8 = 12;

/// A solid that removes the mesh around it, out to the agent's radius, wherever an agent of the
/// mesh's height would touch it.
///
/// ```
/// use wits_core::Vec3;
/// use wits_nav::Obstacle;
///
/// let cart = Obstacle::turned_cuboid(Vec3::new(4.0, 0.5, 2.0), Vec3::new(3.0, 1.0, 1.5), 30.0);
/// assert_eq!(cart.moved_by(Vec3::X).footprint().len(), 4);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Obstacle {
    /// An upright box.
    #[non_exhaustive]
    Box {
        /// Its middle.
        center: Vec3,
        /// Its whole width, height and depth.
        size: Vec3,
        /// Its turn about the Y axis, in degrees.
        #[serde(default)]
        yaw: f32,
    },
    /// An upright cylinder.
    #[non_exhaustive]
    Cylinder {
        /// Its middle.
        center: Vec3,
        /// Its radius.
        radius: f32,
        /// Its whole height.
        height: f32,
    },
    /// An outline in X and Z, convex or not, with upright sides.
    #[non_exhaustive]
    Outline {
        /// The outline, running either way.
        polygon: Vec<Vec2>,
        /// Its bottom and top. `None` reaches through every story.
        y: Option<[f32; 2]>,
    },
}

impl Obstacle {
    /// A box along the axes.
    pub fn cuboid(center: Vec3, size: Vec3) -> Self {
        Self::turned_cuboid(center, size, 0.0)
    }

    /// A box turned about the Y axis.
    pub fn turned_cuboid(center: Vec3, size: Vec3, yaw_degrees: f32) -> Self {
        Self::Box { center, size, yaw: yaw_degrees }
    }

    /// An upright cylinder.
    pub fn cylinder(center: Vec3, radius: f32, height: f32) -> Self {
        Self::Cylinder { center, radius, height }
    }

    /// An outline that reaches through every story.
    pub fn outline(polygon: impl IntoIterator<Item = Vec2>) -> Self {
        Self::Outline { polygon: polygon.into_iter().collect(), y: None }
    }

    /// An outline that reaches from `low` to `high`.
    pub fn prism(polygon: impl IntoIterator<Item = Vec2>, low: f32, high: f32) -> Self {
        Self::Outline { polygon: polygon.into_iter().collect(), y: Some([low, high]) }
    }

    /// The same obstacle in another place.
    #[must_use]
    pub fn moved_by(&self, offset: Vec3) -> Self {
        let mut moved = self.clone();
        match &mut moved {
            Self::Box { center, .. } | Self::Cylinder { center, .. } => *center += offset,
            Self::Outline { polygon, y } => {
                polygon.iter_mut().for_each(|point| *point += offset.xz());
                *y = y.map(|y| y.map(|y| y + offset.y));
            }
        }
        moved
    }

    /// Its outline in X and Z. That of a cylinder is a polygon around it.
    pub fn footprint(&self) -> Vec<Vec2> {
        let direction = |radians: f32| Vec2::new(libm::cosf(radians), libm::sinf(radians));
        match self {
            Self::Box { center, size, yaw } => {
                let turn = direction(-yaw.to_radians());
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                corners
                    .iter()
                    .map(|&corner| center.xz() + turn.rotate(Vec2::from(corner) * size.xz()))
                    .collect()
            }
            Self::Cylinder { center, radius, .. } => {
                let half_side = std::f32::consts::PI / f32::from(CYLINDER_SIDES);
                let reach = radius / libm::cosf(half_side);
                (0..CYLINDER_SIDES)
                    .map(|side| {
                        center.xz() + direction(half_side * f32::from(2 * side + 1)) * reach
                    })
                    .collect()
            }
            Self::Outline { polygon, .. } => polygon.clone(),
        }
    }

    pub(crate) fn heights(&self) -> [f32; 2] {
        match *self {
            Self::Box { center, size: Vec3 { y: height, .. }, .. }
            | Self::Cylinder { center, height, .. } => {
                [center.y - height / 2.0, center.y + height / 2.0]
            }
            Self::Outline { y, .. } => y.unwrap_or([f32::NEG_INFINITY, f32::INFINITY]),
        }
    }

    /// Gives the error that adding it to a mesh would.
    ///
    /// # Errors
    ///
    /// If it has no size, or a number is out of range.
    pub fn check(&self) -> Result<(), Error> {
        let (center, size, what) = match *self {
            Self::Box { center, size, .. } => (center, size, "a box obstacle's size"),
            Self::Cylinder { center, radius, height } => {
                (center, Vec3::new(radius, height, radius), "a cylinder's radius and height")
            }
            Self::Outline { .. } => (Vec3::ZERO, Vec3::ONE, ""),
        };
        if !in_world(size) || size.min_element() <= 0.0 {
            return Err(Error::invalid(format!("{what} must be above 0 and below 100 km")));
        }
        if !in_world(center) {
            return Err(Error::invalid(format!(
                "an obstacle's center is {center}, which is not within 100 km of the origin"
            )));
        }
        check_outline(&self.footprint(), Some(self.heights()), "an obstacle's outline")
    }

    pub(crate) fn cutters(&self, settings: &BakeSettings) -> Vec<Cutter> {
        let [bottom, top] = self.heights();
        // A floor that is flush with its top stays, as above a door that fills its story.
        let heights =
            [bottom - settings.height + 0.01, (top - 0.01).max(bottom + settings.cell_height)];
        let outlines = grow(&snapped(&self.footprint()), settings.radius.unwrap_or(0.0).into());
        outlines.into_iter().map(|outline| Cutter::new(outline, heights, None)).collect()
    }
}
