//! Charts, helmsmen and swimmers.

use wits::sea::{Chart, Course, Fins, Fish, Helmsman, Lookout, Rig, Swimmer, Vessel, Waters};
use wits::{Random, Vec2};

use super::call;
use crate::Dice;

pub(super) fn drive(dice: &mut Dice<'_>) {
    let shores = dice.several(2, |dice| dice.several(5, |dice| dice.flat() * 4.0));
    let Ok(chart) = Chart::new(Vec2::splat(-200.0), dice.flat() + 200.0, shores, dice.number(20.0))
    else {
        return;
    };
    let (mut rig, mut fins) = (Rig::default(), Fins::default());
    let Rig {
        length, beam, speed, acceleration, turn_rate, close_hauled, crawl, sail_time, ..
    } = &mut rig;
    dice.vary(&mut [length, beam, speed, acceleration, turn_rate, close_hauled, crawl, sail_time]);
    let Fins { speed, acceleration, turn_radius, slope, radius, .. } = &mut fins;
    dice.vary(&mut [speed, acceleration, turn_radius, slope, radius]);

    let vessel = |dice: &mut Dice<'_>| Vessel::new(dice.point() * 5.0, dice.vector(1.0));
    let (mut own, mut helmsman) = (vessel(dice), Helmsman::new());
    let (mut fish, mut swimmer) = (Fish::new(dice.point(), dice.vector(1.0)), Swimmer::new());
    while !dice.is_spent() {
        let ships = dice.several(2, |dice| vessel(dice).hull(dice.agent(), &rig));
        let (lookout, hull) =
            (Lookout::new(&chart, dice.vector(12.0)).ships(&ships), own.hull(dice.agent(), &rig));
        let target = ships.first().map_or(hull.id, |it| it.id);
        match dice.below(10) {
            0 => own = vessel(dice),
            1 => own.step(&dice.controls(), &rig, lookout.wind, dice.seconds()),
            2 => fish.step(&dice.controls(), &fins, dice.seconds()),
            3 => helmsman.set_course(Course::Broadside { target, range: dice.number(60.0) }),
            4 => helmsman.set_course(dice.pick(&[Course::Ram(target), Course::Stop])),
            5 => call(lookout.room_for(&hull, dice.number(9.0), dice.number(40.0))),
            6 => {
                let distances = [dice.number(40.0), dice.number(90.0)];
                call(lookout.surfacing(
                    &hull,
                    distances,
                    dice.number(9.0),
                    dice.number(9.0),
                    &mut Random::new(0),
                ));
            }
            7 => call((
                chart.seaward(dice.point()),
                chart.route(dice.point(), dice.point()),
                hull.gap(&hull.after(dice.number(9.0))),
            )),
            _ => helmsman
                .set_course(Course::To { place: dice.point() * 5.0, within: dice.number(20.0) }),
        }
        let seconds = if dice.flag() { 1.0 } else { dice.seconds() };
        own.step(&helmsman.steer(&own, &rig, &lookout, seconds), &rig, lookout.wind, seconds);
        fish.step(
            &swimmer.steer(&fish, &fins, dice.point(), dice.number(1.0), &chart, seconds),
            &fins,
            seconds,
        );
    }
}
