//! What a modder writes: statuses, classes and skills, one to a file.

mod class;
mod effect;
mod skill;
mod status;

use wits::asset::{Fields, Form, Group, Json, Param, Reading};
use wits::{Error, Name};

pub(super) use self::class::Class;
pub(super) use self::effect::{Affects, Leap, Payload};
pub(super) use self::skill::{Skill, Target};
pub(super) use self::status::Status;
use super::character::MOST_STATUSES;
use crate::Assets;

const VERSION: u32 = 1;
/// The most files of one sort.
const MOST_FILES: usize = 1000;

/// Each list is sorted by name.
pub(super) struct Content {
    pub(super) statuses: Vec<Status>,
    pub(super) classes: Vec<Class>,
    pub(super) skills: Vec<Skill>,
}

/// The files of one folder, each called by its name without the extension.
pub(super) struct Shelf<'a> {
    what: &'static str,
    files: Vec<(Name, &'a str)>,
}

/// The names that files may use for each other.
pub(super) struct Shelves<'a> {
    pub(super) statuses: Shelf<'a>,
    pub(super) classes: Shelf<'a>,
    skills: Shelf<'a>,
    pub(super) behaviors: Shelf<'a>,
}

impl<'a> Shelves<'a> {
    pub(super) fn of(assets: &'a Assets) -> Self {
        let shelf = |what, folder: &str| {
            let named = |file: &'a str| {
                let (stem, extension) = file.strip_prefix(folder)?.rsplit_once('.')?;
                let is_json = ["json", "jsonc"].iter().any(|it| extension.eq_ignore_ascii_case(it));
                (is_json && !stem.contains('/')).then(|| (Name::new(stem), file))
            };
            let mut files: Vec<_> = assets.names().into_iter().filter_map(named).collect();
            files.sort_unstable();
            Shelf { what, files }
        };
        Self {
            statuses: shelf("status", "statuses/"),
            classes: shelf("class", "classes/"),
            skills: shelf("skill", "skills/"),
            behaviors: shelf("behavior", "behaviors/"),
        }
    }
}

impl Shelf<'_> {
    pub(super) fn find(&self, name: &str) -> Result<usize, Error> {
        let names = || self.files.iter().map(|(name, _)| name.as_str());
        names().position(|it| it == name).ok_or_else(|| Error::unknown(self.what, name, names()))
    }

    pub(super) fn names(&self) -> Vec<Name> {
        self.files.iter().map(|&(name, _)| name).collect()
    }

    pub(super) fn file(&self, index: usize) -> (Name, &str) {
        self.files[index]
    }

    fn named(&self, reading: &mut Reading<'_>, json: &Json) -> Option<usize> {
        self.find(json.text()?).map_err(|error| reading.fault(json, error)).ok()
    }

    /// Those that a list names, each once.
    fn all_named(&self, reading: &mut Reading<'_>, list: &[Json]) -> Vec<usize> {
        let mut found = Vec::new();
        for json in list {
            match self.named(reading, json) {
                Some(index) if found.contains(&index) => {
                    reading.fault(json, Error::invalid(format!("{json} is named twice")));
                }
                index => found.extend(index),
            }
        }
        found
    }

    /// Reads every file. It gives nothing if one cannot be read at all.
    fn read_all<T>(
        &self,
        reading: &mut Reading<'_>,
        (group, most): (&Group, usize),
        mut read: impl FnMut(&mut Reading<'_>, Name, &Fields<'_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let all = self.files.iter().enumerate().map(|(index, &(name, file))| {
            reading.open(file, |reading, json| {
                if let Some(error) = self.misfit(index, most) {
                    return reading.fail(json, error);
                }
                reading.check_version(json, VERSION).then_some(())?;
                let fields = reading.fields(json, group)?;
                read(reading, name, &fields)
            })
        });
        all.collect::<Vec<_>>().into_iter().collect()
    }

    fn misfit(&self, index: usize, most: usize) -> Option<Error> {
        let (what, name) = (self.what, self.files[index].0.as_str());
        let is_word = name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        if index == most {
            Some(Error::invalid(format!("there are more than {most} {what} files")))
        } else if index > 0 && self.files[index - 1].0 == name {
            Some(Error::invalid(format!("{} is the {what} {name:?} too", self.files[index - 1].1)))
        } else {
            let error = Error::invalid(format!(
                "a {what} has its file's name, but {name:?} is not one word"
            ));
            (!is_word)
                .then(|| error.with_help("rename the file, with only letters, digits, _ and -"))
        }
    }
}

impl Content {
    /// The skills come back even if something else has a fault, so that their behaviors can be checked.
    pub(super) fn load(
        assets: &Assets,
        shelves: &Shelves<'_>,
    ) -> (Vec<Skill>, Result<Self, Error>) {
        let mut whole = Reading::new(assets.files());
        let reading = &mut whole;
        let statuses = shelves.statuses.read_all(
            reading,
            (&status::grammar(), MOST_STATUSES),
            |_, name, fields| Some(Status::read(name, fields)),
        );
        let mut skills = Vec::new();
        let are_whole = shelves.skills.read_all(
            reading,
            (&skill::grammar(), MOST_FILES),
            |reading, name, fields| {
                skills.push(Skill::read(reading, name, fields, shelves));
                Some(())
            },
        );
        let known = are_whole.map(|_| &skills[..]);
        let classes = shelves.classes.read_all(
            reading,
            (&class::grammar(), MOST_FILES),
            |reading, name, fields| Class::read(reading, name, fields, shelves, known),
        );
        let content = statuses.zip(classes).map(|(statuses, classes)| Self {
            statuses,
            classes,
            skills: skills.clone(),
        });
        (skills, whole.finish(content))
    }
}

/// The JSON Schema of a `status`, `class` or `skill`.
pub(super) fn schema(sort: &str) -> Result<String, Error> {
    wits::asset::schema(&grammar(), sort)
}

pub(super) fn grammar() -> [Group; 4] {
    [skill::grammar(), effect::grammar(), status::grammar(), class::grammar()]
}

fn file_group(
    name: &'static str,
    about: &'static str,
    keys: impl IntoIterator<Item = Param>,
) -> Group {
    let common = [
        whole("version", "The version of the format.", 1, 1000).default(1),
        Param::new("about", Form::Text, "What a player is told of it.").optional(),
    ];
    Group::new(name, about, common.into_iter().chain(keys).collect::<Vec<_>>())
}

fn whole(name: &'static str, about: &'static str, least: i16, most: i16) -> Param {
    Param::new(name, Form::Whole, about).range(least.into(), most.into())
}

fn count(fields: &Fields<'_>, key: &str) -> u32 {
    fields.number(key).unwrap_or_default() as u32
}

/// A key that takes a number, or the least and the most.
fn span_param(name: &'static str, about: &'static str, most: i16) -> Param {
    Param::new(name, Form::Whole.or(Form::Pair(Box::new(Form::Whole))), about)
        .range(0.0, most.into())
}

/// Reads such a key. `least` gives the lower end where one number is written.
fn span(reading: &mut Reading<'_>, json: Option<&Json>, least: fn(u32) -> u32) -> [u32; 2] {
    let Some(json) = json else { return [0; 2] };
    match (json.number(), json.numbers()) {
        (Some(one), _) => [least(one as u32), one as u32],
        (_, Some([low, high])) if low <= high => [low as u32, high as u32],
        _ => {
            let error =
                Error::invalid(format!("expected the least and then the most, found {json}"));
            reading.fail(json, error).unwrap_or_default()
        }
    }
}
