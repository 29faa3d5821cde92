//! Tile maps, OBJ and glTF.

use wits::asset::Json;
use wits::grid::Grid;
use wits::{BakeSettings, ImportSettings, Level, NavMesh};

use super::{accepted, navmesh};
use crate::edits::{self, json};
use crate::{Dice, specimens};

pub(crate) fn maps() -> Vec<Vec<u8>> {
    (0..4).map(|at| edits::seed(at, specimens::tile_map(4 + 4 * at).as_bytes())).collect()
}

pub(crate) fn tile_map(dice: &mut Dice<'_>) -> Option<()> {
    let (is_verbatim, choice) = (edits::is_verbatim(dice), dice.byte());
    let mut bytes = if is_verbatim { dice.rest().to_vec() } else { random_map(dice) };
    if dice.one_in(3) {
        bytes = edits::scramble(&bytes, dice);
    }
    let (mut import, mut settings) = (ImportSettings::default(), BakeSettings::default());
    import.scale = if dice.one_in(4) { dice.number(4.0) } else { 1.0 };
    settings.radius = [None, Some(0.3), Some(0.5), Some(1.1)][usize::from(choice % 4)];
    settings.tile_cells = if choice & 4 == 0 { 8 } else { 64 };
    let level = accepted(Level::from_tile_map(&bytes, &import))?;
    accepted(Grid::from_level(&level));
    accepted(NavMesh::bake(&level, &settings)).iter().for_each(navmesh::check_baked);
    Some(())
}

fn random_map(dice: &mut Dice<'_>) -> Vec<u8> {
    let (width, height) = (1 + dice.below(20), 1 + dice.below(20));
    let mut bytes = format!("type octile\nheight {height}\nwidth {width}\nmap\n").into_bytes();
    for _ in 0..height {
        bytes.extend((0..width).map(|_| dice.pick(b"......S@T")).chain([b'\n']));
    }
    bytes
}

pub(crate) fn models() -> Vec<Vec<u8>> {
    let json = specimens::GLTF.as_bytes();
    let [length, whole] = [0, 20].map(|more| (json.len() as u32 + more).to_le_bytes());
    let glb = [b"glTF\x02\0\0\0", &whole[..], &length, b"JSON", json].concat();
    vec![edits::seed(0, specimens::YARD.as_bytes()), edits::seed(1, json), edits::seed(1, &glb)]
}

pub(crate) fn model(dice: &mut Dice<'_>) -> Option<()> {
    let (is_verbatim, is_gltf) = (edits::is_verbatim(dice), dice.flag());
    let bytes = match (is_verbatim, is_gltf) {
        (true, _) => dice.rest().to_vec(),
        (_, false) => edits::scramble(specimens::YARD.as_bytes(), dice),
        (_, true) => {
            let sound = [Json::parse(specimens::GLTF.as_bytes()).expect("it is sound")];
            json::edited(&sound[0], &sound, dice)
        }
    };
    let (read, import) =
        (if is_gltf { Level::from_gltf } else { Level::from_obj }, Default::default());
    let level = accepted(read(&bytes, &import))?;
    assert!(level.triangles().flatten().all(|corner| corner.is_finite()));
    if level.triangle_count() < 1000 {
        level.doubts(&import);
        accepted(NavMesh::bake(&level, &BakeSettings::authored()))
            .iter()
            .for_each(navmesh::check_baked);
    }
    Some(())
}
