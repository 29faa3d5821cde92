//! Behaviors, utility sets and their files, as a game uses them.

mod abilities;
mod builders;
mod choosing;
mod curves;
mod faults;
mod files;
mod limits;
mod mistakes;
mod model;
mod pitfalls;
mod priorities;
mod rubrics;
mod scene;
mod teams;
mod tools;
mod tuning;
