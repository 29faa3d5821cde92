//! A game with no play in it, whose metrics are the values that it was loaded with.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use wits::asset::{self, Form, Group, Json, Param, Reading};
use wits::trace::Trace;
use wits::{Error, TickRate};
use wits_games::{Asset, Assets, Game, Log, Options, Overview, Rules, Story, Title};

const SETTINGS: &str = r#"{
  "laps": 3, // Comments are allowed.
  "night": false,
  "weather": "dry",
  "start": [0, 0],
  "hare": {"speed": 9, "file": "hare.json"},
  "prizes": [{"name": "gold", "worth": 10}, {"name": "silver", "worth": 5}]
}"#;

pub(crate) const RACE: Title = Title {
    name: "race",
    about: "A race.",
    files: &[
        Asset::settings::<Settings>("race.json", SETTINGS),
        Asset::tuned("coach.json", r#"{"patience": 2}"#, || asset::schema(&[coach()], "coach")),
        Asset::plain("hare.json", "4"),
    ],
    outcomes: &["done"],
    load,
};

#[derive(Deserialize, JsonSchema)]
struct Settings {
    /// How often they go round.
    #[schemars(range(min = 1, max = 50))]
    laps: u32,
    night: bool,
    weather: Weather,
    start: [f32; 2],
    hare: Runner,
    prizes: Vec<Prize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Weather {
    Dry,
    /// Slippery.
    Rainy,
}

#[derive(Deserialize, JsonSchema)]
struct Runner {
    /// In meters
    /// a second.
    #[schemars(range(min = 0.5))]
    speed: f32,
    file: String,
}

#[derive(Deserialize, JsonSchema)]
struct Prize {
    name: String,
    worth: u8,
}

fn coach() -> Group {
    let patience = Param::new("patience", Form::Number, "In seconds.").range(0.0, 9.0);
    let volume = Param::new("volume", Form::Number, "How loud.").default(7);
    Group::new("coach", "Who shouts.", [patience, volume])
}

fn load(assets: &Assets) -> Result<Rules, Error> {
    let settings: Settings = assets.settings()?;
    if settings.night && settings.laps > 10 {
        return Err(assets.blame("laps", Error::invalid("a night has room for 10")));
    }
    let (mut reading, group) = (Reading::new(assets.files()), coach());
    let coach = reading.open("coach.json", |reading, json| {
        let fields = reading.fields(json, &group)?;
        fields.number("patience").zip(fields.number("volume"))
    });
    let legs = reading.open(&settings.hare.file, |_, json| Json::number(json));
    let ((patience, volume), legs) = reading.finish(coach.zip(legs))?;
    let values = [
        ("laps", settings.laps as f32),
        ("rain", f32::from(matches!(settings.weather, Weather::Rainy))),
        ("start_z", settings.start[1]),
        ("speed", settings.hare.speed),
        ("patience", patience),
        ("volume", volume),
        ("legs", legs),
        ("files", assets.names().len() as f32),
    ];
    let prizes = settings.prizes.into_iter().map(|prize| (prize.name, prize.worth.into()));
    let race =
        Race(values.map(|(name, it)| (name.into(), it.into())).into_iter().chain(prizes).collect());
    Ok(Rules::new(race, |race, _| Ok((*race).clone())))
}

#[track_caller]
pub(crate) fn loaded(options: &Options) -> BTreeMap<String, f64> {
    RACE.load(options).unwrap().start(0).unwrap().metrics()
}

#[derive(Clone)]
struct Race(BTreeMap<String, f64>);

impl Game for Race {
    fn tick(&self) -> u64 {
        0
    }
    fn tick_rate(&self) -> TickRate {
        TickRate::default()
    }
    fn think(&mut self) -> Result<(), Error> {
        Ok(())
    }
    fn apply(&mut self) -> Result<(), Error> {
        Ok(())
    }
    fn outcome(&self) -> Option<&'static str> {
        Some("done")
    }
    fn metrics(&self) -> BTreeMap<String, f64> {
        self.0.clone()
    }
    fn state_hash(&self) -> u64 {
        0
    }
    fn snapshot(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
    fn set_tracing(&mut self, _: bool) {}
    fn traces(&self) -> Vec<&Trace> {
        Vec::new()
    }
    fn log(&self) -> Log<'_> {
        Log::default()
    }
    fn story(&self) -> Story {
        Story::default()
    }
    fn overview(&self) -> Overview {
        Overview::default()
    }
}
