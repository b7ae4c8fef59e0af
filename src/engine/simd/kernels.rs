//! The search's vector arithmetic in plain Rust, which the compiler vectorises as well as it can.

/// 64 bytes of channels: one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub [i8; 64]);

impl Vector {
    pub const ZERO: Self = Self([0; _]);

    /// Adds the vectors in their order, and holds each sum within a byte.
    #[inline(always)]
    pub fn sum<const N: usize>(vectors: [&Self; N]) -> Self {
        super::baseline::sum(vectors)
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
pub(super) fn sum<const N: usize>(vectors: [&Vector; N]) -> Vector {
    let mut sum = *vectors[0];
    for vector in &vectors[1..] {
        for (sum, &channel) in sum.0.iter_mut().zip(&vector.0) {
            *sum = sum.saturating_add(channel);
        }
    }
    sum
}

#[inline(always)]
pub(super) fn rectified(mut vector: Vector) -> Vector {
    vector.0.iter_mut().for_each(|channel| *channel = (*channel).max(0));
    vector
}

#[inline(always)]
pub(super) fn exchange(sums: &mut [u16; 64], old: &Vector, new: &Vector) {
    for (channel, sum) in sums.iter_mut().enumerate() {
        *sum = sum.wrapping_add_signed(new.0[channel].wrapping_sub(old.0[channel]).into());
    }
}

#[inline(always)]
pub(super) fn narrow(sums: [i32; OUTPUTS], divisor: i32, low: i16, high: i16) -> [i16; OUTPUTS] {
    let mut row = [0; OUTPUTS];
    for (output, sum) in row.iter_mut().zip(sums) {
        *output = ((sum + divisor / 2) >> divisor.ilog2()).clamp(low.into(), high.into()) as i16;
    }
    row
}

#[inline(always)]
pub(super) fn bytes(row: [i16; OUTPUTS]) -> [i8; OUTPUTS] {
    let mut bytes = [0; OUTPUTS];
    bytes.iter_mut().zip(&row).for_each(|(byte, &wide)| *byte = wide.clamp(-128, 127) as i8);
    bytes
}

#[inline(always)]
pub(super) fn largest(numbers: &[[i32; LANES]]) -> i32 {
    numbers.as_flattened().iter().copied().fold(i32::MIN, i32::max)
}

#[inline(always)]
pub(super) fn dot<const N: usize>(pairs: [[&Vector; 2]; N]) -> i32 {
    let product = |(&a, &b): (&i8, &i8)| i32::from(i16::from(a) * i16::from(b));
    pairs.iter().map(|[a, b]| a.0.iter().zip(&b.0).map(product).sum::<i32>()).sum()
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
