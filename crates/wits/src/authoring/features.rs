//! Files that list areas, obstacles or links.

use serde::de::DeserializeOwned;
use wits_core::Error;
use wits_core::asset::{self, Json};

/// Reads a JSON list of areas, obstacles or links, and checks each. The error holds every fault.
///
/// ```
/// use wits::{Link, authoring};
///
/// let json = br#"[{"from": [0, 0, 0], "to": [0, 4, 1], "cost": -1}]"#;
/// assert_eq!(authoring::parse_features(json, Link::check).unwrap_err().column(), Some(2));
/// ```
pub fn parse_features<T: DeserializeOwned>(
    bytes: &[u8],
    check: fn(&T) -> Result<(), Error>,
) -> Result<Vec<T>, Error> {
    /// Each is found by reading the file again.
    const MOST_FAULTS: usize = 100;
    let fault =
        |index: usize, item: &T| Some(located(check(item).err()?, bytes, &format!("[{index}]")));
    match asset::parse::<Vec<T>>(bytes) {
        Ok(list) => {
            let faults = list.iter().enumerate().filter_map(|(index, item)| fault(index, item));
            Error::all(faults.take(MOST_FAULTS)).map_or(Ok(list), Err)
        }
        // The items that can be read are still checked.
        Err(error) => {
            let json = Json::parse(bytes).unwrap_or_default();
            let alone = |(index, item): (usize, &Json)| {
                fault(index, &asset::parse(item.to_string().as_bytes()).ok()?)
            };
            let faults = json.items().iter().enumerate().filter_map(alone).take(MOST_FAULTS);
            Err(Error::all(faults.chain([error.clone()])).unwrap_or(error))
        }
    }
}

pub(super) fn located(error: Error, bytes: &[u8], key_path: &str) -> Error {
    match asset::locate(bytes, key_path) {
        Some((line, column)) => error.at(line, column),
        None => error,
    }
}
