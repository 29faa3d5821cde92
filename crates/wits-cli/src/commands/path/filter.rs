//! The flags that give `path` one agent's own view of the ground.

use std::collections::BTreeSet;

use clap::Args;
use wits::{Area, Error, Filter, Link, NavMesh, nearest_name};

use crate::flag_values;

#[derive(Args)]
#[command(next_help_heading = "On the ground")]
pub(super) struct FilterFlags {
    /// Use this cost for ground of a kind, or multiply a kind of link by it; may be repeated
    #[arg(long, value_name = "KIND=COST", value_parser = flag_values::kind_cost)]
    cost: Vec<(String, f32)>,
    /// Never use ground or links of a kind; may be repeated
    #[arg(long, value_name = "KIND")]
    forbid: Vec<String>,
}

impl FilterFlags {
    /// Refuses a kind that the mesh does not have, which would otherwise change nothing in silence.
    pub(super) fn build(&self, mesh: &NavMesh) -> Result<Filter, Error> {
        let known = kinds(mesh);
        let mut named = self.cost.iter().map(|(kind, _)| kind).chain(&self.forbid);
        if let Some(kind) = named.find(|kind| !known.contains(kind.as_str())) {
            let help = match nearest_name(kind, known.iter().copied()) {
                Some(nearest) => format!("did you mean {nearest:?}?"),
                None if known.is_empty() => {
                    "kinds come from --material, and from \"kind\" in --areas and --links"
                        .to_owned()
                }
                None => format!("the kinds are {}", Vec::from_iter(known).join(", ")),
            };
            return Err(Error::invalid(format!("no ground or link is of the kind {kind:?}"))
                .with_help(help));
        }
        let filter =
            self.cost.iter().fold(Filter::new(), |filter, (kind, cost)| filter.cost(kind, *cost));
        Ok(self.forbid.iter().fold(filter, |filter, kind| filter.forbid(kind)))
    }
}

fn kinds(mesh: &NavMesh) -> BTreeSet<&str> {
    let materials = mesh
        .settings()
        .materials
        .iter()
        .map(|(name, material)| material.kind.as_ref().unwrap_or(name));
    let areas = mesh.features::<Area>().filter_map(|(_, area)| area.kind.as_ref());
    let links = mesh.features::<Link>().filter_map(|(_, link)| link.kind.as_ref());
    materials.chain(areas).chain(links).map(String::as_str).collect()
}
