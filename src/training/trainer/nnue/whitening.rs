//! Steps for a layer as if its inputs were centred, unrelated and equally spread.
//!
//! The real inputs are all positive, and rise and fall together. A plain step on each weight then
//! adds up to a leap of the whole sum, which switches most rectified units off for good.

use super::row::Row;

/// The share of the products that outlasts a step.
const MEMORY: f32 = 0.98;
/// Added to each input's variance, so that one which hardly varies gets no huge weights.
const DAMPING: f32 = 0.05;
/// Keeps an idle product from being zero, or decaying into a slow denormal number.
const TINY: f32 = 1e-20;

/// All its lists of rows have the bias first, and then a row for each input.
pub(super) struct Whitening {
    size: usize,
    /// Running sums of the products of two rows' gradients. Up to a factor, those are the mean
    /// products of their inputs.
    pub products: Vec<f32>,
    /// The lower Cholesky factor of the mean products.
    factor: Vec<f32>,
}

impl Whitening {
    pub fn new(inputs: usize) -> Self {
        let size = inputs + 1;
        let mut products = vec![0.0; size * size];
        products[0] = TINY;
        Self { size, products, factor: vec![0.0; size * size] }
    }

    /// Takes in a batch's gradients, for each part of the layer.
    #[inline(always)]
    pub fn observe(&mut self, parts: &[Vec<Row>]) {
        let size = self.size;
        for (row, column) in lower_triangle(size) {
            let product = &mut self.products[row * size + column];
            *product = MEMORY * *product + TINY;
            for part in parts {
                *product += part[row].dot(part[column]);
            }
        }
        self.factorise();
    }

    #[inline(always)]
    fn factorise(&mut self) {
        let size = self.size;
        for (row, column) in lower_triangle(size) {
            let [left, right] = [row, column].map(|line| &self.factor[line * size..][..column]);
            let explained: f32 = left.iter().zip(right).map(|(a, b)| a * b).sum();
            let rest = self.products[row * size + column] / self.products[0] - explained;
            self.factor[row * size + column] = match row {
                0 => 1.0,
                _ if row == column => (rest.max(0.0) + DAMPING).sqrt(),
                _ => rest / self.factor[column * size + column],
            };
        }
    }

    /// Turns the weights' gradients into those for the whitened inputs.
    #[inline(always)]
    pub fn whiten(&self, gradients: &mut [Row]) {
        for (row, factors) in self.factor.chunks(self.size).enumerate() {
            let mut rest = gradients[row];
            for (&earlier, &factor) in gradients[..row].iter().zip(factors) {
                rest += earlier * -factor;
            }
            gradients[row] = rest * factors[row].recip();
        }
    }

    /// Turns steps for the whitened inputs into those of the weights.
    #[inline(always)]
    pub fn restore(&self, steps: &mut [Row]) {
        for row in (0..self.size).rev() {
            steps[row] = self.substitute(row, steps[row], steps);
        }
    }

    /// Rounds the weights from the last row to the first. Each row first makes up for the errors
    /// of those after it, as far as their inputs go together. This is the method of GPTQ.
    pub fn round(&mut self, weights: &mut [Row], round: impl Fn(usize, Row) -> Row) {
        // A checkpoint holds only the products.
        self.factorise();
        let mut errors = vec![Row::default(); self.size];
        for (row, weights) in weights.iter_mut().enumerate().rev() {
            let rounded = round(row, *weights + self.substitute(row, Row::default(), &errors));
            errors[row] = rounded + *weights * -1.0;
            *weights = rounded;
        }
    }

    /// The change to a row that gives this whitened change, after the `changes` to the later rows.
    #[inline(always)]
    fn substitute(&self, row: usize, mut whitened: Row, changes: &[Row]) -> Row {
        let factor = |later: usize| self.factor[later * self.size + row];
        for (later, &change) in changes.iter().enumerate().skip(row + 1).rev() {
            whitened += change * -factor(later);
        }
        whitened * factor(row).recip()
    }
}

#[inline(always)]
fn lower_triangle(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(|row| (0..=row).map(move |column| (row, column)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn rounding_errors_cancel_where_inputs_rise_together() {
        let common = Row::random(&mut Random::new(1)) * 4.0;
        let mut whitening = Whitening::new(3);
        whitening.observe(&[vec![Row([1.0; _]), common, common, common]]);
        let mut weights = [0.0, 0.4, 0.4, 0.4].map(|weight| Row([weight; _]));
        whitening.round(&mut weights, |_, row| row.round(1.0));
        assert_eq!(weights.map(|row| row.0[0]), [0.0, 0.0, 1.0, 0.0]);
    }

    #[test]
    fn one_whitened_step_fits_a_line_through_inputs_that_rise_together() {
        // Each channel is a sample: the bias's input, and two that share a large part.
        let mut random = Random::new(1);
        let [common, own] = [(); 2].map(|()| Row::random(&mut random) * 4.0);
        let inputs = vec![Row([1.0; _]), common + Row([5.0; _]), common + own + Row([9.0; _])];
        let mut whitening = Whitening::new(2);
        whitening.observe(std::slice::from_ref(&inputs));

        let targets = inputs[1] * 2.0 + inputs[2] * -1.0 + Row([3.0; _]);
        let slope = |input: &Row| Row([input.dot(targets) / inputs[0].dot(inputs[0]); _]);
        let mut step = Vec::from_iter(inputs.iter().map(slope));
        whitening.whiten(&mut step);
        whitening.restore(&mut step);
        for (found, weight) in step.iter().zip([3.0, 2.0, -1.0]) {
            assert!((found.0[0] - weight).abs() < 0.1, "{} for {weight}", found.0[0]);
        }
    }
}
