use serde_json::Value;

use crate::folder::{Folder, assert_says};

#[test]
fn a_schema_of_each_kind_is_written_into_a_new_folder_and_over_older_ones() {
    let folder = Folder::new();
    assert_says(&folder.text("schema new/schemas"), &["Wrote new/schemas/query.schema.json"]);
    folder.write("new/schemas/query.schema.json", "older");
    assert_eq!(folder.json("schema new/schemas")["files"].as_array().unwrap().len(), 22);

    for (kind, key) in [
        ("behavior", "do"),
        ("utility", "options"),
        ("query", "generate"),
        ("repertoire", "encounters"),
        ("formation", "shape"),
        ("doctrine", "weights"),
    ] {
        let text = folder.read(&format!("new/schemas/{kind}.schema.json"));
        let schema: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(schema["required"][0], key);
        assert!(schema["properties"]["$schema"].is_object());
    }
}

#[test]
fn a_file_in_the_folders_place_is_refused() {
    Folder::new().refuses("schema floor.obj", &["it is a file", "floor.obj"]);
}
