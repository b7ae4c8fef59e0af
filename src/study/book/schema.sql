-- A book of version 1. `explorer/key.rs` gives the bytes of a key. Points are in the key's
-- orientation, as a byte for x and one for y from the top left. Scores and results are for the side
-- to move: a result is 1 for a win, 0 for a draw and -1 for a loss, and its plies run to the five.

-- A position that only games have reached needs no row.
CREATE TABLE position (
    key BLOB PRIMARY KEY,
    -- The points of the moves that were added here.
    moves BLOB,
    -- For each, a point, its text in UTF-8 and a zero byte.
    labels BLOB,
    -- The best search. The bound is 0 for none, 1 for an upper one, 2 for a lower one and 3 for an
    -- exact score. An imported search has 0 nodes.
    score INTEGER,
    bound INTEGER,
    depth INTEGER,
    nodes INTEGER,
    -- A result that a file or a person has given.
    imported_result INTEGER,
    imported_plies INTEGER,
    -- Any other letter that Yixin-Board has put on the position.
    mark INTEGER
) STRICT, WITHOUT ROWID;

-- What Wuzi has proved, for a game that goes on to a full board and has no passes.
CREATE TABLE proof (
    key BLOB PRIMARY KEY,
    result INTEGER NOT NULL,
    plies INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE comment (
    key BLOB PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

-- The deepest analysis with each number of lines. `lines` is JSON: [[score, [[x, y], ...]], ...].
CREATE TABLE analysis (
    key BLOB NOT NULL,
    line_count INTEGER NOT NULL,
    depth INTEGER NOT NULL,
    nodes INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (key, line_count)
) STRICT;

-- The positions that `grow` has expanded. `opening_rule` is empty unless that rule has a say in the
-- next stone. `score` is the minimax value, `rest` that of the best move which has no score of its
-- own, and `nodes` the work on the position and all below it.
CREATE TABLE growth (
    key BLOB NOT NULL,
    opening_rule TEXT NOT NULL,
    score INTEGER NOT NULL,
    rest INTEGER NOT NULL,
    nodes INTEGER NOT NULL,
    PRIMARY KEY (key, opening_rule)
) STRICT, WITHOUT ROWID;

-- `digest` is the XXH3 of the hashes of its positions, each in 8 bytes, low first. `winner` is 0 if
-- it is not known, 1 for black, 2 for white and 3 for a draw. The columns overrule the SGF.
CREATE TABLE game (
    id INTEGER PRIMARY KEY,
    digest INTEGER NOT NULL,
    black TEXT NOT NULL,
    white TEXT NOT NULL,
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    winner INTEGER NOT NULL,
    sgf TEXT NOT NULL
) STRICT;
CREATE INDEX game_by_digest ON game (digest);
CREATE INDEX game_by_black ON game (black);
CREATE INDEX game_by_white ON game (white);

CREATE TABLE player (
    name TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Each position of each game. `hash` is the 64-bit XXH3 of its key, and `move` is the next stone as
-- 256 x + y, or -1 for none.
CREATE TABLE visit (
    hash INTEGER NOT NULL,
    move INTEGER NOT NULL,
    winner INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (hash, move, winner, game)
) STRICT, WITHOUT ROWID;

-- Facts about the book as a whole.
CREATE TABLE property (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
