//! The objects around nodes: files, keys, states, transitions and options.

use wits_core::Kind;
use wits_core::asset::{Form, Group, Param};

use super::nodes::{LONGEST, child, condition, seconds};
use crate::utility::MOST_WEIGHT;
use crate::{Combine, Response};

const TYPES: &[&str] = &["flag", "number", "point", "agent", "place", "name", "points", "any"];

fn file_keys() -> Vec<Param> {
    let keys = |name, about| Param::new(name, Form::Group("key").map(), about);
    let keys = [
        Param::new("version", Form::Whole, "The version of the format.").default(1).at_least(1.0),
        Param::new("about", Form::Text, "What it is for."),
        keys(
            "parameters",
            "Keys that whoever uses the file gives values for. One with no default must be given.",
        ),
        keys("team", "The keys of the team's blackboard that it uses, as \"$team.name\"."),
    ];
    keys.into_iter().map(Param::optional).collect()
}

pub(super) fn behavior() -> Group {
    let mut keys = file_keys();
    let blackboard =
        "The agent's own keys, used as \"$name\". A subtree's start from their defaults each time.";
    keys.push(Param::new("blackboard", Form::Group("key").map(), blackboard).optional());
    keys.push(child("do", "What the agent does. When it ends, it starts again."));
    Group::new("behavior", "A file with a tree, a state machine or a utility node.", keys)
}

pub(super) fn utility() -> Group {
    let mut keys = file_keys();
    keys.push(Param::new("options", Form::Group("option").list(), "What to choose from."));
    keys.extend(choosing());
    Group::new(
        "utility set",
        "A file of options that the game asks for a pick, and carries out itself.",
        keys,
    )
}

pub(super) fn key() -> Group {
    let about = "Declares a key. A type's name alone will do, or a default that is not a name. A \
                 \"place\" is a point or an agent. With no default a flag starts as false, a number as \
                 0, and any other key as nothing.";
    let keys = [
        Param::new("type", Form::Word(TYPES), "What it holds."),
        Param::value("default", Kind::Any, "A constant that it holds at first.").optional(),
        Param::new("about", Form::Text, "What it means.").optional(),
    ];
    let group =
        Group::new("key", about, keys).or(Form::Word(TYPES)).or(Form::Flag).or(Form::Number);
    group.or(Form::Numbers(3)).or(Form::Numbers(3).list())
}

pub(super) fn service() -> Group {
    let about = "Runs when its node is entered, before it, and then at intervals. Its result does not matter.";
    let every = seconds(
        "every",
        "The seconds from one start to the next. A task that is still running goes on.",
    );
    Group::new("service", about, [every, child("do", "The task.")])
}

pub(super) fn machine_keys() -> [Param; 2] {
    let history = "Whether to go back to the last state when it is entered again; \"deep\" also does so \
                   for the states within that.";
    [
        Param::new("initial", Form::Text, "The state to start in, if not the first.").optional(),
        Param::new("history", Form::Word(&["none", "shallow", "deep"]), history).default("none"),
    ]
}

pub(super) fn state() -> Group {
    let transitions =
        "The first that is open is taken. An outer state's come before an inner one's.";
    let mut keys = vec![
        child(
            "do",
            "What runs in this state. When it ends, the state stays until a transition is taken.",
        ),
        Param::new(
            "states",
            Form::Group("state").map(),
            "States within this one, in place of \"do\".",
        ),
        child("enter", "Runs for one tick when the state is entered."),
        child("exit", "Runs for one tick when the state is left, however that comes about."),
        Param::new("transitions", Form::Group("transition").list(), transitions),
    ];
    keys.extend(machine_keys());
    let keys: Vec<Param> = keys.into_iter().map(Param::optional).collect();
    Group::new("state", "One state of a machine. No two in a machine have one name.", keys)
}

pub(super) fn message_keys() -> [Param; 2] {
    [
        Param::new("into", Form::Key(Kind::Any), "Takes what the message carries.").optional(),
        Param::new("sender", Form::Key(Kind::Agent), "Takes who sent it.").optional(),
    ]
}

