//! Resetting dead units, which the inherited weights never switch on. No gradient reaches those,
//! so training alone would leave them dead for ever.

use super::features::Features;
use super::forward::{Hidden, forward};
use super::points::{INPUTS, PointInputs};
use super::row::Row;
use super::start::InitialWeights;
use super::tape::{Tape, Variable};
use crate::engine::eval::nnue::layout::*;
use crate::random::Random;

/// A unit is dead if it is on in less than this share of positions.
const DEAD: f32 = 0.01;
/// A head that has met fewer positions than this is left as it is.
const MIN_POSITIONS: f32 = 500.0;
/// A reset unit starts as this constant, which is read with weights of up to `SPREAD`.
const BIAS: f32 = 0.125;
const SPREAD: f32 = 0.03;

/// How often each unit of a row was on.
#[derive(Clone, Copy, Default)]
struct Activity {
    on: Row,
    positions: f32,
}

impl Activity {
    /// A unit is on if it is in any of these variables.
    fn count(&mut self, tape: &Tape, variables: &[Variable]) {
        let sum =
            variables.iter().fold(Row::default(), |sum, &variable| sum + tape.value(variable));
        self.on += sum.map(|value| f32::from(value > 0.0));
        self.positions += 1.0;
    }

    fn is_dead(&self, unit: usize) -> bool {
        self.positions >= MIN_POSITIONS && self.on.0[unit] < DEAD * self.positions
    }

    fn dead_units(self) -> impl Iterator<Item = usize> {
        (0..WIDTH).filter(move |&unit| self.is_dead(unit))
    }
}

#[derive(Clone, Copy, Default)]
struct HeadActivity {
    channels: Activity,
    regions: Activity,
    first: [Activity; FIRST_LAYER.parts],
    second: Activity,
}

/// Resets the units that are dead in these sequences. The outputs hardly change.
pub(super) fn reset(initial: &mut InitialWeights, sequences: impl Iterator<Item = Vec<Features>>) {
    let heads = measure_activity(initial, sequences);
    // All heads share the points, so one rule's samples cannot show that a channel is dead.
    let is_dead = |&channel: &usize| heads.iter().all(|head| head.channels.is_dead(channel));
    let channels = Vec::from_iter((0..WIDTH).filter(is_dead));
    for (rows, activity) in initial.rows[HEAD_ROWS..].chunks_mut(HEAD_LENGTH).zip(heads) {
        let mut head = Head { rows };
        for unit in activity.second.dead_units() {
            head.reset_second(unit);
        }
        for (part, activity) in activity.first.into_iter().enumerate() {
            for unit in activity.dead_units() {
                head.make_constant(FIRST_LAYER, part, unit);
                head.connect(SECOND_LAYER, part * WIDTH + unit);
            }
        }
        for unit in activity.regions.dead_units() {
            head.make_constant(REGION, 0, unit);
            head.connect(FIRST_LAYER, 2 * WIDTH + THREAT_INPUTS + unit);
            head.connect(BLOCK_POLICY, unit);
        }
        channels.iter().for_each(|&channel| head.forget_channel(channel));
    }
    for channel in channels {
        initial.rows[..HEAD_ROWS].iter_mut().for_each(|row| row.0[channel] = 0.0);
        initial.new_channels.0[channel] = 1.0;
    }
}

fn measure_activity(
    initial: &InitialWeights,
    sequences: impl Iterator<Item = Vec<Features>>,
) -> [HeadActivity; HEADS] {
    let mut heads = [HeadActivity::default(); HEADS];
    let (mut tape, mut points) = (Tape::new(&initial.rows, INPUTS), PointInputs::new());
    let mut gradients = initial.rows.clone();
    for positions in sequences {
        for features in &positions {
            points.follow(&mut tape, features, &mut gradients);
            let Hidden { sums, regions, first, second } = forward(&mut tape, features);
            let head = &mut heads[features.head];
            head.channels.count(&tape, &sums);
            head.regions.count(&tape, &regions);
            for (activity, (variable, _)) in head.first.iter_mut().zip(first) {
                activity.count(&tape, &[variable]);
            }
            head.second.count(&tape, &[second]);
        }
        points.clear(&mut tape, &mut gradients);
    }
    heads
}

