//! Compiles Recast and Detour as a game would ship them.
//!
//! `recastnavigation-sys` supplies the sources and the bindings, but its own build leaves
//! `RC_DISABLE_ASSERTS` undefined, even in release. Every array access in Recast's region building
//! then calls out to the assertion hook, and a dependency's C++ flags cannot be set from a manifest.
//! So the same sources are compiled again here and linked whole, which leaves the linker no symbol
//! to take from the slower copy.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo:rerun-if-changed=Cargo.lock");
    refuse_system_copy();
    let sources = vendored_sources();
    let mut build = cc::Build::new();
    build.cpp(true).opt_level(3).debug(false).warnings(false);
    build.define("NDEBUG", None).define("RC_DISABLE_ASSERTS", None);
    for part in ["Recast", "Detour", "DetourCrowd", "DetourTileCache"] {
        let folder = fs::read_dir(sources.join(part).join("Source")).expect("Recast's sources");
        let mut files: Vec<PathBuf> = folder.map(|file| file.expect("a file").path()).collect();
        files.sort();
        build.include(sources.join(part).join("Include")).files(files);
    }
    build.link_lib_modifier("+whole-archive").compile("recast_shipping");
}

/// The bindings are made from an installed Recast if there is one, and may then not fit the sources.
fn refuse_system_copy() {
    println!("cargo:rerun-if-env-changed=RECAST_VENDOR");
    let probe = Command::new("pkg-config").args(["--exists", "recastnavigation"]).status();
    assert!(
        !probe.is_ok_and(|status| status.success())
            || env::var("RECAST_VENDOR").is_ok_and(|value| value == "true"),
        "another Recast is installed; set RECAST_VENDOR=true to use the one in recastnavigation-sys"
    );
}

fn vendored_sources() -> PathBuf {
    let variable = |name: &str| env::var(name).expect("set by Cargo");
    let output = Command::new(variable("CARGO"))
        .args(["metadata", "--format-version=1", "--offline", "--filter-platform"])
        .arg(variable("TARGET"))
        .output()
        .expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "recastnavigation-sys");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Path::new(manifest.expect("recastnavigation-sys is a dependency"))
        .with_file_name("recastnavigation")
}
