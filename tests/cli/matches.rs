//! What engines are told, and how their games are counted.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{self, Sandbox, WINNER, refusal, score};

crate::tests![
    wuzi_plays_itself_under_every_rule,
    each_opening_is_played_with_both_colours,
    a_tree_of_openings_gives_every_line,
    built_in_openings_are_the_default,
    an_empty_board_is_begun,
    an_engine_is_told_to_end,
    limits_and_options_follow_ok,
    settings_can_go_first,
    play_after_swap2_starts_with_board,
    #[cfg(any(target_os = "linux", windows))]
    gomocups_way_is_one_flag,
    an_increment_shows_in_time_left,
    a_suggestion_is_confirmed,
    the_last_stone_before_a_draw_can_win,
    swap2_seats_the_engines_as_they_chose,
    three_engines_play_a_round_robin_or_a_gauntlet,
    a_decided_sprt_stops_the_match,
    processes_are_reused_only_on_request,
    #[cfg(target_os = "linux")]
    an_engine_is_frozen_off_its_turn,
    strict_mode_reports_what_would_break_piskvork,
    strict_mode_reads_on_after_the_last_move,
    strict_mode_names_the_managers,
    an_announced_win_must_be_won,
    a_log_has_the_whole_dialogue,
    commands_wait_for_the_delay_off_the_clock,
    agreed_scores_end_a_game_on_request,
    a_proof_ends_a_game_on_request,
    bad_arguments_fail_before_any_game,
];

fn wuzi_plays_itself_under_every_rule() {
    let sandbox = Sandbox::new();
    let engine = shell_words::quote(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    for rule in wuzi::Rule::ALL {
        let arguments = format!("--rule {rule} --games 2 --nodes 200 --draw-after 40 --strict");
        let mut command =
            sandbox.wuzi(&format!("match {arguments} --openings openings.txt --json"));
        let summary = support::json(command.args(["--engine", &engine, "--engine", &engine]));
        // Both games are the same, with the colours swapped.
        assert_eq!(summary["pairs"], json!([0, 0, 1, 0, 0]), "{rule}");
        assert_eq!(summary["engines"][1]["name"], "wuzi-2");
        assert!(summary["engines"][1]["moves"].as_u64() > Some(6), "{summary}");
    }
}

fn each_opening_is_played_with_both_colours() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "h8\n1,1, 2,2\n");
    let summary = sandbox.play(&[WINNER, ""], "--games 5 --concurrency 3 --out out");
    assert_eq!((score(&summary), &summary["pairs"]), ([5, 0, 0], &json!([0, 0, 0, 0, 2])));
    let start = |number| {
        let record = sandbox.record("out", number);
        json!([record["moves"][0]["point"], record["outcome"]])
    };
    // The first engine always wins, and has the first move after the opening in odd games.
    let expected = json!([
        ["h8", "white"],
        ["h8", "black"],
        ["i9", "black"],
        ["i9", "white"],
        ["h8", "white"]
    ]);
    assert_eq!((1..=5).map(start).collect::<Value>(), expected);
}

fn built_in_openings_are_the_default() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.wuzi("match --size 5 --games 4 --nodes 10 --out out --json");
    let engine = shell_words::quote(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    support::json(command.args(["--engine", &engine, "--engine", &engine]));
    let opening = |number| {
        let record = sandbox.record("out", number);
        record["moves"].as_array().unwrap()[..record["opening"].as_u64().unwrap() as usize].to_vec()
    };
    assert!(!opening(1).is_empty() && opening(1) == opening(2) && opening(2) != opening(3));
}

fn an_empty_board_is_begun() {
    let sandbox = Sandbox::new();
    sandbox.play(&["log=log", ""], "--games 1 --no-openings --draw-after 1");
    assert!(sandbox.log("log").contains(&"BEGIN".into()));
}

/// On a busy machine an engine may be killed before it has read END, so this tries again.
fn an_engine_is_told_to_end() {
    support::wait_until("END has arrived", || {
        let sandbox = Sandbox::new();
        sandbox.play(&["log=log", ""], "--games 1 --draw-after 3 --suspend");
        sandbox.log("log").ends_with(&["END".into()])
    });
}

/// All that the second engine is told in a game of two moves each, with ` / ` for a line break.
fn dialogue(arguments: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.play(&["", "log=log"], &format!("--games 1 --draw-after 6 {arguments}"));
    sandbox.log("log").join(" / ").replace(" / END", "")
}

