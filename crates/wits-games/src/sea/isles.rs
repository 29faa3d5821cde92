//! The shapes of islands and rocks, each around its own origin.

use wits::{BakeSettings, Deck, Error, Level, NavMesh, Obstacle, Part, Random, Vec3};

use super::bearing;
use super::person::RADIUS;

const CORNERS: u32 = 20;
/// From the sea bed inward: the share of the shore's radius, the height, and what lies from here to the next.
const RINGS: [(f32, f32, &str); 6] = [
    (1.04, -2.5, "sand"),
    (1.0, 0.5, "sand"),
    (0.76, 1.5, "grass"),
    (0.5, 3.6, "grass"),
    (0.24, 4.8, "grass"),
    (0.0, 5.0, ""),
];
pub(super) const HUT: Vec3 = Vec3::new(7.0, 4.5, 5.0);

pub(super) struct Shape {
    pub(super) deck: Deck,
    /// The waterline.
    pub(super) shore: Vec<Vec3>,
    pub(super) radius: f32,
    pub(super) palms: Vec<Vec3>,
    /// Where a treasure lies, or an outpost's hut stands.
    pub(super) heart: Vec3,
}

impl Shape {
    pub(super) fn new(size: f32, has_hut: bool, random: &mut Random) -> Result<Self, Error> {
        let lobes = [2.0, 3.0, 5.0]
            .map(|count: f32| (count, random.unit(), random.range(0.05, 0.35) / count));
        let shore: Vec<Vec3> = (0..CORNERS)
            .map(|corner| {
                let turn = corner as f32 / CORNERS as f32;
                let swell: f32 = lobes
                    .iter()
                    .map(|(count, phase, depth)| depth * bearing(count * turn + phase).x)
                    .sum();
                bearing(turn) * size * (1.0 + swell)
            })
            .collect();
        let mut level = Level::new();
        for pair in RINGS.windows(2) {
            let [outer, inner] = [pair[0], pair[1]]
                .map(|(share, y, _)| shore.iter().map(move |it| (*it * share).with_y(y)));
            level.add(pair[0].2, band(outer.chain(inner).collect())?.with_material(pair[0].2))?;
        }
        let mut settings = BakeSettings::for_radius(RADIUS);
        (settings.cell_size, settings.cell_height) = (0.35, 0.1);
        let mut mesh = NavMesh::bake(&level, &settings)?;
        let mut spot = |turn: f32, share: f32| {
            let point =
                bearing(turn + random.range(0.0, 0.08)) * size * share * random.range(0.8, 1.0);
            ground(&mesh, point)
        };
        let palms: Vec<Vec3> = (0..7).map(|it| spot(it as f32 / 7.0, 0.62)).collect();
        let heart = if has_hut { ground(&mesh, Vec3::ZERO) } else { spot(0.3, 0.25) };
        let trunks = palms.iter().map(|&palm| Obstacle::cylinder(palm + Vec3::Y * 2.0, 0.25, 5.0));
        mesh.add_all(trunks.chain(has_hut.then(|| Obstacle::cuboid(heart + Vec3::Y * 1.5, HUT))))?;
        let radius = shore.iter().map(|corner| corner.length()).fold(0.0, f32::max);
        Ok(Self { deck: Deck::new(mesh, &level), shore, radius, palms, heart })
    }

    /// The walkable point under or nearest to one.
    pub(super) fn ground(&self, point: Vec3) -> Vec3 {
        ground(&self.deck.navigation().meshes()[0], point)
    }
}

fn ground(mesh: &NavMesh, point: Vec3) -> Vec3 {
    let range = wits::SnapRange::ANYWHERE;
    mesh.nearest_within(point.with_y(2.5), range, &wits::Filter::new())
        .map_or(point, |it| it.position())
}

/// The triangles between two rings of as many points each, the outer or lower one first.
fn band(points: Vec<Vec3>) -> Result<Part, Error> {
    let count = points.len() as u32 / 2;
    let quad = |at: u32| {
        let next = (at + 1) % count;
        [[at, count + at, next], [next, count + at, count + next]]
    };
    Part::new(points, (0..count).flat_map(quad).collect())
}

/// Adds a crag to a level, and gives its waterline.
pub(super) fn add_rock(
    level: &mut Level,
    center: Vec3,
    size: f32,
    random: &mut Random,
) -> Result<Vec<Vec3>, Error> {
    let outline: Vec<Vec3> =
        (0..7).map(|it| bearing(it as f32 / 7.0) * size * random.range(0.7, 1.0)).collect();
    let height = size * random.range(0.7, 1.5);
    let mut ring = |share: f32, y: f32, rough: f32| -> Vec<Vec3> {
        outline
            .iter()
            .map(|it| center + (*it * share).with_y(y * random.range(1.0 - rough, 1.0)))
            .collect()
    };
    let rings = [
        ring(1.0, -2.5, 0.0),
        ring(1.0, 0.3 * height, 0.4),
        ring(0.55, 0.85 * height, 0.3),
        ring(0.0, height, 0.0),
    ];
    for pair in rings.windows(2) {
        level.add("rock", band(pair.concat())?.with_material("rock"))?;
    }
    Ok(outline.into_iter().map(|it| center + it).collect())
}
