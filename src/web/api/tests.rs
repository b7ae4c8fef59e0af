use serde_json::{Value, json};

use super::*;
use crate::Settings;

/// Black has three in a row and is to move. The rest of white's stones are far away.
const OPEN_THREE: &str = "h8a1i8a3j8a5";

pub(super) fn service() -> Service {
    let settings = Settings { hash_size: Some(1 << 20), ..Settings::default() };
    Service::new(Engines::single(settings).into())
}

fn replies(service: &mut Service, request: &Value, file: &[u8]) -> Vec<Value> {
    let (bytes, mut replies) = ([format!("{request}\n").as_bytes(), file].concat(), Vec::new());
    service.answer(&bytes, &Stop::default(), &mut |reply| {
        replies.push(serde_json::from_str(&reply).unwrap());
    });
    replies
}

pub(super) fn last(service: &mut Service, request: &Value, file: &[u8]) -> Value {
    replies(service, request, file).pop().unwrap()
}

fn ask(request: Value) -> Value {
    let mut reply = last(&mut service(), &request, b"");
    assert!(reply["error"].is_null(), "{reply}");
    reply["result"].take()
}

#[test]
fn a_status_has_the_fouls_and_the_five() {
    let status = |position| ask(json!({ "type": "status", "position": position }));
    let renju = status(json!({ "rule": "renju", "moves": "f8a1g8a3h7a5h6", "rows": "bottom" }));
    assert_eq!((&renju["fouls"], &renju["mover"]), (&json!(["h8"]), &json!("white")));

    let won = status(json!({ "white": "c3d4f6g7", "first": "black", "moves": "passe5" }));
    assert_eq!((&won["ending"], &won["winner"]), (&json!("five"), &json!("white")));
    assert_eq!(won["five"], json!(["c3", "d4", "e5", "f6", "g7"]));
}

#[test]
fn a_bad_request_gets_its_cause() {
    let cases = [
        (json!({ "type": "dance" }), "unknown variant `dance`"),
        (json!({ "type": "status", "position": { "moves": "h8h8" } }), "move 2: h8 is occupied"),
        (json!({ "type": "record", "position": { "moves": "p1" } }), "off the 15x15 board"),
        (json!({ "type": "status", "position": { "size": 99 } }), "99"),
        (json!({ "type": "status", "position": { "move": "h8" } }), "unknown field `move`"),
        (json!({ "type": "analyse", "position": { "black": "a1a2a3a4a5" } }), "the game is over"),
        (json!({ "type": "analyse", "position": {}, "lines": 33 }), "limit of 32 lines"),
        (json!({ "type": "move", "position": {}, "strength": 101 }), "from 0 to 100"),
        (json!({ "type": "record", "position": { "moves": "pass".repeat(1001) } }), "in a line"),
        (json!({ "type": "move", "position": {}, "level": 11 }), "from 1 to 10"),
        (json!({ "type": "game", "index": 0 }), "no file is open"),
    ];
    for (request, cause) in cases {
        let reply = last(&mut service(), &request, b"");
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(cause)), "{reply}");
    }
}

#[test]
fn an_error_has_a_code_and_values_for_each_of_its_causes() {
    let causes = |request| last(&mut service(), &request, b"")["causes"].take();
    let expected = json!([
        { "code": "at_move", "values": { "number": "2" }, "text": "move 2" },
        { "code": "occupied", "values": { "point": "h8" }, "text": "h8 is occupied" },
    ]);
    assert_eq!(causes(json!({ "type": "status", "position": { "moves": "h8h8" } })), expected);
    let small =
        causes(json!({ "type": "opening", "opening": { "opening_rule": "rif", "size": 5 } }));
    assert_eq!(small[0]["code"], "small_board");
}

