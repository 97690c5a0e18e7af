//! A line with a condition, and then perhaps a collection to ask. An error points into the text,
//! and `not` turns every verdict round.

#![no_main]

use boardedit::{Collection, Condition};

const GAMES: &str = r#"[White "Ann"]
[Elo "1500"]
[Date "2024.03.??"]

1. e4 {[%eval 0.3] [%clk 0:03:00] best} f5 2. exf5 g6 3. fxg6 Nf6 4. g7 e6 5. gxh8=Q {[%eval #9]} 1-0

1. d4 d4 *
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = String::from_utf8_lossy(input);
    let (text, games) = input.split_once('\n').unwrap_or((&input, ""));
    let condition: Condition = match text.parse() {
        Ok(condition) => condition,
        Err(error) => return assert!(text.is_char_boundary(error.offset()), "{error}"),
    };
    assert_eq!(condition.to_string(), text);
    // One more bracket may pass the limit.
    let opposite: Option<Condition> = format!("not ({text})").parse().ok();
    assert!(opposite.is_some() || text.matches('(').count() >= 100);

    for collection in [GAMES, games] {
        let entries = Collection::new(collection.as_bytes()).into_iter().flatten();
        for entry in entries.take(4).flatten() {
            let verdict = condition.matches(&entry);
            if let (Ok(holds), Some(Ok(fails))) =
                (verdict, opposite.as_ref().map(|it| it.matches(&entry)))
            {
                assert_ne!(holds, fails);
            }
        }
    }
});
