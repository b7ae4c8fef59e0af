//! Many files of lessons, read a shelf at a time so that their size is not bound by memory.

use std::fs::{self, File};
use std::io::{BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::super::Loss;
use super::Study;
use super::file::{Contents, scan, sequel};
use crate::random::{Random, scramble};

const EXTENSIONS: [&str; 2] = ["lessons", "games"];
/// Neighbouring studies are read together, in volumes of this many.
const VOLUME: usize = 32;
/// The volumes that are in memory at once: about a million lessons.
const SHELF: usize = 512;

#[derive(Clone, Copy)]
pub(in crate::training) struct Volume {
    file: usize,
    start: u64,
    studies: usize,
}

#[derive(Default)]
pub struct Library {
    files: Vec<(PathBuf, Contents)>,
    volumes: Vec<Volume>,
    pub games: u64,
    pub lessons: u64,
    held_out_lessons: u64,
    /// Tells this library from others, wherever its files lie.
    pub(in crate::training) digest: u64,
}

impl Library {
    /// Checks these files, and the `.lessons` and `.games` files of these folders.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut library = Self::default();
        for path in paths {
            library.add(path)?;
        }
        ensure!(library.lessons > library.held_out_lessons, "there are no games to learn from");
        Ok(library)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let cannot_read = || format!("cannot read {}", path.display());
        if !path.is_dir() {
            return self.add_file(path).with_context(cannot_read);
        }
        let entries = fs::read_dir(path).with_context(cannot_read)?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        let is_known = |found: &std::ffi::OsStr| {
            EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known))
        };
        files.retain(|file| file.extension().is_some_and(is_known));
        files.sort();
        files.iter().try_for_each(|file| self.add(file))
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        if self.files.iter().any(|(known, _)| known == path) {
            return Ok(());
        }
        let file = self.files.len();
        let (contents, _) = scan(File::open(path)?, |study, start| {
            match self.volumes.last_mut() {
                Some(volume) if volume.file == file && volume.studies < VOLUME => {
                    volume.studies += 1
                }
                _ => self.volumes.push(Volume { file, start, studies: 1 }),
            }
            let lessons = study.lessons() as u64;
            self.games += 1;
            self.lessons += lessons;
            self.held_out_lessons += if study.is_held_out() { lessons } else { 0 };
            self.digest = scramble(self.digest ^ study.seed) ^ start;
        })?;
        self.files.push((path.into(), contents));
        if contents == Contents::Games && sequel(path).exists() {
            self.add(&sequel(path))?;
        }
        Ok(())
    }

    /// All the volumes, dealt at random onto shelves of about equal size.
    pub(in crate::training) fn shelves(&self, random: &mut Random) -> Vec<Vec<Volume>> {
        let mut volumes = self.volumes.clone();
        random.shuffle(&mut volumes);
        let shelves = volumes.len().div_ceil(SHELF);
        volumes.chunks(volumes.len().div_ceil(shelves)).map(Vec::from).collect()
    }

    /// The `loss` over all the held-out studies.
    pub(in crate::training) fn check(
        &self,
        mut loss: impl FnMut(&[Study]) -> Loss,
    ) -> Result<Loss> {
        let mut shelves = self.volumes.chunks(SHELF);
        shelves.try_fold(Loss::default(), |sum, shelf| Ok(sum.merge(loss(&self.read(shelf)?.1))))
    }

    /// The studies to learn from, and those that are held out.
    pub(in crate::training) fn read(&self, shelf: &[Volume]) -> Result<(Vec<Study>, Vec<Study>)> {
        let (mut studies, mut bytes) = (Vec::new(), Vec::new());
        for volume in shelf {
            let (path, contents) = &self.files[volume.file];
            let mut read = || {
                let mut file = BufReader::new(File::open(path)?);
                file.seek(SeekFrom::Start(volume.start))?;
                for _ in 0..volume.studies {
                    studies.push(contents.next(&mut file, &mut bytes)?.context("it has shrunk")?);
                }
                anyhow::Ok(())
            };
            read().with_context(|| format!("cannot read {} again", path.display()))?;
        }
        Ok(studies.into_iter().partition(|study| !study.is_held_out()))
    }
}
