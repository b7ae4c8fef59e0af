//! An engine in a zip, as it is handed in to Gomocup.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::{Rule, Size};

const MAX_UNPACKED_GIB: u128 = 4;
const MAX_FILES: usize = 100_000;

/// Dropping it removes the files.
pub struct Package {
    pub program: PathBuf,
    _folder: TempDir,
}

pub fn is_zip(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Package {
    pub fn unpack(zip: &Path, rule: Rule, size: Size) -> Result<Self> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
        ensure!(archive.len() <= MAX_FILES, "it has more than {MAX_FILES} files");
        let (mut names, mut bytes) = (Vec::new(), 0);
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            bytes += u128::from(file.size());
            names.extend(file.enclosed_name().filter(|_| file.is_file()));
        }
        ensure!(bytes <= MAX_UNPACKED_GIB << 30, "it holds more than {MAX_UNPACKED_GIB} GiB");
        let name = choose(&names, rule, size)?;
        let folder = TempDir::with_prefix("wuzi-")?;
        archive.extract(&folder)?;
        let program = std::path::absolute(folder.path().join(name))?;
        // A zip from Windows does not say which files may be run.
        #[cfg(unix)]
        std::fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(Self { program, _folder: folder })
    }

    pub fn needs_wine(&self) -> bool {
        let mut start = [0; 2];
        let read = File::open(&self.program).and_then(|mut file| file.read_exact(&mut start));
        !cfg!(windows) && read.is_ok() && start == *b"MZ"
    }
}

/// As Gomocup's judge chooses: at the root, by league, then 64 bits, then the first by name.
/// Unlike it, we go on to look in folders, and prefer a native program to one that needs wine.
fn choose(files: &[PathBuf], rule: Rule, size: Size) -> Result<&Path> {
    let rank = |file: &Path| {
        let name = file.file_name()?.to_str()?.to_ascii_uppercase();
        let is_native = cfg!(unix) && file.extension().is_none();
        let stem = name.strip_suffix(".EXE").or(is_native.then_some(&name))?;
        let fit = league_fit(stem.strip_prefix("PBRAIN")?, rule, size);
        let depth = file.components().count();
        Some((Reverse(depth), fit, is_native, name.contains("64"), Reverse(name)))
    };
    let programs = files.iter().filter_map(|file| Some((rank(file)?, file.as_path())));
    Ok(programs.max().context("it has no program named pbrain-*.exe")?.1)
}

/// Higher for a name that is more particular to this league, and `None` for another league's.
fn league_fit(stem: &str, rule: Rule, size: Size) -> Option<u8> {
    let stem = ["_64", "-64", "64"].iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(stem);
    let ending = stem.rsplit_once('_').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    let is_rule = |part| ["freestyle", "standard", "renju", "caro"].contains(&part);
    let is_side = |part| ["15", "20"].contains(&part);
    let has_rule = |part| rule.to_string().starts_with(part);
    let has_side = |part| size.width().to_string() == part;
    match ending.split('-').collect::<Vec<_>>()[..] {
        [rule, side] if is_rule(rule) && is_side(side) => {
            (has_rule(rule) && has_side(side)).then_some(3)
        }
        [rule] if is_rule(rule) => has_rule(rule).then_some(2),
        [side] if is_side(side) => has_side(side).then_some(1),
        _ => Some(0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(files: &str, rule: Rule, side: usize) -> Result<String> {
        let files: Vec<_> = files.split(' ').map(PathBuf::from).collect();
        Ok(choose(&files, rule, Size::square(side)?)?.display().to_string())
    }

    #[test]
    fn the_program_is_the_one_for_the_league() {
        let files = "pbrain-x.exe pbrain-x64.exe old/pbrain-y64.exe pbrain-x_20.exe pbrain-x.dll \
                     PBRAIN-X_RENJU.EXE pbrain-x_renju-15_64.exe pbrain-x_renju-15.exe setup.exe";
        let cases = [
            (Rule::Freestyle, 15, "pbrain-x64.exe"),
            (Rule::Freestyle, 20, "pbrain-x_20.exe"),
            (Rule::Renju, 20, "PBRAIN-X_RENJU.EXE"),
            (Rule::Renju, 15, "pbrain-x_renju-15_64.exe"),
        ];
        for (rule, side, program) in cases {
            assert_eq!(chosen(files, rule, side).unwrap(), program);
        }
    }

    #[test]
    fn the_rest_of_the_order_is_the_judges() {
        let cases = [
            ("pbrain-b.exe PBRAIN-C.EXE pbrain-a.exe", "pbrain-a.exe"),
            ("old/pbrain-x_standard.exe pbrain-x.exe", "pbrain-x.exe"),
            ("pbrain-x_renju.exe pbrain-x_20_64.exe pbrain-x_caro.exe", "pbrain-x_20_64.exe"),
            ("pbrain-x_fast-15.exe pbrain-x64.exe", "pbrain-x64.exe"),
            ("setup.exe pbrainx.exe", "pbrainx.exe"),
        ];
        for (files, program) in cases {
            assert_eq!(chosen(files, Rule::Standard, 15).unwrap(), program);
        }
        assert!(chosen("x.exe", Rule::Standard, 15).is_err());
    }
}
