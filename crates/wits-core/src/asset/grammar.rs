//! What may be written in an asset. The same tables check files, and make the schemas and the
//! reference, so the three cannot drift apart.

use super::Json;
use crate::Kind;

/// A sort of thing in an asset, such as a node or a curve: one of several [`Term`]s, or with no
/// terms a plain object.
///
/// A term is written as an object that has the term's name as a key, with the value of its first
/// parameter: `{"go_to": "$post", "within": 1}`. `{}` leaves that parameter out, and the name alone
/// leaves them all out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// What messages and [`Form::Group`] call one, in lower case.
    pub name: &'static str,
    /// What it is for.
    pub about: &'static str,
    /// The terms to choose from.
    pub terms: Vec<Term>,
    /// The keys that may stand beside any term.
    pub params: Vec<Param>,
    /// If set, the term's name is the value of this key, and no parameter is the first.
    pub tag: Option<&'static str>,
    /// What may be written in place of such an object.
    pub shorthands: Vec<Form>,
    hints: Vec<(&'static [&'static str], String)>,
}

impl Group {
    /// A plain object with these keys.
    pub fn new(name: &'static str, about: &'static str, params: impl Into<Vec<Param>>) -> Self {
        let params = params.into();
        let (terms, shorthands, hints) = Default::default();
        Self { name, about, terms, params, tag: None, shorthands, hints }
    }

    /// With more terms.
    #[must_use]
    pub fn terms(mut self, terms: impl IntoIterator<Item = Term>) -> Self {
        self.terms.extend(terms);
        self
    }

    /// With a [`tag`](Self::tag).
    #[must_use]
    pub fn tagged(self, key: &'static str) -> Self {
        Self { tag: Some(key), ..self }
    }

    /// With one more of the [`shorthands`](Self::shorthands).
    #[must_use]
    pub fn or(mut self, form: Form) -> Self {
        self.shorthands.push(form);
        self
    }

    /// With the help to give where one of these words, which people know from elsewhere, is an
    /// unknown term or key.
    #[must_use]
    pub fn hint(mut self, words: &'static [&'static str], help: impl Into<String>) -> Self {
        self.hints.push((words, help.into()));
        self
    }

    /// The [`hint`](Self::hint) for a word, in whatever case it is written.
    pub fn hint_for(&self, word: &str) -> Option<&str> {
        let plain = |word: &str| word.replace('_', "").to_lowercase();
        let word = plain(word);
        let is_meant = |words: &[&str]| words.iter().any(|other| plain(other) == word);
        self.hints.iter().find(|(words, _)| is_meant(words)).map(|(_, help)| &**help)
    }
}

/// One node, action, input, curve, generator or test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Term {
    /// What a file calls it.
    pub name: &'static str,
    /// The heading that the reference lists it under, such as `Actions`.
    pub heading: &'static str,
    /// What it does.
    pub about: &'static str,
    /// Its parameters.
    pub params: Vec<Param>,
    /// The kind of value that it gives, if it gives one.
    pub gives: Option<Kind>,
}

impl Term {
    /// A term with no parameters.
    pub fn new(heading: &'static str, name: &'static str, about: &'static str) -> Self {
        Self { name, heading, about, params: Vec::new(), gives: None }
    }

    /// With one more parameter.
    #[must_use]
    pub fn param(mut self, param: Param) -> Self {
        self.params.push(param);
        self
    }

    /// It gives a value of this kind.
    #[must_use]
    pub fn gives(self, kind: Kind) -> Self {
        Self { gives: Some(kind), ..self }
    }
}

/// One key of an object: a parameter of an action, say.
///
/// ```
/// use wits_core::Kind;
/// use wits_core::asset::Param;
///
/// let power = Param::value("power", Kind::Number, "How hard to swing.").default(1).range(0.0, 5.0);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Param {
    /// The key.
    pub name: &'static str,
    /// What its value looks like.
    pub form: Form,
    /// What it means.
    pub about: &'static str,
    /// Whether leaving it out is an error.
    pub is_required: bool,
    /// What it is when it is left out.
    pub default: Option<Json>,
    /// The least and the most that a number written here may be. Of a list of points in a behavior,
    /// the first is their least count.
    pub range: (f32, f32),
}

impl Param {
    /// A key that must be given.
    pub fn new(name: &'static str, form: Form, about: &'static str) -> Self {
        let range = (f32::NEG_INFINITY, f32::INFINITY);
        Self { name, form, about, is_required: true, default: None, range }
    }

    /// A key that must be given a [`Form::Value`].
    pub fn value(name: &'static str, kind: Kind, about: &'static str) -> Self {
        Self::new(name, Form::Value(kind), about)
    }

    /// It may be left out.
    pub fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    /// It may be left out, and then has this value.
    pub fn default(self, value: impl Into<Json>) -> Self {
        Self { default: Some(value.into()), ..self.optional() }
    }

    /// A number written here must be from `low` to `high`.
    pub fn range(self, low: f32, high: f32) -> Self {
        Self { range: (low, high), ..self }
    }

    /// A number written here must be `low` or more.
    pub fn at_least(self, low: f32) -> Self {
        self.range(low, f32::INFINITY)
    }
}

/// What a value in an asset looks like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// `true` or `false`.
    Flag,
    /// A number.
    Number,
    /// A whole number.
    Whole,
    /// A list of so many numbers, such as 3 for a point.
    Numbers(u32),
    /// Any text.
    Text,
    /// One of these words.
    Word(&'static [&'static str]),
    /// The name of another file, relative to this one.
    File,
    /// A value of this kind that may be known only when the asset is used: a constant, a `$key`
    /// or, in a behavior, an input. The asset's own reader checks it.
    Value(Kind),
    /// A `$key` that a value of this kind is written to. The asset's own reader checks it.
    Key(Kind),
    /// One of the [`Group`] with this name. The asset's own reader checks it.
    Group(&'static str),
    /// A list.
    List(Box<Form>),
    /// A list of two. The asset's own reader checks that there are two.
    Pair(Box<Form>),
    /// An object whose keys are names of the author's choice.
    Map(Box<Form>),
    /// Any of these.
    Either(Vec<Form>),
}

impl Form {
    /// A list of this form.
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    /// An object with any keys, and values of this form.
    pub fn map(self) -> Self {
        Self::Map(Box::new(self))
    }

    /// This form or the other.
    pub fn or(self, other: Self) -> Self {
        Self::Either(vec![self, other])
    }

    /// What a message calls it, such as "a whole number".
    pub fn in_words(&self) -> String {
        match self {
            Self::Flag => "true or false".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::Whole => "a whole number".to_owned(),
            Self::Numbers(count) => format!("a list of {count} numbers"),
            Self::Text => "text in double quotes".to_owned(),
            Self::Word([word]) => format!("\"{word}\""),
            Self::Word(words) => format!("one of \"{}\"", words.join("\", \"")),
            Self::File => "a file's name".to_owned(),
            Self::Value(kind) => kind.in_words().to_owned(),
            Self::Key(kind) => format!("a $key for {}", kind.in_words()),
            Self::Group(name) if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
            Self::Group(name) => format!("a {name}"),
            Self::List(_) => "a list".to_owned(),
            Self::Pair(_) => "a list of two".to_owned(),
            Self::Map(_) => "an object".to_owned(),
            Self::Either(forms) => {
                forms.iter().map(Self::in_words).collect::<Vec<_>>().join(", or ")
            }
        }
    }
}
