//! Piskvork's .psq records: a header, `x,y,ms` for each stone counted from 1, then a trailer.

use anyhow::{Context, Result, ensure};

use super::game::{self, Game, Move};
use super::text::{self, excerpt};
use crate::{Point, Rule, Size};

/// Reads the size and the moves, and the rule if the trailer names a league.
pub fn parse(text: &str) -> Result<Game> {
    let mut lines = text::content_lines(text).peekable();
    let (number, header) = lines.next().context("the file is empty")?;
    let size = parse_header(header).with_context(|| format!("line {number}"))?;

    let mut moves = Vec::new();
    while let Some((number, line)) = lines.next_if(|(_, line)| is_move(line)) {
        ensure!(moves.len() <= size.area(), "line {number}: more moves than the board has points");
        let point = parse_move(line, size).with_context(|| format!("line {number}"))?;
        moves.push(Move::new(point, Some(number)));
    }
    let mut rule = None;
    for (number, line) in lines {
        ensure!(!is_move(line), "line {number}: a move follows a line that is not one");
        rule = rule.or_else(|| parse_league(line));
    }
    // Gomocup's judge keeps a last move that lost by landing on a stone.
    if let [earlier @ .., last] = &moves[..]
        && earlier.iter().any(|played| played.point == last.point)
    {
        moves.pop();
    }
    Ok(Game { moves, ..Game::new(size, rule, &[]) })
}

fn parse_header(line: &str) -> Result<Size> {
    let lower = line.to_ascii_lowercase();
    let sides = || {
        let (width, height) =
            lower.strip_prefix("piskvorky")?.split([',', ';', '\t']).next()?.split_once('x')?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    let (width, height) = sides().with_context(|| {
        format!("expected a .psq header such as \"Piskvorky 15x15\", not {}", excerpt(line))
    })?;
    Size::new(width, height)
}

/// The trailer has names, lone numbers and `result,league`. Any other line of numbers is a move,
/// even a damaged one.
fn is_move(line: &str) -> bool {
    let is_number = |word: &&str| word.parse::<i64>().is_ok();
    let numbers = fields(line).filter(is_number).count();
    let is_bare = numbers == fields(line).count();
    if line.contains([',', ';']) {
        numbers >= 2 || (is_bare && numbers > 0)
    } else {
        numbers >= 2 && is_bare
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| matches!(c, ',' | ';') || c.is_whitespace())
        .filter(|field| !field.is_empty())
}

fn parse_move(line: &str, size: Size) -> Result<Point> {
    let mut numbers = fields(line).map(|field| field.parse::<i64>().ok()?.checked_sub(1));
    let mut point = || size.point(numbers.next()??, numbers.next()??);
    point().with_context(|| format!("{} is no point of the {size} board", excerpt(line)))
}

/// Gomocup's leagues are named after their rule, some with the size behind it.
fn parse_league(line: &str) -> Option<Rule> {
    let (result, league) = line.split_once(',')?;
    result.trim().parse::<u8>().ok()?;
    league.trim().trim_end_matches(|c: char| c.is_ascii_digit()).parse().ok()
}

/// Writes a game with the trailer that Gomocup's judge uses, which keeps the result and the rule.
pub fn write(game: &Game) -> String {
    let mut lines = vec![format!("Piskvorky {}, 11:11, 0", game.size)];
    for Move { point, time, .. } in &game.moves {
        lines.push(format!("{},{},{}", point.x() + 1, point.y() + 1, time.as_millis()));
    }
    lines.extend(game.players.iter().map(|name| name_line(name)));
    lines.push("-1".into());
    // The result is 1 if the side that moved first after the opening has won.
    let result = match game.end.as_ref().and_then(|end| end.winner) {
        Some(winner) if winner == game::colour_of(game.opening) => 1,
        Some(_) => 2,
        None => 0,
    };
    lines.extend(game.rule.map(|rule| format!("{result},{rule}")));
    lines.join("\n") + "\n"
}

/// A name must stay on its line, and must not pass for a number or a move.
fn name_line(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || matches!(c, ',' | ';'), " ");
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Colour;
    use crate::record::game::End;
    use crate::record::moves::{parse_pos, to_pos};

    #[test]
    fn a_written_game_reads_back_whatever_the_names() {
        let mut game = Game::new(Size::HOME, Some(Rule::CaroSix), &parse_pos("h8a1o15").unwrap());
        game.players = ["3,4,5".into(), "a\n6,6,6".into()];
        game.opening = 1;
        game.end = Some(End { winner: Some(Colour::White), by_forfeit: true, comment: "".into() });
        let text = write(&game);
        assert_eq!(
            text,
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n15,15,0\n_3 4 5\na 6 6 6\n-1\n1,caro-six\n"
        );
        let read = parse(&text).unwrap();
        assert_eq!((read.points(), read.rule), (game.points(), game.rule));
    }

    #[test]
    fn loose_spacing_and_a_last_move_onto_a_stone_are_accepted() {
        let text =
            "PISKVORKY  20 X 18, 2:2, 0\n\n 20 , 18 , 5\n1,2\n1,2,9\na\nb\n-1\n2,Freestyle20";
        let game = parse(text).unwrap();
        assert_eq!(game.size, Size::new(20, 18).unwrap());
        assert_eq!((to_pos(&game.points()).as_str(), game.rule), ("t18a2", Some(Rule::Freestyle)));
    }

    #[test]
    fn a_spreadsheets_separators_are_accepted() {
        let game = parse("Piskvorky 15x15; 1:1; 0\n8;8;0\n9\t9\t0\n7 7\nme\n-1").unwrap();
        assert_eq!(to_pos(&game.points()), "h8i9g7");
    }

    #[test]
    fn a_damaged_record_names_the_line() {
        let error =
            |moves| format!("{:#}", parse(&format!("Piskvorky 15x15\n{moves}")).unwrap_err());
        assert_eq!(error("8,8,0\n0,3,0"), "line 3: \"0,3,0\" is no point of the 15x15 board");
        assert_eq!(error("8,8,0\n9,x,0"), "line 3: \"9,x,0\" is no point of the 15x15 board");
        assert_eq!(error("8,8,0\n10,"), "line 3: \"10,\" is no point of the 15x15 board");
        assert_eq!(error("8,8,0\nwhat\n7,7,0"), "line 4: a move follows a line that is not one");
    }
}
