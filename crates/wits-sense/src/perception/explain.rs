//! Tells a trace what has changed in what agents sense. It only reads, and casts no ray.

use wits_core::trace::{
    self, Appearance, Awareness, AwarenessStage, Known, KnownNoise, Lapse, Pose, Record, Sensor,
    Trace,
};
use wits_core::{AgentId, Name};

use super::cone::rim_of;
use super::observer::{Now, Observer};

use super::relations::Relations;
use super::sight::{Glimpse, Stage};
use super::{Contact, HeardNoise, Perception, Presence, Relation, Senses};

/// Awareness is recorded anew when its last record and rate are this far off.
const AWARENESS_ERROR: f32 = 0.02;

/// How far a rotation moves when it is taken to unit length anew.
const ROUNDING: f32 = 1e-6;

/// What a trace has been told, by id. `None` stands for nothing yet.
type Told<T> = Vec<(AgentId, Option<T>)>;

/// It is kept with the trace, so after a restore the trace is told of what that changed.
#[derive(Default)]
struct Account {
    next_tick: u64,
    relations: Relations,
    bodies: Told<Appearance>,
    /// Whether each of those is as the trace's poses and sensors say.
    are_usual: bool,
    observers: Told<Chapter>,
}

#[derive(Default)]
struct Chapter {
    senses: Option<(Option<Name>, Senses)>,
    noises: Vec<HeardNoise>,
    contacts: Told<Contact>,
    /// Each with its tick.
    glimpses: Told<(u64, Awareness)>,
}

/// The tick being told of.
#[derive(Clone, Copy)]
struct Telling<'a> {
    now: Now<'a>,
    /// Whether the last records no longer say how old things are, or who is ignored.
    is_anew: bool,
}

impl Perception {
    /// Says that the next step has the bodies of the last one, with the same teams and visibility, at the
    /// poses that its trace was last given. That spares comparing them.
    #[doc(hidden)]
    pub fn vouch_for_bodies(&mut self) {
        self.scratch.is_vouched_for = true;
    }

    pub(super) fn explain(&self, trace: &mut Trace) {
        let now =
            Now { tick: self.tick, rate: self.settings.tick_rate, relations: &self.relations };
        trace.with_memo(|account: &mut Account, trace| {
            let is_anew = account.next_tick != now.tick || account.relations != self.relations;
            if is_anew {
                account.relations.clone_from(&self.relations);
            }
            account.next_tick = now.tick.saturating_add(1);
            let may_skip = !is_anew && self.scratch.is_unedited;
            let is_known = may_skip
                && account.are_usual
                && self.scratch.is_vouched_for
                && self.scratch.rays.iter().all(Option::is_none);
            if !is_known || cfg!(debug_assertions) {
                let before = trace.records().len();
                self.tell_bodies(&mut account.bodies, trace);
                let is_usual = |it: &Appearance| it.pose.is_none() && it.rays.is_none();
                account.are_usual =
                    account.bodies.iter().all(|(_, told)| told.as_ref().is_some_and(is_usual));
                debug_assert!(
                    !is_known || trace.records().len() == before,
                    "a body was wrongly vouched for"
                );
            }
            let observers =
                self.observers.iter().zip(&self.scratch.is_calm).map(|it| (it.0.id, it));
            compare(&mut account.observers, observers, |agent, told, observer| {
                let observer = observer.filter(|_| trace.follows(agent));
                if let (Some(Chapter { senses: Some((team, _)), .. }), Some((now, true))) =
                    (&*told, observer)
                    && may_skip
                    && *team == now.team
                {
                    return;
                }
                let observer = observer.map(|(observer, _)| observer);
                if observer.is_some() || told.is_some() {
                    let telling = Telling { now, is_anew };
                    told.get_or_insert_default().update(agent, observer, telling, trace);
                    told.take_if(|_| observer.is_none());
                }
            });
        });
    }

