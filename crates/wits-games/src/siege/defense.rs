//! The orders of a person who plays the defense.

use wits::planar::{from_world, to_world};
use wits::{AgentId, Error, Vec2, Vec3};

use super::Siege;
use super::kit::BODY_RADIUS;
use super::story::count;
use super::structure::{Ring, Structure, StructureKind, compass};
use crate::{Order, OrderForm, Prompt, Slot};

const FORMS: &[OrderForm] = &[
    OrderForm {
        verb: "tower",
        slots: &[Slot::Place],
        about: "Builds a tower inside the outer wall.",
    },
    OrderForm {
        verb: "send",
        slots: &[Slot::Count, Slot::Place],
        about: "Posts the nearest defenders there who have had no order since the last wave.",
    },
    OrderForm {
        verb: "hire",
        slots: &[Slot::Count, Slot::Place],
        about: "Posts new defenders inside the outer wall.",
    },
];

impl Siege {
    pub(super) fn ask_for_orders(&self) -> Prompt {
        let prices = &self.battle.settings.defense;
        let mut sides = std::collections::BTreeMap::new();
        for post in self.defenders().map(|(_, at)| from_world(at)) {
            let side =
                if self.is_inside(Ring::Inner, post) { "by the runestone" } else { compass(post) };
            *sides.entry(side).or_insert(0) += 1;
        }
        let sides: Vec<_> = sides.iter().map(|(side, men)| format!("{men} {side}")).collect();
        let state = vec![
            format!(
                "You have {} gold. A tower costs {}, and a defender {}.",
                self.gold, prices.tower_price, prices.defender_price
            ),
            format!(
                "Defenders: {}.",
                if sides.is_empty() { "none".to_owned() } else { sides.join(", ") }
            ),
            format!(
                "The enemy has {} in reserve, and camps to the {}.",
                count(self.reserves, "troop"),
                compass(self.muster.camps[self.muster.camps.len() / 2])
            ),
        ];
        Prompt {
            pieces: Vec::new(),
            title: format!("Before wave {}", self.annals.waves.len() + 1),
            state,
            forms: FORMS,
        }
    }

    pub(super) fn carry_out(&mut self, order: &Order) -> Result<String, Error> {
        if !self.is_wave_due() {
            return Err(Error::invalid("orders are taken only before a wave"));
        }
        match order.verb() {
            "tower" => self.place_tower(order.place()?),
            "send" => self.send(order.count()?, order.place()?),
            "hire" => self.hire(order.count()?, order.place()?),
            verb => Err(Error::unknown("order", verb, FORMS.iter().map(|form| form.verb))),
        }
    }

    fn place_tower(&mut self, place: Vec2) -> Result<String, Error> {
        let (settings, others) = (&self.battle.settings, &self.battle.structures);
        let tower = Structure::new(StructureKind::Tower, None, [place; 2], settings, others);
        let gold = self.gold_after(settings.defense.tower_price.into(), "a tower")?;
        self.check_ground(place, tower.radius)?;
        let is_under = |at: Vec3| tower.distance(from_world(at)) < BODY_RADIUS;
        let is_there = |id, at| is_under(at) || self.posts.get(&id).copied().is_some_and(is_under);
        if let Some(troop) = self.world.agents().find(|it| is_there(it.id(), it.position())) {
            let message =
                format!("{} stands at {}, or is posted there", troop.name(), words(place));
            return Err(Error::invalid(message).with_help("build a few meters aside"));
        }
        let name = tower.name.clone();
        self.build(vec![tower])?;
        self.gold = gold;
        Ok(format!("Built the {name} at {}; {gold} gold left.", words(place)))
    }

    fn send(&mut self, wanted: u32, place: Vec2) -> Result<String, Error> {
        self.check_ground(place, BODY_RADIUS)?;
        let (mesh, goal) = (&self.world.navigation().meshes()[0], to_world(place));
        let can_walk = |from: Vec3| {
            mesh.nearest(from).zip(mesh.nearest(goal)).is_some_and(|(a, b)| mesh.same_island(a, b))
        };
        let free = self.defenders().filter(|(id, at)| !self.ordered.contains(id) && can_walk(*at));
        let mut free: Vec<_> = free.collect();
        if free.len() < wanted as usize {
            let message = format!(
                "{} without orders can walk to {}, not {wanted}",
                count(free.len() as u32, "defender"),
                words(place)
            );
            return Err(Error::invalid(message).with_help("the gates stay shut to defenders too"));
        }
        free.sort_by(|a, b| a.1.distance(goal).total_cmp(&b.1.distance(goal)));
        for &(id, _) in &free[..check_count(wanted)? as usize] {
            self.posts.remove(&id);
            let post = self.free_spot(goal).unwrap_or(goal);
            self.world.set_key(id, "post", post)?;
            self.posts.insert(id, post);
            self.ordered.push(id);
        }
        Ok(format!("Sent {} to {}.", count(wanted, "defender"), words(place)))
    }

    fn hire(&mut self, wanted: u32, place: Vec2) -> Result<String, Error> {
        let price = u64::from(self.battle.settings.defense.defender_price);
        let hired = count(check_count(wanted)?, "defender");
        let gold = self.gold_after(price * u64::from(wanted), &hired)?;
        self.check_ground(place, BODY_RADIUS)?;
        for _ in 0..wanted {
            let id =
                self.add_defender(self.free_spot(to_world(place)).unwrap_or(to_world(place)))?;
            self.ordered.push(id);
        }
        self.gold = gold;
        Ok(format!("Hired {hired} at {}; {gold} gold left.", words(place)))
    }

    fn defenders(&self) -> impl Iterator<Item = (AgentId, Vec3)> {
        self.posts.keys().filter_map(|&id| Some((id, self.world.agent(id).ok()?.position())))
    }

    fn gold_after(&self, price: u64, what: &str) -> Result<u32, Error> {
        u32::try_from(price).ok().and_then(|price| self.gold.checked_sub(price)).ok_or_else(|| {
            let income = self.battle.settings.defense.income;
            Error::invalid(format!("{what} would cost {price} gold, but you have {}", self.gold))
                .with_help(format!("each wave brings {income}"))
        })
    }

    /// Whether there is room for something round inside the fortress.
    fn check_ground(&self, place: Vec2, radius: f32) -> Result<(), Error> {
        if !self.is_inside(Ring::Outer, place) {
            return Err(Error::invalid(format!("{} is outside the outer wall", words(place)))
                .with_help("the runestone is at 0,0"));
        }
        match self.battle.structures.iter().find(|it| it.stands() && it.distance(place) < radius) {
            Some(it) => {
                Err(Error::invalid(format!("{} is too near the {}", words(place), it.name))
                    .with_help(format!("keep {radius} m from it")))
            }
            None => Ok(()),
        }
    }

    /// Fallen segments count too.
    pub(super) fn is_inside(&self, ring: Ring, place: Vec2) -> bool {
        let segments = self.battle.structures.iter().filter(|it| it.ring == Some(ring));
        let crosses = |[a, b]: &[Vec2; 2]| {
            (a.y > place.y) != (b.y > place.y)
                && place.x < a.x + (place.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        segments.map(|it| it.ends).filter(crosses).count() % 2 == 1
    }
}

fn check_count(wanted: u32) -> Result<u32, Error> {
    (wanted > 0).then_some(wanted).ok_or_else(|| Error::invalid("the count must be 1 or more"))
}

fn words(place: Vec2) -> String {
    format!("{},{}", place.x, place.y)
}
