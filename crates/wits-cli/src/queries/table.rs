//! Tables of queries, as scripts and spreadsheets save them.

use csv::{ReaderBuilder, StringRecord, Trim};
use wits::{Error, ErrorKind, Vec3};

use super::{Query, fault};
use crate::flag_values;

const COLUMNS: [&str; 6] = ["sx", "sy", "sz", "ex", "ey", "ez"];
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How many lines of titles and notes may stand above the header.
const MOST_PREAMBLE: usize = 50;

struct Header {
    /// Counts from 1.
    line: usize,
    delimiter: u8,
    names: Vec<String>,
}

/// A row's line, and its cells in the order of [`COLUMNS`].
type Row = (usize, [String; 6]);

pub(super) fn parse(text: &str) -> Result<Vec<Query>, Error> {
    let header = find_header(text)?;
    let rows = read_rows(text, &header)?;
    let decimal_comma = has_decimal_commas(&rows, header.delimiter);
    let query = |(line, cells): &Row| {
        let mut values = [0.0; 6];
        for ((value, cell), column) in values.iter_mut().zip(cells).zip(COLUMNS) {
            *value =
                coordinate(cell, column, decimal_comma).map_err(|message| fault(*line, message))?;
        }
        Ok(Query { from: Vec3::from_slice(&values), to: Vec3::from_slice(&values[3..]) })
    };
    rows.iter().map(query).collect()
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // With rows of any length allowed, text in memory has no way to fail.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// A cell without the quotes that stay on it when a space comes before them.
fn bare(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\''))
}

fn names(record: &StringRecord) -> Vec<String> {
    record.iter().map(|cell| bare(cell.trim_start_matches('#')).to_lowercase()).collect()
}

/// The first line that names all the columns, with whichever delimiter makes it do so.
fn find_header(text: &str) -> Result<Header, Error> {
    let candidates = (1..).zip(text.lines().take(MOST_PREAMBLE)).flat_map(|(line, cells)| {
        DELIMITERS.into_iter().filter_map(move |delimiter| {
            Some(Header { line, delimiter, names: names(&records(cells, delimiter).next()?) })
        })
    });
    let missing = |header: &Header| -> Vec<&str> {
        COLUMNS
            .into_iter()
            .filter(|column| !header.names.iter().any(|name| name == column))
            .collect()
    };
    let help =
        "--queries reads a .scen file, or a CSV file whose header includes sx,sy,sz,ex,ey,ez";
    let best = candidates.min_by_key(|header| missing(header).len());
    let Some(header) = best.filter(|header| missing(header).len() < COLUMNS.len()) else {
        return Err(Error::new(ErrorKind::Parse, "the file has no header that names its columns")
            .with_help(help));
    };
    if !missing(&header).is_empty() {
        return Err(fault(
            header.line,
            format!("the header lacks {}", missing(&header).join(", ")),
        )
        .with_help(help));
    }
    match COLUMNS
        .into_iter()
        .find(|column| header.names.iter().filter(|name| name == column).count() > 1)
    {
        Some(column) => Err(fault(header.line, format!("the header names {column} twice"))),
        None => Ok(header),
    }
}

fn read_rows(text: &str, header: &Header) -> Result<Vec<Row>, Error> {
    let body = text.splitn(header.line + 1, '\n').nth(header.line).unwrap_or_default();
    let places = COLUMNS
        .map(|column| header.names.iter().position(|name| name == column).unwrap_or_default());
    let mut rows = Vec::new();
    for record in records(body, header.delimiter) {
        // A record's position is before the blank lines that lead up to it.
        let (line, offset) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = header.line
            + line
            + body.bytes().skip(offset).take_while(|&byte| byte == b'\n').count();
        let cells = places.map(|place| bare(record.get(place).unwrap_or_default()).to_owned());
        // A "#" may also start a query's name, such as "#2".
        let is_comment = record[0].starts_with('#')
            && !is_failed_formula(&record)
            && cells.iter().any(|cell| !is_number(cell));
        if is_comment || record.iter().all(str::is_empty) || names(&record) == header.names {
            continue;
        }
        if record.iter().skip(header.names.len()).any(|cell| !cell.is_empty()) {
            let message = format!(
                "the row has {} cells, but the header has {}",
                record.len(),
                header.names.len()
            );
            return Err(fault(line, message).with_help(
                "write decimals with a point, and put text that holds the delimiter in quotes",
            ));
        }
        if record.iter().any(|cell| cell.eq_ignore_ascii_case("total")) {
            return Err(
                fault(line, "the row is a total, not a query".to_owned()).with_help("remove it")
            );
        }
        // A quote that is never closed would swallow every row after it.
        let is_row =
            |line: &str| line.matches(char::from(header.delimiter)).count() >= COLUMNS.len() - 1;
        if record.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
            return Err(fault(line, "a quote is opened and not closed".to_owned()));
        }
        rows.push((line, cells));
    }
    Ok(rows)
}

/// Whether a whole row starts with what a spreadsheet shows for an error, such as `#N/A` or `#WERT!`.
fn is_failed_formula(record: &StringRecord) -> bool {
    let code = record[0].trim_start_matches('#');
    let is_code = code.starts_with(char::is_uppercase) && code == code.to_uppercase();
    record.len() >= COLUMNS.len() && (is_code || code.is_empty() && record[0].len() > 2)
}

/// Whether commas in numbers can only be decimal ones. In `1,234` alone it might mark thousands,
/// except among semicolons, which spreadsheets use just where the comma is decimal.
fn has_decimal_commas(rows: &[Row], delimiter: u8) -> bool {
    let cells = || rows.iter().flat_map(|(_, cells)| cells);
    let is_proof = |cell: &String| {
        let parts = cell.trim_start_matches(['-', '+', '−']).split_once(',');
        parts.is_some_and(|(whole, fraction)| {
            delimiter == b';' || fraction.len() != 3 || whole == "0" || whole.len() > 3
        })
    };
    cells().any(is_proof) && !cells().any(|cell| cell.contains('.'))
}

fn coordinate(cell: &str, column: &str, decimal_comma: bool) -> Result<f32, String> {
    if cell.is_empty() {
        return Err(format!("{column} is empty"));
    }
    if cell.contains(',') && !decimal_comma {
        return Err(format!(
            "{column} is {cell:?}, whose comma may mark decimals or thousands, or stands among numbers with a point; write all with a decimal point only"
        ));
    }
    flag_values::number(&cell.replace(',', "."))
        .map_err(|_| format!("{column} is {cell:?}, which is not a finite number"))
}

fn is_number(cell: &str) -> bool {
    flag_values::number(&cell.replace(',', ".")).is_ok()
}
