//! Which of the real managers a line from an engine would upset.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::line::{OutputLine, Stream, shorten};
use super::reply::{Expected, Reply};
use crate::record::text::excerpt;

/// The longest line that liskvork reads.
const LISKVORK_MAX_LINE: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Manager {
    Piskvork,
    #[serde(rename = "GomocupJudge")]
    Judge,
    #[serde(rename = "c-gomoku-cli")]
    Cli,
    #[serde(rename = "qpiskvork")]
    Qpiskvork,
    #[serde(rename = "liskvork")]
    Liskvork,
    #[serde(rename = "pygomo")]
    Pygomo,
    #[serde(rename = "Yixin-Board")]
    YixinBoard,
}

impl fmt::Display for Manager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What was wrong with a line, and for whom.
#[derive(Debug, PartialEq)]
pub(crate) struct Breach {
    pub description: String,
    pub managers: Vec<Manager>,
}

/// Follows the lines that lead up to one answer.
#[derive(Default)]
pub(crate) struct ConformanceCheck {
    /// Piskvork takes some lines for a move that we do not.
    piskvork_has_move: bool,
}

impl ConformanceCheck {
    /// A line is early if it came before the question.
    pub fn inspect(
        &mut self,
        line: &OutputLine,
        expected: Expected,
        is_early: bool,
    ) -> Option<Breach> {
        use Manager::*;
        let (text, reply) = (line.text.as_str(), Reply::parse(&line.text));
        let is_move = reply.answers(Expected::Move);
        let (fault, managers) = match line.source {
            Stream::Overflow => return None,
            // Piskvork alone reads it, as one stream with stdout. A move there would be played.
            Stream::Stderr if piskvork_lines(text).next().is_none() => return None,
            Stream::Stderr => ("on stderr", vec![Piskvork]),
            Stream::Stdout if is_move && is_early => {
                ("a move out of turn", vec![Piskvork, Judge, Cli, Liskvork])
            }
            Stream::Stdout if is_move && self.piskvork_has_move => {
                ("after a line that passes for a move", vec![Piskvork])
            }
            // Only a manager that knows an opening rule asks for these.
            Stream::Stdout if expected.is_for_opening() && expected.read(text).is_some() => {
                return None;
            }
            Stream::Stdout => {
                self.piskvork_has_move |= piskvork_lines(text).any(starts_with_move);
                let all = [Piskvork, Judge, Cli, Qpiskvork, Liskvork, Pygomo, YixinBoard];
                let managers = all.into_iter().filter(|it| !it.accepts(line, &reply, expected));
                let fault =
                    if expected == Expected::Ok { "in place of OK" } else { "in place of a move" };
                (fault, managers.collect())
            }
        };
        let description = match managers.first()? {
            Piskvork => format!("{fault}: {:?}", shorten(text)),
            _ => lesser_fault(line, &reply, expected),
        };
        Some(Breach { description, managers })
    }
}

impl Manager {
    /// Whether it gets past this line on stdout, given the answer that it is waiting for.
    fn accepts(self, line: &OutputLine, reply: &Reply, expected: Expected) -> bool {
        let text = line.text.as_str();
        let is_answer = reply.answers(expected);
        let is_suggestion = matches!(reply, Reply::Suggest(_));
        let has_tail = starts_with_move(text) && !is_answer;
        let has_keyword = |keywords: &[&str]| {
            text.split_once(' ')
                .is_some_and(|(word, rest)| keywords.contains(&word) && !rest.is_empty())
        };
        match (self, expected) {
            (Self::Piskvork, Expected::Ok) => {
                piskvork_lines(text).all(|it| it.eq_ignore_ascii_case("OK"))
            }
            (Self::Piskvork, _) => {
                piskvork_lines(text).all(|it| starts_with_move(it) || starts_with(it, "SUGGEST "))
            }
            (Self::Judge, Expected::Ok) => true,
            (Self::Judge, _) => !is_suggestion && !has_tail,
            (Self::Cli, Expected::Ok) => !text.starts_with("ERROR") && (!is_answer || text == "OK"),
            (Self::Cli, _) => !(is_suggestion || has_tail || is_answer && text.ends_with(' ')),
            // It goes by the first character, and these mean ERROR or UNKNOWN to it.
            (Self::Qpiskvork, _) => !text.starts_with(['E', 'R', ' ', 'U', 'N', 'W']),
            (Self::Liskvork, Expected::Ok) => text == "OK",
            (Self::Liskvork, _) if is_answer => is_bare_move(text) && !line.ends_in_crlf,
            (Self::Liskvork, _) => {
                text.len() <= LISKVORK_MAX_LINE
                    && has_keyword(&["MESSAGE", "DEBUG", "ERROR", "UNKNOWN"])
            }
            (Self::Pygomo, _) => {
                is_answer
                    || text.is_empty()
                    || ["MESSAGE", "INFO", "ERROR"].iter().any(|it| starts_with(text, it))
            }
            // The version of 2018 takes a line that it does not know for a move.
            (Self::YixinBoard, _) => {
                !matches!(reply, Reply::Garbage | Reply::Unknown)
                    || has_tail
                    || has_keyword(&["UNKNOWN"])
            }
        }
    }
}

