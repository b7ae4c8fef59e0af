//! Steps for a layer as if its inputs were centred, unrelated and equally spread.
//!
//! The real inputs are all positive, and rise and fall together. A plain step on each weight then
//! adds up to a leap of the whole sum, which switches most rectified units off for good.

use super::row::Row;

/// The share of the products that outlasts a step.
const MEMORY: f32 = 0.98;
/// Added to each input's variance, so that one which hardly varies gets no huge weights.
const DAMPING: f32 = 0.05;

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
        Self { size, products: vec![0.0; size * size], factor: vec![0.0; size * size] }
    }

    /// Takes in a batch's gradients, for each part of the layer.
    #[inline(always)]
    pub fn observe(&mut self, parts: &[Vec<Row>]) {
        let size = self.size;
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let product = &mut self.products[row * size + column];
            // The tiny term keeps an idle product from decaying into a slow denormal number.
            *product = MEMORY * *product + 1e-20;
            for part in parts {
                *product += part[row].dot(part[column]);
            }
        }
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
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
        for (row, factors) in self.factor.chunks(self.size).enumerate().rev() {
            let step = steps[row] * factors[row].recip();
            steps[row] = step;
            for (earlier, &factor) in steps[..row].iter_mut().zip(factors) {
                *earlier += step * -factor;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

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
