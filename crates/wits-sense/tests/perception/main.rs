//! Perception and the default geometry, on the host's own data and with no `World`.

mod budgets;
mod crowds;
mod geometry;
mod hearing;
mod scene;
mod sharing;
mod sight;
