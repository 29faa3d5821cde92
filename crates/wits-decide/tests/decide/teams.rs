//! Several brains on one hub: messages, team blackboards, intervals and budgets.

use wits_core::{AgentId, Value};
use wits_decide::{Audience, Brain, Hub, Library, Message, Status};

use crate::scene::{Scene, Village, behavior, library, registry};

struct Crowd {
    hub: Hub<Village>,
    brains: Vec<Brain<Village>>,
}

impl Crowd {
    /// Agents 0 and up, each with a team and the text of its behavior.
    fn new(members: &[(&str, &str)]) -> Self {
        let brain = |(agent, &(team, text)): (u64, &(&str, &str))| {
            let behavior = library().parse("main.json", text).unwrap();
            let mut brain = Brain::new(&behavior, AgentId::from_bits(agent));
            brain.set_team(team);
            brain
        };
        Self { hub: Hub::default(), brains: (0..).zip(members).map(brain).collect() }
    }

    /// Each line has its tick and its agent.
    fn run(&mut self, ticks: u32) -> Vec<String> {
        let (village, mut news) = (Village::default(), Vec::new());
        for _ in 0..ticks {
            let mut turn = self.hub.next_turn(&village);
            self.brains.iter_mut().for_each(|brain| _ = brain.tick(&mut turn));
            let tick = self.hub.tick();
            let line = |(agent, line): (AgentId, _)| format!("{tick} #{}: {line}", agent.to_bits());
            news.extend(self.hub.drain_commands().map(line));
        }
        news
    }
}

const LISTENER: &str = r#"{"do": {"say": {"message_value": "horn"}, "if": {"received": "horn"}}}"#;

#[test]
fn team_blackboard_is_shared_within_a_team_only() {
    let writer = r#"{"team": {"gold": 0}, "do": [{"set": "$team.gold", "to": 7}, "idle"]}"#;
    let reader = r#"{"team": {"gold": 1}, "do": {"say": "$team.gold"}}"#;
    let stranger = r#"{"team": {"gold": true}, "do": {"say": "$team.gold"}}"#;
    let mut crowd =
        Crowd::new(&[("red", writer), ("red", reader), ("blue", reader), ("red", stranger)]);
    assert_eq!(crowd.run(1), ["1 #1: 7", "1 #2: 1", "1 #3: true"]);
    assert_eq!(crowd.hub.team_value("red", "gold"), Some(&Value::Number(7.0)));
    crowd.hub.set_team_value("blue", "gold", 3.0);
    assert_eq!(crowd.run(1)[1], "2 #2: 3");
}

