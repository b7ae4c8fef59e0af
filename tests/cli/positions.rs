//! `wuzi analyse`, `solve`, `measure` and `play`.

use serde_json::{Value, json};

use crate::support::{self, Sandbox, converse, refusal};

crate::tests![
    analysis_draws_the_board_and_finds_the_win,
    several_lines_start_with_different_moves,
    every_kind_of_file_gives_the_same_position,
    a_bad_position_is_explained,
    an_illegal_move_in_a_file_has_its_line,
    an_unknown_rule_is_not_guessed,
    pruning_saves_nodes_and_keeps_the_result,
    solving_tells_a_proof_from_a_failure_to_find_one,
    a_forced_move_does_not_end_the_analysis,
    training_tries_its_output_first,
    measuring_reads_any_engine_and_names_a_silent_one,
    a_game_can_be_won_saved_and_taken_up_again,
    undo_and_mistakes_leave_the_game_sound,
    the_engine_opens_for_a_white_player,
];

/// Black is to move, and makes five on e1 only.
const FOUR: &str = "a1a5b1c5c1e5d1g5";

fn analyse(sandbox: &Sandbox, arguments: &str) -> Value {
    support::json(&mut sandbox.wuzi(&format!("analyse {arguments} --json")))
}

fn analysis_draws_the_board_and_finds_the_win() {
    let text = converse(&mut Sandbox::new().wuzi(&format!("analyse {FOUR} --size 7")), "");
    assert!(text.contains("\n 1  X  X  X  X  .  .  .  1\n"), "{text}");
    assert!(text.contains("\n 5  O  .  O  .  O  . [O] 5\n 4 "), "{text}");
    assert!(text.ends_with("Best move: e1, Black wins in 1\n"), "{text}");
}

fn several_lines_start_with_different_moves() {
    let result = analyse(&Sandbox::new(), "h8i9 --depth 3 --lines 3");
    let [first, second, third] = [0, 1, 2].map(|rank| &result["lines"][rank]["moves"][0]);
    assert!(first != second && second != third && first != third && third.is_string(), "{result}");
    assert_eq!((first, &result["depth"]), (&result["best_move"], &json!(3)));
}

fn every_kind_of_file_gives_the_same_position() {
    let sandbox = Sandbox::new();
    let psq = "\u{feff}Piskvorky 15x15, 1:1, 0\r\n8,8,0\r\n9,9,12\r\n8,9,7\r\nme\r\nyou\r\n0\r\n";
    sandbox.write("psq", psq.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("sgf", "(;B[aa])\n(;SZ[15];B[hh];W[ii];B[hi];W[aa])");
    sandbox.write("list", "# mine\n0,0, 1,1, 0,1\n");
    for source in ["h8i7h7", "'H8, I7, H7'", "psq", "sgf --game 2 --moves 3", "list"] {
        assert_eq!(analyse(&sandbox, &format!("{source} --nodes 1"))["position"], "h8i7h7");
    }
}

fn an_illegal_move_in_a_file_has_its_line() {
    let sandbox = Sandbox::new();
    let psq = "Piskvorky 15x15\n8,8,0\n8,8,0\n1,1,0\n";
    for text in [psq, "(;SZ[15]\n;B[hh]\n;W[hh]\n;B[aa])", "# mine\n\nh8h8a1"] {
        sandbox.write("game", text);
        refusal(&mut sandbox.wuzi("analyse game"), "game: line 3: move 2: h8 is occupied");
    }
}

fn an_unknown_rule_is_not_guessed() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "(;RU[Pente];B[hh])");
    refusal(&mut sandbox.wuzi("analyse game"), "its rule, \"Pente\", is unknown");
    assert_eq!(analyse(&sandbox, "game --rule renju --nodes 1")["rule"], "renju");
}

fn a_bad_position_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.sgf", "(;SZ[9]\n;B[zz])");
    refusal(&mut sandbox.wuzi("analyse h8h8"), "move 2: h8 is occupied");
    refusal(&mut sandbox.wuzi(&format!("analyse {FOUR}e1")), "e1 makes five");
    refusal(&mut sandbox.wuzi("analyse lost.psq"), "cannot read lost.psq");
    refusal(&mut sandbox.wuzi("analyse bad.sgf"), "bad.sgf: line 2: \"zz\" is no point");
}

