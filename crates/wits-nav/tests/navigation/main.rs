//! Navigation as a game sees it. Expected values come from formulas and brute-force solvers.

mod baking;
mod changes;
mod costs;
mod files;
mod finished_meshes;
mod generated;
mod grids;
mod links;
mod queries;
mod scenes;
mod shared_costs;
mod shortest;
mod slicing;
mod solvers;
