//! `World`, through its public API. Each test sets a small scene and asserts what a player would see.

mod brains;
mod budgets;
mod builtins;
mod changes;
mod determinism;
mod generated;
mod goals;
mod host;
mod links;
mod scene;
mod senses;
mod traces;
