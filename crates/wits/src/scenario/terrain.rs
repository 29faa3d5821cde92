//! Finding a scenario's level, and baking a mesh for each size of agent.

use std::path::{Path, PathBuf};

use wits_core::asset::{Files, resolve};
use wits_core::{Error, ErrorKind, files, state_hash};
use wits_nav::{BakeSettings, ImportSettings, Level, NavMesh, NavMeshSet};

use super::companies::Companies;
use super::file::{AgentEntry, NavigationEntry};
use super::frames::twin_of;
use super::source::Source;
use crate::world::settings::check_amount;

/// An agent walks a mesh of up to this many times its radius, rather than have its own.
const ROOMIEST_FIT: f32 = 1.1;
/// The finest cells that a small agent gets unasked. Finer ones take long to bake.
const FINEST_CELL: f32 = 0.1;

/// Where the files are that a scenario names.
#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    Folder(&'a Path),
    Host(&'a Files),
}

impl Home<'_> {
    /// Its files, under those of the folder of assets.
    pub(super) fn files(self, assets: Option<&Path>) -> Files {
        let own = match self {
            Self::Folder(folder) => Files::folder(folder),
            Self::Host(files) => files.clone(),
        };
        assets.into_iter().fold(own, Files::with_folder)
    }
}

/// The file of this name in the folder of assets, if there is one.
pub(super) fn overlaid(assets: Option<&Path>, name: impl AsRef<Path>) -> Option<PathBuf> {
    Some(files::as_saved(assets?.join(name))).filter(|path| path.exists())
}

/// What a scenario's agents walk on: its level, or one frame's.
#[derive(Clone)]
pub(super) struct Terrain {
    /// `None` for a navmesh file.
    pub(super) level: Option<Level>,
    pub(super) navigation: NavMeshSet,
    /// The radius of an agent that gives none.
    pub(super) radius: f32,
    /// The level's file, if it is on disk.
    pub(super) path: Option<PathBuf>,
    /// A hash of the level's file.
    pub(super) fingerprint: u64,
}

impl Terrain {
    /// The level's, and then each frame's. It notes the faults of all.
    pub(super) fn load_all(
        source: &Source,
        home: Home<'_>,
        assets: Option<&Path>,
        companies: &Companies,
    ) -> Option<Vec<Self>> {
        let (file, load) =
            (&source.file, |at: &str, ground| Self::load(source, at, ground, home, assets));
        let mut all = vec![source.note(match &file.level {
            Some(name) => load("", (name, &file.navigation)),
            None => Self::absent(source),
        })];
        for (index, frame) in file.frames.iter().enumerate() {
            let at = format!("frames[{index}].");
            all.push(match twin_of(source, index) {
                Some(twin) => all[1 + twin].clone(),
                None => source.note(load(&at, (&frame.level, &frame.navigation))),
            });
        }
        let mut all: Vec<Self> = all.into_iter().collect::<Option<_>>()?;
        let usual: Vec<f32> = all.iter().map(|terrain| terrain.radius).collect();
        for place in 0..all.len() {
            if let Some(twin) = place.checked_sub(1).and_then(|index| twin_of(source, index)) {
                all[place] = all[1 + twin].clone();
            } else if let Some(level) = &all[place].level {
                let base = all[place].navigation.meshes()[0].clone();
                all[place].navigation =
                    source.note(bake_sizes(source, (place, &usual), level, base, companies))?;
            }
        }
        Some(all)
    }

    fn absent(source: &Source) -> Result<Self, Error> {
        let file = &source.file;
        if file.frames.is_empty() {
            let error = Error::invalid("the key \"level\" is missing");
            return Err(source.blame("level", error.with_help("name a level, or give \"frames\"")));
        }
        let needs = [
            ("navigation", file.navigation != NavigationEntry::default()),
            ("areas", !file.areas.is_empty()),
            ("obstacles", !file.obstacles.is_empty()),
            ("links", !file.links.is_empty()),
            ("influence", file.influence.is_some()),
        ];
        if let Some((key, _)) = needs.into_iter().find(|(_, is_given)| *is_given) {
            return Err(
                source.blame(key, Error::invalid("this is for the \"level\", and there is none"))
            );
        }
        let navigation = NavMesh::empty().into();
        Ok(Self { level: None, navigation, radius: 0.0, path: None, fingerprint: 0 })
    }

