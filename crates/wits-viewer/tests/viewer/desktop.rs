//! A display of its own with the viewer on it, and a hand on its mouse and keyboard.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub(crate) const WIDTH: usize = 1100;
pub(crate) const HEIGHT: usize = 640;
const PATIENCE: Duration = Duration::from_secs(120);

/// It is ended when it is dropped.
struct Process(Child);

pub(crate) struct Desktop {
    viewer: Process,
    _server: Process,
    display: String,
    folder: TempDir,
    /// Drawing in software takes every core, so there is one window at a time.
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Desktop {
    pub(crate) fn open(arguments: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (_turn, folder) =
            (TURN.lock().unwrap_or_else(PoisonError::into_inner), TempDir::new().unwrap());
        let size = format!("{WIDTH}x{HEIGHT}");
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{size}x24"), "-fbdir"])
            .arg(folder.path());
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let mut viewer = crate::viewer(arguments);
        viewer.args(["--size", &size]).env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        let viewer = Process(viewer.current_dir(folder.path()).spawn().unwrap());
        let mut desktop = Self { viewer, _server: server, display, folder, _turn };
        desktop.until("a picture", |it| {
            it.title().ends_with("Wits")
                && it.picture().iter().filter(|&&byte| byte > 60).count() > WIDTH * HEIGHT
        });
        desktop.run("search --name Wits$ windowfocus --sync");
        desktop
    }

    /// Runs commands of xdotool.
    pub(crate) fn run(&self, commands: &str) -> String {
        let output = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().to_owned()
    }

    pub(crate) fn click(&self, x: usize, y: usize) {
        self.run(&format!("mousemove {x} {y} sleep 0.3 click 1"));
    }

    /// It tells the game, the tick, whether that is paused, and who is selected.
    pub(crate) fn title(&self) -> String {
        self.run("search --name Wits$ getwindowname")
    }

    pub(crate) fn tick(&self) -> u64 {
        self.title()
            .split(", ")
            .find_map(|part| part.strip_prefix("tick ")?.parse().ok())
            .unwrap_or(0)
    }

    /// Four bytes to a pixel, row by row.
    pub(crate) fn picture(&self) -> Vec<u8> {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        file[file.len() - 4 * WIDTH * HEIGHT..].to_vec()
    }

    /// The picture, once it has stopped changing.
    pub(crate) fn still_picture(&mut self) -> Vec<u8> {
        let mut last = Vec::new();
        self.until("a still picture", |it| {
            std::thread::sleep(Duration::from_secs(1));
            let before = std::mem::replace(&mut last, it.picture());
            !before.is_empty() && crate::difference(&before, &last) == 0.0
        });
        last
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert_eq!(self.viewer.0.try_wait().unwrap(), None, "the viewer ended before {what}");
            assert!(start.elapsed() < PATIENCE, "never came to {what}: {}", self.title());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub(crate) fn until_titled(&mut self, part: &str) {
        self.until(part, |it| it.title().contains(part));
    }
}
