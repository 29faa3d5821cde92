use super::*;

#[test]
fn a_fault_in_a_mod_has_its_file_its_line_and_its_cause() {
    let skill = |rest: &str| format!("{{\"classes\": [\"mage\"], \"behaviors\": [],\n{rest}}}");
    let text = str::to_owned;
    for (name, text, cause) in [
        ("skills/a.json", skill(r#""effects": [{"damge": 1}]"#), "did you mean \"damage\""),
        (
            "skills/a.json",
            skill(r#""effects": [{"damage": [5, 2]}]"#),
            "the least and then the most",
        ),
        (
            "skills/a.json",
            skill(r#""effects": [{"status": "burnin"}]"#),
            "did you mean \"burning\"",
        ),
        (
            "skills/a.json",
            skill(r#""effects": [{"damage": 1}, {"area": 1}]"#),
            "no effect comes after",
        ),
        ("skills/a.json", skill(r#""effects": []"#), "1 to 32 effects"),
        ("skills/a.json", skill(r#""effects": [{"push": 1}], "accuracy": 90"#), "from 0 to 1"),
        (
            "skills/a.json",
            text("{\"classes\": [], \"effects\": [{\"heal\": 1}],\n\"behaviors\": [\"heel\"]}"),
            "did you mean \"heal\"",
        ),
        (
            "behaviors/heal.json",
            text("{\"consider\": [\n{\"input\": \"thret\"}]}"),
            "did you mean \"threat\"",
        ),
        (
            "behaviors/heal.json",
            text("{\"consider\": [\n{\"input\": {\"has\": \"burnin\"}}]}"),
            "did you mean \"burning\"",
        ),
        (
            "behaviors/heal.json",
            text("{\"consider\": [\n{\"input\": {\"is_class\": \"mag\"}}]}"),
            "did you mean \"mage\"",
        ),
        (
            "classes/mage.json",
            text("{\"health\": 9, \"movement\": 4,\n\"attack\": \"mend\"}"),
            "cannot be a basic attack",
        ),
        ("skills/a.json", skill(r#""effects": [{"push": 1}], "reach": 0"#), "never be aimed"),
        (
            "classes/mage.json",
            text("{\"health\": 9, \"movement\": 4, \"attack\": \"spark\",\n\"energy\": 2}"),
            "could never use fireball",
        ),
        ("statuses/new.json", text("{\n\"version\": 2}"), "version 2"),
        ("tactics.json", text("{\n\"squad\": [\"night\"]}"), "did you mean \"knight\""),
    ] {
        let error = load(&Options::default(), &[(name, &text)]).err().expect(&text);
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert!(error.file().unwrap().ends_with(name), "{text}: {error}");
        assert_eq!((error.line(), error.faults().count()), (Some(2), 1), "{text}: {error}");
    }
}
