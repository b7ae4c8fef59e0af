//! How the library's types and times appear in the JSON of a match folder.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