    fn tell_bodies(&self, told: &mut Told<Appearance>, trace: &mut Trace) {
        let (crowd, rays) = (&self.scratch.crowd, &self.scratch.rays);
        let is_wanted = self.observers.iter().any(|observer| trace.follows(observer.id));
        let bodies = if is_wanted { &crowd.bodies[..] } else { &[] };
        let bodies = bodies.iter().zip(0..).map(|(body, index)| (body.id, (body, index)));
        compare(told, bodies, |agent, told, body| {
            let Some((body, index)) = body else {
                return trace.push(Record::Lapsed(agent, Lapse::Appearance));
            };
            let place = crowd.observer_of(index).filter(|_| trace.follows(agent));
            let rays = place.and_then(|place| rays[place].clone());
            let Presence { team, visibility, position, velocity, rotation, .. } = *body;
            let is_as_left = trace.last_pose(agent).is_some_and(|last| {
                (last.position, last.velocity) == (position, velocity)
                    && last.rotation.abs_diff_eq(rotation, ROUNDING)
            });
            let pose = (!is_as_left).then(|| Pose::new(agent, position, velocity, rotation));
            let appearance = Appearance { agent, pose, team, visibility, rays };
            if told.as_ref() != Some(&appearance) {
                trace.push(Record::Appearance(told.insert(appearance).clone()));
            }
        });
    }
}

impl Chapter {
    /// With no observer, it takes back all that was told.
    fn update(
        &mut self,
        agent: AgentId,
        observer: Option<&Observer>,
        telling: Telling<'_>,
        trace: &mut Trace,
    ) {
        match observer {
            Some(observer) => self.update_sensor(observer, telling, trace),
            None => trace.push(Record::Lapsed(agent, Lapse::Sensor)),
        }
        let contacts = observer.map_or(&[][..], |observer| &observer.contacts).iter();
        compare(&mut self.contacts, contacts.map(|it| (it.id, it)), |other, told, contact| {
            let Some(contact) = contact else {
                return trace.push(Record::Lapsed(agent, Lapse::Contact(other)));
            };
            if telling.is_anew || told.as_ref().is_none_or(|told| is_news(told, contact)) {
                let known = known(told.insert(*contact));
                trace.push(Record::Contact(trace::Contact { agent, known }));
            }
        });
        let glimpses = observer.map_or(&[][..], |observer| &observer.glimpses).iter();
        let glimpses = glimpses.filter(|it| it.stage != Stage::Seen).map(|it| (it.fix.id, it));
        compare(&mut self.glimpses, glimpses, |other, told, glimpse| {
            let stage = AwarenessStage::Over;
            let over = Awareness { agent, other, stage, level: 0.0, rate: 0.0 };
            let news = match glimpse.zip(observer) {
                Some((glimpse, observer)) => observer.awareness_news(glimpse, *told, telling),
                None => Some(over),
            };
            if let Some(news) = news {
                *told = Some((telling.now.tick, news));
                trace.push(Record::Awareness(news));
            }
        });
    }

    fn update_sensor(&mut self, observer: &Observer, telling: Telling<'_>, trace: &mut Trace) {
        let gist = |noise: &HeardNoise| (noise.made_at, noise.kind, noise.source, noise.position);
        let senses = Some((observer.team, observer.senses));
        let has_noises = self.noises.iter().map(gist).eq(observer.noises.iter().map(gist));
        if telling.is_anew || self.senses != senses || !has_noises {
            self.senses = senses;
            self.noises.clone_from(&observer.noises);
            trace.push(Record::Sensor(observer.sensor(telling.now)));
        }
    }
}

