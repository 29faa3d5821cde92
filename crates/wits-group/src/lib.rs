//! How characters act together.
