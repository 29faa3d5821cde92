//! The scene's colors. The land and the stone are muted, so that troops and layers stand out.

use wits::glam::Vec3;

use crate::render::{Rgb, Weather};

pub(crate) const GRASS: Rgb = [124, 152, 80];
pub(crate) const MEADOW: Rgb = [104, 132, 80];
pub(crate) const PINE: Rgb = [52, 92, 70];
pub(crate) const LEAVES: Rgb = [92, 128, 66];
pub(crate) const AUTUMN: Rgb = [190, 146, 66];
pub(crate) const EARTH: Rgb = [172, 148, 106];
pub(crate) const MUD: Rgb = [112, 88, 66];
pub(crate) const ROAD: Rgb = [190, 172, 136];
pub(crate) const WATER: Rgb = [78, 128, 158];
pub(crate) const STONE: Rgb = [204, 196, 180];
pub(crate) const DARK_STONE: Rgb = [136, 134, 132];
pub(crate) const SLATE: Rgb = [84, 90, 108];
pub(crate) const SNOW: Rgb = [232, 236, 240];
pub(crate) const TIMBER: Rgb = [132, 94, 60];
pub(crate) const LEATHER: Rgb = [84, 60, 44];
pub(crate) const LINEN: Rgb = [232, 222, 198];
pub(crate) const SKIN: Rgb = [226, 178, 142];
pub(crate) const STEEL: Rgb = [186, 194, 204];
pub(crate) const IRON: Rgb = [74, 78, 88];
pub(crate) const GOLD: Rgb = [232, 186, 72];
pub(crate) const FIRE: Rgb = [255, 150, 50];
/// The outline of one who has yet to act.
pub(crate) const READY: Rgb = [255, 236, 110];
pub(crate) const RUNE: Rgb = [96, 226, 240];

/// For agents that have no figure, by the place of their team's name among all.
pub(crate) const TEAMS: [Rgb; 6] = [
    [44, 104, 206],
    [196, 52, 40],
    [224, 168, 40],
    [140, 78, 186],
    [30, 156, 140],
    [222, 108, 160],
];
pub(crate) const NO_TEAM: Rgb = [222, 128, 48];

/// `bearing` is the radians from +Z toward +X to the side that the sun is to shine on.
pub(crate) fn weather(is_night: bool, bearing: f32) -> Weather {
    let day = [
        [-0.55, 0.62, 0.56],
        [1.16, 0.98, 0.7],
        [0.32, 0.39, 0.52],
        [0.16, 0.34, 0.72],
        [0.6, 0.69, 0.76],
    ];
    let night = [
        [0.72, 0.55, -0.1],
        [0.07, 0.1, 0.21],
        [0.022, 0.032, 0.085],
        [0.002, 0.004, 0.016],
        [0.011, 0.018, 0.048],
    ];
    let [sun, sunlight, skylight, zenith, horizon] =
        if is_night { night } else { day }.map(Vec3::from);
    Weather {
        is_night,
        is_space: false,
        sun: sun.normalize().rotate_y(bearing),
        sunlight,
        skylight,
        zenith,
        horizon,
    }
}

pub(crate) fn space() -> Weather {
    let [sun, sunlight, skylight, zenith, horizon] = [
        [-0.5, 0.6, 0.62],
        [1.3, 1.15, 0.95],
        [0.13, 0.15, 0.26],
        [0.002, 0.003, 0.01],
        [0.03, 0.014, 0.06],
    ]
    .map(Vec3::from);
    Weather {
        is_night: false,
        is_space: true,
        sun: sun.normalize(),
        sunlight,
        skylight,
        zenith,
        horizon,
    }
}

/// A level's material, by a word in its name. `None` if it has none of them.
pub(crate) fn material(name: &str) -> Option<Rgb> {
    const WORDS: [(&[&str], Rgb); 12] = [
        (&["grass", "lawn"], GRASS),
        (&["leaf", "leaves", "hedge", "bush", "tree"], LEAVES),
        (&["mud", "swamp"], MUD),
        (&["road", "path", "sand"], ROAD),
        (&["earth", "dirt"], EARTH),
        (&["water", "river"], WATER),
        (&["deck"], [186, 146, 98]),
        (&["wood", "timber", "plank", "hold", "rail"], TIMBER),
        (&["hull", "mast"], [104, 72, 48]),
        (&["roof", "metal"], SLATE),
        (&["stone", "brick", "rock"], STONE),
        (&["snow"], SNOW),
    ];
    let name = name.to_lowercase();
    WORDS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word))).map(|it| it.1)
}
