//! The [`Geometry`](wits_core::Geometry) that Wits brings along, for a game without physics.

mod branches;
mod level;
mod mesh;
mod prism;
mod shapes;
mod shortcuts;
mod triangle;

pub use level::LevelGeometry;
pub use mesh::MeshGeometry;
