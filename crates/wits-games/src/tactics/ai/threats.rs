//! The damage that each known enemy could do on each tile in its next turn.

use wits::glam::IVec2;
use wits::grid::{Cover, Traffic};

use crate::tactics::character::{Character, Id};
use crate::tactics::outlook::Outlook;

pub(crate) struct Threats {
    enemies: Vec<Menace>,
    width: i32,
    /// For each cell, what each of the enemies can expect to do there.
    damage: Vec<f32>,
}

pub(super) struct Menace {
    pub(super) id: Id,
    pub(super) has_acted: bool,
    /// The two of this side whom it could hurt most where they stand, each with how much.
    victims: [(Id, f32); 2],
}

impl Threats {
    pub(crate) fn new(outlook: &Outlook) -> Self {
        let (grid, count) = (outlook.board.field.grid(), outlook.enemies().count());
        let damage = vec![0.0; count * grid.cells().len()];
        let mut threats = Self { enemies: Vec::new(), width: grid.size().x, damage };
        for (place, enemy) in outlook.enemies().enumerate() {
            reach(outlook, enemy, |tile, damage| {
                let best = &mut threats.damage[outlook.board.field.index(tile) * count + place];
                *best = best.max(damage);
            });
            let mut victims = [(Id::MAX, 0.0); 2];
            for own in outlook.board.of(outlook.side) {
                let victim =
                    (own.id, threats.damage[outlook.board.field.index(own.tile) * count + place]);
                if victim.1 > victims[1].1 {
                    victims = if victim.1 > victims[0].1 {
                        [victim, victims[0]]
                    } else {
                        [victims[0], victim]
                    };
                }
            }
            threats.enemies.push(Menace { id: enemy.id, has_acted: enemy.has_acted, victims });
        }
        threats
    }

    #[inline]
    pub(super) fn on(&self, tile: IVec2) -> impl Iterator<Item = (&Menace, f32)> {
        let first = (tile.y * self.width + tile.x) as usize * self.enemies.len();
        self.enemies.iter().zip(self.damage[first..].iter().copied())
    }

    /// If all of them went for one tile.
    pub(crate) fn total(&self, tile: IVec2) -> f32 {
        self.on(tile).map(|(_, damage)| damage).sum()
    }
}

impl Menace {
    /// The most that it could do to anyone else of this side.
    pub(super) fn without(&self, id: Id) -> f32 {
        self.victims[usize::from(self.victims[0].0 == id)].1
    }
}

/// Gives each tile that an enemy could attack, perhaps several times, with the damage to expect.
fn reach(outlook: &Outlook, enemy: &Character, mut hit: impl FnMut(IVec2, f32)) {
    let (kit, field) = (&outlook.board.kit, &outlook.board.field);
    let (class, condition) = (kit.class(enemy), kit.condition(enemy));
    if condition.is_stunned {
        return;
    }
    let stands = field.grid().range([enemy.tile], condition.movement, &Traffic::default());
    let stands: Vec<IVec2> = stands.iter().map(|(tile, _)| tile).collect();
    let wait = u8::from(enemy.has_acted);
    let energy = class.energy.min(enemy.energy + u32::from(wait) * class.recovery);
    for (_, skill, cooldown) in kit.skills_of(enemy) {
        if !skill.is_attack() || cooldown > wait || skill.cost > energy {
            continue;
        }
        let from = if skill.is_stationary { &stands[..1] } else { &stands };
        let covers = [Cover::Full, Cover::Half, Cover::None];
        for &cover in &covers[..if skill.meets_cover() && skill.reach[1] > 1 { 3 } else { 1 }] {
            let felt = if skill.meets_cover() && skill.reach[1] > 1 { cover } else { Cover::None };
            let damage =
                skill.mean_damage() * condition.dealt * kit.hit_chance(&condition, skill, felt);
            if let Some(exposed) = field.exposed(skill.danger_range(), from, cover) {
                exposed.iter().for_each(|tile| hit(tile, damage));
            }
        }
    }
}
