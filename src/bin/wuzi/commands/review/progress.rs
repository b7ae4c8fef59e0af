//! Keeping each finished review of a collection, so that a later run need not repeat it.
//!
//! A review is one JSON file, named by a digest of all that it depends on. Its `wuzi_review` is the
//! version of the format. One that cannot be read is made again, so any may be deleted.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use wuzi::record::{NodeId, Record};
use wuzi::review::Review;
use wuzi::web::api::StoredReview;
use wuzi::{Engine, Limits, files};
use xxhash_rust::xxh3::xxh3_128;

use crate::commands::arguments;
use crate::commands::source::note;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct File {
    wuzi_review: u32,
    review: StoredReview,
}

pub struct Progress {
    folder: PathBuf,
    /// Whether what is there is only replaced.
    is_fresh: bool,
    complained: Once,
}

/// The place for one review.
pub struct Slot<'a> {
    progress: &'a Progress,
    path: PathBuf,
    game: (&'a Record, &'a [NodeId]),
    from: Option<usize>,
    draw_after: Option<usize>,
}

impl Progress {
    pub fn open(folder: Option<&Path>, is_fresh: bool) -> Result<Self> {
        let usual = || Some(arguments::data_folder()?.join("reviews"));
        let folder = folder.map(PathBuf::from).or_else(usual);
        let folder = folder.context("you have no data folder, so name one with --progress")?;
        Ok(Self { folder, is_fresh, complained: Once::new() })
    }

    /// A game keeps its slot when its file, its names or its comments change.
    pub fn slot<'a>(
        &'a self,
        game @ (record, line): (&'a Record, &'a [NodeId]),
        from: Option<usize>,
        limits: &Limits,
    ) -> Slot<'a> {
        let (header, draw_after) = (&record.header, limits.draw_after.or(record.header.draw_after));
        let node = |&node: &NodeId| {
            (record.played(node), &record.notes(node).setup, record.notes(node).mover)
        };
        let facts = (
            (env!("CARGO_PKG_VERSION"), Engine::new().weights_checksum()),
            (limits.turn_time, limits.nodes),
            (header.playing_rule().ok(), header.size, draw_after),
            (
                from,
                record.extract(line).opening_moves(),
                header.opening_rule,
                &header.opening_actions,
            ),
            Vec::from_iter(line.iter().map(node)),
        );
        let name = format!("{:032x}.json", xxh3_128(format!("{facts:?}").as_bytes()));
        Slot { progress: self, path: self.folder.join(name), game, from, draw_after }
    }
}

impl Slot<'_> {
    pub fn read(&self) -> Option<Review> {
        let bytes = fs::read(&self.path).ok().filter(|_| !self.progress.is_fresh)?;
        let file =
            serde_json::from_slice(&bytes).ok().filter(|it: &File| it.wuzi_review == VERSION)?;
        file.review.restore(self.game, self.from, self.draw_after).ok().filter(Review::is_complete)
    }

    /// A failure costs no review, and is reported once.
    pub fn write(&self, review: &Review) {
        let write = || {
            let folder = &self.progress.folder;
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            let file = File { wuzi_review: VERSION, review: StoredReview::of(review) };
            files::write(&self.path, serde_json::to_vec(&file)?)
        };
        if let Err(error) = write() {
            let complain = || note(&format!("this review will not resume: {error:#}"));
            self.progress.complained.call_once(complain);
        }
    }
}
