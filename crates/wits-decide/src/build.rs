//! Behaviors and utility sets written in Rust.
//!
//! A builder makes the JSON that a file would hold, so the same checks apply, and printing it gives
//! a file to hand to modders. Where a value is wanted, text is a `"$key"` or the name of an input.
//!
//! ```
//! use wits_core::asset::Json;
//! use wits_decide::build::{File, Input, Node};
//! use wits_decide::{Library, Registry};
//!
//! let count = Node::set("$naps", Input::new("add").value([Json::from("$naps"), 1.into()]));
//! let nap = Node::sequence([Node::wait(2), count]).when(Input::key("naps").below(3));
//! let cat = File::behavior(Node::selector([nap, Node::new("idle")])).key("naps", 0);
//!
//! Library::new(Registry::<()>::new()).parse("cat", cat)?;
//! # Ok::<(), wits_core::Error>(())
//! ```

use std::fmt;

use wits_core::asset::Json;

/// Declares a builder that wraps an object, and has `with` for any key that lacks a method.
macro_rules! builder {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(Json);

        impl $name {
            /// Sets any key that the reference lists for it.
            pub fn with(self, key: &str, value: impl Into<Json>) -> Self {
                Self(self.0.with(key, value))
            }
        }

        impl From<$name> for Json {
            fn from(builder: $name) -> Self {
                builder.0
            }
        }
    };
}

/// Methods that each set one key.
macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident => $key:literal),* $(,)?) => {$(
        $(#[$doc])*
        pub fn $method(self, value: impl Into<Json>) -> Self {
            self.with($key, value)
        }
    )*};
}

builder! {
    /// A whole behavior or utility set, for [`Library::parse`](crate::Library::parse).
    File
}
builder! {
    /// A node.
    Node
}
builder! {
    /// A value or a condition.
    Input
}
builder! {
    /// A state of a machine.
    State
}
builder! {
    /// A way out of a state.
    Transition
}
builder! {
    /// An option of a utility node or set.
    Choice
}
builder! {
    /// A response curve.
    Curve
}

fn one(key: &str, value: impl Into<Json>) -> Json {
    Json::object().with(key, value)
}

fn map<'a, T: Into<Json>>(entries: impl IntoIterator<Item = (&'a str, T)>) -> Json {
    entries.into_iter().fold(Json::object(), |map, (name, value)| map.with(name, value))
}

/// Gives a term, which is the first key of its object, the value of its first parameter.
fn with_first(term: Json, value: Json) -> Json {
    let name = term.entries().first().map(|(name, _)| name.clone()).unwrap_or_default();
    term.with(&name, value)
}

impl File {
    /// A behavior.
    pub fn behavior(root: Node) -> Self {
        Self(one("do", root))
    }

    /// A utility set.
    pub fn utility(options: impl IntoIterator<Item = Choice>) -> Self {
        Self(one("options", Json::from_iter(options)))
    }

    /// Declares a key of the agent's blackboard, by its type's name or by its default.
    pub fn key(self, name: &str, declaration: impl Into<Json>) -> Self {
        self.declare("blackboard", name, declaration.into())
    }

    /// Declares a parameter.
    pub fn parameter(self, name: &str, declaration: impl Into<Json>) -> Self {
        self.declare("parameters", name, declaration.into())
    }

    /// Declares a key of the team's blackboard.
    pub fn team_key(self, name: &str, declaration: impl Into<Json>) -> Self {
        self.declare("team", name, declaration.into())
    }

    fn declare(self, section: &str, name: &str, declaration: Json) -> Self {
        let keys = self.0.get(section).cloned().unwrap_or_else(Json::object);
        self.with(section, keys.with(name, declaration))
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! composites {
    ($($name:ident),*) => {$(
        #[doc = concat!("A `", stringify!($name), "` of these children.")]
        pub fn $name(children: impl IntoIterator<Item = Node>) -> Self {
            Self(one(stringify!($name), Json::from_iter(children)))
        }
    )*};
}

impl Node {
    /// An action, or any other node, by its name.
    pub fn new(name: &str) -> Self {
        Self(one(name, Json::object()))
    }

    /// Sets its first parameter.
    pub fn value(self, value: impl Into<Json>) -> Self {
        Self(with_first(self.0, value.into()))
    }

    composites!(sequence, selector, reactive_sequence, reactive_selector, random, parallel);

    /// A `utility` node.
    pub fn utility(options: impl IntoIterator<Item = Choice>) -> Self {
        Self(one("utility", Json::from_iter(options)))
    }

    /// A `machine` that starts in the first of its states.
    pub fn machine<'a>(states: impl IntoIterator<Item = (&'a str, State)>) -> Self {
        Self(one("machine", map(states)))
    }

