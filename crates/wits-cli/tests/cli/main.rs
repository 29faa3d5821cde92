//! Runs the real `wits` binary on files that the tests make, as a user or a script would.

mod bake;
mod folder;
mod new;
mod outputs;
mod path;
mod pictures;
mod queries;
mod run;
