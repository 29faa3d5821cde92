//! One module to a command.

pub(crate) mod bake;
pub(crate) mod check;
pub(crate) mod explain;
pub(crate) mod new;
pub(crate) mod path;
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod settings;
pub(crate) mod sweep;
pub(crate) mod tune;
