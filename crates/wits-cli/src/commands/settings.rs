//! `wits settings`.

use clap::Args;
use serde_json::{Value, json};
use wits::Error;
use wits_games::Setting;

use crate::failure::Failure;
use crate::lines::Lines;
use crate::runs::{Subject, SubjectFlags};
use crate::wording::wrapped;

const WIDTH: usize = 100;
/// A longer key and value have their meaning on the next line.
const WIDEST_KEY: usize = 44;

#[derive(Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    subject: SubjectFlags,
}

pub(crate) fn execute(Flags { subject: flags }: &Flags, json: bool) -> Result<(), Failure> {
    let subject = flags.load_with(&flags.set)?;
    let Subject::Game(_, rules) = &subject else {
        let error = Error::invalid(format!("{} is a scenario, not a game", subject.name()));
        let help = "--set takes any key of a scenario's file, such as agents.guard.speed; \
                    `wits new DIR --from NAME` writes a built-in one out";
        return Err(error.with_help(help).into());
    };
    flags.warn_of(&subject)?;
    let mut out = Lines::standard_output();
    match json {
        true => rules.settings().iter().try_for_each(|setting| out.json(&object(setting)))?,
        false => table(&rules.settings()).iter().try_for_each(|line| out.text(line))?,
    }
    Ok(out.finish()?)
}

fn object(Setting { key, value, about, allowed, min, max, file, .. }: &Setting) -> Value {
    let value: Value = serde_json::from_str(&value.to_string()).unwrap_or_default();
    json!({"key": key, "value": value, "about": about, "allowed": allowed, "min": min, "max": max, "file": file})
}

fn table(settings: &[Setting]) -> Vec<String> {
    let mut lines = Vec::new();
    for group in settings.chunk_by(|a, b| a.file == b.file) {
        let typed = |setting: &Setting| format!("  {}={}", setting.key, setting.value);
        let lengths = group.iter().map(|setting| typed(setting).len());
        let width = lengths.filter(|&length| length <= WIDEST_KEY).max().unwrap_or(WIDEST_KEY);
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(group[0].file.to_owned());
        for setting in group {
            let mut lead = typed(setting);
            if lead.len() > width {
                lines.push(std::mem::take(&mut lead));
            }
            for words in wrapped(&meaning(setting), WIDTH - width - 2) {
                let line = format!("{:width$}  {words}", std::mem::take(&mut lead));
                lines.push(line.trim_end().to_owned());
            }
        }
    }
    lines
}

fn meaning(Setting { about, allowed, min, max, .. }: &Setting) -> String {
    match (min, max) {
        (Some(min), Some(max)) => format!("{about} [{min}..{max}]"),
        (Some(min), None) => format!("{about} [{min}..]"),
        _ if allowed.starts_with("one of") => format!("{about} [{allowed}]"),
        _ => about.clone(),
    }
}
