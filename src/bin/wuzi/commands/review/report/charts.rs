//! The report's tables and charts.

use wuzi::diagram::escape;
use wuzi::review::{MistakeKind, Tally};

use super::{about, title};
use crate::commands::review::totals::{self, accuracy, capitalised};
use crate::commands::review::{Game, text};

/// The line through the games' accuracies is the mean of this many of the latest.
const SMOOTHING: usize = 10;
const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 160.0;
/// Left of the plot, and on its other sides.
const MARGINS: (f64, f64) = (44.0, 10.0);

/// One part of a bar, as a share of the longest.
fn segment(kind: MistakeKind, share: f64) -> String {
    let (class, width) = (about(kind).0, 100.0 * share);
    if share > 0.0 {
        format!(r#"<i class="{class}" style="width:{width:.1}%"></i>"#)
    } else {
        String::new()
    }
}

pub fn kinds(total: &Tally) -> String {
    let most = total.mistakes.into_iter().max().unwrap_or(0).max(1);
    let row = |(kind, count): (MistakeKind, usize)| {
        let ((id, meaning), title) = (about(kind), title(kind));
        let name = if count > 0 { format!(r##"<a href="#{id}">{title}</a>"##) } else { title };
        let bar = segment(kind, count as f64 / most as f64);
        format!(
            r#"<tr><th>{name}<td>{count}<td class="chart"><div class="bar">{bar}</div><td class="quiet">{meaning}"#
        )
    };
    let rows = Vec::from_iter(MistakeKind::ALL.into_iter().zip(total.mistakes).map(row));
    format!("<table class=\"kinds\">\n{}\n</table>", rows.join("\n"))
}

/// A row for each part. Its bar is a rate, so that a part with more moves does not look worse.
pub fn division(name: &str, parts: &[(String, Tally)]) -> String {
    let parts = Vec::from_iter(parts.iter().filter(|(_, tally)| tally.moves > 0));
    let rate = |count: usize, tally: &Tally| count as f64 / tally.moves as f64;
    let worst =
        parts.iter().map(|(_, it)| rate(it.mistake_count(), it)).fold(f64::EPSILON, f64::max);
    let row = |(part, tally): &&(String, Tally)| {
        let kinds = MistakeKind::ALL.into_iter().zip(tally.mistakes);
        let bar: String =
            kinds.map(|(kind, count)| segment(kind, rate(count, tally) / worst)).collect();
        let counts = tally.mistakes.map(|count| format!("<td>{count}")).concat();
        let (part, games, accuracy) = (escape(&capitalised(part)), tally.games, accuracy(tally));
        format!(
            "<tr><th>{part}<td>{games}<td>{accuracy}<td class=\"chart\"><div class=\"bar\">{bar}</div>{counts}\n"
        )
    };
    let heading = |kind| format!(r#"<th><i class="key {}"></i>{}"#, about(kind).0, title(kind));
    format!(
        r#"<section>
<h2>By {name}</h2>
<div class="wide"><table>
<thead><tr><th><th>Games<th>Accuracy<th class="chart">Mistakes for each move{}</thead>
<tbody>{}</tbody>
</table></div>
</section>
"#,
        MistakeKind::ALL.map(heading).concat(),
        parts.iter().map(row).collect::<String>(),
    )
}

/// A dot for each game, in the order of the input, and a line for the trend.
pub fn accuracies(games: &[Game]) -> String {
    let dots = Vec::from_iter(totals::sides(games).filter_map(|(entry, it, colour)| {
        let has_won = entry.result.as_ref().is_some_and(|result| result.winner == Some(colour));
        Some((Tally::of(&it.review, &it.mistakes, colour, None).accuracy()?, has_won, entry))
    }));
    let lowest = dots.iter().map(|dot| dot.0).fold(80.0, f64::min);
    let floor = 20.0 * (lowest / 20.0).floor();
    let x = |index: usize| {
        MARGINS.0 + (WIDTH - MARGINS.0 - MARGINS.1) * (index as f64 + 0.5) / dots.len() as f64
    };
    let y =
        |percent: f64| MARGINS.1 + (HEIGHT - 2.0 * MARGINS.1) * (100.0 - percent) / (100.0 - floor);

    let mut svg = format!(r#"<svg class="accuracies" viewBox="0 0 {WIDTH} {HEIGHT}" role="img">"#);
    for percent in [floor, floor.midpoint(100.0), 100.0] {
        let (left, y) = (MARGINS.0, y(percent));
        svg += &format!(
            r#"<line x1="{left}" x2="{WIDTH}" y1="{y}" y2="{y}"/><text y="{y}" dy="4">{percent}%</text>"#
        );
    }
    let mut trend = String::new();
    for (index, &(percent, has_won, entry)) in dots.iter().enumerate() {
        let latest = &dots[index.saturating_sub(SMOOTHING - 1)..=index];
        let mean = latest.iter().map(|dot| dot.0).sum::<f64>() / latest.len() as f64;
        trend += &format!("{:.1},{:.1} ", x(index), y(mean));
        let (x, y, class) = (x(index), y(percent), if has_won { "won" } else { "" });
        let name = escape(&text::game_name(entry));
        svg += &format!(
            r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="3.5"><title>{name}: {percent:.0}%</title></circle>"#
        );
    }
    format!(r#"{svg}<polyline points="{trend}"/></svg>"#)
}
