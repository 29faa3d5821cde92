//! What may be written in a query.

use wits_core::Kind;
use wits_core::asset::{Form, Group, Param, Term};
use wits_decide::{Combine, Response};

use super::Query;

/// The greatest length in a query, in meters.
pub(super) const FARTHEST: f32 = 1e6;

const KINDS: &[&str] = &["flag", "number", "point", "agent", "place", "name", "points", "any"];

impl Query {
    /// What may be written in a query: the groups `query`, which is a whole file, `generator`,
    /// `test` and `query parameter`. They refer to [`wits_decide::Curve::grammar`].
    pub fn grammar() -> Vec<Group> {
        vec![query(), generator(), test(), parameter()]
    }
}

fn meters(name: &'static str, about: &'static str) -> Param {
    Param::value(name, Kind::Number, about).range(0.0, FARTHEST)
}

fn count(name: &'static str, default: u32, about: &'static str) -> Param {
    Param::value(name, Kind::Number, about).range(1.0, Query::MOST_POINTS as f32).default(default)
}

fn place(name: &'static str, about: &'static str) -> Param {
    Param::value(name, Kind::Place, about)
}

fn flag(name: &'static str, about: &'static str) -> Param {
    Param::new(name, Form::Flag, about).default(false)
}

pub(super) fn query() -> Group {
    let about = "Finds a place: a generator makes points, tests reject and score them, and the \
                 best is picked. A place is \"self\", [x, y, z] or a \"$parameter\".";
    let pick = "The best point, a random one among the best, or all that pass, best first.";
    let tolerance = "For \"random\": the share of the best score that a point may fall short by.";
    let claim = "Claims the answer for the asker with this radius, and passes over the spots that \
                 others have claimed.";
    let fallback = "The query to try if no point is left. It has the same arguments.";
    let parameters = "What the asker supplies, by name. Each is used as \"$name\".";
    let params = [
        Param::new("version", Form::Whole, "The format's version.").default(1).at_least(1.0),
        Param::new("about", Form::Text, "What it is for, for people.").optional(),
        Param::new("parameters", Form::Group("query parameter").map(), parameters).optional(),
        Param::new("generate", Form::Group("generator"), "What makes the points."),
        Param::new("tests", Form::Group("test").list(), "What rejects and scores them.").optional(),
        Combine::param(),
        Param::new("pick", Form::Word(&["best", "random", "all"]), pick).default("best"),
        Param::new("tolerance", Form::Number, tolerance).default(0.25).range(0.0, 1.0),
        meters("claim", claim).optional(),
        Param::new("fallback", Form::File.or(Form::Group("query")), fallback).optional(),
    ];
    Group::new("query", about, params)
}

pub(super) fn parameter() -> Group {
    let about =
        "What an asker supplies to a query: a type's name, a default, or both in an object.";
    let params = [
        Param::new("type", Form::Word(KINDS), "Its type, if not that of its default.").optional(),
        Param::value("default", Kind::Any, "Its value if the asker gives none.").optional(),
        Param::new("about", Form::Text, "What it means, for people.").optional(),
    ];
    let shorthands =
        [Form::Word(KINDS), Form::Flag, Form::Number, Form::Numbers(3), Form::Numbers(3).list()];
    shorthands.into_iter().fold(Group::new("query parameter", about, params), Group::or)
}

pub(super) fn generator() -> Group {
    let term = |name, about| Term::new("Generators", name, about);
    let radius = |about| meters("radius", about);
    let project = "Moves each point to the nearest ground, and drops those with none near. A \
                   number is how far sideways it may move; true is the mesh's own range.";
    let common = [
        place("around", "The center.").default("self"),
        place("toward", "Where ahead is. \"self\" is the asker's facing.").default("self"),
        Param::new("project", Form::Flag.or(Form::Number), project)
            .default(false)
            .range(0.0, FARTHEST),
    ];
    Group::new("generator", "Makes a query's points, in a fixed order.", common).terms([
        term("ring", "Points on a circle, clockwise from straight ahead.")
            .param(radius("The circle's radius."))
            .param(count("count", 8, "The number of points.")),
        term("donut", "Evenly spaced rings, the innermost first.")
            .param(radius("The outermost ring's radius."))
            .param(meters("inner", "The innermost's, if not the gap between rings.").optional())
            .param(count("rings", 3, "The number of rings."))
            .param(count("count", 8, "The points on each.")),
        term("grid", "A square of points, in rows from back to front, each from left to right.")
            .param(radius("How far it reaches to each side."))
            .param(meters("spacing", "The gap between points.").range(0.001, FARTHEST).default(1)),
        term("cone", "Arcs ahead, the nearest first, each from left to right.")
            .param(radius("How far the last arc is."))
            .param(meters("angle", "Its whole width, in degrees.").range(0.0, 360.0).default(90))
            .param(count("rings", 3, "The number of arcs."))
            .param(count("count", 5, "The points on each.")),
        term("sphere", "Points spread evenly over a sphere, from ahead to behind.")
            .param(radius("The sphere's radius."))
            .param(count("shells", 1, "The number of evenly spaced spheres, the innermost first."))
            .param(count("count", 32, "The points on each.")),
        term(
            "navmesh",
            "Random points on the ground that is joined to the center within a circle.",
        )
        .param(radius("The circle's radius."))
        .param(count("count", 16, "The number of points.")),
        term("agents", "The other bodies that the asker knows of, the nearest first.")
            .param(radius("How far from the center they may be."))
            .param(Param::new("group", Form::Text, "Only those of this group.").optional())
            .param(count("count", 64, "The most to take.")),
        term("points", "The points of a list.").param(Param::value(
            "list",
            Kind::Points,
            "The points, in the world's coordinates.",
        )),
        term("host", "The points or agents that the game supplies.").param(Param::new(
            "name",
            Form::Text,
            "The name that the game gave the generator.",
        )),
    ])
}

