//! `.navmesh` files.

use wits_core::{ErrorKind, Random, Vec2, Vec3};
use wits_nav::*;

use crate::scenes::*;

fn furnished() -> NavMesh {
    let mut mesh = bridge();
    mesh.add(
        Area::rectangle(Vec2::new(25.0, 2.0), Vec2::new(35.0, 30.0), 3.0)
            .kind("mud")
            .between(-1.0, 1.0),
    )
    .unwrap();
    mesh.add_all([
        Obstacle::cylinder(at(8.0, 8.0), 2.0, 2.0),
        Obstacle::outline([Vec2::new(50.0, 5.0), Vec2::new(55.0, 5.0), Vec2::new(50.0, 9.0)]),
    ])
    .unwrap();
    mesh.add(Link::new(Vec3::new(30.0, 4.0, 21.0), at(30.0, 35.0)).one_way().kind("jump")).unwrap();
    mesh.build_index();
    mesh
}

#[test]
fn a_saved_mesh_answers_as_the_original() {
    let (mesh, folder) = (furnished(), tempfile::tempdir().unwrap());
    mesh.save(folder.path().join("keep.navmesh")).unwrap();
    let loaded = NavMesh::load(folder.path().join("keep.navmesh")).unwrap();
    assert_eq!((loaded.stats(), loaded.state_hash()), (mesh.stats(), mesh.state_hash()));
    let mut random = Random::new(0);
    for _ in 0..100 {
        let [from, to] = [(); 2].map(|()| mesh.random_point(&mut random).unwrap());
        assert_eq!(loaded.path(from, to), mesh.path(from, to));
    }
}

#[test]
fn a_cut_off_or_altered_file_is_refused() {
    let mut bytes = furnished().to_bytes().unwrap();
    assert_eq!(
        NavMesh::from_bytes(&bytes[..bytes.len() / 2]).unwrap_err().kind(),
        ErrorKind::Damaged
    );
    bytes[900] ^= 1;
    assert_eq!(NavMesh::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Damaged);
    assert!(NavMesh::load("no such.navmesh").unwrap_err().to_string().contains("no such.navmesh"));
}

#[test]
fn a_file_of_format_version_1_still_opens() {
    let mesh = NavMesh::from_bytes(include_bytes!("version-1.navmesh")).unwrap();
    assert_eq!(mesh.height(Vec3::new(30.0, 5.0, 20.0)), Some(4.0));
    assert_eq!(mesh.height(at(8.0, 8.0)), None);
    assert_near(mesh.path(at(30.0, 10.0), at(30.0, 12.0)).cost(), 6.0, 0.001);
    assert_eq!(mesh.path(Vec3::new(30.0, 4.0, 20.0), at(30.0, 37.0)).links().len(), 1);
}
