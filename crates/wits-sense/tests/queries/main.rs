//! Spatial queries, against formulas and brute force.

mod allocation;
mod generators;
mod loading;
mod measures;
mod results;
mod scene;
mod slicing;
