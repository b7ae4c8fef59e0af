//! Turns lines of text into commands.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::command::{Command, Field, SoosorvStep};
use super::database::DatabaseRequest;
use super::info::Info;
use super::lines::{InputLine, MAX_LINE};
use super::tail::{self, Tail};
use crate::game::opening_rules::Action;
use crate::{Point, Size};

/// No board holds more points, so no block needs more lines.
const MAX_BLOCK: usize = Size::MAX_SIDE * Size::MAX_SIDE;
/// No score lies further from zero.
const MAX_TARGET: i32 = 30_000;

/// The commands in a stream of lines, up to and including `END`.
pub struct Parser<L> {
    lines: L,
    /// What stood behind a comment, and comes before the next line.
    rest_of_line: Option<String>,
    has_ended: bool,
    /// `END` came in the middle of a block, and is still to be passed on.
    end_is_due: bool,
    is_yixin_board: bool,
    /// Without a database, its commands are known only to Yixin-Board.
    has_database: bool,
}

impl<L: Iterator<Item = InputLine>> Iterator for Parser<L> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        while !self.has_ended {
            let command = if self.end_is_due {
                Some(Command::End)
            } else {
                let line = self.line()?;
                self.command(&line).unwrap_or_else(|cause| Some(Command::Malformed(cause)))
            };
            self.has_ended = matches!(command, Some(Command::End));
            if command.is_some() {
                return command;
            }
        }
        None
    }
}

impl<L: Iterator<Item = InputLine>> Parser<L> {
    pub fn new(lines: L, has_database: bool) -> Self {
        let (has_ended, end_is_due, is_yixin_board) = (false, false, false);
        Self { lines, rest_of_line: None, has_ended, end_is_due, is_yixin_board, has_database }
    }

    /// The next line that is not blank.
    fn line(&mut self) -> Option<InputLine> {
        let rest = self.rest_of_line.take().map(|raw| InputLine { raw, is_cut: false });
        rest.into_iter().chain(&mut self.lines).find(|line| !line.text().is_empty())
    }

    /// The command that starts on this line, unless it is one to pass over in silence.
    fn command(&mut self, line: &InputLine) -> Result<Option<Command>> {
        let (name, rest) = first_word(line.text());
        let keyword = name.to_ascii_uppercase();
        if let Some(tail) = Tail::of(&keyword).filter(|_| self.is_yixin_board || self.has_database)
        {
            let is_for_database = tail::is_for_database(&keyword);
            let request = self.with_tail(keyword, tail, line);
            return Ok(is_for_database.then_some(Command::Database(request)));
        }
        Ok(Some(match keyword.as_str() {
            "INFO" => return Ok(info(rest).filter(|_| !line.is_cut).map(Command::Info)),
            "BOARD" => Command::Board(self.block(stone)?),
            "YXBOARD" => Command::SetBoard(self.block(stone)?),
            "SWAP2BOARD" => Command::Swap2Board(self.block(point)?),
            "YXBLOCK" => Command::Block(self.block(point)?),
            "YXBLOCKUNDO" => Command::Unblock(self.block(point)?),
            "YXSOOSORVSTEP2" => Command::Soosorv(SoosorvStep::FirstSwap, self.block(point)?),
            "YXSOOSORVSTEP3" => Command::Soosorv(SoosorvStep::Fourth, self.block(point)?),
            "YXSOOSORVSTEP4" => self.counted_step(SoosorvStep::SecondSwap, rest)?,
            "YXSOOSORVSTEP5" => self.counted_step(SoosorvStep::Offer, rest)?,
            "YXSOOSORVSTEP6" => Command::Soosorv(SoosorvStep::Pick, self.block(point)?),
            _ if line.is_cut => bail!("a line is longer than {MAX_LINE} bytes"),
            "START" | "RECTSTART" => {
                Command::Start { size: self.size(rest)?, is_spaced: is_spaced(rest) }
            }
            "OPENING" => opening(rest)?,
            "RESTART" => Command::Restart,
            "BEGIN" => Command::Begin,
            "TURN" => Command::Turn(point(rest)?),
            "TAKEBACK" => Command::Takeback(point(rest)?),
            "PLAY" => Command::Play(point(rest)?),
            "YXSHOWFORBID" => Command::ShowFouls,
            "ABOUT" => Command::About,
            "YXSTOP" | "STOP" => Command::Stop,
            "END" => Command::End,
            "YXSHOWINFO" => {
                self.is_yixin_board = true;
                Command::Handshake
            }
            "YXNBEST" => Command::Analyse(argument(rest, 1..=MAX_BLOCK as i32)? as usize),
            "YXSEARCHDEFEND" => Command::Analyse(MAX_BLOCK),
            "YXBALANCEONE" => Command::BalanceOne(argument(rest, -MAX_TARGET..=MAX_TARGET)?),
            "YXBALANCETWO" => Command::BalanceTwo(argument(rest, -MAX_TARGET..=MAX_TARGET)?),
            "YXSWAP2STEP1" => Command::Swap2Step(0),
            "YXSWAP2STEP2" => Command::Swap2Step(3),
            "YXSWAP2STEP3" => Command::Swap2Step(5),
            "YXSOOSORVSTEP1" => Command::Soosorv(SoosorvStep::Open, Vec::new()),
            "YXBLOCKRESET" => Command::UnblockAll,
            "YXHASHCLEAR" => Command::ClearHash,
            // It has many commands for other engines.
            _ if self.is_yixin_board => return Ok(None),
            _ => Command::Unknown(quoted(name)),
        }))
    }

