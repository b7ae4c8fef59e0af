//! A rule on a square board.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::game::{Rule, Size};

/// Written as in `freestyle20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct League {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
}

impl League {
    /// As files store it: the rule as in `INFO rule`, and the board's side.
    pub(crate) fn code(self) -> [u8; 2] {
        [self.rule.code(), self.size.width() as u8]
    }

    pub(crate) fn from_code([rule, side]: [u8; 2]) -> Result<Self> {
        let rule = Rule::from_code(rule).context("its rule is unknown")?;
        Ok(Self { rule, size: Size::square(side.into())? })
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rule, self.size.width()))
    }
}

impl FromStr for League {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rule, side) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let side = side
            .parse()
            .ok()
            .with_context(|| format!("{text:?} is not a league such as renju15"))?;
        Ok(Self { rule: rule.parse()?, size: Size::square(side)? })
    }
}
