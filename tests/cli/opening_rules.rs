//! Opening rules in `match`, `play`, `analyse` and `review`.

use serde_json::{Value, json};
use wuzi::opening::OpeningRule;

use crate::support::{self, Sandbox, converse, refusal};

crate::tests![
    the_engine_plays_every_rule_without_a_forfeit,
    games_differ_and_a_seed_repeats_them,
    the_referee_follows_swaps_and_records_them,
    soosorv_is_asked_in_yixin_boards_steps,
    an_illegal_action_loses,
    an_engine_that_does_not_know_the_rule_ends_the_match,
    a_rule_needs_room,
    a_person_is_led_through_soosorv_and_can_save_halfway,
    undo_takes_back_a_swap,
    fifth_moves_are_not_symmetric,
    the_offers_end_on_the_board_and_in_a_table,
    the_first_move_can_be_restricted,
    even_moves_go_by_the_reply_that_is_asked_for,
    the_opening_is_named,
];

fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "{phrase:?} is not in {text}"));
}

fn self_play(sandbox: &Sandbox, arguments: &str) -> Value {
    let engine = env!("CARGO_BIN_EXE_pbrain-wuzi");
    let limits = "--nodes 300 --memory 40MiB --draw-after 8 --games 2 --reuse";
    let mut command = sandbox.wuzi(&format!("match --json {limits} {arguments}"));
    support::json(command.args(["--engine", engine, "--engine", engine]))
}

fn the_engine_plays_every_rule_without_a_forfeit() {
    for rule in OpeningRule::ALL {
        let summary = self_play(&Sandbox::new(), &format!("--opening-rule {rule} --strict"));
        let seen = json!([summary["opening_rule"], summary["rule"], summary["opener"]["draws"]]);
        assert_eq!(seen, json!([rule.to_string(), rule.usual_rule().to_string(), 2]));
    }
}

fn games_differ_and_a_seed_repeats_them() {
    let sandbox = Sandbox::new();
    let actions = |(seed, out)| {
        self_play(&sandbox, &format!("--opening-rule taraguchi-10 --seed {seed} --out {out}"));
        [1, 2].map(|game| sandbox.record(out, game)["actions"].take())
    };
    let [first, again, other] = [(1, "a"), (1, "b"), (2, "c")].map(actions);
    assert!(first == again && first != other && first[0] != first[1]);
}

fn the_referee_follows_swaps_and_records_them() {
    let sandbox = Sandbox::new();
    let mocks = ["log=log 'replies=7,7 7,8 8,8 2/6,6/8,6'", "'replies=swap/8,7/8,6'"];
    let summary =
        sandbox.play(&mocks, "--games 1 --opening-rule yamaguchi --draw-after 7 --sgf --out out");
    assert_eq!(summary["opener"], json!({ "wins": 0, "losses": 0, "draws": 1 }));
    let dialogue = sandbox.log("log").join(" / ");
    assert_says(&dialogue, &["OPENING yamaguchi /", "yamaguchi 7,7 7,8 8,8 2 SWAP 6,6 8,7 8,6 /"]);
    let record = sandbox.record("out", 1);
    assert_eq!(json!([record["sides"][0]["engine"], record["opening"]]), json!([1, 5]));
    let sgf = sandbox.read("out/game-0001.sgf");
    assert_says(&sgf, &["RU[renju]", "XO[yamaguchi hh hi ii 2 swap gg ih ig ig]"]);
}

