//! The features laid on a mesh, in the order that they were added.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::bake::settings::BakeSettings;
use crate::feature::sealed::Any;
use crate::tile::cutter::Cutter;

/// A feature, with the outlines that it cuts into this mesh.
#[derive(Debug)]
pub(crate) struct Laid {
    pub(crate) feature: Any,
    pub(crate) cutters: Vec<Cutter>,
}

impl Laid {
    pub(crate) fn new(feature: Any, settings: &BakeSettings) -> Arc<Self> {
        let cutters = match &feature {
            Any::Area(area) => vec![area.cutter()],
            Any::Obstacle(obstacle) => obstacle.cutters(settings),
            Any::Link(_) => Vec::new(),
        };
        Arc::new(Self { feature, cutters })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    pub(crate) laid: BTreeMap<u64, Arc<Laid>>,
    pub(crate) next_id: u64,
}

impl Overlay {
    /// The features `(id, feature)`, cut to fit a mesh with these settings.
    pub(crate) fn new<'a>(
        features: impl Iterator<Item = (u64, &'a Any)>,
        next_id: u64,
        settings: &BakeSettings,
    ) -> Self {
        Self {
            laid: features
                .map(|(id, feature)| (id, Laid::new(feature.clone(), settings)))
                .collect(),
            next_id,
        }
    }

    pub(crate) fn features(&self) -> impl Iterator<Item = (u64, &Any)> {
        self.laid.iter().map(|(&id, laid)| (id, &laid.feature))
    }

    pub(crate) fn cutters(&self) -> impl Iterator<Item = &Cutter> {
        self.laid.values().flat_map(|laid| &laid.cutters)
    }
}
