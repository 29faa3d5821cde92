//! Edits that leave JSON well formed.

use wits::asset::{Data, Json};

use crate::Dice;

/// Up to 256 sound files.
pub(crate) struct Originals {
    texts: Vec<Vec<u8>>,
    trees: Vec<Json>,
}

impl Originals {
    pub(crate) fn new(texts: impl Iterator<Item = Vec<u8>>) -> Self {
        let texts: Vec<_> = texts.collect();
        Self {
            trees: texts.iter().map(|text| Json::parse(text).expect("it is sound")).collect(),
            texts,
        }
    }

    pub(crate) fn sound(&self, choice: usize) -> &[u8] {
        &self.texts[choice]
    }

    pub(crate) fn seeds(&self) -> Vec<Vec<u8>> {
        self.texts.iter().enumerate().map(|(choice, text)| super::seed(choice, text)).collect()
    }

    /// One of them, with its place among them, after some damage.
    pub(crate) fn damage(&self, dice: &mut Dice<'_>) -> (usize, Vec<u8>) {
        let (is_verbatim, choice) =
            (super::is_verbatim(dice), usize::from(dice.byte()) % self.texts.len());
        let bytes = match is_verbatim {
            true => dice.rest().to_vec(),
            false if dice.one_in(8) => super::scramble(&self.texts[choice], dice),
            false if dice.flag() => edited(&self.trees[choice], &self.trees[choice..=choice], dice),
            false => edited(&self.trees[choice], &self.trees, dice),
        };
        (choice, bytes)
    }
}

/// The file with a few edits. Values and keys are borrowed from `donors`.
pub(crate) fn edited(sound: &Json, donors: &[Json], dice: &mut Dice<'_>) -> Vec<u8> {
    let mut file = sound.clone();
    for _ in 0..=dice.below(3) {
        let mut donor = donors[dice.below(donors.len())].clone();
        let loan = somewhere_in(&mut donor, dice).clone();
        edit(somewhere_in(&mut file, dice), loan, dice);
    }
    file.to_string().into_bytes()
}

fn somewhere_in<'a>(json: &'a mut Json, dice: &mut Dice<'_>) -> &'a mut Json {
    let count = json.items().len() + json.entries().len();
    if count == 0 || dice.one_in(8) {
        return json;
    }
    let inner = match &mut json.data {
        Data::List(items) => &mut items[dice.below(count)],
        Data::Object(entries) => &mut entries[dice.below(count)].1,
        _ => unreachable!("only those hold values"),
    };
    somewhere_in(inner, dice)
}

fn edit(json: &mut Json, loan: Json, dice: &mut Dice<'_>) {
    let (place, way) = (dice.below(json.items().len() + json.entries().len()), dice.below(4));
    match (&mut json.data, way) {
        (Data::Number(number), 0) => *number = dice.sound(0.0, 4.0).into(),
        (Data::Number(number), 1 | 2) => {
            *number = Some(f64::from(dice.awkward())).filter(|it| it.is_finite()).unwrap_or(1e300);
        }
        (Data::Flag(flag), ..3) => *flag = !*flag,
        (Data::Text(text), 0) => *text = dice.word().to_owned(),
        (Data::List(items), 0) => items.truncate(place),
        (Data::List(items), 1) => items.extend(items.get(place).cloned()),
        (Data::List(items), 2) => items.push(loan),
        (Data::Object(entries), 0) if place < entries.len() => drop(entries.remove(place)),
        (Data::Object(entries), 1 | 2) => {
            entries.extend(loan.entries().get(dice.below(loan.entries().len())).cloned());
        }
        _ => *json = loan,
    }
}
