//! Reading files in bounded memory, and writing them whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile};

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
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = draft(path, contents.as_ref()).and_then(|draft| Ok(draft.persist(path)?));
    written.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write()`], but fails if the file exists.
pub fn write_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written =
        draft(path, contents.as_ref()).and_then(|draft| Ok(draft.persist_noclobber(path)?));
    written.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the file's folder and tries it, so that long work is not lost for want of a place.
pub fn prepare_to_write(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    let tried = fs::create_dir_all(folder_of(path)).and_then(|()| draft(path, &[]));
    tried.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// A temporary file beside `path`. It is opened here to get a plain file's permissions.
fn draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft =
        Builder::new().suffix(".part").make_in(folder_of(path), |name| File::create_new(name))?;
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
