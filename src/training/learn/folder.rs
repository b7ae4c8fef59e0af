//! The files of a run. `docs/training.md` lists them.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::progress::Progress;
use crate::engine::eval::nnue::{NetworkWeights, file};
use crate::files;
use crate::training::dataset::{
    Contents, Origin, Reader, TrainingGame, Writer, files_in, scan, to_bytes,
};
use crate::training::trainer::nnue::{MAX_CHECKPOINT_MIB, MAX_FILE_MIB, Trainer};

const PROGRESS: &str = "progress.json";
const START: &str = "start.bin";
const WEIGHTS: &str = "weights.bin";
const CHECKPOINT: &str = "checkpoint";
const CURVE: &str = "curve.svg";
const ROUNDS: &str = "rounds";
const SNAPSHOTS: &str = "snapshots";
const SHARDS: &str = "shards";
/// A new run starts from this file, if the folder has one.
const BEST: &str = "best.bin";

/// Enough for years of rounds.
const MAX_PROGRESS_MIB: u64 = 256;

pub(super) struct Folder {
    path: PathBuf,
    /// Keeps other runs out.
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path, from: Option<&Path>) -> Result<(Self, Progress)> {
        let open = || {
            let from = from.map(read_network).transpose()?;
            ensure!(!path.is_file(), "it is a file, and a run needs a folder");
            fs::create_dir_all(path)?;
            let lock = File::options().create(true).append(true).open(path.join("lock"))?;
            let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
            ensure!(!is_taken, "another run is using it");
            let folder = Self { path: path.into(), _lock: lock };
            let progress = folder.load_progress()?;
            folder.prepare(from)?;
            anyhow::Ok((folder, progress))
        };
        open().with_context(|| format!("cannot learn in {}", path.display()))
    }

    fn load_progress(&self) -> Result<Progress> {
        let path = self.path.join(PROGRESS);
        if path.exists() {
            let json = files::read(&path, MAX_PROGRESS_MIB)?;
            return Progress::read(&json).with_context(|| format!("cannot read {PROGRESS}"));
        }
        for name in [START, WEIGHTS, CHECKPOINT, CURVE, ROUNDS, SNAPSHOTS] {
            let is_free = !self.path.join(name).exists();
            ensure!(
                is_free,
                "it has no {PROGRESS}, and a new run would overwrite its {name}; name another folder"
            );
        }
        let progress = Progress::new();
        self.save(&progress)?;
        Ok(progress)
    }

    /// Makes all that a new run lacks, and clears away what a killed one left.
    fn prepare(&self, from: Option<Vec<u8>>) -> Result<()> {
        for name in ["", ROUNDS, SNAPSHOTS] {
            fs::create_dir_all(self.path.join(name))?;
            files::remove_drafts(&self.path.join(name))?;
        }
        fs::create_dir_all(self.shards())?;
        let (start, best) = (self.start(), self.path.join(BEST));
        match from {
            Some(from) if start.exists() => {
                ensure!(from == read_network(&start)?, "its run began from other weights");
            }
            _ if start.exists() => {}
            Some(from) => files::write(&start, from)?,
            None if best.exists() => files::write(&start, read_network(&best)?)?,
            None => files::write(&start, file::BUILT_IN)?,
        }
        if !self.weights().exists() {
            files::write(&self.weights(), read_network(&start)?)?;
        }
        Ok(())
    }

    pub fn start(&self) -> PathBuf {
        self.path.join(START)
    }

    pub fn weights(&self) -> PathBuf {
        self.path.join(WEIGHTS)
    }

    pub fn shards(&self) -> PathBuf {
        self.path.join(SHARDS)
    }

    pub fn read_weights(&self) -> Result<Vec<u8>> {
        read_network(&self.weights())
    }

    pub fn save(&self, progress: &Progress) -> Result<()> {
        files::write(&self.path.join(PROGRESS), serde_json::to_vec_pretty(progress)?)
    }

    /// The trainer, and the number of rounds that it has learnt from.
    pub fn resume(&self, progress: &Progress, threads: usize) -> Result<Option<(Trainer, usize)>> {
        let path = self.path.join(CHECKPOINT);
        let resume = || {
            let (trainer, [rounds, _]) =
                Trainer::resume(&files::read(&path, MAX_CHECKPOINT_MIB)?, threads)?;
            let rounds = rounds as usize;
            let is_ours = (rounds..=rounds + 1).contains(&progress.rounds.len());
            ensure!(is_ours, "it does not belong to {PROGRESS}");
            Ok((trainer, rounds))
        };
        let advice = || format!("cannot use {}; delete it to go on from {WEIGHTS}", path.display());
        let mut resumed = path.exists().then(resume).transpose().with_context(advice)?;
        if let Some((trainer, _)) = &mut resumed {
            // A kill may have come between the two files.
            files::write(&self.weights(), trainer.average_weights())?;
        }
        Ok(resumed)
    }

    pub fn save_trainer(&self, trainer: &mut Trainer, rounds: usize) -> Result<()> {
        files::write(&self.path.join(CHECKPOINT), trainer.checkpoint([rounds as u64, 0]))?;
        files::write(&self.weights(), trainer.average_weights())
    }

    pub fn save_annealed(&self, trainer: &mut Trainer, rounds: usize) -> Result<PathBuf> {
        self.write_snapshot(&format!("{rounds:06}-annealed.bin"), trainer.final_weights())
    }

    pub fn keep_snapshot(&self, round: usize) -> Result<PathBuf> {
        self.write_snapshot(&format!("{round:06}.bin"), self.read_weights()?)
    }

    fn write_snapshot(&self, name: &str, weights: Vec<u8>) -> Result<PathBuf> {
        let path = self.path.join(SNAPSHOTS).join(name);
        files::write(&path, weights)?;
        Ok(path)
    }

    pub fn draw_curve(&self, svg: &str) -> Result<()> {
        files::write(&self.path.join(CURVE), svg)
    }

    fn round(&self, number: usize) -> PathBuf {
        self.path.join(ROUNDS).join(format!("{number:06}.lessons"))
    }

    pub fn has_round(&self, number: usize) -> bool {
        self.round(number).exists()
    }

    /// Goes on with a round, or begins it again if its games were played with other settings.
    pub fn writer(&self, number: usize, origin: Origin) -> Result<Writer> {
        let path = self.round(number);
        let begun = File::open(&path).ok().and_then(|file| Reader::new(file).ok());
        if begun.is_some_and(|reader| reader.contents != Contents::Samples(origin)) {
            fs::remove_file(&path)?;
        }
        Writer::open(&path, origin)
    }

    pub fn write_round(&self, number: usize, origin: Origin, games: &[TrainingGame]) -> Result<()> {
        files::write(&self.round(number), to_bytes(origin, games))
    }

    /// In the order of their seeds, since that of the file depends on the threads.
    pub fn read_round(&self, number: usize) -> Result<Vec<TrainingGame>> {
        let (path, mut games) = (self.round(number), Vec::new());
        let mut read = || scan(File::open(&path)?, |game, _| games.push(game));
        read().with_context(|| format!("cannot read {}", path.display()))?;
        games.sort_by_key(|game| game.seed);
        Ok(games)
    }

    pub fn remove_rounds_before(&self, oldest: usize) -> Result<()> {
        for path in files_in(&self.path.join(ROUNDS))? {
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            if number.is_some_and(|number| number < oldest && path == self.round(number)) {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(())
    }
}

fn read_network(path: &Path) -> Result<Vec<u8>> {
    let file = files::read(path, MAX_FILE_MIB)?;
    NetworkWeights::read(&file).with_context(|| format!("cannot use {}", path.display()))?;
    Ok(file)
}
