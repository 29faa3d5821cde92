//! A commander's weights and ways, as an asset.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wits_core::Error;
use wits_core::asset::{Data, Fields, Files, Json, Reading};
use wits_decide::{Combine, Response, Scorer};

use super::{Factor, grammar};

const VERSION: u32 = 1;

/// How a [`Commander`](crate::Commander) chooses targets and learns. It is an asset: it never
/// changes, and clones share it. A saved commander holds its text.
///
/// ```
/// use wits_group::{Doctrine, Factor};
///
/// let vengeful = Doctrine::from_json(r#"{"weights": {"threat": 4}, "half_life": 10}"#)?;
/// let built = Doctrine::builder().weight(Factor::Threat, 4.0).with("half_life", 10).build()?;
/// assert_eq!(vengeful, built);
/// assert_eq!(built.with("weights.threat", 0.5)?.weight(Factor::Threat), 0.5);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Doctrine(pub(super) Arc<Compiled>);

#[derive(Debug)]
pub(super) struct Compiled {
    /// The file that it was read from, for traces.
    pub(super) name: String,
    json: Json,
    pub(super) text: String,
    pub(super) responses: [Response; 6],
    pub(super) scorer: Scorer,
    pub(super) is_learning: bool,
    pub(super) numbers: Numbers,
}

macro_rules! numbers {
    ($($key:ident)*) => {
        /// The keys of the same names, which the grammar describes.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Numbers {
            $(pub(super) $key: f32,)*
        }

        impl Numbers {
            fn read(fields: &Fields<'_>) -> Self {
                Self { $($key: fields.number(stringify!($key)).unwrap_or_default(),)* }
            }
        }
    };
}

numbers!(
    half_life pause interval time_limit squads_per_target worth patience optimism suspicion
    forgiveness opening shortcut cell_size spread margin death_heat fire_heat gain_heat levels most_cost least_cost
);

/// Builds a [`Doctrine`]. It makes the JSON that a file would hold, and passes the same checks.
#[derive(Clone, Debug)]
#[must_use]
pub struct DoctrineBuilder {
    name: String,
    json: Json,
}

impl DoctrineBuilder {
    /// With a factor's weight.
    pub fn weight(self, factor: Factor, weight: f32) -> Self {
        self.with(&format!("weights.{}", factor.name()), weight)
    }

    /// With the inputs that are a factor's worst and best.
    pub fn range(self, factor: Factor, worst: f32, best: f32) -> Self {
        self.with(&format!("factors.{}.range", factor.name()), [worst, best])
    }

    /// With a factor's curve.
    pub fn curve(self, factor: Factor, curve: impl Into<Json>) -> Self {
        self.with(&format!("factors.{}.curve", factor.name()), curve)
    }

    /// With any key that a file could have. Dots lead into objects: `weights.threat`.
    pub fn with(self, key: &str, value: impl Into<Json>) -> Self {
        Self { json: with_path(self.json, key, value.into()), ..self }
    }

    /// Checks it. The error holds every fault.
    pub fn build(&self) -> Result<Doctrine, Error> {
        let files = Files::new();
        let mut reading = Reading::new(&files);
        let doctrine = reading.pretend(&self.name, |reading| Doctrine::read(reading, &self.json));
        reading.finish(doctrine)
    }
}

fn with_path(object: Json, path: &str, value: Json) -> Json {
    let Some((key, rest)) = path.split_once('.') else { return object.with(path, value) };
    let inner = object.get(key).filter(|inner| !inner.entries().is_empty());
    let inner = with_path(inner.cloned().unwrap_or_else(Json::object), rest, value);
    object.with(key, inner)
}

impl Doctrine {
    /// Reads a file. The error holds every fault in it.
    pub fn load(files: &Files, name: &str) -> Result<Self, Error> {
        let mut reading = Reading::new(files);
        let doctrine = reading.open(name, Self::read);
        reading.finish(doctrine)
    }

    /// Reads JSON text.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::load(&Files::new().with_file("doctrine", text), "doctrine")
    }

    /// Starts from the defaults.
    pub fn builder() -> DoctrineBuilder {
        let json = Json::object().with("weights", Json::object());
        DoctrineBuilder { name: "doctrine".to_owned(), json }
    }

    /// The same with one key changed, as [`DoctrineBuilder::with`] names it.
    pub fn with(&self, key: &str, value: impl Into<Json>) -> Result<Self, Error> {
        let builder = DoctrineBuilder { name: self.0.name.clone(), json: self.0.json.clone() };
        builder.with(key, value).build()
    }

    /// How much a factor counts.
    pub fn weight(&self, factor: Factor) -> f32 {
        self.0.responses[factor as usize].weight
    }

    /// Reads a doctrine that is part of another asset.
    pub fn read(reading: &mut Reading<'_>, json: &Json) -> Option<Self> {
        reading.check_version(json, VERSION).then_some(())?;
        let grammar = grammar::doctrine();
        let fields = reading.fields(json, &grammar)?;
        let mut responses = read_responses(reading, fields.given("factors"));
        let table = grammar::weights();
        let weights = reading.fields(fields.given("weights")?, &table)?;
        for (response, factor) in responses.iter_mut().zip(Factor::ALL) {
            response.weight = weights.number(factor.name())?;
        }
        if responses.iter().all(|response| response.weight == 0.0) {
            let error = Error::invalid("every weight is 0, so no target is better than another");
            return reading.fail(weights.json, error.with_help("raise one of them"));
        }
        Some(Self(Arc::new(Compiled {
            name: reading.file_name().to_owned(),
            json: json.clone(),
            text: sorted(json).to_string(),
            scorer: Scorer::new(Combine::Mean, responses.clone()),
            responses,
            is_learning: fields.flag("learning"),
            numbers: Numbers::read(&fields),
        })))
    }
}

/// The text is part of a commander's state, which must not depend on the order of keys in a file.
pub(crate) fn sorted(json: &Json) -> Json {
    let Data::Object(entries) = &json.data else { return json.clone() };
    let mut entries: Vec<_> = entries.iter().map(|(key, it)| (key.clone(), sorted(it))).collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Data::Object(entries).into()
}

fn read_responses(reading: &mut Reading<'_>, json: Option<&Json>) -> [Response; 6] {
    let (table, group) = (grammar::factors(), grammar::factor());
    let factors = json.and_then(|json| reading.fields(json, &table));
    Factor::ALL.map(|factor| {
        let written = factors.as_ref().and_then(|factors| factors.given(factor.name()));
        let fields = written.and_then(|json| reading.fields(json, &group));
        let mut response =
            fields.as_ref().map(|fields| Response::read(reading, fields)).unwrap_or_default();
        if fields.is_none_or(|fields| fields.given("range").is_none()) {
            response.range = grammar::default_range(factor);
        }
        response
    })
}

impl Default for Doctrine {
    fn default() -> Self {
        Self::builder().build().expect("the grammar's defaults pass its own checks")
    }
}

/// Two are equal if they give the same keys the same values, whatever their files are called.
impl PartialEq for Doctrine {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl Serialize for Doctrine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.text)
    }
}

impl<'de> Deserialize<'de> for Doctrine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&String::deserialize(deserializer)?)
            .map_err(|error| serde::de::Error::custom(error.message()))
    }
}
