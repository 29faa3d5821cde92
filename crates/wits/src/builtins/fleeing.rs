//! Running away.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Value, Vec3};
use wits_decide::{Act, Action, Ending, Host, Registry, Status};
use wits_sense::{Contact, HostCall, QueryHost, Relation, Spot};

use super::inquiry::Inquiry;
use super::looking::angle_to;
use super::patrol::gap_to_segment;
use super::stock::{FLEE, ask_where};
use super::{amount, pace, place};
use crate::{ActWorld, AgentView, AskWorld};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let about = "Runs from a threat and from every enemy that it knows of, and looks back now and then. It \
                 succeeds when a look back shows that all are far enough, or when it has forgotten them. It \
                 fails when it is cornered.";
    registry
        .action::<Flee>("flee")
        .about(about)
        .param(place("from", "The threat."))
        .param(amount("distance", 15.0, "How far is far enough, in meters."))
        .param(pace(1.0));
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Flee {
    inquiry: Inquiry,
    spot: Option<Vec3>,
    /// The action's age when it last chose a spot, and when it last saw what was behind it.
    chose_at: f32,
    looked_at: f32,
}

impl<H: Host> Action<H> for Flee {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        /// The threats move, so the way is chosen again after so many seconds.
        const PATIENCE: f32 = 1.0;
        /// A spot must be so many meters farther from them to be worth running to.
        const LEAST_GAIN: f32 = 0.5;
        let Some(body) = act.body() else { return Status::Succeeded };
        let (distance, pace, from) =
            (act.number("distance"), act.number("pace"), act.value("from"));
        let threats = Threats { body, from, place: act.locate(from) };
        let gap = threats.gap(body.position());
        let is_far = gap >= distance && threats.predicted_gap() >= distance;
        if self.look_back(act, &threats, is_far) && is_far {
            return Status::Succeeded;
        }
        self.spot.take_if(|spot| act.walk(*spot, 1.0, pace) != Status::Running);
        let is_due = self.spot.is_none() || act.elapsed() - self.chose_at >= PATIENCE;
        if self.inquiry.is_under_way() || is_due && !is_far {
            let question = (&FLEE, body.position(), distance);
            match ask_where(&mut self.inquiry, game, act, question, Some(&threats), CORNERED) {
                Ok(better) if threats.gap(better) >= gap + LEAST_GAIN => {
                    (self.spot, self.chose_at) = (Some(better), act.elapsed());
                    act.walk(better, 1.0, pace);
                }
                Ok(_) if gap >= distance => return Status::Succeeded,
                Ok(_) => return act.fail(CORNERED),
                Err(status) => return status,
            }
        }
        Status::Running
    }

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, _: Ending) {
        self.inquiry.cancel(act);
    }
}

const CORNERED: &str = "it is cornered";

impl Flee {
    /// Looks toward the pursuer if that is due. Gives whether it now knows all that a look can tell.
    fn look_back<H: Host>(
        &mut self,
        act: &mut Act<'_, H>,
        threats: &Threats<'_>,
        is_far: bool,
    ) -> bool {
        /// The seconds between two looks, and those after which it gives one up.
        const INTERVAL: f32 = 2.0;
        const LONGEST: f32 = 3.0;
        /// In degrees.
        const NEAR_ENOUGH: f32 = 10.0;
        let (body, since) = (&threats.body, act.elapsed() - self.looked_at);
        let is_done = threats.pursuer().filter(|it| !it.is_visible).is_none_or(|pursuer| {
            let is_due = is_far || since >= INTERVAL;
            let is_empty =
                angle_to(body, pursuer.position) <= NEAR_ENOUGH && body.glimpses().next().is_none();
            if is_due {
                act.look_at(pursuer.position);
            }
            is_due && is_empty || since >= INTERVAL + LONGEST
        });
        if is_done {
            self.looked_at = act.elapsed();
        }
        is_done
    }
}

/// What an agent flees from: the threat that was named, and every enemy that it knows of.
struct Threats<'a> {
    body: AgentView<'a>,
    from: &'a Value,
    place: Option<Vec3>,
}

impl Threats<'_> {
    fn contacts(&self) -> impl Iterator<Item = &Contact> {
        let is_threat =
            |it: &&Contact| it.relation == Relation::Hostile || Some(it.id) == self.from.agent();
        self.body.contacts().iter().filter(is_threat)
    }

    fn least(&self, measure: impl Fn(Vec3) -> f32) -> f32 {
        let places = self.contacts().map(|contact| contact.position).chain(self.place);
        places.map(measure).fold(f32::INFINITY, f32::min)
    }

    fn gap(&self, point: Vec3) -> f32 {
        self.least(|threat| threat.distance(point))
    }

    /// How near the nearest would be by now, had they kept going.
    fn predicted_gap(&self) -> f32 {
        const SECONDS: f32 = 3.0;
        let gap = |it: &Contact| it.predicted_position(SECONDS).distance(self.body.position());
        self.contacts().map(gap).fold(f32::INFINITY, f32::min)
    }

    /// The one that was named, or else the nearest.
    fn pursuer(&self) -> Option<&Contact> {
        let gap = |it: &Contact| it.position.distance(self.body.position());
        let named = self.from.agent().and_then(|id| self.body.contact(id));
        named.or_else(|| self.contacts().min_by(|a, b| gap(a).total_cmp(&gap(b))))
    }
}

/// The tests of `flee.json`.
impl QueryHost for Threats<'_> {
    fn generate(&self, _: &HostCall<'_>, _: &mut dyn FnMut(Vec3, Option<AgentId>)) {}

    fn test(&self, call: &HostCall<'_>, spot: &Spot) -> Option<f32> {
        let (here, there) = (self.body.position(), spot.position);
        let value = match call.name.as_str() {
            "gap" => self.gap(there),
            "berth" => self.least(|threat| {
                gap_to_segment(threat, here, there) / threat.distance(here).max(0.01)
            }),
            _ => self.body.velocity().normalize_or_zero().dot((there - here).normalize_or_zero()),
        };
        Some(value).filter(|value| value.is_finite())
    }
}
