//! Finding the boards in a text.

use anyhow::{Result, ensure};

use crate::record::message::{self, Within};
use crate::record::text;
use crate::{Colour, Point, Size};

/// Wuzi marks fouls and offers with the last three.
const EMPTY: &str = ".+·・．＋┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛┯┠┨┷!*?";
/// Borders, the lines between points, the brackets round the last stone, and separators.
const FILLING: &str = "-|─│━┃()[],;\"";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    X,
    O,
    BlackCircle,
    WhiteCircle,
}

impl Symbol {
    pub fn of(character: char) -> Option<Self> {
        match character {
            'X' | 'x' => Some(Self::X),
            'O' | 'o' => Some(Self::O),
            '●' | '⚫' => Some(Self::BlackCircle),
            '○' | '◯' | '〇' | '⚪' => Some(Self::WhiteCircle),
            _ => None,
        }
    }

    fn is_letter(self) -> bool {
        matches!(self, Self::X | Self::O)
    }
}

pub struct Grid {
    pub size: Size,
    pub stones: Vec<(Point, Symbol)>,
    /// That of the stone in brackets, which was played last.
    pub last: Option<Symbol>,
    pub has_capitals: bool,
}

impl Grid {
    pub fn has_letters(&self) -> bool {
        self.stones.iter().any(|(_, symbol)| symbol.is_letter())
    }

    /// Black's symbol, if the stones show it: in a game black has one more, or is to move.
    pub fn black(&self, mover: Option<Colour>) -> Option<Symbol> {
        let count = |wanted| self.stones.iter().filter(|&&(_, symbol)| symbol == wanted).count();
        let other = |symbol| if symbol == Symbol::X { Symbol::O } else { Symbol::X };
        let lead = count(Symbol::X) as isize - count(Symbol::O) as isize;
        match (lead, self.last, mover) {
            _ if !self.has_letters() => Some(Symbol::BlackCircle),
            (_, Some(last), Some(Colour::White)) => Some(last),
            (_, Some(last), Some(Colour::Black)) | (0, Some(last), None) => Some(other(last)),
            (1, _, None | Some(Colour::White)) => Some(Symbol::X),
            (-1, _, None | Some(Colour::White)) => Some(Symbol::O),
            _ => None,
        }
    }

    /// Whether these moves put exactly the stones on the board, with one symbol for each side.
    pub fn is_reached_by(&self, moves: &[Point]) -> bool {
        let symbol = |point| self.stones.iter().find(|&&(at, _)| at == point).map(|&(_, it)| it);
        let is_right = |(index, &point): (usize, &Point)| {
            let is_black = symbol(point) == symbol(moves[0]);
            symbol(point).is_some()
                && is_black == (index % 2 == 0)
                && !moves[..index].contains(&point)
        };
        !moves.is_empty()
            && moves.len() == self.stones.len()
            && moves.iter().enumerate().all(is_right)
    }
}

pub enum Part<'a> {
    Text(&'a str),
    Board { line: usize, grid: Result<Grid> },
}

/// The boards, and the lines of text between them.
pub fn parts(text: &str) -> Vec<Part<'_>> {
    let (mut parts, mut rows, mut has_letters_above) = (Vec::new(), Vec::new(), false);
    let says_something = |line: &str| line.contains(|c: char| !is_filling(c));
    for (number, line) in text::lines(text).filter(|(_, line)| says_something(line)) {
        if let Some(row) = Row::parse(line, number) {
            rows.push(row);
            continue;
        }
        let is_letters = is_column_letters(line);
        add_boards(&mut parts, std::mem::take(&mut rows), has_letters_above && is_letters);
        has_letters_above = is_letters;
        parts.extend((!is_letters).then_some(Part::Text(line)));
    }
    add_boards(&mut parts, rows, false);
    parts
}

/// Only letters above and below show that a board which is not square has all its rows.
fn add_boards<'a>(parts: &mut Vec<Part<'a>>, rows: Vec<Row<'a>>, is_framed: bool) {
    if rows.len() < Size::MIN_SIDE {
        return parts.extend(rows.iter().map(|row| Part::Text(row.text)));
    }
    let width = rows[0].cells.len();
    let height = if is_framed || !rows.len().is_multiple_of(width) { rows.len() } else { width };
    for rows in rows.chunks(height) {
        parts.push(Part::Board { line: rows[0].line, grid: to_grid(rows, is_framed) });
    }
}

fn to_grid(rows: &[Row], is_framed: bool) -> Result<Grid> {
    let (width, height) = (rows[0].cells.len(), rows.len());
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let uneven = message::uneven_row(row.cells.len(), width);
        return Err(message::at_line(row.line).because(uneven).into());
    }
    let read = || {
        let labels = || rows.iter().map(|row| row.label);
        let counts = |from: usize| labels().eq((from..from + height).map(Some));
        let is_in_order = labels().all(|label| label.is_none())
            || counts(0)
            || counts(1)
            || labels().rev().eq((1..=height).map(Some));
        ensure!(width == height || is_framed, message::missing_rows(height, width));
        ensure!(is_in_order, message::misnumbered_rows());
        let size = text::board(width, height)?;
        let cells = size.points().zip(rows.iter().flat_map(|row| &row.cells));
        let stones: Vec<_> = cells.filter_map(|(point, cell)| Some((point, (*cell)?))).collect();
        let letters = stones.iter().filter(|(_, symbol)| symbol.is_letter()).count();
        ensure!(letters == 0 || letters == stones.len(), message::mixed_stones());
        let has_capitals = rows.iter().any(|row| row.text.contains(['X', 'O']));
        Ok(Grid { size, stones, last: rows.iter().find_map(|row| row.last), has_capitals })
    };
    read().within(|| message::at_line(rows[0].line))
}

struct Row<'a> {
    text: &'a str,
    line: usize,
    label: Option<usize>,
    cells: Vec<Option<Symbol>>,
    last: Option<Symbol>,
}

impl<'a> Row<'a> {
    fn parse(text: &'a str, line: usize) -> Option<Self> {
        let is_digit = |c: char| narrow(c).is_ascii_digit();
        let bare = text.trim_matches([',', ';', '"', '|', ' ', '\t']);
        let label: String = bare.chars().take_while(|&c| is_digit(c)).map(narrow).collect();
        let points = bare.trim_matches(is_digit);
        let cell = |c: char| Symbol::of(c).map(Some).or(EMPTY.contains(c).then_some(None));
        let cells: Vec<_> =
            points.chars().filter(|&c| !is_filling(c)).map(cell).collect::<Option<_>>()?;
        let last = points.split(['[', '(']).nth(1).and_then(|it| Symbol::of(it.chars().next()?));
        // A line of stars or dashes underlines a title.
        let is_underline = points.chars().all(|c| "*!?".contains(c) || is_filling(c));
        let is_row = cells.len() >= Size::MIN_SIDE && !is_underline;
        is_row.then(|| Self { text, line, label: label.parse().ok(), cells, last })
    }
}

fn is_filling(character: char) -> bool {
    character.is_whitespace() || FILLING.contains(character)
}

fn is_column_letters(line: &str) -> bool {
    let letters =
        || line.chars().filter(|&c| !is_filling(c)).map(|c| narrow(c).to_ascii_lowercase());
    letters().take(5).eq("abcde".chars())
        && letters().is_sorted()
        && letters().all(|c| c.is_ascii_lowercase())
}

/// The ASCII twin of a full-width letter or digit.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}
