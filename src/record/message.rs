//! Errors, remarks and losses, each with a code and values so that the page can translate it.

use std::ops::Deref;
use std::{fmt, iter};

use anyhow::{Error, Result};

/// Something to tell the user about a record. It displays as English text, with its causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    code: &'static str,
    values: Vec<(&'static str, String)>,
    text: String,
    cause: Option<Box<Message>>,
}

impl Message {
    /// Which of the [templates](Self::TEMPLATES) this is.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What stands for each name in the template.
    pub fn values(&self) -> &[(&'static str, String)] {
        &self.values
    }

    /// This message and then its causes, as in "line 3", "move 2" and "h8 is occupied".
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |part| part.cause.as_deref())
    }

    /// The [parts](Self::parts) of an error. One from outside this module has the code `other`.
    pub fn chain(error: &Error) -> Vec<Self> {
        Self::of(error).parts().cloned().collect()
    }

    pub(super) fn of(error: &Error) -> Self {
        error.downcast_ref().cloned().unwrap_or_else(|| other(format!("{error:#}")))
    }

    pub(super) fn because(self, cause: Self) -> Self {
        Self { text: format!("{self}: {cause}"), cause: Some(Box::new(cause)), ..self }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl std::error::Error for Message {}

/// As its text.
impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.text)
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

/// As anyhow's `with_context`, but the cause keeps its code.
pub(super) trait Within<T> {
    fn within(self, place: impl FnOnce() -> Message) -> Result<T>;
}

impl<T> Within<T> for Result<T> {
    fn within(self, place: impl FnOnce() -> Message) -> Self {
        self.map_err(|cause| place().because(Message::of(&cause)).into())
    }
}

/// Defines a function for each message, whose name is the message's code.
macro_rules! catalogue {
    ($($code:ident($($name:ident),*) = $template:literal;)*) => {
        impl Message {
            /// Every code, with its English text. A name in braces stands for a value.
            pub const TEMPLATES: &[(&str, &str)] = &[$((stringify!($code), $template)),*];
        }
        $(pub(super) fn $code($($name: impl fmt::Display),*) -> Message {
            Message {
                code: stringify!($code),
                values: vec![$((stringify!($name), $name.to_string())),*],
                text: format!($template, $($name = $name),*),
                cause: None,
            }
        })*
    };
}

