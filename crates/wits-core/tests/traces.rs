//! A trace file gives back what was written, at any tick, and tells damage from a crash.

use std::io;

use wits_core::trace::{
    Appearance, Awareness, AwarenessStage, Contact, Event, Header, Identity, Known, Lapse, Line,
    Mind, Note, Outline, Pose, Reader, Record, Route, Sensor, Step, StepKind, UnseenReason, Writer,
};
use wits_core::{AgentId, ErrorKind, Quat, TickRate, Value, Vec3};

const HARE: AgentId = AgentId::from_bits(1);
const STONE: AgentId = AgentId::from_bits(2);
const OWL: AgentId = AgentId::from_bits(3);

/// One tick is a second, so a block is ten ticks.
fn header() -> Header {
    Header::new("race", 7, TickRate::new(1).unwrap())
}

fn pose(agent: AgentId, x: u64) -> Record {
    Record::Pose(Pose::new(agent, Vec3::new(x as f32, 2.0, 3.0), Vec3::Z, Quat::IDENTITY))
}

fn step(kind: StepKind) -> Record {
    Record::Step(Step { agent: HARE, outline: 9, node: 0, kind, reason: "it is time".into() })
}

fn mind(is_asleep: bool) -> Record {
    let blackboard = vec![("asleep".into(), Value::Flag(is_asleep))];
    Record::Mind(Mind { agent: HARE, outline: 9, active: vec![0], is_paused: false, blackboard })
}

fn appearance(agent: AgentId, position: Vec3, team: Option<&str>) -> Record {
    let pose = Pose::new(agent, position, Vec3::ZERO, Quat::IDENTITY);
    Record::Appearance(Appearance {
        agent,
        pose: Some(pose),
        team: team.map(Into::into),
        visibility: 1.0,
        rays: Some(HARE..OWL),
    })
}

/// An owl that has heard the hare, and grows aware of the stone.
fn senses() -> Vec<Record> {
    let sensor = Sensor {
        agent: OWL,
        sight_range: 9.0,
        lose_sight_range: 9.0,
        field_of_view: 120.0,
        rim: 0.5,
        near_radius: 1.0,
        eye_height: 1.0,
        memory_time: 64.0,
        tick_rate: header().tick_rate,
        look_interval: 0,
        since_look: 0,
        notices: true,
        exceptions: vec![Some("owls".into())],
        noises: Vec::new(),
    };
    let known = Known {
        id: HARE,
        relation: "neutral".into(),
        sense: "hearing".into(),
        is_visible: false,
        position: Vec3::X,
        velocity: Vec3::ZERO,
        age: 1.0,
        confidence: 1.0,
    };
    let stage = AwarenessStage::Building;
    vec![
        appearance(OWL, Vec3::ZERO, Some("owls")),
        appearance(STONE, Vec3::NEG_Z * 4.0, None),
        Record::Sensor(sensor),
        Record::Contact(Contact { agent: OWL, known }),
        Record::Awareness(Awareness {
            agent: OWL,
            other: STONE,
            stage,
            level: 0.0,
            rate: 1.0 / 32.0,
        }),
    ]
}

/// The hare runs, and sleeps from tick 4 to 25. The stone lies still until it is removed at 28.
fn records(tick: u64) -> Vec<Record> {
    let mut outline = Outline::default();
    (outline.id, outline.name) = (9, "hare.json".into());
    let mut records = match tick {
        1 => vec![
            Record::Outline(outline),
            Record::Identity(Identity::new(HARE, "hare")),
            Record::Route(Route::new(HARE, "moving".into())),
        ],
        4 => vec![step(StepKind::Entered), Record::Note(Note::new(Some(HARE), "zzz"))],
        25 => {
            vec![step(StepKind::Aborted), Record::Line(Line::new("aim".into(), Vec3::X, Vec3::Y))]
        }
        28 => vec![Record::Removed(STONE), Record::Event(Event::new("quake".into(), None))],
        30 => vec![Record::Lapsed(OWL, Lapse::Contact(HARE))],
        _ => Vec::new(),
    };
    records.extend(senses().into_iter().filter(|_| tick == 1));
    records.extend([pose(HARE, tick), mind((4..25).contains(&tick))]);
    records.extend((tick < 28).then(|| pose(STONE, 0)));
    records
}

