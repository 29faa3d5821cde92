use wits_core::{Random, TickRate};
use wits_sense::*;

use crate::scene::*;
use crate::slicing::{BUSY, meshes};

/// The allocations of some work, when it is done for the third time.
fn allocations(mut work: impl FnMut()) -> u64 {
    (0..2).for_each(|_| work());
    allocation_counter::measure(work).count_total
}

#[test]
fn a_reused_run_allocates_nothing() {
    for mesh in meshes() {
        let (query, mut run, mut claims) = (query(BUSY), QueryRun::new(), Claims::new());
        let world = Surroundings::new().mesh(&mesh).geometry(&Solid(WALL));
        let work = || {
            run.start(&query, &asker(10.0, 15.0), Random::new(5)).unwrap();
            while !run.advance(&query, &world, &mut claims, &mut 300, None).unwrap() {}
        };
        assert_eq!(allocations(work), 0);
    }
}

#[test]
fn a_steady_influence_map_allocates_nothing() {
    let mut map = InfluenceMap::new(yard().bounds(), 1.0).unwrap();
    let settings = LayerSettings::default().half_life(1.0).spread(Spread::Flow(4.0)).every(0.0);
    map.add_layer("a", settings).unwrap();
    let work = || {
        map.stamp("a", &Stamp::new(at(9.0, 9.0), 5.0, 1.0)).unwrap();
        map.combine("a", Blend::Sum, &[("a", 0.5)]).unwrap();
        map.step(TickRate::default());
    };
    assert_eq!(allocations(work), 0);
}
