//! A director's encounters and budget, as an asset.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wits_core::asset::{Fields, Files, Json, Reading};
use wits_core::{Error, ErrorKind, Name, Value, Vec3};

use super::{Trigger, grammar};
use crate::commander::doctrine::sorted;

const VERSION: u32 = 1;
const MOST_ENCOUNTERS: usize = 1000;
/// What `attacks` calls the players.
const PARTIES: &str = "parties";

/// What a [`Director`](super::Director) may start. It is an asset: it never changes, and clones share it.
/// A saved director holds its text.
///
/// See [`Director`](crate::Director) for an example.
#[derive(Clone, Debug)]
pub struct Repertoire(pub(super) Arc<Compiled>);

#[derive(Debug)]
pub(super) struct Compiled {
    text: String,
    pub(super) budget: f32,
    pub(super) reserve: f32,
    pub(super) wake_distance: f32,
    pub(super) overlap_distance: f32,
    /// By name.
    pub(super) entries: Vec<Entry>,
}

/// The keys of the same names, which the grammar describes.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) kind: Name,
    pub(super) triggers: Vec<Trigger>,
    pub(super) conditions: Vec<(Name, [f32; 2])>,
    pub(super) cooldown: [f32; 2],
    pub(super) first: [f32; 2],
    pub(super) most: usize,
    pub(super) site_range: f32,
    pub(super) site_rest: [f32; 2],
    overlaps: Vec<Name>,
    attacks: Vec<Name>,
    /// By name. There is always one.
    pub(super) variants: Vec<Variant>,
}

#[derive(Debug)]
pub(super) struct Variant {
    pub(super) name: Name,
    pub(super) weight: f32,
    pub(super) cost: f32,
    pub(super) keys: Vec<(Name, Value)>,
}

impl Repertoire {
    /// Reads a file. `facts` are those that the game gives of a [`Party`](super::Party); with none, any
    /// name passes. The error holds every fault.
    pub fn load(files: &Files, name: &str, facts: &[&str]) -> Result<Self, Error> {
        let mut reading = Reading::new(files);
        let repertoire = reading.open(name, |reading, json| Self::read(reading, json, facts));
        reading.finish(repertoire)
    }

    /// Reads JSON text.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::load(&Files::new().with_file("repertoire", text), "repertoire", &[])
    }

    /// The most that may run at once.
    pub fn budget(&self) -> f32 {
        self.0.budget
    }

    /// Each variant of each encounter: the encounter's name and type, and the variant's name and keys. A
    /// game checks with this that it can spawn them all.
    pub fn variants(&self) -> impl Iterator<Item = ([Name; 3], &[(Name, Value)])> {
        self.0.entries.iter().flat_map(|entry| {
            entry.variants.iter().map(|it| ([entry.name, entry.kind, it.name], &it.keys[..]))
        })
    }

    fn read(reading: &mut Reading<'_>, json: &Json, facts: &[&str]) -> Option<Self> {
        reading.check_version(json, VERSION).then_some(())?;
        let grammar = grammar::repertoire();
        let fields = reading.fields(json, &grammar)?;
        let written = fields.given("encounters")?.entries();
        if written.len() > MOST_ENCOUNTERS {
            let message = format!("a repertoire has at most {MOST_ENCOUNTERS} encounters");
            return reading.fail(json, Error::new(ErrorKind::TooLarge, message));
        }
        let kinds =
            written.iter().map(|(name, it)| it.get("type").and_then(Json::text).unwrap_or(name));
        let (budget, reserve) = (fields.number("budget")?, fields.number("reserve")?);
        let known = Known { facts, kinds: kinds.collect(), room: budget - reserve };
        let entries: Vec<_> =
            written.iter().map(|(name, it)| known.entry(reading, name, it)).collect();
        let mut entries: Vec<Entry> = entries.into_iter().collect::<Option<_>>()?;
        entries.sort_by_key(|entry| entry.name.as_str());
        Some(Self(Arc::new(Compiled {
            text: sorted(json).to_string(),
            budget,
            reserve,
            wake_distance: fields.number("wake_distance")?,
            overlap_distance: fields.number("overlap_distance")?,
            entries,
        })))
    }
}

impl Entry {
    pub(super) fn may_overlap(&self, other: &Self) -> bool {
        self.overlaps.contains(&other.kind) || other.overlaps.contains(&self.kind)
    }

    pub(super) fn attacks(&self, kind: Option<Name>) -> bool {
        self.attacks.iter().any(|&it| kind.map_or(it == PARTIES, |kind| it == kind))
    }
}

/// What an encounter may refer to.
struct Known<'a> {
    facts: &'a [&'a str],
    kinds: Vec<&'a str>,
    /// The most that one may cost.
    room: f32,
}

