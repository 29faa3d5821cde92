//! Damaged files and saves are refused or run, and never panic or hang.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use wits_core::asset::Files;
use wits_decide::{Brain, Library, SavedBrain};

use super::generate::Author;
use super::subject::{Subject, load};
use super::{Event, Lifecycles, config, game};

fn find_values(json: &Json, pointer: String, found: &mut Vec<String>) {
    let places = (0..).zip(json.as_array().into_iter().flatten());
    let entries = json.as_object().into_iter().flatten().map(|(key, json)| (key.clone(), json));
    for (key, json) in
        places.map(|(place, json): (u32, _)| (place.to_string(), json)).chain(entries)
    {
        find_values(json, format!("{pointer}/{key}"), found);
    }
    found.push(pointer);
}

/// Which value, what is done to it, and with which other.
type Blow = (usize, u8, usize);

fn damage(json: &mut Json, (place, sort, other): Blow, oddities: &[Json]) {
    let mut pointers = Vec::new();
    find_values(json, String::new(), &mut pointers);
    let (pointer, copied) = (&pointers[place % pointers.len()], &pointers[other % pointers.len()]);
    // A value from a place of the same name is the likeliest to be accepted.
    let key = |pointer: &str| pointer.rsplit('/').next().unwrap_or_default().to_owned();
    let alike: Vec<&String> = pointers.iter().filter(|other| key(other) == key(pointer)).collect();
    let copied = if sort % 2 == 0 { alike[other % alike.len()] } else { copied };
    let copy = json.pointer(copied).unwrap().clone();
    match (sort % 6, json.pointer_mut(pointer).unwrap()) {
        (0, Json::Array(items)) if !items.is_empty() => drop(items.remove(other % items.len())),
        (0, Json::Object(entries)) => entries.retain(|key, _| key.len() % 3 != other % 3),
        (1, Json::Object(entries)) => drop(entries.insert(key(copied), copy)),
        (0..=2 | 4, value) => *value = copy,
        (_, value) => *value = oddities[other % oddities.len()].clone(),
    }
}

/// Puts a brain through all that a host may do.
fn exercise(subject: &mut Subject) -> Vec<game::Deed> {
    let (behavior, mut log) = (subject.brain.behavior().clone(), Vec::new());
    let pause = Event::Pause;
    for event in
        [Event::Clone, pause(true), Event::Restore(None), pause(false), Event::Reload(None)]
    {
        subject.undergo(&event, &behavior);
        for _ in 0..5 {
            log.extend(subject.log());
            subject.tick();
        }
        log.extend(subject.log());
    }
    subject.undergo(&Event::Stop, &behavior);
    log.extend(subject.log());
    log
}

fn tape() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..600)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn damaged_behaviors_are_refused_with_a_place_or_run_soundly(
        tape in tape(),
        blows in vec(any::<Blow>(), 10),
    ) {
        let sources = Author { tape: tape.into_iter(), ..Author::default() }.sources();
        let oddities = json!([
            null, true, 0, -1, 0.5, 1e9, 3e38, 1e300, "", "$", "$who", "$target", "idle", "0.json",
            [], {}, [1, 2, 3], [[]], {"divide": [1, 0]}, {"multiply": [3e38, "$m"]}
        ]);
        for blow in blows {
            let mut library = Library::with_files(game::registry(), Files::new());
            for (index, mut file) in sources.iter().cloned().enumerate() {
                if index == 0 {
                    damage(&mut file, blow, oddities.as_array().unwrap());
                }
                library.add(&format!("{index}.json"), format!("{file:#}"));
            }
            match library.load("0.json") {
                Ok(behavior) => {
                    let mut lifecycles = Lifecycles::default();
                    lifecycles.follow(&exercise(&mut Subject::new(&behavior, blow.1 > 127)));
                    prop_assert!(lifecycles.0.values().all(|&runs| runs == 0));
                }
                Err(error) => prop_assert!(
                    error.faults().all(|fault| fault.file().is_some() && fault.line().is_some()),
                    "{}", error
                ),
            }
        }
    }

    #[test]
    fn forged_saves_never_panic(
        tapes in [tape(), tape()],
        forgeries in vec(vec(any::<Blow>(), 1..4), 20),
    ) {
        let [own, other] =
            tapes.map(|tape| load(&Author { tape: tape.into_iter(), ..Author::default() }.sources(), false));
        let mut subject = Subject::new(&own, false);
        (0..7).for_each(|_| _ = subject.tick());
        let genuine = serde_json::to_value(&subject.brain).unwrap();
        let oddities = json!([0, 1, 2, 64, 65535, u64::MAX, u64::MAX - 1, "due", "running", "failed", true, []]);
        for blows in forgeries {
            let mut forged = genuine.clone();
            blows.iter().for_each(|&blow| damage(&mut forged, blow, oddities.as_array().unwrap()));
            let Ok(saved) = serde_json::from_value::<SavedBrain>(forged) else { continue };
            for behavior in [&own, &other] {
                let mut subject = Subject::new(behavior, blows[0].1 > 127);
                subject.brain = Brain::restore(behavior, &saved);
                exercise(&mut subject);
                prop_assert_eq!(subject.brain.doing().count(), 0);
            }
        }
    }
}
