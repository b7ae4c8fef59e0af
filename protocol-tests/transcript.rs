//! Replays the dialogues in `transcripts/`. Their lines are:
//!
//! | Line | Meaning |
//! |---|---|
//! | `== title` | starts a new engine, which must exit in silence when its input ends |
//! | `for $x in 1 2` | repeats this dialogue with each value |
//! | `crlf` | ends the lines sent from here on with CRLF |
//! | `> A / B` | sends the lines A and B; `$move` is the engine's last move |
//! | `< A \| B` | the next reply is A or B |
//! | `< not A \| B` | the next reply is a move, but neither A nor B |
//! | `<< A` | as `<`, after any amount of analysis |
//! | `never A` | no later line of this dialogue is A, not even one that is passed over |
//! | `close` | ends the input |
//! | `exits` | the engine exits of its own accord |
//!
//! In a reply, `MOVE` stands for any point, `?` for any word, `4-*` for a word that starts so, and
//! a lone `*` for the rest of the line. `<` passes over search data, but only ahead of a move.

use crate::engine::{Engine, is_search_data, parse_point};

pub fn replay(transcript: &str) {
    let dialogues: Vec<&str> = transcript.split("\n== ").skip(1).collect();
    assert!(!dialogues.is_empty());
    for dialogue in dialogues.into_iter().flat_map(variants) {
        let mut lines = dialogue.lines();
        println!("== {}", lines.next().unwrap());
        let mut replay = Replay {
            engine: Engine::start(),
            ending: "\n",
            last_move: String::new(),
            barred: Vec::new(),
        };
        lines.for_each(|line| replay.step(line));
        replay.engine.finish();
    }
}

/// The dialogue once for each combination of the values on its `for` lines.
fn variants(dialogue: &str) -> Vec<String> {
    let Some(line) = dialogue.lines().find(|line| line.starts_with("for ")) else {
        return vec![dialogue.to_owned()];
    };
    let (name, values) = line["for ".len()..].split_once(" in ").unwrap();
    let body = dialogue.replacen(line, "", 1);
    values.split(' ').flat_map(|value| variants(&body.replace(name, value))).collect()
}

struct Replay {
    engine: Engine,
    ending: &'static str,
    last_move: String,
    barred: Vec<String>,
}

impl Replay {
    fn step(&mut self, line: &str) {
        let line = line.replace("$move", &self.last_move);
        println!("{line}");
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("" | "#", _) => {}
            ("crlf", "") => self.ending = "\r\n",
            (">", lines) => {
                self.engine.write((lines.replace(" / ", self.ending) + self.ending).as_bytes());
            }
            ("<", pattern) => self.expect(pattern, false),
            ("<<", pattern) => self.expect(pattern, true),
            ("never", pattern) => self.barred.push(pattern.into()),
            ("close", "") => self.engine.close_input(),
            ("exits", "") => assert_eq!(self.engine.line(), None),
            _ => panic!("a transcript has no such line"),
        }
    }

    fn expect(&mut self, pattern: &str, skips_analysis: bool) {
        let reply = self.engine.reply_after(|line| {
            assert!(!self.barred.iter().any(|barred| matches(barred, line)), "{line:?} is barred");
            let is_analysis = line.starts_with("MESSAGE ") || line.starts_with("INFO ");
            !matches(pattern, line) && (is_search_data(line) || (skips_analysis && is_analysis))
        });
        let text = reply.text;
        assert!(matches(pattern, &text), "expected {pattern:?}, not {text:?}");
        if text == "SWAP" || text.split(' ').all(|word| parse_point(word).is_some()) {
            self.last_move = text;
        } else {
            assert!(
                skips_analysis || reply.search_data.is_empty(),
                "search data ahead of {text:?}"
            );
        }
    }
}

fn matches(pattern: &str, line: &str) -> bool {
    if let Some(barred) = pattern.strip_prefix("not ") {
        return parse_point(line).is_some() && !matches(barred, line);
    }
    pattern.split(" | ").any(|choice| {
        let mut words = line.split(' ');
        for wanted in choice.split(' ') {
            let Some(word) = words.next() else { return false };
            match wanted {
                "*" => return true,
                "?" => {}
                _ if wanted.strip_suffix('*').is_some_and(|start| word.starts_with(start)) => {}
                "MOVE" if parse_point(word).is_some() => {}
                _ if word == wanted => {}
                _ => return false,
            }
        }
        words.next().is_none()
    })
}

#[test]
fn patterns_match_only_what_they_say() {
    assert!(matches("6,2 | 7,2", "7,2") && !matches("6,2 | 7,2", "7,21"));
    assert!(matches("MOVE MOVE", "1,2 3,4") && !matches("MOVE", "1,2 3,4"));
    assert!(matches("ERROR *", "ERROR a b") && !matches("ERROR *", "ERROR"));
    assert!(matches("not 6,8", "6,7") && !matches("not 6,8", "6,8") && !matches("not 6,8", "OK"));
}
