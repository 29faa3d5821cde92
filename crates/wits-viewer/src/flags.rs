//! The command line.

use std::path::PathBuf;

use clap::Parser;
use wits::glam::Vec3;

use crate::camera::Mode;
use crate::layers::Layer;
use crate::panels::{Drawer, Tab};

const EXAMPLES: &str = "\
Examples:
  wits-viewer siege --play --night
  wits-viewer tactics --play
  wits-viewer duel --play --set enemy=axe_knight
  wits-viewer keep --assets my-mod
  wits-viewer night.trace --tick 900 --select guard
  wits-viewer siege --screenshot siege.png --tick 1500 --layers navmesh,paths --select \"leader 1\"";

/// Play the Wits games, and see why every character did what it did.
#[derive(Parser)]
#[command(name = "wits-viewer", version, after_help = EXAMPLES)]
pub(crate) struct Flags {
    /// A game or a built-in scenario by name, a scenario's file or folder, or a recording [default: a menu]
    #[arg(value_name = "GAME | SCENARIO | FILE.trace")]
    pub(crate) name: Option<PathBuf>,
    /// The seed of the game [default: 0]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Change a value, such as learning=false or agents.guard.speed=6; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    pub(crate) set: Vec<(String, String)>,
    /// Lay the files in this folder over the game's own, and take up each edit when it is saved
    #[arg(long, value_name = "DIR")]
    pub(crate) assets: Option<PathBuf>,
    /// Command the siege's defense or red in tactics, or fight in the duel as the player or the one selected
    #[arg(long)]
    pub(crate) play: bool,

    /// Start at this tick, paused
    #[arg(long, value_name = "N", help_heading = "What is shown")]
    pub(crate) tick: Option<u64>,
    /// Select the character of this name
    #[arg(long, visible_alias = "agent", value_name = "NAME", help_heading = "What is shown")]
    pub(crate) select: Option<String>,
    /// The inspector's tab [default: the first that the character has something for]
    #[arg(long, requires = "select", help_heading = "What is shown")]
    pub(crate) tab: Option<Tab>,
    /// Switch on these layers
    #[arg(
        long,
        visible_alias = "layer",
        value_delimiter = ',',
        value_name = "NAME,...",
        help_heading = "What is shown"
    )]
    pub(crate) layers: Vec<Layer>,
    /// The left panel's tab
    #[arg(long, default_value = "layers", help_heading = "What is shown")]
    pub(crate) drawer: Drawer,
    /// Show only what this team sees, in a game with a fog of war
    #[arg(long, value_name = "TEAM", conflicts_with = "play", help_heading = "What is shown")]
    pub(crate) fog: Option<String>,
    /// Show it by torchlight
    #[arg(long, help_heading = "What is shown")]
    pub(crate) night: bool,
    /// Hide all panels
    #[arg(long, help_heading = "What is shown")]
    pub(crate) no_panels: bool,

    /// How the camera moves; all but orbit need --select
    #[arg(long, default_value = "orbit", help_heading = "Camera")]
    #[arg(requires_ifs = [("follow", "select"), ("first-person", "select")])]
    pub(crate) camera: Mode,
    /// The point that it orbits [default: the selected character, or the middle]
    #[arg(long, value_name = "X,Y,Z", value_parser = triple, allow_hyphen_values = true, help_heading = "Camera")]
    pub(crate) look_at: Option<Vec3>,
    /// Where it is from there: degrees around from +Z toward +X, degrees up, and meters away
    #[arg(long, value_name = "AROUND,UP,AWAY", value_parser = view, allow_hyphen_values = true, help_heading = "Camera")]
    pub(crate) view: Option<Vec3>,

    /// Draw one picture into this file, with no window
    #[arg(long, value_name = "FILE.png", value_parser = png, help_heading = "Output")]
    pub(crate) screenshot: Option<PathBuf>,
    /// The size of the window or the picture, in pixels
    #[arg(long, default_value = "1440x900", value_name = "WxH", value_parser = size, help_heading = "Output")]
    pub(crate) size: [u32; 2],
}

fn key_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as learning=false")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

fn triple(text: &str) -> Result<Vec3, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f32| it.abs() <= 1e6);
    let numbers =
        text.split(',').map(number).collect::<Option<Vec<f32>>>().filter(|it| it.len() == 3);
    numbers
        .map(|it| Vec3::from_slice(&it))
        .ok_or("expected three numbers with commas, such as -3,0,2.5")
}

fn view(text: &str) -> Result<Vec3, &'static str> {
    let is_sound = |view: &Vec3| (0.0..=90.0).contains(&view.y) && view.z >= 1.0;
    triple(text)
        .ok()
        .filter(is_sound)
        .ok_or("expected degrees around, 0 to 90 degrees up, and 1 m or more, such as 30,40,90")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |part: &str| part.trim().parse().ok().filter(|pixels| (200..=8192).contains(pixels));
    let sides = text
        .split_once(['x', 'X', ','])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected a width and a height from 200 to 8192, such as 1280x720")
}

fn png(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) {
        return Err("a screenshot's name must end in .png");
    }
    let has_folder = path.parent().is_some_and(|it| it.as_os_str().is_empty() || it.is_dir());
    if has_folder { Ok(path) } else { Err("its folder does not exist") }
}
