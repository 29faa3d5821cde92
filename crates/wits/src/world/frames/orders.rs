//! What the host does to frames and gangways between steps.

use wits_core::{Error, ErrorKind, FrameId, FramePoint, Placement, Vec3};
use wits_decide::Host;
use wits_nav::{Gangway, Grounds, Span};

use super::{Deck, Frame, GangwayId, gone};
use crate::world::step::mesh_for;
use crate::world::{AgentId, AgentView, World, id_of};

/// The numbers above this are not free for [`FrameId::as_agent`].
const MOST_FRAMES: u32 = 1 << 30;

impl<H: Host> World<H> {
    /// Adds ground that moves, such as a ship or a lift. The host [places](Self::place_frame) it in each
    /// tick, and the agents [aboard](crate::Agent::aboard) go with it.
    ///
    /// ```
    /// use wits::prelude::*;
    ///
    /// let mut planks = Level::new();
    /// planks.add("deck", Part::floor(Vec2::new(-3.0, -8.0), Vec2::new(3.0, 8.0), 1.0))?;
    /// let deck = Deck::bake(&planks, &BakeSettings::for_radius(0.4))?;
    ///
    /// let mut world = World::new(NavMesh::empty());
    /// let ship = world.add_frame("ship", &deck, Vec3::ZERO)?;
    /// let (stern, bow) = (Vec3::new(0.0, 1.0, 6.0), Vec3::new(0.0, 1.0, -6.0));
    /// let sailor = world.spawn(Agent::at(stern).aboard(ship).goal(bow))?;
    /// for tick in 0..300 {
    ///     let turn = Quat::from_rotation_y(tick as f32 * 0.01);
    ///     world.place_frame(ship, Placement::new(Vec3::X * tick as f32, turn))?;
    ///     world.step();
    /// }
    /// let sailor = world.agent(sailor)?;
    /// assert_eq!((sailor.status(), sailor.searches()), (AgentStatus::Arrived, 1));
    /// assert!(sailor.position().x > 290.0 && sailor.local_pose().position.distance(bow) < 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the placement fails its [check](Placement::check).
    pub fn add_frame(
        &mut self,
        name: &str,
        deck: &Deck,
        placement: impl Into<Placement>,
    ) -> Result<FrameId, Error> {
        let (placement, frames) = (checked(placement.into())?, &mut self.state.frames);
        if frames.count >= MOST_FRAMES {
            return Err(Error::invalid(format!("the world has had {MOST_FRAMES} frames")));
        }
        let (id, past, sphere) = (FrameId::new(frames.count), [placement; 2], Default::default());
        let mut frame =
            Frame { id, name: name.into(), deck: frames.adopt(deck), placement, past, sphere };
        frame.place(placement, deck);
        frames.sweep.clear();
        frames.all.push(frame);
        frames.count += 1;
        Ok(id)
    }

    /// Says where a frame is now. That causes no rebake and no search.
    pub fn place_frame(
        &mut self,
        id: FrameId,
        placement: impl Into<Placement>,
    ) -> Result<(), Error> {
        let (placement, frames) = (checked(placement.into())?, &mut self.state.frames);
        let place = frames.place_of(id).ok_or_else(|| gone(id))?;
        frames.sweep.clear();
        let frame = &mut frames.all[place];
        frame.place(placement, &frames.decks[frame.deck as usize]);
        Ok(())
    }

    /// Puts a frame somewhere else at once. Unlike with [`place_frame`](Self::place_frame), the jump does
    /// not count toward the velocity of those aboard.
    pub fn warp_frame(
        &mut self,
        id: FrameId,
        placement: impl Into<Placement>,
    ) -> Result<(), Error> {
        self.place_frame(id, placement)?;
        let frame = self.state.frames.all.iter_mut().filter(|frame| frame.id == id);
        frame.for_each(|frame| frame.past = [frame.placement; 2]);
        Ok(())
    }

