//! What a game asks of the person who plays it, and what they answer.

use wits::{AgentId, Error, Vec2};

/// A game's wait for orders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// Such as `Before wave 3`.
    pub title: String,
    /// Lines on what the player has, and has to spend.
    pub state: Vec<String>,
    /// The orders that it takes.
    pub forms: &'static [OrderForm],
    /// In a game on tiles, those that wait for an order. Each has [offers](crate::Game::offers).
    pub pieces: Vec<AgentId>,
}

/// One sort of order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderForm {
    /// Its first word.
    pub verb: &'static str,
    /// What follows that, each sort at most once.
    pub slots: &'static [Slot],
    /// What it does.
    pub about: &'static str,
}

/// What an order needs to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slot {
    /// A point on the ground, typed as `X,Z`.
    Place,
    /// A whole number.
    Count,
    /// One word.
    Name,
    /// A character, in one word.
    Who,
}

/// An order that fits one of a prompt's forms.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    verb: &'static str,
    place: Option<Vec2>,
    count: Option<u32>,
    name: Option<String>,
    who: Option<String>,
}

impl Prompt {
    /// Reads an order as people type it, such as `send 10 12,-30`.
    pub fn parse(&self, line: &str) -> Result<Order, Error> {
        let mut words = line.split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty());
        let verb = words.next().unwrap_or_default().to_lowercase();
        let verbs = self.forms.iter().map(|form| form.verb);
        let form = self.forms.iter().find(|form| form.verb == verb);
        let form = form.ok_or_else(|| Error::unknown("order", &verb, verbs))?;
        form.read(words).map_err(|fault| {
            Error::invalid(format!("{verb}: {fault}")).with_help(format!("write {}", form.usage()))
        })
    }
}

impl OrderForm {
    /// How it is typed, such as `send COUNT X,Z`.
    pub fn usage(&self) -> String {
        let slots = self.slots.iter().map(|slot| match slot {
            Slot::Place => " X,Z",
            Slot::Count => " COUNT",
            Slot::Name => " NAME",
            Slot::Who => " WHO",
        });
        std::iter::once(self.verb).chain(slots).collect()
    }

    fn read<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Result<Order, String> {
        let mut order = Order { verb: self.verb, place: None, count: None, name: None, who: None };
        let coordinate = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        for slot in self.slots {
            match slot {
                Slot::Place => {
                    let x = take(words.next(), "a number for X", coordinate)?;
                    let z = take(words.next(), "a number for Z", coordinate)?;
                    order.place = Some(Vec2::new(x, z));
                }
                Slot::Count => {
                    let count = |word: &str| word.parse().ok();
                    order.count = Some(take(words.next(), "a whole number for COUNT", count)?);
                }
                Slot::Who => {
                    order.who =
                        Some(take(words.next(), "a character", |word| Some(word.to_owned()))?);
                }
                Slot::Name => {
                    order.name = Some(take(words.next(), "a name", |word| Some(word.to_owned()))?);
                }
            }
        }
        words.next().map_or(Ok(order), |word| Err(format!("{word:?} is one word too many")))
    }
}

fn take<T>(word: Option<&str>, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, String> {
    let word = word.ok_or_else(|| format!("expected {what}, but the line ends"))?;
    read(word).ok_or_else(|| format!("expected {what}, found {word:?}"))
}

impl Order {
    /// The verb of its form.
    pub fn verb(&self) -> &str {
        self.verb
    }

    /// Its [`Slot::Place`]. It is an error if its form has none.
    pub fn place(&self) -> Result<Vec2, Error> {
        self.place.ok_or_else(|| self.lacks("place"))
    }

    /// Its [`Slot::Count`]. It is an error if its form has none.
    pub fn count(&self) -> Result<u32, Error> {
        self.count.ok_or_else(|| self.lacks("count"))
    }

    /// Its [`Slot::Name`]. It is an error if its form has none.
    pub fn name(&self) -> Result<&str, Error> {
        self.name.as_deref().ok_or_else(|| self.lacks("name"))
    }

    /// Its [`Slot::Who`]. It is an error if its form has none.
    pub fn who(&self) -> Result<&str, Error> {
        self.who.as_deref().ok_or_else(|| self.lacks("character"))
    }

    fn lacks(&self, what: &str) -> Error {
        Error::invalid(format!("the order {:?} has no {what}", self.verb))
    }
}
