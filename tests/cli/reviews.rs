//! `wuzi review`.

use serde_json::{Value, json};

use crate::records::{notes, with_samples};
use crate::support::{self, Sandbox, converse, refusal};

crate::tests![
    a_review_names_the_losing_move_and_writes_it_down,
    a_hopeless_move_is_not_said_to_hold,
    a_collection_is_reviewed_game_by_game,
    each_comment_names_the_point_where_its_variation_starts,
    a_foul_is_the_losing_move_whatever_follows,
    moves_keep_their_numbers_after_a_stone_is_removed,
    a_foul_that_a_full_board_forces_is_seen,
    all_that_was_not_reviewed_is_kept,
    a_second_review_replaces_ours_and_leaves_the_users,
    an_output_that_cannot_hold_the_game_is_refused_first,
    given_stones_are_no_mistakes,
    an_opening_rules_decisions_are_judged_by_that_rule,
    a_records_draw_at_200_stones_is_followed,
];

/// White ignores a four with move 8.
const LOST_GAME: &str = "a1o1b1o3c1o5d1h8e1";

fn review(sandbox: &Sandbox, arguments: &str) -> Value {
    support::json(&mut sandbox.wuzi(&format!("review {arguments} --nodes 2000 --json")))
}

fn column(review: &Value, field: &str) -> Value {
    review["moves"].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

fn a_review_names_the_losing_move_and_writes_it_down() {
    let sandbox = Sandbox::new();
    let result = review(&sandbox, &format!("{LOST_GAME} --out notes.sgf"));
    let found = json!([result["rule"], result["losing_move"], result["holding_move"]]);
    assert_eq!(found, json!(["freestyle", 8, "e1"]));
    let losing = &result["moves"][7];
    let after =
        json!({ "outlook": "Black wins in 1", "win_rate": 0.0, "score": "-M2", "proved": true });
    assert_eq!(losing["after"], after);
    assert_eq!(json!([losing["move"], losing["before"]["proved"]]), json!(["h8", false]));
    let sgf = sandbox.read("notes.sgf");
    assert!(
        sgf.contains(";W[hh]C[Wuzi: blunder and the losing move.") && sgf.contains("BM[2]"),
        "{sgf}"
    );
    assert!(sgf.contains(";B[eo]XJ["), "a move that does not stand out has no comment: {sgf}");
    let text = converse(&mut sandbox.wuzi("review notes.sgf --nodes 2000 --rows top"), "");
    for phrase in ["lost by move 8, white's h8.", "Estimated: e15 would have held", "[O]", "█"] {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
}

fn a_hopeless_move_is_not_said_to_hold() {
    let review = "review h8a1i9o1j8a15k9o15i7i8i10 --nodes 2000 --rows top";
    let text = converse(&mut Sandbox::new().wuzi(review), "");
    assert!(
        text.contains("all but lost before") && text.ends_with("leaves Black 99%.\n"),
        "{text}"
    );
    assert!(text.contains("losing move  "), "a losing move without a label is listed too: {text}");
}

fn a_collection_is_reviewed_game_by_game() {
    let sandbox = Sandbox::new();
    sandbox.write("two", format!("h8i9\n{LOST_GAME}\n"));
    let games = &review(&sandbox, "two")["games"];
    assert_eq!(json!([games[0]["losing_move"], games[1]["losing_move"]]), json!([null, 8]));
    sandbox.write("diagram.sgf", "(;AB[hh])");
    refusal(&mut sandbox.wuzi("review diagram.sgf"), "diagram.sgf: there are no moves to review");
}

fn each_comment_names_the_point_where_its_variation_starts() {
    let sandbox = with_samples();
    for file in ["out.sgf", "out.lib"] {
        review(&sandbox, &format!("better-is.sgf --out {file}"));
        let sgf = converse(&mut sandbox.wuzi(&format!("convert {file} - --to sgf")), "");
        let starts: Vec<_> = sgf.lines().filter(|node| node.contains(" is better, ")).collect();
        assert!(!starts.is_empty(), "{sgf}");
        for node in starts {
            let [column, row] = [4, 5].map(|at| node.as_bytes()[at]);
            let name = format!("{}{}", char::from(column), 15 - (row - b'a'));
            assert!(node.contains(&format!("C[Wuzi: {name} is better")), "{node}");
            assert!(sgf.contains(&format!("Better is {name}.")), "{sgf}");
        }
    }
}

fn a_foul_is_the_losing_move_whatever_follows() {
    let result = review(&with_samples(), "foul-then-more.sgf");
    assert_eq!(column(&result, "number"), Value::from_iter(1..=9));
    let foul = &result["moves"][8];
    assert_eq!(
        json!([result["losing_move"], foul["foul"], foul["after"]["outlook"]]),
        json!([9, true, "White has won"])
    );
}

fn moves_keep_their_numbers_after_a_stone_is_removed() {
    let result = review(&with_samples(), "stone-removed.sgf");
    assert_eq!(column(&result, "number"), Value::from_iter(1..=8));
    assert_eq!(json!([result["moves"][4]["move"], result["complete"]]), json!(["a14", true]));
}

fn a_foul_that_a_full_board_forces_is_seen() {
    let sandbox = with_samples();
    let solved = support::json(&mut sandbox.wuzi("solve forced-foul.sgf --moves 5 --json"));
    let before = &review(&sandbox, "forced-foul.sgf")["moves"][5]["before"];
    assert_eq!(
        json!([solved["result"], before["win_rate"], before["proved"]]),
        json!(["win", 1.0, true])
    );
    assert_eq!(before["outlook"], solved["outlook"]);

    let analyse = |position: &str| {
        support::json(&mut sandbox.wuzi(&format!("analyse {position} --nodes 10000 --json")))
    };
    let won = analyse("forced-foul.sgf --moves 5");
    let only_a_foul = analyse(&format!("{}&moves=c1", won["position"].as_str().unwrap()));
    let drawn = analyse("forced-foul.sgf --moves 6");
    let rates = [won, only_a_foul, drawn].map(|it| it["lines"][0]["win_rate"].as_f64().unwrap());
    assert_eq!(rates.map(|rate| (1000.0 * rate).round()), [1000.0, 0.0, 500.0]);
}

fn all_that_was_not_reviewed_is_kept() {
    let sandbox = with_samples();
    let lines = |file: &str| {
        let choices = ["1 --branch h8i7j8g8i8k8", "1 --branch h8i7a15b14", "3"];
        choices.map(|it| {
            converse(&mut sandbox.wuzi(&format!("convert {file} - --to txt --game {it}")), "")
        })
    };
    for choice in ["--game 1 --branch 2", "--game 3 --moves 4", ""] {
        review(&sandbox, &format!("collection.sgf {choice} --out out.sgf --force"));
        assert_eq!(lines("out.sgf"), lines("collection.sgf"));
        let sgf = sandbox.read("out.sgf");
        for kept in ["C[my note", "C[side line", "PB[c]PW[d]\n;B[hh]\n;W[hh]\n;B[jh])", "XJ["] {
            assert!(sgf.contains(kept), "{kept:?} is not in {sgf}");
        }
    }
    assert!(sandbox.read("out.sgf").contains("Wuzi: "));
}

fn a_second_review_replaces_ours_and_leaves_the_users() {
    let sandbox = with_samples();
    sandbox.write("game.sgf", sandbox.read("better-is.sgf").replace("W[ac]", "W[ac]C[mine]IT[]"));
    for file in ["once.sgf", "once.lib"] {
        review(&sandbox, &format!("game.sgf --rule renju --out {file}"));
        review(&sandbox, &format!("{file} --out {}", file.replace("once", "twice")));
        let [once, twice] = [file, &file.replace("once", "twice")]
            .map(|it| std::fs::read(sandbox.path(it)).unwrap());
        assert_eq!(once, twice);
    }
    let once = sandbox.read("once.sgf");
    assert!(once.contains("W[ac]C[mine\nWuzi: ") && once.contains("IT[]XJ["), "{once}");

    sandbox.write("added.sgf", once.replace(".]", ". I agree. Mostly.]"));
    review(&sandbox, "added.sgf --out added.sgf --force");
    let (added, ours) = (sandbox.read("added.sgf"), once.matches(".]").count());
    assert_eq!(
        [added.matches("I agree. Mostly.").count(), added.matches(". I agree").count()],
        [ours, 0]
    );

    // As version 0.1 wrote it, with a remark of the user's in our variation.
    let old = "(;B[hh]C[From 60% to 60%.];W[hg]C[From 40% to 40%.\nFrom here on I was lost.]\
        (;B[aa]C[From 60% to lost: blunder.\nBetter is i7.\nThe losing move.])\
        (;B[oo]C[Better: 60%, estimated.];W[on]C[I like this];B[om])(;B[ao]C[Better: won, proved.];W[an]))";
    sandbox.write("old.sgf", old);
    review(&sandbox, "old.sgf --out new.sgf");
    let new = sandbox.read("new.sgf");
    assert!(
        new.contains("C[From here on I was lost.")
            && new.contains("(;B[oo]\n;W[on]C[I like this])"),
        "{new}"
    );
    assert!(
        !["% to ", "i7.\nThe", "Better: ", "[ao]"].iter().any(|old| new.contains(old)),
        "{new}"
    );
}

fn an_output_that_cannot_hold_the_game_is_refused_first() {
    let sandbox = with_samples();
    let cases = [
        ("review h8i9 --size 20 --out out.lib", "its board is not 15x15"),
        ("solve h8i9 --size 20 --tree out.lib", "its board is not 15x15"),
        ("review stone-removed.sgf --out out.lib", "would drop lines"),
        ("review cyrillic.sgf --out out.lib --out-encoding latin1", "--out-encoding"),
    ];
    for (command, cause) in cases {
        assert_eq!(refusal(&mut sandbox.wuzi(&format!("{command} --time 1h")), cause), "");
    }
}

fn given_stones_are_no_mistakes() {
    let sandbox = Sandbox::new();
    let moves = ";B[aa];W[ao];B[oa];W[oo];B[bb];W[hh])";
    sandbox.write("match.sgf", format!("(;XG[4]{moves}"));
    sandbox.write("rule.sgf", format!("(;RU[Taraguchi-10]{moves}"));
    sandbox.write(
        "cli.sgf",
        "(;B[aa]C[opening move];W[ao]C[opening move];B[oa]C[9ms];W[oo];B[bb];W[hh])",
    );
    sandbox.write(
        "judge.psq",
        "Piskvorky 15x15, 11:11, 0\n1,1,0\n1,15,0\n15,1,0\n15,15,70\n2,2,0\n8,8,9\n",
    );
    let cases = [
        ("match.sgf", 4),
        ("rule.sgf", 5),
        ("cli.sgf", 2),
        ("judge.psq", 3),
        ("match.sgf --from 2", 1),
    ];
    for (arguments, given) in cases {
        let result = review(&sandbox, arguments);
        let is_given = Value::from_iter((0..6).map(|index| index < given));
        let is_unjudged = Value::from_iter(
            column(&result, "after").as_array().unwrap().iter().map(Value::is_null),
        );
        assert_eq!([&column(&result, "given"), &is_unjudged], [&is_given; 2], "{arguments}");
        assert_eq!(result["complete"], true);
    }
}

fn an_opening_rules_decisions_are_judged_by_that_rule() {
    let sandbox = Sandbox::new();
    // Black has two stones in the centre, and White one in a corner.
    for (choice, label) in [("stay", json!("blunder")), ("swap", json!(null))] {
        sandbox.write(
            "swap2.sgf",
            format!("(;RU[standard]XO[swap2 hh aa ii {choice}];B[hh];W[aa];B[ii])"),
        );
        let result = review(&sandbox, "swap2.sgf");
        let decision = &result["decisions"][0];
        assert_eq!(json!([decision["best"]["colour"], decision["label"]]), json!(["black", label]));
        assert_eq!(column(&result, "label"), json!([null, null, null]));
    }
    // Black offers a corner beside a strong fifth move, and White keeps the strong one.
    sandbox.write(
        "rif.sgf",
        "(;RU[renju]XO[rif hh hg ig stay gi if aa if];B[hh];W[hg];B[ig];W[gi];B[if])",
    );
    let decisions = &review(&sandbox, "rif.sgf --out out.sgf")["decisions"];
    let found = [1, 2]
        .map(|place| json!([decisions[place]["played"]["actions"], decisions[place]["label"]]));
    assert_eq!(found, [json!([["i10", "a15"], "blunder"]), json!([["i10"], "blunder"])]);
    assert!(sandbox.read("out.sgf").contains("Better is keeping a15 (White "));
}

fn a_records_draw_at_200_stones_is_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("late", include_str!("solving/vcf-past-200.txt"));
    notes(&mut sandbox.wuzi("convert late open.sgf --rule renju"));
    sandbox.write("drawn.sgf", sandbox.read("open.sgf").replace("RU[renju]", "RU[renju]XD[200]"));
    let moves = sandbox.read("open.sgf").lines().count() - 1;
    for (file, is_won) in [("open.sgf", true), ("drawn.sgf", false)] {
        let solved = support::json(&mut sandbox.wuzi(&format!("solve {file} --by fours --json")));
        let last = &review(&sandbox, &format!("{file} --from {moves}"))["moves"][moves - 1];
        assert_eq!(
            [solved["result"] == "win", last["after"]["win_rate"] == 0.0],
            [is_won; 2],
            "{file}"
        );
    }
}
