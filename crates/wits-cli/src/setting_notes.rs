//! The library's errors speak of settings, such as `cell_size`. These notes say how to give them.

use wits::{Error, ErrorKind};

use crate::failure::Failure;
use crate::wording::listed;

/// A wrong up axis comes first, because no other setting makes up for it.
const SETTINGS: [&str; 12] = [
    "up",
    "radius",
    "height",
    "climb",
    "slope",
    "cell_size",
    "cell_height",
    "tile_cells",
    "min_island_area",
    "fill_solids",
    "authored",
    "scale",
];

/// For `bake`, `path` and `new`, where settings are flags.
pub(crate) fn as_flags(error: Error) -> Failure {
    // A tile map's header has a "height" too.
    let flags = mentioned(&error)
        .filter(|_| error.kind() != ErrorKind::Parse)
        .map(|name| format!("--{}", name.replace('_', "-")));
    let note = listed(flags).map(|flags| format!("on the command line, set that with {flags}"));
    Failure::Input(error, note)
}

/// A doubt about a level, in one line that names the flag.
pub(crate) fn as_hint(doubt: &Error) -> String {
    let help = doubt.help().unwrap_or_default().replace("set up to y", "leave out --up z");
    let help = help.replace("set up to", "add --up").replace("set scale to", "add --scale");
    format!("{}; {help}", doubt.message())
}

/// For `run`, where settings are keys of the scenario. Errors in that file name their key already.
pub(crate) fn as_scenario_keys(error: Error) -> Failure {
    let is_from_bake = matches!(error.kind(), ErrorKind::NoGround | ErrorKind::TooLarge)
        && !error.message().starts_with("influence");
    let note = mentioned(&error).next().filter(|_| is_from_bake).map(|name| {
        format!("settings go under \"navigation\" in the scenario; to try one, add --set navigation.{name}=VALUE")
    });
    Failure::Input(error, note)
}

/// The settings that the help names, or that the message starts with.
fn mentioned(error: &Error) -> impl Iterator<Item = &'static str> {
    let help = error.help().unwrap_or_default();
    let words = |text| str::split(text, |letter: char| !letter.is_alphanumeric() && letter != '_');
    SETTINGS.into_iter().filter(move |&name| match name {
        // It is also an everyday word.
        "up" => help.contains("set up to"),
        _ => words(error.message()).take(2).chain(words(help)).any(|word| word == name),
    })
}