impl Known<'_> {
    fn entry(&self, reading: &mut Reading<'_>, name: &str, json: &Json) -> Option<Entry> {
        let grammar = grammar::encounter();
        let fields = reading.fields(json, &grammar)?;
        let triggers = fields.items("triggers").iter().filter_map(|word| {
            let place = grammar::TRIGGERS.iter().position(|known| Some(*known) == word.text())?;
            Some([Trigger::Roaming, Trigger::Site, Trigger::Summoned][place])
        });
        let conditions =
            fields.get("if").map_or(&[][..], Json::entries).iter().filter_map(|(fact, it)| {
                if !self.facts.is_empty() && !self.facts.contains(&fact.as_str()) {
                    reading
                        .fault_at_key(it, Error::unknown("fact", fact, self.facts.iter().copied()));
                }
                let bounds = it
                    .flag()
                    .map(|flag| if flag { [f32::MIN_POSITIVE, f32::MAX] } else { [0.0; 2] });
                Some((Name::new(fact), bounds.or_else(|| span(reading, it))?))
            });
        let mut conditions: Vec<_> = conditions.collect();
        conditions.sort_by_key(|(fact, _)| fact.as_str());
        let [cooldown, first, site_rest] =
            ["cooldown", "first", "site_rest"].map(|key| span(reading, fields.get(key)?));
        let overlaps = self.kinds_at(reading, &fields, "overlaps", None);
        let attacks = self.kinds_at(reading, &fields, "attacks", Some(PARTIES));
        Some(Entry {
            variants: self.variants(reading, name, &fields)?,
            name: Name::new(name),
            kind: Name::new(fields.text("type").unwrap_or(name)),
            triggers: triggers.collect(),
            conditions,
            cooldown: cooldown?,
            first: first.or(cooldown)?,
            most: fields.number("most")? as usize,
            site_range: fields.number("site_range")?,
            site_rest: site_rest?,
            overlaps,
            attacks,
        })
    }

    fn kinds_at(
        &self,
        reading: &mut Reading<'_>,
        fields: &Fields<'_>,
        key: &str,
        more: Option<&str>,
    ) -> Vec<Name> {
        let known = || self.kinds.iter().copied().chain(more);
        let read = |json: &Json| match json.text()? {
            kind if known().any(|it| it == kind) => Some(Name::new(kind)),
            kind => reading.fail(json, Error::unknown("type", kind, known())),
        };
        fields.items(key).iter().filter_map(read).collect()
    }

    fn variants(
        &self,
        reading: &mut Reading<'_>,
        name: &str,
        owner: &Fields<'_>,
    ) -> Option<Vec<Variant>> {
        let (grammar, usual, plain) =
            (grammar::variant(), owner.number("cost")?, [(name.to_owned(), Json::object())]);
        let encounter = name;
        let written = owner.given("variants").map_or(&[][..], Json::entries);
        let mut variants = Vec::new();
        for (name, json) in if written.is_empty() { &plain } else { written } {
            let fields = reading.fields(json, &grammar)?;
            let cost = fields.number("cost").unwrap_or(usual);
            if cost > self.room {
                let whose = if name == encounter { String::new() } else { format!(" as {name}") };
                let message = format!(
                    "{encounter}{whose} costs {cost}, but the budget less the reserve is {}",
                    self.room
                );
                let at = fields.given("cost").or(owner.given("cost")).unwrap_or(owner.json);
                let help = "it could never start; to leave an encounter out, set its \"most\" to 0";
                reading.fault(at, Error::invalid(message).with_help(help));
            }
            let keys = fields.given("keys").map_or(&[][..], Json::entries).iter();
            let mut keys: Vec<_> = keys.map(|(key, it)| (Name::new(key), constant(it))).collect();
            keys.sort_by_key(|(key, _)| key.as_str());
            variants.push(Variant {
                name: Name::new(name),
                weight: fields.number("weight")?,
                cost,
                keys,
            });
        }
        if variants.iter().all(|variant| variant.weight == 0.0) {
            return reading.fail(
                owner.given("variants")?,
                Error::invalid("every weight is 0, so none is ever drawn"),
            );
        }
        variants.sort_by_key(|variant| variant.name.as_str());
        Some(variants)
    }
}

/// A number, or a least and a most.
fn span(reading: &mut Reading<'_>, json: &Json) -> Option<[f32; 2]> {
    match json.items() {
        [] if json.number().is_some() => json.number().map(|number| [number; 2]),
        [least, most] if least.number()? <= most.number()? => {
            Some([least.number()?, most.number()?])
        }
        _ => reading.expected(json, "two numbers, the least first"),
    }
}

fn constant(json: &Json) -> Value {
    let point = || {
        let [x, y, z] = json.items() else { return None };
        Some(Vec3::new(x.number()?, y.number()?, z.number()?).into())
    };
    let scalar = json.flag().map(Value::from).or(json.number().map(Value::from));
    scalar.or(json.text().map(Value::from)).or_else(point).unwrap_or(Value::Nothing)
}

/// Two are equal if they give the same keys the same values.
impl PartialEq for Repertoire {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl Serialize for Repertoire {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.text)
    }
}

impl<'de> Deserialize<'de> for Repertoire {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&String::deserialize(deserializer)?)
            .map_err(|it| serde::de::Error::custom(it.message()))
    }
}
