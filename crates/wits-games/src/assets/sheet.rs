//! A file of tuning values: laying a modder's over it, setting one by key, and listing them.

use wits::Error;
use wits::asset::{Data, Json};

use super::shape::{Shape, joined};

/// One tuning value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The dotted key that sets it.
    pub key: String,
    /// What it is now.
    pub value: Json,
    /// What it means.
    pub about: String,
    /// What it may be, in words.
    pub allowed: String,
    /// The least that it may be, if it is a number that has a least.
    pub min: Option<f64>,
    /// And the most.
    pub max: Option<f64>,
    /// The file that holds it.
    pub file: &'static str,
}

#[derive(Debug)]
pub(super) struct Sheet {
    pub(super) file: &'static str,
    /// What its keys start with. It is empty for the game's own settings.
    pub(super) prefix: String,
    pub(super) schema: Json,
    pub(super) values: Json,
    pub(super) left_to_settings: &'static [&'static str],
}

impl Sheet {
    /// Sets the value at a key without the prefix. A list's items go by name or by number.
    pub(super) fn set(&mut self, key: &str, value: Json) -> Result<(), Error> {
        const MOST_PARTS: usize = 16;
        if key.split('.').any(str::is_empty) || key.split('.').count() > MOST_PARTS {
            return Err(Error::invalid("expected a key, or keys with dots between them"));
        }
        let (mut place, mut path) =
            (&mut self.values, self.prefix.trim_end_matches('.').to_owned());
        for part in key.split('.') {
            if matches!(place.data, Data::Null) {
                *place = Json::object();
            }
            place = match &mut place.data {
                Data::Object(entries) => entry(entries, part),
                Data::List(items) => {
                    let names: Vec<String> = (0..items.len()).map(|at| name(items, at)).collect();
                    let numbered = || part.parse().ok().filter(|&at: &usize| at < items.len());
                    let at = names.iter().position(|name| name == part).or_else(numbered);
                    let known = names.iter().map(String::as_str);
                    &mut items[at.ok_or_else(|| Error::unknown("item", part, known))?]
                }
                _ => {
                    let message = format!("{path} is a single value, with no key {part:?}");
                    return Err(Error::invalid(message));
                }
            };
            path = joined(&path, part);
        }
        match self.prefix.is_empty() {
            true => merge(place, value),
            false => *place = value,
        }
        Ok(())
    }

    /// Whether its schema has a place for a key without the prefix.
    pub(super) fn has(&self, key: &str) -> bool {
        let mut shape = Shape::of(&self.schema);
        for part in key.split('.') {
            // Only the values know the names of a list's items.
            match shape.key(part).or_else(|| shape.item(0)) {
                Some(inner) => shape = inner,
                None => return shape.keys().next().is_none(),
            }
        }
        true
    }

    pub(super) fn list(&self) -> Vec<Setting> {
        let mut settings = Vec::new();
        self.list_at("", &self.values, Some(Shape::of(&self.schema)), "", &mut settings);
        let is_hidden = |key: &str| key == "version" || self.left_to_settings.contains(&key);
        settings.retain(|setting| !is_hidden(&setting.key[self.prefix.len()..]));
        settings
    }

    fn list_at(
        &self,
        path: &str,
        value: &Json,
        shape: Option<Shape<'_>>,
        outer_about: &str,
        settings: &mut Vec<Setting>,
    ) {
        let about = shape.and_then(Shape::about).unwrap_or(outer_about);
        let mut descend = |key: &str, value: &Json, shape: Option<Shape<'_>>| {
            self.list_at(&joined(path, key), value, shape, about, settings);
        };
        match &value.data {
            Data::Object(entries) => {
                for (key, inner) in entries {
                    descend(key, inner, shape.and_then(|shape| shape.key(key)));
                }
                let keys = shape.map_or(Vec::new(), Shape::fixed_keys);
                for key in keys.into_iter().filter(|key| value.get(key).is_none()) {
                    let shape = shape.and_then(|shape| shape.key(key));
                    if let Some(default) = shape.and_then(Shape::default) {
                        descend(key, default, shape);
                    } else if shape.is_some_and(Shape::is_object) {
                        descend(key, &Json::object(), shape);
                    }
                }
            }
            Data::List(items) if items.iter().any(|item| !item.entries().is_empty()) => {
                for (at, item) in items.iter().enumerate() {
                    descend(&name(items, at), item, shape.and_then(|shape| shape.item(at)));
                }
            }
            _ => {
                let (min, max) = shape.map_or((None, None), Shape::range);
                settings.push(Setting {
                    key: format!("{}{path}", self.prefix),
                    value: value.clone(),
                    about: about.to_owned(),
                    allowed: shape.map_or(String::new(), Shape::in_words),
                    min,
                    max,
                    file: self.file,
                });
            }
        }
    }
}

/// What a key calls an item: the text that tells it from the others, or else its number.
fn name(items: &[Json], at: usize) -> String {
    fn text(item: &Json) -> Option<&str> {
        ["name", "input"].into_iter().find_map(|key| item.get(key)?.text())
    }
    let is_unique = |own: &&str| items.iter().filter(|item| text(item) == Some(own)).count() == 1;
    let own = text(&items[at]).filter(is_unique).filter(|own| !own.contains('.'));
    own.map_or_else(|| at.to_string(), str::to_owned)
}

fn entry<'a>(entries: &'a mut Vec<(String, Json)>, key: &str) -> &'a mut Json {
    let at = entries.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
        entries.push((key.to_owned(), Json::default()));
        entries.len() - 1
    });
    &mut entries[at].1
}

/// Lays one value over another: objects key by key, and anything else whole.
pub(super) fn merge(under: &mut Json, over: Json) {
    match (&mut under.data, over.data) {
        (Data::Object(entries), Data::Object(changes)) => {
            changes.into_iter().for_each(|(key, change)| merge(entry(entries, &key), change));
        }
        (_, data) => *under = data.into(),
    }
}

/// Reads a value as people type it on a command line: JSON, `1,0,2`, or bare text.
pub(super) fn typed(text: &str) -> Json {
    Json::parse(text.as_bytes()).unwrap_or_else(|_| {
        let number = |part: &str| part.trim().parse().ok().filter(|it: &f64| it.is_finite());
        match text.split(',').map(number).collect::<Option<Vec<_>>>() {
            Some(numbers) if numbers.len() == 1 => numbers[0].into(),
            Some(numbers) => numbers.into(),
            None => text.into(),
        }
    })
}
