//! How characters act together. Each part works alone, is plain state, and moves nobody.
//!
//! - A [`Company`] gives its members slots in a [`Formation`], and its leader a pace.
//! - [`Turns`] gives the attackers of a target slots around it, and keeps the rest in line.
//! - A [`Commander`] chooses targets for squads by a [`Doctrine`], and learns from [`Report`]s.
//! - A [`Coordinator`] paces the attacks of a creature's many parts, and spreads them over its victims.
//! - A [`Director`] starts the encounters of a [`Repertoire`], within a budget.
//!
//! ```
//! use wits_group::Formation;
//!
//! // Ten in a line, 1.2 m apart: a leader needs room for half of it, and for a body at its end.
//! let clearance = Formation::line().clearance([None; 10], 0.4);
//! assert!((clearance - (4.5 * 1.2 + 0.4)).abs() < 1e-4);
//! ```

mod commander;
mod coordinator;
mod director;
mod footprint;
mod formation;
mod turns;

pub use commander::{
    Appraisal, Assault, Commander, CommanderSetup, Decision, Doctrine, DoctrineBuilder, Factor,
    Order, Report, Squad, SquadId, Target,
};
pub use coordinator::{Attack, AttackRules, Coordinator, Refusal};
pub use director::{Creature, Cue, Director, Encounter, EncounterId, Party, Repertoire, Trigger};
pub use footprint::Footprint;
pub use formation::{
    Company, Formation, FormationBuilder, Hold, Leader, Member, Pace, Phase, Slot,
};
pub use turns::{Post, Standing, TurnRules, Turns};
