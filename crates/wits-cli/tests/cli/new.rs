use crate::folder::Folder;

#[test]
fn the_written_scenario_runs_as_the_built_in_one_does() {
    let folder = Folder::new();
    let written = folder.json("new games/first");
    let own = folder.json(&format!("run {} --ticks 300", written["scenario"].as_str().unwrap()));
    assert_eq!(own["hash"], folder.json("run --ticks 300")["hash"]);
    assert_eq!(own["hash"], folder.json("run games/first --ticks 300")["hash"]);
}

#[test]
fn nothing_is_written_if_any_file_exists() {
    let folder = Folder::new();
    folder.write("mine/keep.obj", "my own level");
    folder.refuses("new mine", &["exists already", "keep.obj"]);
    assert_eq!(folder.read("mine/keep.obj"), "my own level");
    assert!(!folder.path("mine/scenario.json").exists());
}

#[test]
fn an_unknown_source_or_a_file_in_the_way_is_refused() {
    let folder = Folder::new();
    folder.refuses("new mine --from castle", &["castle", "keep"]);
    folder.refuses("new floor.obj", &["cannot make the folder"]);
}
