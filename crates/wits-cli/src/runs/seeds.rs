//! A set of seeds, as `--seeds` takes it.

use std::fmt;
use std::ops::RangeInclusive;

/// Ranges that are not empty and do not overlap.
#[derive(Clone)]
pub(crate) struct Seeds {
    ranges: Vec<RangeInclusive<u64>>,
    typed: String,
}

impl Seeds {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
        for part in text.split(',').map(str::trim) {
            let range = range(part)?;
            if let Some(seed) = first_shared(&ranges, &range) {
                return Err(format!(
                    "the seed {seed} is given twice, which would skew the intervals"
                ));
            }
            ranges.push(range);
        }
        Ok(Self { ranges, typed: text.trim().to_owned() })
    }

    pub(crate) fn count(&self) -> u64 {
        let lengths =
            self.ranges.iter().map(|range| (range.end() - range.start()).saturating_add(1));
        lengths.fold(0, u64::saturating_add)
    }

    /// A seed that is in both.
    pub(crate) fn shared_with(&self, other: &Self) -> Option<u64> {
        other.ranges.iter().find_map(|range| first_shared(&self.ranges, range))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        self.ranges.iter().cloned().flatten()
    }
}

fn first_shared(ranges: &[RangeInclusive<u64>], new: &RangeInclusive<u64>) -> Option<u64> {
    ranges.iter().find_map(|old| {
        Some(*old.start().max(new.start())).filter(|it| it <= old.end().min(new.end()))
    })
}

fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let seed = |part: &str| {
        let unread = |_| format!("expected a seed or a range such as 0..100, found {text:?}");
        part.trim().parse::<u64>().map_err(unread)
    };
    let Some((first, rest)) = text.split_once("..") else { return Ok(seed(text)?..=seed(text)?) };
    let first = seed(first)?;
    let last = match rest.strip_prefix('=') {
        Some(last) => Some(seed(last)?),
        None => seed(rest)?.checked_sub(1),
    };
    let range = last.filter(|&last| last >= first).map(|last| first..=last);
    range.ok_or_else(|| format!("{text} holds no seed; A..B runs from A to just before B"))
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}
