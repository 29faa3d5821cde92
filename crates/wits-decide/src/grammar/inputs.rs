//! The built-in ways to write a value or a condition.

use wits_core::Kind;
use wits_core::asset::{Form, Group, Param, Term};

pub(super) fn input() -> Group {
    let about = "Reads the game, or works a value out. It may stand wherever a value may, as may a \
                 constant or a \"$key\". With one of the keys below it is a condition. As a condition, \
                 a list must hold in full, and an agent, a point or a name holds if it is set.";
    let term = |name, about, kind| Term::new("Logic and arithmetic", name, about).gives(kind);
    let parts = |kind| Param::new("parts", Form::Value(kind).list(), "From left to right.");
    let fold = |name, about| term(name, about, Kind::Any).param(parts(Kind::Any));
    let message = |name, about, kind| {
        Term::new("Inputs", name, about).gives(kind).param(Param::new(
            "message",
            Form::Text,
            "Its name.",
        ))
    };
    Group::new("input", about, comparisons()).terms([
        term("compare", "A key or an input, for the keys beside it to compare.", Kind::Flag)
            .param(Param::value("value", Kind::Any, "What to compare.")),
        term("not", "Holds if a condition does not.", Kind::Flag).param(Param::value(
            "condition",
            Kind::Flag,
            "What must not hold.",
        )),
        term("all", "Holds if every condition does.", Kind::Flag).param(parts(Kind::Flag)),
        term("any", "Holds if at least one condition does.", Kind::Flag).param(parts(Kind::Flag)),
        fold("add", "The sum of numbers or points."),
        fold("subtract", "The first number or point, less the others."),
        fold("multiply", "The product of numbers, or of a point and numbers."),
        fold(
            "divide",
            "The first number or point, divided by the others. Dividing by 0 gives nothing.",
        ),
        fold("min", "The least of some numbers."),
        fold("max", "The greatest of some numbers."),
        fold("first_set", "The first value that is not nothing."),
        Term::new("Inputs", "self", "The agent that is thinking.").gives(Kind::Agent),
        message("received", "Holds in the one thought in which a message arrives. As the \"if\" of a node that takes longer, it needs \"abort\": \"none\" or \"lower\".", Kind::Flag),
        message("message_value", "What a message that arrives in this thought carries.", Kind::Any),
        message("message_sender", "Who sent a message that arrives in this thought.", Kind::Agent),
    ])
}

pub(super) fn comparisons() -> Vec<Param> {
    let bound = |name, about| Param::value(name, Kind::Number, about);
    let margin = "Eases the bounds by so much while the branch that they guard is running, so that a \
                  value near a bound does not switch it on and off.";
    let keys = [
        bound("below", "The value must be less than this."),
        bound("at_most", "The value must be this or less."),
        bound("above", "The value must be more than this."),
        bound("at_least", "The value must be this or more."),
        Param::value("is", Kind::Any, "The value must be this. null is nothing."),
        Param::value("is_not", Kind::Any, "The value must not be this."),
        Param::new("margin", Form::Number, margin).default(0).at_least(0.0),
    ];
    keys.into_iter().map(Param::optional).collect()
}

pub(super) fn list() -> Group {
    let about = "The targets that an option is scored for, each as \"$target\": one of the game's \
                 lists, or a list of points.";
    Group::new("list", about, []).or(Form::Value(Kind::Points))
}
