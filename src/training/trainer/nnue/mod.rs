//! Training the network.
//!
//! Start with [`Trainer::learn`], which takes a step for each batch. `batch.rs` finds the gradients
//! of `forward.rs`, and `model.rs` moves the weights.

mod batch;
mod conditioning;
mod dead_units;
mod factoriser;
mod features;
mod forward;
mod model;
mod optimiser;
mod points;
mod row;
mod run;
mod start;
mod tape;
#[cfg(test)]
mod tests;
mod trainer;
mod whitening;

pub use self::run::{Config, Run};
pub use self::start::Start;
pub use self::trainer::{MAX_CHECKPOINT_MIB, Trainer};
pub use crate::engine::eval::weights_file::MAX_FILE_MIB;
