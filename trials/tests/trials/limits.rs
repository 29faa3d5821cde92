//! Input past a limit is refused, and a stray vertex within the limits costs little.

use wits::prelude::*;
use wits_trials::excess::EXCESSES;
use wits_trials::specimens;

/// What the work gives, and the most megabytes that it holds at once.
fn measured<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let mut result = None;
    let bytes = allocation_counter::measure(|| result = Some(work())).bytes_max;
    (result.unwrap(), bytes / 1_000_000)
}

/// Allocations are counted for one thread, so that one must do all of a bake.
fn on_one_thread(work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
}

#[test]
fn input_past_each_limit_is_refused_within_500_mb() {
    on_one_thread(|| {
        for excess in EXCESSES {
            let folder = tempfile::tempdir().unwrap();
            let attempt = (excess.prepare)(folder.path());
            let (result, megabytes) = measured(attempt);
            let message = result.expect_err(excess.name).to_string();
            assert!(message.contains(excess.words), "{}: {message:.900}", excess.name);
            assert!(megabytes < 500, "{}: {megabytes} MB", excess.name);
        }
    });
}

#[test]
fn a_stray_vertex_within_the_limit_is_named_and_costs_little() {
    on_one_thread(|| {
        let text = format!("{}v 9000 0 9000\nf 2 -1 3", specimens::YARD);
        let level = Level::from_obj(text.as_bytes(), &Default::default()).unwrap();
        assert!(
            level.doubts(&Default::default())[0].message().contains("[9000, 0, 9000] of \"ramp\"")
        );

        let (mesh, megabytes) =
            measured(|| NavMesh::bake(&level, &BakeSettings::default()).unwrap());
        assert!(megabytes < 200, "{megabytes} MB");
        // The sliver is ground like any other, in every tile that it crosses.
        let path = mesh.path(Vec3::new(20.0, 0.0, 20.0), Vec3::new(4506.0, 0.0, 4512.0));
        assert_eq!(path.status(), PathStatus::Complete);
    });
}

#[test]
fn buffers_that_name_one_file_share_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut data = vec![0_u8; 4_000_000];
    (data[5], data[6]) = (1, 1);
    std::fs::write(folder.path().join("big.bin"), data).unwrap();
    let list = |item: fn(usize) -> String| (0..100).map(item).collect::<Vec<_>>().join(",");
    let text = format!(
        r#"{{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{}]}}],
            "accessors": [{}], "bufferViews": [{}], "buffers": [{}]}}"#,
        list(|at| format!(r#"{{"attributes": {{"POSITION": {at}}}}}"#)),
        list(|at| format!(
            r#"{{"bufferView": {at}, "componentType": 5121, "count": 3, "type": "VEC3"}}"#
        )),
        list(|at| format!(r#"{{"buffer": {at}, "byteLength": 9}}"#)),
        list(|at| format!(r#"{{"uri": "{}big.bin"}}"#, "./".repeat(at))),
    );
    std::fs::write(folder.path().join("many.gltf"), text).unwrap();
    let (level, megabytes) = measured(|| Level::load(folder.path().join("many.gltf")).unwrap());
    assert_eq!((level.triangle_count(), megabytes), (100, 4));
}
