//! Working through the entries of a collection on all cores.

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::progress_bar;

/// The result of `work` for each entry, in order.
pub fn run<T: Sync, R: Send>(
    entries: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Send + Sync,
) -> Result<Vec<R>> {
    let bar = progress_bar::new(entries.len());
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    // One at a time, since a hard entry takes a thousand times as long as an easy one.
    let results = entries.par_iter().with_max_len(1).map(work).inspect(|_| bar.inc(1));
    Ok(pool.install(|| results.collect()))
}
