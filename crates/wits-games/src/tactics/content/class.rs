//! A kind of character.

use wits::asset::{Fields, Form, Group, Param, Reading};
use wits::{Error, Name};

use super::{Shelves, Skill, Target, count, file_group, whole};
use crate::tactics::character::MOST_SKILLS;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) model: Name,
    pub(crate) health: u32,
    pub(crate) movement: f32,
    pub(crate) energy: u32,
    pub(crate) recovery: u32,
    /// Its basic attack, and then the skills that name it.
    pub(crate) skills: Vec<usize>,
}

pub(super) fn grammar() -> Group {
    const MODELS: &[&str] = &["swordsman", "archer", "mage", "cleric", "standard_bearer", "person"];
    let attack = "The skill that is its basic attack, and its attack of opportunity. It has no cost and no cooldown.";
    file_group(
        "class",
        "A file in `classes`. Its other skills are those that name it, up to 16 in all.",
        [
            whole("health", "What it starts with.", 1, 10_000),
            Param::new(
                "movement",
                Form::Number,
                "The plain tiles that it walks in a turn. A diagonal step takes 1.5.",
            )
            .range(0.0, 24.0),
            whole("energy", "What it starts with, and the most that it can have.", 0, 100)
                .default(3),
            whole("recovery", "The energy that it gets back in each round.", 0, 100).default(1),
            Param::new("attack", Form::Text, attack),
            Param::new("model", Form::Word(MODELS), "What the viewer draws.").default("person"),
        ],
    )
}

impl Class {
    /// Without `skills`, it is only checked.
    pub(super) fn read(
        reading: &mut Reading<'_>,
        name: Name,
        fields: &Fields<'_>,
        shelves: &Shelves<'_>,
        skills: Option<&[Skill]>,
    ) -> Option<Self> {
        let written = fields.get("attack")?;
        let (attack, all) = (shelves.skills.named(reading, written)?, skills?);
        let basic = &all[attack];
        if basic.target != Target::Enemy || basic.cost + basic.cooldown > 0 {
            let error = Error::invalid(format!("{written} cannot be a basic attack"));
            reading.fault(
                written,
                error.with_help("one targets an enemy, and has no cost and no cooldown"),
            );
        }
        let own = shelves.classes.find(name.as_str()).ok()?;
        let mut skills: Vec<usize> =
            (0..all.len()).filter(|&it| it == attack || all[it].classes.contains(&own)).collect();
        skills.sort_by_key(|&it| it != attack);
        if skills.len() > MOST_SKILLS {
            let message =
                format!("{name} has {} skills, but the most is {MOST_SKILLS}", skills.len());
            return reading.fail(fields.json, Error::invalid(message));
        }
        let [health, energy, recovery] =
            ["health", "energy", "recovery"].map(|key| count(fields, key));
        if let Some(Skill { name: skill, cost, .. }) =
            skills.iter().map(|&it| &all[it]).find(|it| it.cost > energy)
        {
            let error = Error::invalid(format!(
                "{name} could never use {skill}, which costs {cost}: it has at most {energy} energy"
            ));
            reading.fault(
                fields.given("energy").unwrap_or(fields.json),
                error.with_help("lower the skill's \"cost\", or raise the class's \"energy\""),
            );
        }
        let (about, model) =
            (fields.text("about").unwrap_or_default().to_owned(), fields.text("model")?.into());
        Some(Self {
            name,
            about,
            model,
            health,
            movement: fields.number("movement")?,
            energy,
            recovery,
            skills,
        })
    }
}