fn limits_and_options_follow_ok() {
    assert_eq!(
        dialogue("--rule caro --nodes 9 --depth 2:4 --memory 1MiB --info '2:a=b c' --info 1:d=e"),
        "START 15 / INFO timeout_turn 60000 / INFO timeout_match 0 / INFO max_memory 1048576 / \
         INFO game_type 1 / INFO rule 9 / INFO max_node 9 / INFO max_depth 4 / INFO a b c / \
         INFO time_left 2147483647 / BOARD / 7,7,2 / 8,8,1 / 0,0,2 / DONE / \
         INFO time_left 2147483647 / TURN 4,0"
    );
}

fn settings_can_go_first() {
    let dialogue = dialogue("--settings-first --game-time 100s");
    assert!(
        dialogue.contains("INFO rule 0 / START 15 / INFO time_left 100000 / BOARD"),
        "{dialogue}"
    );
}

fn play_after_swap2_starts_with_board() {
    let sandbox = Sandbox::new();
    let opener = format!("log=log 'replies=7,7 8,8 9,9/{}'", &WINNER["replies=".len()..]);
    let arguments = "--games 1 --opening-rule swap2 --rule freestyle";
    assert_eq!(score(&sandbox.play(&[&opener, "replies=SWAP"], arguments)), [1, 0, 0]);
    let dialogue = sandbox.log("log").join(" / ");
    assert!(dialogue.contains("SWAP2BOARD / DONE"), "{dialogue}");
    assert!(dialogue.contains("/ BOARD / 7,7,2 / 8,8,1 / 9,9,2 / DONE"), "{dialogue}");
}

#[cfg(any(target_os = "linux", windows))]
fn gomocups_way_is_one_flag() {
    let sandbox = Sandbox::new();
    // The judge does not wait for OK, so an engine that never says it can still win.
    let summary = sandbox
        .play(&[&format!("{WINNER} start= log=log"), ""], "--games 1 --gomocup --no-openings");
    assert_eq!(score(&summary), [1, 0, 0]);
    assert!(summary["engines"][1]["peak_memory"].as_u64() > Some(0));
    let dialogue = sandbox.log("log").join(" / ");
    assert!(dialogue.contains("game_type 3") && dialogue.contains("BOARD / DONE"), "{dialogue}");
}

fn an_increment_shows_in_time_left() {
    let dialogue = dialogue("--game-time 100s --increment 900s");
    let last = dialogue.rsplit_once("time_left ").unwrap().1.split(' ').next().unwrap();
    assert!((930_000..=1_000_000).contains(&last.parse::<u32>().unwrap()), "{dialogue}");
}

fn a_suggestion_is_confirmed() {
    let sandbox = Sandbox::new();
    sandbox.play(&["'replies=SUGGEST 3,4'", ""], "--games 1 --draw-after 3 --strict --out out");
    assert_eq!(sandbox.record("out", 1)["moves"][2]["point"], "d5");
}

fn the_last_stone_before_a_draw_can_win() {
    let result = |stones| {
        score(&Sandbox::new().play(&[WINNER, ""], &format!("--games 1 --draw-after {stones}")))
    };
    assert_eq!([result(10), result(11)], [[0, 0, 1], [1, 0, 0]]);
}

fn swap2_seats_the_engines_as_they_chose() {
    // The opener's second answer, the other's first, then who is black after how many stones.
    let cases = [
        ("1,1", "SWAP", 1, 3),
        ("1,1", "2,2", 0, 4),
        ("SWAP", "2,2 3,3", 0, 5),
        ("1,1", "2,2 3,3", 1, 6),
    ];
    for (second, answer, black, stones) in cases {
        let sandbox = Sandbox::new();
        let mocks = [format!("'replies=7,7 8,7 9,9/{second}'"), format!("'replies={answer}'")];
        sandbox.play(
            &[&mocks[0], &mocks[1]],
            "--games 1 --opening-rule swap2 --rule freestyle --draw-after 10 --out out",
        );
        let record = sandbox.record("out", 1);
        let seen = json!([record["sides"][0]["engine"], record["opening"], record["outcome"]]);
        assert_eq!(seen, json!([black, stones, "draw"]), "{answer}");
    }
}

fn three_engines_play_a_round_robin_or_a_gauntlet() {
    let scores = |arguments| {
        let summary = Sandbox::new().play(&[WINNER, "", "replies=7,7"], arguments);
        [0, 1, 2].map(|engine| score(&summary["engines"][engine]))
    };
    assert_eq!(scores("--games 6"), [[4, 0, 0], [2, 2, 0], [0, 4, 0]]);
    assert_eq!(scores("--games 4 --gauntlet"), [[4, 0, 0], [0, 2, 0], [0, 2, 0]]);
}

fn a_decided_sprt_stops_the_match() {
    let sandbox = Sandbox::new();
    sandbox.write_openings(10);
    let arguments = "--games 1000 --sprt -100,100 --out out";
    let summary = sandbox.play(&[WINNER, ""], arguments);
    // Each won pair multiplies the odds by 0.64 / 0.36, and six of them pass 19.
    assert_eq!(json!([summary["games"], summary["sprt"]["accepted"]]), json!([12, "H1"]));
    assert_eq!(sandbox.play(&[WINNER, ""], arguments), summary);
}