#[test]
fn a_search_that_fails_is_an_error_and_the_service_lives_on() {
    let request = json!({ "type": "analyse", "position": { "moves": "h8i9" }, "nodes": 500 });
    let (service, mut replies) = (&mut service(), Vec::new());
    service.answer(request.to_string().as_bytes(), &Stop::default(), &mut |reply| {
        assert!(!reply.starts_with(r#"{"progress""#), "a planted fault");
        replies.push(serde_json::from_str::<Value>(&reply).unwrap());
    });
    assert_eq!(Vec::from_iter(replies.iter().map(|it| &it["causes"][0]["code"])), ["crashed"]);
    assert!(last(service, &request, b"")["result"]["depth"].as_u64() > Some(0));
}

#[test]
fn distinct_lines_leave_out_mirror_images() {
    let position = json!({ "moves": "h8" });
    let request = json!({ "type": "analyse", "position": position, "nodes": 3000, "lines": 8, "distinct": true });
    let offsets = |line: &Value| {
        let point: crate::Point = line["moves"][0].as_str().unwrap().parse().unwrap();
        let (across, down) = (point.x().abs_diff(7), point.y().abs_diff(7));
        (across.min(down), across.max(down))
    };
    let found = ask(request);
    let kinds = std::collections::BTreeSet::from_iter(
        found["lines"].as_array().unwrap().iter().map(offsets),
    );
    assert_eq!(kinds.len(), 8);
}

#[test]
fn a_move_list_in_a_file_counts_its_rows_from_the_top() {
    let service = &mut service();
    last(service, &json!({ "type": "open" }), b"h8 a1");
    let game = last(service, &json!({ "type": "game", "index": 0 }), b"");
    assert_eq!(game["result"]["record"]["moves"], "Bh8 Wa1");
}

#[test]
fn an_analysis_reports_as_it_goes() {
    let position = json!({ "moves": "h8i9" });
    let request = json!({ "type": "analyse", "position": position, "nodes": 3000, "lines": 2 });
    let mut replies = replies(&mut service(), &request, b"");
    assert_eq!(replies.pop().unwrap()["result"]["lines"].as_array().unwrap().len(), 2);
    assert_eq!(replies[0]["progress"]["depth"], 1);
}

#[test]
fn a_blunder_never_overlooks_a_four() {
    // White's g8 is forced only by the last stone. Without that, its own three wins at once.
    let position =
        json!({ "black": "i8j8k8", "white": "c2d2e2l8", "first": "black", "moves": "h8" });
    let reply = ask(json!({ "type": "move", "position": position, "nodes": 500, "lapses": 100 }));
    assert_eq!(reply["lines"][0]["moves"][0], "g8");
}

/// The solution, with its proof put together as a client does.
pub(super) fn solve(mut request: Value) -> Value {
    request["type"] = "solve".into();
    let mut replies = replies(&mut service(), &request, b"");
    let mut found = replies.pop().unwrap()["result"].take();
    found["proof"] =
        replies.iter().flat_map(|it| it["steps"].as_array().unwrap().clone()).collect();
    found
}

#[test]
fn a_proof_that_is_cut_short_keeps_its_main_line() {
    let position = json!({ "black": "f8g8h7h6", "white": "a1a4a15o15" });
    let request = |most: usize| json!({ "position": position, "by": "threats", "nodes": 90_000, "max_steps": most });
    let [whole, short] = [usize::MAX, 1].map(|most| solve(request(most)));
    let with_moves = |found: &Value| {
        found["proof"].as_array().unwrap().iter().filter(|step| step["moves"] != json!([])).count()
    };
    assert_eq!(with_moves(&short), whole["line"].as_array().unwrap().len());
    assert!(with_moves(&whole) > with_moves(&short));
    assert_eq!((&short["line"], &short["proof"][0]), (&whole["line"], &whole["proof"][0]));
}

#[test]
fn a_proof_leads_along_its_line_to_the_five() {
    let found = solve(json!({ "position": { "moves": OPEN_THREE }, "by": "fours", "nodes": 9000 }));
    assert_eq!((&found["answer"], &found["proof"][0]["plies"]), (&json!("win"), &json!(3)));
    let mut step = &found["proof"][0];
    for point in found["line"].as_array().unwrap() {
        let moves = step["moves"].as_array().unwrap();
        let next = &moves.iter().find(|pair| pair[0] == *point).unwrap()[1];
        step = &found["proof"][next.as_u64().unwrap() as usize];
    }
    assert_eq!(*step, json!({ "plies": 0, "moves": [], "otherwise": null }));
}

#[test]
fn a_review_of_the_last_move_sees_a_missed_block() {
    let position = json!({ "moves": "h8g8i8a1j8a3k8a5" });
    let judged = ask(json!({ "type": "review", "position": position, "last": 1, "nodes": 5000 }));
    let [judged] = &judged.as_array().unwrap()[..] else { panic!("{judged}") };
    assert_eq!((&judged["point"], &judged["best"]["moves"][0]), (&json!("a5"), &json!("l8")));
    assert_eq!((&judged["loses"], &judged["proof"]), (&json!(true), &json!(["l8"])));
}

#[test]
fn an_opening_names_the_task_and_the_engine_answers_it() {
    let opening = json!({ "opening_rule": "rif", "actions": ["h8", "h7", "i7", "swap", "g6"] });
    let seen = ask(json!({ "type": "opening", "opening": opening }));
    assert_eq!(seen["turn"], json!({ "task": "offer", "left": 2, "player": "second" }));
    assert_eq!((&seen["rule"], &seen["black"]), (&json!("renju"), &json!("second")));

    let offers = ask(json!({ "type": "decide", "opening": opening, "nodes": 3000 }));
    let is_legal = |offer| seen["legal"].as_array().unwrap().contains(offer);
    assert_eq!(offers.as_array().unwrap().iter().filter(|&offer| is_legal(offer)).count(), 2);
}

#[test]
fn a_record_loses_nothing_on_its_way_through_the_page() {
    let sgf = "(;GM[4]SZ[13:11]RU[renju]PB[甲]EV[Cup]DT[2026-01-02]RE[W+R]AB[aa]PL[W]XY[kept]\
               XO[swap1 aa swap];W[dd]C[<b>]LB[cc:A](;B[ee];W[])(;B[ff];AE[aa]))";
    let service = &mut service();
    last(service, &json!({ "type": "open" }), sgf.as_bytes());
    let game = last(service, &json!({ "type": "game", "index": 0 }), b"");
    let save = json!({ "type": "save", "format": "sgf", "record": game["result"]["record"] });
    let saved = last(service, &save, b"")["result"]["bytes"].take();

    let read = crate::record::parse(sgf.as_bytes(), &Default::default()).unwrap();
    let direct = crate::record::sgf::write(&read.records[0]);
    assert_eq!(String::from_utf8(serde_json::from_value(saved).unwrap()).unwrap(), direct);
}

#[test]
fn a_bad_file_leaves_the_collection_open() {
    let service = &mut service();
    last(service, &json!({ "type": "open" }), b"(;PB[Ann];B[hh])(;PB[Bo];B[hh];W[ii])");
    assert!(last(service, &json!({ "type": "open" }), b"no record")["error"].is_string());
    let found = last(service, &json!({ "type": "games", "filter": "BO" }), b"");
    let [game] = &found["result"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&game["index"], &game["moves"]), (&json!(1), &json!(2)));
}
