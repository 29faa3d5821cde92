//! Companies in a world.

mod command;
mod marching;
mod scene;
mod state;
mod waiting;
