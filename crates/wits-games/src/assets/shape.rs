//! What a JSON Schema says of one value, and the check of settings against that.

use wits::Error;
use wits::asset::{Data, Json, Reading};

/// A place in a schema.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    root: &'a Json,
    own: &'a Json,
}

impl<'a> Shape<'a> {
    pub(super) fn of(schema: &'a Json) -> Self {
        Self { root: schema, own: schema }
    }

    /// Itself, and all that it refers to or offers a choice of.
    fn forms(self) -> Vec<&'a Json> {
        let mut forms = vec![self.own];
        let mut next = 0;
        while let Some(&form) = forms.get(next) {
            let target = form.get("$ref").and_then(Json::text).and_then(|path| {
                path.split('/').skip(1).try_fold(self.root, |holder, key| holder.get(key))
            });
            let lists = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| form.get(key));
            for inner in lists.flat_map(Json::items).chain(target).chain(form.get("then")) {
                if !forms.iter().any(|known| std::ptr::eq(*known, inner)) {
                    forms.push(inner);
                }
            }
            next += 1;
        }
        forms
    }

    fn all(self, key: &'static str) -> impl Iterator<Item = &'a Json> {
        self.forms().into_iter().filter_map(move |form| form.get(key))
    }

    fn at(self, own: &'a Json) -> Self {
        Self { own, ..self }
    }

    /// The keys that it names.
    pub(super) fn keys(self) -> impl Iterator<Item = &'a str> {
        self.all("properties").flat_map(Json::entries).map(|(key, _)| key.as_str())
    }

    /// The keys that it names, unless they depend on which of several things it is.
    pub(super) fn fixed_keys(self) -> Vec<&'a str> {
        if self.all("properties").count() == 1 { self.keys().collect() } else { Vec::new() }
    }

    pub(super) fn key(self, key: &str) -> Option<Self> {
        let any = || self.all("additionalProperties").find(|any| any.flag().is_none());
        self.all("properties").find_map(|keys| keys.get(key)).or_else(any).map(|own| self.at(own))
    }

    pub(super) fn item(self, index: usize) -> Option<Self> {
        self.all("items").next().map(|items| self.at(items.items().get(index).unwrap_or(items)))
    }

    pub(super) fn about(self) -> Option<&'a str> {
        self.all("description").find_map(Json::text)
    }

    pub(super) fn default(self) -> Option<&'a Json> {
        self.all("default").next()
    }

    fn bound(self, key: &'static str) -> Option<f64> {
        self.all(key).find_map(number)
    }

    pub(super) fn range(self) -> (Option<f64>, Option<f64>) {
        (self.bound("minimum"), self.bound("maximum"))
    }

    /// The words that it may be, if it may not be any text.
    pub(super) fn words(self) -> Vec<&'a str> {
        let listed = self.all("enum").flat_map(Json::items);
        listed.chain(self.all("const")).filter_map(Json::text).collect()
    }

    fn types(self) -> Vec<&'a str> {
        let all = self.all("type").flat_map(|types| types.items().iter().chain([types]));
        all.filter_map(Json::text).collect()
    }

    pub(super) fn is_object(self) -> bool {
        self.types() == ["object"]
    }

    /// What a message calls the values that it allows, such as "a whole number from 1 to 8".
    pub(super) fn in_words(self) -> String {
        let range = match self.range() {
            (Some(low), Some(high)) if low == high => return low.to_string(),
            (Some(low), Some(high)) => format!(" from {low} to {high}"),
            (Some(low), None) => format!(", {low} or more"),
            (None, Some(high)) => format!(", {high} or less"),
            (None, None) => String::new(),
        };
        let name = |name: &str| match (name, self.bound("minItems"), self.bound("maxItems")) {
            ("boolean", ..) => "true or false".to_owned(),
            ("integer", ..) => format!("a whole number{range}"),
            ("number", ..) => format!("a number{range}"),
            ("string", ..) if self.words().is_empty() => "text".to_owned(),
            ("string", ..) => format!("one of \"{}\"", self.words().join("\", \"")),
            ("array", Some(low), Some(high)) if low == high => format!("a list of {low}"),
            ("array", Some(low), Some(high)) => format!("a list of {low} to {high}"),
            ("array", Some(low), None) => format!("a list of {low} or more"),
            ("array", None, Some(high)) => format!("a list of at most {high}"),
            ("array", ..) => "a list".to_owned(),
            ("object", ..) => "an object".to_owned(),
            (other, ..) => other.to_owned(),
        };
        let mut names: Vec<String> = self.types().into_iter().map(name).collect();
        names.dedup();
        names.join(", or ")
    }

    fn allows(self, value: &Json) -> bool {
        let types = self.types();
        let is_within = |amount: f64, low: &'static str, high: &'static str| {
            self.bound(low).is_none_or(|low| amount >= low)
                && self.bound(high).is_none_or(|high| amount <= high)
        };
        types.is_empty()
            || match &value.data {
                Data::Null => types.contains(&"null"),
                Data::Flag(_) => types.contains(&"boolean"),
                Data::Number(number) => {
                    let is_whole = types.contains(&"integer") && number.fract() == 0.0;
                    (is_whole || types.contains(&"number"))
                        && value.number().is_some()
                        && is_within(*number, "minimum", "maximum")
                }
                Data::Text(_) => types.contains(&"string"),
                Data::List(items) => {
                    types.contains(&"array")
                        && is_within(items.len() as f64, "minItems", "maxItems")
                }
                Data::Object(_) => types.contains(&"object"),
            }
    }

    /// Notes each unknown or repeated key, wrong type and number out of range. Keys may be missing.
    pub(super) fn check(self, path: &str, value: &Json, reading: &mut Reading<'_>) {
        let lead = if path.is_empty() { String::new() } else { format!("{path}: ") };
        let words = self.words();
        if !self.allows(value) {
            let message = format!("{lead}expected {}, found {}", self.in_words(), value.in_words());
            return reading.fault(value, Error::invalid(message));
        }
        if let Some(word) = value.text().filter(|word| !words.is_empty() && !words.contains(word)) {
            reading.fault(value, led(&lead, &Error::unknown("name", word, words)));
        }
        for (index, item) in value.items().iter().enumerate() {
            if let Some(shape) = self.item(index) {
                shape.check(&format!("{path}[{index}]"), item, reading);
            }
        }
        for (index, (key, inner)) in value.entries().iter().enumerate() {
            if value.entries()[..index].iter().any(|(earlier, _)| earlier == key) {
                let error = Error::invalid(format!("{lead}the key {key:?} is given twice"));
                reading.fault_at_key(inner, error.with_help("remove one of them"));
            } else if let Some(shape) = self.key(key) {
                shape.check(&joined(path, key), inner, reading);
            } else {
                let known = self.keys().filter(|key| *key != "$schema");
                reading.fault_at_key(inner, led(&lead, &Error::unknown("key", key, known)));
            }
        }
    }
}

fn number(json: &Json) -> Option<f64> {
    if let Data::Number(number) = json.data { Some(number) } else { None }
}

pub(super) fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// The error with a lead-in, and without its place.
pub(super) fn led(lead: &str, error: &Error) -> Error {
    let led = Error::new(error.kind(), format!("{lead}{}", error.message()));
    error.help().into_iter().fold(led, Error::with_help)
}
