//! The settings that made the shipped network, which are the defaults of the commands.

/// For each move of the usual games, and of the deep ones.
pub const NODES: &str = "160,2000";
/// Played in turn. Renju has a head for each colour, and so comes twice.
pub const LEAGUES: &str = "freestyle15,renju15,freestyle20,standard15,renju15,caro15";
/// How often a sample is learnt from.
pub const EPOCHS: u16 = 1;
/// A factor on the learning rates.
pub const RATE: f32 = 0.08;
/// The rounds whose samples are kept, which annealing learns from again.
pub const WINDOW: usize = 200;