    /// `at` goes before the keys that faults are laid at.
    fn load(
        source: &Source,
        at: &str,
        (name, entry): (&String, &NavigationEntry),
        home: Home<'_>,
        assets: Option<&Path>,
    ) -> Result<Self, Error> {
        let navigation = format!("{at}navigation");
        let (path, bytes) = read(name, home, assets).map_err(|error| {
            let reason = Error::new(error.kind(), format!("{name:?}: {}", error.message()));
            source.blame(
                &format!("{at}level"),
                error.help().into_iter().fold(reason, Error::with_help),
            )
        })?;
        let in_level = |error: Error| error.in_file(path.as_deref().unwrap_or(name.as_ref()));
        let fingerprint = fingerprint_of(&bytes);

        if NavMesh::recognizes(&bytes) || extension(name) == "navmesh" {
            if *entry != NavigationEntry::default() {
                let error = Error::invalid(format!(
                    "{name:?} is baked already, so these settings would do nothing"
                ));
                return Err(source.blame(
                    &navigation,
                    error.with_help("remove them, or name the level that it was baked from"),
                ));
            }
            let mesh = NavMesh::from_bytes(&bytes).map_err(in_level)?;
            return Ok(Self {
                level: None,
                radius: mesh.radius(),
                navigation: mesh.into(),
                path,
                fingerprint,
            });
        }

        let import = import_settings(entry)
            .map_err(|error| source.blame(&format!("{navigation}.scale"), error))?;
        let level = match &path {
            Some(path) => Level::load_with(path, &import),
            None => import_bytes(name, &bytes, &import),
        };
        let level = level.map_err(in_level)?;
        for doubt in doubts_of(&level, &import) {
            source.warn_at(&format!("{at}level"), doubt);
        }
        let base = NavMesh::bake(&level, &bake_settings(entry))
            .map_err(|error| source.blame_within(&navigation, error))?;
        Ok(Self {
            radius: base.radius(),
            navigation: base.into(),
            level: Some(level),
            path,
            fingerprint,
        })
    }
}

/// A file's bytes, and its path if it is on disk.
fn read(
    name: &str,
    home: Home<'_>,
    assets: Option<&Path>,
) -> Result<(Option<PathBuf>, Vec<u8>), Error> {
    let name = &name.replace('\\', "/");
    let path = match (overlaid(assets, name), home) {
        (Some(path), _) => path,
        (None, Home::Folder(folder)) => files::as_saved(folder.join(name)),
        (None, Home::Host(files)) => return Ok((None, files.read(&resolve("", name))?.1)),
    };
    let bytes = files::read(&path)?;
    Ok((Some(path), bytes))
}

/// The level's doubts, in a scenario's words.
fn doubts_of(level: &Level, import: &ImportSettings) -> impl Iterator<Item = Error> {
    level.doubts(import).into_iter().map(|doubt| {
        let help = doubt.help().unwrap_or_default().replace(", set ", ", set navigation.");
        doubt.with_help(help)
    })
}

/// Text counts word for word, so that a save outlasts a change of encoding or of line ends.
fn fingerprint_of(bytes: &[u8]) -> u64 {
    match files::decode_text(bytes) {
        Ok(text) => text.split_ascii_whitespace().fold(0, |hash, word| state_hash(&(hash, word))),
        Err(_) => state_hash(bytes),
    }
}

fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn import_bytes(name: &str, bytes: &[u8], settings: &ImportSettings) -> Result<Level, Error> {
    match extension(name).as_str() {
        "obj" => Level::from_obj(bytes, settings),
        "gltf" | "glb" => Level::from_gltf(bytes, settings),
        "map" => Level::from_tile_map(bytes, settings),
        _ => Err(Error::new(ErrorKind::Unsupported, "unknown level format")
            .with_help("a level is an .obj, .gltf, .glb, .map or .navmesh file")),
    }
}

