//! Giving a new start to the units that inherited weights never switch on. No gradient reaches
//! those, so training alone would leave them idle for ever.

use super::features::Features;
use super::forward::{Hidden, forward};
use super::points::{INPUTS, Points};
use super::row::Row;
use super::start::Origin;
use super::tape::{Node, Tape};
use crate::engine::eval::network::design::{Design, Layer, Version, local};
use crate::engine::eval::network::layout::{HEAD_ROWS, HEADS, THREAT_INPUTS, WIDTH};
use crate::random::Random;

/// A unit is idle if it is on in less than this share of positions.
const IDLE: f32 = 0.01;
/// A head that has met fewer positions than this is left as it is.
const MIN_POSITIONS: f32 = 500.0;
/// A revived unit starts as this constant, which is read with weights of up to `SPREAD`.
const BIAS: f32 = 0.125;
const SPREAD: f32 = 0.03;

/// How often each unit of a row was on.
#[derive(Clone, Copy, Default)]
struct Activity {
    on: Row,
    positions: f32,
}

impl Activity {
    /// A unit is on if it is in any of these nodes.
    fn count(&mut self, tape: &Tape, nodes: &[Node]) {
        let sum = nodes.iter().fold(Row::default(), |sum, &node| sum + tape.value(node));
        self.on += sum.map(|value| f32::from(value > 0.0));
        self.positions += 1.0;
    }

    fn is_idle(&self, unit: usize) -> bool {
        self.positions >= MIN_POSITIONS && self.on.0[unit] < IDLE * self.positions
    }

    fn idle_units(self) -> impl Iterator<Item = usize> {
        (0..WIDTH).filter(move |&unit| self.is_idle(unit))
    }
}

#[derive(Clone, Copy, Default)]
struct HeadActivity {
    channels: Activity,
    regions: Activity,
    first: [Activity; Design::TWO.first.parts],
    second: Activity,
}

/// Revives the units that are idle in these passages. The outputs hardly change.
pub(super) fn revive(origin: &mut Origin, passages: impl Iterator<Item = Vec<Features>>) {
    let heads = census(origin, passages);
    // All heads share the points, so one rule's lessons cannot show that a channel is idle.
    let is_idle = |&channel: &usize| heads.iter().all(|head| head.channels.is_idle(channel));
    let channels = Vec::from_iter((0..WIDTH).filter(is_idle));
    let design = origin.design;
    for (rows, activity) in origin.rows[HEAD_ROWS..].chunks_mut(design.head_length).zip(heads) {
        let mut head = Head { design, rows };
        for unit in activity.second.idle_units() {
            head.revive_second(unit);
        }
        for (part, activity) in activity.first.into_iter().enumerate() {
            for unit in activity.idle_units() {
                head.restart(design.first, part, unit);
                head.listen(design.second, part * WIDTH + unit);
            }
        }
        for unit in activity.regions.idle_units() {
            head.restart(local::REGION, 0, unit);
            head.listen(design.first, 2 * WIDTH + THREAT_INPUTS + unit);
            head.listen(local::BLOCK_WISHES, unit);
        }
        channels.iter().for_each(|&channel| head.forget_channel(channel));
    }
    for channel in channels {
        origin.rows[..HEAD_ROWS].iter_mut().for_each(|row| row.0[channel] = 0.0);
        origin.new_channels.0[channel] = 1.0;
    }
}

fn census(origin: &Origin, passages: impl Iterator<Item = Vec<Features>>) -> [HeadActivity; HEADS] {
    let mut heads = [HeadActivity::default(); HEADS];
    let (mut tape, mut points) = (Tape::new(&origin.rows, INPUTS), Points::new());
    let mut gradients = origin.rows.clone();
    for positions in passages {
        for features in &positions {
            points.follow(&mut tape, features, &mut gradients);
            let Hidden { sums, findings, first, second } =
                forward(origin.design, &mut tape, features);
            let head = &mut heads[features.head];
            head.channels.count(&tape, &sums);
            findings.inspect(|findings| head.regions.count(&tape, findings));
            for (activity, (node, _)) in head.first.iter_mut().zip(first) {
                activity.count(&tape, &[node]);
            }
            head.second.count(&tape, &[second]);
        }
        points.clear(&mut tape, &mut gradients);
    }
    heads
}

