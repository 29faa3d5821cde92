//! Agents among each other in a world. Every scene is watched for overlaps and for leaving the mesh.

mod manners;
mod pitfalls;
mod scene;
mod state;
mod throngs;
mod turns;
