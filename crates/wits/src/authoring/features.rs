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
    const MOST_FAULTS: usize = 100;
    let (list, json) = (asset::parse::<Vec<T>>(bytes), Json::parse(bytes).unwrap_or_default());
    let fault = |item: &T, json: &Json| Some(check(item).err()?.at(json.line(), json.column()));
    match list {
        Ok(list) => {
            let faults = list.iter().zip(json.items()).filter_map(|(item, json)| fault(item, json));
            Error::all(faults.take(MOST_FAULTS)).map_or(Ok(list), Err)
        }
        // The items that can be read are still checked.
        Err(error) => {
            let alone = |json: &Json| fault(&asset::parse(json.to_string().as_bytes()).ok()?, json);
            let faults = json.items().iter().filter_map(alone).take(MOST_FAULTS);
            Err(Error::all(faults.chain([error.clone()])).unwrap_or(error))
        }
    }
}
