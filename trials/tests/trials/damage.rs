//! Every kind of stored file: its first version opens, and one that is cut off, altered or newer is refused.
//!
//! The files in `version-1` are never written again, and the specimens that they were made from never change.

use wits::prelude::*;
use wits::{ErrorKind, NavTile};
use wits_trials::specimens;

const MESH: &[u8] = include_bytes!("../../../crates/wits-nav/tests/navigation/version-1.navmesh");
const TILE: &[u8] = include_bytes!("../version-1/yard.tile");
const WORLD: &[u8] = include_bytes!("../version-1/world.save");
const RUN: &[u8] = include_bytes!("../version-1/run.save");

fn load_world(bytes: &[u8]) -> Result<World, Error> {
    World::from_bytes_with(
        bytes,
        &mut Library::with_files(Registry::with_builtins(), specimens::files()),
    )
}

type Open = fn(&[u8]) -> Result<(), Error>;

const FORMATS: [(&[u8], Open); 4] = [
    (MESH, |bytes| NavMesh::from_bytes(bytes).map(drop)),
    (TILE, |bytes| NavTile::from_bytes(bytes).map(drop)),
    (WORLD, |bytes| load_world(bytes).map(drop)),
    (RUN, |bytes| specimens::scenario().resume(bytes).map(drop)),
];

#[test]
fn a_tile_of_the_first_version_fits_into_its_mesh() {
    let mut mesh = specimens::run_after(0).world().navigation().meshes()[0].clone();
    let (tile, top_of_ramp) = (NavTile::from_bytes(TILE).unwrap(), Vec3::new(3.0, 0.5, 2.0));
    mesh.drop_tiles([tile.id()]);
    assert_eq!(mesh.height(top_of_ramp), None);
    mesh.load_tiles([tile]).unwrap();
    assert!((mesh.height(top_of_ramp).unwrap() - 0.45).abs() < 0.02);
}

#[test]
fn a_world_of_the_first_version_is_whole_and_goes_on() {
    let mut world = load_world(WORLD).unwrap();
    let id = |name: &str| world.agents().find(|agent| agent.name() == name).unwrap().id();
    let (guard, runner) = (id("guard"), id("runner"));
    assert_eq!((world.tick(), world.agents().count(), world.frames().count()), (95, 8, 1));
    assert_eq!(world.companies().next().unwrap().members().len(), 2);
    assert!(world.brain(guard).unwrap().doing().any(|name| name == "search"));
    assert_eq!(world.agent(runner).unwrap().status(), AgentStatus::OnLink);
    assert!(world.influence().unwrap().layer("danger").is_ok());

    (0..600).for_each(|_| world.step());
    assert!(world.agent(runner).unwrap().position().distance(Vec3::new(21.0, 0.0, 10.0)) < 1.5);
}

#[test]
fn a_run_of_the_first_version_meets_the_rest_of_its_expectations() {
    let mut run = specimens::scenario().resume(RUN).unwrap();
    assert_eq!((run.world().tick(), run.metrics()["expectations_met"]), (95, 1.0));
    while !run.is_finished() {
        run.step().unwrap();
    }
    assert_eq!((run.outcome(), run.world().agents().count()), ("passed", 7));
}

#[track_caller]
fn assert_refused(result: Result<(), Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(words), "{error:?}");
}

#[test]
fn a_file_that_is_cut_off_or_altered_anywhere_is_refused() {
    for (sound, open) in FORMATS {
        open(sound).unwrap();
        for at in (8..40).chain((40..sound.len()).step_by(97)).chain(sound.len() - 6..sound.len()) {
            assert_refused(open(&sound[..at]), ErrorKind::Damaged, "cut off");
            let mut altered = sound.to_vec();
            altered[at] ^= 1 << (at % 8);
            assert_refused(open(&altered), ErrorKind::Damaged, "altered");
        }
    }
}

#[test]
fn a_newer_version_and_a_length_that_is_not_there_are_refused() {
    for (sound, open) in FORMATS {
        let with = |at: usize, field: &[u8]| {
            let mut file = sound.to_vec();
            file[at..][..field.len()].copy_from_slice(field);
            let checksum = crc32fast::hash(&file[..20]);
            file[20..24].copy_from_slice(&checksum.to_le_bytes());
            open(&file)
        };
        assert_refused(with(8, &99_u32.to_le_bytes()), ErrorKind::Unsupported, "version 99, newer");
        assert_refused(with(12, &u64::MAX.to_le_bytes()), ErrorKind::Damaged, "cut off");
    }
}

#[test]
fn a_save_outlasts_a_change_of_its_levels_line_ends() {
    let files = specimens::files().with_file("yard.obj", specimens::YARD.replace('\n', "\r\n"));
    assert_eq!(specimens::load(&files).unwrap().resume(RUN).unwrap().world().tick(), 95);
}
