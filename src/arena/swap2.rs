//! The Swap2 opening, in which the engines place the first stones and choose their colours.

use super::game::{Table, Upset};
use super::record::{Cause, Thought};
use super::seat::Halt;
use crate::Colour;

/// The engine in black's seat opens. Afterwards each sits at the colour that it is to play.
pub fn negotiate(table: &mut Table) -> Result<(), Upset> {
    step(table, Colour::Black, &[3])?;
    // Whoever has the choice sits at white: it stays by playing one stone, and leaves by SWAP.
    let mut stones = step(table, Colour::White, &[0, 1, 2])?;
    if stones == 2 {
        table.seats.swap(0, 1);
        stones = step(table, Colour::White, &[0, 1])?;
    }
    if stones == 0 {
        table.seats.swap(0, 1);
    }
    Ok(())
}

/// Plays one engine's answer, and returns its number of stones, which must be an allowed one.
/// Six stones can make neither a five nor a foul.
fn step(table: &mut Table, seat: Colour, allowed: &[usize]) -> Result<usize, Upset> {
    let mut answer = || {
        let (places, thought) = table.seats[seat].ask_swap2(table.game.position())?;
        if !allowed.contains(&places.len()) {
            let (given, before) = (places.len(), table.game.position().moves().len());
            let detail = format!("Swap2 does not allow {given} more stones after {before}");
            return Err(Halt::forfeit(Cause::Illegal, detail));
        }
        // An evaluation is left out, as it belongs to neither colour yet.
        let mut time = thought.time;
        for &place in &places {
            let time = std::mem::take(&mut time);
            table.put_stone(place, Thought { time, ..Thought::default() })?;
        }
        Ok(places.len())
    };
    answer().map_err(|halt| (seat, halt))
}
