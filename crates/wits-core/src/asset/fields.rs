//! Checks an object against a group of the grammar.

use super::{Data, Form, Group, Json, Param, Reading, Term};
use crate::{Error, ErrorKind};

/// An object whose keys have been checked. A key that was left out, or that has a fault, reads as
/// its default.
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    /// The object itself.
    pub json: &'a Json,
    term: Option<(usize, &'a Term)>,
    values: Vec<(&'a Param, Option<&'a Json>)>,
}

impl<'a> Fields<'a> {
    /// The name of the term that it is; empty if its group has no terms.
    pub fn term(&self) -> &'static str {
        self.term.map_or("", |(_, term)| term.name)
    }

    /// That term's place in its group.
    pub fn term_index(&self) -> usize {
        self.term.map_or(0, |(index, _)| index)
    }

    /// The value that was written for a key.
    pub fn given(&self, key: &str) -> Option<&'a Json> {
        self.values.iter().find(|(param, _)| param.name == key)?.1
    }

    /// The value of a key, or its default.
    pub fn get(&self, key: &str) -> Option<&'a Json> {
        let (param, given) = self.values.iter().find(|(param, _)| param.name == key)?;
        given.or(param.default.as_ref())
    }

    /// As [`get`](Self::get), for a number.
    pub fn number(&self, key: &str) -> Option<f32> {
        self.get(key)?.number()
    }

    /// As [`get`](Self::get), for text.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key)?.text()
    }

    /// Whether a key is `true`.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key).and_then(Json::flag) == Some(true)
    }

    /// The items of the list at a key.
    pub fn items(&self, key: &str) -> &'a [Json] {
        self.get(key).map_or(&[], Json::items)
    }
}