fn pruning_saves_nodes_and_keeps_the_result() {
    let search = |name| analyse(&Sandbox::new(), &format!("h8i9 --depth 2 --algorithm {name}"));
    let (full, pruned) = (search("minimax"), search("alphabeta"));
    for field in ["best_move", "score", "minimax_nodes", "alphabeta_nodes"] {
        assert!(full[field] == pruned[field] && !full[field].is_null(), "{field}");
    }
    assert!(pruned["nodes"].as_u64() < full["nodes"].as_u64());
}

fn solving_tells_a_proof_from_a_failure_to_find_one() {
    let solve = |moves| {
        let line = format!("solve {moves} --nodes 30000 --json");
        let result = support::json(&mut Sandbox::new().wuzi(&line));
        json!([result["result"], result["plies"], result["fours_ruled_out"]])
    };
    assert_eq!(solve("g8a1h8a3i8a5"), json!(["win", 3, false]));
    assert_eq!(solve("g8a1h8a3i8a5j8"), json!(["loss", 2, true]));
    assert_eq!(solve("h8i9"), json!(["unknown", null, true]));
    let text = converse(&mut Sandbox::new().wuzi(&format!("solve {FOUR}")), "");
    assert!(text.ends_with("Black wins in 1, against any defence.\nLine: e1\n"), "{text}");
}

fn a_forced_move_does_not_end_the_analysis() {
    let result = analyse(&Sandbox::new(), "a1a2h8a3m13a4c13a5 --time 60s --depth 3");
    assert_eq!(json!([result["best_move"], result["depth"]]), json!(["a6", 3]));
}

fn training_tries_its_output_first() {
    for command in ["train", "fit"] {
        let line = format!("{command} lost.games --out openings.txt/new.bin");
        refusal(&mut Sandbox::new().wuzi(&line), "cannot write openings.txt/new.bin");
    }
}

fn measuring_reads_any_engine_and_names_a_silent_one() {
    let sandbox = Sandbox::new();
    sandbox.write("two", format!("freestyle15 {FOUR}\nrenju15 {FOUR}"));
    let measure = |benchmark: &str, engine: &str| {
        let mut command = sandbox.wuzi(&format!("measure {benchmark} --positions two --time 60s"));
        command.arg("--engine").arg(engine);
        command
    };
    let wuzi = shell_words::quote(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    assert!(converse(&mut measure("wins", &wuzi), "").contains("2 of 2 wins"));
    assert!(converse(&mut measure("speed", &wuzi), "").contains("nodes a second"));
    assert!(converse(&mut measure("wins", &support::mock("")), "").contains("0 of 2 wins"));
    refusal(&mut measure("speed", &support::mock("")), "position 1: none of its messages");
}

fn a_game_can_be_won_saved_and_taken_up_again() {
    let sandbox = Sandbox::new();
    let input = "hint\nE1\nh8\nsave won.sgf\nsave won.psq\nsave openings.txt\n";
    let text = converse(&mut sandbox.wuzi(&format!("play {FOUR} --rule standard")), input);
    for phrase in ["Try e1.", "You win: five", "the game is over", "openings.txt exists already"] {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
    for file in ["won.sgf", "won.psq"] {
        let result = analyse(&sandbox, file);
        assert_eq!(json!([result["position"], result["rule"]]), json!([FOUR, "standard"]));
    }
}

fn undo_and_mistakes_leave_the_game_sound() {
    let sandbox = Sandbox::new();
    let start = "f8a1i8a3h7a5h9a7";
    let input = "h8\nf8\nwhat\nlevel 11\nlevel 1\no15\nundo\nsave game.psq\nquit\nhint\n";
    let text = converse(&mut sandbox.wuzi(&format!("play {start} --rule renju")), input);
    for phrase in [" ! ", "h8 is forbidden", "f8 is occupied", "try help", "1 to 10", "Wuzi plays"]
    {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
    assert!(!text.contains("Try"), "{text}");
    assert_eq!(analyse(&sandbox, "game.psq --nodes 1")["position"], start);
}

fn the_engine_opens_for_a_white_player() {
    let text = converse(&mut Sandbox::new().wuzi("play --colour white --level 1"), "undo\n");
    assert!(text.contains("[X]") && text.contains("white (O)> you have not moved yet"), "{text}");
}
