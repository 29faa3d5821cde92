//! Moving AI tile maps.

use super::*;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\nGST\n";

fn read(text: &str) -> Result<Level, Error> {
    Level::from_tile_map(text.as_bytes(), &settings(2.0, UpAxis::Y))
}

#[test]
fn map_is_a_scaled_rectangle_with_no_parts() {
    let swapped = MAP.replace("height 2\nwidth 3", "Width  3\nHEIGHT\t2");
    for text in [
        MAP,
        &MAP.replace('\n', " \r\n"),
        &MAP.replace('\n', "\r"),
        &format!("\u{feff}{swapped}\n\n"),
    ] {
        let mut level = read(text).unwrap();
        assert_eq!(level.bounds(), bounds([0.0; 3], [6.0, 0.0, 4.0]));
        assert!(level.is_tile_map() && level.parts().next().is_none());
        assert_says(level.add("box", Part::cuboid(Vec3::ZERO, Vec3::ONE)), "obstacle");
        assert_says(level.replace("box", Part::cuboid(Vec3::ZERO, Vec3::ONE)), "obstacle");
    }
}

#[test]
fn faults_name_their_line() {
    for (from, to, words, line) in [
        ("GST", "GS", "has 2 cells", 6),
        (".@.", ".@..", "has 4 cells", 5),
        ("GST", "G#T", "unknown terrain '#'", 6),
        ("GST\n", "", "ends after 1 rows", 5),
        ("GST\n", "GST\n...", "more rows", 7),
        ("height 2", "height 4000000", "ends after 2 rows", 6),
        ("width 3", "width 0", "above 0", 3),
        ("width 3\n", "", "no width", 3),
        ("map\n", "", "not part of a tile map's header", 4),
    ] {
        assert_eq!(assert_says(read(&MAP.replace(from, to)), words).line(), Some(line), "{words}");
    }
    survives_damage(MAP.as_bytes(), Level::from_tile_map);
}
