//! How far predictions lie from their targets.

pub(super) fn win_rate(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The mean losses over some samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    value: f64,
    values: u64,
    policy: f64,
    policies: u64,
}

impl Loss {
    /// How far the predicted results lie from their targets, in nats.
    pub fn value(&self) -> f64 {
        self.value / self.values.max(1) as f64
    }

    /// The cross-entropy of the policy with its targets, in nats.
    pub fn policy(&self) -> f64 {
        self.policy / self.policies.max(1) as f64
    }

    pub fn positions(&self) -> u64 {
        self.values
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            values: self.values + other.values,
            policy: self.policy + other.policy,
            policies: self.policies + other.policies,
        }
    }

    /// Counts a predicted result, given as a logit, and returns the slope of its loss.
    pub(super) fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        let predicted = win_rate(logit);
        let term =
            |target: f32, predicted: f32| target * (target.max(1e-9) / predicted.max(1e-9)).ln();
        self.value += f64::from(term(target, predicted) + term(1.0 - target, 1.0 - predicted));
        self.values += 1;
        predicted - target
    }

    /// Counts the logits of some moves, and replaces each by the slope of the loss.
    pub(super) fn add_policy(&mut self, logits: &mut [f32], shares: &[(usize, f32)]) {
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let scale = 1.0 / logits.iter().sum::<f32>();
        logits.iter_mut().for_each(|weight| *weight *= scale);
        self.policy -=
            f64::from(shares.iter().map(|&(good, share)| share * logits[good].ln()).sum::<f32>());
        self.policies += 1;
        shares.iter().for_each(|&(good, share)| logits[good] -= share);
    }
}