    /// Gives a frame another deck, as when a hatch shuts or a mast falls. Those aboard go on from the
    /// nearest ground of that, and search anew.
    pub fn set_deck(&mut self, id: FrameId, deck: &Deck) -> Result<(), Error> {
        let frames = &mut self.state.frames;
        let (place, new) = (frames.place_of(id).ok_or_else(|| gone(id))?, frames.adopt(deck));
        frames.sweep.clear();
        let frame = &mut frames.all[place];
        let old = std::mem::replace(&mut frame.deck, new);
        frame.place(frame.placement, deck);
        frames.release(old);
        for agent in self.riders(id).into_iter().filter(|_| old != new) {
            let walker = self.walker_mut(agent)?;
            walker.journey = None;
            mesh_for(deck.navigation(), walker.clearance)
                .into_iter()
                .for_each(|it| walker.change_mesh(it));
        }
        Ok(())
    }

    /// Removes a frame, and the gangways with an end on it. Those aboard drop to the still ground, and
    /// those whose goal was on it get an [`Event::GoalLost`](crate::Event::GoalLost).
    pub fn remove_frame(&mut self, id: FrameId) -> Result<(), Error> {
        let place = self.state.frames.place_of(id).ok_or_else(|| gone(id))?;
        for agent in self.riders(id) {
            self.state.change_frame(agent, None);
            self.state.settle(agent);
        }
        let frames = &mut self.state.frames;
        frames.sweep.clear();
        let deck = frames.all.remove(place).deck;
        frames.release(deck);
        let is_on_it =
            |it: &Gangway| [Some(it.from), it.to].iter().flatten().any(|end| end.frame == Some(id));
        let stranded: Vec<_> =
            frames.gangways.iter().filter(|(_, it)| is_on_it(it)).map(|it| it.0).collect();
        stranded.into_iter().for_each(|handle| drop(frames.gangways.remove(handle)));
        Ok(())
    }

    fn riders(&self, frame: FrameId) -> Vec<AgentId> {
        let riders = self.state.agents.iter().filter(|(_, walker)| walker.frame == Some(frame));
        riders.map(|(handle, _)| id_of(handle)).collect()
    }

    /// Adds a way between frames. An agent whose goal is on other ground, or cannot be walked to, takes
    /// the cheapest chain of them, and waits at one that is closed.
    ///
    /// # Errors
    ///
    /// If it fails its [check](Gangway::check), or a frame of it has been removed.
    pub fn add_gangway(&mut self, gangway: Gangway) -> Result<GangwayId, Error> {
        gangway.check()?;
        let frames = &mut self.state.frames;
        gangway.to.iter().chain([&gangway.from]).try_for_each(|end| frames.require(end.frame))?;
        Ok(GangwayId(frames.gangways.insert(gangway)))
    }

    /// Removes a gangway. Whoever is on it gets across.
    pub fn remove_gangway(&mut self, id: GangwayId) -> Result<Gangway, Error> {
        let gangway = self.state.frames.gangways.remove(id.0);
        gangway.ok_or_else(|| Error::new(ErrorKind::StaleHandle, "the gangway has been removed"))
    }

    /// A gangway, unless it has been removed.
    pub fn gangway(&self, id: GangwayId) -> Option<&Gangway> {
        self.state.frames.gangways.get(id.0)
    }
}

impl AgentView<'_> {
    /// Each way across a gangway that it could take from its own ground, as they lie now. A game offers
    /// these to a player, and takes one with [`World::leap`].
    pub fn spans(&self) -> Vec<(GangwayId, Span)> {
        let mut spans = self.state.spans(self.walker);
        spans.retain(|(_, span)| span.from.frame == self.walker.frame);
        spans
    }

    /// The nearest ground for it within so many meters of a point of the world, on any frame or on none.
    pub fn ground_near(&self, point: Vec3, meters: f32) -> Option<FramePoint> {
        let (grounds, mut best) = (self.state.footholds(self.walker), None);
        grounds.visit_near(point, meters, &mut |frame| {
            let reach = best.map_or(meters, |(_, distance)| distance);
            best = grounds.nearest_on(frame, point, reach, self.filter()).or(best);
        });
        best.map(|(ground, _)| ground)
    }
}

fn checked(placement: Placement) -> Result<Placement, Error> {
    placement.check().map(|()| Placement::new(placement.position, placement.rotation.normalize()))
}