struct Head<'a> {
    rows: &'a mut [Row],
}

impl Head<'_> {
    fn reset_second(&mut self, unit: usize) {
        self.make_constant(SECOND_LAYER, 0, unit);
        self.connect(BASE_POLICY, unit);
        self.connect(LINE_POLICY, unit);
        for row in OUTPUT_ROWS..OUTPUT_ROWS + 2 {
            self.rows[row].0[unit] = faint(row).0[unit];
        }
    }

    /// Makes the head blind to one channel of the points.
    fn forget_channel(&mut self, channel: usize) {
        for side in 0..2 {
            self.connect(FIRST_LAYER, side * WIDTH + channel);
            self.clear(BASE_POLICY, side, channel);
            self.connect(REGION, side * WIDTH + channel);
            self.clear(BLOCK_POLICY, side, channel);
            self.clear(LINE_POLICY, side, channel);
            self.rows[LINE_POLICY.bias(side)].0[channel] = 1.0;
            self.rows[GATES..].iter_mut().for_each(|gate| gate.0[channel] = 0.0);
        }
    }

    fn clear(&mut self, layer: Layer, part: usize, unit: usize) {
        self.rows[layer.part(part)..=layer.bias(part)].iter_mut().for_each(|row| row.0[unit] = 0.0);
    }

    fn make_constant(&mut self, layer: Layer, part: usize, unit: usize) {
        self.clear(layer, part, unit);
        self.rows[layer.bias(part)].0[unit] = BIAS;
    }

    /// Gives one input faint weights, through which a gradient can reach it.
    fn connect(&mut self, layer: Layer, input: usize) {
        for part in 0..layer.parts {
            let row = layer.part(part) + input;
            self.rows[row] = faint(row);
        }
    }
}

/// They are the same in every head, since the heads learn together.
fn faint(row: usize) -> Row {
    Row::random(&mut Random::new(row as u64)) * SPREAD
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::super::Start;
    use super::super::features::sequence;
    use super::*;
    use crate::training::selfplay;

    #[test]
    fn a_unit_that_was_switched_off_comes_back_and_live_units_keep_their_inputs() {
        check_reset(FIRST_LAYER, 0..2 * WIDTH, |head| head.first[0]);
    }

    #[test]
    fn the_second_layer_is_reset_too() {
        let layer = SECOND_LAYER;
        check_reset(layer, layer.bias(0)..layer.end(), |head| head.second);
    }

    /// In the `kept` rows of the head, a live unit's weights must stay as they are.
    fn check_reset(layer: Layer, kept: Range<usize>, activity_in: fn(&HeadActivity) -> Activity) {
        let folder = tempfile::tempdir().unwrap();
        let game = &selfplay::tests::games(&folder.path().join("games"), 2, (1, 2))[0];
        let once = || sequence(game, 0..game.steps.len());
        let sequences = || (0..=MIN_POSITIONS as usize / once().len()).map(|_| once());
        let (mut initial, head) = (InitialWeights::new(Start::built_in()).unwrap(), once()[0].head);
        let start = HEAD_ROWS + head * HEAD_LENGTH;
        let activity =
            |initial: &InitialWeights| activity_in(&measure_activity(initial, sequences())[head]);
        let at_first = activity(&initial);
        let live = Vec::from_iter((0..WIDTH).filter(|&unit| !at_first.is_dead(unit)));

        let (inputs, bias) = (start + layer.part(0), start + layer.bias(0));
        initial.rows[inputs..=bias].iter_mut().for_each(|row| row.0[live[0]] = -1.0);
        assert!(activity(&initial).is_dead(live[0]));
        let before = initial.rows.clone();
        reset(&mut initial, sequences());
        assert!(!activity(&initial).is_dead(live[0]));
        let is_kept = |row: usize| initial.rows[row].0[live[1]] == before[row].0[live[1]];
        assert!(kept.map(|row| start + row).all(is_kept));
        assert!(initial.rows[..HEAD_ROWS] == before[..HEAD_ROWS], "one rule reset a channel");
    }
}
