//! Tables and counts for the terminal.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};

/// Each column is as wide as its widest cell, and an empty line follows.
pub fn print_table(
    out: &mut impl Write,
    heading: impl IntoIterator<Item = impl Into<String>>,
    rows: impl Iterator<Item = impl Into<Vec<String>>>,
) -> io::Result<()> {
    let heading: Vec<String> = heading.into_iter().map(Into::into).collect();
    let rows: Vec<_> = [heading].into_iter().chain(rows.map(Into::into)).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: Vec<_> = (0..rows[0].len()).map(|column| width(column).unwrap_or(0)).collect();
    for row in &rows {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    writeln!(out)
}

/// A number with its noun, as in `1 game` or `2 games`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text from a file, without the characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}
