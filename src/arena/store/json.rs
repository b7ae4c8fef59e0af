//! The JSON of a match folder: its version, and how boards and times appear in it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::files;

/// Of every JSON file in the folder.
const VERSION: u32 = 1;
const MAX_FILE_MIB: u64 = 256;

pub fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let bytes = files::read(path, MAX_FILE_MIB)?;
    let read = || {
        let text = str::from_utf8(&bytes)?;
        // Our own files start so, which spares a second pass over each.
        if !text.starts_with(&format!("{{\"version\":{VERSION},")) {
            let Header { version } = serde_json::from_str(text)?;
            ensure!(version == VERSION, "it has format {version}, and not {VERSION}");
        }
        Ok(serde_json::from_str(text)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn to_json(content: &impl Serialize) -> anyhow::Result<String> {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u32,
        #[serde(flatten)]
        content: T,
    }
    Ok(serde_json::to_string(&Versioned { version: VERSION, content })? + "\n")
}

/// A square board as its side.
pub mod side {
    use super::*;
    use crate::Size;

    pub fn serialize<S: Serializer>(size: &Size, out: S) -> Result<S::Ok, S::Error> {
        size.width().serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Size, D::Error> {
        Size::square(usize::deserialize(input)?).map_err(Error::custom)
    }
}

/// A time as a whole number of microseconds, which survives being stored unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Micros(u64);

impl Micros {
    pub fn get(self) -> Duration {
        Duration::from_micros(self.0)
    }
}

impl From<Duration> for Micros {
    fn from(time: Duration) -> Self {
        Self(time.as_micros().try_into().unwrap_or(u64::MAX))
    }
}
