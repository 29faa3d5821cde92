//! Influence maps: named layers of numbers on one grid.

mod combine;
mod explain;
mod grid;
mod lanes;
mod layer;
mod mesh_walls;
mod settings;
mod spread;
mod stamp;
mod walls;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wide::f32x4;
use wits_core::{Error, ErrorKind, Name, TickRate};

pub use self::combine::Blend;
pub use self::grid::{InfluenceGrid, Region};
use self::lanes::{LARGEST, Rows};
pub use self::layer::InfluenceLayer;
pub use self::settings::{LayerSettings, Spread};
pub use self::stamp::{Falloff, Stamp};
use self::walls::Walls;

/// Named layers of numbers on one grid, seen from above: where the danger is, who holds which
/// ground, where troops have died.
///
/// A clone shares each layer with the original until one of them writes to it. Every value is
/// finite, and the same on every platform.
///
/// ```
/// use wits_core::{Bounds, TickRate, Vec3};
/// use wits_sense::{InfluenceMap, LayerSettings, Region, Stamp};
///
/// let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::splat(40.0)), 1.0)?;
/// map.add_layer("danger", LayerSettings::default().half_life(2.0))?;
/// let blast = Vec3::new(10.5, 0.0, 20.5);
/// map.stamp("danger", &Stamp::new(blast, 6.0, 8.0))?;
///
/// for _ in 0..120 {
///     map.step(TickRate::default());
/// }
/// let (worst, danger) = map.layer("danger")?.highest(Region::Everywhere).unwrap();
/// assert_eq!(worst, blast);
/// assert!((danger - 4.0).abs() < 1e-3);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct InfluenceMap {
    grid: InfluenceGrid,
    walls: Arc<Walls>,
    layers: Vec<Layer>,
    #[serde(skip)]
    rows: Rows,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Layer {
    name: Name,
    settings: LayerSettings,
    /// The ticks since its settings were last applied.
    waited: u32,
    /// Row by row. A blocked cell holds 0.
    cells: Arc<Vec<f32>>,
}

impl InfluenceMap {
    /// The most cells that a grid may have.
    pub const MOST_CELLS: u32 = 1 << 22;
    /// The most layers that a map may have.
    pub const MOST_LAYERS: u32 = 64;

    /// A map with no layers and no walls, whose square cells cover a box from its lowest corner.
    pub fn new(bounds: wits_core::Bounds, cell_size: f32) -> Result<Self, Error> {
        let grid = InfluenceGrid::covering(bounds, cell_size)?;
        let walls = Arc::new(Walls::none(&grid));
        Ok(Self { grid, walls, layers: Vec::new(), rows: Rows::default() })
    }

    /// Where its cells are.
    pub fn grid(&self) -> &InfluenceGrid {
        &self.grid
    }

    /// Adds a layer of zeros. A name that is in use is an error.
    pub fn add_layer(&mut self, name: &str, settings: LayerSettings) -> Result<(), Error> {
        let cells = Arc::new(vec![0.0; self.grid.len()]);
        self.admit(Layer { name: name.into(), settings, waited: 0, cells })
    }

    fn admit(&mut self, layer: Layer) -> Result<(), Error> {
        let name = layer.name;
        layer.settings.check()?;
        if self.layers.iter().any(|other| other.name == name) {
            return Err(Error::invalid(format!("there is already an influence layer {name:?}")));
        }
        if self.layers.len() >= Self::MOST_LAYERS as usize {
            let message = format!("an influence map has at most {} layers", Self::MOST_LAYERS);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Removes a layer.
    pub fn remove_layer(&mut self, name: &str) -> Result<(), Error> {
        self.layers.remove(self.find(name)?);
        Ok(())
    }

    /// Changes how a layer decays and spreads, and keeps its values.
    pub fn set_settings(&mut self, layer: &str, settings: LayerSettings) -> Result<(), Error> {
        let index = self.find(layer)?;
        settings.check()?;
        self.layers[index].settings = settings;
        Ok(())
    }

    /// A layer, to read.
    pub fn layer(&self, name: &str) -> Result<InfluenceLayer<'_>, Error> {
        Ok(InfluenceLayer { map: self, layer: &self.layers[self.find(name)?] })
    }

    /// Every layer, in the order in which they were added.
    pub fn layers(&self) -> impl Iterator<Item = InfluenceLayer<'_>> {
        self.layers.iter().map(|layer| InfluenceLayer { map: self, layer })
    }

