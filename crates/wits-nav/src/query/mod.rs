//! Questions about the ground that need no search for a path.

pub(crate) mod borders;
mod cover;
pub(crate) mod islands;
pub(crate) mod location;
pub(crate) mod nearest;
mod random;
pub(crate) mod ray;
pub(crate) mod walk;
pub(crate) mod walls;
