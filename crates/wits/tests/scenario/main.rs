//! Scenario files, from text to a finished run.

mod crowds;
mod errors;
mod expectations;
mod fits;
mod frames;
mod mind_errors;
mod minds;
mod runs;
mod yard;
