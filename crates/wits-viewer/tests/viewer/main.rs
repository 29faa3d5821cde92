//! Runs the viewer as a person would. It needs Xvfb, xdotool and a Vulkan driver: see `docs/viewer.md`.

#![cfg(target_os = "linux")]
#![expect(clippy::disallowed_methods, reason = "a real window is waited for by the clock")]

mod desktop;
mod screenshots;
mod window;

use std::process::Command;

fn viewer(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wits-viewer"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The share of two pictures' bytes that clearly differ.
fn difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 12).count() as f64 / a.len() as f64
}
