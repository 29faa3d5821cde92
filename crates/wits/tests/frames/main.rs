//! Agents on ground that moves.

mod boarding;
mod minds;
mod scene;
mod walking;
