//! The `INFO` keys.

/// An `INFO` line that the engine heeds. Times are in milliseconds.
#[derive(Clone, Copy)]
pub enum Info {
    TurnTime(u64),
    GameTime(u64),
    TimeLeft(u64),
    Increment(u64),
    MaxDepth(u64),
    MaxNodes(u64),
    MaxMemory(u64),
    HashSize(u64),
    Threads(u64),
    Rule(u64),
    GameType(u64),
    Variety(u64),
    Seed(u64),
    RandomOpening(u64),
    NoSymmetricLines(u64),
    Strength(u64),
    Pondering(u64),
    Detail(u64),
    UseDatabase(u64),
    DatabaseReadOnly(u64),
}

impl Info {
    /// Reads a lower-case key. A negative value counts as zero.
    pub fn new(key: &str, value: i64) -> Option<Self> {
        let info = match key {
            "timeout_turn" => Self::TurnTime,
            "timeout_match" => Self::GameTime,
            "time_left" => Self::TimeLeft,
            "time_increment" => Self::Increment,
            "max_depth" => Self::MaxDepth,
            "max_node" => Self::MaxNodes,
            "max_memory" => Self::MaxMemory,
            "hash_size" => Self::HashSize,
            "thread_num" => Self::Threads,
            "rule" => Self::Rule,
            "game_type" => Self::GameType,
            "variety" => Self::Variety,
            "seed" => Self::Seed,
            "random_opening" => Self::RandomOpening,
            "nbestsym" => Self::NoSymmetricLines,
            "strength" => Self::Strength,
            "pondering" => Self::Pondering,
            "show_detail" => Self::Detail,
            "usedatabase" => Self::UseDatabase,
            "database_readonly" => Self::DatabaseReadOnly,
            _ => return None,
        };
        Some(info(value.try_into().unwrap_or(0)))
    }
}
