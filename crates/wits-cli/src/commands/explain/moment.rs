//! With `--tick`: all that a trace knows of one agent at one tick.

use serde::Serialize;
use wits::trace::{Reader, Record, State};
use wits::{AgentId, Error, Placement, Vec3};

use super::choice::Choice;
use super::history::History;
use super::mind::Mind;
use super::names::{Names, Shown, point};
use super::page::Page;
use super::query::Query;
use super::roster::Roster;
use super::senses::Senses;
use crate::wording::{count, number};

/// For so many seconds, a choice is shown although its set has ended.
const LATELY: f32 = 3.0;

#[derive(Default, Serialize)]
pub(super) struct Moment {
    agent: String,
    tick: u64,
    time: f64,
    team: Option<String>,
    position: Option<Vec3>,
    velocity: Option<Vec3>,
    /// The moving frame that it is on. Its goal and route are in that frame's coordinates.
    frame: Option<String>,
    #[serde(skip)]
    frame_placement: Option<Placement>,
    status: Option<String>,
    stance: Option<Stance>,
    goal: Option<Shown>,
    route: Vec<Vec3>,
    #[serde(flatten)]
    mind: Mind,
    #[serde(flatten)]
    history: History,
    choices: Vec<Choice>,
    senses: Option<Senses>,
    queries: Vec<Query>,
    #[serde(skip)]
    title: String,
}

/// What a fighter is in the middle of.
#[derive(Serialize)]
struct Stance {
    ability: Option<String>,
    phase: String,
    stamina: Option<f32>,
}

impl Stance {
    fn words(&self) -> String {
        let phase = self.phase.replace('_', "-");
        let doing = self.ability.as_ref().map_or(phase.clone(), |it| format!("{it} ({phase})"));
        self.stamina
            .map_or(doing.clone(), |it| format!("{doing}, with {:.0}% of its stamina", 100.0 * it))
    }
}

impl Moment {
    pub(super) fn read(
        reader: &mut Reader,
        name: &str,
        tick: u64,
        keeps_all: bool,
    ) -> Result<Self, Error> {
        let state = reader.state_at(tick)?;
        let mut names = Names::default();
        state.records().for_each(|(_, record)| names.learn(record));
        let agent = match names.find(name) {
            Ok(agent) => agent,
            Err(error) if names.has(name) => return Err(error),
            Err(_) => find_elsewhere(reader, name, tick, &mut names)?,
        };
        let history = History::read(reader, &state, &mut names, agent, tick, keeps_all)?;
        let lately = tick.saturating_sub(reader.header().tick_rate.ticks_in(LATELY));
        let mut moment = Self {
            agent: names.key(agent),
            title: names.of(agent),
            tick,
            time: tick as f64 / f64::from(reader.header().tick_rate.per_second()),
            mind: Mind::read(&state, &names, agent),
            history,
            choices: Choice::read_all(&state, &names, agent, lately),
            senses: state.sensed(agent, tick).map(|sensed| Senses::new(&sensed, &names)),
            queries: Query::read_latest(&state, &names, agent),
            ..Self::default()
        };
        moment.read_body(&state, &names, agent);
        Ok(moment)
    }

    fn read_body(&mut self, state: &State, names: &Names, agent: AgentId) {
        let mut stamina = None;
        for (_, record) in state.of(agent) {
            match record {
                Record::Figure(figure) => stamina = figure.stamina,
                Record::Stance(it) => {
                    let (ability, phase) =
                        (it.ability.map(|it| it.to_string()), it.phase.to_string());
                    self.stance = Some(Stance { ability, phase, stamina });
                }
                Record::Identity(identity) => self.team.clone_from(&identity.team),
                Record::Pose(pose) => {
                    (self.position, self.velocity) = (Some(pose.position), Some(pose.velocity));
                }
                Record::Aboard(aboard) => {
                    self.frame = aboard.frame.map(|frame| names.of(frame));
                    self.frame_placement = aboard.frame.and_then(|it| placement_of(state, it));
                }
                Record::Route(route) => {
                    self.status = Some(route.status.to_string());
                    self.goal = Some(names.value(&route.goal)).filter(|it| *it != Shown::Nothing);
                    self.route.clone_from(&route.points);
                }
                _ => {}
            }
        }
    }

    pub(super) fn write(&self, page: &mut Page) {
        let team = self.team.as_ref().map(|team| format!(", of team {team},"));
        page.heading(&format!(
            "{}{} at {}",
            self.title,
            team.unwrap_or_default(),
            page.when(self.tick)
        ));
        let place =
            self.position.zip(self.velocity).map(|(at, velocity)| match velocity.length() {
                0.0 => format!("{}, standing", point(at)),
                speed => format!("{}, at {} m/s", point(at), number(speed)),
            });
        let goal = self.goal.as_ref().map(|goal| format!("{goal}{}", self.way_left()));
        let aboard = self.frame.as_ref().zip(self.local_position());
        let aboard = aboard.map(|(frame, at)| format!("aboard {frame}, at its {}", point(at)));
        let stance = self.stance.as_ref().map(Stance::words);
        let facts = [
            // A fighter moves by its abilities too, of which its walking status knows nothing.
            ("status", self.status.clone().filter(|_| stance.is_none())),
            ("stance", stance),
            ("position", place),
            ("frame", aboard),
            ("goal", goal),
        ];
        page.table(2, "", facts.into_iter().filter_map(|(what, fact)| Some([what.into(), fact?])));

        self.mind.write_path(page);
        self.history.write_steps(page);
        self.choices.iter().for_each(|choice| choice.write(page));
        self.mind.write_blackboard(page);
        self.senses.iter().for_each(|senses| senses.write(page));
        self.queries.iter().for_each(|query| query.write(page));
        self.history.write_messages(page);
    }

    fn local_position(&self) -> Option<Vec3> {
        Some(self.frame_placement.unwrap_or(Placement::IDENTITY).to_local(self.position?))
    }

    fn way_left(&self) -> String {
        let Some(start) = self.local_position().filter(|_| !self.route.is_empty()) else {
            return String::new();
        };
        let walk = |(length, from): (f32, Vec3), &to: &Vec3| (length + from.distance(to), to);
        let (length, _) = self.route.iter().fold((0.0, start), walk);
        format!(", with {} m to go in {}", number(length), count(self.route.len(), "leg"))
    }
}

fn placement_of(state: &State, frame: AgentId) -> Option<Placement> {
    state.of(frame).find_map(|(_, record)| match record {
        Record::Pose(pose) => Some(Placement::new(pose.position, pose.rotation)),
        _ => None,
    })
}

/// An agent that has no state at the tick. It may still have records that leave none.
fn find_elsewhere(
    reader: &mut Reader,
    name: &str,
    tick: u64,
    names: &mut Names,
) -> Result<AgentId, Error> {
    let roster = Roster::read(reader)?;
    let agent = roster.names.find(name)?;
    let absence = match roster.member(agent).map(|it| (it.first_tick, it.removed_tick)) {
        Some((first, _)) if tick < first => format!("first appears at tick {first}"),
        Some((_, Some(removed))) if removed <= tick => format!("was removed at tick {removed}"),
        _ => {
            *names = roster.names;
            return Ok(agent);
        }
    };
    let message = format!("{} is not there at tick {tick}: it {absence}", roster.names.of(agent));
    Err(Error::invalid(message).with_help("without --tick and --time, its whole story is told"))
}
