//! Navigation.

mod level;

pub use level::{ImportSettings, Level, Part, UpAxis};
