use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Source;
use crate::random::Random;
use crate::web::api::Service;
use crate::web::api::tests::{last, service, solve};

/// A client that keeps its study's file, as the page does.
struct Tab {
    service: Service,
    file: Vec<u8>,
}

impl Tab {
    fn open(record: &str) -> Self {
        Self::load(Source::default().study_file(record.into()).unwrap())
    }

    fn load(file: Vec<u8>) -> Self {
        let mut tab = Self { service: service(), file: file.clone() };
        tab.ask(json!({ "type": "load", "strict": false }), &file);
        tab
    }

    fn ask(&mut self, request: Value, file: &[u8]) -> Value {
        let mut reply = last(&mut self.service, &request, file);
        assert!(reply["error"].is_null(), "{request}: {reply}");
        reply["result"].take()
    }

    /// Gives the path that the change leads to.
    fn change(&mut self, mut change: Value) -> String {
        change["entry"] = 0.into();
        let line = format!("{change}\n");
        self.file.extend(line.bytes());
        let place = self.ask(json!({ "type": "edit" }), line.as_bytes());
        place["path"].as_str().unwrap_or_default().into()
    }

    fn play(&mut self, at: &str, step: &str) -> String {
        self.change(json!({ "op": "play", "at": at, "moves": [step] }))
    }

    fn set_game(&mut self, moves: &[&str], resigned: bool) {
        let game = json!({
            "seat": "first", "level": 1, "seed": 1, "names": ["You", "Wuzi"], "opening_rule": null,
            "actions": [], "given": "", "moves": moves, "resigned": resigned,
        });
        self.change(json!({ "op": "game", "game": game }));
    }

    fn review(&mut self, at: &str) {
        let record = self.ask(json!({ "type": "line", "entry": 0 }), b"");
        let review = self.ask(json!({ "type": "judge", "record": record, "nodes": 2000 }), b"");
        self.change(json!({ "op": "review", "at": at, "review": review, "rows": "bottom" }));
    }

    fn view(&mut self, path: &str) -> Value {
        self.ask(json!({ "type": "view", "entry": 0, "path": path, "rows": "bottom" }), b"")
    }

    fn export(&mut self, format: &str, path: &str) -> String {
        let request =
            json!({ "type": "export", "entry": 0, "path": path, "all": true, "format": format });
        let base64 = self.ask(request, b"")["base64"].take();
        String::from_utf8(BASE64_STANDARD.decode(base64.as_str().unwrap()).unwrap()).unwrap()
    }

    /// The SGF after its header.
    fn tree(&mut self) -> String {
        self.export("sgf", "").lines().skip(1).collect()
    }
}

const EMPTY: &str = "#rule=freestyle";
/// White's a5 ignores an open three.
const LOST_GAME: (&str, &str) = ("h8h9i8i9j8a5g8k8f8", "Bh8 Wh7 Bi8 Wi7 Bj8 Wa11 Bg8 Wk8 Bf8");

#[test]
fn signs_and_a_quarter_turn_of_an_oblong_board_are_undone() {
    let mut tab = Tab::open("(;SZ[9:7];B[ba]TR[aa:ab])");
    let shown = |tab: &mut Tab| {
        let view = tab.ask(json!({ "type": "view", "entry": 0, "rows": "top" }), b"");
        json!([view["header"]["size"], view["stones"], view["labels"], view["shapes"]])
    };
    let mut states = vec![shown(&mut tab)];
    tab.change(json!({ "op": "sign", "at": "Bb1", "point": "a1", "label": "A", "shape": null }));
    states.push(shown(&mut tab));
    assert_eq!(tab.change(json!({ "op": "transform", "at": "Bb1", "by": "clockwise" })), "Bg2");
    let turned = json!([[7, 9], [["g2", "black", 1]], [["g1", "A"]], [["f1", "triangle"]]]);
    assert_eq!(shown(&mut tab), turned);
    for state in states.iter().rev() {
        tab.change(json!({ "op": "undo" }));
        assert_eq!(shown(&mut tab), *state);
    }
    tab.change(json!({ "op": "redo" }));
    tab.change(json!({ "op": "redo" }));
    assert_eq!(
        [shown(&mut Tab::load(tab.file.clone())), shown(&mut tab)],
        [turned.clone(), turned]
    );
}