#[test]
fn message_reaches_its_audience_in_the_next_tick_whoever_thinks_first() {
    for (to, expected) in [
        (r#""team""#, &["2 #0: 4", "2 #2: 4"][..]),
        (r#""everyone""#, &["2 #0: 4", "2 #2: 4", "2 #3: 4"]),
        (r#""$friend""#, &["2 #3: 4"]),
        (r#""self""#, &[]),
    ] {
        let sender = format!(
            r#"{{"blackboard": {{"friend": "agent"}}, "do": [{{"send": "horn", "to": {to}, "value": 4}}, "idle"]}}"#
        );
        let mut crowd = Crowd::new(&[
            ("red", LISTENER),
            ("red", &sender),
            ("red", LISTENER),
            ("blue", LISTENER),
        ]);
        crowd.brains[1].set("friend", AgentId::from_bits(3)).unwrap();
        assert_eq!(crowd.run(5), expected, "{to}");
    }
}

#[test]
fn messages_arrive_in_the_order_in_which_they_are_due_and_then_sent() {
    let mut crowd = Crowd::new(&[("red", LISTENER)]);
    let log = crowd.hub.bus_mut().subscribe();
    let (me, team) = (Audience::Agent(AgentId::from_bits(0)), Audience::Team("red".into()));
    for (value, to, delay) in [
        (1.0, me, 0.5),
        (2.0, Audience::Everyone, 0.1),
        (3.0, me, 0.1),
        (4.0, team, 0.0),
        (5.0, me, f32::NAN),
    ] {
        crowd.hub.send(Message::new("horn", to).value(value).delay(delay));
    }
    assert_eq!(crowd.run(40), ["1 #0: 4", "6 #0: 2", "30 #0: 1"]);
    let values = crowd.hub.bus_mut().read(log).filter_map(|message| message.value.number());
    assert_eq!(values.collect::<Vec<_>>(), [4.0, 5.0, 2.0, 3.0, 1.0]);
}

#[test]
fn only_a_message_that_it_listens_for_wakes_a_brain_between_its_thoughts() {
    let mut crowd = Crowd::new(&[("red", LISTENER)]);
    crowd.brains[0].set_interval(100);
    crowd.hub.send(Message::new("drum", Audience::Everyone).delay(0.1));
    crowd.hub.send(Message::new("horn", Audience::Everyone).value(1.0).delay(0.5));
    crowd.run(20);
    assert_eq!(crowd.brains[0].thought_at(), 1);
    assert_eq!(crowd.run(20), ["30 #0: 1"]);
}

#[test]
fn paused_brain_keeps_its_newest_256_messages() {
    let mut crowd = Crowd::new(&[("red", LISTENER)]);
    crowd.brains[0].set_paused(true);
    (0..300).for_each(|value| {
        crowd.hub.send(Message::new("horn", Audience::Everyone).value(value as f32))
    });
    assert_eq!(crowd.run(9), [""; 0]);
    crowd.brains[0].set_paused(false);
    assert_eq!(crowd.run(9), ["10 #0: 44"]);
}

#[test]
fn agents_with_one_interval_take_turns() {
    let mut crowd = Crowd::new(&[("", r#"{"do": {"say": "hm"}}"#); 40]);
    crowd.brains.iter_mut().for_each(|brain| brain.set_interval(8));
    assert_eq!(crowd.run(1).len(), 40);
    assert_eq!([0; 16].map(|_| crowd.run(1).len()), [5; 16]);
}

#[test]
fn deltas_of_an_action_add_up_to_its_time_with_any_interval_and_pauses() {
    let mut registry = registry();
    registry.action_fn("count", |_, act| {
        act.command(format!("{:.0} {:.0}", act.delta() * 60.0, act.elapsed() * 60.0));
        Status::Running
    });
    let counter = r#"{"do": {"count": {}, "pause_while": "danger"}}"#;
    let mut scene = Scene::of(&Library::new(registry).parse("main.json", counter).unwrap());
    let mut news = Vec::new();
    for round in 0..60 {
        scene.brain.set_interval(1 + round % 7);
        scene.brain.set_paused(round % 4 == 3);
        scene.village.danger = round % 5 > 2;
        news.extend(scene.run(3 + round % 11));
    }
    let mut sum = 0;
    for line in &news {
        let numbers: Vec<u32> = line.split(' ').skip(1).map(|word| word.parse().unwrap()).collect();
        sum += numbers[0];
        assert_eq!(sum, numbers[1], "{news:?}");
    }
    assert!(news.len() > 30);
}

#[test]
fn brains_beyond_the_budget_think_later_and_lose_no_message() {
    let Crowd { mut hub, mut brains } = Crowd::new(&[("red", LISTENER); 30]);
    hub.send(Message::new("horn", Audience::Everyone));
    let (village, mut heard) = (Village::default(), Vec::new());
    for _ in 0..6 {
        brains.sort_by_key(Brain::thought_at);
        let mut turn = hub.next_turn(&village).budget(10);
        brains.iter_mut().for_each(|brain| _ = brain.tick(&mut turn));
        assert!(turn.is_spent());
        heard.push(hub.drain_commands().count());
    }
    assert_eq!(heard, [5; 6]);
}

#[test]
fn host_cannot_set_a_key_that_is_unknown_or_of_another_type() {
    let mut brain =
        Crowd::new(&[("", r#"{"blackboard": {"laps": 2}, "do": "idle"}"#)]).brains.remove(0);
    assert_eq!(brain.set("lasp", 1.0).unwrap_err().help(), Some("did you mean \"laps\"?"));
    assert!(brain.set("laps", true).is_err() && brain.set("laps", f32::NAN).is_err());
    assert_eq!(brain.get("laps"), Some(&Value::Number(2.0)));
    assert_eq!(Brain::new(&behavior(r#""idle""#), brain.agent()).get("laps"), None);
}
