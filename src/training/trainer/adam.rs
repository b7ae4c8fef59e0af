//! The Adam optimiser.

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;

/// Gradients are sums over a batch. This keeps a weight that few samples touch from taking
/// full-sized steps on their word alone.
const EPSILON: f32 = 0.05;

/// The running mean of one weight's gradient, and of its square.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub mean: f32,
    pub square: f32,
}

impl Moments {
    /// How far to lower the weight, for each unit of the learning rate.
    #[inline(always)]
    pub fn step(&mut self, gradient: f32) -> f32 {
        // The tiny terms keep idle moments from decaying into slow denormal numbers.
        self.mean = BETA_1 * self.mean + (1.0 - BETA_1) * gradient + 1e-20;
        self.square = BETA_2 * self.square + (1.0 - BETA_2) * gradient * gradient + 1e-20;
        self.mean / (self.square.sqrt() + EPSILON)
    }
}

/// The squares start from zero, which would make the first steps too long without this factor.
pub(super) fn bias_correction(steps_done: u64) -> f32 {
    (1.0 - BETA_2.powf(steps_done as f32 + 1.0)).sqrt()
}

/// The share of the full learning rate at this share of a run: a short rise, then a steady fall.
pub(super) fn schedule(progress: f32) -> f32 {
    (0.02 + progress * 40.0).min(1.0 - progress)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_bias_correction_no_early_step_is_longer_than_the_rate() {
        let mut moments = Moments::default();
        for steps_done in 0..100 {
            assert!(moments.step(100.0) * bias_correction(steps_done) <= 1.0);
        }
    }
}
