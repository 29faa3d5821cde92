//! The records that a file holds as plain numbers, or only points to, come back as they were.

use wits_core::trace::{
    Header, Heat, Pose, RankSlot, Ranks, Reader, Record, Route, Steering, Surface, Terrain, Writer,
};
use wits_core::{AgentId, Controls, Quat, Random, TickRate, Value, Vec3};

#[test]
fn rows_come_back_exactly() {
    let ids = [0, 127, 128, 1 << 20, 5 << 32, u64::MAX].map(AgentId::from_bits);
    let way = Vec3::new(-0.0, 1e-40, 3.5);
    let mut records: Vec<_> =
        ids.map(|id| Record::Pose(Pose::new(id, way, Vec3::ZERO, Quat::IDENTITY))).into();
    for (id, goal) in ids.into_iter().zip([Value::Point(way), Value::Agent(ids[0]), Value::Nothing])
    {
        let mut route = Route::new(id, "queuing".into());
        (route.goal, route.points, route.hindrance) = (goal, vec![way, Vec3::X], Some(ids[5]));
        records.push(Record::Route(route));
    }
    for (id, controls) in
        ids.into_iter().zip([Controls::moving(way).facing(way), Controls::default().pressing(3)])
    {
        let mut steering = Steering::new(id, controls);
        steering.requests = vec![("path".into(), way), ("avoidance".into(), Vec3::X)];
        records.push(Record::Steering(steering));
    }
    let slot = |agent| RankSlot {
        agent,
        position: way,
        velocity: Vec3::Z,
        is_away: agent == ids[1],
        is_lost: agent == ids[2],
    };
    records.push(Record::Ranks(Ranks::new(ids[0], ids.map(slot).into())));

    let mut writer = Writer::new(Vec::new(), &Header::default()).unwrap();
    writer.write(1, &records).unwrap();
    writer.flush().unwrap();
    writer.write(2, []).unwrap();
    let (mut reader, mut read) =
        (Reader::from_bytes(writer.finish().unwrap()).unwrap(), Vec::new());
    reader.replay(1..=2, |_, record| read.push(record)).unwrap();
    assert_eq!(read, records);
    let state = reader.state_at(2).unwrap();
    assert!(
        records[..records.len() - 1]
            .iter()
            .all(|record| state.records().any(|held| held == (1, record)))
    );
}

#[test]
fn a_level_is_stored_once_however_many_blocks_follow() {
    let (mut random, mut surface, mut terrain) =
        (Random::stream(1, 1), Surface::default(), Terrain::default());
    surface.triangles =
        (0..4000).map(|_| [(); 3].map(|()| Vec3::from([(); 3].map(|()| random.unit())))).collect();
    terrain.surfaces = [surface].into();
    let terrain = Record::Terrain(terrain);
    let record = |seconds: u64| {
        let mut writer =
            Writer::new(Vec::new(), &Header::new("", 0, TickRate::new(1).unwrap())).unwrap();
        (1..=seconds).for_each(|tick| writer.write(tick, [&terrain]).unwrap());
        writer.finish().unwrap()
    };
    let (short, long) = (record(5), record(500));
    assert!(long.len() < short.len() * 11 / 10, "{} and {}", short.len(), long.len());
    let state = Reader::from_bytes(long).unwrap().state_at(499).unwrap();
    assert!(state.records().eq([(1, &terrain)]));
}

#[test]
fn heat_keeps_each_value_to_within_a_hundredth_of_the_peak() {
    let values = [0.0, -8.0, 3.3, 0.01, 7.9, -0.5];
    let heat = Heat::new("danger".into(), Vec3::ZERO, 1.0, 3, &values);
    assert_eq!((heat.peak, heat.rows(), heat.value(3, 0), heat.value(0, 2)), (8.0, 2, 0.0, 0.0));
    assert!((0..).zip(values).all(|(at, value)| (heat.value(at % 3, at / 3) - value).abs() < 0.08));
}
