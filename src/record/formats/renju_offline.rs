//! RenjuOffline's archive: XML with a `game` element for each game.

use anyhow::{Result, ensure};
use quick_xml::events::Event;

use super::{moves, xml};
use crate::record::header::GameResult;
use crate::record::limits::Collector;
use crate::record::message;
use crate::record::tree::Record;
use crate::{Notation, Rows, Rule, Size};

const NOTATION: Notation = Notation { rows: Rows::Bottom, size: Size::HOME };

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let (mut collector, mut open_elements) = (Collector::default(), 0_usize);
    xml::read(text, |reader| {
        loop {
            match reader.read_event()? {
                Event::Start(element) if xml::is(&element, "game") => {
                    collector.push(game(reader)?)?
                }
                Event::Start(_) => open_elements += 1,
                Event::End(_) => open_elements = open_elements.saturating_sub(1),
                Event::Eof => break,
                _ => {}
            }
        }
        ensure!(open_elements == 0, message::cut_short());
        Ok(())
    })?;
    collector.finish()
}

fn game(reader: &mut xml::Reader) -> Result<Record> {
    let names = ["id", "black", "white", "board", "alt5", "rule", "winner", "winby"];
    let [id, black, white, board, fifths, rule, winner, cause] = xml::children(reader, names)?;
    let mut record = match moves::parse_turns(&board, NOTATION) {
        Ok(turns) => Record::from_turns(Size::HOME, None, &turns),
        Err(error) => Record::new(Size::HOME, None).damaged(&error),
    };
    let header = &mut record.header;
    header.players = [black, white];
    header.set_summary(&[("Game ", &id), ("Other fifth moves: ", &fifths)]);
    // The site calls the RIF opening rule classic, and all but its Gomoku is renju.
    header.name_rule(if rule.eq_ignore_ascii_case("classic") { "RIF" } else { &rule });
    let is_gomoku = rule.to_lowercase().contains("gomoku");
    header.rule = Some(if is_gomoku { Rule::Standard } else { Rule::Renju });
    let reason = match cause.to_lowercase().as_str() {
        "resign" => "R",
        "time" | "timeout" => "T",
        _ => "",
    };
    header.result = match winner.parse().ok() {
        Some(winner) => Some(GameResult { winner: Some(winner), reason: reason.into() }),
        None => winner.eq_ignore_ascii_case("draw").then(|| GameResult::new(None)),
    };
    Ok(record)
}
