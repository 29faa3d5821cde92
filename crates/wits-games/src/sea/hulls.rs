//! The two hulls, in a ship's own coordinates: the bow is at -Z, and the waterline at 0.

use serde::Serialize;
use wits::{BakeSettings, Deck, Error, Level, Part, Vec2, Vec3};

use super::person::RADIUS;

pub(super) const DECK: f32 = 2.9;
pub(super) const HOLD: f32 = 0.4;
const RAIL: f32 = 0.9;
const KEEL: f32 = -1.6;
/// Half the hatch's width, and its length.
const HATCH: [f32; 2] = [1.2, 5.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Class {
    Sloop,
    Galleon,
}

/// A type of ship's deck, and its stations.
pub(super) struct Layout {
    pub(super) deck: Deck,
    pub(super) length: f32,
    pub(super) beam: f32,
    /// Where one stands to work each.
    pub(super) helm: Vec3,
    pub(super) cannons: Vec<Vec3>,
    pub(super) leaks: Vec<Vec3>,
    pub(super) bilge: Vec3,
    /// The top of each, just outside the rail.
    pub(super) ladders: [Vec3; 2],
    pub(super) masts: Vec<Vec3>,
}

impl Class {
    pub(super) const ALL: [Self; 2] = [Self::Sloop, Self::Galleon];

    pub(super) fn name(self) -> &'static str {
        ["sloop", "galleon"][self as usize]
    }

    pub(super) fn layout(self) -> Result<Layout, Error> {
        let (length, beam, guns, leaks, masts): (f32, f32, &[f32], &[f32], &[f32]) = match self {
            Self::Sloop => (20.0, 6.5, &[-4.0, 4.2], &[-4.5, 0.0, 6.5], &[-5.0]),
            Self::Galleon => {
                (32.0, 9.0, &[-8.0, -4.0, 4.0, 8.0], &[-9.0, -4.5, 0.0, 6.0, 12.0], &[-9.5, 6.0])
            }
        };
        let on_both_sides = |places: &[f32], y: f32| {
            places
                .iter()
                .flat_map(|&z| [-1.0, 1.0].map(|side| Vec3::new(side * (0.5 * beam - 1.0), y, z)))
                .collect()
        };
        let masts: Vec<Vec3> = masts.iter().map(|&z| Vec3::new(0.0, DECK, z)).collect();
        let mut settings = BakeSettings::for_radius(RADIUS);
        (settings.cell_size, settings.cell_height) = (0.15, 0.05);
        (settings.height, settings.climb) = (1.8, 0.3);
        Ok(Layout {
            deck: Deck::bake(&timbers(length, beam, &masts)?, &settings)?,
            length,
            beam,
            helm: Vec3::new(0.0, DECK, 0.5 * length - 1.5),
            cannons: on_both_sides(guns, DECK),
            leaks: on_both_sides(leaks, HOLD),
            bilge: Vec3::new(0.0, HOLD, -3.8),
            ladders: [-1.0, 1.0]
                .map(|side| Vec3::new(side * (0.5 * beam + 0.2), DECK, 0.4 * length - 1.5)),
            masts,
        })
    }
}

fn timbers(length: f32, beam: f32, masts: &[Vec3]) -> Result<Level, Error> {
    let (side, stern, [half, hatch]) = (0.5 * beam, 0.5 * length, HATCH);
    let (shoulder, [fore, aft]) = (0.65 * beam - stern, [-0.5 * hatch, 0.5 * hatch]);
    let mut level = Level::new();
    let mut add =
        |material: &str, part: Part| level.add(material, part.with_material(material)).map(drop);
    let floor = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2], y| {
        Part::floor(Vec2::new(x, z), Vec2::new(to_x, to_z), y)
    };
    let outline =
        [(side, stern), (side, shoulder), (0.6 * side, 0.5 * (shoulder - stern)), (0.0, -stern)];
    let outline: Vec<Vec3> = outline.iter().map(|&(x, z)| Vec3::new(x, 0.0, z)).collect();
    let outline: Vec<Vec3> = outline
        .iter()
        .copied()
        .chain(outline[..3].iter().rev().map(|it| it.with_x(-it.x)))
        .collect();

    add("hold", floor([-side, shoulder], [side, stern], HOLD))?;
    for (y, material) in [(HOLD, "hold"), (DECK, "deck")] {
        let bow = outline[1..6].iter().map(|corner| corner.with_y(y)).collect();
        add(material, Part::new(bow, vec![[0, 1, 2], [0, 2, 4], [2, 3, 4]])?)?;
    }
    for [from, to] in [
        [[-side, shoulder], [side, fore]],
        [[-side, aft], [side, stern]],
        [[-side, fore], [-half, aft]],
        [[half, fore], [side, aft]],
    ] {
        add("deck", floor(from, to, DECK))?;
    }
    let ramp = [(-half, HOLD, fore), (-half, DECK, aft), (half, DECK, aft), (half, HOLD, fore)];
    add("hold", Part::quad(ramp.map(Vec3::from)))?;
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [keel_from, keel_to] = [from, to].map(|it| Vec3::new(0.3 * it.x, KEEL, 0.85 * it.z));
        add("hull", Part::quad([keel_from, keel_to, to.with_y(HOLD), from.with_y(HOLD)]))?;
        for (material, low, high) in [("hull", HOLD, DECK), ("rail", DECK, DECK + RAIL)] {
            add(
                material,
                Part::quad([from.with_y(low), to.with_y(low), to.with_y(high), from.with_y(high)]),
            )?;
        }
    }
    for &mast in masts {
        add(
            "mast",
            Part::cuboid(mast - Vec3::new(0.2, 0.0, 0.2), mast + Vec3::new(0.2, 0.6 * length, 0.2)),
        )?;
    }
    Ok(level)
}