impl Observer {
    fn sensor(&self, now: Now<'_>) -> Sensor {
        let senses = &self.senses;
        let notices =
            senses.notices(if self.team.is_some() { Relation::Hostile } else { Relation::Neutral });
        let teams = [None, self.team].into_iter().chain(now.relations.teams().map(Some));
        let (since_look, look_interval) = self.look_phase(now);
        Sensor {
            agent: self.id,
            look_interval,
            since_look,
            sight_range: senses.sight_range,
            lose_sight_range: senses.keeping_range(),
            field_of_view: senses.field_of_view,
            rim: rim_of(senses),
            near_radius: senses.near_radius,
            eye_height: senses.eye_height,
            memory_time: senses.memory_time,
            tick_rate: now.rate,
            notices,
            exceptions: teams.filter(|&team| self.notices(team, now) != notices).collect(),
            noises: self.noises.iter().map(known_noise).collect(),
        }
    }

    /// A record for a glimpse, unless the last one still foretells it.
    fn awareness_news(
        &self,
        glimpse: &Glimpse,
        told: Option<(u64, Awareness)>,
        Telling { now, is_anew }: Telling<'_>,
    ) -> Option<Awareness> {
        let (stage, mut rate) = match glimpse.stage {
            Stage::Reacting(_) => (AwarenessStage::Reacting, 0.0),
            _ if glimpse.is_in_view => (AwarenessStage::Building, 0.0),
            _ => (AwarenessStage::Draining, -now.rate.seconds_per_tick() / self.senses.calm_time),
        };
        let level = glimpse.awareness;
        if let Some((tick, told)) = told.filter(|(_, told)| told.stage == stage && !is_anew) {
            let (ticks, is_building) =
                ((now.tick - tick) as f32, stage == AwarenessStage::Building);
            // Between two rays awareness stands still, and then catches up.
            let is_waiting = is_building && glimpse.fix.tick != now.tick;
            if is_waiting || (told.level + told.rate * ticks - level).abs() <= AWARENESS_ERROR {
                return None;
            } else if is_building {
                rate = (level - told.level) / ticks;
            }
        }
        Some(Awareness { agent: self.id, other: glimpse.fix.id, stage, level, rate })
    }
}

/// Visits each id that was told of or is there now, with what was told and what is there. Both are
/// sorted by id, and what is no longer there is dropped.
fn compare<T, N>(
    told: &mut Told<T>,
    present: impl Iterator<Item = (AgentId, N)>,
    mut visit: impl FnMut(AgentId, &mut Option<T>, Option<N>),
) {
    let (mut at, mut has_gaps) = (0, false);
    for next in present.map(Some).chain([None]) {
        let is_gone = |id: AgentId| next.as_ref().is_none_or(|(next, _)| id < *next);
        while let Some((id, gone)) = told.get_mut(at).filter(|(id, _)| is_gone(*id)) {
            visit(*id, gone, None);
            (*gone, at, has_gaps) = (None, at + 1, true);
        }
        let Some((id, new)) = next else { break };
        if told.get(at).is_none_or(|(known, _)| *known != id) {
            told.insert(at, (id, None));
        }
        visit(id, &mut told[at].1, Some(new));
        at += 1;
    }
    if has_gaps {
        told.retain(|(_, told)| told.is_some());
    }
}

/// Where a seen body is, and how a memory ages, need not be told.
fn is_news(told: &Contact, contact: &Contact) -> bool {
    let gist = |it: &Contact| (it.relation, it.sense, it.is_visible);
    gist(told) != gist(contact)
        || !contact.is_visible
            && (told.sensed_at, told.position) != (contact.sensed_at, contact.position)
}

fn known(contact: &Contact) -> Known {
    let Contact { id, is_visible, position, velocity, age, confidence, .. } = *contact;
    let (relation, sense) = (contact.relation.name().into(), contact.sense.name().into());
    Known { id, relation, sense, is_visible, position, velocity, age, confidence }
}

fn known_noise(noise: &HeardNoise) -> KnownNoise {
    let HeardNoise { kind, source, position, age, strength, .. } = *noise;
    KnownNoise { kind, source, position, age, strength }
}
