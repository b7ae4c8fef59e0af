//! Arithmetic on rows that remembers its steps, so that their gradients follow by the chain rule.

use super::row::{Row, vectorised};

/// One of a tape's rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Variable(u32);

impl Variable {
    /// One of the first variables, which a restart keeps.
    #[inline(always)]
    pub fn input(number: usize) -> Self {
        Self(number as u32)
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

#[derive(Clone, Copy)]
enum Step {
    Weights { row: u32, to: Variable },
    Add { from: Variable, to: Variable },
    Weigh { from: Variable, first_row: u32, length: u32, to: Variable },
    Limit { from: Variable, limit: Limit, to: Variable },
    Times { factors: [Variable; 2], to: Variable },
    Dot { factors: [Variable; 2], output: u32 },
    Bias { row: u32, channel: u32, output: u32 },
}

/// A variable may be added to only until it is first read.
pub(super) struct Tape<'a> {
    pub weights: &'a [Row],
    /// Leaves out the engine's rounding, which the gradients ignore.
    pub is_smooth: bool,
    inputs: usize,
    steps: Vec<Step>,
    values: Vec<Row>,
    slopes: Vec<Row>,
    /// The network's outputs, which the loss replaces by their slopes.
    pub outputs: Vec<f32>,
}

impl<'a> Tape<'a> {
    pub fn new(weights: &'a [Row], inputs: usize) -> Self {
        let (values, (steps, outputs)) = (vec![Row::default(); inputs], Default::default());
        Self { weights, is_smooth: false, inputs, steps, slopes: values.clone(), values, outputs }
    }

    /// Forgets all but the inputs, whose slopes go on adding up.
    pub fn restart(&mut self, outputs: usize) {
        self.steps.clear();
        self.values.truncate(self.inputs);
        self.slopes.truncate(self.inputs);
        self.outputs.clear();
        self.outputs.resize(outputs, 0.0);
    }

    /// The value and the slope of an input.
    #[inline(always)]
    pub fn input(&mut self, variable: Variable) -> (&mut Row, &mut Row) {
        (&mut self.values[variable.0 as usize], &mut self.slopes[variable.0 as usize])
    }

    #[inline(always)]
    pub fn value(&self, variable: Variable) -> Row {
        self.values[variable.0 as usize]
    }

    #[inline(always)]
    pub fn constant(&mut self, value: Row) -> Variable {
        self.values.push(value);
        Variable(self.values.len() as u32 - 1)
    }

    #[inline(always)]
    fn zero(&mut self) -> Variable {
        self.constant(Row::default())
    }

    #[inline(always)]
    pub fn weights(&mut self, row: usize) -> Variable {
        let to = self.constant(self.weights[row]);
        self.steps.push(Step::Weights { row: row as u32, to });
        to
    }

    #[inline(always)]
    pub fn sum(&mut self, terms: impl IntoIterator<Item = Variable>) -> Variable {
        let sum = self.zero();
        for term in terms {
            self.add(term, sum);
        }
        sum
    }

    #[inline(always)]
    fn add(&mut self, from: Variable, to: Variable) {
        self.values[to.0 as usize] = self.value(to) + self.value(from);
        self.steps.push(Step::Add { from, to });
    }

    /// One part of a layer. Each of its `inputs` comes with the number of channels that count.
    #[inline(always)]
    pub fn dense(&mut self, first_row: usize, inputs: &[(Variable, usize)]) -> Variable {
        let to = self.weights(first_row + inputs.iter().map(|(_, length)| length).sum::<usize>());
        let (mut sum, mut row) = (self.value(to), first_row);
        for &(from, length) in inputs {
            for (weights, input) in self.weights[row..][..length].iter().zip(self.value(from).0) {
                sum += *weights * input;
            }
            self.steps.push(Step::Weigh { from, first_row: row as u32, length: length as u32, to });
            row += length;
        }
        self.values[to.0 as usize] = sum;
        to
    }

    #[inline(always)]
    pub fn limit(&mut self, from: Variable, limit: Limit) -> Variable {
        let scaled = self.value(from) * limit.factor;
        let rounded = if self.is_smooth { scaled } else { scaled.round(limit.steps) };
        let to = self.constant(rounded.clamp(limit.low, limit.high));
        self.steps.push(Step::Limit { from, limit, to });
        to
    }

    #[inline(always)]
    pub fn times(&mut self, a: Variable, b: Variable) -> Variable {
        let to = self.constant(self.value(a) * self.value(b));
        self.steps.push(Step::Times { factors: [a, b], to });
        to
    }

    /// Adds a sum of products to an output.
    #[inline(always)]
    pub fn dot(&mut self, a: Variable, b: Variable, output: usize) {
        self.outputs[output] += self.value(a).dot(self.value(b));
        self.steps.push(Step::Dot { factors: [a, b], output: output as u32 });
    }

    /// Adds one weight to an output.
    #[inline(always)]
    pub fn bias(&mut self, row: usize, channel: usize, output: usize) {
        self.outputs[output] += self.weights[row].0[channel];
        self.steps.push(Step::Bias {
            row: row as u32,
            channel: channel as u32,
            output: output as u32,
        });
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
        let at = |variable: Variable| variable.0 as usize;
        for step in self.steps.iter().rev() {
            match *step {
                Step::Weights { row, to } => gradients[row as usize] += slopes[at(to)],
                Step::Add { from, to } => slopes[at(from)] += slopes[at(to)],
                Step::Weigh { from, first_row, length, to } => {
                    let rows = first_row as usize..(first_row + length) as usize;
                    let slope = slopes[at(to)];
                    for (gradient, input) in
                        gradients[rows.clone()].iter_mut().zip(values[at(from)].0)
                    {
                        *gradient += slope * input;
                    }
                    slopes[at(from)] += slope.dots(&self.weights[rows]);
                }
                Step::Limit { from, limit: Limit { factor, low, high, .. }, to } => {
                    slopes[at(from)] +=
                        slopes[at(to)].unless_clamped(values[at(to)], low, high) * factor;
                }
                Step::Times { factors: [a, b], to } => {
                    let slope = slopes[at(to)];
                    slopes[at(a)] += slope * values[at(b)];
                    slopes[at(b)] += slope * values[at(a)];
                }
                Step::Dot { factors: [a, b], output } => {
                    let slope = self.outputs[output as usize];
                    slopes[at(a)] += values[at(b)] * slope;
                    slopes[at(b)] += values[at(a)] * slope;
                }
                Step::Bias { row, channel, output } => {
                    gradients[row as usize].0[channel as usize] += self.outputs[output as usize];
                }
            }
        }
    }
}
