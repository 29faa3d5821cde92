//! No key of an asset is passed over in silence.

use wits::asset::{Data, Json};
use wits_games::{CATALOG, Options};
use wits_trials::specimens;

type Entries = Vec<(String, Json)>;

/// Each object of a file, as the path to it.
fn objects(json: &Json, path: Vec<usize>, all: &mut Vec<Vec<usize>>) {
    let inner = json.items().iter().chain(json.entries().iter().map(|(_, value)| value));
    inner.enumerate().for_each(|(at, inner)| objects(inner, [&path[..], &[at]].concat(), all));
    all.extend((!json.entries().is_empty()).then_some(path));
}

fn entries_at<'a>(json: &'a mut Json, path: &[usize]) -> &'a mut Entries {
    match (&mut json.data, path) {
        (Data::Object(entries), [at, rest @ ..]) => entries_at(&mut entries[*at].1, rest),
        (Data::List(items), [at, rest @ ..]) => entries_at(&mut items[*at], rest),
        (Data::Object(entries), []) => entries,
        _ => unreachable!(),
    }
}

/// The objects that still load with a key repeated, or with a strange one. Objects that have the same
/// keys are of one kind, so only the first is tried.
fn lenient(text: &str, tried: &mut Vec<Vec<String>>, loads: impl Fn(&str) -> bool) -> Vec<String> {
    let (sound, mut paths, mut found) =
        (Json::parse(text.as_bytes()).unwrap(), Vec::new(), Vec::new());
    objects(&sound, Vec::new(), &mut paths);
    for path in paths {
        let entries = entries_at(&mut sound.clone(), &path).clone();
        let keys: Vec<String> = entries.iter().map(|(key, _)| key.clone()).collect();
        if tried.contains(&keys) {
            continue;
        }
        // Where any name will do, as among states, no such value will.
        let strange = ("zzyzx".to_owned(), Json::parse(b"[[null]]").unwrap());
        for added in [entries[entries.len() - 1].clone(), strange] {
            let mut file = sound.clone();
            entries_at(&mut file, &path).push(added.clone());
            found.extend(loads(&file.to_string()).then(|| format!("{:?} among {keys:?}", added.0)));
        }
        tried.push(keys);
    }
    found
}

#[test]
fn a_repeated_or_unknown_key_is_an_error_in_every_kind_of_object() {
    let (mut tried, mut found) = (Vec::new(), Vec::new());
    for (name, text) in specimens::ASSETS {
        let loads = |text: &str| specimens::load(&specimens::files().with_file(name, text)).is_ok();
        assert!(loads(text));
        found.extend(lenient(text, &mut tried, loads));
    }
    for (title, file) in
        CATALOG.iter().flat_map(|title| title.files.iter().map(move |it| (title, it)))
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(file.name());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        found.extend(lenient(file.text(), &mut tried, |text| {
            std::fs::write(&path, text).unwrap();
            title.load(&Options::default().assets(folder.path())).is_ok()
        }));
    }
    assert!(tried.len() > 200);
    assert_eq!(found, [""; 0]);
}
