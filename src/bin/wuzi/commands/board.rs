//! A board for the terminal, in colour where there is any.

use console::{StyledObject, style};
use wuzi::{Colour, Notation, Point, Position, Stone, referee};

/// Black is X and white is O. The last stone is in brackets, and `!` marks black's fouls.
pub fn draw(position: &Position, notation: Notation) -> String {
    draw_labelled(position, notation, &[])
}

/// The same, with a sign on some empty points.
pub fn draw_marked(
    position: &Position,
    notation: Notation,
    (marked, sign): (&[Point], char),
) -> String {
    let labels = Vec::from_iter(marked.iter().map(|&point| (point, sign.to_string())));
    draw_labelled(position, notation, &labels)
}

/// The same, with a text of one or two characters for each.
pub fn draw_labelled(
    position: &Position,
    notation: Notation,
    labels: &[(Point, String)],
) -> String {
    let size = position.size();
    let fouls = if position.mover() == Colour::Black { referee::fouls(position) } else { vec![] };
    let letters = (b'a'..).take(size.width()).map(|letter| format!(" {} ", char::from(letter)));
    let letters = style(format!("   {}", letters.collect::<String>().trim_end())).dim();

    let cell = |&point: &Point| {
        if let Some((_, label)) = labels.iter().find(|it| it.0 == point && position.is_empty(point))
        {
            return format!("{:>2} ", style(label).green().bold());
        }
        let mark = match position.stone(point) {
            Some(Stone::Live(colour)) => stone(colour),
            _ if fouls.contains(&point) => style('!').yellow(),
            _ => style('.').dim(),
        };
        if position.moves().last() == Some(&point) {
            format!("[{mark}]")
        } else {
            format!(" {mark} ")
        }
    };
    let points: Vec<_> = size.points().collect();
    let rows = points.chunks(size.width()).map(|row| {
        let cells: String = row.iter().map(cell).collect();
        format!("{:>2} {cells} {0}\n", style(notation.row(row[0])).dim())
    });
    format!("{letters}\n{}{letters}", rows.collect::<String>())
}

/// A side with its symbol, as in `black (X)`.
pub fn side(colour: Colour) -> String {
    format!("{colour} ({})", stone(colour))
}

fn stone(colour: Colour) -> StyledObject<char> {
    match colour {
        Colour::Black => style('X').red().bold(),
        Colour::White => style('O').cyan().bold(),
    }
}
