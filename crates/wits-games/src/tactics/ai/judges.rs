//! The utility leader: one set with an option for each skill and each behavior that it names.

use wits::asset::{Form, Json, Param};
use wits::{Error, Host, Library, Name, Pick, Registry, Utility};

use super::considerations;
use super::survey::Survey;
use super::trial::FIELDS;
use crate::Assets;
use crate::tactics::content::{Shelves, Skill};
use crate::tactics::outlook::Command;

/// How many of each option's best rows a trace is told.
const EXPLAINED: u32 = 2;

pub(crate) struct Mind;

impl Host for Mind {
    type Context<'a> = Survey;
    type Command = ();
}

pub(crate) struct Judges {
    turns: Utility<Mind>,
    calls: Utility<Mind>,
}

pub(crate) fn registry(statuses: &[Name], classes: &[Name]) -> Registry<Mind> {
    let mut registry = Registry::<Mind>::new();
    considerations::register(&mut registry, statuses, classes);
    registry
        .list("walks", |survey, _, rows| {
            survey.walks.iter().for_each(|it| rows.add_row(survey.walk_row(it)))
        })
        .about("Each tile that each character can walk to, or that each class can be called to.")
        .fields(FIELDS.into_iter().take(2));
    registry
        .list("uses", |survey, ask, rows| {
            let skills = survey.outlook.board.kit.skills.iter().zip(&survey.uses);
            for (skill, uses) in skills.filter(|(skill, _)| Some(skill.name) == ask.name("skill")) {
                uses.iter().for_each(|it| rows.add_row(survey.use_row(it, skill)));
            }
        })
        .about("Each way to walk and then use a skill.")
        .param(Param::new("skill", Form::Text, "Its name."))
        .fields(FIELDS);
    registry
}

/// The JSON Schema of a behavior.
pub(crate) fn schema() -> Result<String, Error> {
    wits::asset::schema(&registry(&[], &[]).grammar(), "rubric")
}

impl Judges {
    /// `walking` and `calling` are behaviors.
    pub(crate) fn load(
        assets: &Assets,
        shelves: &Shelves<'_>,
        skills: &[Skill],
        [walking, calling]: [&[usize]; 2],
        least_call: f32,
    ) -> Result<Self, Error> {
        let option = |deed: &str, list: Json, behavior: usize| {
            let (name, file) = shelves.behaviors.file(behavior);
            Json::object()
                .with("name", format!("{deed} ({name})"))
                .with("for", list)
                .with("rubric", file)
        };
        let walks = walking.iter().map(|&it| option("walk", "walks".into(), it));
        let uses = skills.iter().flat_map(|skill| {
            let list = Json::object().with("uses", skill.name.as_str());
            skill.behaviors.iter().map(move |&it| option(skill.name.as_str(), list.clone(), it))
        });
        let calls = calling.iter().map(|&it| option("call", "walks".into(), it));

        let registry = registry(&shelves.statuses.names(), &shelves.classes.names());
        let mut library = Library::with_files(registry, assets.files().clone());
        let mut compile = |name: &str, mut options: Vec<Json>, least: f32| {
            // A name that is unknown has had its fault, and an empty set is to add no other.
            options.extend(options.is_empty().then(|| Json::object().with("name", "nothing")));
            let set = Json::object()
                .with("explain", EXPLAINED)
                .with("least", least)
                .with("options", options);
            library.parse_utility(name, set)
        };
        match (
            compile("turn", uses.chain(walks).collect(), 0.0),
            compile("teleporter", calls.collect(), least_call),
        ) {
            (Ok(turns), Ok(calls)) => Ok(Self { turns, calls }),
            (Err(one), Err(other)) => Err(Error::all([one.clone(), other]).unwrap_or(one)),
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }

    pub(super) fn of(&self, survey: &Survey) -> &Utility<Mind> {
        if survey.outlook.can_call { &self.calls } else { &self.turns }
    }
}

impl Survey {
    pub(super) fn command_for(&self, pick: Option<&Pick>) -> Command {
        let trial = pick.and_then(|pick| self.read_row(&pick.arguments));
        trial.map_or(self.idle(), |trial| self.command(&trial.choice, trial.skill))
    }
}