/// The option for a mock that gives these answers, whose lines are parted by semicolons.
fn soosorv_replies(answers: &[&str]) -> String {
    let answer = |lines: &&str| {
        lines
            .split("; ")
            .map(|line| format!("MESSAGE SOOSORV {line}"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    format!("'replies={}'", answers.iter().map(answer).collect::<Vec<_>>().join("/"))
}

const START: &str = "MOVE1 7 7; MOVE2 7 8; MOVE3 8 8";

fn soosorv_is_asked_in_yixin_boards_steps() {
    let sandbox = Sandbox::new();
    let opener = soosorv_replies(&[START, "SWAP2 YES", "MOVE5C 8 6"]);
    let offers = "MOVE5 REFRESH; MOVE5 8 7; MOVE5 8 6; MOVE5 DONE";
    let other = soosorv_replies(&["SWAP1 NO", "MOVE4 6 6 2", offers]);
    let mocks = [format!("log=one {opener}"), format!("log=two {other}")];
    let arguments = "--games 1 --opening-rule soosorv --draw-after 7 --out out";
    sandbox.play(&[&mocks[0], &mocks[1]], arguments);
    let four = "7,7 / 7,8 / 8,8 / 6,6";
    let (swap, pick) =
        (format!("step4 2 / {four} / DONE"), format!("step6 / {four} / 8,7 / 8,6 /"));
    assert_says(&sandbox.log("one").join(" / "), &["yxsoosorvstep1", &swap, &pick, "8,6,2 / DONE"]);
    assert_says(&sandbox.log("two").join(" / "), &["step2 / 7,7", "step3 / 7,7", "step5 2 / 7,7"]);
    assert_eq!(sandbox.record("out", 1)["sides"][0]["engine"], 1);
}

fn an_illegal_action_loses() {
    let cases = [
        ("pro", "replies=7,7/9,9", "replies=0,0", "9,9 is illegal: this stone must go outside"),
        ("rif", "'replies=7,7 7,8 8,8 STAY'", "", "STAY is illegal: it is the opponent's turn"),
        (
            "rif",
            "'replies=7,7 7,8 7,6/6,6 8,6'",
            "'replies=STAY 7,5'",
            "8,6 is illegal: it is symm",
        ),
        ("swap1", "replies=15,0", "", "15,0 is illegal: it is off the board"),
        ("taraguchi-10", "'replies=7,7/SWAP 0,0'", "'replies=STAY 7,8'", "the opponent's turn"),
        ("soosorv-8", &soosorv_replies(&["MOVE3 7 7"]), "", "it has yet to place a stone"),
    ];
    for (rule, opener, other, detail) in cases {
        let sandbox = Sandbox::new();
        let arguments = format!("--games 1 --opening-rule {rule} --out out");
        let summary = sandbox.play(&[opener, other], &arguments);
        assert_eq!(summary["engines"][0]["forfeits"], json!({ "illegal": 1 }), "{rule}");
        assert_eq!(summary["opener"]["losses"], 1, "{rule}");
        assert_says(sandbox.record("out", 1)["forfeit"]["detail"].as_str().unwrap(), &[detail]);
    }
}

fn an_engine_that_does_not_know_the_rule_ends_the_match() {
    for rule in ["swap2", "soosorv-8", "rif"] {
        let sandbox = Sandbox::new();
        let arguments = format!("--games 2 --turn-time 1:5s --name old --opening-rule {rule}");
        let mut command = sandbox.mock_match(&["'replies=UNKNOWN command'"; 2], &arguments);
        let summary = refusal(&mut command, &format!("old does not know the opening rule {rule}"));
        assert_eq!(serde_json::from_str::<Value>(&summary).unwrap()["games"], 0);
    }
}

fn a_rule_needs_room() {
    let (sandbox, cause) = (Sandbox::new(), "RIF needs a board of at least 9x9");
    refusal(&mut sandbox.mock_match(&["", ""], "--opening-rule rif --size 7"), cause);
    refusal(&mut sandbox.wuzi("play --opening-rule rif --size 7"), cause);
    refusal(&mut sandbox.wuzi("play a1 --opening-rule rif"), "stone 1 is illegal");
}

fn a_person_is_led_through_soosorv_and_can_save_halfway() {
    let sandbox = Sandbox::new();
    let input = "swap\nh9\nh8 h9 k8\nh8 h9\nsave game\n";
    let text = converse(&mut sandbox.wuzi("play --opening-rule soosorv-8 --level 1"), input);
    let refusals = [
        "not swap: the task is to place",
        "not h9: this stone must go on the centre",
        "not k8: this stone must go in",
    ];
    assert_says(&text, &["A game of renju", "Soosorv-8: The opener", "stone 3, which is black"]);
    assert_says(&text, &refusals);
    let text = converse(&mut sandbox.wuzi("play game --level 1"), "i9\n");
    assert_says(&text, &["stone 3, which is black", "Opening: D4 Kagetsu", "Wuzi s"]);

    let course = "XO[soosorv-8 hh hi hg stay hf 2]";
    sandbox.write("four.sgf", format!("(;RU[renju]{course};B[hh];W[hi];B[hg];W[hf])"));
    let input = "black\ng7 i8\ng7\na1\nsave five.sgf\nsave five.psq\n";
    let text = converse(&mut sandbox.wuzi("play four.sgf --level 4 --rows top"), input);
    assert_says(&text, &["Black will offer 2 fifth moves. Type stay to keep black", " * "]);
    assert_says(&text, &["not i8: it is symmetric to g7", "Wuzi keeps a1", "Wuzi plays"]);
    assert_says(&sandbox.read("five.sgf"), &["hf 2 stay gg aa aa]", "PB[Human]"]);
}

fn undo_takes_back_a_swap() {
    let play = Sandbox::new();
    let text =
        converse(&mut play.wuzi("play h8 --opening-rule swap1 --level 1"), "swap\nundo\nundo\n");
    let prompts: Vec<_> = text.match_indices(")> ").map(|(at, _)| &text[at - 1..at]).collect();
    assert_eq!(prompts, ["O", "X", "O", "O"], "{text}");
    assert_says(&text, &["Wuzi plays", "you have not moved yet"]);
}

fn first_moves(arguments: &str) -> Vec<String> {
    let result = support::json(&mut Sandbox::new().wuzi(&format!("analyse {arguments} --json")));
    let lines = result["lines"].as_array().unwrap();
    lines.iter().map(|line| line["moves"][0].as_str().unwrap().into()).collect()
}

fn fifth_moves_are_not_symmetric() {
    let offers = first_moves("h8h9h7h6 --rule renju --fifth 55 --depth 1");
    let alike = offers.iter().filter(|offer| ["g7", "g8", "i7", "i8"].contains(&offer.as_str()));
    assert_eq!((offers.len(), alike.count()), (55, 1));
    refusal(&mut Sandbox::new().wuzi("analyse h8h9 --fifth 2"), "two stones of each colour");
}

fn the_offers_end_on_the_board_and_in_a_table() {
    let analyse = "analyse h8h9i9g7 --fifth 2 --only i8,j10 --depth 2";
    let text = converse(&mut Sandbox::new().wuzi(analyse), "");
    let (boards, table) = text.split_once("Offer  Move  Black's win rate  Line\n").unwrap();
    for row in table.lines().take(2) {
        let [rank, name, rate, ..] = Vec::from_iter(row.split_whitespace())[..] else { panic!() };
        let drawn = boards.lines().rfind(|line| line.starts_with(&format!("{:>2} ", &name[1..])));
        let column = 4 + 3 * usize::from(name.as_bytes()[0] - b'a');
        assert_eq!(&drawn.unwrap()[column..=column], rank, "{text}");
        assert!(["i8", "j10"].contains(&name) && rate.ends_with('%'), "{text}");
    }
}

/// Black has an open three, which g8 or k8 makes a winning four.
fn the_first_move_can_be_restricted() {
    let three = "h8a1i8a3j8a5 --nodes 3000";
    assert_eq!(first_moves(&format!("{three} --exclude g8")), ["k8"]);
    let mut only = first_moves(&format!("{three} --only o1,o2 --only 'o3 o4' --exclude o2"));
    only.sort();
    assert_eq!(only, ["o1", "o3", "o4"]);
    for (arguments, cause) in [
        ("h8 --only h8", "--only: h8 is occupied"),
        ("h8 --exclude p3", "--exclude: p3 is off the 15x15 board"),
        ("h8 --only a1 --exclude a1", "no legal move is left"),
        ("f8a1g8a3h7a5h6a7 --rule renju --only h8", "h8 is forbidden"),
    ] {
        refusal(&mut Sandbox::new().wuzi(&format!("analyse {arguments}")), cause);
    }
}

/// Black's four leaves white one reply, and any other loses.
fn even_moves_go_by_the_reply_that_is_asked_for() {
    let sandbox = Sandbox::new();
    let score_of_four = |reply| {
        let line =
            format!("analyse a1o15b1o13c1m15 --balance --fifth {reply} --lines 200 --depth 2");
        let result = support::json(sandbox.wuzi(&line).arg("--json"));
        let lines = result["lines"].as_array().unwrap();
        let miss = |line: &Value| (line["win_rate"].as_f64().unwrap() - 0.5).abs();
        assert!(lines.is_sorted_by(|a, b| miss(a) <= miss(b) + 1e-9));
        let four = lines.iter().find(|line| line["moves"][0] == "d1").unwrap();
        four["score"].as_str().unwrap().to_owned()
    };
    assert!(score_of_four(1).parse::<i32>().is_ok());
    assert_eq!(score_of_four(2), "+M3");
}

fn the_opening_is_named() {
    let sandbox = Sandbox::new();
    for command in ["analyse", "review"] {
        let line = format!("{command} h8h9i9a1 --nodes 100");
        assert_says(&converse(&mut sandbox.wuzi(&line), ""), &["Opening: D4 Kagetsu"]);
        assert_eq!(support::json(sandbox.wuzi(&line).arg("--json"))["opening"], "D4 Kagetsu");
    }
}
