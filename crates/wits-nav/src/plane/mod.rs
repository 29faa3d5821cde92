//! Geometry in plan view. A point is a `DVec2` of world X and Z, and polygons run
//! counter-clockwise in those two axes, with their inside on the left.

pub(crate) mod box_grid;
pub(crate) mod convex;
pub(crate) mod lattice;
pub(crate) mod outline;
pub(crate) mod rect;
pub(crate) mod triangulation;
