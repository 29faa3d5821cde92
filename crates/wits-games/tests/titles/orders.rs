use wits::Vec2;
use wits_games::{OrderForm, Prompt, Slot};

fn prompt() -> Prompt {
    let mut prompt = Prompt::default();
    prompt.forms = &[OrderForm { verb: "send", slots: &[Slot::Count, Slot::Place], about: "" }];
    prompt
}

#[test]
fn an_order_is_read_however_it_is_spaced() {
    for line in ["send 10 12.5,-30", "Send  10\t12.5, -30", "send 10 (12.5 -30)"] {
        let order = prompt().parse(line).unwrap();
        assert_eq!((order.verb(), order.count().unwrap()), ("send", 10));
        assert_eq!(order.place().unwrap(), Vec2::new(12.5, -30.0));
    }
}

#[test]
fn a_bad_order_says_what_is_wrong_and_how_to_write_it() {
    for (line, why) in [
        ("send ten 1,2", "expected a whole number for COUNT, found \"ten\""),
        ("send -1 1,2", "expected a whole number for COUNT, found \"-1\""),
        ("send 10 1", "expected a number for Z, but the line ends"),
        ("send 10 inf,2", "expected a number for X, found \"inf\""),
        ("send 10 1,5 2,5", "\"2\" is one word too many"),
    ] {
        let error = prompt().parse(line).unwrap_err();
        assert_eq!(error.to_string(), format!("send: {why}\nhelp: write send COUNT X,Z"));
    }
    assert_eq!(prompt().parse("sned 1 2,3").unwrap_err().help(), Some("did you mean \"send\"?"));
}
