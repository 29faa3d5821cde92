//! A fighter's own buttons and stamina.

use serde::{Deserialize, Serialize};
use wits_core::asset::{Form, Param};
use wits_core::{Controls, Kind, Vec3};
use wits_decide::ability::{Ability, Phase};
use wits_decide::{Act, Action, Ask, Registry, Status};

use super::{Fighting, button, own};
use crate::builtins::{NO_PLACE, agent, amount};
use crate::{ActWorld, AskWorld};

const NO_FIGHTER: &str = "the agent has no abilities";

pub(super) fn register<H: Fighting>(registry: &mut Registry<H>) {
    let until = "When it succeeds: once the ability has begun, when its recovery begins, or when it is over.";
    registry
        .action::<Use>("use")
        .about("Presses a button, if that begins an ability. It fails if not, and if the ability is cut short.")
        .param(button::<H>())
        .param(Param::value("toward", Kind::Place, "Where to push the stick with the press.").optional())
        .param(Param::new("until", Form::Word(&["start", "recovery", "end"]), until).default("end"))
        .param(amount("patience", 0.0, "The seconds for which it waits until the ability can begin."));
    registry
        .action_fn("hold", |game, act| match own::<H>(game, act) {
            Some((_, button)) => {
                act.control(Controls::default().pressing(button));
                Status::Running
            }
            None => act.fail(NO_FIGHTER),
        })
        .about("Holds a button down, without end.")
        .param(button::<H>());

    registry
        .input("stamina", |game, ask| {
            let (performer, _) = H::fighter(game, ask.me())?;
            Some(performer.stamina() / performer.moveset().stamina().max(f32::MIN_POSITIVE))
        })
        .about("The share of its stamina that it has left.");
    registry
        .input("can_use", |game, ask| {
            own::<H>(game, ask).is_some_and(|(it, button)| it.choose(button).is_ok())
        })
        .about("Whether a button would begin an ability now.")
        .param(button::<H>());
    registry
        .input("has_contact", |game, ask| {
            H::fighter(game, ask.me())
                .and_then(|(it, _)| it.doing())
                .is_some_and(|it| it.has_contact)
        })
        .about("Whether the ability that it is using has hit, blocked or parried.");
    registry
        .input("range_of", |game, ask| ability::<H>(game, ask).map(Ability::range))
        .unit("meters")
        .about("How far a button's ability reaches, with its travel.")
        .param(button::<H>());
    registry
        .input("in_reach", |game, ask| is_in_reach::<H>(game, ask) == Some(true))
        .about("Whether it sees an agent, and a button's ability would reach that.")
        .param(button::<H>())
        .param(agent("Whom."))
        .param(
            amount("spare", 0.0, "The meters to spare. Below 0 it may fall so much short.")
                .range(-100.0, 100.0),
        );
}

/// What the button would begin now, or else at rest.
fn ability<'a, H: Fighting>(game: &'a H::Context<'_>, ask: &Ask<'_>) -> Option<&'a Ability> {
    let (performer, button) = own::<H>(game, ask)?;
    performer.choose(button).ok().or(performer.moveset().opener(button))
}

fn is_in_reach<H: Fighting>(game: &H::Context<'_>, ask: &Ask<'_>) -> Option<bool> {
    let body = ask.body()?;
    let contact = body.contact(ask.agent("target")?).filter(|it| it.is_visible)?;
    let gap = contact.position.distance(body.position()) - body.radius_of(contact.id);
    Some(gap + ask.number("spare") <= ability::<H>(game, ask)?.range())
}

/// Once it has pressed, it holds the performer's serial from before that.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Use(Option<u32>);

impl<H: Fighting> Action<H> for Use {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        let Some((performer, button)) = own::<H>(game, act) else { return act.fail(NO_FIGHTER) };
        if let Some(before) = self.0 {
            if performer.is_staggered() || performer.serial() != before.wrapping_add(1) {
                return act.fail("the ability was cut short");
            }
            let phase = performer.doing().map(|it| it.phase);
            let is_done = match act.name("until").map(|it| it.as_str()) {
                Some("start") => true,
                Some("recovery") => phase.is_none_or(|phase| phase == Phase::Recovery),
                _ => phase.is_none(),
            };
            return if is_done { Status::Succeeded } else { Status::Running };
        }
        match performer.choose(button) {
            Err(why) if act.elapsed() >= act.number("patience") => return act.fail(why),
            Ok(_) if !performer.is_held(button) => {
                let stick = match act.locate(act.value("toward")).zip(act.body()) {
                    Some((there, body)) => {
                        (there - body.position()).with_y(0.0).normalize_or_zero()
                    }
                    None if act.is_given("toward") => return act.fail(NO_PLACE),
                    None => Vec3::ZERO,
                };
                act.control(Controls::moving(stick).pressing(button));
                self.0 = Some(performer.serial());
            }
            _ => {}
        }
        act.wake();
        Status::Running
    }
}