pub(super) fn transition() -> Group {
    let about = "A way out of a state. It is open when all that it asks for holds, from the thought \
                 after the state was entered.";
    let mut keys = vec![
        Param::new("to", Form::Text, "Any state of the machine, at any depth."),
        Param::new(
            "end",
            Form::Word(&["succeeded", "failed"]),
            "In place of \"to\": ends the states that this one is among.",
        ),
        condition("if", "A condition."),
        Param::new("on", Form::Text, "A message that must arrive in this thought."),
        seconds("after", "The seconds that the state must have lasted."),
        Param::new(
            "when",
            Form::Word(&["succeeded", "failed", "ended"]),
            "How the state's \"do\" must have ended.",
        ),
    ];
    keys.extend(message_keys());
    Group::new("transition", about, keys.into_iter().map(Param::optional).collect::<Vec<_>>())
}

pub(super) fn retry_after() -> Param {
    let about =
        "The seconds for which a child that began, and then failed, does not take over again.";
    Param::new("retry_after", Form::Number, about).default(1).range(0.0, LONGEST)
}

pub(super) fn choosing() -> [Param; 4] {
    let number = |name, about| Param::new(name, Form::Number, about);
    let explain = "A trace tells of only so many targets of each option, the best. By default it tells of all.";
    let near = "Draws by score among all that are within this share of the best. 0 takes the best.";
    let bonus = "The share that is added to the running option's score, so that it is not dropped for one that is barely better.";
    [
        number("near", near).default(0).range(0.0, 1.0),
        number("bonus", bonus).default(0.1).range(0.0, 100.0),
        number("least", "The least score worth acting on. A score of 0 never is.")
            .default(0)
            .at_least(0.0),
        Param::new("explain", Form::Whole, explain).optional().at_least(1.0),
    ]
}

/// The keys that an option may leave to a rubric.
pub(crate) const SCORING: [&str; 4] = ["if", "consider", "combine", "weight"];

pub(super) fn rubric() -> Group {
    let mut keys = file_keys();
    keys.truncate(2);
    keys.extend(option().params.into_iter().filter(|param| SCORING[..3].contains(&param.name)));
    keys.push(
        Param::new("weight", Form::Number, "Multiplies its score.").default(1).range(0.0, 1.0),
    );
    let about = "A file that says how to score an option, from 0 to 1, for several options to share. It \
                 reads the keys of the option that names it.";
    Group::new("rubric", about, keys)
}

pub(super) fn option() -> Group {
    let number = |name, about| Param::new(name, Form::Number, about);
    let keys = [
        Param::new(
            "name",
            Form::Text,
            "What traces and picks call it. By default, what it does first.",
        )
        .optional(),
        Param::new("for", Form::Group("list"), "It is scored once for each of these.").optional(),
        condition("if", "It is left out unless this holds.").optional(),
        Param::new(
            "consider",
            Form::Group("consideration").list(),
            "What it is scored by. Those that rule out most, for least work, should come first.",
        )
        .optional(),
        Combine::param(),
        Param::value("weight", Kind::Number, "Multiplies its score, for all its targets alike.")
            .default(1)
            .range(0.0, MOST_WEIGHT),
        Param::new("rubric", Form::File, "A rubric, in place of the four keys above.").optional(),
        Param::new("tier", Form::Whole, "Any option of a higher tier that can be taken wins.")
            .default(0)
            .range(-1e6, 1e6),
        number(
            "cooldown",
            "The seconds after it has ended in which it is left out, with all its targets.",
        )
        .default(0)
        .range(0.0, LONGEST),
        Param::new("interruptible", Form::Flag, "Whether a better option may abort it.")
            .default(true),
        child("do", "What runs when it is chosen. Only a utility set's own file leaves it out.")
            .optional(),
    ];
    Group::new(
        "option",
        "Something that a utility node or set may choose. Ties go to the running option, and then to the first.",
        keys,
    )
}

pub(super) fn consideration() -> Group {
    let about = "One reason for or against an option. An input alone will do. A condition counts as 0 \
                 or 1, and an input that gives nothing has the output 0.";
    let [mut range, curve, weight] = Response::params();
    range.form = Form::Pair(Box::new(Form::Value(Kind::Number)));
    range.about =
        "The two inputs that map to 0 and to 1, for all targets alike. Others are clamped.";
    let keys =
        [Param::value("input", Kind::Number, "A number or a condition."), range, curve, weight];
    Group::new("consideration", about, keys).or(Form::Value(Kind::Number))
}
