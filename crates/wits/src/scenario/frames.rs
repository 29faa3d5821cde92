//! A scenario's moving frames: their names, their courses, and the gangways between them.

use std::sync::Arc;

use wits_core::{Error, ErrorKind, FrameId, FramePoint, Placement, Quat, Vec3};
use wits_nav::{Filter, Gangway, Level, SnapRange};

use super::frame_keys::{EndEntry, FrameEntry, GangwayEntry};
use super::props;
use super::source::Source;
use super::terrain::Terrain;
use crate::world::agent::check_vector;
use crate::world::settings::check_amount;
use crate::{Deck, GangwayId, World};

/// What goes by the name `level` where a frame is asked for.
const STILL: &str = "level";

/// All that a run needs of the frames. They are added in the file's order, so a number is a place.
#[derive(Debug, Default)]
pub(super) struct Fleet {
    courses: Vec<Course>,
    pub(super) levels: Vec<Option<Level>>,
    pub(super) gangways: Vec<(GangwayId, Arc<str>)>,
}

/// Times and placements, of which there is at least one.
#[derive(Debug)]
struct Course(Vec<(f64, Placement)>);

impl Course {
    fn read(source: &Source, key: &str, entry: &FrameEntry) -> Self {
        let mut poses: Vec<(f64, Placement)> = Vec::new();
        for (index, pose) in entry.poses.iter().enumerate() {
            let at = |inner: &str| format!("{key}.poses[{index}].{inner}");
            let is_in_order = || match poses.last() {
                Some(&(last, _)) if f64::from(pose.time) <= last => Err(Error::invalid(format!(
                    "the time is {}, but must be later than the {} of the pose before",
                    pose.time, last as f32
                ))),
                _ => Ok(()),
            };
            let checks = [
                source.note_at(
                    &at("time"),
                    check_amount("the time", pose.time).and_then(|()| is_in_order()),
                ),
                source.note_at(&at("position"), check_vector("the position", pose.position)),
                source.note_at(&at("rotation"), check_rotation(pose.rotation)),
            ];
            if checks.iter().all(Option::is_some) {
                poses.push((
                    pose.time.into(),
                    Placement::new(pose.position, pose.rotation.normalize()),
                ));
            }
        }
        poses.extend(poses.is_empty().then_some((0.0, Placement::IDENTITY)));
        Self(poses)
    }

    fn period(&self) -> f64 {
        self.0[self.0.len() - 1].0
    }

    /// The time within its round. The last pose is reached before it starts over.
    fn phase(&self, seconds: f64) -> f64 {
        let period = self.period();
        let time = if seconds > period && period > 0.0 { seconds % period } else { seconds };
        if time == 0.0 && seconds > 0.0 { period } else { time }
    }

    fn at(&self, time: f64) -> Placement {
        let next = self.0.partition_point(|(at, _)| *at < time).min(self.0.len() - 1);
        let ((start, from), (end, to)) = (self.0[next.saturating_sub(1)], self.0[next]);
        if end <= start {
            return to;
        }
        let share = ((time - start) / (end - start)).clamp(0.0, 1.0);
        let position = from.position.as_dvec3().lerp(to.position.as_dvec3(), share).as_vec3();
        Placement::new(position, from.rotation.slerp(to.rotation, share as f32).normalize())
    }
}

/// People round the parts of a quaternion to a digit or two.
fn check_rotation(rotation: Quat) -> Result<(), Error> {
    if (0.9..=1.1).contains(&rotation.length()) {
        return Ok(());
    }
    Err(Error::invalid(format!("the rotation is {rotation}, but must have length 1")).with_help(
        "it is a quaternion [x, y, z, w]: a turn by A about the up axis is [0, sin(A/2), 0, cos(A/2)]",
    ))
}

impl Fleet {
    /// Adds the file's frames and gangways to a world. `terrains` has one for each frame.
    pub(super) fn launch(source: &Source, terrains: Vec<Terrain>, world: &mut World) -> Self {
        let (mut fleet, entries) = (Self::default(), &source.file.frames);
        let mut decks: Vec<Deck> = Vec::new();
        for (index, (entry, terrain)) in entries.iter().zip(terrains).enumerate() {
            let key = format!("frames[{index}]");
            let is_taken = entries[..index].iter().any(|other| other.name == entry.name);
            let fault = match entry.name.as_str() {
                "" => Some("the name is empty".to_owned()),
                STILL => Some(format!("{STILL:?} is the name of the still ground")),
                name => is_taken.then(|| format!("another frame is already named {name:?}")),
            };
            fault.map(|fault| source.fail::<()>(&format!("{key}.name"), Error::invalid(fault)));
            let walls = terrain.level.as_ref().filter(|_| !entry.navigation.authored);
            let is_bare = |twin: &usize| entry.is_bare() && entries[*twin].is_bare();
            decks.push(match twin_of(source, index).filter(is_bare) {
                Some(twin) => decks[twin].clone(),
                None => {
                    let mut navigation = terrain.navigation;
                    props::furnish(source, &key, entry, &mut navigation);
                    Deck::new(navigation, walls.unwrap_or(&Level::new()))
                }
            });
            let course = Course::read(source, &key, entry);
            source.note_at(&key, world.add_frame(&entry.name, &decks[index], course.at(0.0)));
            fleet.courses.push(course);
            fleet.levels.push(terrain.level);
        }
        for (index, entry) in source.file.gangways.iter().enumerate() {
            let id = source.note(lay(source, &format!("gangways[{index}]"), entry, world));
            fleet.gangways.extend(id.zip(entry.name.as_deref().map(Arc::from)));
        }
        fleet
    }