fn race() -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    (1..=35).for_each(|tick| writer.write(tick, &records(tick)).unwrap());
    writer.finish().unwrap()
}

fn assert_is_the_race(mut reader: Reader) {
    assert_eq!((reader.header(), reader.ticks()), (&header(), Some(1..=35)));
    for tick in (1..=35).rev() {
        let state = reader.state_at(tick).unwrap();
        let has = |since: u64, record: Record| state.records().any(|held| held == (since, &record));
        let is_asleep = (4..25).contains(&tick);
        assert!(has(tick, pose(HARE, tick)));
        assert!(has([1, 4, 25].into_iter().rfind(|&at| at <= tick).unwrap(), mind(is_asleep)));
        assert_eq!(has(4, step(StepKind::Entered)), is_asleep);
        assert_eq!(has(1, pose(STONE, 0)), tick < 28);
        assert!(has(1, appearance(OWL, Vec3::ZERO, Some("owls"))));
        let sensed = state.sensed(OWL, tick).unwrap();
        let stone = (4.0, (tick - 1) as f32 / 32.0, UnseenReason::BuildingAwareness);
        let unseen = sensed.unseen.first().map(|it| (it.distance, it.awareness, it.reason));
        assert_eq!(unseen, (tick < 28).then_some(stone));
        let memory = sensed.contacts.first().map(|hare| (hare.age, hare.confidence));
        assert_eq!(memory, (tick < 30).then_some((tick as f32, 1.0 - tick as f32 / 64.0)));
        assert_eq!(state.of(HARE).count(), 4 + usize::from(is_asleep));
        assert_eq!(state.outline(9).unwrap().name, "hare.json");
    }
    let mut replayed = Vec::new();
    reader.replay(20..=28, |tick, record| replayed.push((tick, record))).unwrap();
    let is_news = |tick: u64, record: &Record| {
        *record != pose(STONE, 0) && (tick == 25 || !matches!(record, Record::Mind(_)))
    };
    let written = (20..=28).flat_map(|tick| records(tick).into_iter().map(move |one| (tick, one)));
    assert_eq!(replayed, written.filter(|(tick, one)| is_news(*tick, one)).collect::<Vec<_>>());
    assert!(!reader.is_cut_off() && !reader.has_skipped());
}

#[test]
fn any_tick_has_its_full_state_and_a_replay_has_only_the_changes() {
    assert_is_the_race(Reader::from_bytes(race()).unwrap());
}

#[test]
fn a_trace_of_the_first_version_opens() {
    assert_is_the_race(Reader::from_bytes(include_bytes!("version-1.trace")).unwrap());
}

#[test]
fn a_dropped_writer_leaves_a_whole_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("race.trace");
    let mut writer = Writer::create(&path, &header()).unwrap();
    (1..=35).for_each(|tick| writer.write(tick, &records(tick)).unwrap());
    assert_eq!(Reader::open(&path).unwrap().ticks(), Some(1..=30));
    drop(writer);
    assert_is_the_race(Reader::open(&path).unwrap());
}

/// Where each block starts, and last the mark of the end.
fn block_starts(bytes: &[u8]) -> Vec<usize> {
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let next = |&at: &usize| Some(at + 36 + word(at + 24)).filter(|&next| next < bytes.len());
    std::iter::successors(Some(28 + word(12)), next).collect()
}

