//! What every game gets for declaring its files: mods, overrides, a list of settings, and orders.

mod mods;
mod orders;
mod overrides;
mod race;
