//! The api's own errors. Like the record library's, each has a code and values for translation.

use std::fmt;

use anyhow::Error;
use serde_json::{Map, Value, json};

use crate::record::Message;

/// It displays as English text.
#[derive(Debug)]
pub(super) struct Failure {
    code: &'static str,
    values: Vec<(&'static str, String)>,
    text: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl std::error::Error for Failure {}

/// Defines a function for each failure, whose name is the failure's code.
macro_rules! catalogue {
    ($($code:ident($($name:ident),*) = $template:literal;)*) => {
        #[cfg(test)]
        const TEMPLATES: &[(&str, &str)] = &[$((stringify!($code), $template)),*];
        $(pub(super) fn $code($($name: impl fmt::Display),*) -> Failure {
            Failure {
                code: stringify!($code),
                values: vec![$((stringify!($name), $name.to_string())),*],
                text: format!($template, $($name = $name),*),
            }
        })*
    };
}

catalogue! {
    bad_request(text) = "a bad request: {text}";
    request_too_large(limit) = "larger than the limit of {limit} MiB";
    list_too_long() = "more moves than any board has points";
    too_many_lines(limit) = "more than the limit of {limit} lines";
    bad_strength() = "a strength is from 0 to 100";
    bad_level() = "a level is from 1 to 10";
    game_over() = "the game is over";
    no_move_left() = "no legal move is left to analyse";
    opening_over() = "the opening is over";
    small_board(side) = "this opening rule needs a board of {side}x{side} or more";
    no_file() = "no file is open";
    no_book() = "there is no book here";
    no_such_game() = "there is no such game";
    tree_too_large(limit) = "more than the limit of {limit} moves in one message";
    line_too_long(limit) = "more than the limit of {limit} moves in a line";
    bad_tree(text) = "a bad tree: {text}";
    damaged_study() = "the study's file is damaged";
    damaged_changes(count) = "some of the study's changes are damaged, and were left out ({count})";
    newer_study(version) = "the study is of version {version}, which needs a newer Wuzi";
    stopped() = "it was stopped";
    crashed() = "the engine failed, so try again";
}

impl Failure {
    pub fn causes(&self) -> Value {
        json!([cause(self.code, &self.values, &self.text)])
    }
}

/// The parts of an error, outermost first.
pub(super) fn causes(error: &Error) -> Value {
    let of_record = || message_causes(&Message::chain(error)[0]);
    error.downcast_ref().map_or_else(of_record, Failure::causes)
}

/// The same for a remark or a loss.
pub(super) fn message_causes(message: &Message) -> Value {
    let part = |part: &Message| {
        // A part's text ends with that of its cause.
        let rest = part.parts().nth(1).map_or(0, |cause| cause.len() + ": ".len());
        cause(part.code(), part.values(), &part[..part.len() - rest])
    };
    message.parts().map(part).collect()
}

fn cause(code: &str, values: &[(&str, String)], text: &str) -> Value {
    let values = Map::from_iter(values.iter().map(|(name, it)| (name.to_string(), json!(it))));
    json!({ "code": code, "values": values, "text": text })
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    const CHINESE: &str = include_str!("../../../web/page/text/zh-messages.js");
    /// Their one value is an English sentence, which the Chinese leaves out.
    const OPAQUE: [&str; 3] = ["other", "bad_request", "bad_tree"];

    fn names(template: &str) -> BTreeSet<&str> {
        template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
    }

    #[test]
    fn every_code_has_a_chinese_text_with_the_same_values() {
        let table = CHINESE.split("};").next().unwrap().split_once("= {").unwrap().1;
        let entries = table.split("\",").filter_map(|entry| entry.trim().split_once(':'));
        let chinese = BTreeMap::from_iter(entries.map(|(code, text)| (code, names(text))));
        let english = Message::TEMPLATES.iter().chain(TEMPLATES).map(|&(code, template)| {
            (code, if OPAQUE.contains(&code) { BTreeSet::new() } else { names(template) })
        });
        let english = Vec::from_iter(english);
        let wrong = english.iter().filter(|(code, names)| chinese.get(code) != Some(names));
        assert_eq!(Vec::from_iter(wrong), [] as [&(_, _); 0], "see web/page/text/zh-messages.js");
        assert_eq!(chinese.len(), english.len(), "a code is unused, or is in both catalogues");
    }
}
