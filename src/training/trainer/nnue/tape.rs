//! Arithmetic on rows that remembers its steps, so that their gradients follow by the chain rule.

use std::ops::Range;

use super::conditioning::deep_offset;
use super::row::{Row, vectorised};
use crate::engine::eval::nnue::layout::{ALL_ROWS, HEAD, HEAD_ROWS, Layer, WIDTH};
use crate::game::Colour;

/// A few neighbouring rows of a tape: one for each part of a layer, or each view of a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Variable {
    first: u32,
    length: u16,
    /// 1 if the rows of each pair are taken in the other order.
    swap: u16,
}

impl Variable {
    /// One of the first variables, which a restart keeps. They hold black's view first, and this
    /// takes the mover's first.
    #[inline(always)]
    pub fn input(number: usize, mover: Colour) -> Self {
        Self { first: (number * HEAD.views) as u32, length: HEAD.views as u16, swap: mover as u16 }
    }

    #[inline(always)]
    pub fn part(self, part: usize) -> Self {
        Self { first: self.row(part) as u32, length: 1, swap: 0 }
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.length.into()
    }

    #[inline(always)]
    fn row(self, part: usize) -> usize {
        self.first as usize + (part ^ usize::from(self.swap))
    }
}

/// Multiplies by `factor`, rounds to `steps` to the unit as the engine does, and clamps.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub factor: f32,
    pub steps: f32,
    pub low: f32,
    pub high: f32,
}

enum Step {
    Weights { row: u32, to: u32 },
    Sum { terms: Range<u32>, to: Variable },
    Weigh { from: u32, rows: Range<u32>, to: u32 },
    Limit { variable: Variable, limit: Limit },
    Largest { terms: Range<u32>, to: Variable },
    Products { factors: Range<u32>, to: Variable },
    Dot { factors: [Variable; 2], output: u32 },
    Bias { row: u32, channel: u32, output: u32 },
}

pub(super) struct Tape<'a> {
    pub weights: &'a [Row],
    /// Leaves out the engine's rounding, which the gradients ignore.
    pub is_smooth: bool,
    /// How much of each deep offset counts.
    deep_share: f32,
    /// The rows of the inputs.
    inputs: usize,
    steps: Vec<Step>,
    /// Those of all the sums, maxima and products.
    terms: Vec<Variable>,
    values: Vec<Row>,
    slopes: Vec<Row>,
    /// The heads' weights with inputs and outputs exchanged, by their first row.
    transposed: Vec<Option<Box<[Row; WIDTH]>>>,
    /// The network's outputs, which the loss replaces by their slopes.
    pub outputs: Vec<f32>,
}

impl<'a> Tape<'a> {
    pub fn new(weights: &'a [Row], inputs: usize) -> Self {
        let values = vec![Row::default(); inputs * HEAD.views];
        Self {
            weights,
            is_smooth: false,
            deep_share: 0.0,
            inputs: values.len(),
            steps: Vec::new(),
            terms: Vec::new(),
            slopes: values.clone(),
            values,
            transposed: vec![None; ALL_ROWS - HEAD_ROWS],
            outputs: Vec::new(),
        }
    }

    /// Forgets all but the inputs, whose slopes go on adding up.
    pub fn restart(&mut self, outputs: usize, deep_share: f32) {
        self.deep_share = deep_share;
        self.steps.clear();
        self.terms.clear();
        self.values.truncate(self.inputs);
        self.slopes.truncate(self.inputs);
        self.outputs.clear();
        self.outputs.resize(outputs, 0.0);
    }

    /// The value and the slope of one view of an input.
    #[inline(always)]
    pub fn input(&mut self, variable: Variable, view: usize) -> (&mut Row, &mut Row) {
        (&mut self.values[variable.row(view)], &mut self.slopes[variable.row(view)])
    }

    #[inline(always)]
    pub fn value(&self, variable: Variable, part: usize) -> Row {
        self.values[variable.row(part)]
    }

    /// The variable that the next rows will make.
    #[inline(always)]
    fn next(&self, length: usize) -> Variable {
        Variable { first: self.values.len() as u32, length: length as u16, swap: 0 }
    }

