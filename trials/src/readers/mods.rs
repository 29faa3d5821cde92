//! Every file of the games, as a modder's.

use std::sync::LazyLock;

use wits_games::{Asset, CATALOG, Options, Title};

use super::accepted;
use crate::edits::json::Originals;
use crate::{Dice, audit};

fn files() -> impl Iterator<Item = (&'static Title, &'static Asset)> {
    CATALOG.iter().flat_map(|title| title.files.iter().map(move |file| (title, file)))
}

static ORIGINALS: LazyLock<Originals> =
    LazyLock::new(|| Originals::new(files().map(|(_, file)| file.text().into())));

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    ORIGINALS.seeds()
}

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let (choice, bytes) = ORIGINALS.damage(dice);
    let (title, file) = files().nth(choice)?;
    let folder = tempfile::tempdir().expect("there is room for a folder");
    let path = folder.path().join(file.name());
    let written =
        std::fs::create_dir_all(path.parent()?).and_then(|()| std::fs::write(&path, bytes));
    written.expect("there is room for a file");
    let rules = accepted(title.load(&Options::default().assets(folder.path())))?;
    // Settings may rightly ask for a game that is slow. The trial of the games varies those.
    if !file.is_settings() {
        let mut game = accepted(rules.start(0))?;
        accepted((0..90).try_for_each(|_| game.step()))?;
        audit::check_finite(&game.log()).unwrap_or_else(|fault| panic!("{fault}"));
    }
    Some(())
}
