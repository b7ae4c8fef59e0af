//! The sizes of a network, and where they put each layer among a head's rows.

use std::ops::Range;

use crate::engine::eval::context::OFFSET_FEATURES;
use crate::game::{LineClass, Threat};

/// Channels and units come in parts of this many, and so do the weights in a row.
pub const WIDTH: usize = 32;

pub const THREAT_COUNTS: usize = 2 * (Threat::ALL.len() - 1);
/// A line counts for the policy and for a threat if the move makes at least a two on it.
pub const GATED_CLASSES: usize = LineClass::ALL.len() - LineClass::Two as usize;

/// The number of parts in each step of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// A point, as one colour sees it.
    pub point: usize,
    pub region: usize,
    pub threat: usize,
    pub first: usize,
    pub second: usize,
}

impl Sizes {
    pub fn to_array(self) -> [usize; 5] {
        [self.point, self.region, self.threat, self.first, self.second]
    }
}

const MAX_SOURCES: usize = 7;

/// A layer of a head. Each part of its outputs has a row for each input, and then its bias.
#[derive(Clone, Copy)]
pub struct Layer {
    pub start: usize,
    /// The number of inputs from each of its sources.
    pub sources: [usize; MAX_SOURCES],
    pub inputs: usize,
    pub parts: usize,
}

impl Layer {
    const fn new(start: usize, sources: &[usize], parts: usize) -> Self {
        let (mut layer, mut place) = (Self { start, sources: [0; _], inputs: 0, parts }, 0);
        while place < sources.len() {
            layer.sources[place] = sources[place];
            layer.inputs += sources[place];
            place += 1;
        }
        layer
    }

    /// The number of the first input from a source.
    pub fn source(self, source: usize) -> usize {
        self.sources[..source].iter().sum()
    }

    /// The first row of a part.
    #[inline(always)]
    pub const fn part(self, part: usize) -> usize {
        self.start + part * (self.inputs + 1)
    }

    #[inline(always)]
    pub const fn bias(self, part: usize) -> usize {
        self.part(part) + self.inputs
    }

    pub const fn end(self) -> usize {
        self.part(self.parts)
    }

    pub fn contains(self, row: usize) -> bool {
        (self.start..self.end()).contains(&row)
    }

    pub fn is_bias(self, row: usize) -> bool {
        (0..self.parts).any(|part| self.bias(part) == row)
    }

    /// For each part, the rows of each source and then of the bias.
    fn sections(self) -> Vec<Range<usize>> {
        let mut end = self.start;
        let lengths = [&self.sources[..], &[1]].concat().repeat(self.parts);
        Vec::from_iter(lengths.into_iter().map(|length| {
            end += length;
            end - length..end
        }))
    }
}

pub struct HeadLayout {
    /// The parts of a point. Each part of the mover's view is followed by the opponent's.
    pub views: usize,
    /// From the sums over the board, the threat counts, the sum of the regions, and for each side
    /// the sum and the maximum of its threats.
    pub first: Layer,
    pub second: Layer,
    /// Like every policy layer, it has a part for each view.
    pub base_policy: Layer,
    /// The weights of the value, and then those of the uncertainty.
    pub outputs: usize,
    /// A row that starts with their biases.
    pub output_biases: usize,
    /// The policy's biases for where a move lies from the last two.
    pub offsets: usize,
    /// A layer of bytes, which all regions share.
    pub region: Layer,
    /// A layer of bytes: from the regions around a move to more policy weights for its point.
    pub block_policy: Layer,
    /// From the second layer to policy weights for the points on a move's lines.
    pub line_policy: Layer,
    /// Factors on those, by what the move makes of the line for either side. Each gate has a row
    /// for each view.
    pub gates: usize,
    /// Such factors for the lines of a threat, by what the threat makes of each.
    pub threat_gates: usize,
    /// For each side, a layer of bytes: from a threat's point and its gated lines.
    pub threat: [Layer; 2],
    /// From the second layer to policy weights for a move's threats, with a part for each side.
    pub threat_policy: Layer,
    pub length: usize,
}

impl HeadLayout {
    pub const fn new(sizes: Sizes) -> Self {
        let views = 2 * sizes.point;
        let (channels, regions) = (views * WIDTH, sizes.region * WIDTH);
        let (pool, hidden) = (sizes.threat * WIDTH, sizes.second * WIDTH);
        let sources = [channels, THREAT_COUNTS, regions, pool, pool, pool, pool];
        let first = Layer::new(0, &sources, sizes.first);
        let second = Layer::new(first.end(), &[sizes.first * WIDTH], sizes.second);
        let base_policy = Layer::new(second.end(), &[hidden], views);
        let outputs = base_policy.end();
        let output_biases = outputs + 2 * sizes.second;
        let offsets = output_biases + 1;
        let region = Layer::new(offsets + OFFSET_FEATURES / WIDTH, &[channels], sizes.region);
        let block_policy = Layer::new(region.end(), &[regions], views);
        let line_policy = Layer::new(block_policy.end(), &[hidden], views);
        let gates = line_policy.end();
        let threat_gates = gates + 2 * GATED_CLASSES * views;
        let own = threat_gates + if sizes.threat > 0 { 2 * GATED_CLASSES * views } else { 0 };
        let own = Layer::new(own, &[channels, channels], sizes.threat);
        let threat = [own, Layer { start: own.end(), ..own }];
        let threat_policy = Layer::new(threat[1].end(), &[hidden], 2 * sizes.threat);
        Self {
            views,
            first,
            second,
            base_policy,
            outputs,
            output_biases,
            offsets,
            region,
            block_policy,
            line_policy,
            gates,
            threat_gates,
            threat,
            threat_policy,
            length: threat_policy.end(),
        }
    }

    pub fn layers(&self) -> [Layer; 9] {
        [
            self.first,
            self.second,
            self.base_policy,
            self.region,
            self.block_policy,
            self.line_policy,
            self.threat[0],
            self.threat[1],
            self.threat_policy,
        ]
    }

    /// The rows of the value's weights, or with 1, of the uncertainty's.
    #[inline(always)]
    pub fn output(&self, output: usize) -> Range<usize> {
        let start = self.outputs + output * self.second.parts;
        start..start + self.second.parts
    }

    #[inline(always)]
    pub fn gate(&self, gate: usize) -> Range<usize> {
        let start = self.gates + gate * self.views;
        start..start + self.views
    }

    #[inline(always)]
    pub fn threat_gate(&self, gate: usize) -> Range<usize> {
        let start = self.threat_gates + gate * self.views;
        start..start + self.views
    }

    /// Whether this row holds bytes.
    #[inline(always)]
    pub fn holds_bytes(&self, row: usize) -> bool {
        let holds = |layer: Layer| layer.contains(row) && !layer.is_bias(row);
        let is_gate = (self.gates..self.threat[0].start).contains(&row);
        is_gate
            || [self.region, self.block_policy, self.threat[0], self.threat[1]]
                .into_iter()
                .any(holds)
    }

    /// All the rows, in lists of sections. Larger sizes only add to the ends of both.
    pub fn sections(&self) -> Vec<Vec<Range<usize>>> {
        let mut sections = Vec::from(self.layers().map(Layer::sections));
        sections.push(vec![self.output(0), self.output(1), self.output_biases..self.region.start]);
        sections.push((0..2 * GATED_CLASSES).map(|gate| self.gate(gate)).collect());
        sections.push((0..2 * GATED_CLASSES).map(|gate| self.threat_gate(gate)).collect());
        sections
    }
}
