//! The training loop, which plays and trains by turns in a folder of its own.
//!
//! Start with [`Loop::advance`]. Each of its steps is saved before the next, and gives the same
//! result if it is done again, so a run that was killed ends like an unbroken one.

mod curve;
mod folder;
mod progress;
mod rating;
mod shards;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Error, Result, ensure};

use self::folder::Folder;
pub use self::progress::{Elo, Losses, Progress, Round, Snapshot, Stage};
use self::shards::Shards;
use super::dataset::TrainingGame;
use super::selfplay::{self, Nodes, Plan};
use super::trainer::nnue::{Start, Trainer};
use crate::random::{Random, scramble};
use crate::{Engine, League};

/// The learning rate falls as the inverse square root of one plus the samples over this number.
const RATE_SAMPLES: f32 = 20e6;
/// Old samples have the values of old weights. So the window holds the latest rounds of a run, one
/// in this many, within a least number and the configured most.
const WINDOW_SHARE: usize = 4;
const MIN_WINDOW: usize = 4;
/// This share of a round's games is measured before it is learnt from.
const MEASURED_SHARE: usize = 16;
/// Annealing starts at this share of the configured rate, which is about where a long run ends.
const ANNEALING_RATE_SHARE: f32 = 0.5;
/// It holds its games in memory, and so takes only this many of the newest.
const MAX_ANNEALING_GAMES: usize = 100_000;

pub struct Config {
    /// The weights that a new run starts from.
    pub from: Option<PathBuf>,
    pub leagues: Vec<League>,
    pub nodes: Nodes,
    /// In each round.
    pub games: u64,
    /// How many rounds each training covers: the newest, and others from the window.
    pub epochs: usize,
    pub rate: f32,
    /// The most rounds that are kept to learn from, if that is to change.
    pub window: Option<usize>,
    pub rounds_per_snapshot: usize,
    pub rating_games: u64,
    pub threads: usize,
}

