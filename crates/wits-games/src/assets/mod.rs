//! A game's files, with a modder's files and the overrides laid over them.

mod asset;
mod folder;
mod shape;
mod sheet;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use wits::asset::{Data, Files, Json, Reading};
use wits::{Error, ErrorKind, nearest_name};

pub use self::asset::Asset;
pub(crate) use self::folder::names_in;
use self::shape::{Shape, led};
pub use self::sheet::Setting;
use self::sheet::{Sheet, merge, typed};

/// What a game [loads](crate::Title::load) its rules from.
#[derive(Debug, Default)]
pub struct Assets {
    built_in: &'static [Asset],
    /// The modder's folder, and the names of the files in it.
    folder: PathBuf,
    modded: Vec<String>,
    files: Files,
    sheets: Vec<Sheet>,
    /// The files that overrides have changed.
    overridden: BTreeSet<&'static str>,
    /// What is wrong with the modder's tuning files. The built-in values stand in for those, so
    /// that loading goes on and finds the faults of the other files.
    pub(crate) faults: Vec<Error>,
    /// The names that have been asked for.
    read: Arc<Mutex<BTreeSet<String>>>,
}

impl Assets {
    pub(crate) fn gather(
        built_in: &'static [Asset],
        folder: Option<&Path>,
        overrides: &[(String, String)],
    ) -> Result<Self, Error> {
        let mut assets = Self { built_in, ..Self::default() };
        built_in.iter().for_each(|asset| assets.files.insert(asset.name(), asset.text()));
        if let Some(folder) = folder {
            (assets.folder, assets.modded) = (folder.to_owned(), names_in(folder)?);
            assets.files = assets.files.with_folder(folder);
        }
        for asset in built_in {
            let sheet = Self::sheet(asset, &assets.files).or_else(|error| {
                assets.faults.push(error);
                Self::sheet(asset, &Files::new().with_file(asset.name(), asset.text()))
            });
            assets.sheets.extend(sheet?);
        }
        overrides.iter().try_for_each(|(key, value)| assets.set(key, value))?;

        // This layer has no files of its own. It only sees which ones are asked for.
        let read = assets.read.clone();
        assets.files = assets.files.with_reader(move |name| {
            read.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
            Err(Error::new(ErrorKind::Io, "cannot read the file: it does not exist"))
        });
        Ok(assets)
    }

    fn sheet(asset: &Asset, files: &Files) -> Result<Option<Sheet>, Error> {
        let Some((prefix, schema)) = asset.prefix().zip(asset.schema()) else { return Ok(None) };
        let schema = Json::parse(schema?.as_bytes())?;
        let mut reading = Reading::new(files);
        let given = reading.open(asset.name(), |reading, json| {
            if asset.is_settings && reading.check_version(json, 1) {
                Shape::of(&schema).check("", json, reading);
            }
            for key in asset.left_to_settings {
                json.get(key).inspect(|value| reading.fault_at_key(value, misplaced(key)));
            }
            Some(json.clone())
        });
        let mut values = reading.finish(given)?;
        if asset.is_settings {
            let given = std::mem::replace(&mut values, Json::parse(asset.text().as_bytes())?);
            merge(&mut values, given);
        }
        let left_to_settings = asset.left_to_settings;
        Ok(Some(Sheet { file: asset.name(), prefix, schema, values, left_to_settings }))
    }

