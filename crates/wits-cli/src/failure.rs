//! Why a command failed, and the exit status that says so.

use std::io::{self, Write};
use std::process::ExitCode;

use wits::Error;

use crate::wording::printable;

pub(crate) enum Failure {
    /// Bad input or usage, with a note that relates the error to the command line.
    Input(Error, Option<String>),
    /// A check that was asked for did not hold.
    Check(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error, None)
    }
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (status, text) = match self {
            Self::Input(error, Some(note)) => (2, format!("{error}\nnote: {note}")),
            Self::Input(error, None) => (2, error.to_string()),
            Self::Check(message) => (1, message),
        };
        tell("error", &text);
        ExitCode::from(status)
    }
}

/// Reports input that is allowed but is most likely a mistake.
pub(crate) fn warn(text: &str) {
    tell("warning", text);
}

fn tell(severity: &str, text: &str) {
    // With standard error closed there is nobody to tell, and the exit status still stands.
    let _ = writeln!(io::stderr(), "{severity}: {}", printable(text));
}
