use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, json_lines};

fn points(name: &str, contents: impl AsRef<[u8]>, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write(name, contents);
    let answers =
        json_lines(&folder.text(&format!("path rooms.map --queries {name} --json {flags}")));
    answers.iter().map(|answer| answer["points"].clone()).collect()
}

fn expected() -> Value {
    json!([[[0.5, 0.0, 1.5], [1.5, 0.0, 2.5]], [[3.5, 0.0, 0.5], [5.5, 0.0, 3.5]]])
}

#[test]
fn tables_are_read_however_they_were_saved() {
    let plain = "sx,sy,sz,ex,ey,ez\n0.5,0,1.5,1.5,0,2.5\n3.5,0,0.5,5.5,0,3.5\n";
    let tables = [
        plain.to_owned(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        plain.replace(',', "\t"),
        plain.replace(',', " , ").to_uppercase(),
        format!("sep=;\n{}", plain.replace(',', ";").replace('.', ",")),
        format!(
            "Routes for the \"east wing\n\n{}# the end\n,,,,,\n",
            plain.replace("2.5\n", "2.5\n\n")
        ),
        "note,ez,ey,ex,sz,sy,sx\n\"a, b\nc\",2.5,0,1.5,1.5,0,0.5\n#2,3.5,0,5.5,0.5,0,\"3.5\""
            .to_owned(),
    ];
    for table in &tables {
        assert_eq!(points("q.csv", table, ""), expected(), "{table:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(points("q.txt", utf16, ""), expected());
    assert_eq!(points("q.csv", "sx,sy,sz,ex,ey,ez\n", ""), json!([]));
}

#[test]
fn scen_files_run_from_cell_center_to_cell_center() {
    let scen = "version 1\n0\tmy rooms.map\t8\t4\t0\t1\t1\t2\t1.41\n\n0\trooms.map\t8\t4\t3\t0\t5\t3\t3.83\n";
    assert_eq!(points("q.scen", scen, ""), expected());
    assert_eq!(points("q.txt", scen.replace('\t', "  ").replace('\n', "\r\n"), ""), expected());
    assert_eq!(points("q.scen", scen, "--scale 2")[0], json!([[1.0, 0.0, 3.0], [3.0, 0.0, 5.0]]));
}

#[test]
fn faults_name_their_line() {
    let folder = Folder::new();
    let header = "sx,sy,sz,ex,ey,ez";
    let faults = [
        (
            "q.csv",
            format!("{header}\r\n1,0,1,1,0,2\r\n\r\n1,0,one,1,0,2\r\n"),
            ["q.csv:4:", "sz is \"one\""],
        ),
        ("q.csv", format!("title\n{header}\n1,0,1,1,0\n"), ["q.csv:3:", "ez is empty"]),
        ("q.csv", format!("{header}\n1,0,1,NaN,0,2\n"), ["q.csv:2:", "finite"]),
        ("q.csv", format!("{header}\n1,5,0,1,5,1,0,2\n"), ["q.csv:2:", "8 cells"]),
        ("q.csv", format!("{header}\n\"1,234\",0,1,1,0,2\n"), ["q.csv:2:", "thousands"]),
        (
            "q.csv",
            format!("{header},note\n1,0,1,1,0,2,\"a\n1,0,1,1,0,3,b\n"),
            ["q.csv:2:", "not closed"],
        ),
        (
            "q.csv",
            format!("name,{header}\na,1,0,1,1,0,2\nTotal,1,0,1,1,0,2\n"),
            ["q.csv:3:", "a total"],
        ),
        ("q.scen", String::new(), ["q.scen", "empty"]),
        ("q.csv", format!("{header},SX\n"), ["q.csv:1:", "sx twice"]),
        ("q.csv", "sx,sz,ex,ez\n1,1,2,2\n".to_owned(), ["q.csv:1:", "lacks sy, ey"]),
        ("q.csv", "1,0,1,1,0,2\n".to_owned(), ["no header", header]),
        ("q.scen", "version 1\n0 m 8 4 0 1 1 2\n".to_owned(), ["q.scen:2:", "found 8"]),
        ("q.scen", "version 1\n0 m 8 4 0 1 1 2 1.4 7\n".to_owned(), ["q.scen:2:", "found 10"]),
        ("q.scen", "version 1\n\n0 m 8 4 0 -1 1 2 3\n".to_owned(), ["q.scen:3:", "start y"]),
    ];
    for (name, contents, expected) in faults {
        folder.write(name, contents);
        folder.refuses(&format!("path rooms.map --queries {name} --json"), &expected);
    }
}

#[test]
fn thousands_of_answers_keep_their_order() {
    let goals = || (0..3000).map(|index| f64::from(index) / 256.0 - 8.0);
    let folder = Folder::new();
    folder.write(
        "q.csv",
        goals()
            .fold("sx,sy,sz,ex,ey,ez\n".to_owned(), |table, x| format!("{table}0,0,0,{x},0,5\n")),
    );
    let answers =
        json_lines(&folder.text("path floor.obj --authored --queries q.csv --threads 3 --json"));
    let found = answers.iter().map(|answer| answer["points"][1][0].as_f64().unwrap() as f32);
    assert!(found.eq(goals().map(|x| x as f32)));
}

#[test]
fn the_summary_counts_each_status() {
    let folder = Folder::new();
    folder.write("q.csv", "sx,sy,sz,ex,ey,ez\n1,0,1,1,0,3\n1,0,1,7.5,0,1\n-30,0,1,1,0,1\n");
    let summary = folder.text("path rooms.map --queries q.csv");
    assert_says(
        &summary,
        &["3 queries: 1 complete, 1 unreachable, 1 off the mesh", "Query 3", "start is 30 m"],
    );
}