    fn find(&self, name: &str) -> Result<usize, Error> {
        let names = || self.layers.iter().map(|layer| layer.name.as_str());
        let index = names().position(|known| known == name);
        index.ok_or_else(|| Error::unknown("influence layer", name, names()))
    }

    /// Sets every open cell of a region to one value. With 0 and [`Region::Everywhere`], it clears
    /// the layer.
    pub fn fill(&mut self, layer: &str, region: Region, value: f32) -> Result<(), Error> {
        let index = self.find(layer)?;
        let value = f32x4::splat(checked("the value to fill with", value)?);
        let cells = Arc::make_mut(&mut self.layers[index].cells);
        for span in self.grid.spans(region) {
            let walls = &self.walls.flags()[span.clone()];
            lanes::update(&mut cells[span], |at, _| value & walls::open_lanes(walls, at));
        }
        Ok(())
    }

    /// Fades a layer as a time would, with a half-life. Both are in seconds.
    pub fn decay(&mut self, layer: &str, half_life: f32, seconds: f32) -> Result<(), Error> {
        let index = self.find(layer)?;
        LayerSettings::default().half_life(half_life).every(seconds).check()?;
        self.decay_at(index, half_life, seconds);
        Ok(())
    }

    fn decay_at(&mut self, index: usize, half_life: f32, seconds: f32) {
        let kept = f32x4::splat(libm::exp2f(-seconds / half_life));
        let cells = &mut self.layers[index].cells;
        // A layer of zeros stays shared with its snapshots.
        if cells.iter().any(|&value| value != 0.0) {
            lanes::update(Arc::make_mut(cells).as_mut_slice(), |_, old| lanes::tidy(old * kept));
        }
    }

    /// Lets one tick pass: each layer whose interval is over spreads once, and then decays by the
    /// time that has passed.
    pub fn step(&mut self, rate: TickRate) {
        for index in 0..self.layers.len() {
            let Layer { settings, waited, .. } = &mut self.layers[index];
            *waited = waited.saturating_add(1);
            if u64::from(*waited) < rate.ticks_in(settings.interval) {
                continue;
            }
            let seconds = std::mem::take(waited) as f32 / rate.per_second() as f32;
            let LayerSettings { half_life, spread, .. } = *settings;
            if let Some(spread) = spread {
                self.spread_at(index, spread);
            }
            if let Some(half_life) = half_life {
                self.decay_at(index, half_life, seconds);
            }
        }
    }
}

/// Refuses a number that a cell could not hold.
fn checked(what: &str, value: f32) -> Result<f32, Error> {
    if value.abs() <= LARGEST {
        return Ok(value);
    }
    Err(Error::invalid(format!("{what} is {value}, but must be from -{LARGEST:e} to {LARGEST:e}")))
}

/// A map as it was saved.
#[derive(Deserialize)]
struct Unchecked {
    grid: InfluenceGrid,
    walls: Vec<u8>,
    layers: Vec<Layer>,
}

impl TryFrom<Unchecked> for InfluenceMap {
    type Error = Error;

    fn try_from(Unchecked { grid, walls, layers }: Unchecked) -> Result<Self, Error> {
        grid.check()?;
        let damaged = |what: &str| {
            Error::new(
                ErrorKind::Damaged,
                format!("the influence map's {what} do not fit its grid"),
            )
        };
        let walls = Arc::new(Walls::from_flags(&grid, walls).ok_or_else(|| damaged("walls"))?);
        let mut map = Self { grid, walls, layers: Vec::new(), rows: Rows::default() };
        for layer in layers {
            let fits = |(index, &value): (usize, &f32)| {
                value.abs() <= LARGEST && (value == 0.0 || !map.walls.is_blocked(index))
            };
            if layer.cells.len() != grid.len() || !layer.cells.iter().enumerate().all(fits) {
                return Err(damaged(&format!("values of {:?}", layer.name)));
            }
            map.admit(layer)?;
        }
        Ok(map)
    }
}
