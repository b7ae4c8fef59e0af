//! Finding an engine's program, starting it, and noticing when it changes.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use xxhash_rust::xxh3::Xxh3Default;

use super::child::Process;
use super::package::{self, Package};
use super::transcript::SharedTranscript;
use crate::{Rule, Size};

pub struct Launcher {
    /// The command line, for messages.
    given: String,
    program: PathBuf,
    arguments: Vec<OsString>,
    dir: Option<PathBuf>,
    _package: Option<Package>,
    /// The program, and what it runs in turn, as in `python3 brain.py`.
    files: Vec<PathBuf>,
    /// Reading the files for every game would be slow.
    latest_digest: Mutex<Option<(Vec<Stamp>, String)>>,
}

/// A file's length and time of change.
type Stamp = (u64, SystemTime);

impl Launcher {
    /// A program is looked for in `dir`, in the current directory, and then on the `PATH`.
    pub fn new(words: &[String], dir: Option<&Path>, rule: Rule, size: Size) -> Result<Self> {
        let (name, arguments) = words.split_first().context("the command is empty")?;
        if let Some(dir) = dir {
            ensure!(
                dir.is_dir(),
                "cannot run {name} in {}: there is no such folder",
                dir.display()
            );
        }
        let (home, here) = (dir.unwrap_or(Path::new(".")), Path::new("."));
        let local = find(name, [home.into(), here.into()]);
        let on_path = || find(name, env::split_paths(&env::var_os("PATH")?));
        let scripts = arguments.iter().filter(|word| is_engine_file(word));
        let scripts = scripts.filter_map(|word| find(word, [home.into()]));
        let launcher = Self {
            given: shell_words::join(words),
            files: local.clone().or_else(on_path).into_iter().chain(scripts).collect(),
            program: local.clone().unwrap_or(name.into()),
            arguments: arguments.iter().map(OsString::from).collect(),
            dir: dir.map(PathBuf::from),
            _package: None,
            latest_digest: Mutex::default(),
        };
        let Some(zip) = local.filter(|file| package::is_zip(file)) else { return Ok(launcher) };
        let package = Package::unpack(&zip, rule, size);
        Ok(launcher.with_package(package.with_context(|| format!("cannot unpack {name}"))?))
    }

    /// As at Gomocup, the program runs among its own files.
    fn with_package(mut self, package: Package) -> Self {
        self.program = package.program.clone();
        self.files = vec![package.program.clone()];
        self.dir = self.dir.or(package.program.parent().map(PathBuf::from));
        if package.needs_wine() {
            self.arguments.insert(0, std::mem::replace(&mut self.program, "wine".into()).into());
        }
        Self { _package: Some(package), ..self }
    }

    pub(crate) fn launch(&self, transcript: SharedTranscript) -> Result<Process> {
        let mut command = Command::new(&self.program);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        let process = Process::launch(command.args(&self.arguments), transcript);
        let explain = |error: io::Error| match error.kind() {
            ErrorKind::NotFound if !self.program.is_file() => {
                anyhow!("there is no program {:?}", self.program)
            }
            ErrorKind::NotFound => anyhow!("its interpreter or loader is missing"),
            _ => error.into(),
        };
        process.map_err(explain).with_context(|| format!("cannot launch {}", self.given))
    }

    /// The XXH3 of the engine's files as they are now, if they can be read.
    pub fn digest(&self) -> Option<String> {
        let stamp =
            |file| fs::metadata(file).and_then(|facts| Ok((facts.len(), facts.modified()?)));
        let stamps: Vec<_> = self.files.iter().map(stamp).collect::<Result<_, _>>().ok()?;
        let mut latest = self.latest_digest.lock().ok()?;
        if !stamps.is_empty() && latest.as_ref().is_none_or(|(known, _)| *known != stamps) {
            let mut hasher = Xxh3Default::new();
            for file in &self.files {
                io::copy(&mut File::open(file).ok()?, &mut hasher).ok()?;
            }
            *latest = Some((stamps, format!("{:016x}", hasher.digest())));
        }
        latest.as_ref().map(|(_, digest)| digest.clone())
    }
}

/// Whether this word of a command names an engine that another program runs.
pub fn is_engine_file(word: &str) -> bool {
    let name = Path::new(word).file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("pbrain-")
        || [".py", ".js", ".sh", ".jar", ".exe"].iter().any(|end| name.ends_with(end))
}

/// The file of this name in the first of these folders that has one.
fn find(name: &str, folders: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    let spellings =
        |folder: PathBuf| ["", EXE_SUFFIX].map(|end| folder.join(format!("{name}{end}")));
    path::absolute(folders.into_iter().flat_map(spellings).find(|file| file.is_file())?).ok()
}
