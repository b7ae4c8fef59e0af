//! The arguments that decide the games of a match.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use wuzi::arena::process::launcher::Launcher;
use wuzi::arena::referee::runner;
use wuzi::arena::stats::Sprt;
use wuzi::arena::store::conditions::{Adjudication, Conditions, Refereeing, Streak};
use wuzi::arena::store::sets::openings;
use wuzi::opening::{Opening, OpeningRule};
use wuzi::record::moves;
use wuzi::{Rule, Size};

use super::engines::Engines;
use crate::commands::arguments::{self, RuleAndSize};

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
    /// Openings in pos or offset notation, each played with both colours [default: built in]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffle the openings with this seed, or under an opening rule seed the engines with it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start every game from the empty board
    #[arg(long, conflicts_with_all = ["openings", "seed"])]
    no_openings: bool,
    #[arg(long, value_name = "NAME", help = arguments::opening_rule_help("Let the engines open by"))]
    #[arg(conflicts_with_all = ["openings", "no_openings", "swap2"])]
    opening_rule: Option<OpeningRule>,
    /// As --opening-rule swap2, but the rule is freestyle by default
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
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
    /// The match that has `begun` in the folder may be from an earlier release.
    pub fn conditions(&self, begun: Option<Conditions>) -> Result<(Conditions, Vec<Launcher>)> {
        let engines = self.engines.players(self.referee.gomocup)?;
        ensure!(self.sprt.is_none() || engines.len() == 2, "--sprt needs exactly two engines");
        let league @ RuleAndSize { rule, size } = self.league();
        let opening_rule = self.opening_rule.or(self.swap2.then_some(OpeningRule::Swap2));
        opening_rule.map(|opening_rule| Opening::new(opening_rule, rule, size)).transpose()?;
        let prepare = |player| runner::prepare(player, rule, size);
        let launchers = engines.iter().map(prepare).collect::<Result<_>>()?;
        let referee = self.referee.refereeing(league);
        let conditions = Conditions {
            rule,
            size,
            games: self.games as usize,
            engines,
            gauntlet: self.gauntlet,
            sprt: self.sprt,
            swap2: opening_rule == Some(OpeningRule::Swap2),
            opening_rule,
            seed: self.seed.filter(|_| opening_rule.is_some()),
            openings: self.openings(referee.draw_after, begun)?,
            referee,
        };
        Ok((conditions, launchers))
    }

    fn league(&self) -> RuleAndSize {
        let usual = self.opening_rule.map(OpeningRule::usual_rule);
        RuleAndSize { rule: self.rule.or(usual).unwrap_or_default(), size: self.size }
    }

    fn openings(&self, draw_after: usize, begun: Option<Conditions>) -> Result<Vec<String>> {
        let RuleAndSize { rule, size } = self.league();
        let starts_empty = self.opening_rule.is_some() || self.swap2 || self.no_openings;
        let mut positions = match &self.openings {
            Some(path) => openings::read(path, rule, size)?,
            None if starts_empty => vec![wuzi::Position::new(rule, size)],
            None => openings::built_in(rule, size)?,
        };
        if let Some(seed) = self.seed {
            positions.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        let openings = Vec::from_iter(positions.iter().map(|it| moves::to_pos(it.moves())));
        let is_built_in = self.openings.is_none() && !starts_empty;
        if let Some(begun) = begun.filter(|it| is_built_in && is_other_set(&it.openings, &openings))
        {
            return Ok(begun.openings);
        }
        if let Some(long) = positions.iter().find(|opening| opening.moves().len() >= draw_after) {
            let opening = moves::to_pos(long.moves());
            bail!(
                "a draw at {draw_after} stones leaves no move after {opening:?}: raise --draw-after"
            );
        }
        Ok(openings)
    }
}

/// The built-in set changes with the network. Another order of today's set, or an empty board,
/// comes from other flags instead.
fn is_other_set(stored: &[String], built_in: &[String]) -> bool {
    stored != [""] && stored.iter().collect::<HashSet<_>>() != built_in.iter().collect()
}

impl Referee {
    fn refereeing(&self, RuleAndSize { rule, size }: RuleAndSize) -> Refereeing {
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
