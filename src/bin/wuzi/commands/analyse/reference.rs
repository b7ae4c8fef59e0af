//! `wuzi analyse --algorithm`: minimax and alpha-beta side by side.

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use wuzi::reference::{alpha_beta, minimax};
use wuzi::review::outlook;
use wuzi::{Notation, Position};

use super::Finding;

const DEFAULT_DEPTH: u32 = 3;
/// Where minimax runs only for comparison, it goes no deeper once it has needed this many nodes.
const COMPARISON_NODES: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    Minimax,
    #[value(alias = "alpha-beta")]
    Alphabeta,
}

/// Searches to each depth in turn, and prints a row for it. A proof ends the series.
pub fn compare(
    out: &mut dyn Write,
    position: &Position,
    notation: Notation,
    algorithm: Algorithm,
    last_depth: Option<u32>,
) -> Result<Finding> {
    writeln!(out, "Depth  Outlook           Move       Minimax   Alpha-beta   Saved")?;
    let (mut depth, mut can_compare) = (0, true);
    loop {
        depth += 1;
        let pruned = alpha_beta(position, depth)?;
        let runs_minimax = algorithm == Algorithm::Minimax || can_compare;
        let full = runs_minimax.then(|| minimax(position, depth)).transpose()?;
        can_compare = full.is_some_and(|full| full.nodes < COMPARISON_NODES);

        let found = full.filter(|_| algorithm == Algorithm::Minimax).unwrap_or(pruned);
        let (best_move, score) = (found.best_move, found.score);
        let [all, saved] = full.map_or(["-".into(), "-".into()], |full| {
            let saved = 1.0 - pruned.nodes as f64 / full.nodes as f64;
            [full.nodes.to_string(), format!("{:.1}%", 100.0 * saved)]
        });
        let (name, outlook) = (notation.name(best_move), outlook(score, position.mover()));
        writeln!(
            out,
            "{depth:>5}  {outlook:<16}  {name:<4} {all:>13} {:>12} {saved:>7}",
            pruned.nodes
        )?;

        if depth >= last_depth.unwrap_or(DEFAULT_DEPTH) || score.plies_to_five().is_some() {
            let details = json!({
                "depth": depth,
                "nodes": found.nodes,
                "minimax_nodes": full.map(|full| full.nodes),
                "alphabeta_nodes": pruned.nodes,
            });
            return Ok(Finding { best_move, score, details });
        }
    }
}
