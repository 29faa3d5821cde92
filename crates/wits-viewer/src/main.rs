//! A 3D window in which to play the Wits games, and to see why every character did what it did.
//!
//! The viewer knows a game only by its trace. A `reel` turns a live game or a recording into one
//! `Moment`; the `scene` and the `layers` turn that into a picture, which `render` draws; and the
//! `panels` show the rest. A `Show` holds all that for one game, and `app` runs the frames.

#![expect(clippy::disallowed_methods, reason = "the clock and trigonometry only pace and draw")]

mod app;
mod camera;
mod flags;
mod keys;
mod layers;
mod models;
mod panels;
mod pilot;
mod reel;
mod render;
mod scene;
mod screen;
mod show;
mod stagehand;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use wits::Error;

use self::app::App;
use self::flags::Flags;
use self::screen::Screen;

fn main() -> ExitCode {
    let Err(error) = run(&Flags::parse()) else { return ExitCode::SUCCESS };
    // With standard error closed there is nobody to tell, and the exit status still stands.
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(2)
}

fn run(flags: &Flags) -> Result<(), Error> {
    let mut app = App::new(flags)?;
    if let Some(path) = &flags.screenshot {
        app.screenshot(&mut Screen::headless(flags)?, path)?;
        app.warnings()
            .iter()
            .for_each(|warning| drop(writeln!(io::stderr(), "warning: {warning}")));
        return Ok(());
    }
    let mut screen = Screen::open(flags)?;
    while app.frame(&mut screen) {}
    if let Some(tuned) = app.tuned() {
        let _ = writeln!(io::stdout(), "Tuned values: {tuned}");
    }
    Ok(())
}
