//! Geometry that answers from a level's triangles, and from obstacles.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wits_core::{Geometry, Vec3, state_hash};
use wits_nav::{Level, Obstacle};

use super::prism::Prism;
use super::shapes::{Segment, Shapes};

/// The width of the squares by which triangles are sorted.
const BLOCK_SIZE: f32 = 16.0;

/// A [`Geometry`] of a level's triangles, which block from both sides, and of obstacles.
///
/// Clones share everything. A hit within a millimeter of a ray's end does not count, so a point on
/// a floor can be seen. Triangles are only surfaces: a sphere wholly inside a closed part touches
/// nothing. A ray or sphere that is not finite touches nothing either.
///
/// ```
/// use wits_core::{Geometry, Vec3};
/// use wits_nav::{Level, Part};
/// use wits_sense::LevelGeometry;
///
/// let mut level = Level::new();
/// level.add("wall", Part::cuboid(Vec3::new(4.0, 0.0, -5.0), Vec3::new(5.0, 3.0, 5.0)))?;
/// let geometry = LevelGeometry::new(&level);
/// assert_eq!(geometry.cast_ray(Vec3::Y, Vec3::new(8.0, 1.0, 0.0)), Some(4.0));
/// assert!(geometry.is_clear(Vec3::Y, Vec3::new(8.0, 9.0, 0.0)));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone)]
pub struct LevelGeometry {
    triangles: Arc<Shapes<[Vec3; 3]>>,
    obstacles: Arc<[Obstacle]>,
    // These follow from the above.
    prisms: Arc<Shapes<Prism>>,
    triangles_hash: u64,
}

/// What is saved, borrowed to write it and owned to read it.
#[derive(Serialize, Deserialize)]
struct Stored<T, O> {
    triangles: T,
    obstacles: O,
}

impl LevelGeometry {
    /// The level as it is now, with no obstacles. Make another when a part is added or removed. A
    /// tile map has no triangles: use a [`MeshGeometry`](super::MeshGeometry) for it.
    pub fn new(level: &Level) -> Self {
        Self::from_triangles(level.triangles().collect())
    }

    /// The same from bare triangles.
    pub fn from_triangles(mut triangles: Vec<[Vec3; 3]>) -> Self {
        triangles.retain(|&[a, b, c]| (b - a).cross(c - a).length_squared().is_normal());
        // Neighbors come together in memory. The sort is stable, so a loaded copy has this order too.
        triangles.sort_by_key(|[a, ..]| [a.z, a.x].map(|meters| (meters / BLOCK_SIZE) as i32));
        Self {
            triangles_hash: state_hash(&triangles),
            triangles: Arc::new(Shapes::new(triangles)),
            obstacles: Arc::new([]),
            prisms: Arc::new(Shapes::new(Vec::new())),
        }
    }

    /// Puts these obstacles in the place of those it had. An outline that was given no heights
    /// only keeps walkers out, and blocks nothing here.
    ///
    /// If they are the same as before, it only compares them, so it can be called in every tick.
    pub fn set_obstacles<'a>(&mut self, obstacles: impl IntoIterator<Item = &'a Obstacle>) {
        let mut rest = obstacles.into_iter().peekable();
        let same = self.obstacles.iter().map_while(|old| rest.next_if(|&new| new == old)).count();
        if same < self.obstacles.len() || rest.peek().is_some() {
            self.obstacles = self.obstacles[..same].iter().cloned().chain(rest.cloned()).collect();
            self.prisms =
                Arc::new(Shapes::new(self.obstacles.iter().filter_map(Prism::of).collect()));
        }
    }

    /// A hash of all that can affect an answer. It does not read the triangles again.
    pub fn state_hash(&self) -> u64 {
        state_hash(&(self.triangles_hash, &*self.obstacles))
    }
}

impl Geometry for LevelGeometry {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let segment = Segment::new(from, to)?;
        let hits = [self.triangles.first_hit(&segment), self.prisms.first_hit(&segment)];
        hits.into_iter().flatten().reduce(f32::min).map(|share| share * segment.length)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        Segment::new(from, to)
            .is_none_or(|segment| !self.triangles.is_hit(&segment) && !self.prisms.is_hit(&segment))
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        center.is_finite()
            && radius.is_finite()
            && (self.triangles.overlaps_sphere(center, radius)
                || self.prisms.overlaps_sphere(center, radius))
    }
}

impl Serialize for LevelGeometry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { triangles: self.triangles.all(), obstacles: &*self.obstacles }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LevelGeometry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<Vec<[Vec3; 3]>, Vec<Obstacle>>::deserialize(deserializer)?;
        let mut geometry = Self::from_triangles(stored.triangles);
        geometry.set_obstacles(&stored.obstacles);
        Ok(geometry)
    }
}

impl fmt::Debug for LevelGeometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelGeometry")
            .field("triangles", &self.triangles.all().len())
            .field("obstacles", &self.obstacles.len())
            .finish()
    }
}
