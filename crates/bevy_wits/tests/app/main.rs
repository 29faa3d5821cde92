//! The plugin in a real app with no window, in which each update is one tick.

mod behaviors;
mod changes;
mod frames;
mod own_host;
mod walking;
mod yard;
