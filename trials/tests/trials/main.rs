//! The promises of `docs/limits.md`.

mod audit;
mod damage;
mod keys;
mod limits;
mod seeded;
