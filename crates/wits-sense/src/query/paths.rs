//! The searches behind a query's path tests.

use std::task::Poll;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use wits_nav::{Filter, GoalField, Link, Path, PathRequest, PathSearch, PathStatus};

use super::Spot;
use super::measure::{Measure, Scene};
use super::parameter::Place;

/// The search of the test that is running.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Paths {
    /// Spreads from the test's place, and serves all of its points.
    field: GoalField,
    /// A field finds the ways to its place. Where a one-way link makes those differ from the ways
    /// from it, each point has a search of its own.
    single: PathSearch,
    using: Option<Search>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Search {
    Field,
    Single,
}

/// A search that is not in use is only room to work in, and holds whatever an earlier run left.
impl Serialize for Paths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields =
            serializer.serialize_struct("Paths", 1 + usize::from(self.using.is_some()))?;
        fields.serialize_field("using", &self.using)?;
        match self.using {
            Some(Search::Field) => fields.serialize_field("field", &self.field)?,
            Some(Search::Single) => fields.serialize_field("single", &self.single)?,
            None => {}
        }
        fields.end()
    }
}

impl Paths {
    /// Call between two tests.
    pub(super) fn reset(&mut self) {
        self.using = None;
    }

    /// Works on a point's value, by a search if the test needs one, and takes that from the budget.
    pub(super) fn measure(
        &mut self,
        scene: &Scene<'_>,
        measure: &Measure,
        spot: &Spot,
        budget: &mut u32,
    ) -> Poll<Option<f32>> {
        match *measure {
            Measure::PathCost { from, back } => self.cost(scene, from, spot, back, budget),
            // Islands know nothing of forbidden ground.
            Measure::PathExists { from } if *scene.world.filter != Filter::new() => {
                let cost = self.cost(scene, from, spot, false, budget);
                cost.map(|cost| scene.question.place(from).map(|_| cost.is_some().into()))
            }
            _ => {
                *budget = budget.saturating_sub(scene.work(measure));
                Poll::Ready(scene.measure(measure, spot).filter(|value| value.is_finite()))
            }
        }
    }

    fn cost(
        &mut self,
        scene: &Scene<'_>,
        place: Place,
        spot: &Spot,
        back: bool,
        budget: &mut u32,
    ) -> Poll<Option<f32>> {
        let (Some(mesh), Some(place), Some(point)) =
            (scene.world.mesh, scene.question.place(place), scene.footing(spot))
        else {
            *budget = budget.saturating_sub(5);
            self.using.take_if(|using| *using == Search::Single);
            return Poll::Ready(None);
        };
        let (point, filter) = (point.position(), scene.world.filter);
        let using = *self.using.get_or_insert_with(|| {
            if back || mesh.features::<Link>().all(|(_, link)| link.two_way || !link.enabled) {
                self.field.restart(place, filter.clone());
                Search::Field
            } else {
                self.single.restart(PathRequest::new(place, point).filter(filter.clone()));
                Search::Single
            }
        });
        let path = match using {
            Search::Field => self.field.advance(mesh, point, budget),
            Search::Single => self.single.advance(mesh, budget),
        };
        let cost_of = |path: &Path| (path.status() == PathStatus::Complete).then(|| path.cost());
        let Some(cost) = path.map(cost_of) else {
            *budget = 0;
            return Poll::Pending;
        };
        self.using.take_if(|using| *using == Search::Single);
        Poll::Ready(cost)
    }
}