fn import_settings(entry: &NavigationEntry) -> Result<ImportSettings, Error> {
    let mut settings = ImportSettings::default();
    (settings.scale, settings.up) = (entry.scale.unwrap_or(settings.scale), entry.up);
    if settings.scale > 0.0 {
        return Ok(settings);
    }
    Err(Error::invalid(format!("scale is {}, but must be above 0", settings.scale)))
}

fn bake_settings(entry: &NavigationEntry) -> BakeSettings {
    let mut settings = BakeSettings::default();
    settings.radius = entry.radius;
    settings.height = entry.height.unwrap_or(settings.height);
    settings.climb = entry.climb.unwrap_or(settings.climb);
    settings.slope = entry.slope.unwrap_or(settings.slope);
    settings.cell_size = entry.cell_size.unwrap_or(settings.cell_size);
    settings.cell_height = entry.cell_height.unwrap_or(settings.cell_height);
    settings.tile_cells = entry.tile_cells.unwrap_or(settings.tile_cells);
    settings.min_island_area = entry.min_island_area;
    settings.fill_solids = entry.fill_solids;
    settings.authored = entry.authored;
    settings.materials.clone_from(&entry.materials);
    settings
}

/// Adds a mesh for each agent that none fits, widest first, so that near sizes share one, and
/// likewise for each company's leader. `place` is that of this ground among all, and `usual` their radii.
fn bake_sizes(
    source: &Source,
    (place, usual): (usize, &[f32]),
    level: &Level,
    base: NavMesh,
    companies: &Companies,
) -> Result<NavMeshSet, Error> {
    let file = &source.file;
    let entry =
        place.checked_sub(1).map_or(&file.navigation, |frame| &file.frames[frame].navigation);
    let home_of = |agent: &AgentEntry| {
        let frame = file.frames.iter().position(|it| Some(&it.name) == agent.frame.as_ref());
        frame.map_or(0, |frame| 1 + twin_of(source, frame).unwrap_or(frame))
    };
    // Any agent may come to any ground, but only one that starts here must fit.
    let is_shared = !file.gangways.is_empty() || file.timeline.iter().any(|it| it.warp.is_some());
    let agents = file.agents.iter().enumerate().filter(|(_, it)| is_shared || home_of(it) == place);
    let mut radii: Vec<(usize, f32)> =
        agents.map(|(index, it)| (index, it.radius.unwrap_or(usual[home_of(it)]))).collect();
    radii.sort_by(|a, b| b.1.total_cmp(&a.1));

    let mut clearances =
        if place == 0 { companies.clearances(source, base.radius()) } else { Vec::new() };
    clearances.sort_by(|a, b| b.total_cmp(a));
    let fits = |meshes: &[NavMesh], radius: f32| {
        meshes.iter().any(|mesh| (radius..=radius * ROOMIEST_FIT).contains(&mesh.radius()))
    };

    let mut meshes = vec![base];
    for (index, radius) in radii {
        if fits(&meshes, radius) {
            continue;
        }
        let mut settings = bake_settings(entry);
        settings.radius = Some(radius);
        settings.cell_size =
            entry.cell_size.unwrap_or(BakeSettings::for_radius(radius).cell_size.max(FINEST_CELL));
        let mesh = check_amount("radius", radius).and_then(|()| NavMesh::bake(level, &settings));
        if mesh.is_err() && home_of(&file.agents[index]) != place {
            continue;
        }
        meshes.push(mesh.map_err(|error| source.blame(&format!("agents[{index}].radius"), error))?);
    }
    for clearance in clearances {
        if clearance > meshes[0].radius() && !fits(&meshes, clearance) {
            let mut settings = bake_settings(entry);
            // A little more, so that rounding does not leave the company just too wide for it.
            settings.radius = Some(clearance + 0.01);
            // Where nothing is so wide, the leader walks a narrower mesh and the shape folds.
            meshes.extend(NavMesh::bake(level, &settings).ok());
        }
    }
    NavMeshSet::new(meshes)
}
