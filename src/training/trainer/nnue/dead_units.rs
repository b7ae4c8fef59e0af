//! Resetting dead units, which the inherited weights never switch on. No gradient reaches those,
//! so training alone would leave them dead for ever.

use super::features::Features;
use super::forward::{Hidden, UNCERTAINTY, VALUE, forward};
use super::points::{INPUTS, PointInputs};
use super::row::Row;
use super::start::InitialWeights;
use super::tape::Tape;
use crate::engine::eval::nnue::layout::*;
use crate::random::Random;

/// A unit is dead if it is on in less than this share of positions.
const DEAD: f32 = 0.01;
/// A head that has met fewer positions than this is left as it is.
const MIN_POSITIONS: f32 = 500.0;
/// A reset unit starts as this constant, which is read with weights of up to `SPREAD`.
const BIAS: f32 = 0.125;
const SPREAD: f32 = 0.03;
/// The units of the threat layer start with weights of up to this, which makes them differ at once.
const THREAT_SPREAD: f32 = 0.15;

/// Sources of the first layer.
const REGION_POOL: usize = 2;
const THREAT_POOLS: usize = 3;

/// How often each unit of a layer was on.
#[derive(Clone)]
struct Activity {
    /// For each part.
    on: Vec<Row>,
    positions: f32,
}

impl Activity {
    fn new(parts: usize) -> Self {
        Self { on: vec![Row::default(); parts], positions: 0.0 }
    }

    /// Counts a position, in which each part had these values.
    fn count(&mut self, values: impl Fn(usize) -> Row) {
        for (part, on) in self.on.iter_mut().enumerate() {
            *on += values(part).map(|value| f32::from(value > 0.0));
        }
        self.positions += 1.0;
    }

    fn is_dead(&self, unit: usize) -> bool {
        let on = self.on[unit / WIDTH].0[unit % WIDTH];
        self.positions >= MIN_POSITIONS && on < DEAD * self.positions
    }

    fn dead_units(&self) -> impl Iterator<Item = usize> {
        (0..self.on.len() * WIDTH).filter(|&unit| self.is_dead(unit))
    }
}

#[derive(Clone)]
struct HeadActivity {
    channels: Activity,
    regions: Activity,
    threats: [Activity; 2],
    first: Activity,
    second: Activity,
}

/// Resets the units that are dead in these sequences. The outputs change a little.
pub(super) fn reset(initial: &mut InitialWeights, sequences: impl Iterator<Item = Vec<Features>>) {
    let heads = measure_activity(initial, sequences);
    // All heads share the points, so one rule's samples cannot show that a channel is dead.
    let is_dead = |&channel: &usize| heads.iter().all(|head| head.channels.is_dead(channel));
    let channels = Vec::from_iter((0..SIZES.point * WIDTH).filter(is_dead));
    for (rows, activity) in initial.rows[HEAD_ROWS..ALL_ROWS].chunks_mut(HEAD.length).zip(heads) {
        let mut head = Head { rows };
        for unit in activity.second.dead_units() {
            head.reset_second(unit);
        }
        for unit in activity.first.dead_units() {
            head.make_constant(HEAD.first, unit, BIAS);
            head.connect(HEAD.second, unit);
        }
        for unit in activity.regions.dead_units() {
            head.make_constant(HEAD.region, unit, BIAS);
            head.connect(HEAD.first, HEAD.first.source(REGION_POOL) + unit);
            head.connect(HEAD.block_policy, unit);
        }
        for (side, activity) in activity.threats.iter().enumerate() {
            activity.dead_units().for_each(|unit| head.reset_threat(side, unit));
        }
        channels.iter().for_each(|&channel| head.forget_channel(channel));
    }
    for (part, channel) in channels.into_iter().map(|it| (it / WIDTH, it % WIDTH)) {
        let table = &mut initial.rows[part * TABLE_LENGTH..][..TABLE_LENGTH];
        table.iter_mut().for_each(|row| row.0[channel] = 0.0);
        initial.new_channels[part].0[channel] = 1.0;
    }
}

