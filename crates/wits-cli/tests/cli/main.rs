//! Runs the real `wits` binary on files that the tests make, as a user or a script would.

mod as_saved;
mod bake;
mod check;
mod dogfight;
mod duel;
mod explain;
mod folder;
mod forgeries;
mod keep;
mod new;
mod outputs;
mod path;
mod pictures;
mod queries;
mod record;
mod run;
mod schema;
mod sea;
mod setbacks;
mod siege;
mod sweep;
mod tactics;
mod thinking;
mod tune;
mod watch;
