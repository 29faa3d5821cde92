//! Launches missiles, and counts what becomes of them.

use wits::flight::{Missile, MissileEvent, Volley};
use wits::{AgentId, Error, Vec3};

use super::ship::{MISSILES, Ship, Side};
use super::{Dogfight, SECONDS, ticks};

impl Dogfight {
    pub(super) fn fire_missiles(&mut self, place: usize) -> Result<(), Error> {
        for (rack, button) in MISSILES.into_iter().enumerate() {
            let (kit, ship) = (&self.sky.kit, &mut self.sky.ships[place]);
            let written = kit.settings.missile(rack);
            if ship.volleys[rack] > 0 && ship.triggers(button, self.sky.tick, ticks(written.reload))
            {
                ship.volleys[rack] -= 1;
                let ship = &self.sky.ships[place];
                let mut volley =
                    Volley::new(ship.id, self.lock_of(ship, written.reach), kit.missiles[rack]);
                (volley.count, volley.tag) = (written.volley, rack as u32);
                self.missiles[ship.side as usize].fire(volley)?;
            }
        }
        Ok(())
    }

    /// The enemy that its controls name. With none, it is the one in reach that is nearest to its sights, or with
    /// nobody ahead the nearest behind.
    pub(super) fn lock_of(&self, ship: &Ship, reach: f32) -> Option<AgentId> {
        let named = ship
            .controls
            .target
            .filter(|&it| self.sky.ship(it).is_some_and(|it| it.side != ship.side));
        let ways = self
            .sky
            .of(ship.side.other())
            .map(|it| (it.id, it.craft.position - ship.craft.position));
        let rank = |(_, way): &(AgentId, Vec3)| match way.normalize_or_zero().dot(ship.craft.nose())
        {
            ahead @ 0.5.. => (1.0 - ahead).max(0.0).to_bits(),
            _ => (1.0 + way.length()).to_bits(),
        };
        named.or_else(|| ways.filter(|it| it.1.length() <= reach).min_by_key(rank).map(|it| it.0))
    }

    pub(super) fn move_missiles(&mut self) {
        for side in Side::BOTH {
            let (missiles, mut events) = (&mut self.missiles[side as usize], Vec::new());
            let (launcher, targets) =
                (|id| Some(self.sky.ship(id)?.craft), &self.scopes.blips[side.other() as usize]);
            missiles
                .step(launcher, targets, SECONDS, |event, missile| events.push((event, *missile)));
            missiles.retain(|it| {
                let is_stopped = self.physics.cast(it.position, -it.velocity * SECONDS).is_some();
                events.extend(is_stopped.then_some((MissileEvent::Expired, *it)));
                !is_stopped
            });
            events
                .into_iter()
                .for_each(|(event, missile)| self.note_missile(side, event, &missile));
        }
    }

    /// Call it when ships have died.
    pub(super) fn spread_missiles(&mut self) {
        self.list_blips();
        for side in Side::BOTH {
            let (targets, mut events) = (&self.scopes.blips[side.other() as usize], Vec::new());
            self.missiles[side as usize]
                .spread(targets, |event, missile| events.push((event, *missile)));
            events
                .into_iter()
                .for_each(|(event, missile)| self.note_missile(side, event, &missile));
        }
    }

    fn note_missile(&mut self, side: Side, event: MissileEvent, missile: &Missile) {
        let tally = self.annals.now(self.sky.tick);
        match event {
            MissileEvent::Launched => tally.missiles += 1,
            MissileEvent::Retargeted => {
                tally.retargets += 1;
                self.announce("missile_retargeted", missile.owner, missile.target);
            }
            MissileEvent::Hit(victim) => {
                tally.missile_hits += 1;
                self.announce("missile_hit", missile.owner, Some(victim));
                self.hurt(
                    victim,
                    Some(missile.owner),
                    self.sky.kit.settings.missile(missile.tag as usize).damage,
                );
            }
            _ => {}
        }
        if matches!(event, MissileEvent::Hit(_) | MissileEvent::Expired) {
            self.show_spent(side, missile);
        }
    }
}