    /// The place of the sheet that a key is of, and the key within that.
    fn sheet_of<'a>(&self, key: &'a str) -> Option<(usize, &'a str)> {
        let inner = |(at, sheet): (usize, &Sheet)| Some((at, key.strip_prefix(&sheet.prefix)?));
        self.sheets.iter().enumerate().filter_map(inner).min_by_key(|(_, inner)| inner.len())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let found = self.sheet_of(key).filter(|&(at, inner)| self.sheets[at].has(inner));
        let Some((at, key)) = found else {
            return Err(self.unknown(key));
        };
        let sheet = &mut self.sheets[at];

        if sheet.left_to_settings.contains(&key) {
            return Err(misplaced(key));
        }
        sheet.set(key, typed(value))?;
        self.overridden.insert(sheet.file);
        if !sheet.prefix.is_empty() {
            self.files.insert(sheet.file, sheet.values.to_string());
            return Ok(());
        }
        let mut reading = Reading::new(&self.files);
        Shape::of(&sheet.schema).check("", &sheet.values, &mut reading);
        reading.finish(Some(()))
    }

    fn unknown(&self, key: &str) -> Error {
        let keys: Vec<String> = self.list().into_iter().map(|setting| setting.key).collect();
        // A key whose end is right has more likely lost its start than been misspelled.
        let ending = format!(".{}", key.rsplit('.').next().unwrap_or_default());
        let alike: Vec<&String> = keys.iter().filter(|known| known.ends_with(&ending)).collect();
        let nearest = nearest_name(key, alike.iter().copied()).or(nearest_name(key, &keys));
        Error::invalid("there is no such setting").with_help(
            match nearest.or(alike.first().map(|known| known.as_str())) {
                Some(nearest) => format!("did you mean {nearest:?}?"),
                None => "`wits settings GAME` lists them".to_owned(),
            },
        )
    }

    fn own_sheet(&self) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.prefix.is_empty())
    }

    /// The game's [settings](Asset::settings), each within its range.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let sheet = self.own_sheet().ok_or_else(|| Error::invalid("the game has no settings"))?;
        let entries = sheet.values.entries().iter().filter(|(key, _)| key != "version");
        let text = Json::from(Data::Object(entries.cloned().collect())).to_string();
        wits::asset::parse(text.as_bytes()).map_err(|error| {
            // Its lines are those of the text above, which nobody has seen.
            let faults = error.faults().map(|fault| {
                let key = fault.message().split_once(": ").map_or("", |(key, _)| key);
                self.place(key, led("", &fault))
            });
            Error::all(faults).unwrap_or(error)
        })
    }

    /// Lays an error at a tuning value, for a rule that types and ranges cannot state.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        self.place(key, led(&format!("{key}: "), &error))
    }

    fn place(&self, key: &str, error: Error) -> Error {
        let Some((at, key)) = self.sheet_of(key) else { return error };
        let Ok((path, bytes)) = self.files.read(self.sheets[at].file) else { return error };
        match wits::asset::locate(&bytes, key) {
            Some((line, column)) => error.in_file(path).at(line, column),
            None => error.in_file(path),
        }
    }

    /// All other files, for the library's loaders.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The names of all files, built in or a modder's, sorted.
    pub fn names(&self) -> Vec<&str> {
        let mut names: BTreeSet<&str> = self.built_in.iter().map(Asset::name).collect();
        names.extend(self.modded.iter().map(String::as_str));
        names.into_iter().collect()
    }

    pub(crate) fn list(&self) -> Vec<Setting> {
        self.sheets.iter().flat_map(Sheet::list).collect()
    }

    pub(crate) fn edited_files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let is_own = |name: &str| self.built_in.iter().any(|own| own.name() == name);
        let used = self.modded.iter().filter(|name| read.contains(*name) || is_own(name));
        let names: BTreeSet<&str> =
            used.map(String::as_str).chain(self.overridden.iter().copied()).collect();
        let contents = |name: &str| match self.sheets.iter().find(|sheet| sheet.file == name) {
            Some(sheet) if self.overridden.contains(name) => {
                Ok(format!("{:#}\n", sheet.values).into_bytes())
            }
            _ => self.files.read(name).map(|(_, bytes)| bytes),
        };
        names.into_iter().map(|name| Ok((name.to_owned(), contents(name)?))).collect()
    }

    pub(crate) fn unused(&self) -> Vec<Error> {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let built_in = || self.built_in.iter().map(Asset::name);
        // Notes, pictures and logs may lie beside the assets.
        let is_asset =
            |name: &&String| name.to_lowercase().contains(".json") && !name.ends_with(".jsonl");
        let is_used = |name: &&String| read.contains(*name) || built_in().any(|own| own == *name);
        let unused = self.modded.iter().filter(is_asset).filter(|name| !is_used(name));
        let warning = |name: &String| {
            let error =
                Error::invalid("this file replaces none of the game's, and nothing uses it");
            let help = nearest_name(name, built_in()).map(|own| format!("did you mean {own:?}?"));
            help.into_iter().fold(error.in_file(self.folder.join(name)), Error::with_help)
        };
        unused.map(warning).collect()
    }
}

fn misplaced(key: &str) -> Error {
    Error::invalid(format!("{key:?} is one of the game's own settings"))
        .with_help(format!("give it in the game's settings file, or with --set {key}=VALUE"))
}
