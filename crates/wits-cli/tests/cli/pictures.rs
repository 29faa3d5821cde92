use serde_json::json;
use tiny_skia::Pixmap;

use crate::folder::{Folder, assert_says};

/// Each text of a well-formed SVG file, with its left, top, right and bottom.
fn texts(svg: &str) -> Vec<(String, [f32; 4])> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let describe = |node: roxmltree::Node<'_, '_>| {
        let [x, y, width, size] = ["x", "y", "textLength", "font-size"]
            .map(|name| node.attribute(name).unwrap().parse::<f32>().unwrap());
        (node.text().unwrap_or_default().to_owned(), [x, y - size * 0.8, x + width, y])
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(describe).collect()
}

fn words(svg: &str) -> String {
    texts(svg).into_iter().map(|(words, _)| words + "\n").collect()
}

#[test]
fn the_level_is_labeled_and_its_png_matches_its_svg_in_size() {
    let folder = Folder::new();
    folder.text("run travelers --picture keep.svg");
    folder.text("run travelers --picture keep.PNG");
    let svg = folder.read("keep.svg");
    let legend = [
        "Cost 4: mud",
        "Cost 0.6: road",
        "Obstacle",
        "Link",
        "Route under an upper story",
        "5 m\n",
    ];
    assert_says(
        &words(&svg),
        &[&["travelers", "ogre", "ladder", "cracked_wall", "-20\n"][..], &legend].concat(),
    );
    let png = Pixmap::load_png(folder.path("keep.PNG")).unwrap();
    assert_says(&svg, &[&format!("viewBox=\"0 0 {} {}\"", png.width(), png.height())]);
}

#[test]
fn the_keeps_picture_tells_its_story() {
    let folder = Folder::new();
    folder.text("run keep --picture keep.svg");
    let words = words(&folder.read("keep.svg"));
    assert_says(
        &words,
        &["expectations met", "thud, ", "sees intruder, ", "In view at a sighting", "guard.json"],
    );
    // Once on the map, and once in the chart under it.
    for activity in ["investigate", "chase", "flee", "hide"] {
        assert!(words.matches(activity).count() >= 2, "{activity}: {words}");
    }
}

#[test]
fn islands_and_blocked_cells_have_their_own_colors() {
    let folder = Folder::new();
    folder.text("bake rooms.map --picture rooms.png");
    let png = Pixmap::load_png(folder.path("rooms.png")).unwrap();
    // The map's corner is at 82, 98, and a cell is 120 pixels wide.
    let color = |x: u32, z: u32| png.pixel(82 + x * 120 + 50, 98 + z * 120 + 37).unwrap();
    assert_eq!(color(0, 0), color(4, 1));
    assert_eq!(color(2, 0), color(6, 3));
    assert!(color(0, 0) != color(7, 1) && color(0, 0) != color(2, 0) && color(7, 1) != color(2, 0));
}

#[test]
fn names_are_escaped_and_do_not_collide() {
    let folder = Folder::new();
    let names = ["<b>&\"x\"</text>", "bell\u{7}", "Åsa", "four", "five", "six", "seven", "eight"];
    let agents = names.map(|name| json!({"name": name, "position": [0, 0, 0], "goal": [5, 0, 5]}));
    folder.write("a&b.json", json!({"level": "floor.obj", "agents": agents}).to_string());
    folder.text("run a&b.json --picture crowd.svg");
    let svg = folder.read("crowd.svg");
    assert_says(&words(&svg), &["a&b", names[0], "Åsa", "eight"]);
    let texts = texts(&svg);
    for (index, (words, a)) in texts.iter().enumerate() {
        for (other, b) in &texts[..index] {
            assert!(
                a[0] >= b[2] || b[0] >= a[2] || a[1] >= b[3] || b[1] >= a[3],
                "{words:?} is over {other:?}"
            );
        }
    }
}

#[test]
fn a_hollow_in_the_ground_is_not_taken_for_a_lower_story() {
    let folder = Folder::new();
    let rim = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\n";
    folder.write("bowl.obj", format!("{rim}v 0 -5 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n"));
    folder.text("path bowl.obj --from -7,-1,0 --to 7,-1,0 --picture bowl.svg");
    let words = words(&folder.read("bowl.svg"));
    assert!(words.contains("A complete path") && !words.contains("upper story"), "{words}");
}

#[test]
fn a_goal_far_off_the_level_is_still_drawn() {
    let folder = Folder::new();
    folder.text("path floor.obj --from 0,0,0 --to 1e30,0,-1e9 --picture far.svg");
    folder.text("path floor.obj --from 0,0,0 --to 9000,0,0 --nearest --picture far.png");
    assert_says(&words(&folder.read("far.svg")), &["off the mesh", "Goal not reached"]);
}

#[test]
fn a_large_map_with_thousands_of_paths_makes_a_modest_svg() {
    let folder = Folder::new();
    let row = |z: usize| {
        (0..400)
            .map(|x| if x % 2 == 1 && z % 2 == 1 { '@' } else { '.' })
            .chain(['\n'])
            .collect::<String>()
    };
    folder.write(
        "posts.map",
        format!(
            "type octile\nheight 400\nwidth 400\nmap\n{}",
            (0..400).map(row).collect::<String>()
        ),
    );
    let query = |index: usize| {
        format!(
            "0 m 400 400 {0} {1} {0} {2} 0\n",
            index % 200 * 2,
            index / 200 * 20,
            index / 200 * 20 + 6
        )
    };
    folder.write("posts.scen", (0..3000).map(query).collect::<String>());
    folder.text("path posts.map --queries posts.scen --picture posts.svg");
    let svg = folder.read("posts.svg");
    assert!(svg.len() < 3_000_000, "{} bytes", svg.len());
    assert_says(&words(&svg), &["3000 queries: 3000 complete; 500 are drawn"]);
}