/// A line that Piskvork accepts is named by its kind alone, as an engine prints thousands of them.
fn lesser_fault(line: &OutputLine, reply: &Reply, expected: Expected) -> String {
    let kind = match reply {
        _ if line.text.is_empty() => "an empty line",
        _ if line.text.len() > LISKVORK_MAX_LINE => "a line over 2 KiB",
        _ if starts_with(&line.text, "SUGGEST") => "SUGGEST",
        _ if is_bare_move(&line.text) => "a move that ends in CRLF",
        _ if starts_with_move(&line.text) => "a move with spaces or text",
        Reply::Ok => "OK in lower case",
        Reply::Ignored => "DEBUG",
        Reply::Message(_) if expected == Expected::Ok => "MESSAGE ahead of OK",
        Reply::Message(_) => "MESSAGE in lower case or without text",
        _ => return excerpt(&line.text),
    };
    kind.into()
}

/// The parts that Piskvork does not skip. For it, a lone CR ends a line too.
fn piskvork_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_skipped =
        |it: &str| it.is_empty() || starts_with(it, "MESSAGE ") || starts_with(it, "DEBUG ");
    text.split('\r').filter(move |it| !is_skipped(it))
}

fn starts_with(text: &str, keyword: &str) -> bool {
    text.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

/// As scanf reads it, which skips spaces ahead of a number and ignores the rest.
fn starts_with_move(text: &str) -> bool {
    text.split_once(',').is_some_and(|(x, y)| {
        let y = y.trim_start().trim_start_matches(['+', '-']);
        x.trim_start().parse::<i64>().is_ok() && y.starts_with(|c: char| c.is_ascii_digit())
    })
}

fn is_bare_move(text: &str) -> bool {
    starts_with_move(text) && text.chars().all(|c| c.is_ascii_digit() || c == ',')
}

#[cfg(test)]
mod tests {
    use super::Manager::*;
    use super::*;

    fn breach(
        conformance: &mut ConformanceCheck,
        text: &str,
        source: Stream,
        expected: Expected,
    ) -> Option<Breach> {
        conformance.inspect(
            &OutputLine::new(format!("{text}\n").as_bytes(), source),
            expected,
            false,
        )
    }

    fn upset(text: &str, source: Stream, expected: Expected) -> Vec<Manager> {
        breach(&mut ConformanceCheck::default(), text, source, expected)
            .map_or(vec![], |it| it.managers)
    }

    #[test]
    fn each_manager_has_its_own_idea_of_a_move() {
        let long = format!("MESSAGE {}", "x".repeat(3000));
        let cases: [(&str, &[Manager]); 15] = [
            ("7,7", &[]),
            ("MESSAGE depth 3", &[]),
            ("7,7\r", &[Liskvork]),
            ("7,7 ", &[Cli, Liskvork]),
            ("7 ,7", &[Piskvork, Liskvork]),
            ("7,7 good", &[Judge, Cli, Liskvork, Pygomo]),
            ("SUGGEST 1,2", &[Judge, Cli, Liskvork, Pygomo]),
            ("", &[Liskvork]),
            ("DEBUG x", &[Pygomo]),
            ("MESSAGE", &[Piskvork, Liskvork]),
            ("MESSAGE 1%\r2%", &[Piskvork]),
            (&long, &[Liskvork]),
            ("ERROR x", &[Piskvork, Qpiskvork]),
            ("INFO DEPTH 3", &[Piskvork, Liskvork, YixinBoard]),
            ("五五五", &[Piskvork, Liskvork, Pygomo, YixinBoard]),
        ];
        for (text, managers) in cases {
            assert_eq!(upset(text, Stream::Stdout, Expected::Move), managers, "{text:?}");
        }
    }

    #[test]
    fn each_manager_has_its_own_idea_of_ok() {
        let cases: [(&str, &[Manager]); 5] = [
            ("OK\r", &[]),
            ("ok", &[Cli, Liskvork]),
            ("OK ", &[Piskvork, Cli, Liskvork]),
            ("MESSAGE hello", &[Liskvork]),
            ("ERROR size", &[Piskvork, Cli, Qpiskvork, Liskvork]),
        ];
        for (text, managers) in cases {
            assert_eq!(upset(text, Stream::Stdout, Expected::Ok), managers, "{text:?}");
        }
    }

    #[test]
    fn piskvork_plays_the_first_line_that_looks_like_a_move() {
        assert_eq!(upset("3,4", Stream::Stderr, Expected::Move), [Piskvork]);
        assert_eq!(upset("DEBUG 3,4", Stream::Stderr, Expected::Move), []);

        let conformance = &mut ConformanceCheck::default();
        breach(conformance, "3,4 is tempting", Stream::Stdout, Expected::Move);
        let second = breach(conformance, "7,7", Stream::Stdout, Expected::Move).unwrap();
        assert_eq!(second.managers, [Piskvork]);
    }
}
