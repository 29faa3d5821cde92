//! `--shard`.

use std::fmt;

/// One of several parts of a sweep, counted from 1.
#[derive(Clone, Copy)]
pub(super) struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let read = |part: &str| part.trim().parse::<u32>().ok();
        match text.split_once('/').and_then(|(number, count)| read(number).zip(read(count))) {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            Some(_) => Err("I of I/N runs from 1 to N".to_owned()),
            None => Err("expected I/N, such as 2/8".to_owned()),
        }
    }

    /// Its runs follow each other, so that the shards' lines in order are those of the whole sweep.
    pub(super) fn of<T>(self, all: &[T]) -> &[T] {
        let end =
            |number: u32| (all.len() as u64 * u64::from(number) / u64::from(self.count)) as usize;
        &all[end(self.number - 1)..end(self.number)]
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shard {} of {}", self.number, self.count)
    }
}
