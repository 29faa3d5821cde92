//! JSON Schemas of scenarios and of lists of features, from the types that read them.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::file::{AreaEntry, LinkEntry, ObstacleEntry, ScenarioFile};

/// What a schema takes for a `Vec3`.
pub(super) type Point = [f32; 3];
/// And for a list of `Vec2`.
pub(super) type Polygon = Vec<[f32; 2]>;

#[derive(JsonSchema)]
#[schemars(rename_all = "lowercase", inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum UpAxis {
    Y,
    Z,
}

/// What a material of the level means for walking.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) struct Material {
    /// The cost of a meter.
    #[schemars(range(min = 0.0001, max = 1e9), extend("default" = wits_nav::Material::default().cost))]
    cost: Option<f32>,
    /// The kind that filters know it by, if not its own name.
    kind: Option<String>,
    /// Whether there is any mesh on it.
    #[schemars(extend("default" = wits_nav::Material::default().walkable))]
    walkable: Option<bool>,
}

#[derive(JsonSchema)]
#[schemars(rename_all = "lowercase")]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum Spread {
    /// The meters over which a value halves. Sources keep their strength.
    Flow(f32),
    /// The share of each cell that is divided with its neighbors. The total stays the same.
    Blur(f32),
}

pub(crate) fn scenario() -> String {
    let mut schema = schema_of::<ScenarioFile>("scenario");
    schema["properties"]["$schema"] =
        json!({"type": "string", "description": "The schema by which an editor checks the file."});
    format!("{schema:#}\n")
}

pub(crate) fn areas() -> String {
    list_of::<AreaEntry>("areas")
}

pub(crate) fn obstacles() -> String {
    list_of::<ObstacleEntry>("obstacles")
}

pub(crate) fn links() -> String {
    list_of::<LinkEntry>("links")
}

/// A list of features outside a scenario, which lack the keys that only a scenario has a use for.
fn list_of<T: JsonSchema>(title: &str) -> String {
    let mut schema = schema_of::<Vec<T>>(title);
    if let Some(keys) = schema["definitions"][&*T::schema_name()]["properties"].as_object_mut() {
        keys.retain(|key, _| key != "name" && key != "duration");
    }
    format!("{schema:#}\n")
}

fn schema_of<T: JsonSchema>(title: &str) -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = format!("Wits {title}").into();
    (schema["allowComments"], schema["allowTrailingCommas"]) = (true.into(), true.into());
    schema
}

fn tidy(schema: &mut Schema) {
    // The reader refuses an unknown key in any struct.
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
    schema.remove("format");
    // An `f32` of 0.3 would show as 0.30000001192092896.
    if let Some(default) = schema.get_mut("default").filter(|default| default.is_f64())
        && let Some(Ok(short)) = default.as_f64().map(|long| (long as f32).to_string().parse())
    {
        *default = short;
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}
