//! A scenario's companies.

use std::collections::BTreeMap;

use wits_core::asset::{self, Files};
use wits_core::{Error, Name};
use wits_group::Formation;

use super::cast::Cast;
use super::crowd_keys::CompanyEntry;
use super::json::Json;
use super::source::{Source, reworded};
use crate::World;

/// For each company of the file, its formation, unless that has faults.
pub(super) struct Companies(Vec<Option<Formation>>);

impl Companies {
    pub(super) fn read(source: &Source, files: &Files) -> Self {
        let read = |(index, entry): (usize, &CompanyEntry)| {
            let faults = match formation(&entry.formation, files) {
                Ok(formation) => return Some(formation),
                Err(faults) => faults,
            };
            let key = format!("companies[{index}].formation");
            faults.into_iter().for_each(|fault| source.fault(source.blame(&key, fault)));
            None
        };
        Self(source.file.companies.iter().enumerate().map(read).collect())
    }

    /// The radii of the meshes that their leaders would like.
    pub(super) fn clearances(&self, source: &Source, usual_radius: f32) -> Vec<f32> {
        let clearance = |(entry, formation): (&CompanyEntry, &Option<Formation>)| {
            let members = source.file.agents.iter().filter(|it| entry.members.contains(&it.name));
            let radii = members.clone().map(|member| member.radius.unwrap_or(usual_radius));
            let roles = members.map(|member| member.role.as_deref().map(Name::new));
            Some(formation.as_ref()?.clearance(roles, radii.fold(0.0, f32::max)))
        };
        source.file.companies.iter().zip(&self.0).filter_map(clearance).collect()
    }

    /// Call it once the agents have been spawned.
    pub(super) fn form(&self, cast: &Cast<'_>, world: &mut World) {
        let (source, mut enlisted) = (cast.source, BTreeMap::new());
        for (index, (entry, formation)) in source.file.companies.iter().zip(&self.0).enumerate() {
            let mut enlist = |key: String, name: &str, leads: bool| {
                let member = source.note_at(&key, cast.named(name))?;
                if let Some(other) = enlisted.insert(member.id, index) {
                    let message = format!("{name:?} is in companies[{other}] already");
                    return source.fail(&key, Error::invalid(message));
                } else if !leads && member.goal.is_some() {
                    let message =
                        format!("{name:?} has a goal of its own, so it will not keep its slot");
                    source.warn_at(&key, Error::invalid(message));
                }
                Some(member.id)
            };
            let key = format!("companies[{index}]");
            let leader = enlist(format!("{key}.leader"), &entry.leader, true);
            let members = entry.members.iter().enumerate();
            let members: Vec<_> = members
                .filter_map(|(place, name)| enlist(format!("{key}.members[{place}]"), name, false))
                .collect();
            // If any could not be spawned, that fault has been noted.
            let is_whole = world.agents().count() == cast.members.len();
            if let Some((leader, formation)) = leader.zip(formation.as_ref()).filter(|_| is_whole) {
                source.note_at(&key, world.form(leader, &members, formation));
            }
        }
    }
}

/// The faults name no file, unless they are in a formation's own.
fn formation(json: &Json, files: &Files) -> Result<Formation, Vec<Error>> {
    let written = match json {
        Json::Text(name) if name.contains('.') => {
            let found = files.read(&asset::resolve("", name));
            found.map_err(|error| vec![reworded(&error, &format!("{name:?}"))])?;
            return Formation::load(files, name).map_err(|error| vec![error]);
        }
        Json::Object(_) => json.clone(),
        shape => Json::Object([("shape".to_owned(), shape.clone())].into()),
    };
    let unplaced = |fault: Error| {
        let bare = Error::new(fault.kind(), fault.message());
        fault.help().into_iter().fold(bare, Error::with_help)
    };
    Formation::from_json(&serde_json::to_string(&written).unwrap_or_default())
        .map_err(|error| error.faults().map(unplaced).collect())
}
