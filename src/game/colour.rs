//! The two sides, and what can stand on a point.

use std::fmt;
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use anyhow::{Context, Error, Result};

/// A side. `!colour` is its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Colour {
    /// Black, then white.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][*self])
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |colour: &Self| colour.to_string().eq_ignore_ascii_case(text);
        Self::BOTH.into_iter().find(named).context("expected black or white")
    }
}

impl<T> Index<Colour> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, colour: Colour) -> &T {
        &self[colour as usize]
    }
}

impl<T> IndexMut<Colour> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self[colour as usize]
    }
}

/// What occupies a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// A stone in play.
    Live(Colour),
    /// A spent stone of a continuous game. Like the edge, it joins no line and is no block in caro.
    Dead,
}