#[test]
fn any_changes_are_undone_redone_and_read_back_from_the_file() {
    for seed in 0..20 {
        let (mut random, mut tab) = (Random::new(seed), Tab::open("(;B[hh]C[a](;W[aa])(;W[bb]))"));
        let (mut paths, mut states) = (vec![String::new()], vec![tab.export("sgf", "")]);
        let mut moves: Vec<String> = Vec::new();
        for turn in 0..60 {
            let at = paths[random.below(paths.len())].clone();
            // Each depth has its own points, so that every line can be played.
            let mut step = |depth: usize| {
                let column = char::from(b'a' + 2 * random.below(3) as u8 + 6 * (depth / 15) as u8);
                format!("{}{column}{}", ["B", "W"][depth % 2], 1 + depth % 15)
            };
            let (next, played) = (step(at.split_whitespace().count()), step(moves.len()));
            match random.below(8) {
                0 => _ = tab.change(json!({ "op": "remove", "at": at })),
                1 => _ = tab.change(json!({ "op": "promote", "at": at })),
                2 => _ = tab.change(json!({ "op": "comment", "at": at, "text": turn.to_string() })),
                3 | 4 => {
                    if random.one_in(4) {
                        moves.truncate(moves.len() / 2)
                    } else {
                        moves.push(played)
                    }
                    tab.set_game(&Vec::from_iter(moves.iter().map(String::as_str)), false);
                }
                _ => paths.push(tab.play(&at, &next)),
            }
            states.truncate(tab.view("")["undos"].as_u64().unwrap() as usize);
            states.push(tab.export("sgf", ""));
        }
        let mut tab = Tab::load(tab.file);
        for (op, expected) in
            [("undo", Vec::from_iter(states.iter().rev())), ("redo", states.iter().collect())]
        {
            for state in expected {
                assert_eq!(&tab.export("sgf", ""), state, "seed {seed}");
                tab.change(json!({ "op": op }));
            }
        }
    }
}

#[test]
fn exploring_never_lengthens_a_game_and_outlives_its_going_on() {
    let mut tab = Tab::open(EMPTY);
    tab.set_game(&[], false);
    assert_eq!(tab.play("", "Ba1"), "Ba1");
    assert_eq!(tab.tree(), "(;)(;B[aa]))");
    tab.set_game(&["Bh8", "Wi9"], false);
    assert_eq!(tab.play("Bh8 Wi9", "Bb2"), "Bh8 Wi9' Bb2");
    assert_eq!(tab.tree(), "(;B[hh](;W[ii])(;W[ii];B[bb]))(;B[aa]))");
    tab.set_game(&["Bh8", "Wi9", "Bc3", "Wd4"], true);
    assert_eq!(tab.tree(), "(;B[hh];W[ii](;B[cc];W[dd])(;B[bb]))(;B[aa]))");
    assert!(tab.export("sgf", "").contains("PB[You]PW[Wuzi]RE[W+R]"));
}

#[test]
fn a_take_back_drops_bare_moves_and_keeps_commented_ones() {
    let mut tab = Tab::open(EMPTY);
    tab.set_game(&["Bh8", "Wi9", "Bc3", "Wd4"], false);
    tab.change(json!({ "op": "comment", "at": "Bh8 Wi9 Bc3", "text": "why?" }));
    tab.set_game(&["Bh8", "Wi9"], false);
    assert_eq!(tab.tree(), ";B[hh](;W[ii])(;W[ii];B[cc]C[why?]))");
}

#[test]
fn a_format_of_one_line_gets_the_line_on_the_board() {
    let mut tab = Tab::open("(;B[hh];W[ig](;B[ao])(;B[jh];W[gh]))");
    let before = tab.tree();
    assert_eq!(tab.export("txt", "Bh8 Wi7 Bj8"), "h8i9j8g8\n");
    assert_eq!(tab.tree(), before);
}

#[test]
fn a_review_is_part_of_the_record_beside_the_persons_comments() {
    let (mut tab, losing) = (Tab::open(LOST_GAME.0), "Bh8 Wh7 Bi8 Wi7 Bj8 Wa11");
    let bare = tab.tree();
    tab.review(LOST_GAME.1);
    tab.change(json!({ "op": "comment", "at": losing, "text": "mine" }));
    let sgf = tab.export("sgf", "");
    assert!(sgf.contains("C[mine\nWuzi: "), "{sgf}");

    let view = Tab::open(&sgf).view(losing);
    let judgement = &view["nodes"][view["cursor"].as_u64().unwrap() as usize]["judgement"];
    assert_eq!((&view["judged"], &view["comment"]), (&json!([9, 9]), &json!("mine")));
    assert_eq!(
        (&judgement["loses"], judgement["proof"].as_array().unwrap().len()),
        (&json!(true), 3)
    );

    tab.change(json!({ "op": "rule", "at": "", "rule": "standard" }));
    assert_eq!(tab.tree().replace("C[mine]", ""), bare);
    tab.change(json!({ "op": "undo" }));
    assert_eq!(tab.export("sgf", ""), sgf);
    (0..2).for_each(|_| _ = tab.change(json!({ "op": "undo" })));
    assert_eq!(tab.tree(), bare);
}

