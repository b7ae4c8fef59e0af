//! The JSON of a match folder: its version, and how the library's types and times appear in it.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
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

/// A value as the text that it prints and parses.
pub mod text {
    use super::*;

    pub fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    pub fn deserialize<'de, T, D>(input: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(input)?.parse().map_err(Error::custom)
    }
}

/// The same for a value that is left out when there is none.
pub mod optional_text {
    use super::*;

    pub fn serialize<S: Serializer>(
        value: &Option<impl Display>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(out)
    }

    pub fn deserialize<'de, T, D>(input: D) -> Result<Option<T>, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        text::deserialize(input).map(Some)
    }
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
