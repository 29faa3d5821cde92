use std::fs;
use std::process::Stdio;

use crate::folder::{FLOOR, Folder};

#[test]
fn a_bad_output_is_refused_before_the_level_is_even_read() {
    let folder = Folder::new();
    fs::create_dir(folder.path("taken.png")).unwrap();
    folder.refuses("bake absent.obj -o nowhere/a.navmesh", &["-o", "folder does not exist"]);
    folder.refuses("bake absent.obj -o a.mesh", &["must end in .navmesh"]);
    folder.refuses("bake absent.obj --picture a.jpg", &["must end in .png or .svg"]);
    folder.refuses(
        "path absent.obj --from 0,0,0 --to 1,0,1 --picture taken.png",
        &["it is a folder"],
    );
    folder.refuses("run absent.json --log nowhere/a.jsonl", &["--log", "folder does not exist"]);
    folder.refuses("run absent.json --log a --save ./a", &["--log and --save name the same file"]);
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::new();
    let scenario = r#"{"level": "floor.obj", "agents": []}"#;
    folder.write("walk.json", scenario);
    folder.write("mod/scenario.json", scenario);
    folder.write("ship.gltf", r#"{"buffers": [{"uri": "ship.bin"}]}"#);
    folder.write("ship.bin", "vertices");
    fs::hard_link(folder.path("walk.json"), folder.path("alias.json")).unwrap();
    folder.text("bake floor.obj -o floor.navmesh");
    folder.text("run walk.json --save walk.save");

    folder.refuses("bake floor.obj -o floor.obj", &["overwrite an input"]);
    folder.refuses("bake floor.navmesh -o ./floor.navmesh", &["overwrite an input"]);
    folder.refuses("run walk.json --log alias.json", &["overwrite an input"]);
    folder.refuses("run walk.json --resume walk.save --log walk.save", &["overwrite an input"]);
    folder.refuses("run keep --assets mod --save mod/scenario.json", &["overwrite an input"]);
    folder.refuses("run walk.json --save floor.obj", &["named like a level's"]);
    folder.refuses("run walk.json --save ship.bin", &["named like a level's"]);
    assert_eq!(
        (folder.read("floor.obj"), folder.read("walk.json")),
        (FLOOR.to_owned(), scenario.to_owned())
    );
}

#[test]
fn a_failed_command_leaves_old_outputs_alone_and_makes_no_new_ones() {
    let folder = Folder::new();
    folder.write("old.jsonl", "precious");
    folder.refuses("run absent.json --log old.jsonl --picture new.png", &["absent.json"]);
    assert_eq!(folder.read("old.jsonl"), "precious");
    assert!(!folder.path("new.png").exists());
}

#[test]
fn a_closed_pipe_is_no_crash_and_files_are_still_written() {
    let folder = Folder::new();
    folder.write("q.csv", format!("sx,sy,sz,ex,ey,ez\n{}", "1,0,1,4,0,1\n".repeat(3000)));
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    for arguments in [
        "path rooms.map --queries q.csv --json --picture paths.svg",
        "bake floor.obj",
        "new keep",
        "--help",
    ] {
        let output = folder.command(arguments).stdout(closed()).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr)),
            (Some(0), "".into()),
            "{arguments}"
        );
    }
    assert!(folder.read("paths.svg").contains("3000 queries"));
    assert_eq!(
        folder.command("bake absent.obj").stderr(closed()).status().unwrap().code(),
        Some(2)
    );
}
