//! Formations: a [`Formation`] is a shape, and a [`Company`] is a leader and members who keep one.
//!
//! A company lays a `trail` along its leader's way, with a rung across it every few decimeters that
//! knows how much `room` there is. A slot is a distance along the trail and one across it, so placing
//! it takes no query of the mesh. `ranks` fold where the room is short, and `assign` says who gets
//! which slot.

mod asset;
mod assign;
mod builder;
mod company;
mod convoy;
mod following;
mod layout;
mod pace;
mod place;
mod ranks;
mod read;
mod report;
mod room;
mod roster;
mod slot;
mod step;
mod trail;
mod way;

pub use self::asset::{Formation, Phase};
pub use self::builder::FormationBuilder;
pub use self::company::Company;
pub use self::pace::{Hold, Pace};
pub use self::slot::{Leader, Member, Slot};
