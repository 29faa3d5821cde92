//! Companies in a world.

mod command;
mod marching;
mod plots;
mod scene;
mod state;
mod waiting;