fn measure_activity(
    initial: &InitialWeights,
    sequences: impl Iterator<Item = Vec<Features>>,
) -> Vec<HeadActivity> {
    let [channels, regions, threats, first, second] = SIZES.to_array().map(Activity::new);
    let threats = [threats.clone(), threats];
    let mut heads = vec![HeadActivity { channels, regions, threats, first, second }; HEADS];
    let (mut tape, mut points) = (Tape::new(&initial.rows, INPUTS), PointInputs::new());
    let mut gradients = initial.rows.clone();
    for positions in sequences {
        for features in &positions {
            points.follow(&mut tape, features, &mut gradients);
            let Hidden { sums, regions, threats, first, second } = forward(&mut tape, features);
            let head = &mut heads[features.head];
            head.channels.count(|part| tape.value(sums, 2 * part) + tape.value(sums, 2 * part + 1));
            let add = |sum, region, part| sum + tape.value(region, part);
            head.regions
                .count(|part| regions.iter().fold(Row::default(), |sum, &it| add(sum, it, part)));
            for (activity, threats) in head.threats.iter_mut().zip(threats) {
                activity.count(|part| tape.value(threats.largest, part));
            }
            head.first.count(|part| tape.value(first, part));
            head.second.count(|part| tape.value(second, part));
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
        self.make_constant(HEAD.second, unit, BIAS);
        self.connect(HEAD.base_policy, unit);
        self.connect(HEAD.line_policy, unit);
        for row in [VALUE, UNCERTAINTY].map(|output| HEAD.output(output).start + unit / WIDTH) {
            self.rows[row].0[unit % WIDTH] = faint(row).0[unit % WIDTH];
        }
    }

    fn reset_threat(&mut self, side: usize, unit: usize) {
        let (layer, part) = (HEAD.threat[side], unit / WIDTH);
        self.make_constant(layer, unit, 0.0);
        for row in layer.part(part)..layer.bias(part) {
            self.rows[row].0[unit % WIDTH] = faint(row).0[unit % WIDTH] * (THREAT_SPREAD / SPREAD);
        }
        for pool in [0, 1].map(|pool| THREAT_POOLS + 2 * side + pool) {
            self.connect(HEAD.first, HEAD.first.source(pool) + unit);
        }
        self.make_constant(HEAD.threat_policy, (2 * part + side) * WIDTH + unit % WIDTH, 0.0);
    }

    /// Makes the head blind to one channel of the points.
    fn forget_channel(&mut self, channel: usize) {
        for view in [0, 1].map(|side| channel / WIDTH * 2 + side) {
            let unit = view * WIDTH + channel % WIDTH;
            self.connect(HEAD.first, unit);
            self.connect(HEAD.region, unit);
            for layer in HEAD.threat {
                [0, 1]
                    .into_iter()
                    .for_each(|source| self.connect(layer, layer.source(source) + unit));
            }
            self.make_constant(HEAD.base_policy, unit, 0.0);
            self.make_constant(HEAD.block_policy, unit, 0.0);
            self.make_constant(HEAD.line_policy, unit, 1.0);
            for gate in 0..2 * GATED_CLASSES {
                self.rows[HEAD.gate(gate)][view].0[channel % WIDTH] = 0.0;
            }
        }
    }

    fn make_constant(&mut self, layer: Layer, unit: usize, bias: f32) {
        let (part, unit) = (unit / WIDTH, unit % WIDTH);
        self.rows[layer.part(part)..layer.bias(part)].iter_mut().for_each(|row| row.0[unit] = 0.0);
        self.rows[layer.bias(part)].0[unit] = bias;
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
        check_reset(HEAD.first, 0..2 * WIDTH, |head| head.first.clone());
    }

    #[test]
    fn the_second_layer_is_reset_too() {
        let layer = HEAD.second;
        check_reset(layer, layer.bias(0)..layer.bias(0) + 1, |head| head.second.clone());
    }

    /// In the `kept` rows of the head, a live unit's weights must stay as they are.
    fn check_reset(layer: Layer, kept: Range<usize>, activity_in: fn(&HeadActivity) -> Activity) {
        let folder = tempfile::tempdir().unwrap();
        let game = &selfplay::tests::games(&folder.path().join("games"), 2, (1, 2))[0];
        let once = || sequence(game, 0..game.steps.len(), 0.0);
        let sequences = || (0..=MIN_POSITIONS as usize / once().len()).map(|_| once());
        let (mut initial, head) = (InitialWeights::new(Start::built_in()).unwrap(), once()[0].head);
        let start = HEAD_ROWS + head * HEAD.length;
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
