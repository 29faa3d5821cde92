//! A game or a scenario with one combination of settings.

use serde_json::{Map, Value};
use wits::Error;

use super::Subject;

pub(crate) struct Variant {
    pub(crate) subject: Subject,
    pub(crate) overrides: Vec<(String, String)>,
    /// What tells it from the others that it is compared with.
    pub(crate) name: String,
    pub(super) fingerprint: u64,
}

impl Variant {
    pub(crate) fn new(
        subject: Subject,
        overrides: Vec<(String, String)>,
        name: String,
    ) -> Result<Self, Error> {
        Ok(Self { fingerprint: subject.fingerprint()?, subject, overrides, name })
    }

    /// The overrides that all variants have, each after a comma.
    pub(crate) fn shared_by(all: &[Self]) -> String {
        let is_shared = |it: &&(String, String)| all.iter().all(|each| each.overrides.contains(it));
        let shared = all[0].overrides.iter().filter(is_shared);
        shared.map(|(key, value)| format!(", {key}={value}")).collect()
    }

    pub(crate) fn settings(&self) -> Map<String, Value> {
        let value = |text: &str| {
            let as_list = || serde_json::from_str(&format!("[{text}]"));
            let json = serde_json::from_str(text).or_else(|_| as_list());
            json.unwrap_or_else(|_| text.into())
        };
        self.overrides.iter().map(|(key, text)| (key.clone(), value(text))).collect()
    }
}
