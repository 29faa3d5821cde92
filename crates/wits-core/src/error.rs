use std::fmt;
use std::path::{Path, PathBuf};

use crate::nearest_name;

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
    /// The faults that were found beside this one.
    others: Vec<Error>,
}

impl Error {
    /// An error with a message, which starts in lower case and has no final period.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        let (help, file, line_and_column, others) = (None, None, None, Vec::new());
        Self(Box::new(Details { kind, message, help, file, line_and_column, others }))
    }

    /// An error of kind [`ErrorKind::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// The error for a name that is none of the known ones, with the nearest of those as its help.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 12;
        const MOST_BYTES: usize = 200;
        let known: Vec<&str> = known.into_iter().collect();
        let end = name.floor_char_boundary(MOST_BYTES);
        let (shown, more) = (&name[..end], if end < name.len() { "..." } else { "" });
        let error = Self::invalid(format!("unknown {what} {shown:?}{more}"));
        match nearest_name(name, &known) {
            Some(nearest) => error.with_help(format!("did you mean {nearest:?}?")),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                error.with_help(format!("expected one of \"{}\"", known.join("\", \"")))
            }
            None => error,
        }
    }

    /// One error that holds all of these faults, each once, by file and line. It reads as the first,
    /// and prints as all. `None` if there are none.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut faults: Vec<Self> =
            errors.into_iter().flat_map(|error| error.faults().collect::<Vec<_>>()).collect();
        faults.sort_by(|a, b| a.order().cmp(&b.order()));
        faults.dedup();
        let mut faults = faults.into_iter();
        let mut first = faults.next()?;
        first.0.others = faults.collect();
        Some(first)
    }

    fn order(&self) -> (Option<&Path>, Option<(u32, u32)>, &str) {
        (self.file(), self.0.line_and_column, self.message())
    }

    /// Each fault that it holds, as an error of its own. Reading an asset can find many.
    pub fn faults(&self) -> impl Iterator<Item = Self> {
        let Details { kind, message, help, file, line_and_column, others } = &*self.0;
        let (message, help, file) = (message.clone(), help.clone(), file.clone());
        let (kind, line_and_column) = (*kind, *line_and_column);
        let first = Details { kind, message, help, file, line_and_column, others: Vec::new() };
        std::iter::once(Self(Box::new(first))).chain(others.iter().cloned())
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
        let mut others = std::mem::take(&mut self.0.others);
        for fault in others.iter_mut().chain([&mut self]) {
            fault.0.file.get_or_insert_with(|| path.as_ref().to_owned());
        }
        self.0.others = others;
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
        self.help().map_or(Ok(()), |help| write!(f, "\nhelp: {help}"))?;
        self.0.others.iter().try_for_each(|other| write!(f, "\n\nerror: {other}"))
    }
}

// `unwrap` and a `main` that returns an error print this form, so it has to read well too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{:?}] {self}", self.kind())
    }
}

impl std::error::Error for Error {}