fn processes_are_reused_only_on_request() {
    let is_reused = |arguments| {
        let sandbox = Sandbox::new();
        assert_eq!(score(&sandbox.play(&[WINNER, "log=log"], arguments)), [3, 0, 0]);
        let log = sandbox.read("log");
        let ids: HashSet<_> = log.lines().map(|line| line.split(' ').next()).collect();
        ids.len() == 1
    };
    assert_eq!([is_reused("--games 3"), is_reused("--games 3 --reuse")], [false, true]);
}

#[cfg(target_os = "linux")]
fn an_engine_is_frozen_off_its_turn() {
    let watcher = format!("{WINNER} watch=log");
    assert_eq!(
        score(&Sandbox::new().play(&[&watcher, "log=log"], "--games 1 --suspend")),
        [1, 0, 0]
    );
}

fn strict_mode_reports_what_would_break_piskvork() {
    let sandbox = Sandbox::new();
    let sloppy = format!("{WINNER} say=thinking stderr=oops 'start=OK '");
    let mut command = sandbox.mock_match(&[&sloppy, "'say=DEBUG fine'"], "--games 1 --strict");
    let summary: Value = serde_json::from_str(&refusal(&mut command, "break Piskvork")).unwrap();
    let breaches = &summary["engines"][0]["breaches"];
    assert_eq!(breaches["in place of a move: \"thinking\""], 5);
    assert_eq!(breaches["in place of OK: \"OK \""], 1);
    assert!(breaches["on stderr: \"oops\""].is_u64(), "{breaches}");
    assert_eq!((score(&summary), &summary["engines"][1]["breaches"]), ([1, 0, 0], &json!({})));
}

fn strict_mode_reads_on_after_the_last_move() {
    let (sandbox, chatty) = (Sandbox::new(), format!("'{WINNER}\nbye\n9,9'"));
    let mut command = sandbox.mock_match(&[&chatty, ""], "--games 1 --strict");
    let summary: Value = serde_json::from_str(&refusal(&mut command, "break Piskvork")).unwrap();
    let breaches = json!({"in place of a move: \"bye\"": 1, "a move out of turn: \"9,9\"": 1});
    assert_eq!(summary["engines"][0]["breaches"], breaches);
}

fn strict_mode_names_the_managers() {
    let sandbox = Sandbox::new();
    // Piskvork drops the rest of a long line, and plays a move that it finds on stderr.
    let (wordy, leaky) = (format!("{WINNER} 'say=MESSAGE {}'", "x".repeat(9000)), "stderr=3,4");
    let mut command = sandbox.mock_match(&[&wordy, leaky], "--games 1 --strict --out out");
    let summary: Value = serde_json::from_str(&refusal(&mut command, "break Piskvork")).unwrap();
    let [wordy, leaky] = [0, 1].map(|engine| &summary["engines"][engine]);
    assert_eq!(wordy["breaches"], json!({}));
    assert_eq!(wordy["other_breaches"], json!({"liskvork": {"a line over 2 KiB": 5}}));
    assert!(leaky["breaches"]["on stderr: \"3,4\""].is_u64(), "{leaky}");
    let report = support::converse(&mut sandbox.wuzi("report out"), "");
    assert!(report.contains("5  a line over 2 KiB (liskvork)"), "{report}");
}

fn an_announced_win_must_be_won() {
    let boast = "'say=MESSAGE depth 9 ev +M5'";
    let summary = Sandbox::new().play(&[&format!("{WINNER} {boast}"), boast], "--games 2");
    assert_eq!(
        [0, 1].map(|engine| &summary["engines"][engine]["unwon"]),
        [&json!([]), &json!([1, 2])]
    );
}

fn a_log_has_the_whole_dialogue() {
    let sandbox = Sandbox::new();
    let arguments = "--games 2 --draw-after 6 --reuse --log --name a --name bb --out out";
    sandbox.play(&["stderr=hm think=20", "log=log"], arguments);
    support::json(&mut sandbox.wuzi("report out --out copy --json"));

    let logs = [1, 2].map(|game| sandbox.read(&format!("copy/game-000{game}.log")));
    let lines: Vec<_> =
        logs.iter().flat_map(|log| log.lines()).map(|line| line.split_at(10)).collect();
    let told: Vec<_> = lines.iter().filter_map(|(_, line)| line.strip_prefix("bb < ")).collect();
    let mut read = sandbox.log("log");
    read.retain(|line| line != "END");
    assert_eq!(told, read);
    assert!(lines.iter().any(|&(_, line)| line == "a  ! hm"), "{logs:?}");
    let time = |text| {
        lines.iter().find(|(_, line)| *line == text).unwrap().0.trim().parse::<f64>().unwrap()
    };
    assert!(time("a  > 0,0") - time("a  < DONE") > 0.019, "{logs:?}");
}

