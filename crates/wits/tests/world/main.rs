//! `World`, through its public API. Each test sets a small scene and asserts what a player would see.

mod brains;
mod budgets;
mod builtins;
mod changes;
mod determinism;
mod errands;
mod generated;
mod goals;
mod host;
mod links;
mod orders;
mod playing;
mod scene;
mod senses;
mod traced_senses;
mod traces;
