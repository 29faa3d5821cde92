//! `--play`: whenever the game waits for orders, shows how it stands and takes them.

use std::io::{self, IsTerminal};
use std::path::Path;

use wits::{Error, nearest_name};
use wits_games::{Game, Prompt};

use super::tale::{self, Teller};
use super::typed::Typed;
use crate::lines::Lines;
use crate::text_map;

/// The orders that every game has.
const OWN_ORDERS: [(&str, &str); 4] = [
    ("go", "Lets the game go on. If it is your turn, the AI chooses for you."),
    ("map", "Shows the map again."),
    ("help", "Lists the orders."),
    ("quit", "Stops here."),
];

pub(super) struct Player<'a> {
    teller: Teller<'a>,
    picture: Option<&'a Path>,
    /// With `--json`, this is standard error.
    out: Lines,
    input: Typed,
    /// How many of the story's chapters have been told.
    pub(super) told: usize,
    has_asked: bool,
    has_left: bool,
}

/// How a wait for orders ended.
#[derive(Default)]
pub(super) struct Turn {
    pub(super) gave_orders: bool,
    pub(super) quits: bool,
}

impl<'a> Player<'a> {
    pub(super) fn new(teller: Teller<'a>, picture: Option<&'a Path>, is_json: bool) -> Self {
        let out = if is_json { Lines::standard_error() } else { Lines::standard_output() };
        let input = Typed::default();
        Self { teller, picture, out, input, told: 0, has_asked: false, has_left: false }
    }

    /// Takes orders until the game may go on, if it waits for any. After the end of the input, it
    /// goes on without.
    pub(super) fn take_turn(&mut self, game: &mut dyn Game) -> Result<Turn, Error> {
        let mut turn = Turn::default();
        if self.has_left || game.prompt().is_none() {
            return Ok(turn);
        }
        let chapters = game.story().chapters;
        self.say(tale::chapters(chapters.get(self.told..).unwrap_or_default()))?;
        self.told = chapters.len();
        self.show(game)?;
        while let Some(prompt) = game.prompt() {
            if !std::mem::replace(&mut self.has_asked, true) {
                self.say(help(&prompt))?;
            }
            let Some(line) = self.ask()? else { break };
            match line.to_lowercase().as_str() {
                "" => {}
                "go" => break,
                "quit" | "exit" => return Ok(Turn { quits: true, ..turn }),
                "map" => self.show(game)?,
                "help" | "?" => self.say(help(&prompt))?,
                _ => match obey(game, &prompt, &line) {
                    Ok(result) => {
                        turn.gave_orders = true;
                        self.say([result])?;
                        self.draw(game)?;
                    }
                    Err(error) => self.refuse(&error)?,
                },
            }
        }
        self.out.flush()?;
        Ok(turn)
    }

    fn ask(&mut self) -> Result<Option<String>, Error> {
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            self.out.part("> ")?;
        }
        self.out.flush()?;
        let line = self.input.next()?;
        self.has_left = line.is_none();
        match &line {
            Some(line) if !is_typed && !line.is_empty() => self.say([format!("> {line}")])?,
            Some(_) => {}
            None => self.say(["There are no more orders, so the game plays out.".to_owned()])?,
        }
        Ok(line)
    }

    fn refuse(&mut self, error: &Error) -> Result<(), Error> {
        self.out.flush()?;
        let place = match io::stdin().is_terminal() {
            true => String::new(),
            false => format!(" on line {}", self.input.line),
        };
        let mut err = Lines::standard_error();
        err.text(format_args!("refused the order{place}: {error}"))?;
        err.finish()
    }

    fn show(&mut self, game: &dyn Game) -> Result<(), Error> {
        let Some(Prompt { title, state, .. }) = game.prompt() else { return Ok(()) };
        self.say([String::new(), title])?;
        self.say(text_map::lines(&game.overview()))?;
        self.say(state)?;
        self.draw(game)
    }

    fn draw(&self, game: &dyn Game) -> Result<(), Error> {
        self.picture.map_or(Ok(()), |path| self.teller.draw(game, path))
    }

    fn say(&mut self, lines: impl IntoIterator<Item = String>) -> Result<(), Error> {
        lines.into_iter().try_for_each(|line| self.out.text(line))
    }

    /// The orders that came too late, but for those that only let the game go on.
    pub(super) fn unread(&self) -> usize {
        self.input.unread().filter(|line| !line.eq_ignore_ascii_case("go")).count()
    }
}

fn obey(game: &mut dyn Game, prompt: &Prompt, line: &str) -> Result<String, Error> {
    let verb = line.split([' ', '\t', ',', '(']).next().unwrap_or_default().to_lowercase();
    let (own, games) = (OWN_ORDERS.map(|(verb, _)| verb), prompt.forms.iter().map(|it| it.verb));
    if own.contains(&verb.as_str()) {
        return Err(Error::invalid(format!("{verb} stands alone on its line")));
    }
    let known: Vec<&str> = games.chain(own).collect();
    if nearest_name(&verb, &known) != Some(&verb) {
        return Err(Error::unknown("order", &verb, known));
    }
    game.order(&prompt.parse(line)?)
}

fn help(prompt: &Prompt) -> Vec<String> {
    let games = prompt.forms.iter().map(|form| (form.usage(), form.about));
    let all: Vec<_> =
        games.chain(OWN_ORDERS.map(|(verb, about)| (verb.to_owned(), about))).collect();
    let width = all.iter().map(|(usage, _)| usage.len()).max().unwrap_or(0);
    let lines = all.iter().map(|(usage, about)| format!("  {usage:width$}  {about}"));
    std::iter::once("Orders, one a line:".to_owned()).chain(lines).collect()
}
