//! What fighters do: attacks, dodges, blocks and parries, the same for a player and for the AI.
//!
//! A [`Moveset`] is the asset. A [`Performer`] carries its abilities out from [`Controls`](wits_core::Controls),
//! whoever gives those. A [`Watcher`] is what an AI knows of the others' abilities: what it has seen, late.
//!
//! ```
//! use wits_core::{Controls, Quat, TickRate};
//! use wits_decide::ability::{Moveset, Performer, Phase};
//!
//! let moves = Moveset::from_json(r#"{"abilities": {
//!     "slash": {"button": "attack", "wind_up": 0.3, "active": 0.1, "recovery": 0.4, "strike": {"damage": 10}}
//! }}"#, &["attack"])?;
//! let mut knight = Performer::new(&moves, TickRate::default());
//!
//! knight.step(&Controls::default().pressing(0), Quat::IDENTITY);
//! (0..18).for_each(|_| _ = knight.step(&Controls::default(), Quat::IDENTITY));
//! assert_eq!(knight.doing().map(|it| it.phase), Some(Phase::Active));
//! assert_eq!(knight.strike().map(|it| it.damage), Some(10.0));
//! # Ok::<(), wits_core::Error>(())
//! ```

mod grammar;
mod moveset;
mod performance;
mod performer;
mod read;
mod watcher;

pub use self::moveset::{Ability, Moveset, MovesetBuilder, Strike};
pub use self::performance::{Defense, Lead, Motion, Performance, Phase, Tell};
pub use self::performer::Performer;
pub use self::watcher::{Habit, Reflexes, Watcher};
