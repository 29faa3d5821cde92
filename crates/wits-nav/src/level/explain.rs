//! Tells a trace of a level's triangles.

use std::sync::Arc;

use wits_core::trace::{Record, Surface, Terrain, Trace};

use super::{Level, Part};

/// More triangles than this would not fit in a block of a trace file.
const MOST_TRIANGLES: usize = 1_500_000;

/// The parts that the trace has been told of.
#[derive(Default)]
struct Account(Vec<Arc<Part>>);

impl Level {
    /// Records its triangles, if they have changed since this trace was last told of a level. Of a
    /// level with more than 1.5 million, it records none.
    pub fn describe(&self, trace: &mut Trace) {
        trace.with_memo(|Account(told), trace| {
            if told.iter().map(Arc::as_ptr).eq(self.parts.iter().map(Arc::as_ptr)) {
                return;
            }
            told.clone_from(&self.parts);
            let mut terrain = Terrain::default();
            if self.triangle_count() <= MOST_TRIANGLES {
                terrain.surfaces = self.parts().flat_map(surfaces_of).collect();
            }
            trace.push(Record::Terrain(terrain));
        });
    }
}

fn surfaces_of(part: &Part) -> impl Iterator<Item = Surface> {
    let names = part.material_names();
    let mut surfaces = vec![Surface::default(); names.len() + 1];
    surfaces.iter_mut().zip(names).for_each(|(surface, name)| surface.material.clone_from(name));
    for (index, triangle) in part.triangles().iter().enumerate() {
        let corners = triangle.map(|vertex| part.vertices()[vertex as usize]);
        surfaces[part.material_index(index).unwrap_or(names.len())].triangles.push(corners);
    }
    surfaces.into_iter().filter(|surface| !surface.triangles.is_empty())
}
