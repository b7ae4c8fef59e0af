//! Reading files in bounded memory, and writing them whole.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile};

const DRAFT_PREFIX: &str = ".wuzi-";
const DRAFT_SUFFIX: &str = ".part";

/// Reads a file of up to this many MiB.
pub fn read(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let length = file.metadata().map_or(0, |facts| facts.len());
    check_length(length, &name, max_mib)?;
    // With room for all of it, a file takes one read and not a dozen.
    fill(Vec::with_capacity(length as usize + 1), file, &name, max_mib)
}

/// Reads up to this many MiB from something whose length is not known, such as a pipe.
pub fn read_stream(stream: impl Read, name: &str, max_mib: u64) -> Result<Vec<u8>> {
    fill(Vec::new(), stream, name, max_mib)
}

fn fill(mut bytes: Vec<u8>, stream: impl Read, name: &str, max_mib: u64) -> Result<Vec<u8>> {
    let length = stream.take((max_mib << 20) + 1).read_to_end(&mut bytes);
    check_length(length.with_context(|| format!("cannot read {name}"))? as u64, name, max_mib)?;
    Ok(bytes)
}

pub(crate) fn check_length(length: u64, name: &str, max_mib: u64) -> Result<()> {
    ensure!(length <= max_mib << 20, "{name} is larger than the limit of {max_mib} MiB");
    Ok(())
}

/// Writes a file whole or not at all, so that a kill or a full disk leaves the old one intact.
/// A symbolic link is followed, and a file that is replaced keeps its permissions.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device must not be replaced by a file.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let target = follow_links(path);
    Ok(draft(&target, contents, old.map(|old| old.permissions()))?.persist(&target).map(drop)?)
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS).last().unwrap_or_default()
}

/// As [`write()`], but fails if the file exists.
pub fn write_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written =
        draft(path, contents.as_ref(), None).and_then(|draft| Ok(draft.persist_noclobber(path)?));
    written.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the file's folder and tries it, so that long work is not lost for want of a place.
pub fn prepare_to_write(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    let target = follow_links(path);
    let tried = fs::create_dir_all(folder_of(&target)).and_then(|()| draft(&target, &[], None));
    tried.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Removes the temporary files that killed writes left in a folder, which no one may be writing to.
pub fn remove_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if entry.file_name().to_str().is_some_and(is_draft) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// A temporary file beside `path`. It is opened here to get a plain file's permissions.
fn draft(path: &Path, contents: &[u8], mode: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut draft = (Builder::new().prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX))
        .make_in(folder_of(path), |name| File::create_new(name))?;
    mode.map_or(Ok(()), |mode| draft.as_file().set_permissions(mode))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_beyond_the_limit_is_refused_and_not_cut_short() {
        let read = |length| read_stream(std::io::repeat(b' ').take(length), "the input", 1);
        assert_eq!(read(1 << 20).unwrap().len(), 1 << 20);
        let error = read((1 << 20) + 1).unwrap_err();
        assert_eq!(error.to_string(), "the input is larger than the limit of 1 MiB");
    }
}
