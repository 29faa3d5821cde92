//! What may be written in a formation's file, and reading it.

use std::sync::Arc;

use wits_core::asset::{Data, Fields, Files, Form, Group, Json, Param, Reading};
use wits_core::{Error, ErrorKind, Name, Vec2};

use super::Formation;
use super::asset::{MOST, PACES, Rules, SPACINGS, STRAGGLES, Shape};

const VERSION: u32 = 1;
const SHAPES: &[&str] = &["line", "column", "wedge", "square"];
/// Two slots nearer than this, in meters, are a slip of the pen.
const SAME_SLOT: f32 = 0.05;

impl Formation {
    /// Reads a formation's file. The error holds every fault in it.
    pub fn load(files: &Files, name: &str) -> Result<Self, Error> {
        let mut reading = Reading::new(files);
        let formation = reading.open(name, read_object);
        reading.finish(formation)
    }

    /// Reads a formation from the text of a file.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::load(&Files::new().with_file("formation", text), "formation")
    }

    /// Reads a formation that is part of another asset: an object, the name of a shape, or the name of
    /// a file, which has a dot in it.
    pub fn read(reading: &mut Reading<'_>, json: &Json) -> Option<Self> {
        match json.text() {
            Some(name) if name.contains('.') => reading.include(json, read_object),
            Some(_) => Some(Self(Arc::new(Rules::new(read_shape(reading, json)?)))),
            None => read_object(reading, json),
        }
    }

    /// What may be written in a formation: the groups `formation`, which is a whole file, `slot` and
    /// `avoidance by phase`.
    pub fn grammar() -> Vec<Group> {
        vec![formation(), slot(), avoidance()]
    }
}

fn formation() -> Group {
    let usual = Rules::new(Shape::Line);
    let number = |name, default: f32, (low, high), about| {
        Param::new(name, Form::Number, about).default(default).range(low, high)
    };
    let shape = "A shape's name, or slots in the order in which they are filled. Members for whom no \
                 slot is listed form ranks behind.";
    let files = "The most members side by side. By default a column has 2, and a square as many as \
                 it has ranks.";
    let roles = "Roles from front to back. Members with any other role, or none, come last.";
    let pace =
        "The share of the slowest member's top speed to march at. The rest is for catching up.";
    let straggle = "The leader stands still for a member that is this many meters from its slot, and \
                    slows from a quarter of that.";
    let patience = "The seconds that the leader waits for a member that does not move. It waits four \
                    times as long for one that does.";
    let clearance = "The radius of the mesh that the leader should walk. By default half the shape's \
                     width.";
    let params = [
        Param::new("version", Form::Whole, "The format's version.").default(1).at_least(1.0),
        Param::new("about", Form::Text, "What it is for, for people.").optional(),
        Param::new("shape", Form::Word(SHAPES).or(Form::Group("slot").list()), shape),
        Param::new("files", Form::Whole, files)
            .optional()
            .range(1.0, Formation::MOST_MEMBERS as f32),
        number("spacing", usual.spacing, SPACINGS, "The meters between files."),
        number("depth", usual.depth, SPACINGS, "The meters between ranks."),
        Param::new("roles", Form::Text.list(), roles).optional(),
        number("pace", usual.pace, PACES, pace),
        number("straggle", usual.straggle, STRAGGLES, straggle),
        number("patience", usual.patience, (0.0, MOST), patience),
        Param::new("clearance", Form::Number, clearance).optional().range(0.0, MOST),
        Param::new(
            "avoidance",
            Form::Group("avoidance by phase"),
            "Whether members avoid each other.",
        )
        .optional(),
    ];
    Group::new("formation", "A shape for a leader's members, and how they march in it.", params)
}

fn slot() -> Group {
    let at =
        "[right, back]: the meters to the leader's right, and behind it. Either may be negative.";
    let params = [
        Param::new("at", Form::Numbers(2), at),
        Param::new("role", Form::Text, "The role that has first call on it.").optional(),
    ];
    Group::new("slot", "A place in a formation.", params).or(Form::Numbers(2))
}

