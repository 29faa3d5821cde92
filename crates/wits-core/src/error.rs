use std::fmt;
use std::path::{Path, PathBuf};

/// What sort of fault an [`Error`] is, for a program that reacts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A file breaks the syntax of its format.
    Parse,
    /// A value or a name is not allowed where it was given.
    Invalid,
    /// The input is of a format, version or feature that Wits does not read.
    Unsupported,
    /// A file was cut off or altered.
    Damaged,
    /// The input is beyond a limit.
    TooLarge,
    /// A handle names something that has been removed.
    StaleHandle,
    /// There is no walkable ground where some is needed.
    NoGround,
}

/// The error of all Wits crates: what is wrong, where, and what to do about it.
///
/// ```
/// use wits_core::Error;
///
/// let error = Error::invalid("unknown input \"helth\"")
///     .in_file("guard.json")
///     .at(14, 18)
///     .with_help("did you mean \"health\"?");
/// assert_eq!(
///     error.to_string(),
///     "unknown input \"helth\"\n  --> guard.json:14:18\nhelp: did you mean \"health\"?"
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    file: Option<PathBuf>,
    line_and_column: Option<(u32, u32)>,
}

impl Error {
    /// An error with a message, which starts in lower case and has no final period.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, help: None, file: None, line_and_column: None }))
    }

    /// An error of kind [`ErrorKind::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Says what to do about the error.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the file at fault, unless one is named already: when a scenario loads a broken level,
    /// the level is to blame.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// Names the place in the file. Both count from 1, and a column counts characters.
    #[must_use]
    pub fn at(mut self, line: u32, column: u32) -> Self {
        self.0.line_and_column = Some((line, column));
        self
    }

    /// What sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place and the help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The column at fault, from 1.
    pub fn column(&self) -> Option<u32> {
        self.0.line_and_column.map(|(_, column)| column)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match (self.file().map(Path::display), self.0.line_and_column) {
            (Some(file), Some((line, column))) => write!(f, "\n  --> {file}:{line}:{column}")?,
            (Some(file), None) => write!(f, "\n  --> {file}")?,
            (None, Some((line, column))) => write!(f, "\n  --> line {line}, column {column}")?,
            (None, None) => {}
        }
        self.help().map_or(Ok(()), |help| write!(f, "\nhelp: {help}"))
    }
}

// `unwrap` and a `main` that returns an error print this form, so it has to read well too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{:?}] {self}", self.kind())
    }
}

impl std::error::Error for Error {}