    /// Puts the frames where they are at the end of the tick that is about to be run.
    pub(super) fn sail(&self, world: &mut World) -> Result<(), Error> {
        let rate = f64::from(world.tick_rate().per_second());
        let ends = [world.tick(), world.tick() + 1].map(|tick| tick as f64 / rate);
        for (id, course) in (0..).map(FrameId::new).zip(&self.courses) {
            let [before, now] = ends.map(|seconds| course.phase(seconds));
            if now < before {
                world.warp_frame(id, course.at(now - 1.0 / rate))?;
            }
            world.place_frame(id, course.at(now))?;
        }
        Ok(())
    }

    /// The seconds after which an agent that still waits for a gangway is taken to wait for good.
    pub(super) fn patience(&self) -> f32 {
        const ROUNDS: f64 = 10.0;
        (ROUNDS * self.courses.iter().map(Course::period).fold(0.1, f64::max)) as f32
    }
}

/// An earlier frame of the same type, whose deck this one shares.
pub(super) fn twin_of(source: &Source, index: usize) -> Option<usize> {
    let (frames, own) = (&source.file.frames, &source.file.frames[index]);
    frames[..index].iter().position(|it| it.level == own.level && it.navigation == own.navigation)
}

/// The ground that a key names, or with no name the still ground.
pub(super) fn ground(
    source: &Source,
    key: &str,
    name: Option<&str>,
) -> Result<Option<FrameId>, Error> {
    let names = || source.file.frames.iter().map(|frame| frame.name.as_str());
    let found = match (name, &source.file.level) {
        (None | Some(STILL), Some(_)) => Ok(None),
        (None | Some(STILL), None) => Err(Error::invalid("there is no \"level\" to stand on")
            .with_help(format!("name a frame, such as {:?}", names().next().unwrap_or_default()))),
        (Some(name), level) => match names().position(|known| known == name) {
            Some(place) => Ok(Some(FrameId::new(place as u32))),
            None => {
                Err(source.unknown("frame", name, names().chain(level.as_ref().map(|_| STILL))))
            }
        },
    };
    found.map_err(|error| source.blame(key, error))
}

fn lay(
    source: &Source,
    key: &str,
    entry: &GangwayEntry,
    world: &mut World,
) -> Result<GangwayId, Error> {
    let end = |name: &str, end: &EndEntry| {
        let frame = ground(source, &format!("{key}.{name}.frame"), end.frame.as_deref())?;
        let point = FramePoint { frame, position: end.position };
        let checked = check_ground(world, point);
        checked.map(|()| point).map_err(|it| source.blame(&format!("{key}.{name}.position"), it))
    };
    let mut gangway = Gangway::open_ended(end("from", &entry.from)?, entry.reach.unwrap_or(3.0));
    gangway.to = entry.to.as_ref().map(|to| end("to", to)).transpose()?;
    (gangway.kind, gangway.duration) = (entry.kind.clone(), entry.duration);
    gangway.two_way = entry.two_way.unwrap_or(true);
    world.add_gangway(gangway).map_err(|error| source.blame_within(key, error))
}

fn check_ground(world: &World, FramePoint { frame, position }: FramePoint) -> Result<(), Error> {
    let deck = frame.map(|frame| world.frame(frame)).transpose()?.map(|frame| frame.deck());
    let meshes = deck.map_or(world.navigation(), Deck::navigation).meshes();
    if meshes.iter().any(|mesh| mesh.nearest(position).is_some()) {
        return Ok(());
    }
    let error =
        Error::new(ErrorKind::NoGround, format!("there is no walkable ground near {position}"));
    let nearest = meshes[0].nearest_within(position, SnapRange::ANYWHERE, &Filter::new());
    let nearest: Option<Vec3> = nearest.map(|nearest| nearest.position());
    Err(nearest
        .into_iter()
        .fold(error, |it, at| it.with_help(format!("the nearest is at {at:.2}"))))
}