impl Reading<'_> {
    /// Checks one of a group, and notes each unknown, repeated or missing key, wrong type and number
    /// out of range. It is `None` only if the value is no such thing at all.
    pub fn fields<'a>(&mut self, json: &'a Json, group: &'a Group) -> Option<Fields<'a>> {
        self.fields_with(json, group, &[])
    }

    /// As [`fields`](Self::fields), with more keys allowed, such as a subtree's parameters.
    pub(crate) fn fields_with<'a>(
        &mut self,
        json: &'a Json,
        group: &'a Group,
        more: &'a [Param],
    ) -> Option<Fields<'a>> {
        let has_terms = !group.terms.is_empty();
        if self.has_given_up() {
            return None;
        }
        if !matches!((&json.data, has_terms), (Data::Object(_), _) | (Data::Text(_), true)) {
            return self.expected(json, &Form::Group(group.name).in_words());
        }
        let term = if has_terms { Some(self.find_term(json, group)?) } else { None };
        let own = term.map_or(&[][..], |(_, term)| &term.params);
        let params = own.iter().chain(&group.params).chain(more);
        let mut fields = Fields { json, term, values: params.map(|param| (param, None)).collect() };
        // A key that is mistyped or has a fault is not missing as well.
        let mut excused: Vec<&str> = Vec::new();

        for (index, (key, value)) in json.entries().iter().enumerate() {
            if self.has_given_up() {
                return None;
            }
            let is_head = group.tag.is_none() && key == fields.term() && has_terms;
            let place = match is_head {
                true => (!own.is_empty()).then_some(0),
                false => fields.values.iter().position(|(param, _)| param.name == key),
            };
            let is_blank = is_blank(value);
            let is_known = is_head || place.is_some() || group.tag == Some(key);
            if is_known && json.entries()[..index].iter().any(|(earlier, _)| earlier == key)
                || place.is_some_and(|place| fields.values[place].1.is_some()) && !is_blank
            {
                let error = Error::invalid(format!("the key {key:?} is given twice"));
                self.fault_at_key(value, error.with_help("remove one of them"));
            } else if is_head && is_blank || group.tag == Some(key) {
            } else if is_head && is_nested(value, own) {
                let help = format!("write them beside the name: {{{key:?}: ..., \"other\": ...}}");
                let error = Error::invalid(format!("the parameters of {key:?} are nested in it"));
                self.fault(value, error.with_help(help));
                excused.extend(own.iter().map(|param| param.name));
            } else if let Some(place) = place {
                let param = fields.values[place].0;
                match self.check_form(key, value, &param.form, param.range) {
                    true => fields.values[place].1 = Some(value),
                    false => excused.push(param.name),
                }
            } else if is_head {
                let error = Error::invalid(format!("{key:?} takes no value"));
                self.fault(value, error.with_help(format!("write {key:?}, or {{{key:?}: {{}}}}")));
            } else {
                excused.extend(self.unknown_key(key, value, group, &fields));
            }
        }
        for (param, given) in &fields.values {
            if param.is_required && given.is_none() && !excused.contains(&param.name) {
                let owner = term
                    .map_or(format!("the {}", group.name), |(_, term)| format!("{:?}", term.name));
                let error = Error::invalid(format!("{owner} needs the key {:?}", param.name));
                let help = match own.first() {
                    Some(first) if first.name == param.name && group.tag.is_none() => {
                        format!(
                            "write its value after the name, as in {{{owner}: ...}}. {}",
                            param.about
                        )
                    }
                    _ => format!("{}: {}", param.name, param.about),
                };
                self.fault(json, error.with_help(help));
            }
        }
        Some(fields)
    }

    /// Notes the fault, and gives the key that was probably meant.
    fn unknown_key(
        &mut self,
        key: &str,
        value: &Json,
        group: &Group,
        fields: &Fields<'_>,
    ) -> Option<&'static str> {
        if group.tag.is_none() && group.terms.iter().any(|term| term.name == key) {
            let (first, sort) = (fields.term(), group.name);
            let error = Error::invalid(format!("{first:?} and {key:?} are in one object"));
            self.fault_at_key(value, error.with_help(format!("give each {sort} its own {{...}}")));
            return None;
        }
        // The first parameter's value stands after the term's name, and needs no key of its own.
        let head = fields.json.get(fields.term()).filter(|_| group.tag.is_none());
        let has_first = head.is_some_and(|head| !is_blank(head));
        let own = fields.term.map_or(0, |(_, term)| term.params.len());
        let params = fields.values.iter().skip(usize::from(has_first && own > 0));
        let known = || group.tag.into_iter().chain(params.clone().map(|(param, _)| param.name));
        let (error, nearest) =
            (Error::unknown("key", key, known()), crate::nearest_name(key, known()));
        let hint = group.hint_for(key).filter(|_| nearest.is_none());
        self.fault_at_key(value, hint.into_iter().fold(error, Error::with_help));
        known().find(|name| Some(*name) == nearest)
    }

    fn find_term<'a>(&mut self, json: &Json, group: &'a Group) -> Option<(usize, &'a Term)> {
        if let Some(found) = group.term_of(json) {
            return Some(found);
        }
        let unknown = |name: &str| {
            let error = Error::unknown(group.name, name, group.terms.iter().map(|term| term.name));
            group.hint_for(name).into_iter().fold(error, Error::with_help)
        };
        if let Some(named) = json.text().map(|_| json).or_else(|| json.get(group.tag?)) {
            return match named.text() {
                Some(name) => self.fail(named, unknown(name)),
                None => self.expected(named, "a name in double quotes"),
            };
        }
        let is_common = |key: &str| group.params.iter().any(|param| param.name == key);
        let strangers = || json.entries().iter().filter(|(key, _)| !is_common(key));
        let names = || group.terms.iter().map(|term| term.name);
        let hinted = strangers().find(|(key, _)| group.hint_for(key).is_some());
        let likeliest =
            hinted.or(strangers().find(|(key, _)| crate::nearest_name(key, names()).is_some()));
        match likeliest.or(strangers().next()) {
            Some((key, value)) => self.fault_at_key(value, unknown(key)),
            None => {
                let wanted = Form::Group(group.name).in_words();
                self.fault(json, Error::invalid(format!("this object does not name {wanted}")));
            }
        }
        None
    }

    /// Checks the value of a key against a form and a range, and notes what is wrong.
    pub fn check_form(&mut self, key: &str, json: &Json, form: &Form, range: (f32, f32)) -> bool {
        let mut each = |inner: &Form, items: &mut dyn Iterator<Item = &Json>| {
            items.filter(|item| !self.check_form(key, item, inner, range)).count() == 0
        };
        let error = match (form, json.number(), json.text()) {
            (Form::Either(forms), ..) if forms.iter().any(|form| form.fits(json)) => {
                let fitting = forms.iter().find(|form| form.fits(json));
                return fitting.is_some_and(|form| self.check_form(key, json, form, range));
            }
            (Form::Numbers(count), ..) if json.items().len() == *count as usize => {
                let odd = (1..).zip(json.items()).find(|(_, item)| item.number().is_none());
                let Some((place, item)): Option<(u32, _)> = odd else { return true };
                let found = item.in_words();
                let message = format!("{key}: expected a number as item {place}, found {found}");
                self.fault(item, Error::invalid(message));
                return false;
            }
            _ if !form.fits(json) => {
                let (expected, found) = (form.in_words(), json.in_words());
                Error::invalid(format!("{key}: expected {expected}, found {found}"))
            }
            (Form::List(inner) | Form::Pair(inner), ..) => {
                return each(inner, &mut json.items().iter());
            }
            (Form::Map(inner), ..) => {
                let is_sound = each(inner, &mut json.entries().iter().map(|(_, value)| value));
                return self.check_unique(json) && is_sound;
            }
            (Form::Word(words), _, Some(word)) if !words.contains(&word) => {
                Error::unknown(key, word, words.iter().copied())
            }
            (_, Some(number), _) if !(range.0..=range.1).contains(&number) => {
                out_of_range(key, number, range)
            }
            _ => return true,
        };
        self.fault(json, error);
        false
    }

    fn check_unique(&mut self, object: &Json) -> bool {
        let mut seen = std::collections::BTreeSet::new();
        let twice: Vec<_> = object.entries().iter().filter(|(key, _)| !seen.insert(key)).collect();
        for (key, value) in &twice {
            let error = Error::invalid(format!("the key {key:?} is given twice"));
            self.fault_at_key(value, error.with_help("remove one of them"));
        }
        twice.is_empty()
    }

    /// Whether a file's `version` is one that this program reads. If not, that is the one fault
    /// worth noting in it.
    pub fn check_version(&mut self, file: &Json, newest: u32) -> bool {
        let version = file.get("version").and_then(|json| Some((json, json.number()?)));
        let Some((json, version)) = version.filter(|&(_, version)| version > newest as f32) else {
            return true;
        };
        let message = format!(
            "the file has version {version}, newer than the {newest} that this program reads"
        );
        let error = Error::new(ErrorKind::Unsupported, message);
        self.fault(json, error.with_help("open it with a newer release of Wits"));
        false
    }
}

