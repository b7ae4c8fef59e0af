//! The lines that follow Yixin-Board's commands for databases, hash files and blocked paths. They
//! hold the user's text, which must not be taken for commands.

use anyhow::{Result, anyhow};

use super::lines::{InputLine, MAX_LINE};

/// The board cuts a comment off well before this.
const MAX_COMMENT_LINES: usize = 1 << 16;

/// What follows a command's name.
#[derive(Clone, Copy)]
pub enum Tail {
    Nothing,
    Block,
    /// On a line of its own.
    Path,
    /// In quotes, over any number of lines. A block starts right behind the closing quote.
    Comment,
}

impl Tail {
    /// Takes the name in upper case.
    pub fn of(command: &str) -> Option<Self> {
        match command.strip_prefix("YX")? {
            "SAVEDATABASE" | "DBCHECK" | "DBFIX" => Some(Self::Nothing),
            "EDITTEXTDATABASE" => Some(Self::Comment),
            "SETDATABASE" | "DBTOTXT" | "DBTOTXTALL" | "DBTOPOS" | "DBMERGE" | "DBSPLIT"
            | "DBTOLIB" | "LIBTODB" | "TXTTODB" | "HASHDUMP" | "HASHLOAD" => Some(Self::Path),
            "QUERYDATABASEALL"
            | "QUERYDATABASEALLT"
            | "QUERYDATABASEONE"
            | "QUERYDATABASETEXT"
            | "EDITTVDDATABASE"
            | "EDITLABELDATABASE"
            | "DELETEDATABASEONE"
            | "DELETEDATABASEALL"
            | "SETBESTMOVEDATABASE"
            | "CLEARBESTMOVEDATABASE"
            | "BLOCKPATH"
            | "BLOCKPATHUNDO" => Some(Self::Block),
            _ => None,
        }
    }
}

/// Whether a command that has a [`Tail`] is for a database.
pub fn is_for_database(command: &str) -> bool {
    !command.starts_with("YXHASH") && !command.starts_with("YXBLOCK")
}

/// Reads the comment that starts on a command's line. It also gives what stands behind the closing
/// quote, unless that never comes. A backslash escapes a quote or another backslash.
pub fn read_comment(
    first: &InputLine,
    lines: &mut impl Iterator<Item = InputLine>,
) -> (Result<String>, Option<String>) {
    let Some((_, start)) = first.raw.split_once('"') else {
        return (Err(anyhow!("a comment needs its quotes")), Some(String::new()));
    };
    let first = InputLine { raw: start.into(), is_cut: first.is_cut };
    let (mut text, mut is_whole) = (String::new(), true);
    // A quote that is never closed must not deafen the engine for good.
    for line in [first].into_iter().chain(lines.take(MAX_COMMENT_LINES)) {
        is_whole &= !line.is_cut && text.len() <= MAX_LINE;
        text.truncate(if is_whole { text.len() } else { 0 });
        let mut characters = line.raw.chars();
        while let Some(character) = characters.next() {
            match character {
                '"' => {
                    let too_long = || anyhow!("a comment is longer than {MAX_LINE} bytes");
                    return (
                        is_whole.then_some(text).ok_or_else(too_long),
                        Some(characters.as_str().into()),
                    );
                }
                '\\' => text.extend(characters.next()),
                _ => text.push(character),
            }
        }
        text.push('\n');
    }
    (Err(anyhow!("a comment has no closing quote")), None)
}
