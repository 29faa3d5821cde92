//! Tells a trace of a map's layers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use wits_core::Name;
use wits_core::trace::{Heat, Record, Trace};

use super::InfluenceMap;

/// A larger grid is recorded with only every so many of its cells.
const MOST_ACROSS: u32 = 256;

/// The cells of each layer, by its name in the trace, as they were when it was told.
#[derive(Default)]
struct Account(BTreeMap<Name, Arc<Vec<f32>>>);

impl InfluenceMap {
    /// Records the layers that have changed since this trace was last told of them, each under the
    /// owner's name and its own. It reads all their cells, so call it about once a second.
    pub fn describe(&self, owner: &str, trace: &mut Trace) {
        trace.with_memo(|Account(told), trace| {
            for layer in &self.layers {
                let name = Name::new(format!("{owner} {}", layer.name).trim_start());
                let old = told.insert(name, layer.cells.clone());
                if old.is_none_or(|old| !Arc::ptr_eq(&old, &layer.cells) && old != layer.cells) {
                    trace.push(Record::Heat(self.heat(name, &layer.cells)));
                }
            }
        });
    }

    fn heat(&self, name: Name, cells: &[f32]) -> Heat {
        let (grid, size) = (&self.grid, self.grid.size());
        let stride = size.max_element().div_ceil(MOST_ACROSS);
        let rows = cells.chunks(grid.width()).step_by(stride as usize);
        let values: Cow<'_, [f32]> = match stride {
            1 => cells.into(),
            _ => rows.flat_map(|row| row.iter().step_by(stride as usize)).copied().collect(),
        };
        let cell_size = grid.cell_size() * stride as f32;
        Heat::new(name, grid.corner(), cell_size, size.x.div_ceil(stride), &values)
    }
}
