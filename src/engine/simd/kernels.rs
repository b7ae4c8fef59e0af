//! The search's vector arithmetic in plain Rust, which the compiler vectorises as well as it can.

/// 64 bytes of channels: one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub [i8; 64]);

impl Vector {
    pub const ZERO: Self = Self([0; _]);

    /// The sum, held within a byte.
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        super::baseline::plus(self, other)
    }

    #[inline(always)]
    pub fn rectified(self) -> Self {
        super::baseline::rectified(self)
    }
}

/// The 32-bit numbers in one AVX2 register.
pub(crate) const LANES: usize = 8;

pub(crate) const OUTPUTS: usize = 32;

/// A layer of bytes takes its inputs in rows of this many fours.
pub(crate) const QUADS: usize = 8;

/// For each output of a layer, its weights from two neighbouring inputs.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct InputPair(pub [[i16; 2]; OUTPUTS]);

/// For each output of a layer, its weights from four neighbouring inputs.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct InputQuad([[i8; 4]; OUTPUTS]);

impl InputQuad {
    pub fn new(weights: [[i8; 4]; OUTPUTS]) -> Self {
        Self(weights)
    }
}

#[inline(always)]
pub(super) fn plus(vector: &Vector, other: &Vector) -> Vector {
    let mut sum = *vector;
    for (sum, &other) in sum.0.iter_mut().zip(&other.0) {
        *sum = sum.saturating_add(other);
    }
    sum
}

#[inline(always)]
pub(super) fn rectified(mut vector: Vector) -> Vector {
    vector.0.iter_mut().for_each(|channel| *channel = (*channel).max(0));
    vector
}

#[inline(always)]
pub(super) fn largest(numbers: &[[i32; LANES]]) -> i32 {
    numbers.as_flattened().iter().copied().fold(i32::MIN, i32::max)
}

#[inline(always)]
pub(super) fn dot(rectified: &Vector, weights: &Vector) -> i32 {
    rectified.0.iter().zip(&weights.0).map(|(&a, &b)| i32::from(i16::from(a) * i16::from(b))).sum()
}

/// Two products fit in 16 bits. Where four do not, the result is at a bound anyway.
#[inline(always)]
pub(super) fn mix(pairs: [[&Vector; 2]; 4]) -> Vector {
    let mut mixed = Vector::ZERO;
    for (channel, mixed) in mixed.0.iter_mut().enumerate() {
        let product = |pair: usize| {
            i16::from(pairs[pair][0].0[channel]) * i16::from(pairs[pair][1].0[channel])
        };
        let sum = (product(0) + product(1) + 32).saturating_add(product(2) + product(3));
        *mixed = (sum >> 6).clamp(0, 127) as i8;
    }
    mixed
}

#[inline(always)]
pub(super) fn weigh(
    mut sums: [i32; OUTPUTS],
    inputs: &[[i16; 2]],
    weights: &[InputPair],
) -> [i32; OUTPUTS] {
    for (&[a, b], pair) in inputs.iter().zip(weights) {
        for (sum, [for_a, for_b]) in sums.iter_mut().zip(pair.0) {
            *sum += i32::from(a) * i32::from(for_a) + i32::from(b) * i32::from(for_b);
        }
    }
    sums
}

/// Each half of a quad has a 16-bit sum, which makes this twice as fast as [`weigh`]. Those sums
/// wrap around, since saturating would halve the speed. A trained network's stay well within range.
#[inline(always)]
pub(super) fn weigh_bytes(inputs: &[[i8; 4]], weights: &[InputQuad]) -> [i32; OUTPUTS] {
    let mut sums = [[0_i16; 2]; OUTPUTS];
    for (inputs, quad) in inputs.iter().zip(weights) {
        for (sums, weights) in sums.iter_mut().zip(quad.0) {
            let product = |place: usize| i16::from(inputs[place]) * i16::from(weights[place]);
            sums[0] = sums[0].wrapping_add(product(0) + product(1));
            sums[1] = sums[1].wrapping_add(product(2) + product(3));
        }
    }
    sums.map(|[a, b]| i32::from(a) + i32::from(b))
}