    /// Reads all that belongs to the command, even if some of it is wrong.
    fn with_tail(&mut self, name: String, tail: Tail, line: &InputLine) -> Result<DatabaseRequest> {
        let rest = || Ok(first_word(line.text()).1.to_owned());
        let (argument, has_block) = match tail {
            Tail::Nothing => (rest(), false),
            Tail::Block => (rest(), true),
            Tail::Path => {
                (self.line().map(|it| it.text().into()).context("a path is missing"), false)
            }
            Tail::Comment => {
                let (comment, behind) = tail::read_comment(line, &mut self.lines);
                self.rest_of_line = behind;
                (comment, self.rest_of_line.is_some())
            }
        };
        let moves = has_block.then(|| self.block(point)).transpose()?;
        Ok(DatabaseRequest { name, argument: argument?, moves })
    }

    /// Yixin-Board gives the width first, but a point's row first. Its board is thus held mirrored.
    fn size(&self, text: &str) -> Result<Size> {
        let (width, height) =
            sides(text).ok_or_else(|| anyhow!("{} is no board size", quoted(text)))?;
        if self.is_yixin_board { Size::new(height, width) } else { Size::new(width, height) }
    }

    fn counted_step(&mut self, step: fn(usize) -> SoosorvStep, count: &str) -> Result<Command> {
        let stones = self.block(point)?;
        Ok(Command::Soosorv(step(argument(count, 0..=MAX_BLOCK as i32)? as usize), stones))
    }

    /// Reads through to `DONE` even after a bad line, lest the rest be taken for commands.
    fn block<T>(&mut self, parse: fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut block = Ok(Vec::new());
        while let Some(line) = self.line() {
            if line.text().eq_ignore_ascii_case("DONE") {
                return block;
            }
            if line.text().eq_ignore_ascii_case("END") {
                self.end_is_due = true;
                break;
            }
            block = block.and_then(|mut items| {
                ensure!(!line.is_cut, "a line is longer than {MAX_LINE} bytes");
                ensure!(items.len() < MAX_BLOCK, "a list has more than {MAX_BLOCK} points");
                items.push(parse(line.text())?);
                Ok(items)
            });
        }
        bail!("a list of points ends without DONE")
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn info(text: &str) -> Option<Info> {
    let (key, value) = first_word(text);
    let info = number(value).and_then(|value| Info::new(&key.to_ascii_lowercase(), value));
    if info.is_none() {
        log::debug!("ignored INFO {}", quoted(key));
    }
    info
}

/// A whole number. One too large for 64 bits becomes the nearest that fits.
fn number(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Exactly `N` numbers with commas between them.
fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `15` or `20,15`, or `15 15` as the older Yixin-Board writes it.
fn sides(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once([',', ' ']).unwrap_or((text, text));
    width.parse().ok().zip(height.trim_start_matches([',', ' ']).parse().ok())
}

fn is_spaced(size: &str) -> bool {
    size.contains(' ') && !size.contains(',')
}

/// A rule's name, and then each action so far.
fn opening(text: &str) -> Result<Command> {
    let (rule, actions) = first_word(text);
    let action = |word: &str| {
        if word.contains(',') {
            return point(word).map(Action::Point);
        }
        Action::choice(word).with_context(|| {
            format!("expected x,y, SWAP, STAY, ADD or a number, not {}", quoted(word))
        })
    };
    let rule = rule.parse()?;
    Ok(Command::Opening(rule, actions.split_whitespace().map(action).collect::<Result<_>>()?))
}

/// A command's one number, clamped to `range`. Left out, it counts as zero.
fn argument(text: &str, range: RangeInclusive<i32>) -> Result<i32> {
    let value = if text.is_empty() { Some(0) } else { number(text) };
    let value = value.with_context(|| format!("expected a number, not {}", quoted(text)))?;
    Ok(value.clamp((*range.start()).into(), (*range.end()).into()) as i32)
}

pub(crate) fn point(text: &str) -> Result<Point> {
    let [x, y] = numbers(text).with_context(|| format!("expected x,y, not {}", quoted(text)))?;
    point_at(x, y)
}

fn stone(text: &str) -> Result<(Point, Field)> {
    let [x, y, field] =
        numbers(text).with_context(|| format!("expected x,y,field, not {}", quoted(text)))?;
    let field = match field {
        1 => Field::Own,
        2 => Field::Opponent,
        3 => Field::Dead,
        _ => bail!("the field of {x},{y} is {field}, not 1, 2 or 3"),
    };
    Ok((point_at(x, y)?, field))
}

fn point_at(x: i64, y: i64) -> Result<Point> {
    let point = || Point::new(x.try_into().ok()?, y.try_into().ok()?);
    point().with_context(|| format!("{x},{y} is off the board"))
}

/// The beginning of a manager's text, in plain ASCII, so that a reply can repeat it.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).flat_map(char::escape_default).collect();
    format!("\"{shown}\"")
}
