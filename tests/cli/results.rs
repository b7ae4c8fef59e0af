//! What is made of a match's games: ratings, breakdowns, PGN and the page.

use std::fs;

use serde_json::{Value, json};

use crate::support::{self, Sandbox, refusal};

crate::tests![
    a_field_is_rated_jointly,
    the_score_is_broken_down,
    every_game_of_a_long_match_is_in_reach,
    rows_count_from_the_bottom_except_in_the_folder,
    the_page_says_who_is_ahead,
];

/// In the first, white is to move and has four on each of the rows that the mocks begin in.
const OPENINGS: [&str; 2] =
    ["o1b13o3c13o5d13o7e13o9b11o11c11o13d11o15e11m1b9m3c9m5d9m7e9m9", "h8i9"];

/// From the second opening, `c` is quicker to five than `a`, and `b` never gets there. So `a` takes
/// three points of four from `b`, and one from `c`.
fn gauntlet(sandbox: &Sandbox) -> Value {
    sandbox.write("openings.txt", OPENINGS.join("\n"));
    let mocks = [
        "replies=0,12/14,14/1,12/2,12/3,12/4,12",
        "replies=0,8",
        "replies=0,10/1,10/2,10/3,10/4,10",
    ];
    sandbox.play(
        &mocks,
        "--games 8 --gauntlet --name a --name b --name 'c\"' --out out --pgn --rows top",
    )
}

fn a_field_is_rated_jointly() {
    let sandbox = Sandbox::new();
    let ratings = |summary: Value| -> Value {
        let rating = |it: &Value| json!([it["name"], it["elo"].as_f64().unwrap().round() as i64]);
        summary["ratings"].as_array().unwrap().iter().map(rating).collect()
    };
    assert_eq!(ratings(gauntlet(&sandbox)), json!([["c\"", 191], ["a", 0], ["b", -191]]));
    let anchored = support::json(&mut sandbox.wuzi("report out --json --anchor b=1000"));
    assert_eq!(ratings(anchored), json!([["c\"", 1382], ["a", 1191], ["b", 1000]]));
    refusal(&mut sandbox.wuzi("report out --anchor d"), "the names are");

    let table = support::converse(&mut sandbox.wuzi("report out --pgn again.pgn"), "");
    let has_row = |row: &str| table.lines().any(|line| line.split_whitespace().eq(row.split(' ')));
    assert!(has_row("2 a +0 1/4 - 3/4") && has_row("3 b -191 - 1/4 -"), "{table}");

    let pgn = sandbox.read("out/results.pgn");
    let third = "[Round \"3\"]\n[White \"a\"]\n[Black \"c\\\"\"]\n[Result \"1-0\"]\n\n1-0\n\n";
    assert!(pgn.contains(third) && pgn.matches("[Event ").count() == 8, "{pgn}");
    assert_eq!(pgn, sandbox.read("again.pgn"));
}

fn the_score_is_broken_down() {
    let summary = gauntlet(&Sandbox::new());
    assert_eq!(summary["colours"], json!({"black": 2, "white": 6, "draws": 0}));
    let scores =
        ["as_black", "as_white"].map(|colour| support::score(&summary["engines"][0][colour]));
    assert_eq!(scores, [[1, 3, 0], [3, 1, 0]]);
    let openings = json!([
        {"opening": OPENINGS[0], "black": 0, "white": 4, "draws": 0, "decided": "white"},
        {"opening": OPENINGS[1], "black": 2, "white": 2, "draws": 0, "decided": null},
    ]);
    assert_eq!(summary["openings"], openings);
}

fn every_game_of_a_long_match_is_in_reach() {
    let sandbox = Sandbox::new();
    sandbox.play(&["'say=MESSAGE first'", ""], "--games 1 --draw-after 3 --out out");
    let mut manifest: Value = serde_json::from_str(&sandbox.read("out/match.json")).unwrap();
    manifest["games"] = json!(1001);
    sandbox.write("out/match.json", manifest.to_string());
    let mut record = sandbox.record("out", 1);
    let mut add_game = |number: usize, message: &str| {
        (record["number"], record["moves"][2]["message"]) = (json!(number), json!(message));
        sandbox.write(&format!("out/records/{number:04}.json"), record.to_string());
        sandbox.write(&format!("out/game-{number:04}.psq"), "");
    };
    (2..=1000).for_each(|number| add_game(number, "more"));
    for message in ["stale", "last"] {
        add_game(1001, message);
        support::json(&mut sandbox.wuzi("report out --out out --json"));
    }

    let data = sandbox.page_data("out", "data");
    assert_eq!(json!([data["games"][1000][0], data["games"][1000][4]]), json!([1001, "h8i7a15"]));
    assert_eq!(sandbox.page_data("out", "details").as_array().unwrap().len(), 1000);
    let part = sandbox.read(&format!("out/{}", data["parts"][0].as_str().unwrap()));
    assert!(part.contains("\"last\"") && !part.contains("more"), "{part}");
    assert_eq!(fs::read_dir(sandbox.path("out/report-parts")).unwrap().count(), 1);
}

fn rows_count_from_the_bottom_except_in_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", OPENINGS[0]);
    let summary = sandbox.play(&["replies=0,12", "replies=0,8"], "--games 2 --out out");
    let (top, bottom) = ("o1b13o3c13", "o15b3o13c3");
    let starts = |text: &Value, start| text.as_str().unwrap().starts_with(start);
    assert!(starts(&summary["openings"][0]["opening"], bottom) && summary["rows"] == "bottom");
    assert!(starts(&sandbox.page_data("out", "data")["games"][0][4], bottom));
    assert!(support::converse(&mut sandbox.wuzi("report out"), "").contains(bottom));
    assert!(sandbox.read("out/match.json").contains(top));
    assert_eq!(sandbox.record("out", 1)["moves"][0]["point"], "o1");

    let mut report = sandbox.wuzi("report out --out out");
    assert!(support::converse(report.env("WUZI_ROWS", "top"), "").contains(top));
    let data = sandbox.page_data("out", "data");
    assert!(starts(&data["games"][0][4], top) && data["summary"]["rows"] == "top");
}

fn the_page_says_who_is_ahead() {
    let cases = [
        (["98", "98"], json!([["Black 62%", 62], ["White 62%", 38]])),
        (["+M7", "-M6"], json!([["Black wins in 4", 100], ["Black wins in 3", 100]])),
        (["-M2", "+M1"], json!([["White wins in 1", 0], ["White wins in 1", 0]])),
    ];
    for (evaluations, expected) in cases {
        let sandbox = Sandbox::new();
        let [black, white] = evaluations.map(|it| format!("'say=MESSAGE ev {it}'"));
        sandbox.play(&[&black, &white], "--games 1 --draw-after 4 --out out");
        let moves = sandbox.page_data("out", "details")[0][0].take();
        assert_eq!(json!([2, 3].map(|stone| [&moves[stone][1], &moves[stone][3]])), expected);
        assert_eq!(moves[2][2], format!("ev {}", evaluations[0]));
    }
}