    /// The behavior of another name, with values for its parameters.
    pub fn subtree<'a>(name: &str, with: impl IntoIterator<Item = (&'a str, Json)>) -> Self {
        Self(one("subtree", name).with("with", map(with)))
    }

    /// Succeeds if a condition holds.
    pub fn check(condition: impl Into<Json>) -> Self {
        Self(one("check", condition))
    }

    /// Waits so many seconds.
    pub fn wait(seconds: impl Into<Json>) -> Self {
        Self(one("wait", seconds))
    }

    /// Writes to a `"$key"`.
    pub fn set(key: &str, value: impl Into<Json>) -> Self {
        Self(one("set", key).with("to", value))
    }

    setters! {
        /// Names it.
        named => "name",
        /// Guards it with a condition.
        when => "if",
        /// Gives it a cooldown, in seconds.
        cooldown => "cooldown",
        /// Gives it a clean-up.
        finally => "finally",
        /// Gives it a time limit, in seconds.
        timeout => "timeout",
        /// Runs it so many times, or with `true` without end.
        repeat => "repeat",
        /// Tries it so many times, or with `true` without end.
        retry => "retry",
    }

    /// Runs a task beside it, every so many seconds.
    pub fn service(self, every: impl Into<Json>, task: Node) -> Self {
        Self(self.0.with_item("services", one("every", every).with("do", task)))
    }
}

impl Input {
    /// An input, by its name.
    pub fn new(name: &str) -> Self {
        Self(one(name, Json::object()))
    }

    /// The value of a key.
    pub fn key(name: &str) -> Self {
        Self(one("compare", format!("${name}")))
    }

    /// Sets its first parameter.
    pub fn value(self, value: impl Into<Json>) -> Self {
        Self(with_first(self.0, value.into()))
    }

    setters! {
        /// Holds if it is less than this.
        below => "below",
        /// Holds if it is more than this.
        above => "above",
        /// Holds if it is this.
        is => "is",
    }
}

impl State {
    /// A state in which this runs.
    pub fn new(body: Node) -> Self {
        Self(one("do", body))
    }

    /// A state with states within it.
    pub fn nested<'a>(states: impl IntoIterator<Item = (&'a str, State)>) -> Self {
        Self(one("states", map(states)))
    }

    /// Adds a way out.
    pub fn transition(self, transition: Transition) -> Self {
        Self(self.0.with_item("transitions", transition))
    }
}

impl Transition {
    /// A transition to the state of this name.
    pub fn to(state: &str) -> Self {
        Self(one("to", state))
    }

    setters! {
        /// It needs this condition.
        when => "if",
        /// It needs the message of this name.
        on => "on",
        /// It needs the state to have lasted so many seconds.
        after => "after",
    }
}

impl Choice {
    /// An option of this name.
    pub fn new(name: &str) -> Self {
        Self(one("name", name))
    }

    /// Scores it by an input, mapped from a range to 0..1 and passed through a curve.
    pub fn consider(self, input: impl Into<Json>, range: [f32; 2], curve: Curve) -> Self {
        Self(
            self.0.with_item(
                "consider",
                one("input", input).with("range", range).with("curve", curve),
            ),
        )
    }

    setters! {
        /// Scores it for each target of this list.
        targets => "for",
        /// It needs this condition.
        when => "if",
        /// Multiplies its score.
        weight => "weight",
        /// Scores it as the file of this name says.
        rubric => "rubric",
        /// What runs when it is chosen.
        run => "do",
    }
}

impl Curve {
    /// A curve of this shape, such as `logistic`.
    pub fn new(shape: &str) -> Self {
        Self(one("shape", shape))
    }

    setters! {
        /// Scales it. -1 turns it upside down.
        slope => "slope",
        /// Bends it.
        exponent => "exponent",
    }
}
