//! Adding, moving and removing features.

use glam::Vec3;
use wits_core::{Error, ErrorKind};

use super::NavMesh;
use super::overlay::Laid;
use crate::feature::link::Link;
use crate::feature::sealed::Any;
use crate::feature::{Feature, FeatureId};
use crate::index::schedule::IndexSchedule;

impl NavMesh {
    /// Lays an [`Area`](crate::Area), an [`Obstacle`](crate::Obstacle) or a [`Link`] on the mesh.
    ///
    /// Only the tiles that it touches are cut again, and queries are right at once. They are slower
    /// until the path index is rebuilt: see [`Self::advance_index`].
    ///
    /// # Errors
    ///
    /// If the feature fails its own `check`.
    pub fn add<F: Feature>(&mut self, feature: F) -> Result<FeatureId<F>, Error> {
        Ok(self.add_all([feature])?[0])
    }

    /// Adds features in order, and cuts each tile once for all of them.
    ///
    /// # Errors
    ///
    /// If any fails its own `check`. Then none is added.
    pub fn add_all<F: Feature>(
        &mut self,
        features: impl IntoIterator<Item = F>,
    ) -> Result<Vec<FeatureId<F>>, Error> {
        let edits: Vec<_> = (self.overlay.next_id..)
            .zip(features)
            .map(|(id, feature)| (id, Some(feature.into_any())))
            .collect();
        edits.iter().flat_map(|(_, feature)| feature).try_for_each(Any::check)?;
        let ids = edits.iter().map(|&(id, _)| FeatureId::new(id)).collect();
        self.overlay.next_id += edits.len() as u64;
        self.edit(edits);
        Ok(ids)
    }

    /// Moves or otherwise changes a feature. An area keeps its place among those that overlap it.
    ///
    /// # Errors
    ///
    /// If the feature was removed, or the new one fails its own `check`.
    pub fn set<F: Feature>(&mut self, id: FeatureId<F>, feature: F) -> Result<(), Error> {
        self.existing(id)?;
        let feature = feature.into_any();
        feature.check()?;
        match (&self.overlay.laid[&id.number].feature, &feature) {
            (old, new) if old == new => {}
            // The index holds every link, switched on or not, so it stays good.
            (Any::Link(old), Any::Link(new))
                if *old == (Link { enabled: old.enabled, ..new.clone() }) =>
            {
                let index = self.index.clone();
                self.edit(vec![(id.number, Some(feature))]);
                self.index = index;
            }
            _ => self.edit(vec![(id.number, Some(feature))]),
        }
        Ok(())
    }

    /// Takes a feature off the mesh, which is then as if it had never been there.
    ///
    /// # Errors
    ///
    /// If it was already removed.
    pub fn remove<F: Feature>(&mut self, id: FeatureId<F>) -> Result<F, Error> {
        let feature = self.existing(id)?.clone();
        self.edit(vec![(id.number, None)]);
        Ok(feature)
    }

    /// Opens or closes a link. This keeps the path index.
    ///
    /// # Errors
    ///
    /// If the link was removed.
    pub fn switch_link(&mut self, id: FeatureId<Link>, enabled: bool) -> Result<(), Error> {
        self.set(id, Link { enabled, ..self.existing(id)?.clone() })
    }

    /// A feature, unless it was removed.
    pub fn get<F: Feature>(&self, id: FeatureId<F>) -> Option<&F> {
        F::from_any(&self.overlay.laid.get(&id.number)?.feature)
    }

    /// All features of one type, in the order that they were added.
    pub fn features<F: Feature>(&self) -> impl Iterator<Item = (FeatureId<F>, &F)> {
        self.overlay
            .features()
            .filter_map(|(id, feature)| Some((FeatureId::new(id), F::from_any(feature)?)))
    }

    /// Where a link meets the ground. `None` if it was removed or an end has no ground within
    /// [`Self::snap_range`]; such a link is unused until ground appears.
    pub fn link_ends(&self, id: FeatureId<Link>) -> Option<[Vec3; 2]> {
        let index = self.links.all.binary_search_by_key(&id, |link| link.id).ok()?;
        Some(self.links.all[index].ends.map(|end| end.position()))
    }

    fn existing<F: Feature>(&self, id: FeatureId<F>) -> Result<&F, Error> {
        let gone = || {
            Error::new(
                ErrorKind::StaleHandle,
                format!("{} {} was removed, or is of another mesh", F::NAME, id.number),
            )
        };
        self.get(id).ok_or_else(gone)
    }

    /// Gives each id its new feature, or none, as one revision.
    pub(super) fn edit(&mut self, edits: Vec<(u64, Option<Any>)>) {
        if edits.is_empty() {
            return;
        }
        self.history.begin_revision();
        let mut changed = Vec::new();
        for (id, feature) in edits {
            let new = feature.map(|feature| Laid::new(feature, &self.settings));
            let old = match &new {
                Some(new) => self.overlay.laid.insert(id, new.clone()),
                None => self.overlay.laid.remove(&id),
            };
            for cutter in old.iter().chain(&new).flat_map(|laid| &laid.cutters) {
                self.history.note(cutter.outline.clone(), cutter.heights);
                self.tile_grid.overlapping(cutter.bounds, |tile| changed.push(tile));
            }
            for end in self.link_ends(FeatureId::new(id)).into_iter().flatten() {
                self.history.note_point(end);
            }
        }
        if changed.is_empty() {
            self.index = IndexSchedule::default();
            self.attach_links();
        } else {
            self.recut(changed, &[]);
        }
    }
}
