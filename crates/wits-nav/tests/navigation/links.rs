//! Jumps, ladders, doors and teleporters.

use proptest::prelude::*;
use wits_core::{Random, Vec3};
use wits_nav::*;

use crate::scenes::*;
use crate::solvers::dijkstra;

fn ledge() -> (NavMesh, Vec3, Vec3) {
    (
        bake([floor([0.0; 2], [20.0; 2], 0.0), floor([20.0, 0.0], [40.0, 20.0], 5.0)]),
        at(18.0, 10.0),
        Vec3::new(22.0, 5.0, 10.0),
    )
}

#[test]
fn a_teleporter_across_five_tiles_that_beats_walking_is_used() {
    let mut mesh = plain();
    let link = mesh.add(Link::new(at(2.0, 10.0), at(98.0, 10.0)).cost(1.0)).unwrap();
    for _ in 0..2 {
        // It starts behind the agent, where a straight-line estimate would never look.
        let path = mesh.path(at(12.0, 10.0), at(90.0, 10.0));
        assert_eq!(path.points(), [at(12.0, 10.0), at(2.0, 10.0), at(98.0, 10.0), at(90.0, 10.0)]);
        assert_eq!((path.cost(), path.links()[0].segment, path.links()[0].link), (19.0, 1, link));
        assert!(mesh.path(at(40.0, 10.0), at(50.0, 10.0)).links().is_empty());
        mesh.build_index();
    }
}

#[test]
fn a_one_way_jump_leads_down_and_not_up() {
    let (mut mesh, low, high) = ledge();
    mesh.add(Link::new(high, low).one_way()).unwrap();
    assert_eq!(mesh.path(high, low).points(), [high, low]);
    assert_near(mesh.path(high, low).cost(), 41_f32.sqrt(), 1e-4);
    assert_eq!(mesh.path(low, high).status(), PathStatus::Unreachable);
    let [low, high] = [low, high].map(|end| mesh.nearest(end).unwrap());
    assert!(
        mesh.same_island(low, high)
            && mesh.can_reach(high, low, &Filter::new())
            && !mesh.can_reach(low, high, &Filter::new())
    );
}

#[test]
fn a_door_switches_off_and_on_and_the_index_stays() {
    let (mut mesh, low, high) = ledge();
    let door = mesh.add(Link::new(low, high)).unwrap();
    mesh.build_index();
    for (enabled, status) in [(false, PathStatus::Unreachable), (true, PathStatus::Complete)] {
        mesh.switch_link(door, enabled).unwrap();
        assert!(mesh.has_index());
        assert_eq!(mesh.path(at(3.0, 3.0), high).status(), status);
        assert_eq!(
            mesh.same_island(mesh.nearest(low).unwrap(), mesh.nearest(high).unwrap()),
            enabled
        );
    }
}

#[test]
fn a_filter_forbids_or_prices_a_kind_of_link() {
    let (mut mesh, low, high) = ledge();
    mesh.add(Link::new(low, high).kind("ladder").cost(10.0)).unwrap();
    mesh.build_index();
    let path = |filter| mesh.find_path(&PathRequest::new(low, high).filter(filter));
    assert_eq!(path(Filter::new().forbid("ladder")).status(), PathStatus::Unreachable);
    assert_eq!(
        [3.0, 0.5].map(|factor| path(Filter::new().cost("ladder", factor)).cost()),
        [30.0, 5.0]
    );
}

#[test]
fn a_link_with_no_ground_at_an_end_says_so() {
    let (mut mesh, low, high) = ledge();
    let [good, bad] =
        [high, at(90.0, 90.0)].map(|end| mesh.add(Link::new(low + Vec3::Y, end)).unwrap());
    assert_eq!([mesh.link_ends(good), mesh.link_ends(bad)], [Some([low, high]), None]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn paths_with_links_are_the_best_chain_of_walks_and_links(seed: u64) {
        let mut random = Random::new(seed);
        let walking = NavMesh::bake(&random_level(&mut random), &BakeSettings::default()).unwrap();
        let points: Vec<_> = (0..24).map(|_| walking.random_point(&mut random).unwrap()).collect();
        let links: Vec<_> = (0..2 + random.below(9) as usize).map(|i| {
            // Some links start where another ends.
            let ends = [2 * i - usize::from(i > 0 && random.below(4) == 0), 2 * i + 1];
            let mut link = Link::new(points[ends[0]], points[ends[1]]).cost(random.range(-3.0, 25.0).max(0.0));
            (link.two_way, link.enabled) = (random.below(2) == 0, random.below(5) > 0);
            (ends, link)
        }).collect();
        let mut live = walking.clone();
        live.add_all(links.iter().map(|(_, link)| link.clone())).unwrap();
        let mut indexed = live.clone();
        indexed.build_index();

        let best = dijkstra(points.len(), 23, |node, reach| {
            for (next, path) in points.iter().map(|&point| walking.path(points[node], point)).enumerate() {
                if path.status() == PathStatus::Complete {
                    reach(next, path.cost().into());
                }
            }
            for (ends, link) in links.iter().filter(|(ends, link)| link.enabled && (ends[0] == node || (link.two_way && ends[1] == node))) {
                reach(ends[0] + ends[1] - node, link.cost.unwrap().into());
            }
        });
        for (mesh, (&goal, &best)) in [&live, &indexed].into_iter().flat_map(|mesh| points.iter().zip(&best).map(move |pair| (mesh, pair))) {
            for path in [&mesh.path(points[23], goal), GoalField::new(goal, Filter::new()).path_from(mesh, points[23])] {
                prop_assert_eq!(path.status() == PathStatus::Complete, best.is_finite());
                if best.is_finite() {
                    assert_near(path.cost(), best as f32, 0.002);
                    assert_walkable(mesh, path, &Filter::new());
                    for step in path.links() {
                        let (link, start) = (mesh.get(step.link).unwrap(), path.points()[step.segment as usize]);
                        prop_assert!(start.distance(link.from) < 0.01 || (link.two_way && start.distance(link.to) < 0.01));
                    }
                }
            }
        }
    }
}
