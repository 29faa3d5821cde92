//! Writes that fail, and traces whose checksums hold but whose contents are wrong.

use wits_trials::{Dice, forged_trace};

use crate::folder::Folder;

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("s.json", r#"{"level": "floor.obj", "duration": 1}"#);
    let commands = [
        ("bake floor.obj -o", "old.navmesh"),
        ("bake floor.obj --picture", "old.png"),
        ("run s.json --save", "old.save"),
        ("sweep s.json --seeds 0..40 --csv", "old.csv"),
    ];
    // A write past the limit kills the process, or fails if that signal is ignored.
    for ((command, file), trap) in
        commands.into_iter().flat_map(|it| [(it, ""), (it, "trap '' XFSZ;")])
    {
        folder.write(file, "the old contents");
        let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" {command} {file}");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_wits")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), (!trap.is_empty()).then_some(2), "{script}");
        assert_eq!(folder.read(file), "the old contents");
    }
}

#[test]
fn a_forged_trace_is_explained_or_refused() {
    let (folder, mut explained) = (Folder::new(), 0);
    let cases = std::env::var("WITS_CASES").map_or(150, |count| count.parse().unwrap());
    for seed in 0..cases {
        folder.write("forged.trace", forged_trace(&mut Dice::new(&Dice::bytes_for(seed))));
        let whom = [
            "--agent guard --tick 15",
            "--agent scout --tick 15",
            "--agent ann --tick 9",
            "--agent guard",
            "",
        ];
        let output = folder
            .command(&format!("explain forged.trace {}", whom[seed as usize % 5]))
            .output()
            .unwrap();
        assert!(
            matches!(output.status.code(), Some(0 | 2)),
            "{seed}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        explained += u64::from(output.status.success());
    }
    assert!(explained > cases / 3, "{explained}");
}
