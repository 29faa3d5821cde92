//! Navmeshes and their tiles.

use std::sync::LazyLock;

use wits::{NavMesh, NavTile, PathStatus, Random};

use super::accepted;
use crate::calls::navigation;
use crate::edits::{self, cbor::Stored};
use crate::{Dice, specimens};

static MESH: LazyLock<NavMesh> =
    LazyLock::new(|| specimens::run_after(90).world().navigation().meshes()[0].clone());

/// A tile, a baked mesh, and a tile map's.
static FILES: LazyLock<Vec<Stored>> = LazyLock::new(|| {
    let map = wits::Level::from_tile_map(specimens::tile_map(16).as_bytes(), &Default::default());
    let mut settings = wits::BakeSettings::for_radius(0.3);
    settings.tile_cells = 8;
    let traced = map.and_then(|map| NavMesh::bake(&map, &settings)?.to_bytes());
    let tile = MESH.tiles().next().expect("it has ground").to_bytes();
    [tile, MESH.to_bytes(), traced].map(|file| Stored::new(file.expect("it is sound"))).into()
});

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    FILES.iter().enumerate().map(|(at, file)| edits::seed(at, file.body())).collect()
}

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let mesh = match Stored::forge(&FILES, dice) {
        (0, bytes) => NavTile::from_bytes(&bytes).and_then(|tile| {
            let mut mesh = MESH.clone();
            mesh.load_tiles([tile]).map(|()| mesh)
        }),
        (_, bytes) => NavMesh::from_bytes(&bytes),
    };
    let mut mesh = accepted(mesh)?;
    let fixed = Dice::bytes_for(0);
    navigation::drive(&mut mesh, &mut Dice::new(&fixed[..300]));
    mesh.build_index();
    navigation::drive(&mut mesh, &mut Dice::new(&fixed[300..600]));
    Some(())
}

/// What holds of any mesh that was baked: it is read back as it was written, and has paths.
pub(crate) fn check_baked(mesh: &NavMesh) {
    let read = NavMesh::from_bytes(&mesh.to_bytes().expect("it is written")).expect("it is read");
    assert_eq!(read.state_hash(), mesh.state_hash());
    let mut random = Random::new(0);
    for _ in 0..6 {
        let [Some(from), Some(to)] = [(); 2].map(|()| mesh.random_point(&mut random)) else {
            return;
        };
        let path = mesh.path(from, to);
        assert!(path.points().iter().all(|point| point.is_finite()));
        assert!(path.status() != PathStatus::Complete || path.cost().is_finite());
    }
}
