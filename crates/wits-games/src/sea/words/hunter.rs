//! What a shark or a megalodon does about its prey.

use serde::{Deserialize, Serialize};
use wits::{Act, Action, Registry, Status, Vec3};

use super::{NOT_IN_SIGHT, amount, sighted, target};
use crate::sea::beasts::Beast;
use crate::sea::state::{Command, Sea, Sighting};

pub(super) fn register(registry: &mut Registry<Sea>) {
    let depth = |default| amount("depth", default, "In meters.");
    registry
        .input("prey", |sea, ask| {
            let beast = sea.beast(ask.me())?;
            let grudge = |id| if beast.provoked_by == Some(id) { 0.7 } else { 1.0 } * if beast.bitten == Some(id) { 3.0 } else { 1.0 };
let rank = |it: &Sighting| (grudge(it.id) * it.position.distance(beast.fish.position)).to_bits();
            beast.quarry(sea).min_by_key(rank).map(|it| it.id)
        })
        .about("The nearest swimmer or ship that it may attack. The one that hurt it last counts as nearer, and the one that it bit last as farther.");
    registry
        .input("is_provoked", |sea, ask| {
            sea.beast(ask.me()).is_some_and(|it| it.provoked_by.is_some())
        })
        .about("Whether it has been hurt.");
    registry
        .action_fn("swim_alongside", |sea, act| {
            let Some((beast, prey)) = hunt(sea, act) else { return act.fail(NOT_IN_SIGHT) };
            let (goal, speed) = station(beast, prey, act.number("distance"));
            swim(
                act,
                goal.with_y(-act.number("depth")),
                (speed / beast.body(&sea.kit).speed).clamp(0.35, 1.0),
                false,
            )
        })
        .about("Keeps pace beside its prey, or circles it if it is slow, without end.")
        .param(target("Its prey."))
        .param(amount("distance", 10.0, "In meters."))
        .param(depth(0.5));
    registry
        .action::<PassUnder>("pass_under")
        .about("Dives under its prey, and succeeds on the other side.")
        .param(target("Its prey."))
        .param(depth(3.0));
    registry
        .action_fn("bite", |sea, act| {
            let Some((beast, prey)) = hunt(sea, act) else { return act.fail(NOT_IN_SIGHT) };
            if beast.bit_at.is_some_and(|at| sea.seconds_since(at) < act.elapsed()) {
                return Status::Succeeded;
            }
            swim(act, meeting(beast, prey, sea).with_y(-act.number("depth")), 1.0, true)
        })
        .about("Charges its prey with open jaws, and succeeds when it has bitten.")
        .param(target("Its prey."))
        .param(depth(0.5));
    registry
        .action_fn("swim_off", |sea, act| match sea.beast(act.me()) {
            Some(it) => swim(
                act,
                (it.fish.position + it.fish.heading * 50.0).with_y(-it.length),
                0.7,
                false,
            ),
            None => act.fail("it is no swimming monster"),
        })
        .about("Swims on, and down out of sight, without end.");
}

fn hunt<'a>(sea: &'a Sea, act: &Act<'_, Sea>) -> Option<(&'a Beast, Sighting)> {
    sea.beast(act.me()).zip(sighted(sea, act))
}

fn swim(act: &mut Act<'_, Sea>, goal: Vec3, pace: f32, bites: bool) -> Status {
    act.command(Command::Swim { goal, pace, bites });
    Status::Running
}

/// Where the prey will be by the time that it gets there.
fn meeting(beast: &Beast, prey: Sighting, sea: &Sea) -> Vec3 {
    let seconds = prey.position.distance(beast.fish.position) / beast.body(&sea.kit).speed;
    prey.position + prey.velocity * seconds.min(4.0)
}

/// A point to make for, and the speed at which that keeps it on station.
fn station(beast: &Beast, prey: Sighting, distance: f32) -> (Vec3, f32) {
    let offset = (beast.fish.position - prey.position).with_y(0.0);
    let (outward, speed) = (offset.normalize_or(Vec3::X), prey.velocity.length());
    if speed < 3.0 {
        let around =
            outward.cross(Vec3::Y) * outward.cross(Vec3::Y).dot(beast.fish.heading).signum();
        return (
            prey.position + (outward + around * 0.7) * distance * 0.95,
            0.5 * (offset.length() - distance),
        );
    }
    let (ahead, abeam) = (prey.velocity / speed, prey.velocity.cross(Vec3::Y) / speed);
    let lag = -offset.dot(ahead);
    (
        prey.position
            + abeam * abeam.dot(offset).signum() * distance
            + ahead * (distance - lag).max(0.0),
        speed + 0.3 * lag,
    )
}

/// The age of the action when it came under its prey.
#[derive(Clone, Default, Serialize, Deserialize)]
struct PassUnder(Option<f32>);

impl Action<Sea> for PassUnder {
    fn tick(&mut self, sea: &Sea, act: &mut Act<'_, Sea>) -> Status {
        let Some((beast, prey)) = hunt(sea, act) else { return act.fail(NOT_IN_SIGHT) };
        let (fish, gap) = (beast.fish, (prey.position - beast.fish.position).with_y(0.0).length());
        self.0 = self.0.or((gap < prey.radius + 0.3 * beast.length).then(|| act.elapsed()));
        let goal = match self.0 {
            Some(since)
                if (act.elapsed() - since) * fish.speed > 2.0 * prey.radius + beast.length =>
            {
                return Status::Succeeded;
            }
            Some(_) => fish.position + fish.heading * 50.0,
            None => meeting(beast, prey, sea),
        };
        // It dives no sooner than it must, so that its fin shows for most of the way.
        let depth = act.number("depth").min(
            (act.number("depth") - 0.4 * (gap - prey.radius - beast.length))
                .max(0.05 * beast.length),
        );
        swim(act, goal.with_y(-depth), 1.0, false)
    }
}