fn agreed_scores_end_a_game_on_request() {
    let sandbox = Sandbox::new();
    let mocks = ["'say=MESSAGE ev 700'", "'say=MESSAGE ev -M9'"];
    let summary = sandbox.play(&mocks, "--games 2 --adjudicate-win 700,2 --sgf --out out");
    assert_eq!((score(&summary), &summary["adjudicated"]), ([2, 0, 0], &json!(2)));
    let record = sandbox.record("out", 2);
    assert_eq!(
        json!([record["adjudicated"], record["moves"].as_array().unwrap().len()]),
        json!(["scores", 6])
    );
    assert!(sandbox.read("out/game-0002.sgf").contains("wins by adjudication"));
    refusal(&mut sandbox.mock_match(&mocks, "--games 4 --out out"), "differs in its refereeing");
    assert_eq!(score(&sandbox.play(&mocks, "--games 1 --draw-after 12")), [0, 0, 1]);
}

fn a_proof_ends_a_game_on_request() {
    let sandbox = Sandbox::new();
    // Black has an open three, which white's o1 ignores. The five would be the eleventh stone.
    sandbox.write("openings.txt", "g8a15h8c15i8e15o15");
    let end = |stones: usize| {
        let arguments =
            format!("--games 1 --adjudicate-proof --draw-after {stones} --out {stones}");
        sandbox.play(&["replies=14,0", ""], &arguments);
        let record = sandbox.record(&stones.to_string(), 1);
        json!([record["outcome"], record["adjudicated"], record["moves"].as_array().unwrap().len()])
    };
    assert_eq!([end(11), end(10)], [json!(["black", "proof", 8]), json!(["draw", null, 10])]);
}

fn bad_arguments_fail_before_any_game() {
    let sandbox = Sandbox::new();
    let mut missing = sandbox.mock_match(&["", ""], "--engine no-such-engine --out out");
    refusal(&mut missing, "cannot launch no-such-engine");
    sandbox.write("openings.txt", "h8\n\nh8p1\n");
    let mut off_board = sandbox.mock_match(&["", ""], "--out out");
    refusal(&mut off_board, "openings.txt: line 3: move 2: p1 is off the 15x15 board");
    assert!(!sandbox.path("out").exists());
}

fn a_tree_of_openings_gives_every_line() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "(;B[hh](;W[ii](;B[jj])(;B[gi]))(;W[hi]))(;B[cc])");
    sandbox.play(&["", ""], "--games 1 --draw-after 4 --out out");
    let manifest: Value = serde_json::from_str(&sandbox.read("out/match.json")).unwrap();
    assert_eq!(manifest["openings"], json!(["h8i9j10", "h8i9g9", "h8h9", "c3"]));

    sandbox.write("openings.txt", "(;B[ha](;W[ii])(;W[ha]))");
    let mut illegal = sandbox.mock_match(&["", ""], "");
    refusal(&mut illegal, "game 1: variation 2: ");
    refusal(&mut illegal, "move 2: h15 is occupied");
}

/// Only the least pause is checked, which a busy machine cannot shorten.
fn commands_wait_for_the_delay_off_the_clock() {
    for (flags, delay) in [("", 0.01), ("--delay 1:400ms --suspend", 0.4)] {
        let sandbox = Sandbox::new();
        sandbox.play(&["", ""], &format!("--games 1 --draw-after 5 --name a --log {flags}"));
        let log = sandbox.read("match-1/game-0001.log");
        let lines: Vec<_> = log.lines().filter(|line| line[10..].starts_with("a ")).collect();
        let time = |line: &str| line[..10].trim().parse::<f64>().unwrap();
        let turns = lines.windows(2).filter(|it| it[0].contains(" > ") && it[1].contains(" < "));
        let pauses: Vec<_> = turns.map(|it| time(it[1]) - time(it[0])).collect();
        // After OK and after each of two moves. The log rounds its times.
        assert!(pauses.len() == 3 && pauses.iter().all(|&it| it > delay - 2e-4), "{log}");

        let asked = lines.iter().find(|line| line.ends_with("< DONE")).unwrap();
        let answered = lines.iter().find(|line| line.ends_with("> 0,0")).unwrap();
        let charged = sandbox.record("match-1", 1)["moves"][2]["time"].as_f64().unwrap() / 1e6;
        assert!(delay < 0.4 || charged < time(answered) - time(asked) + delay, "{log}");
    }
}