#[test]
fn a_file_cut_off_anywhere_opens_up_to_its_last_whole_block() {
    let (bytes, starts) = (race(), block_starts(&race()));
    for length in starts[0]..bytes.len() {
        let whole = starts.iter().filter(|&&start| start <= length).count() - 1;
        let mut reader = Reader::from_bytes(&bytes[..length]).unwrap();
        assert!(reader.is_cut_off());
        assert_eq!(reader.ticks(), (whole > 0).then_some(1..=35.min(whole as u64 * 10)));
        assert_eq!(reader.state_at(99).unwrap().of(HARE).count() > 0, whole > 0);
    }
    let zeroed = [&bytes[..starts[2] + 50], &[0; 4096]].concat();
    assert_eq!(Reader::from_bytes(zeroed).unwrap().ticks(), Some(1..=20));
    assert_eq!(Reader::from_bytes(&bytes[..20]).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn an_altered_file_is_refused() {
    let (bytes, starts) = (race(), block_starts(&race()));
    let flipped = (8..bytes.len()).map(|at| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 0x10;
        bytes
    });
    let spliced = [[&bytes[..starts[1]], &bytes[starts[2]..]].concat(), bytes.repeat(2)];
    for altered in flipped.chain(spliced) {
        assert_eq!(Reader::from_bytes(altered).unwrap_err().kind(), ErrorKind::Damaged);
    }
    assert_eq!(Reader::from_bytes(*b"v 0 0 0").unwrap_err().message(), "this is not a trace file");
}

fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

#[test]
fn a_newer_format_is_refused() {
    let mut bytes = race();
    bytes[8] = 2;
    let newer = [&sealed(&bytes[..20]), &bytes[24..]].concat();
    assert_eq!(Reader::from_bytes(newer).unwrap_err().kind(), ErrorKind::Unsupported);
}

/// A file of one block, of tick 1, laid out as the manual says.
fn by_hand(entries: &[u8], claimed_length: u32) -> Vec<u8> {
    let packed = lz4_flex::block::compress(entries);
    let words = [1, 0, 1, 0, 0, claimed_length, packed.len() as u32, crc32fast::hash(&packed)];
    let head = sealed(words.map(u32::to_le_bytes).as_flattened());
    [&race()[..block_starts(&race())[0]], &head, &packed].concat()
}

#[test]
fn kinds_and_fields_of_a_later_version_are_skipped() {
    let entry = |tag: u8, content: &[u8]| [&[tag, content.len() as u8, 0, 0, 0], content].concat();
    let entries = [
        entry(b'T', &1_u64.to_le_bytes()),
        entry(b'R', b"\xa1\x65dream\xa0"),
        entry(b'?', b"anything"),
        entry(b'R', b"\xa1\x64note\xa2\x64text\x62hi\x64mood\x01"),
    ]
    .concat();
    let mut reader = Reader::from_bytes(by_hand(&entries, entries.len() as u32)).unwrap();
    let mut found = Vec::new();
    reader.replay(0..=9, |tick, record| found.push((tick, record))).unwrap();
    assert_eq!(found, [(1, Record::Note(Note::new(None, "hi")))]);
    assert!(reader.has_skipped());
}

#[test]
fn sizes_that_a_file_claims_are_not_believed() {
    let error = Reader::from_bytes(by_hand(b"tiny", 100 << 20)).unwrap_err();
    assert!(error.message().contains("claims a size"), "{error}");
    let mut overrun = Reader::from_bytes(by_hand(b"R\xff\xff\xff\xff", 5)).unwrap();
    assert_eq!(overrun.state_at(1).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_tick_that_goes_back_is_refused_and_the_trace_goes_on() {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    writer.write(5, &[]).unwrap();
    assert_eq!(writer.write(5, &[]).unwrap_err().kind(), ErrorKind::Invalid);
    writer.write(u64::MAX, &[]).unwrap();
    assert_eq!(Reader::from_bytes(writer.finish().unwrap()).unwrap().ticks(), Some(5..=u64::MAX));
}

#[test]
fn a_full_disk_is_an_error_and_leaves_a_file_that_opens() {
    let mut disk = vec![0; block_starts(&race())[2] + 40];
    let mut writer = Writer::new(io::Cursor::new(&mut disk[..]), &header()).unwrap();
    let failed = (1..=35).find(|&tick| writer.write(tick, &records(tick)).is_err());
    assert_eq!(failed, Some(30));
    assert_eq!(writer.finish().unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(Reader::from_bytes(disk).unwrap().ticks(), Some(1..=20));
}
