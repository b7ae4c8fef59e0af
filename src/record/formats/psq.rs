//! Piskvork's .psq records: a header, `x,y,ms` for each stone counted from 1, then a trailer.
//!
//! The trailer has two names and a lone number. Gomocup's judge adds `result,league`, where 1 is a
//! win for the side that moved first after the opening, whose moves all have the time 0.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::record::header::GameResult;
use crate::record::message::{self, Within};
use crate::record::text::{self, excerpt, fields};
use crate::record::tree::{NodeId, Record};
use crate::{Colour, Point, Rows, Rule, Size};

/// Piskvork takes any name that does not start so for the path of an engine.
const PEOPLE: [&str; 2] = ["homo-1", "homo-2"];

pub(in crate::record) fn parse(text: &str) -> Result<Record> {
    let mut lines = text::content_lines(text).peekable();
    // Whatever stands above the header is a title.
    let header = lines.find(|(_, line)| is_header(line));
    let (number, header) = header.with_context(|| message::not_a_psq_header(excerpt(text)))?;
    let size = parse_header(header).within(|| message::at_line(number))?;

    let (mut moves, mut last_line) = (Vec::new(), number);
    while let Some((number, line)) = lines.next_if(|(_, line)| is_move(line)) {
        ensure!(
            moves.len() <= size.area(),
            message::at_line(number).because(message::too_many_moves())
        );
        let point = parse_move(line, size).within(|| message::at_line(number))?;
        moves.push(TimedMove { point, time: parse_time(line), line: number });
        last_line = number;
    }
    if let Some((number, _)) = lines.find(|(_, line)| is_move(line)) {
        return Err(message::at_line(number).because(message::stray_move()).into());
    }
    // Gomocup's judge keeps a last move that lost by landing on a stone.
    if let [earlier @ .., last] = &moves[..]
        && earlier.iter().any(|played| played.point == last.point)
    {
        moves.pop();
    }
    let mut record = to_record(size, &moves);
    // A name may hold what would elsewhere start a comment.
    let trailer = text::lines(text).skip(last_line).map(|(_, line)| line);
    let trailer = trailer.filter(|line| fields(line).next().is_some() && !line.starts_with('#'));
    read_trailer(&mut record, header, &Vec::from_iter(trailer.take(5)));
    Ok(record)
}

fn read_trailer(record: &mut Record, first_line: &str, trailer: &[&str]) {
    let settings: Vec<_> = fields(first_line).rev().take(2).collect();
    if let [first, second, end, ..] = trailer
        && text::numbers::<1>(text::without_comment(end)).is_some()
    {
        record.header.players = [first, second].map(|line| parse_name(line));
        // The header ends in 1 if the second player began.
        if settings[0] == "1" {
            record.header.players.reverse();
        }
    }
    let Some((code, rule)) = trailer.iter().find_map(|line| parse_league(line)) else {
        record.header.result = trailer.get(3).and_then(|line| parse_own_result(line));
        return;
    };
    record.header.rule = rule;
    let replay = record.replay(&record.main_line(), Rows::Top).ok();
    let (stones, header) = (record.nodes().len() - 1, &mut record.header);
    let limit = rule.unwrap_or_default().stones_for_draw(header.size);
    let is_judged = settings.get(1) == Some(&"11:11") && header.opening > 0;
    header.draw_after =
        Some(limit).filter(|&limit| is_judged && (stones..header.size.area()).contains(&limit));

    // A quick first move passes for part of the opening, so the board's word counts for more.
    let first = Colour::BOTH[header.opening % 2];
    let by_code = match code {
        1 | 2 if header.opening > 0 => {
            Some(GameResult::new(Some(if code == 1 { first } else { !first })))
        }
        0 if is_judged => Some(GameResult::new(None)),
        _ => None,
    };
    let by_board = replay.and_then(|replay| replay.game.ending()).map(GameResult::from);
    header.result = trailer.get(4).and_then(|line| parse_own_result(line)).or(by_board).or(by_code);
}

fn parse_name(line: &str) -> String {
    let person = PEOPLE.iter().find_map(|person| line.strip_prefix(person));
    let name = person.unwrap_or_else(|| {
        let name = line.trim_start_matches('_').trim_end_matches([',', ';']);
        name.strip_suffix(".exe").or(name.strip_suffix(".EXE")).unwrap_or(name)
    });
    name.trim().into()
}

/// Our own last line, which unlike the judge's tells a draw from an unfinished game.
fn parse_own_result(line: &str) -> Option<GameResult> {
    GameResult::from_sgf(line.strip_prefix("RE ")?)
}

struct TimedMove {
    point: Point,
    time: Duration,
    line: usize,
}

fn to_record(size: Size, moves: &[TimedMove]) -> Record {
    let points: Vec<_> = moves.iter().map(|played| played.point).collect();
    let mut record = Record::from_points(size, None, &points);
    record.header.opening = moves.iter().position(|played| !played.time.is_zero()).unwrap_or(0);
    for (node, played) in record.nodes().skip(1).zip(moves) {
        record.set_file_line(node, played.line);
        record.notes_mut(node).time = played.time;
    }
    record
}

fn parse_time(line: &str) -> Duration {
    Duration::from_millis(fields(line).nth(2).and_then(|ms| ms.parse().ok()).unwrap_or(0))
}

pub(in crate::record) fn is_header(line: &str) -> bool {
    line.get(..9).is_some_and(|word| word.eq_ignore_ascii_case("piskvorky"))
}