pub(super) fn test() -> Group {
    let term = |name, about| Term::new("Tests", name, about);
    let limit = |name, about| Param::value(name, Kind::Number, about).optional();
    let from = || place("from", "Where the way starts.").default("self");
    let flat = || flag("flat", "Measures as seen from above.");
    let [_, curve, weight] = Response::params();
    let range = "The values that map to 0 and to 1. Without it, yes and no map to 1 and 0, an \
                 angle spans 0 to 180, and any other value spans the points that pass.";
    let prefer = "Which values score best, where there is no range: by default low for distance, \
                  direction and path_cost, and high for the others.";
    let common = [
        Param::new("is", Form::Flag, "Rejects a point unless the answer is this.").optional(),
        limit("at_least", "Rejects a point whose value is lower."),
        limit("at_most", "Rejects a point whose value is higher."),
        Param::new("range", Form::Numbers(2), range).optional(),
        Param::new("prefer", Form::Word(&["low", "high"]), prefer).optional(),
        curve,
        weight,
    ];
    let about = "Measures each point of a query. With \"is\", \"at_least\" or \"at_most\" it \
                 rejects, and with \"range\", \"prefer\", \"curve\" or \"weight\" it scores; it may \
                 do both. With none of them, a yes-or-no test rejects on no, and any other scores.";
    let cost = "The work of testing one point, in units of 40 ns. Cheaper tests run first.";
    Group::new("test", about, common).terms([
        term("distance", "The meters to a place, in a straight line.")
            .param(place("to", "The place.").default("self"))
            .param(flat()),
        term("direction", "The degrees between the way to the point and the way to a place.")
            .param(place("toward", "The place. \"self\" is the asker's facing.").default("self"))
            .param(from())
            .param(flat()),
        term("compass", "Whether the point is in one of some directions from the asker. It runs after the other tests, so that a trace tells what is only not allowed from what is blocked.")
            .param(Param::value("allowed", Kind::Name, "Any of n, ne, e, se, s, sw, w and nw, such as \"s sw se\". North is the way that the asker faces.")),
        term("line_of_sight", "Whether nothing solid is between the point and a place.")
            .param(place("to", "The place.").default("self"))
            .param(meters("height", "How far above the point the line starts.").default(1.6))
            .param(meters("target_height", "How far above the place it ends.").default(1.6)),
        term("cover", "Whether something near the point hides the asker's middle and both sides.")
            .param(place("threat", "What to hide from."))
            .param(meters("within", "How near the cover must be.").default(3))
            .param(meters("height", "The height to hide above the point.").default(1))
            .param(meters("threat_height", "The height of the threat's eyes.").default(1.6)),
        term("room", "Whether a sphere at the point touches nothing solid, not even ground.")
            .param(meters("radius", "Its radius, if not the asker's.").optional())
            .param(meters("height", "How far above the point its center is.").default(0)),
        term("on_mesh", "Whether the point has ground that the asker may use.")
            .param(meters("within", "How far sideways the ground may be.").default(0.1)),
        term("walkable", "Whether the point can be walked to in a straight line.").param(from()),
        term("path_exists", "Whether any path leads to the point.").param(from()),
        term("path_cost", "The cost of the best path to the point. With none, it has no value.")
            .param(from())
            .param(flag("back", "Takes the path from the point to the place.")),
        term("free", "Whether the asker would touch no other known body at the point.")
            .param(meters("margin", "The gap to keep.").default(0))
            .param(flag("on_the_way", "Nor run into one on the straight way there.")),
        term("influence", "An influence layer's value at the point.")
            .param(Param::new("layer", Form::Text, "The layer's name."))
            .param(meters("radius", "Sums the cells within this distance instead.").optional()),
        term("host", "A number that the game supplies, with 1 for yes and 0 for no.")
            .param(Param::new("name", Form::Text, "The name that the game gave the test."))
            .param(Param::new("work", Form::Whole, cost).default(10).range(1.0, 1e6)),
    ])
}
