//! A scratch folder with two small levels in it, to run the command in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A floor from -10 to 10 in X and Z, of which the half with positive X is mud.
pub(crate) const FLOOR: &str = "v -10 0 -10\nv -10 0 10\nv 0 0 10\nv 0 0 -10\nv 10 0 10\nv 10 0 -10
usemtl Stone\nf 1 2 3 4\nusemtl Mud\nf 4 3 5 6\n";

/// A room with a wall to go around, and beside it a corridor that cannot be reached.
const ROOMS: &str = "type octile\nheight 4\nwidth 8\nmap\n..@...@.\n..@...@.\n..@...@.\n......@.\n";

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("floor.obj", FLOOR);
        folder.write("rooms.map", ROOMS);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wits"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// What a command prints that succeeds, with nothing on standard error.
    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "wits {arguments}");
        assert!(output.status.success(), "wits {arguments}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Standard output and standard error of a command that reads this input, and succeeds.
    pub(crate) fn piped(&self, arguments: &str, input: &str) -> [String; 2] {
        let mut command = self.command(arguments);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// What a command that succeeds prints on standard error.
    #[track_caller]
    pub(crate) fn warnings(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "wits {arguments}: {warnings}");
        warnings
    }

    /// Asserts that a command is refused as bad input, in words that include all of `expected`.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, expected: &[&str]) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(2), &[][..]),
            "wits {arguments}: {message}"
        );
        assert_says(&message, expected);
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub(crate) fn assert_says(text: &str, expected: &[&str]) {
    for words in expected {
        assert!(text.contains(words), "{words:?} is not in:\n{text}");
    }
}

#[track_caller]
pub(crate) fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= tolerance,
        "found {found}, expected {expected}"
    );
}
