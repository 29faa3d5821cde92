//! One of a game's built-in files.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::json;
use wits::Error;

type MakeSchema = fn() -> Result<String, Error>;

/// A file that is built into a game.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    name: &'static str,
    text: &'static str,
    pub(super) is_settings: bool,
    schema: Option<MakeSchema>,
    pub(super) left_to_settings: &'static [&'static str],
    pub(crate) sign: Option<&'static str>,
}

impl Asset {
    /// The file that [`Assets::settings`](crate::Assets::settings) reads, which gives every value
    /// of `T`. Its keys are tuned as they are. Doc comments and ranges come from the type.
    pub const fn settings<T: JsonSchema>(name: &'static str, text: &'static str) -> Self {
        Self { is_settings: true, ..Self::tuned(name, text, schema_of::<T>) }
    }

    /// A file that the game or the library checks for itself, with the text of its JSON Schema. Its
    /// keys are tuned after its name: `commander.patience` is `patience` in `commander.json`.
    pub const fn tuned(name: &'static str, text: &'static str, schema: MakeSchema) -> Self {
        Self { schema: Some(schema), ..Self::plain(name, text) }
    }

    /// A file with no tuning values.
    pub const fn plain(name: &'static str, text: &'static str) -> Self {
        Self { name, text, is_settings: false, schema: None, left_to_settings: &[], sign: None }
    }

    /// The game takes these keys from its settings, so this file may not have them.
    #[must_use]
    pub const fn leaving_to_settings(self, keys: &'static [&'static str]) -> Self {
        Self { left_to_settings: keys, ..self }
    }

    /// A folder is taken for a mod of the game if it has files beside this one's place, and all of
    /// them have this key.
    #[must_use]
    pub const fn known_by(self, key: &'static str) -> Self {
        Self { sign: Some(key), ..self }
    }

    /// Its path within the game's folder, with forward slashes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What is in it.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// Whether it is the game's [settings](Self::settings).
    pub fn is_settings(&self) -> bool {
        self.is_settings
    }

    /// Whether it holds tuning values.
    pub fn is_tuned(&self) -> bool {
        self.schema.is_some()
    }

    /// The text of its JSON Schema, if it holds tuning values.
    pub fn schema(&self) -> Option<Result<String, Error>> {
        self.schema.map(|make| make())
    }

    /// What the keys of its values start with, if it holds tuning values.
    pub(super) fn prefix(&self) -> Option<String> {
        let stem = self.name.strip_suffix(".json").unwrap_or(self.name).replace('/', ".");
        self.schema.map(|_| if self.is_settings { String::new() } else { stem + "." })
    }
}

fn schema_of<T: JsonSchema>() -> Result<String, Error> {
    let settings = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    schema["properties"]["$schema"] =
        json!({"type": "string", "description": "The schema by which an editor checks the file."});
    schema["properties"]["version"] = json!({
        "type": "integer", "minimum": 1, "maximum": 1, "description": "The version of the format."
    });
    (schema["allowComments"], schema["allowTrailingCommas"]) = (true.into(), true.into());
    Ok(format!("{schema:#}\n"))
}

fn tidy(schema: &mut Schema) {
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
    // A modder's file gives only the keys that it changes.
    schema.remove("required");
    schema.remove("format");
    if let Some(serde_json::Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}
