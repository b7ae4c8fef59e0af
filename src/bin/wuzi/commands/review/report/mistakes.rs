//! The report's lists of mistakes, each of which opens to show its boards.

use anyhow::Result;
use wuzi::diagram::{Diagram, Style, escape};
use wuzi::record::{self, Shape};
use wuzi::review::{self, Mistake, MistakeKind, ReviewedMove};
use wuzi::web::server::USUAL_PORT;
use wuzi::{Colour, Notation, Point, Rows};

use super::{about, title};
use crate::commands::review::{Entry, Game, Reviewed, text, totals};

/// A list has this many of the costliest mistakes, which keeps the page under 10 MB.
const MAX_LISTED: usize = 150;
/// A board shows this many moves of a line that is only an estimate.
const LINE_MOVES: usize = 5;

struct Listed<'a> {
    entry: &'a Entry<'a>,
    game: &'a Reviewed,
    mistake: &'a Mistake,
    reviewed: &'a ReviewedMove,
    cost: f64,
}

pub fn list(kind: MistakeKind, games: &[Game]) -> Result<String> {
    let mut all = Vec::new();
    for (entry, game, colour) in totals::sides(games) {
        for mistake in game.mistakes.iter().filter(|mistake| mistake.kind == kind) {
            let reviewed = &game.review.moves[mistake.index];
            let judgement =
                reviewed.judgement.as_ref().filter(|_| reviewed.played.colour == colour);
            all.extend(judgement.map(|it| Listed {
                entry,
                game,
                mistake,
                reviewed,
                cost: it.cost(),
            }));
        }
    }
    if all.is_empty() {
        return Ok(String::new());
    }
    all.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    let items = all.iter().take(MAX_LISTED).map(Listed::html).collect::<Result<String>>()?;
    let ((id, meaning), title, count) = (about(kind), title(kind), all.len());
    let order = match count {
        ..=MAX_LISTED => "The costliest come first.".into(),
        _ => format!("These are the {MAX_LISTED} costliest."),
    };
    Ok(format!(
        r#"<section id="{id}">
<h2><i class="key {id}"></i>{title} <small>{count}</small></h2>
<p class="quiet">{meaning} {order} <span class="screen">Choose one to see it on the board.</span></p>
{items}</section>
"#
    ))
}

impl Listed<'_> {
    fn html(&self) -> Result<String> {
        let (&ReviewedMove { played, number, .. }, notation) = (self.reviewed, self.game.notation);
        let Mistake { better, punishment, kind, .. } = self.mistake;
        let (colour, point) = (review::title(played.colour), notation.list(&[played.point]));
        let [before, after] = self.reviewed.outlooks().unwrap_or_default();
        let is_win = matches!(kind, MistakeKind::MissedVcf | MistakeKind::MissedVct);
        let better = &better[..if is_win { better.len() } else { better.len().min(LINE_MOVES) }];

        let mut what_happened = self.board(number, punishment, !played.colour)?;
        what_happened.shapes.extend(played.point.map(|point| (point, Shape::Triangle)));
        let sequel = match &notation.names(punishment).join(" ") {
            _ if self.reviewed.is_foul => " It is a foul.".into(),
            line if line.is_empty() => String::new(),
            line => format!(" {} then wins by {line}.", review::title(!played.colour)),
        };
        let instead = self.board(number - 1, better, played.colour)?;
        let (verb, line) =
            (if is_win { "The win was" } else { "Better is" }, notation.names(better).join(" "));
        // One crop for both, so that the eye can go between them.
        let mut both = instead.clone();
        both.stones.extend(&what_happened.stones);
        let crop = both.crop_round_stones();
        let [what_happened, instead] =
            [what_happened, instead].map(|it| it.svg(Style::Colour, crop));
        let file = self.entry.origin.file.as_deref().map(escape).unwrap_or_default();
        Ok(format!(
            r#"<details>
<summary><b>Move {number}, {colour} {point}</b>: {before} → {after} <span class="quiet">{}</span></summary>
<div class="boards">
<figure>{what_happened}<figcaption>{colour} played {point} (△).{sequel}</figcaption></figure>
<figure>{instead}<figcaption>{verb} {line}.</figcaption></figure>
</div>
<p class="quiet screen"><a href="{}">Analyse it</a> while <code>wuzi web</code> is running. {file}</p>
</details>
"#,
            escape(&text::game_name(self.entry)),
            escape(&self.link()?),
        ))
    }

    /// The game after so many moves, and then a numbered line.
    fn board(&self, moves: usize, line: &[Point], first: Colour) -> Result<Diagram> {
        let (record, rows) = (self.entry.record, self.game.notation.rows);
        let so_far = record.first_moves(&self.game.line, moves)?;
        let mut diagram = Diagram::of(record, so_far, rows, None)?.bare();
        (diagram.labels, diagram.shapes) = Default::default();
        let turns = line.iter().zip([first, !first].into_iter().cycle()).zip(1..);
        diagram
            .stones
            .extend(turns.map(|((&point, colour), number)| (point, colour, Some(number))));
        Ok(diagram)
    }

    /// The page's address for the position before the move.
    fn link(&self) -> Result<String> {
        let record = self.entry.record;
        let so_far = record.first_moves(&self.game.line, self.reviewed.number - 1)?;
        let (game, size) = (record.replay(so_far, Rows::Bottom)?.game, record.header.size);
        let text = record::position_text(&game, Notation { rows: Rows::Bottom, size });
        let keys = match text.contains('=') {
            true => text,
            false => format!(
                "rule={}&size={size}&moves={}",
                self.game.review.rule,
                text.replace(' ', "")
            ),
        };
        Ok(format!("http://127.0.0.1:{USUAL_PORT}/#{keys}"))
    }
}
