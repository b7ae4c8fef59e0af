//! Openings files: one move list to a line, in pos or offset notation, or any other records.

use std::path::Path;
use std::{iter, mem};

use anyhow::{Result, ensure};

use super::file::{self, MAX_POSITIONS};
use super::positions;
use crate::openings::{Kind, generate};
use crate::record::{NodeId, Record, moves};
use crate::{Notation, Position, Rows, Rule, Size};

/// Reads every opening in a file: move lists, or each line of any other records. An error names
/// the file, the line or the game, and the cause. For a record, it names points by these rows.
pub fn read(path: &Path, rule: Rule, size: Size, rows: Rows) -> Result<Vec<Position>> {
    let from_line = |mut line: Record| {
        line.header.rule = Some(rule);
        line.replay(&line.main_line(), rows)?.unfinished()?;
        moves::open_position(rule, size, &line.alternating_points()?)
    };
    let from_record = |record: &Record| {
        ensure!(record.header.size == size, "its board is {}", record.header.size);
        let count = record.line_count();
        ensure!(count <= MAX_POSITIONS, "more than the limit of {MAX_POSITIONS} openings");
        let opening = |(line, number): (Vec<NodeId>, usize)| match from_line(record.extract(&line))
        {
            Err(error) if count > 1 => Err(error.context(format!("variation {number}"))),
            opening => opening,
        };
        lines(record).zip(1..).map(opening).collect()
    };
    file::read(path, Some(size), |text| parse(text, rule, size), from_record)
}

/// Each line from the root to an end, the main line first.
fn lines(record: &Record) -> impl Iterator<Item = Vec<NodeId>> {
    let (mut line, mut forks) = (vec![NodeId::ROOT], vec![record.children(NodeId::ROOT)]);
    let mut is_new = true;
    iter::from_fn(move || {
        loop {
            if let Some(child) = forks.last_mut()?.next() {
                line.push(child);
                forks.push(record.children(child));
                is_new = true;
                continue;
            }
            let ended = mem::take(&mut is_new).then(|| line.clone());
            line.pop();
            forks.pop();
            if ended.is_some() {
                return ended;
            }
        }
    })
}

/// Our own balanced set. Gomocup's leagues have a stored one, and any other takes some seconds.
pub fn built_in(rule: Rule, size: Size) -> Result<Vec<Position>> {
    let mut openings = positions::read(None, positions::OPENINGS)?;
    openings.retain(|opening| (opening.rule(), opening.size()) == (rule, size));
    if openings.is_empty() {
        for seed in 0..100 {
            let opening = generate(rule, size, Kind::mixed(seed), seed, 10_000);
            if !openings.contains(&opening) {
                openings.push(opening);
            }
        }
    }
    Ok(openings)
}

/// Reads the text of an openings file, which must hold at least one.
pub fn parse(text: &str, rule: Rule, size: Size) -> Result<Vec<Position>> {
    let mut openings = Vec::new();
    moves::each_list(text, Notation { rows: Rows::Top, size }, |points, _| {
        ensure!(openings.len() < MAX_POSITIONS, "more than the limit of {MAX_POSITIONS} openings");
        openings.push(moves::open_position(rule, size, points)?);
        Ok(())
    })?;
    ensure!(!openings.is_empty(), "there are no openings in it");
    Ok(openings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Vec<String>, String> {
        let openings = parse(text, Rule::Freestyle, Size::HOME).map_err(|e| format!("{e:#}"))?;
        Ok(openings.iter().map(|opening| moves::to_pos(opening.moves())).collect())
    }

    #[test]
    fn comments_and_empty_rows_are_skipped() {
        let text = "# mine\n\nH8 i9 // direct\n,,,\n0,0, -1,2\n";
        assert_eq!(load(text).unwrap(), ["h8i9", "h8g10"]);
    }

    #[test]
    fn a_league_has_its_stored_openings_and_an_odd_board_gets_some_made() {
        let renju = built_in(Rule::Renju, Size::HOME).unwrap();
        assert!(renju.len() == 100 && renju.iter().all(|opening| opening.rule() == Rule::Renju));
        assert!(built_in(Rule::CaroSix, Size::square(5).unwrap()).unwrap().len() > 10);
    }

    #[test]
    fn errors_name_the_line() {
        assert_eq!(load("h8\n\nh8h8").unwrap_err(), "line 3: move 2: h8 is occupied");
        let broken = load("h8\n#REF!").unwrap_err();
        assert_eq!(broken, "line 2: expected a move such as h8 at \"#REF!\"");
        assert_eq!(load("# nothing\n").unwrap_err(), "there are no openings in it");
    }

    #[test]
    fn any_records_serve_as_openings_and_as_positions() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "(;RU[renju];B[hh])(;RU[renju]AB[aa]AW[bb])").unwrap();
        let openings = read(file.path(), Rule::Renju, Size::HOME, Rows::Bottom).unwrap();
        let lists = parse("h8\na1b2", Rule::Renju, Size::HOME).unwrap();
        assert_eq!(openings, lists);
        assert_eq!(positions::read(Some(file.path()), "").unwrap(), lists);
    }

    #[test]
    fn a_huge_file_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len((32 << 20) + 1).unwrap();
        let error = positions::read(Some(file.path()), "").unwrap_err();
        assert!(error.to_string().contains("limit of 32 MiB"));
    }
}