catalogue! {
    // Where a fault is.
    at_byte(number) = "byte {number}";
    at_line(number) = "line {number}";
    at_move(number) = "move {number}";
    in_game(number) = "game {number}";
    in_stones(colour) = "{colour}'s stones";
    in_puzzle(number) = "puzzle {number}";
    other(text) = "{text}";

    // Any file.
    empty_file() = "the file is empty";
    no_game() = "there is no game";
    cut_short() = "the file is cut short";
    damaged() = "its moves are damaged";
    invalid_text(charset) =
        "its text is not valid {charset}, so name its character set with --encoding";
    unknown_charset() = "expected a character set such as gbk or shift_jis";
    unknown_rule(name) = "its rule, {name}, is unknown: choose one with --rule";
    too_large(mib, format) = "larger than the limit of {mib} MiB for {format}";
    too_many_games(limit) = "more than the limit of {limit} games";
    too_many_nodes(limit) = "more than the limit of {limit} moves";
    too_many_notes(limit) = "more than the limit of {limit} comments and labels";
    too_deep(limit) = "variations nest deeper than {limit} levels";
    too_long(limit) = "a line is longer than {limit} moves";

    // Boards and moves.
    not_a_size(text) = "{text} is not a size";
    size_out_of_range(min, max, size) = "a board has {min} to {max} points a side, not {size}";
    not_a_move(text) = "expected a move such as h8 at {text}";
    not_a_point(text, size) = "{text} is no point of the {size} board";
    not_a_colour(text) = "{text} is neither black nor white";
    off_the_board(point, size) = "{point} is off the {size} board";
    occupied(point) = "{point} is occupied";
    taken() = "it is on no free point";
    named_twice(point) = "{point} is named twice";
    too_many_moves() = "more moves than the board has points";
    wrong_count(announced, held) = "it announces {announced} moves and holds {held}";
    makes_five(point) = "{point} makes five and ends the game";
    forbidden(point) = "{point} is forbidden to black";
    has_five(colour) = "{colour} has five already";
    board_full() = "the board is full";
    drawn(stones) = "the game is drawn at {stones} stones";

    // Choosing a line.
    only_so_many_moves(count) = "there are only {count} moves";
    no_fork() = "there is no such branch: the record has only one line";
    no_such_branch(number, branches) =
        "there is no such branch: the fork is at move {number}, with the branches {branches}";
    no_such_line(number, point, moves) =
        "the line is not in the record: move {number} is not {point}, but one of {moves}";
    line_ends(count) = "the line is not in the record, where it ends after {count} moves";

    // The faults of one format.
    not_an_offset(text) = "{text} is not an offset";
    odd_offsets(count) = "offsets come in pairs, but there are {count} numbers";
    offset_off_the_board(offset, size) = "the offset {offset} from the centre is off the {size} board";
    wrong_number(expected, found) = "expected the number {expected}, not {found}";
    not_a_hex_code(text) = "expected two hex digits for each move, not {text}";
    not_a_link(text) = "{text} is no link to a position";
    not_a_count(text) = "{text} is not a number of moves";
    not_a_rule(text) = "{text} is not a rule";
    not_rows(text) = "{text} is neither top nor bottom";
    uneven_row(found, expected) = "the row has {found} points, and the first has {expected}";
    missing_rows(rows, columns) = "the diagram has {columns} columns, but {rows} rows";
    misnumbered_rows() = "the diagram's rows are not numbered in order";
    mixed_stones() = "the diagram has stones as both letters and circles";
    not_a_psq_header(text) = "expected a .psq header such as \"Piskvorky 15x15\", not {text}";
    stray_move() = "a move follows a line that is not one";
    not_a_sav_number(text) = "expected a .sav's side or its number of moves, not {text}";
    not_square() = "its board is not square";
    not_puzzles() = "it is no collection of puzzles";
    unknown_xml() = "it is XML, but neither renju.net's database nor RenjuOffline's archive";
    nested_game() = "there is a game inside a game";
    newer_library(version, known) = "the library is of version {version}, and we know {known}";
    after_the_tree() = "the file goes on after the end of the tree";
    other_game_type(text) = "the game type is {text}, and Gomoku's is 4";
    other_contest(text) = "the game is {text}, and Gomoku is C5";
    late_size() = "the size changes after the first stone";
    not_a_property(text) = "expected a property such as B[hh] at {text}";
    unclosed_value() = "a [ is never closed";
    too_many_values(limit) = "a node has over {limit} values";
    moves_outside(text) = "there are moves outside any game, at {text}";

    // Remarks.
    out_of_turn(number, colour) = "move {number}: {colour} moves out of turn";
    taken_as_diagram(number, point) =
        "move {number}: {point} is forbidden to black, so the moves are taken as a diagram";
    assumed_black(letter) = "{letter} is taken for black: a line such as X=Black would say so";
    no_side(side) = "its side, {side}, is no colour, so the stones decide who moves";
    cover_page() = "this entry has no stones, as a cover page has none";
    unknown_key(key) = "the link's key {key} means nothing to Wuzi";
    open_branches() = "the library ends inside its tree, so it is an extract or was cut short";
    mirrored(moves) = "the record has this line turned or mirrored, as {moves}";

    // Writing.
    cannot_hold(format) = "{format} cannot hold it";
    only_read() = "the format is only read";
    not_15x15() = "its board is not 15x15";
    no_moves() = "it has no moves";
    no_alternating_order() = "its stones and its mover fit no order of alternating moves";
    missing_character(charset, character) =
        "{charset} has no {character}, so choose another character set with --out-encoding";
    unwritable_charset(charset) = "{charset} is only read, so choose another with --out-encoding";
    exists(path) = "{path} exists already";

    // What a format could not hold.
    lost_games(count, number) = "whole games ({count}), such as game {number}";
    lost_lines(count) = "lines that go on from a later diagram, or for too long ({count})";
    lost_variations(count) = "variations ({count})";
    lost_passes(count) = "passes ({count})";
    lost_diagrams(count) = "diagrams, whose stones became moves ({count})";
    lost_comments(count) = "comments ({count})";
    lost_labels(count) = "labels ({count})";
    lost_free_labels(count) = "labels that are on no next move ({count})";
    lost_marks(count) = "marks and other properties ({count})";
    lost_times(count) = "times of moves ({count})";
    lost_details(count) = "game details ({count})";
    lost_openings(count) = "opening rules, with their swaps and offers ({count})";
    lost_rules(count) = "rules ({count})";
    lost_players(count) = "players' names ({count})";
    lost_results(count) = "results ({count})";
    lost_sizes(count) = "board sizes ({count})";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_keeps_its_code_and_values() {
        let failed: Result<()> = Err(occupied("h8").into());
        let error = failed.within(|| at_move(2)).within(|| at_line(3)).unwrap_err();
        assert_eq!(error.to_string(), "line 3: move 2: h8 is occupied");
        let chain = Message::chain(&error);
        assert_eq!(
            Vec::from_iter(chain.iter().map(Message::code)),
            ["at_line", "at_move", "occupied"]
        );
        assert_eq!(chain[2].values(), [("point", "h8".into())]);
    }
}