fn avoidance() -> Group {
    let usual = Rules::new(Shape::Line);
    let params = [
        Param::new("march", Form::Flag, "On the march.").default(usual.avoids_on_march),
        Param::new("fight", Form::Flag, "In a fight.").default(usual.avoids_in_fight),
    ];
    let about = "Whether the members of one company avoid each other. They always avoid others.";
    Group::new("avoidance by phase", about, params)
}

pub(super) fn read_object(reading: &mut Reading<'_>, json: &Json) -> Option<Formation> {
    reading.check_version(json, VERSION).then_some(())?;
    let (grammar, phases) = (formation(), avoidance());
    let fields = reading.fields(json, &grammar)?;
    let shape = fields.given("shape").and_then(|json| read_shape(reading, json));
    let mut roles = read_roles(reading, &fields);
    let blank = Json::object();
    let avoidance = reading.fields(fields.given("avoidance").unwrap_or(&blank), &phases)?;
    if let Some(Shape::Slots(slots)) = &shape {
        for role in slots.iter().filter_map(|&(_, role)| role) {
            if !roles.contains(&role) {
                roles.push(role);
            }
        }
    }
    Some(Formation(Arc::new(Rules {
        shape: shape?,
        files: fields.number("files").map(|files| files as u32),
        spacing: fields.number("spacing")?,
        depth: fields.number("depth")?,
        roles,
        pace: fields.number("pace")?,
        straggle: fields.number("straggle")?,
        patience: fields.number("patience")?,
        clearance: fields.number("clearance"),
        avoids_on_march: avoidance.flag("march"),
        avoids_in_fight: avoidance.flag("fight"),
    })))
}

fn read_roles(reading: &mut Reading<'_>, fields: &Fields<'_>) -> Vec<Name> {
    let mut roles = Vec::new();
    for json in fields.items("roles") {
        match json.text().map(Name::new) {
            Some(role) if roles.contains(&role) => {
                reading.fault(json, Error::invalid(format!("the role {role:?} is listed twice")));
            }
            role => roles.extend(role),
        }
    }
    roles
}

fn read_shape(reading: &mut Reading<'_>, json: &Json) -> Option<Shape> {
    match json.text() {
        Some("line") => Some(Shape::Line),
        Some("column") => Some(Shape::Column),
        Some("wedge") => Some(Shape::Wedge),
        Some("square") => Some(Shape::Square),
        Some(word) => reading.fail(json, Error::unknown("shape", word, SHAPES.iter().copied())),
        None => read_slots(reading, json).map(Shape::Slots),
    }
}

fn read_slots(reading: &mut Reading<'_>, list: &Json) -> Option<Vec<(Vec2, Option<Name>)>> {
    if list.items().is_empty() {
        let error = Error::invalid("the shape has no slots");
        return reading.fail(list, error.with_help("list some, as in [[-1, 1], [1, 1]]"));
    } else if list.items().len() > Formation::MOST_MEMBERS as usize {
        let message = format!("a shape has at most {} slots", Formation::MOST_MEMBERS);
        return reading.fail(list, Error::new(ErrorKind::TooLarge, message));
    }
    let (grammar, mut slots) = (slot(), Vec::<(Vec2, _)>::new());
    for json in list.items() {
        let Some((at, role)) = read_slot(reading, json, &grammar) else { continue };
        let fault = if at.abs().max_element() > MOST {
            format!("the slot is more than {MOST} meters from the leader")
        } else if at.length() < SAME_SLOT {
            "the slot is where the leader stands".to_owned()
        } else if slots.iter().any(|(other, _)| other.distance(at) < SAME_SLOT) {
            format!("an earlier slot is at {at} too")
        } else {
            slots.push((at, role));
            continue;
        };
        reading.fault(json, Error::invalid(fault));
    }
    (slots.len() == list.items().len()).then_some(slots)
}

fn read_slot(
    reading: &mut Reading<'_>,
    json: &Json,
    grammar: &Group,
) -> Option<(Vec2, Option<Name>)> {
    if let Data::Object(_) = json.data {
        let fields = reading.fields(json, grammar)?;
        return Some((fields.get("at")?.numbers()?.into(), fields.text("role").map(Name::new)));
    }
    match json.numbers() {
        Some(at) => Some((at.into(), None)),
        None => reading.expected(json, "a slot, such as [-1, 2] or {\"at\": [-1, 2]}"),
    }
}