    #[inline(always)]
    pub fn constant(&mut self, value: Row) -> Variable {
        let to = self.next(1);
        self.values.push(value);
        to
    }

    #[inline(always)]
    pub fn zero(&mut self, length: usize) -> Variable {
        let to = self.next(length);
        self.values.resize(self.values.len() + length, Row::default());
        to
    }

    #[inline(always)]
    pub fn weights(&mut self, rows: Range<usize>) -> Variable {
        let to = self.next(rows.len());
        for row in rows {
            self.steps.push(Step::Weights { row: row as u32, to: self.values.len() as u32 });
            self.values.push(self.weights[row] + self.weights[deep_offset(row)] * self.deep_share);
        }
        to
    }

    /// There must be at least one term.
    #[inline(always)]
    pub fn sum(&mut self, terms: impl IntoIterator<Item = Variable>, limit: Limit) -> Variable {
        let start = self.terms.len();
        for term in terms {
            self.terms.push(term);
        }
        let to = self.next(self.terms[start].len());
        for part in 0..to.len() {
            let mut sum = Row::default();
            for &term in &self.terms[start..] {
                sum += self.value(term, part);
            }
            self.values.push(sum);
        }
        self.steps.push(Step::Sum { terms: start as u32..self.terms.len() as u32, to });
        self.limit(to, limit)
    }

    /// Each channel's maximum. There must be at least one term.
    #[inline(always)]
    pub fn largest(&mut self, terms: impl IntoIterator<Item = Variable>) -> Variable {
        let start = self.terms.len();
        self.terms.extend(terms);
        let to = self.next(self.terms[start].len());
        for part in 0..to.len() {
            let mut largest = self.value(self.terms[start], part);
            for &term in &self.terms[start + 1..] {
                largest = largest.zip(self.value(term, part), |a, b| if a > b { a } else { b });
            }
            self.values.push(largest);
        }
        self.steps.push(Step::Largest { terms: start as u32..self.terms.len() as u32, to });
        to
    }

    /// A layer of the head that starts at this row, with a variable for each of its sources.
    #[inline(always)]
    pub fn dense(
        &mut self,
        head: usize,
        layer: Layer,
        from: &[Variable],
        limit: Limit,
    ) -> Variable {
        let outputs = self.next(layer.parts);
        for part in 0..layer.parts {
            let (mut row, bias) = (head + layer.part(part), head + layer.bias(part));
            let to = self.weights(bias..bias + 1).first;
            for (&source, inputs) in from.iter().zip(layer.sources) {
                for part in 0..source.len() {
                    let (from, end) = (source.row(part), row + inputs.min(WIDTH));
                    let sum = self.values[from].weigh(&self.weights[row..end]);
                    self.values[to as usize] += sum;
                    let (from, rows) = (from as u32, row as u32..end as u32);
                    self.steps.push(Step::Weigh { from, rows, to });
                    row = end;
                }
            }
        }
        self.limit(outputs, limit)
    }

    /// Each channel's sum of products. There must be at least one pair.
    #[inline(always)]
    pub fn products(&mut self, pairs: &[[Variable; 2]], limit: Limit) -> Variable {
        let (start, to) = (self.terms.len() as u32, self.next(pairs[0][0].len()));
        self.terms.extend(pairs.as_flattened());
        for part in 0..to.len() {
            let mut sum = Row::default();
            for &[a, b] in pairs {
                sum += self.value(a, part) * self.value(b, part);
            }
            self.values.push(sum);
        }
        self.steps.push(Step::Products { factors: start..self.terms.len() as u32, to });
        self.limit(to, limit)
    }

    /// Works in place, on a variable that nothing has read yet.
    #[inline(always)]
    fn limit(&mut self, variable: Variable, limit: Limit) -> Variable {
        for part in 0..variable.len() {
            let scaled = self.value(variable, part) * limit.factor;
            let rounded = if self.is_smooth { scaled } else { scaled.round(limit.steps) };
            self.values[variable.row(part)] = rounded.clamp(limit.low, limit.high);
        }
        self.steps.push(Step::Limit { variable, limit });
        variable
    }