fn parse_header(line: &str) -> Result<Size> {
    let lower = line.to_ascii_lowercase();
    let sides = || {
        let (width, height) =
            lower.strip_prefix("piskvorky")?.split([',', ';', '\t']).next()?.split_once('x')?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    let (width, height) = sides().with_context(|| message::not_a_psq_header(excerpt(line)))?;
    text::board(width, height)
}

/// The trailer has names, lone numbers and `result,league`. Any other line of numbers is a move,
/// even a damaged one.
fn is_move(line: &str) -> bool {
    if line.starts_with("RE ") || PEOPLE.iter().any(|person| line.starts_with(person)) {
        return false;
    }
    let is_number = |word: &&str| word.parse::<i64>().is_ok();
    let numbers = fields(line).filter(is_number).count();
    let is_bare = numbers == fields(line).count();
    if line.contains([',', ';']) {
        numbers >= 2 || (is_bare && numbers > 0)
    } else {
        numbers >= 2 && is_bare
    }
}

fn parse_move(line: &str, size: Size) -> Result<Point> {
    let mut numbers = fields(line).map(|field| field.parse::<i64>().ok()?.checked_sub(1));
    let mut point = || size.point(numbers.next()??, numbers.next()??);
    point().with_context(|| message::not_a_point(excerpt(line), size))
}

/// The result's code and the rule. Gomocup's leagues are named after their rule, some with the
/// size behind it.
fn parse_league(line: &str) -> Option<(u8, Option<Rule>)> {
    let (result, league) = line.split_once([',', ';', '\t'])?;
    let name = fields(league).next()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    Some((result.trim().parse().ok()?, name.parse().ok()))
}

/// Writes a game between engines as Gomocup's judge does. Its main line is alternating stones.
pub fn write(record: &Record) -> String {
    let points = record.main_line().into_iter().filter_map(|node| record.played(node)?.point);
    let mut times = times(record, &Vec::from_iter(points));
    // Only a time above 0 shows where the opening ends.
    if let Some((_, time)) = times.get_mut(record.header.opening) {
        *time = (*time).max(1);
    }
    let names = record.header.players.each_ref().map(|name| {
        // A name must stay on its line, and must not pass for a number or a move.
        let name = name.replace(|c: char| c.is_control() || matches!(c, ',' | ';'), " ");
        if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
    });
    write_lines(record, "11:11", &times, names, record.header.opening)
}

/// Writes these stones as a game between people, for whom Piskvork starts no engine.
pub(in crate::record) fn write_for_people(record: &Record, points: &[Point]) -> String {
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let name =
        |colour: Colour| format!("{} {}", PEOPLE[colour], one_line(&record.header.players[colour]));
    let names = Colour::BOTH.map(|colour| name(colour).trim_end().into());
    let times = times(record, points);
    let opening = times.iter().position(|&(_, time)| time > 0).unwrap_or(0);
    let result = record.header.result.as_ref().map(|it| format!("RE {}\n", one_line(&it.to_sgf())));
    write_lines(record, "0:0", &times, names, opening) + &result.unwrap_or_default()
}

/// Each stone with its milliseconds.
fn times(record: &Record, points: &[Point]) -> Vec<(Point, u128)> {
    let line = record.main_line();
    let time = |&point: &Point| {
        let plays = |&&node: &&NodeId| record.played(node).is_some_and(|m| m.point == Some(point));
        (point, line.iter().find(plays).map_or(0, |&node| record.notes(node).time.as_millis()))
    };
    points.iter().map(time).collect()
}

fn write_lines(
    record: &Record,
    levels: &str,
    moves: &[(Point, u128)],
    names: [String; 2],
    opening: usize,
) -> String {
    let header = &record.header;
    let mut lines = vec![format!("Piskvorky {}, {levels}, 0", header.size)];
    lines.extend(moves.iter().map(|(at, time)| format!("{},{},{time}", at.x() + 1, at.y() + 1)));
    lines.extend(names);
    lines.push("-1".into());
    let result = match header.result.as_ref().and_then(|result| result.winner) {
        Some(winner) if winner == Colour::BOTH[opening % 2] => 1,
        Some(_) => 2,
        None => 0,
    };
    lines.extend(header.rule.map(|rule| format!("{result},{rule}")));
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::moves::{parse_pos, to_pos};

    fn stones(record: &Record) -> String {
        to_pos(&record.nodes().filter_map(|node| record.played(node)?.point).collect::<Vec<_>>())
    }

    #[test]
    fn a_written_game_reads_back_whatever_the_names() {
        let points = parse_pos("h8a1o15").unwrap();
        let mut game = Record::from_points(Size::HOME, Some(Rule::CaroSix), &points);
        game.header.players = ["3,4,5".into(), "a\n6,6,6".into()];
        game.header.opening = 1;
        game.header.result = Some(GameResult::by_forfeit(Colour::White));
        let text = write(&game);
        assert_eq!(
            text,
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,1\n15,15,0\n_3 4 5\na 6 6 6\n-1\n1,caro-six\n"
        );
        let read = parse(&text).unwrap();
        assert_eq!((stones(&read), read.header.rule), (stones(&game), game.header.rule));
    }

    #[test]
    fn loose_spacing_and_a_last_move_onto_a_stone_are_accepted() {
        let text =
            "PISKVORKY  20 X 18, 2:2, 0\n\n 20 , 18 , 5\n1,2\n1,2,9\na\nb\n-1\n2,Freestyle20";
        let game = parse(text).unwrap();
        assert_eq!(game.header.size, Size::new(20, 18).unwrap());
        assert_eq!((stones(&game).as_str(), game.header.rule), ("t18a2", Some(Rule::Freestyle)));
    }

    #[test]
    fn a_spreadsheets_separators_are_accepted() {
        let game = parse("Piskvorky 15x15; 1:1; 0\n8;8;0\n9\t9\t0\n7 7\nme\n-1\n1;Renju;").unwrap();
        assert_eq!((stones(&game).as_str(), game.header.rule), ("h8i9g7", Some(Rule::Renju)));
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