#[test]
fn a_proof_counts_to_the_five_also_where_it_ends_in_a_foul() {
    let mut tab = Tab::open("#rule=renju&black=h8f6f7h7g2&white=g6g5g4&first=white");
    let position = tab.view("")["position"].take();
    let steps = solve(
        json!({ "position": position, "by": "fours", "nodes": 9000, "shortest": true }),
    )["proof"]
        .take();
    tab.change(json!({ "op": "proof", "position": position, "by": "fours", "steps": steps }));
    let proof = Tab::load(tab.file.clone()).view("")["proof"].take();
    assert_eq!((&proof["wins_in"], &proof["ends_in_foul"]), (&json!(2), &json!(true)));

    let four = tab.play("", &format!("W{}", proof["line"][0].as_str().unwrap()));
    assert_eq!(tab.view(&four)["proof"]["wins_in"], 1);
    let elsewhere = tab.play("", "Wa1");
    assert!(tab.view(&elsewhere)["proof"].is_null());
}

#[test]
fn a_large_tree_is_listed_round_the_board_and_says_what_is_folded() {
    let replies = "(;W[aa];B[bb])".repeat(400);
    let mut tab = Tab::open(&format!("(;B[hh](;W[ii];B[jj];W[kk]){replies})"));
    let listed =
        |view: Value| (view["nodes"].as_array().unwrap().len(), view["nodes"][1]["folded"].clone());
    assert_eq!(listed(tab.view("Bh8 Wi9 Bj10")), (5, json!(400)));
    assert_eq!(listed(tab.view("Bh8")), (405, Value::Null));
}

#[test]
fn marks_and_names_are_read_from_the_record() {
    let view = Tab::open(r"(;GN[A \] B]TR[ba:aa]MA[cc];B[hh]N[key]HO[1])").view("");
    assert_eq!(view["shapes"], json!([["a1", "triangle"], ["b1", "triangle"], ["c3", "cross"]]));
    assert_eq!(view["name"], "A ] B");
    assert_eq!(view["nodes"][1], json!({ "up": 0, "step": "Bh8", "name": "key", "marked": true }));
}

/// Whatever else changes, this file must open as it does here.
#[test]
fn a_study_of_version_1_opens_whole() {
    let mut tab = Tab::load(include_bytes!("version-1.wuzi").into());
    let sgf = tab.export("sgf", "");
    for part in ["RU[standard]", "PB[You]", "RE[W+R]", "AB[aa]", "C[五子", "(;W[ii])", "BM[2]"] {
        assert!(sgf.contains(part), "{part} is not in {sgf}");
    }
    assert!(!sgf.contains("[cc]") && !sgf.contains("[dd]"), "{sgf}");
    let view = tab.view("");
    assert_eq!((&view["remarks"], &view["game"]["turn"]), (&json!([]), &json!("nobody")));
    assert_eq!((&view["proof"]["line"], &view["judged"]), (&json!(["e1"]), &json!([1, 2])));
}

#[test]
fn a_damaged_change_costs_only_itself_and_a_newer_study_is_refused() {
    let mut file = Tab::open("h8").file;
    file.extend(b"{\"op\":\"pla\n{\"op\":\"comment\",\"entry\":0,\"at\":\"\",\"text\":\"kept\"}\n");
    let view = Tab::load(file).view("");
    assert_eq!(
        (&view["comment"], &view["remarks"][0][0]["code"]),
        (&json!("kept"), &json!("damaged_changes"))
    );

    let code = |file| {
        last(&mut service(), &json!({ "type": "load", "strict": false }), file)["causes"][0]["code"]
            .take()
    };
    assert_eq!(code(b"{\"wuzi_study\":2}\n"), "newer_study");
    assert_eq!(code(b"{\"wuzi_study\":1,\"bytes\":9}\nh8\n"), "damaged_study");
}