    /// Adds a sum of products to an output.
    #[inline(always)]
    pub fn dot(&mut self, a: Variable, b: Variable, output: usize) {
        let mut products = Row::default();
        for part in 0..a.len() {
            products += self.value(a, part) * self.value(b, part);
        }
        self.outputs[output] += products.total();
        self.steps.push(Step::Dot { factors: [a, b], output: output as u32 });
    }

    /// Adds one weight to an output.
    #[inline(always)]
    pub fn bias(&mut self, row: usize, channel: usize, output: usize) {
        let [weight, offset] = [row, deep_offset(row)].map(|row| self.weights[row].0[channel]);
        self.outputs[output] += weight + offset * self.deep_share;
        let [row, channel, output] = [row as u32, channel as u32, output as u32];
        self.steps.push(Step::Bias { row, channel, output });
    }

    /// Adds to the weights' gradients, given the slopes of the outputs.
    pub fn backward(&mut self, gradients: &mut [Row]) {
        vectorised(
            #[inline(always)]
            || self.replay_backwards(gradients),
        );
    }

    #[inline(always)]
    fn replay_backwards(&mut self, gradients: &mut [Row]) {
        self.slopes.resize(self.values.len(), Row::default());
        let (values, slopes) = (&self.values[..], &mut self.slopes[..]);
        for step in self.steps.iter().rev() {
            match *step {
                Step::Weights { row, to } => {
                    gradients[row as usize] += slopes[to as usize];
                    gradients[deep_offset(row as usize)] += slopes[to as usize] * self.deep_share;
                }
                Step::Sum { ref terms, to } => {
                    for part in 0..to.len() {
                        let slope = slopes[to.row(part)];
                        for term in &self.terms[terms.start as usize..terms.end as usize] {
                            slopes[term.row(part)] += slope;
                        }
                    }
                }
                Step::Weigh { from, ref rows, to } => {
                    let (rows, slope) =
                        (rows.start as usize..rows.end as usize, slopes[to as usize]);
                    slope.add_multiples(&values[from as usize], &mut gradients[rows.clone()]);
                    let transposed = self.transposed[rows.start - HEAD_ROWS]
                        .get_or_insert_with(|| Row::transpose(&self.weights[rows]));
                    let sum = slopes[to as usize].weigh(&transposed[..]);
                    slopes[from as usize] += sum;
                }
                Step::Limit { variable, limit: Limit { factor, low, high, .. } } => {
                    for part in 0..variable.len() {
                        let row = variable.row(part);
                        slopes[row] = slopes[row].unless_clamped(values[row], low, high) * factor;
                    }
                }
                Step::Largest { ref terms, to } => {
                    for part in 0..to.len() {
                        let (largest, mut slope) = (values[to.row(part)], slopes[to.row(part)]);
                        // Of equal terms, the first takes it all.
                        for term in &self.terms[terms.start as usize..terms.end as usize] {
                            let is_largest =
                                values[term.row(part)].zip(largest, |a, b| f32::from(a == b));
                            slopes[term.row(part)] += slope * is_largest;
                            slope += slope * is_largest * -1.0;
                        }
                    }
                }
                Step::Products { ref factors, to } => {
                    let factors = &self.terms[factors.start as usize..factors.end as usize];
                    for [a, b] in factors.as_chunks().0 {
                        for part in 0..to.len() {
                            let (a, b, slope) = (a.row(part), b.row(part), slopes[to.row(part)]);
                            slopes[a] += slope * values[b];
                            slopes[b] += slope * values[a];
                        }
                    }
                }
                Step::Dot { factors: [a, b], output } => {
                    let slope = self.outputs[output as usize];
                    for part in 0..a.len() {
                        let (a, b) = (a.row(part), b.row(part));
                        slopes[a] += values[b] * slope;
                        slopes[b] += values[a] * slope;
                    }
                }
                Step::Bias { row, channel, output } => {
                    let (row, slope) = (row as usize, self.outputs[output as usize]);
                    gradients[row].0[channel as usize] += slope;
                    gradients[deep_offset(row)].0[channel as usize] += slope * self.deep_share;
                }
            }
        }
    }
}
