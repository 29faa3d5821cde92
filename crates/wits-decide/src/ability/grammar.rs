//! What may be written in a moveset.

use wits_core::asset::{Form, Group, Param};

use super::Moveset;

/// The longest of any time in a moveset, in seconds.
const LONGEST: f32 = 600.0;

impl Moveset {
    /// What may be written in one: the groups `moveset`, which is a whole file, `ability`, `strike` and `cancel`.
    pub fn grammar() -> Vec<Group> {
        vec![moveset(), ability(), strike(), cancel()]
    }
}

fn number(name: &'static str, default: f32, most: f32, about: &'static str) -> Param {
    Param::new(name, Form::Number, about).default(default).range(0.0, most)
}

fn flag(name: &'static str, about: &'static str) -> Param {
    Param::new(name, Form::Flag, about).default(false)
}

fn window(name: &'static str, about: &'static str) -> Param {
    let form = Form::Numbers(2).or(Form::Word(&["wind_up", "active", "recovery"]));
    Param::new(name, form, about).optional()
}

pub(super) fn moveset() -> Group {
    let extends = "Another moveset, whose numbers and abilities it has unless it gives its own.";
    let buffer = "The seconds for which a press is kept, if it comes before its ability can begin.";
    let params = [
        Param::new("version", Form::Whole, "The format's version.").default(1).at_least(1.0),
        Param::new("about", Form::Text, "What it is for, for people.").optional(),
        Param::new("extends", Form::File, extends).optional(),
        number("stamina", 100.0, 1e6, "What a fighter starts with, and the most that it can have."),
        number(
            "regain",
            30.0,
            1e6,
            "The stamina that comes back in a second, while it uses no ability.",
        ),
        number(
            "regain_delay",
            0.5,
            LONGEST,
            "The seconds after spending any in which none comes back.",
        ),
        number("buffer", 0.2, 10.0, buffer),
        Param::new("abilities", Form::Group("ability").map(), "By name."),
    ];
    Group::new(
        "moveset",
        "All that one kind of fighter can do, whether a player or the AI controls it.",
        params,
    )
}

pub(super) fn ability() -> Group {
    let about = "One thing that a fighter does: a wind-up, an active phase and a recovery. A window is a \
                 phase's name, or the seconds from the ability's start at which it opens and closes.";
    let follows = "Makes it part of a combo. It then begins only in the recovery of one of these \
                   abilities, in place of what its button does otherwise.";
    let aimed = "Whether it travels in that one of eight directions which the stick is nearest to, and back \
                 if the stick is centered. Otherwise it travels ahead.";
    let turn = "The most degrees a second that the fighter turns at. From the active phase of a strike on, it does not turn.";
    let params = [
        Param::new("about", Form::Text, "What it is, for people.").optional(),
        Param::new("button", Form::Text, "The game's button that begins it."),
        number(
            "wind_up",
            0.0,
            LONGEST,
            "The seconds before it takes effect, in which others see it coming.",
        ),
        number("active", 0.1, LONGEST, "The seconds in which it strikes, blocks and travels."),
        number("recovery", 0.0, LONGEST, "The seconds after that, until the fighter is free."),
        flag(
            "hold",
            "Whether the active phase goes on while the button is held. It then also begins whenever that is held.",
        ),
        number("stamina", 0.0, 1e6, "What it costs. With less, it cannot begin."),
        number("cooldown", 0.0, LONGEST, "The seconds from its start until it can begin again."),
        Param::new("strike", Form::Group("strike"), "What it does to those in reach.").optional(),
        window("invulnerable", "The window in which strikes pass through the fighter."),
        window("parry", "The window in which it parries strikes from the front."),
        window("armor", "The window in which a hit does not stagger it."),
        number(
            "block",
            0.0,
            1.0,
            "The share of the damage from the front that it stops while it is active.",
        ),
        number("travel", 0.0, 100.0, "The meters that it carries the fighter while it is active."),
        flag("aimed", aimed),
        number("rise", 0.0, 100.0, "The meters that the fighter jumps when it becomes active."),
        number("pace", 0.0, 1.0, "The share of its speed at which the fighter can walk meanwhile."),
        number("turn", 360.0, 1e6, turn),
        Param::new("follows", Form::Text.list(), follows).optional(),
        flag("on_contact", "Whether it follows only an ability that has hit, blocked or parried."),
        Param::new("cancels", Form::Group("cancel").list(), "How it can be cut short.").optional(),
        Param::new(
            "looks",
            Form::Text,
            "The animation to show. By default it is the ability's name.",
        )
        .optional(),
    ];
    Group::new("ability", about, params)
}

pub(super) fn strike() -> Group {
    let params = [
        Param::new("damage", Form::Number, "The health that a hit takes.").range(0.0, 1e6),
        number(
            "reach",
            1.5,
            100.0,
            "The meters from the fighter's middle to the edge of the farthest body that it hits.",
        ),
        number("arc", 90.0, 360.0, "Its whole width, in degrees."),
        number("stagger", 0.3, LONGEST, "The seconds for which one who is hit can do nothing."),
        number("drain", 0.0, 1e6, "The stamina that it takes to block it."),
        number("push", 0.0, 100.0, "The meters that it throws its victim back."),
        flag("low", "Whether it passes under a jump."),
        flag("unparryable", "Whether it goes through a parry."),
    ];
    Group::new("strike", "The blow of an ability.", params)
}

pub(super) fn cancel() -> Group {
    let params = [
        Param::new("into", Form::Text.list(), "The buttons that then work as they do at rest."),
        window("during", "The window. By default it is the whole ability."),
        flag("on_contact", "Whether it opens only once the ability has hit, blocked or parried."),
    ];
    Group::new("cancel", "A window in which other abilities can cut one short.", params)
}
