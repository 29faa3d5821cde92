//! The commander, on a field where the test plays the game's part.

mod areas;
mod cycle;
mod doctrines;
mod factors;
mod field;
mod learning;
