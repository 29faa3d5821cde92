//! Paths.
//!
//! A best path is straight except at corners, link ends and lines where the cost changes. So every
//! search here is over those points alone, joined by what each can see ([`sight`]). With an index the
//! joins are stored ([`indexed`]); without one they are found on the way ([`live`]).

pub(crate) mod corner;
mod costs;
mod divide;
mod estimate;
pub(crate) mod field;
mod indexed;
mod live;
mod nodes;
pub(crate) mod path;
mod planner;
pub(crate) mod reach;
mod refine;
pub(crate) mod request;
mod route;
pub(crate) mod sight;
mod sightings;
pub(crate) mod sliced;
mod spacing;
