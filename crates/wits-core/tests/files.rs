//! What is written comes back whole, a failed write loses nothing, and damage is told apart.

use std::fs;

use serde::{Deserialize, Serialize};
use wits_core::stored::Format;
use wits_core::{ErrorKind, Random, files};

const SAVE: Format = Format { name: "save", magic: *b"TESTSAVE", version: 2 };

#[test]
fn floats_come_back_bit_for_bit() {
    let mut random = Random::new(1);
    let mut floats = vec![
        0.0,
        -0.0,
        0.1,
        1e-45,
        6e-8,
        f32::MAX,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
        -f32::NAN,
    ];
    floats.extend(
        (0..10_000).map(|_| f32::from_bits(random.next_u32())).filter(|float| !float.is_nan()),
    );
    let read: Vec<f32> = SAVE.decode(&SAVE.encode(&floats).unwrap()).unwrap();
    assert!(
        read.iter().map(|float| float.to_bits()).eq(floats.iter().map(|float| float.to_bits()))
    );
}

#[test]
fn older_file_opens_after_a_field_is_added() {
    #[derive(Serialize)]
    struct Old {
        tick: u64,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct New {
        #[serde(default)]
        wind: f32,
        tick: u64,
    }
    let bytes = Format { version: 1, ..SAVE }.encode(&Old { tick: 9 }).unwrap();
    assert_eq!(SAVE.decode(&bytes), Ok(New { wind: 0.0, tick: 9 }));
}

#[test]
fn each_kind_of_damage_has_its_own_message() {
    let bytes = SAVE.encode("the keep").unwrap();
    let message = |bytes: &[u8]| SAVE.decode::<String>(bytes).unwrap_err().message().to_owned();
    for length in 1..bytes.len() {
        assert!(message(&bytes[..length]).contains("cut off"));
    }
    for bit in 0..bytes.len() * 8 {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(SAVE.recognizes(&altered), bit >= 64);
        assert!(message(&altered).contains(if bit < 64 { "not a save file" } else { "altered" }));
    }
    assert!(message(&[]).contains("empty"));
    assert!(message(&[&bytes[..], b"\n"].concat()).contains("altered"));
    assert!(
        message(&Format { version: 3, ..SAVE }.encode("").unwrap()).contains("version 3, newer")
    );
    assert!(message(&SAVE.encode(&1).unwrap()).contains("cannot be read"));
}

#[test]
fn missing_file_is_named_with_its_nearest_neighbor() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Keep.obj"), "").unwrap();
    let path = folder.path().join("keeep.obj");
    let error = files::read(&path).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Io, Some(path.as_path())));
    assert_eq!(error.help(), Some("did you mean \"Keep.obj\"?"));
    assert!(files::read(folder.path()).unwrap_err().message().contains("folder"));
}

#[test]
fn write_replaces_the_file_or_leaves_it_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    files::write_atomically(&path, b"the first").unwrap();
    files::write_atomically(&path, b"second").unwrap();

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for bad in [
        path.clone(),
        folder.path().join("gone/save"),
        folder.path().join("new/"),
        folder.path().to_owned(),
    ] {
        assert_eq!(
            files::write_atomically(&bad, b"third").unwrap_err().file(),
            Some(bad.as_path())
        );
    }
    assert_eq!(files::read(&path).unwrap(), b"second");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn write_goes_through_links_and_into_streams() {
    use std::io::Read;
    use std::os::fd::AsRawFd;

    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("target", &link).unwrap();
    files::write_atomically(&link, b"linked").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(folder.path().join("target")).unwrap(), b"linked");

    let (mut reader, writer) = std::io::pipe().unwrap();
    files::write_atomically(format!("/dev/fd/{}", writer.as_raw_fd()), b"piped").unwrap();
    let mut received = [0; 5];
    reader.read_exact(&mut received).unwrap();
    assert_eq!(&received, b"piped");
}

#[test]
fn what_is_not_text_is_refused() {
    for (bytes, words) in [
        (&b"\x89PNG\0\0\x01"[..], "binary"),
        (b"\xff\xfea\0b", "UTF-16"),
        (b"\xff\xfe\0\0a\0\0\0", "UTF-32"),
    ] {
        assert!(files::decode_text(bytes).unwrap_err().message().contains(words));
    }
}
