//! Yixin-Board's commands for what the engine lacks, such as a database. The lines that belong to
//! them hold the user's text, which must not be taken for commands.

use super::lines::InputLine;

/// The board cuts a comment off well before this.
const MAX_COMMENT_LINES: usize = 1 << 16;

/// What follows a command's name.
#[derive(Clone, Copy)]
pub enum Tail {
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
            "EDITTEXTDATABASE" => Some(Self::Comment),
            "SETDATABASE" | "DBTOTXT" | "DBTOTXTALL" | "DBTOPOS" | "DBMERGE" | "DBSPLIT"
            | "LIBTODB" | "TXTTODB" | "HASHDUMP" | "HASHLOAD" => Some(Self::Path),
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

/// Reads past a path or a comment, and says whether a block is still to come. `rest` is what
/// stands behind the command's name.
pub fn read_up_to_block(
    tail: Tail,
    rest: &str,
    lines: &mut impl Iterator<Item = InputLine>,
) -> bool {
    match tail {
        Tail::Block => true,
        Tail::Path => {
            lines.next();
            false
        }
        Tail::Comment => {
            // A quote that is never closed must not deafen the engine for good.
            let texts = lines.map(|line| line.text).take(MAX_COMMENT_LINES);
            let first = rest.strip_prefix('"').unwrap_or("\"").to_owned();
            let is_done = |behind: &str| behind.trim().eq_ignore_ascii_case("DONE");
            let mut comment = std::iter::once(first).chain(texts);
            comment.find_map(|line| behind_closing_quote(&line).map(is_done)) == Some(false)
        }
    }
}

/// A backslash escapes a quote or another backslash.
fn behind_closing_quote(line: &str) -> Option<&str> {
    let mut characters = line.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
}
