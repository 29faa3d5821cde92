//! Formations with no `World`: the tests move the leader, and members go straight to their slots.

mod assignment;
mod files;
mod scene;
mod shapes;
mod walls;
