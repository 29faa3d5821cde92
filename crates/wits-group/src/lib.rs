//! How characters act together.

mod commander;
mod footprint;
mod turns;

pub use commander::{
    Appraisal, Assault, Commander, CommanderSetup, Decision, Doctrine, DoctrineBuilder, Factor,
    Order, Report, Squad, SquadId, Target,
};
pub use footprint::Footprint;
pub use turns::{Post, Standing, TurnRules, Turns};