impl Group {
    /// The term that a value names, and its place in the group.
    pub fn term_of(&self, json: &Json) -> Option<(usize, &Term)> {
        let named = |name: &str| self.terms.iter().enumerate().find(|(_, term)| term.name == name);
        if let Some(name) = json.text() {
            return named(name);
        } else if let Some(tag) = self.tag {
            return json
                .get(tag)
                .map_or(self.terms.first().map(|term| (0, term)), |name| named(name.text()?));
        }
        // One term's parameter may be another's name, so take the term that accounts for most keys.
        let strangers = |term: &Term| {
            let is_known = |key: &str| term.params.iter().any(|param| param.name == key);
            json.entries().iter().filter(|(key, _)| !is_known(key)).count()
        };
        let candidates = json.entries().iter().filter_map(|(key, _)| named(key));
        let candidates = candidates.take(self.terms.len());
        candidates.min_by_key(|(_, term)| strangers(term))
    }
}

impl Form {
    /// Whether a value has the outward shape of this form.
    fn fits(&self, json: &Json) -> bool {
        match self {
            Self::Flag => json.flag().is_some(),
            Self::Number => json.number().is_some(),
            Self::Whole => json.number().is_some_and(|number| number.fract() == 0.0),
            Self::Numbers(count) => {
                json.items().len() == *count as usize
                    && json.items().iter().all(|item| item.number().is_some())
            }
            Self::Text | Self::Word(_) | Self::File => json.text().is_some(),
            Self::Value(_) | Self::Key(_) | Self::Group(_) => true,
            Self::List(_) | Self::Pair(_) => matches!(json.data, Data::List(_)),
            Self::Map(_) => matches!(json.data, Data::Object(_)),
            Self::Either(forms) => forms.iter().any(|form| form.fits(json)),
        }
    }
}

fn is_blank(json: &Json) -> bool {
    matches!(&json.data, Data::Object(entries) if entries.is_empty())
}

/// Whether a term's value is an object of its own parameters, as other formats would have it.
fn is_nested(value: &Json, params: &[Param]) -> bool {
    let is_param = |key: &str| params.iter().any(|param| param.name == key);
    let takes_object = params.first().is_some_and(|first| matches!(first.form, Form::Map(_)));
    !takes_object
        && value.get(params.first().map_or("", |first| first.name)).is_some()
        && value.entries().iter().all(|(key, _)| is_param(key))
}

fn out_of_range(key: &str, number: f32, (low, high): (f32, f32)) -> Error {
    let allowed = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("from {low} to {high}"),
        (true, false) => format!("{low} or more"),
        _ => format!("{high} or less"),
    };
    Error::invalid(format!("{key} is {number}, but must be {allowed}"))
}
