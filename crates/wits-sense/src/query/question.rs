//! An asker and its arguments, as they were when a run began.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Compass, Error, Name, Value, Vec3};

use super::grammar::FARTHEST;
use super::measure::Measure;
use super::parameter::{Directions, Number, Place, Points};
use super::test::Limits;
use super::{Asker, KnownBody, Query};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Question {
    pub(super) asker: AgentId,
    pub(super) position: Vec3,
    /// Has a length of 1.
    pub(super) facing: Vec3,
    pub(super) radius: f32,
    /// One for each parameter.
    arguments: Vec<(Name, Value)>,
    /// Where each of those is, if it is a place that the asker knows.
    places: Vec<Option<Vec3>>,
}

impl Default for Question {
    fn default() -> Self {
        let Asker { id, position, facing, radius, .. } =
            Asker::new(AgentId::from_bits(0), Vec3::ZERO);
        Self { asker: id, position, facing, radius, arguments: Vec::new(), places: Vec::new() }
    }
}

/// Whether sums and squares of a position stay finite.
pub(super) fn is_usable(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(1e15)).all()
}

impl Question {
    /// Takes up a new asker. After an error, nothing has changed.
    pub(super) fn set(&mut self, query: &Query, asker: &Asker<'_>) -> Result<(), Error> {
        let Asker { id, position, facing, radius, arguments } = *asker;
        if !(is_usable(position) && facing.is_finite() && (0.0..=FARTHEST).contains(&radius)) {
            let asker = format!("at {position}, facing {facing}, with the radius {radius}");
            return Err(Error::invalid(format!("an asker cannot be {asker}")));
        }
        let parameters = query.parameters();
        for (name, value) in arguments {
            let Some(parameter) = parameters.iter().find(|known| known.name == *name) else {
                let known = parameters.iter().map(|known| known.name.as_str());
                return Err(Error::unknown("parameter", name.as_str(), known));
            };
            let is_finite = value.number().is_none_or(f32::is_finite)
                && value.point().iter().chain(value.points()).all(|&point| is_usable(point));
            if !(parameter.kind.holds(value) && is_finite) {
                let wanted = if is_finite { parameter.kind.in_words() } else { "finite" };
                return Err(Error::invalid(format!("{name:?} must be {wanted}, but is {value}")));
            }
        }
        let given = |name| arguments.iter().find(|it| it.0 == name).map(|(_, value)| value);
        let values = parameters.iter().map(|it| (it.name, given(it.name).or(it.default.as_ref())));
        if let Some((name, _)) = values.clone().find(|(_, value)| value.is_none()) {
            return Err(Error::invalid(format!("the query needs the argument {name:?}")));
        }
        for test in query.0.stages.iter().flat_map(|stage| &stage.tests) {
            if let Measure::Compass(Directions::Parameter(index)) = test.measure
                && let Some(text) = given(parameters[index].name).and_then(Value::name)
            {
                Compass::list(text.as_str()).try_for_each(|it| it.map(drop))?;
            }
        }
        self.arguments.clear();
        self.arguments.extend(values.map(|(name, value)| (name, value.cloned().into())));
        self.places.clear();
        (self.asker, self.position, self.radius) = (id, position, radius);
        self.facing = facing.normalize_or(Vec3::NEG_Z);
        Ok(())
    }

    /// Fixes where the arguments are, so that every slice tests against the same places.
    pub(super) fn locate(&mut self, bodies: &[KnownBody]) {
        let place = |(_, value): &(Name, Value)| match *value {
            Value::Agent(agent) if agent == self.asker => Some(self.position),
            Value::Agent(agent) => bodies.iter().find(|it| it.id == agent).map(|it| it.position),
            _ => value.point(),
        };
        self.places.clear();
        self.places.extend(self.arguments.iter().map(|it| place(it).filter(|&it| is_usable(it))));
    }

    pub(super) fn asker(&self) -> Asker<'_> {
        let asker = Asker::new(self.asker, self.position).facing(self.facing);
        asker.radius(self.radius).arguments(&self.arguments)
    }

    pub(super) fn number(&self, number: Number) -> Option<f32> {
        match number {
            Number::Constant(number) => Some(number),
            Number::Parameter(index) => self.arguments.get(index)?.1.number(),
        }
    }

    /// A number that is a length or a count, kept within what a file could say.
    pub(super) fn size(&self, number: Number) -> Option<f32> {
        self.number(number).map(|size| size.clamp(0.0, FARTHEST))
    }

    pub(super) fn place(&self, place: Place) -> Option<Vec3> {
        match place {
            Place::Asker => Some(self.position),
            Place::Constant(point) => Some(point),
            Place::Parameter(index) => *self.places.get(index)?,
        }
    }

    pub(super) fn directions(&self, directions: Directions) -> Option<Name> {
        match directions {
            Directions::Constant(text) => Some(text),
            Directions::Parameter(index) => self.arguments.get(index)?.1.name(),
        }
    }

    /// The way from a position to a place, where the place `"self"` is the asker's facing.
    pub(super) fn heading(&self, from: Vec3, toward: Place) -> Option<Vec3> {
        if toward == Place::Asker { Some(self.facing) } else { Some(self.place(toward)? - from) }
    }

    pub(super) fn points<'a>(&'a self, points: &'a Points) -> &'a [Vec3] {
        match points {
            Points::Constant(list) => list.points(),
            Points::Parameter(index) => self.arguments.get(*index).map_or(&[], |it| it.1.points()),
        }
    }

    /// Whether a value is within limits. A limit whose argument is nothing does not apply.
    pub(super) fn allows(&self, limits: &Limits, value: f32) -> bool {
        let limit = |number: Option<Number>| self.number(number?);
        limits.is.is_none_or(|is| is == (value != 0.0))
            && limit(limits.at_least).is_none_or(|low| value >= low)
            && limit(limits.at_most).is_none_or(|high| value <= high)
    }
}
