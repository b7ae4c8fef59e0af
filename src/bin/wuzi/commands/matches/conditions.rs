//! The arguments that decide the games of a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wuzi::arena::process::launcher::Launcher;
use wuzi::arena::referee::runner;
use wuzi::arena::stats::Sprt;
use wuzi::arena::store::conditions::{Adjudication, Conditions, Refereeing, Streak};
use wuzi::arena::{self, OpeningSource};
use wuzi::opening::{Opening, OpeningRule};
use wuzi::{Rows, Rule, Size};

use super::engines::Engines;
use crate::commands::arguments;

#[derive(clap::Args)]
pub struct ConditionArgs {
    /// freestyle, standard, renju, caro or caro-six [default: the opening rule's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board, from 5 to 22
    #[arg(long, default_value = "15", value_parser = arguments::size)]
    size: Size,
    /// The total number of games
    #[arg(long, value_name = "N", default_value = "100")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// A list, games or a tree of openings, each played with both colours [default: built in]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffle the openings with this seed, or under an opening rule seed the engines with it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start every game from the empty board
    #[arg(long, conflicts_with_all = ["openings", "seed"])]
    no_openings: bool,
    #[arg(long, value_name = "NAME", help = arguments::opening_rule_help("Let the engines open by"))]
    #[arg(conflicts_with_all = ["openings", "no_openings"])]
    opening_rule: Option<OpeningRule>,
    /// Pair the first engine with each other one, and not all with all
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine's gain is shown to be nearer ELO0 or ELO1; errors default to 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = sprt)]
    #[arg(allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    referee: Referee,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Refereeing")]
struct Referee {
    /// Referee as Gomocup does: --enforce-memory --charge-startup --suspend, and its dialogue
    #[arg(long, conflicts_with_all = ["settings_first", "reuse"])]
    gomocup: bool,
    /// How late a move may be
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = arguments::duration)]
    tolerance: Duration,
    /// Call a draw at this many stones [default: a full board; in renju, 25 empty points]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// Award the game once both engines have put one side this far ahead for so many moves each
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_win: Option<Streak>,
    /// Call a draw once both have put it this near level for so many moves, from so many stones on
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_draw: Option<Streak>,
    /// Award the game once our solver proves a win for the mover within NODES [default: 10000]
    #[arg(long, value_name = "NODES", num_args = 0..=1, default_missing_value = "10000")]
    adjudicate_proof: Option<u64>,
    /// How long an engine may take to start and answer OK
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = arguments::duration)]
    startup_time: Duration,
    /// Count starting up as part of the first move
    #[arg(long)]
    charge_startup: bool,
    /// Send the INFO settings ahead of START, so that setting up is off the clock
    #[arg(long)]
    settings_first: bool,
    /// Freeze each engine off its turn
    #[arg(long)]
    suspend: bool,
    /// Keep the engines' processes from game to game
    #[arg(long)]
    reuse: bool,
    /// Report every line that would upset a manager, and fail at the end if one would break Piskvork
    #[arg(long)]
    strict: bool,
}

impl ConditionArgs {
    /// The engines are tried first, since the built-in openings may take a few seconds to make.
    pub fn conditions(
        &self,
        folder: Option<&Path>,
        rows: Rows,
    ) -> Result<(Conditions, Vec<Launcher>)> {
        let Self { size, opening_rule, .. } = *self;
        let engines = self.engines.players(self.referee.gomocup)?;
        ensure!(self.sprt.is_none() || engines.len() == 2, "--sprt needs exactly two engines");
        let rule = self.rule.or(opening_rule.map(OpeningRule::usual_rule)).unwrap_or_default();
        opening_rule.map(|opening_rule| Opening::new(opening_rule, rule, size)).transpose()?;
        let prepare = |engine| runner::prepare(engine, rule, size);
        let launchers = engines.iter().map(prepare).collect::<Result<_>>()?;
        let mut conditions = Conditions {
            rule,
            size,
            games: self.games as usize,
            engines,
            gauntlet: self.gauntlet,
            referee: self.referee.refereeing(rule, size),
            sprt: self.sprt,
            swap2: opening_rule == Some(OpeningRule::Swap2),
            opening_rule,
            seed: self.seed,
            openings: Vec::new(),
        };
        let source = match &self.openings {
            Some(path) => OpeningSource::File(path, rows),
            None if opening_rule.is_some() || self.no_openings => OpeningSource::EmptyBoard,
            None => OpeningSource::BuiltIn,
        };
        arena::set_openings(&mut conditions, source, folder)?;
        Ok((conditions, launchers))
    }
}

impl Referee {
    fn refereeing(&self, rule: Rule, size: Size) -> Refereeing {
        Refereeing {
            tolerance: self.tolerance.into(),
            startup_time: self.startup_time.into(),
            draw_after: self.draw_after.unwrap_or(rule.stones_for_draw(size)).min(size.area()),
            settings_first: self.settings_first,
            charge_startup: self.charge_startup || self.gomocup,
            suspend: self.suspend || self.gomocup,
            reuse: self.reuse,
            strict: self.strict,
            gomocup: self.gomocup,
            adjudication: Adjudication {
                win: self.adjudicate_win,
                draw: self.adjudicate_draw,
                proof: self.adjudicate_proof,
            },
        }
    }
}

fn sprt(text: &str) -> Result<Sprt> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match *numbers.context("expected numbers, such as 0,20")? {
        [elo0, elo1] => Sprt::new(elo0, elo1, 0.05, 0.05),
        [elo0, elo1, alpha, beta] => Sprt::new(elo0, elo1, alpha, beta),
        _ => bail!("expected two or four numbers, such as 0,20"),
    }
}