struct Head<'a> {
    design: &'a Design,
    rows: &'a mut [Row],
}

impl Head<'_> {
    fn revive_second(&mut self, unit: usize) {
        let design = self.design;
        self.restart(design.second, 0, unit);
        self.listen(design.wishes, unit);
        if design.version == Version::Two {
            self.listen(local::LINE_WISHES, unit);
        }
        for row in design.outputs..design.outputs + 2 {
            self.rows[row].0[unit] = faint(row).0[unit];
        }
    }

    /// Makes the head blind to one channel of the points.
    fn forget_channel(&mut self, channel: usize) {
        let design = self.design;
        for side in 0..2 {
            self.listen(design.first, side * WIDTH + channel);
            self.clear(design.wishes, side, channel);
            if design.version == Version::Two {
                self.listen(local::REGION, side * WIDTH + channel);
                self.clear(local::BLOCK_WISHES, side, channel);
                self.clear(local::LINE_WISHES, side, channel);
                self.rows[local::LINE_WISHES.bias(side)].0[channel] = 1.0;
                self.rows[local::GATES..].iter_mut().for_each(|gate| gate.0[channel] = 0.0);
            }
        }
    }

    fn clear(&mut self, layer: Layer, part: usize, unit: usize) {
        self.rows[layer.part(part)..=layer.bias(part)].iter_mut().for_each(|row| row.0[unit] = 0.0);
    }

    fn restart(&mut self, layer: Layer, part: usize, unit: usize) {
        self.clear(layer, part, unit);
        self.rows[layer.bias(part)].0[unit] = BIAS;
    }

    /// Gives one input faint weights, through which a gradient can reach it.
    fn listen(&mut self, layer: Layer, input: usize) {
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

    use super::super::super::selfplay;
    use super::super::Start;
    use super::super::features::passage;
    use super::*;

    #[test]
    fn a_unit_that_was_switched_off_comes_back_and_live_units_keep_their_inputs() {
        check_revival(Design::TWO.first, 0..2 * WIDTH, |head| head.first[0]);
    }

    #[test]
    fn the_second_layer_is_revived_too() {
        let layer = Design::TWO.second;
        check_revival(layer, layer.bias(0)..layer.end(), |head| head.second);
    }

    /// In the `kept` rows of the head, a live unit's weights must stay as they are.
    fn check_revival(layer: Layer, kept: Range<usize>, activity_in: fn(&HeadActivity) -> Activity) {
        let folder = tempfile::tempdir().unwrap();
        let study = &selfplay::tests::games(&folder.path().join("games"), 2, (1, 2))[0];
        let once = || passage(study, 0..study.steps.len());
        let passages = || (0..=MIN_POSITIONS as usize / once().len()).map(|_| once());
        let (mut origin, head) = (Origin::new(Start::BUILT_IN).unwrap(), once()[0].head);
        let start = HEAD_ROWS + head * origin.design.head_length;
        let activity = |origin: &Origin| activity_in(&census(origin, passages())[head]);
        let at_first = activity(&origin);
        let live = Vec::from_iter((0..WIDTH).filter(|&unit| !at_first.is_idle(unit)));

        let (inputs, bias) = (start + layer.part(0), start + layer.bias(0));
        origin.rows[inputs..=bias].iter_mut().for_each(|row| row.0[live[0]] = -1.0);
        assert!(activity(&origin).is_idle(live[0]));
        let before = origin.rows.clone();
        revive(&mut origin, passages());
        assert!(!activity(&origin).is_idle(live[0]));
        let is_kept = |row: usize| origin.rows[row].0[live[1]] == before[row].0[live[1]];
        assert!(kept.map(|row| start + row).all(is_kept));
        assert!(origin.rows[..HEAD_ROWS] == before[..HEAD_ROWS], "one rule reset a channel");
    }
}
