//! Paths alone, with no world and no agents. It needs only the feature `nav`.

use wits::prelude::*;

fn main() -> Result<(), Error> {
    // Or `Level::load("castle.glb")`.
    let mut level = Level::new();
    level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
    let mut mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?;

    let (gate, well) = (Vec3::new(2.0, 0.0, 10.0), Vec3::new(18.0, 0.0, 10.0));
    let straight = mesh.path(gate, well);
    println!("Across the yard: {:.1} m", straight.length());

    let cart = mesh.add(Obstacle::cuboid(Vec3::new(10.0, 1.0, 10.0), Vec3::new(2.0, 2.0, 8.0)))?;
    let around = mesh.path(gate, well);
    println!("Around the cart: {:.1} m, by {:.1?}", around.length(), around.points());
    assert!(around.status() == PathStatus::Complete && around.length() > straight.length() + 2.0);

    mesh.remove(cart)?;
    assert_eq!(mesh.path(gate, well).length(), straight.length());
    Ok(())
}
