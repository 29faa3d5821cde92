//! Lines from standard input: typed, sent by a program one at a time, or piped from a file.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use wits::{Error, ErrorKind, files};

#[derive(Default)]
pub(super) struct Typed {
    /// What has been read, but not yet asked for.
    waiting: VecDeque<String>,
    /// The number of the last line that was given, from 1.
    pub(super) line: usize,
}

impl Typed {
    /// The next line without its comment, or `None` at the end of the input.
    pub(super) fn next(&mut self) -> Result<Option<String>, Error> {
        if self.waiting.is_empty() {
            let bytes = self.read().map_err(|cause| {
                Error::new(ErrorKind::Io, format!("cannot read the orders: {cause}"))
            })?;
            let text = files::decode_text(&bytes).map_err(|it| it.in_file("standard input"))?;
            self.waiting =
                text.replace("\r\n", "\n").replace('\r', "\n").lines().map(bare).collect();
        }
        self.line += 1;
        Ok(self.waiting.pop_front())
    }

    /// Whole lines: at least one, and all that have arrived with it.
    fn read(&self) -> io::Result<Vec<u8>> {
        let mut input = io::stdin().lock();
        let mut bytes = input.fill_buf()?.to_vec();
        input.consume(bytes.len());
        if bytes.contains(&0) {
            // UTF-16, as PowerShell writes files, cannot be cut at a newline's byte.
            input.read_to_end(&mut bytes)?;
        } else if bytes.last().is_some_and(|&last| last != b'\n') {
            input.read_until(b'\n', &mut bytes)?;
        }
        Ok(bytes)
    }

    /// Those that have arrived, but were never asked for.
    pub(super) fn unread(&self) -> impl Iterator<Item = &str> {
        self.waiting.iter().map(String::as_str).filter(|line| !line.is_empty())
    }
}

fn bare(line: &str) -> String {
    let words = line.split('#').next().unwrap_or_default();
    words.split("//").next().unwrap_or_default().trim().replace('−', "-")
}
