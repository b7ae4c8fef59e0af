//! `wuzi book check`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use wuzi::book::{Book, Flaw, FlawKind, Progress};
use wuzi::review::outlook;
use wuzi::{Colour, Notation};

use super::{Status, VERSION, Work, count, time};
use crate::commands::source::Source;

/// Each kind, its key in the JSON, and its heading.
const KINDS: [(FlawKind, &str, &str); 4] = [
    (FlawKind::Refuted, "refuted", "Refuted moves"),
    (FlawKind::Missing, "missing", "Strong replies that the book lacks"),
    (FlawKind::Disproved, "disproved", "Results that are proved wrong"),
    (FlawKind::Unproved, "unproved", "Wins that are claimed without a proof"),
];
const SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The book's file
    book: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Check only this many moves from the position
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    #[command(flatten)]
    work: Work,
    /// The nodes for each position; a claimed win gets 10 times as many
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(100..=1 << 40))]
    nodes: u64,
    /// List every finding, and not only the first 20 of each kind
    #[arg(long)]
    all: bool,
    /// Print every finding in one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (book, mut status) = (Book::open(&args.book)?, Status::new());
    let (game, notation) = super::game(&args.source, None)?;
    let position = game.position();
    super::note_other_rules(&book, position)?;
    ensure!(book.rules_of(position)?.contains(&position.rule()), "the book lacks this position");
    let share =
        |it: Progress| format!("{} of {}", it.positions, count(it.total.unwrap_or(0), "position"));
    let report = move |progress| status.show(|| Ok(share(progress)));
    let check = book.check(position, args.depth, &args.work.effort(args.nodes)?, report)?;

    let of_kind = |kind| Vec::from_iter(check.flaws.iter().filter(|flaw| flaw.kind == kind));
    let wording = Wording { notation, first: position.mover() };
    let mut out = io::stdout().lock();
    if args.json {
        let Progress { positions, total, .. } = check.progress;
        let mut result = json!({ "version": VERSION, "checked": positions, "positions": total });
        for (kind, key, _) in KINDS {
            result[key] = of_kind(kind).into_iter().map(|flaw| wording.json(flaw)).collect();
        }
        return Ok(writeln!(out, "{result}")?);
    }
    writeln!(out, "Checked {} in {}.", share(check.progress), time(check.progress.elapsed))?;
    for (kind, _, heading) in KINDS {
        let flaws = of_kind(kind);
        writeln!(out, "\n{heading}: {}", flaws.len())?;
        let shown = if args.all { flaws.len() } else { SHOWN.min(flaws.len()) };
        flaws[..shown].iter().try_for_each(|flaw| writeln!(out, "  {}", wording.text(flaw)))?;
        if shown < flaws.len() {
            writeln!(out, "  and {} more: see --all", flaws.len() - shown)?;
        }
    }
    Ok(())
}

struct Wording {
    notation: Notation,
    /// Who plays the first move of every line.
    first: Colour,
}

impl Wording {
    fn player(&self, flaw: &Flaw) -> Colour {
        if flaw.line.len() % 2 == 1 { self.first } else { !self.first }
    }

    fn text(&self, flaw: &Flaw) -> String {
        let (line, player) = (self.notation.names(&flaw.line).join(" "), self.player(flaw));
        let reply =
            flaw.reply.map(|point| format!(", starting with {}", self.notation.name(point)));
        let claim =
            flaw.claim.map(|claim| format!(", where the book has {}", claim.outlook(player)));
        format!("{line}: {}{}", outlook(flaw.score, player), reply.or(claim).unwrap_or_default())
    }

    fn json(&self, flaw: &Flaw) -> Value {
        let line = self.notation.names(&flaw.line);
        json!({
            "move": line.last(),
            "line": line,
            "score": flaw.score.to_string(),
            "outlook": outlook(flaw.score, self.player(flaw)),
            "claim": flaw.claim.map(|claim| claim.name()),
            "reply": flaw.reply.map(|point| self.notation.name(point)),
        })
    }
}
