//! State that is cloned, or saved and loaded, goes on exactly as the original does.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde::de::DeserializeOwned;
use wits_core::stored::Format;
use wits_core::{Arena, Bounds, Handle, Random, TickRate, Vec3, asset, state_hash};

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    const SAVE: Format = Format { name: "save", magic: *b"TESTSAVE", version: 1 };
    SAVE.decode(&SAVE.encode(value).unwrap()).unwrap()
}

#[test]
fn arena_agrees_with_a_map_and_with_its_restored_copies() {
    let mut random = Random::new(3);
    let (mut arena, mut snapshot) = (Arena::new(), Arena::new());
    let (mut model, mut issued) = (BTreeMap::new(), Vec::new());
    for step in 0..500_u32 {
        if issued.is_empty() || random.below(3) == 0 {
            let (mut loaded, value) = (reloaded(&arena), (step % 2 == 0).then_some(step));
            snapshot.clone_from(&arena);
            let handle = arena.insert(value);
            assert_eq!([loaded.insert(value), snapshot.insert(value)], [handle; 2]);
            assert_eq!([&loaded, &snapshot], [&arena; 2]);
            assert!(!issued.contains(&handle));
            issued.push(Handle::from_bits(handle.to_bits()));
            model.insert(handle, value);
        } else {
            let handle = issued[random.below(issued.len() as u32) as usize];
            assert_eq!(arena.get(handle), model.get(&handle));
            assert_eq!(arena.remove(handle), model.remove(&handle));
        }
        assert_eq!(arena.len(), model.len());
        assert!(arena.iter().eq(model.iter().map(|(&handle, value)| (handle, value))));
    }
}

#[test]
fn restoring_an_arena_reuses_its_values_memory() {
    let mut arena = Arena::new();
    let handle = arena.insert(vec![1, 2, 3]);
    let mut snapshot = arena.clone();
    let memory = snapshot.get(handle).unwrap().as_ptr();
    arena.get_mut(handle).unwrap().pop();
    snapshot.clone_from(&arena);
    assert_eq!((&snapshot, snapshot.get(handle).unwrap().as_ptr()), (&arena, memory));
}

#[test]
fn arena_with_a_false_free_list_is_refused() {
    for (free, is_true) in
        [("[1]", true), ("[]", false), ("[0]", false), ("[1, 1]", false), ("[1, 2]", false)]
    {
        let text = format!(r#"{{"slots": [{{"used": [0, 7]}}, {{"free": 1}}], "free": {free}}}"#);
        assert_eq!(asset::parse::<Arena<u8>>(text.as_bytes()).is_ok(), is_true, "{free}");
    }
}

#[test]
fn random_stream_is_pcg32_and_survives_saving() {
    // The state that the PCG reference program reaches from seed 42 and sequence 54, and its output.
    let mut random: Random =
        asset::parse(br#"{"state": 1753877967969059832, "stream": 54}"#).unwrap();
    assert_eq!([random.next_u32(), random.next_u32()], [0xa15c_02b7, 0x7b47_f409]);
    assert_eq!(reloaded(&random).next_u32(), 0xba1d_3330);
}

#[test]
fn neighboring_streams_are_unrelated_and_even() {
    let mut counts = [[0; 4]; 4];
    for (seed, id) in (0..100).flat_map(|seed| (0..160).map(move |id| (seed, 2 * id))) {
        let (first, second) =
            (Random::stream(seed, id).below(4), Random::stream(seed, id + 1).unit());
        counts[first as usize][(second * 4.0) as usize] += 1;
    }
    // Each count has a mean of 1000 and a standard deviation of 31.
    assert!(counts.as_flattened().iter().all(|count| (875..1125).contains(count)), "{counts:?}");
}

#[test]
fn random_numbers_stay_in_their_range() {
    let mut random = Random::new(5);
    for (low, high) in [(-2.0, 3.0), (1.0, 1_f32.next_up()), (f32::MIN, f32::MAX)] {
        assert!((0..1000).all(|_| (low..high).contains(&random.range(low, high))));
    }
    assert_eq!((random.range(2.0, 2.0), random.below(0), random.below(1)), (2.0, 0, 0));
}

#[test]
fn hash_tells_apart_values_with_the_same_contents_in_other_places() {
    #[derive(Serialize)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        a: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        b: Option<u8>,
    }
    assert_ne!(
        state_hash(&Sparse { a: Some(1), b: None }),
        state_hash(&Sparse { a: None, b: Some(1) })
    );
    assert_ne!(state_hash(&[vec![1, 2], vec![]]), state_hash(&[vec![1], vec![2]]));
    assert_ne!(state_hash(&["a\0", ""]), state_hash(&["a", "\0"]));
    assert_ne!(state_hash(&[Some(0), None]), state_hash(&[None, Some(0)]));
    assert_ne!(state_hash(&Ok::<u8, u8>(1)), state_hash(&Err::<u8, u8>(1)));
    assert_eq!(state_hash(&f32::NAN), state_hash(&-f32::NAN));

    let flipped = |bit: usize| {
        std::array::from_fn::<u64, 8, _>(|word| u64::from(bit / 64 == word) << (bit % 64))
    };
    let hashes: BTreeSet<u64> = (0..=512).map(|bit| state_hash(&flipped(bit))).collect();
    assert_eq!(hashes.len(), 513);
}

#[test]
fn hash_is_the_same_on_every_platform() {
    assert_eq!(
        state_hash(&(7_usize, -1_i8, 0.5_f32, "keep", vec![Some(true)])),
        0x735e_b4b3_ba21_08bd
    );
}

#[test]
fn seconds_become_the_nearest_ticks() {
    let ticks = [1.0, 0.1, 0.7, 1e-6, 0.0, -1.0, f32::NAN, f32::INFINITY]
        .map(|seconds| TickRate::default().ticks_in(seconds));
    assert_eq!(ticks, [60, 6, 42, 1, 0, 0, 0, 1 << 48]);
    assert!(TickRate::new(0).is_err());
}

#[test]
fn empty_bounds_hold_and_touch_nothing() {
    let unit = Bounds::new(Vec3::ZERO, Vec3::ONE);
    for empty in [reloaded(&Bounds::EMPTY), Bounds::of([]), Bounds::new(Vec3::ONE, Vec3::ZERO)] {
        assert!(
            empty.grown(Vec3::splat(9.0)).is_empty()
                && !empty.overlaps(unit)
                && !empty.contains(Vec3::ZERO)
        );
        assert_eq!((empty.union(unit), unit.union(empty), empty.size()), (unit, unit, Vec3::ZERO));
        assert_eq!(empty.including(Vec3::X).center(), Vec3::X);
    }
    assert!(unit.overlaps(Bounds::new(Vec3::ONE, Vec3::splat(2.0))));
    assert!(!unit.overlaps(Bounds::new(Vec3::Y * 1.1, Vec3::splat(2.0))));
}
