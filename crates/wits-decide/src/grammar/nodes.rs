//! The built-in nodes, and the keys that any node may have.

use wits_core::Kind;
use wits_core::asset::{Form, Group, Param, Term};

use super::inputs::comparisons;
use super::parts::{choosing, machine_keys, message_keys, retry_after};

/// The longest time in a file: about 30 years.
pub(super) const LONGEST: f32 = 1e9;

pub(super) fn seconds(name: &'static str, about: &'static str) -> Param {
    Param::value(name, Kind::Number, about).range(0.0, LONGEST)
}

pub(super) fn child(name: &'static str, about: &'static str) -> Param {
    Param::new(name, Form::Group("node"), about)
}

pub(super) fn condition(name: &'static str, about: &'static str) -> Param {
    Param::value(name, Kind::Flag, about)
}

pub(super) fn node() -> Group {
    let about = "One step of a behavior. It runs for a while, and then succeeds or fails. A list of \
                 nodes is a sequence, and a condition is a node that succeeds if it holds. Any node \
                 may have the keys below, which wrap it in the order given, the first outermost.";
    let group = Group::new("node", about, decorators()).terms(composites()).terms(leaves());
    group.or(Form::Group("node").list()).or(Form::Value(Kind::Flag))
}

fn decorators() -> Vec<Param> {
    let times = |name, about| {
        Param::new(name, Form::Flag.or(Form::Value(Kind::Number)), about).at_least(1.0)
    };
    let abort = "When the condition of \"if\" is watched: while this node runs, to abort it; while a \
                 later child of the selector above runs, to take over; both; or never.";
    let finally = "Runs after the node, however that ends. After an abort it has only that tick.";
    let pause = "While this holds, the node is not ticked, and its waits and timeouts stand still.";
    let keys = [
        Param::new(
            "name",
            Form::Text,
            "What traces and expectations call it. After an edit, it is found again among its siblings by this.",
        ),
        condition("if", "The node fails unless this holds."),
        Param::new("abort", Form::Word(&["self", "lower", "both", "none"]), abort).default("self"),
        seconds("cooldown", "After the node has ended, it fails at once for so many seconds."),
        child("finally", finally),
        Param::new(
            "services",
            Form::Group("service").list(),
            "Tasks that run at intervals beside the node.",
        ),
        condition("pause_while", pause),
        Param::new(
            "result",
            Form::Word(&["inverted", "succeeded", "failed"]),
            "Turns the node's result around, or fixes it.",
        ),
        times(
            "retry",
            "Runs the node until it succeeds: at most so many times, or with true without end.",
        ),
        seconds("timeout", "Aborts the node and fails after so many seconds."),
        times("repeat", "Runs the node until it fails: so many times, or with true without end."),
    ];
    keys.into_iter().map(Param::optional).collect()
}

fn composites() -> Vec<Term> {
    let term = |name, about| Term::new("Nodes", name, about);
    let of_children = |name, about| {
        term(name, about).param(Param::new("children", Form::Group("node").list(), "In order."))
    };
    let policy = "\"all\" succeeds when all have and fails when one does; \"any\" is the reverse; a \
                  number is how many must succeed. \"race\" ends as the first child to end, and \
                  \"main\" as the first in the list.";
    let policies = Form::Word(&["all", "any", "race", "main"]).or(Form::Whole);
    let reactive = "A selector in which an earlier child takes over as soon as it can begin: when its \
                    leading conditions hold and its cooldown is over.";
    let options = Param::new("options", Form::Group("option").list(), "What to choose from.");
    let utility = "Runs the option with the best score, and goes over to a better one when there is \
                   one. It succeeds when its option does. If that fails it tries the next best, and \
                   with none left it fails.";
    let mut rest = retry_after();
    rest.about =
        "The seconds for which an option that has failed is not tried again with that target.";
    let states = Param::new("states", Form::Group("state").map(), "The states, by name.");
    let transitions = "Transitions from any state. They come before each state's own. One that is \
                       open while its destination runs holds back the later ones of this list.";
    let machine = term("machine", "A state machine. It runs until a transition ends it.")
        .param(states)
        .param(Param::new("transitions", Form::Group("transition").list(), transitions).optional());
    let with =
        "A value for each of its parameters. A $key is shared with it; anything else is read-only.";
    vec![
        term("do", "Runs one node, so that the keys beside it apply to all of that.").param(child("node", "What to run.")),
        of_children("sequence", "Runs its children one after another, and fails when one fails."),
        of_children("selector", "Tries its children one after another, until one succeeds.").param(retry_after()),
        of_children("reactive_sequence", "A sequence that fails as soon as one of the conditions before its running child stops holding. Other children are not run again."),
        of_children("reactive_selector", reactive).param(retry_after()),
        of_children("random", "Tries its children in a random order, until one succeeds.")
            .param(Param::new("weights", Form::Number.list(), "How likely each child is.").optional().range(0.0, 1e6)),
        of_children("parallel", "Runs its children side by side, and aborts the rest when its result is certain.")
            .param(Param::new("policy", policies, policy).default("all").at_least(1.0)),
        choosing().into_iter().fold(term("utility", utility).param(options), Term::param)
            .param(Param::new("every", Form::Number, "The seconds between two looks at the options while one runs; 0 is every thought.").default(0).range(0.0, LONGEST))
            .param(rest),
        machine_keys().into_iter().fold(machine, Term::param),
        term("subtree", "Runs the behavior in another file. Each use has its own state and blackboard keys.")
            .param(Param::new("file", Form::File, "Relative to this one."))
            .param(Param::new("with", Form::Value(Kind::Any).map(), with).optional()),
    ]
}

fn leaves() -> Vec<Term> {
    let term = |name, about| Term::new("Nodes", name, about);
    let message = || Param::new("message", Form::Text, "Its name.");
    let to = Param::new(
        "to",
        Form::Value(Kind::Agent).or(Form::Word(&["self", "team", "everyone"])),
        "Who gets it. A team includes the sender.",
    );
    let check = term("check", "Succeeds if a condition holds, and fails if not.")
        .param(Param::value("value", Kind::Any, "A condition, or what to compare."));
    let await_ = term("await", "Waits for a message, and then succeeds.").param(message());
    vec![
        comparisons().into_iter().fold(check, Term::param),
        term("wait", "Does nothing for a time, and then succeeds.")
            .param(seconds("seconds", "How long."))
            .param(seconds("vary", "A random time of up to so many seconds is added or taken away.").optional()),
        term("idle", "Does nothing, until it is aborted."),
        term("succeed", "Succeeds at once."),
        term("fail", "Fails at once."),
        term("set", "Writes a value to a key.")
            .param(Param::new("key", Form::Key(Kind::Any), "Where to."))
            .param(Param::value("to", Kind::Any, "The value. With null, a flag or a number goes back to its default, and any other key holds nothing.")),
        term("send", "Sends a message, which arrives in the next tick at the soonest.")
            .param(message())
            .param(to.default("team"))
            .param(Param::value("value", Kind::Any, "What it carries.").optional())
            .param(seconds("delay", "The seconds that it takes.").default(0)),
        message_keys().into_iter().fold(await_, Term::param),
    ]
}
