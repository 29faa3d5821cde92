//! What an agent sees, remembers and has heard, and why it misses the rest.

use serde::Serialize;
use wits::Vec3;
use wits::trace::{Known, KnownNoise, Sensed, Unseen, UnseenReason};

use super::names::{Names, point};
use super::page::Page;
use crate::wording::number;

const MOST_BODIES: usize = 8;

/// Bodies come nearest first.
#[derive(Serialize)]
pub(super) struct Senses {
    sight_range: f32,
    field_of_view: f32,
    facing: Vec3,
    contacts: Vec<Named<Known>>,
    noises: Vec<Named<KnownNoise>>,
    unseen: Vec<Named<Unseen>>,
}

#[derive(Serialize)]
struct Named<T> {
    name: Option<String>,
    #[serde(flatten)]
    record: T,
}

impl Senses {
    pub(super) fn new(sensed: &Sensed, names: &Names) -> Self {
        let Sensed { sight_range, field_of_view, facing, eye, .. } = *sensed;
        let (mut contacts, mut unseen) = (sensed.contacts.clone(), sensed.unseen.clone());
        contacts.sort_by(|a, b| a.position.distance(eye).total_cmp(&b.position.distance(eye)));
        let is_ignored = |body: &Unseen| body.reason == UnseenReason::Ignored;
        unseen.sort_by(|a, b| {
            is_ignored(a).cmp(&is_ignored(b)).then(a.distance.total_cmp(&b.distance))
        });
        let contact = |record: Known| Named { name: Some(names.of(record.id)), record };
        let missed = |record: Unseen| Named { name: Some(names.of(record.id)), record };
        let noise =
            |record: KnownNoise| Named { name: record.source.map(|it| names.of(it)), record };
        Self {
            sight_range,
            field_of_view,
            facing,
            contacts: contacts.into_iter().map(contact).collect(),
            noises: sensed.noises.iter().cloned().map(noise).collect(),
            unseen: unseen.into_iter().map(missed).collect(),
        }
    }

    pub(super) fn write(&self, page: &mut Page) {
        let (range, angle) = (number(self.sight_range), number(self.field_of_view));
        page.heading(&format!(
            "Senses: {range} m of sight, {angle} degrees wide, facing {}",
            point(self.facing)
        ));
        let contacts = page.first(MOST_BODIES, &self.contacts).iter().map(contact_row);
        let unseen = page.first(MOST_BODIES, &self.unseen).iter().map(unseen_row);
        let rows: Vec<_> =
            contacts.chain(self.noises.iter().map(noise_row)).chain(unseen).collect();
        if rows.is_empty() {
            page.text(2, "nobody is near, and nothing is remembered");
        }
        page.table(2, "", rows);
        let shown = page.first(MOST_BODIES, &self.contacts).len()
            + page.first(MOST_BODIES, &self.unseen).len();
        page.left_out(self.contacts.len() + self.unseen.len() - shown);
    }
}

fn contact_row(Named { name, record }: &Named<Known>) -> [String; 3] {
    let Known { relation, sense, position, age, confidence, .. } = record;
    let (verb, news) = match record.is_visible {
        true => ("sees", String::new()),
        false => {
            let (age, sure) = (number(*age), confidence * 100.0);
            ("remembers", format!(" {age} s ago, by {sense}; {sure:.0}% sure"))
        }
    };
    let about = format!("{relation}, at {}{news}", point(*position));
    [verb.to_owned(), name.clone().unwrap_or_default(), about]
}

fn noise_row(Named { name, record }: &Named<KnownNoise>) -> [String; 3] {
    let source = name.as_ref().map(|name| format!(", from {name}")).unwrap_or_default();
    let (at, age, strength) = (point(record.position), number(record.age), number(record.strength));
    let about = format!("at {at} {age} s ago, with strength {strength}{source}");
    ["heard".to_owned(), record.kind.to_string(), about]
}

fn unseen_row(Named { name, record }: &Named<Unseen>) -> [String; 3] {
    let mut about = format!("{} m away: {}", number(record.distance), record.reason.describe());
    if record.awareness > 0.0 {
        about += &format!("; {:.0}% aware", record.awareness * 100.0);
    }
    ["does not see".to_owned(), name.clone().unwrap_or_default(), about]
}
