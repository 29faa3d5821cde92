//! A generator as it was read.

use wits_core::asset::{Json, Reading};
use wits_core::{Error, ErrorKind, Name};

use super::parameter::{Number, Place, Points, Scope, Values};
use super::shape::Shape;
use super::{Query, grammar};

#[derive(Debug)]
pub(super) struct Generator {
    pub(super) label: String,
    pub(super) source: Source,
    pub(super) around: Place,
    pub(super) toward: Place,
    pub(super) projection: Projection,
}

#[derive(Debug)]
pub(super) enum Source {
    Shape(Shape<Number>),
    Mesh { radius: Number, count: Number },
    Agents { radius: Number, count: Number, group: Option<Name> },
    Points(Points),
    Host(Name, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Projection {
    None,
    MeshRange,
    Within(f32),
}

impl Generator {
    pub(super) fn read(
        reading: &mut Reading<'_>,
        json: &Json,
        scope: &Scope,
        host: &[&str],
    ) -> Option<Self> {
        let grammar = grammar::generator();
        let fields = reading.fields(json, &grammar)?;
        let mut values = Values { reading, scope, fields: &fields };
        let (around, toward, label) =
            (values.place("around"), values.place("toward"), values.label());
        let (radius, count) = (values.number("radius"), values.count("count"));
        let rings = values.count(if fields.term() == "sphere" { "shells" } else { "rings" });
        let source = match fields.term() {
            "ring" | "donut" => Source::Shape(Shape::Rings {
                radius,
                inner: values.optional("inner"),
                rings,
                count,
            }),
            "grid" => Source::Shape(Shape::Grid { radius, spacing: values.number("spacing") }),
            "cone" => {
                Source::Shape(Shape::Cone { radius, angle: values.number("angle"), rings, count })
            }
            "sphere" => Source::Shape(Shape::Sphere { radius, shells: rings, count }),
            "navmesh" => Source::Mesh { radius, count },
            "agents" => {
                Source::Agents { radius, count, group: fields.text("group").map(Name::new) }
            }
            "points" => Source::Points(values.points("list")?),
            _ => {
                values.host_name("host generator", host).map(|(name, at)| Source::Host(name, at))?
            }
        };
        if let Err(error) = source.check() {
            reading.fault(json, error);
        }
        let projection = match (fields.number("project"), fields.flag("project")) {
            (Some(meters), _) => Projection::Within(meters),
            (None, true) => Projection::MeshRange,
            (None, false) => Projection::None,
        };
        Some(Self { label, source, around, toward, projection })
    }
}

impl Source {
    /// Checks what is known before there are arguments.
    fn check(&self) -> Result<(), Error> {
        let constant = |number| if let Number::Constant(it) = number { Some(it) } else { None };
        match self {
            Self::Points(Points::Constant(list)) => check_count(list.points().len() as u64),
            Self::Shape(shape) => match shape.with(constant) {
                Some(Shape::Rings { radius, inner: Some(inner), .. }) if inner > radius => Err(
                    Error::invalid(format!("inner is {inner}, but the donut's radius is {radius}")),
                ),
                shape => shape.map_or(Ok(()), |shape| check_count(shape.count())),
            },
            _ => Ok(()),
        }
    }
}

/// Refuses more points than a query may have.
pub(super) fn check_count(count: u64) -> Result<(), Error> {
    let most = Query::MOST_POINTS;
    if count <= most.into() {
        return Ok(());
    }
    let message = format!("the generator makes {count} points, but a query may have {most}");
    Err(Error::new(ErrorKind::TooLarge, message)
        .with_help("space them wider, or cover less ground"))
}
