//! Output by the line, to a reader that may stop reading.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use wits::{Error, ErrorKind};

use crate::wording::printable;

/// Once a pipe is closed, further lines are dropped and the command's other work goes on.
pub(crate) struct Lines {
    writer: Option<BufWriter<Box<dyn Write>>>,
    file: Option<PathBuf>,
}

impl Lines {
    pub(crate) fn standard_output() -> Self {
        Self { writer: Some(BufWriter::new(Box::new(io::stdout()))), file: None }
    }

    pub(crate) fn standard_error() -> Self {
        Self { writer: Some(BufWriter::new(Box::new(io::stderr()))), file: None }
    }

    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        // Opened anew, a redirected stream would be written over from its start.
        if path == Path::new("/dev/stdout") {
            return Ok(Self::standard_output());
        }
        let mut lines = Self { writer: None, file: Some(path.to_owned()) };
        let file = File::create(path).map_err(|cause| lines.error(&cause))?;
        lines.writer = Some(BufWriter::new(Box::new(file)));
        Ok(lines)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.writer.is_none()
    }

    pub(crate) fn text(&mut self, line: impl Display) -> Result<(), Error> {
        self.attempt(|writer| writeln!(writer, "{}", printable(&line.to_string())))
    }

    /// The start of a line, which the user's typing will end.
    pub(crate) fn part(&mut self, text: &str) -> Result<(), Error> {
        self.attempt(|writer| writer.write_all(text.as_bytes()))
    }

    pub(crate) fn json(&mut self, object: &impl Serialize) -> Result<(), Error> {
        self.attempt(|writer| {
            serde_json::to_writer(&mut *writer, object)?;
            writer.write_all(b"\n")
        })
    }

    /// Says which of a command's optional files it wrote.
    pub(crate) fn wrote(&mut self, files: &[&Option<PathBuf>]) -> Result<(), Error> {
        files
            .iter()
            .copied()
            .flatten()
            .try_for_each(|path| self.text(format_args!("Wrote {}", path.display())))
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.attempt(Write::flush)
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        self.attempt(Write::flush)
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
    ) -> Result<(), Error> {
        match self.writer.as_mut().map(write) {
            Some(Err(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => self.writer = None,
            Some(Err(cause)) => return Err(self.error(&cause)),
            Some(Ok(())) | None => {}
        }
        Ok(())
    }

    fn error(&self, cause: &io::Error) -> Error {
        match &self.file {
            Some(path) => {
                Error::new(ErrorKind::Io, format!("cannot write the file: {cause}")).in_file(path)
            }
            None => Error::new(ErrorKind::Io, format!("cannot write to standard output: {cause}")),
        }
    }
}
