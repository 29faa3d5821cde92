//! `--csv`: the runs as a table for a spreadsheet.

use std::collections::BTreeSet;
use std::path::Path;

use wits::{Error, files};

use crate::runs::{RunLine, Variant};

/// A row for each run. The mark at the start tells Excel that the text is UTF-8.
pub(super) fn write(path: &Path, runs: &[(&Variant, RunLine)]) -> Result<(), Error> {
    let overrides = runs.iter().flat_map(|(variant, _)| &variant.overrides);
    let keys: BTreeSet<&String> = overrides.map(|(key, _)| key).collect();
    let metrics: BTreeSet<&String> = runs.iter().flat_map(|(_, run)| run.metrics.keys()).collect();

    let mut header = ["scenario", "seed", "ticks", "outcome", "hash"].map(String::from).to_vec();
    header.extend(keys.iter().map(|key| format!("set {key}")));
    header.extend(metrics.iter().map(|name| as_text(name)));
    let rows = runs.iter().map(|(variant, run)| {
        let RunLine { scenario, seed, ticks, outcome, hash, .. } = run;
        // Some hashes would pass for numbers.
        let hash = format!("#{hash}");
        let mut row =
            vec![as_text(scenario), seed.to_string(), ticks.to_string(), outcome.clone(), hash];
        let setting = |key: &&String| match variant.overrides.iter().rfind(|(own, _)| own == *key) {
            Some((_, value)) if value.parse().is_ok_and(f64::is_finite) => value.clone(),
            given => as_text(given.map_or("", |(_, value)| value)),
        };
        row.extend(keys.iter().map(setting));
        let metric = |name: &&String| run.metrics.get(*name).map_or(String::new(), f64::to_string);
        row.extend(metrics.iter().map(metric));
        row
    });

    let (mut bytes, failed) = ("\u{feff}".as_bytes().to_vec(), |cause| {
        Error::invalid(format!("cannot make the table: {cause}"))
    });
    // Where the separator is a semicolon, one in bare text would start a cell.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(&mut bytes);
    [header].into_iter().chain(rows).try_for_each(|row| table.write_record(row)).map_err(failed)?;
    drop(table);
    files::write_atomically(path, &bytes)
}

/// A spreadsheet runs a cell that starts as a formula does, unless an apostrophe leads it.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}
