use crate::scene::*;
use std::fmt::Write;
use wits::prelude::*;
fn go(
    name: &str,
    walls: &[[f32; 4]],
    radii: &[f32],
    f: Formation,
    n: usize,
    from: Vec3,
    goals: &[(Vec3, u32)],
) {
    let mut s = Scene::of(field(walls, radii), &f, from, n, |i, a| {
        a.role(if i % 3 == 0 { "archer" } else { "melee" })
    });
    let mut out = format!("{walls:?}\n");
    for &(goal, ticks) in goals {
        s.world.set_goal(s.leader, goal).unwrap();
        let mut rest = 0;
        for _ in 0..ticks {
            s.world.step();
            let p = |v: Vec3| [v.x, v.z];
            let m: Vec<_> = s
                .members
                .iter()
                .map(|&id| {
                    let a = s.world.agent(id).unwrap();
                    [p(a.position()), p(a.slot().unwrap().position)]
                })
                .collect();
            writeln!(
                out,
                "[{:?},{:?},{:?},{}]",
                p(s.position(s.leader)),
                s.company().pace().speed,
                m,
                s.members.iter().map(|&id| s.world.agent(id).unwrap().searches()).sum::<u64>()
            )
            .unwrap();
            if s.world.agent(s.leader).unwrap().status() == AgentStatus::Arrived {
                rest += 1;
                if rest > 180 {
                    break;
                }
            }
        }
    }
    std::fs::write(format!("/tmp/formations/{name}.log"), out).unwrap();
}
#[test]
fn plots() {
    let z = [[0.0, 50.0, 50.0, 52.0], [30.0, 26.0, 80.0, 28.0]];
    let g = |x, z| [(at(x, z), 6000)];
    go("p1", &GATE, &[0.4, 1.0], Formation::square(), 30, at(40.0, 68.0), &g(40.0, 8.0));
    go("p2", &GATE, &[0.4], Formation::square(), 30, at(20.0, 68.0), &g(30.0, 8.0));
    go("p3", &GATE, &[0.4, 1.0], Formation::line(), 20, at(40.0, 70.0), &g(40.0, 5.0));
    go("p4", &z, &[0.4, 3.6], Formation::square(), 30, at(20.0, 68.0), &g(60.0, 10.0));
    go("p5", &z, &[0.4], Formation::wedge(), 27, at(20.0, 68.0), &g(60.0, 10.0));
    go(
        "p6",
        &[],
        &[0.4],
        Formation::builder("square").roles(["melee", "archer"]).build().unwrap(),
        30,
        at(20.0, 68.0),
        &[
            (at(20.0, 10.0), 600),
            (at(75.0, 40.0), 800),
            (at(20.0, 20.0), 600),
            (at(60.0, 70.0), 3000),
        ],
    );
}
#[test]
#[allow(clippy::disallowed_methods)]
fn timing() {
    use wits::{Company, Leader, Member};
    let w = field(&[], &[0.4]);
    let mesh = &w.navigation().meshes()[0];
    for n in [30, 500] {
        let mut r = Random::new(1);
        let mut pos: Vec<_> =
            (0..n).map(|_| at(r.range(10.0, 70.0), r.range(20.0, 50.0))).collect();
        let mut c =
            Company::new(AgentId::from_bits(9999), &Formation::square(), TickRate::default());
        (0..n).for_each(|i| c.join(AgentId::from_bits(i), None).unwrap());
        for f in [
            Formation::square(),
            Formation::wedge(),
            Formation::builder("line").files(60).build().unwrap(),
            Formation::square(),
        ] {
            for loss in [false, true] {
                c.set_formation(&f);
                if loss {
                    let id = c.members().next().unwrap();
                    c.leave(id);
                }
                let mut worst = std::time::Duration::ZERO;
                for _ in 0..40 {
                    let t = std::time::Instant::now();
                    c.step(
                        &Leader::at(at(40.0, 10.0)),
                        |id| Member::at(pos[id.to_bits() as usize]),
                        mesh,
                        None,
                    )
                    .unwrap();
                    worst = worst.max(t.elapsed());
                    c.slots().for_each(|(id, s)| pos[id.to_bits() as usize] = s.position);
                }
                println!("{n} loss {loss} {worst:?}");
            }
        }
    }
}
