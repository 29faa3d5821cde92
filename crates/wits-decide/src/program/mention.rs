//! The names by which behaviors depend on each other, and where each is written.

use std::path::PathBuf;

use wits_core::{Kind, Name};

/// One place where a behavior or a subtree of it names a message or a team's key. No one file can
/// say whether such a name is right, so a game may compare those of all its behaviors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mention {
    /// The message, or the key without `team.`.
    pub name: Name,
    /// What is done with it.
    pub role: Role,
    /// The path of the file, as errors give it.
    pub file: PathBuf,
    /// The line, from 1; 0 in what a builder made.
    pub line: u32,
    /// The column, likewise.
    pub column: u32,
}

/// What a behavior does with a name that it [mentions](Mention).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// It sends this message.
    Sent,
    /// It listens for this message, with `await`, a transition's `on` or an input.
    Awaited,
    /// It writes what this message carries `into` a key of this kind.
    Stored(Kind),
    /// It declares this key of the team, to hold this kind.
    TeamKey(Kind),
}
