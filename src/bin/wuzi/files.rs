//! Reading files in bounded memory, and writing them whole.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Reads a file of up to this many MiB.
pub fn read(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let (mut bytes, max_bytes) = (Vec::new(), max_mib << 20);
    File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let fits = bytes.len() as u64 <= max_bytes;
    ensure!(fits, "{} is larger than the limit of {max_mib} MiB", path.display());
    Ok(bytes)
}

/// Writes a file whole or not at all, so that a kill or a full disk leaves the old one intact.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let draft = draft_of(path);
    let written = File::create_new(&draft).and_then(|mut file| {
        file.write_all(contents.as_ref())?;
        file.sync_all()
    });
    let result = written.and_then(|()| fs::rename(&draft, path));
    if result.is_err() {
        let _ = fs::remove_file(&draft);
    }
    result.with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the file's folder and tries it, so that long work is not lost for want of a place.
pub fn prepare_to_write(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    let draft = draft_of(path);
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| fs::write(&draft, []))
        .and_then(|()| fs::remove_file(&draft))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Machines that share a folder can share process ids too, so the name is random.
fn draft_of(path: &Path) -> PathBuf {
    path.with_extension(format!("{:x}.part", RandomState::new().hash_one(path)))
}
