//! The openings that a match plays, in their order.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::store::conditions::Conditions;
use super::store::sets::openings;
use super::store::stored_match;
use crate::random::Random;
use crate::record::moves;
use crate::{Position, Rows};

#[derive(Clone, Copy)]
pub enum OpeningSource<'a> {
    BuiltIn,
    /// With the rows by which errors name the points of a record.
    File(&'a Path, Rows),
    EmptyBoard,
}

/// Gives the conditions their openings, shuffled by their seed.
///
/// A match that has begun in the folder keeps its own where only a release can have changed them.
pub fn set_openings(
    conditions: &mut Conditions,
    source: OpeningSource,
    folder: Option<&Path>,
) -> Result<()> {
    let Conditions { rule, size, seed, .. } = *conditions;
    let positions = match source {
        OpeningSource::BuiltIn => openings::built_in(rule, size)?,
        OpeningSource::File(path, rows) => openings::read(path, rule, size, rows)?,
        OpeningSource::EmptyBoard => vec![Position::new(rule, size)],
    };
    conditions.openings = positions.iter().map(|it| moves::to_pos(it.moves())).collect();
    if let Some(seed) = seed {
        Random::new(seed).shuffle(&mut conditions.openings);
    }

    // Opening the folder reports any damage.
    let begun = folder.and_then(|path| stored_match::read_conditions(path).ok());
    let keeps = |begun: &Conditions| {
        let [stored, listed] =
            [begun, conditions].map(|it| it.openings.iter().collect::<HashSet<_>>());
        match source {
            OpeningSource::EmptyBoard => false,
            // Some folders have a shuffled order without its seed.
            _ if stored == listed => begun.seed.is_none() && seed.is_some(),
            // The built-in set changes with the network.
            OpeningSource::BuiltIn => begun.openings != [""],
            OpeningSource::File(..) => false,
        }
    };
    let draw_after = conditions.referee.draw_after;
    let longest = positions.iter().map(|it| it.moves().len()).max().unwrap_or(0);
    if let Some(begun) = begun.filter(keeps) {
        (conditions.seed, conditions.openings) = (begun.seed, begun.openings);
    } else if longest >= draw_after {
        bail!(
            "a draw at {draw_after} stones leaves no move after an opening of {longest}: \
             raise --draw-after"
        );
    }
    Ok(())
}
