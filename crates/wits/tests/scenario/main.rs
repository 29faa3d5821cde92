//! Scenario files, from text to a finished run.

mod errors;
mod runs;
mod yard;
