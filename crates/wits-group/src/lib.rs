//! How characters act together.

mod commander;
mod footprint;
mod formation;
mod turns;

pub use commander::{
    Appraisal, Assault, Commander, CommanderSetup, Decision, Doctrine, DoctrineBuilder, Factor,
    Order, Report, Squad, SquadId, Target,
};
pub use footprint::Footprint;
pub use formation::{
    Company, Formation, FormationBuilder, Hold, Leader, Member, Pace, Phase, Slot,
};
pub use turns::{Post, Standing, TurnRules, Turns};