pub enum Event<'a> {
    /// This share of a stage is done.
    Working(Stage, f32),
    /// The last round has been learnt from.
    Learnt(&'a Progress),
    Rated(&'a Snapshot),
    /// A shard cannot be read. The run goes on without it.
    BadShard(&'a Error),
}

/// It is called from any thread.
pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

pub struct Loop {
    config: Config,
    folder: Folder,
    shards: Shards,
    progress: Progress,
    /// There is none before the first round, since its games show which units are dead.
    trainer: Option<Trainer>,
    rounds_learnt: usize,
}

impl Loop {
    /// Starts a run in this folder, or goes on with the one that is there.
    pub fn open(path: &Path, config: Config) -> Result<Self> {
        let (folder, mut progress) = Folder::open(path, config.from.as_deref())?;
        if let Some(window) = config.window.filter(|&window| window != progress.window) {
            progress.window = window;
            folder.save(&progress)?;
        }
        let (trainer, rounds_learnt) = match folder.resume(&progress, config.threads)? {
            Some((trainer, rounds)) => (Some(trainer), rounds),
            // The weights may not have learnt from the last round yet.
            None => (None, progress.rounds.len().saturating_sub(1)),
        };
        let shards = Shards::new(folder.shards());
        Ok(Self { config, folder, shards, progress, trainer, rounds_learnt })
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Goes on until this many rounds have been learnt from.
    pub fn advance(&mut self, rounds: usize, listener: Listener) -> Result<()> {
        loop {
            if self.is_snapshot_due() {
                self.take_snapshot(listener)?;
            }
            if self.rounds_learnt >= rounds {
                return Ok(());
            }
            if self.progress.rounds.len() == self.rounds_learnt {
                self.collect(listener)?;
            }
            self.learn(listener)?;
        }
    }

    /// Trains on the deep games alone, at a rate that falls to zero, and gives the file of the
    /// result. The run's own weights stay as they are, so it can go on afterwards.
    pub fn anneal(mut self, listener: Listener) -> Result<PathBuf> {
        let mut trainer = self.trainer.take().context("there is no checkpoint to anneal yet")?;
        let games = self.deep_games()?;
        trainer.learn(&games, 0, |share| {
            listener(Event::Working(Stage::Training, share));
            self.config.rate * ANNEALING_RATE_SHARE * (1.0 - share)
        });
        self.folder.save_annealed(&mut trainer, self.rounds_learnt)
    }

    fn deep_games(&self) -> Result<Vec<TrainingGame>> {
        let (nodes, mut games) = (self.config.nodes.deep, Vec::new());
        for round in (1..=self.rounds_learnt).rev().filter(|&it| self.folder.has_round(it)) {
            games.extend(self.folder.read_round(round)?.into_iter().filter(|it| it.nodes >= nodes));
            if games.len() >= MAX_ANNEALING_GAMES {
                games.truncate(MAX_ANNEALING_GAMES);
                break;
            }
        }
        ensure!(!games.is_empty(), "no game of the run has {nodes} nodes a move; give its --nodes");
        Ok(games)
    }

    fn plan(&self, weights: &Path, seed: u64) -> Result<Plan> {
        let Config { ref leagues, nodes, games, threads, .. } = self.config;
        let (engine, leagues) = (Engine::with_weights(weights)?, leagues.clone());
        Ok(Plan { engine, leagues, games, nodes, seed, shard: (0, 1), threads })
    }

    /// Fills the next round's file from a shard if one is waiting, and else by self-play.
    fn collect(&mut self, listener: Listener) -> Result<()> {
        let (started, number) = (Instant::now(), self.rounds_learnt + 1);
        let taken = &mut self.progress.shards;
        let imported = self.shards.take(taken, self.config.games as usize, listener)?;
        match &imported {
            Some((origin, games)) => self.folder.write_round(number, *origin, games)?,
            None => self.play(number, listener)?,
        }
        let samples = self.folder.read_round(number)?.iter().map(|it| it.samples() as u64).sum();
        self.progress.rounds.push(Round { samples, is_imported: imported.is_some(), losses: None });
        self.progress.spend(Stage::Playing, started.elapsed());
        self.folder.save(&self.progress)
    }

    fn play(&self, number: usize, listener: Listener) -> Result<()> {
        let mut plan = self.plan(&self.folder.weights(), 0)?;
        // Other runs, and shards with small seeds, then start from other openings.
        plan.seed = scramble(plan.origin(false).weights) ^ number as u64;
        let (writer, played) = (self.folder.writer(number, plan.origin(false))?, AtomicU64::new(0));
        selfplay::run(&plan, writer, |_| {
            let share = played.fetch_add(1, Relaxed) as f32 / plan.games as f32;
            listener(Event::Working(Stage::Playing, share));
        })
    }

    /// Trains on the newest round, mixed with earlier ones from the window.
    fn learn(&mut self, listener: Listener) -> Result<()> {
        let (started, number) = (Instant::now(), self.rounds_learnt + 1);
        let mut games = self.folder.read_round(number)?;
        let mut trainer = self.trainer.take().map_or_else(|| self.new_trainer(&games), Ok)?;
        // Without a checkpoint the last round is learnt again, and is then no longer unseen.
        self.progress.rounds[number - 1].losses.get_or_insert_with(|| {
            let loss = trainer.loss(&games[..games.len().div_ceil(MEASURED_SHARE)]);
            Losses { value: loss.value(), policy: loss.policy() }
        });

        let window = (number / WINDOW_SHARE).max(MIN_WINDOW).min(self.progress.window);
        let oldest = (number + 1).saturating_sub(window).max(1);
        let mut earlier = Vec::from_iter((oldest..number).filter(|&it| self.folder.has_round(it)));
        Random::new(number as u64).shuffle(&mut earlier);
        for &round in earlier.iter().take(self.config.epochs - 1) {
            games.extend(self.folder.read_round(round)?);
        }
        let rate = self.config.rate / (1.0 + self.progress.samples() as f32 / RATE_SAMPLES).sqrt();
        trainer.learn(&games, number as u64, |share| {
            listener(Event::Working(Stage::Training, share));
            rate
        });

        self.progress.spend(Stage::Training, started.elapsed());
        self.folder.save(&self.progress)?;
        self.folder.save_trainer(&mut trainer, number)?;
        self.folder.remove_rounds_before((number + 1).saturating_sub(self.progress.window))?;
        (self.trainer, self.rounds_learnt) = (Some(trainer), number);
        listener(Event::Learnt(&self.progress));
        Ok(())
    }

    fn new_trainer(&self, games: &[TrainingGame]) -> Result<Trainer> {
        Trainer::new(Start::From(&self.folder.read_weights()?), games, self.config.threads)
    }

    fn is_snapshot_due(&self) -> bool {
        let last = self.progress.snapshots.last().map_or(0, |snapshot| snapshot.round);
        self.rounds_learnt >= last + self.config.rounds_per_snapshot
    }

    fn take_snapshot(&mut self, listener: Listener) -> Result<()> {
        let (started, round) = (Instant::now(), self.rounds_learnt);
        let newest = Engine::with_weights(&self.folder.keep_snapshot(round)?)?;
        let plan = self.plan(&self.folder.start(), round as u64)?;
        let (elo, leagues) = rating::rate(&newest, plan, self.config.rating_games, listener)?;
        let samples = self.progress.rounds[..round].iter().map(|round| round.samples).sum();
        self.progress.snapshots.push(Snapshot { round, samples, elo, leagues });
        self.progress.spend(Stage::Rating, started.elapsed());
        self.folder.draw_curve(&curve::draw(&self.progress.snapshots))?;
        self.folder.save(&self.progress)?;
        self.progress.snapshots.last().into_iter().for_each(|it| listener(Event::Rated(it)));
        Ok(())
    }
}
