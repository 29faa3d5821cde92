//! Makes one layer from others.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wide::f32x4;
use wits_core::Error;

use super::lanes::{load, tidy, update};
use super::{InfluenceMap, checked};

/// How values join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// They are added.
    #[default]
    Sum,
    /// They are multiplied.
    Product,
    /// The highest is kept.
    Max,
    /// The lowest is kept.
    Min,
}

impl Blend {
    #[inline(always)]
    pub(super) fn of(self, a: f32x4, b: f32x4) -> f32x4 {
        tidy(match self {
            Self::Sum => a + b,
            Self::Product => a * b,
            Self::Max => a.fast_max(b),
            Self::Min => a.fast_min(b),
        })
    }
}

impl InfluenceMap {
    /// Sets a layer to a blend of layers, each times its weight. It may be one of them itself.
    ///
    /// ```
    /// # use wits_core::{Bounds, Vec3};
    /// # use wits_sense::*;
    /// # let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::splat(9.0)), 1.0)?;
    /// # for name in ["ours", "theirs", "control"] { map.add_layer(name, Default::default())?; }
    /// map.fill("ours", Region::Everywhere, 5.0)?;
    /// map.fill("theirs", Region::Everywhere, 2.0)?;
    /// map.combine("control", Blend::Sum, &[("ours", 1.0), ("theirs", -1.0)])?;
    /// assert_eq!(map.layer("control")?.sample(Vec3::splat(4.5)), 3.0);
    /// # Ok::<(), wits_core::Error>(())
    /// ```
    pub fn combine(
        &mut self,
        into: &str,
        blend: Blend,
        layers: &[(&str, f32)],
    ) -> Result<(), Error> {
        const MOST: usize = InfluenceMap::MOST_LAYERS as usize;
        let target = self.find(into)?;
        if !(1..=MOST).contains(&layers.len()) {
            let count = layers.len();
            return Err(Error::invalid(format!("combine takes 1 to {MOST} layers, not {count}")));
        }
        let mut sources = [(0, 0.0); MOST];
        for (source, &(name, weight)) in sources.iter_mut().zip(layers) {
            *source = (self.find(name)?, checked("a layer's weight", weight)?);
        }
        let width = self.grid.width();
        let row = self.rows.zeros(width);
        for start in (0..self.grid.len()).step_by(width) {
            for (number, &(source, weight)) in sources[..layers.len()].iter().enumerate() {
                let values = &self.layers[source].cells[start..start + width];
                let weighted = |at| load(values, at) * f32x4::splat(weight);
                match number {
                    0 => update(row, |at, _| tidy(weighted(at))),
                    _ => update(row, |at, so_far| blend.of(so_far, weighted(at))),
                }
            }
            Arc::make_mut(&mut self.layers[target].cells)[start..start + width]
                .copy_from_slice(row);
        }
        Ok(())
    }
}
