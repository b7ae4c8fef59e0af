//! `wuzi book`, and preparing an opening.

use std::fs;
use std::io::Read;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use wuzi::{Random, Size};

use crate::support::{Sandbox, converse, json, json_and_remarks, refusal, wait_until};

crate::tests! {
    games_are_found_in_any_order_and_orientation_and_count_once,
    the_games_of_renju_net_get_their_names_from_its_tables,
    no_comment_or_label_is_overwritten,
    a_folder_gives_its_records_and_a_bad_file_costs_only_itself,
    no_other_file_is_taken_for_a_book,
    rapfis_database_is_read_and_written_back_byte_for_byte,
    every_export_reads_back_as_the_same_book,
    an_export_has_every_game_and_proof_and_adds_no_game,
    check_lists_refuted_moves_missing_replies_and_unproved_wins,
    kills_during_add_and_grow_leave_a_book_that_resumes,
    #[cfg(unix)]
    a_full_disk_loses_nothing_that_was_done,
    a_book_of_version_1_opens_whole,
    analyse_prepares_the_fourth_moves_and_the_choices_of_a_swap,
}

pub const RAPFI: &[u8] = include_bytes!("book/rapfi.db");
/// The second game is the first, mirrored and in another order, and it goes on differently.
const GAMES: &str = "(;PB[Ann Lee]PW[Bo]RE[B+R]EV[Open];B[hh];W[hg];B[ig];W[ii];B[jf])\
                     (;PB[Bo]PW[Cy]RE[W+R];B[gg];W[gi];B[hh];W[hg];B[aa])\
                     (;PB[Cy]PW[Ann Lee]RE[0];B[hh];W[gh];B[gi];W[ii];B[fj])";

pub fn run(sandbox: &Sandbox, line: &str) -> String {
    converse(&mut sandbox.wuzi(line), "")
}

pub fn show(sandbox: &Sandbox, arguments: &str) -> Value {
    json(&mut sandbox.wuzi(&format!("book show --json {arguments}")))
}

/// One field of each move.
pub fn column(shown: &Value, field: &str) -> Value {
    shown["moves"].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

fn games_are_found_in_any_order_and_orientation_and_count_once() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    sandbox.write("bare.txt", "h8 h9 i9 i7 j10\n");
    assert!(run(&sandbox, "book add b bare.txt games.sgf").starts_with("Added 3 games"));
    assert!(run(&sandbox, "book add b games.sgf").contains("had 3 games already"));

    let shown = show(&sandbox, "b i9i7h8h9");
    assert_eq!(
        (column(&shown, "move"), column(&shown, "games")),
        (json!(["j10", "o15"]), json!([2, 1]))
    );
    assert_eq!([&shown["black_wins"], &shown["draws"], &shown["white_wins"]], [1, 1, 1]);
    assert_eq!((&shown["result"], column(&shown, "result")), (&Value::Null, json!([null, null])));
    assert_eq!(column(&show(&sandbox, "b h8h7g7g9"), "move"), json!(["f6", "a1"]));
    assert_eq!(show(&sandbox, "b h8")["moves"][0]["mirrors"], json!(["i8", "g8", "h7"]));

    let own = show(&sandbox, "b h8h9i9i7 --player lee --games");
    assert_eq!(
        (column(&own, "games"), &own["game_list"][1]["event"]),
        (json!([2]), &json!("Open"))
    );
    let text = run(&sandbox, "book show b h8h9i9i7 --games");
    assert!(text.contains("o15   0-1     Bo - Cy\n"), "{text}");
    let (other, note) = json_and_remarks(&mut sandbox.wuzi("book show b h8 --rule renju --json"));
    assert!(other["games"] == 0 && note.contains("--rule freestyle"), "{note}");
}

fn the_games_of_renju_net_get_their_names_from_its_tables() {
    let sandbox = Sandbox::new();
    let database = r#"<database><games>
        <game rule="1" black="1" white="2" bresult="1"><move>h8 h9 i9 g7</move></game>
        <game rule="1" black="2" white="1" bresult="0.5"><move>h8 h7 g7 f6</move></game></games>
        <players><player id="1" name="Ann"/><player id="2" name="Bo"/></players>
        <rules><rule id="1" name="Taraguchi-10" category="1"/></rules></database>"#;
    sandbox.write("games.rif", database);
    run(&sandbox, "book add b games.rif");
    let text = run(&sandbox, "book show b h8h9i9 --rule renju --games");
    assert!(text.ends_with("j10   1/2     Bo - Ann\ng7    1-0     Ann - Bo\n"), "{text}");
}

fn no_comment_or_label_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("one.sgf", "(;B[hh];W[ig]C[first'); DROP TABLE position; --]LB[jg:A])");
    sandbox.write("two.sgf", "(;B[hh];W[gg]C[second]LB[fg:B][aa:free])");
    run(&sandbox, "book add b one.sgf two.sgf one.sgf");
    let shown = show(&sandbox, "b h8i9");
    assert_eq!(shown["comment"], "first'); DROP TABLE position; --\nsecond");
    assert_eq!(shown["labels"], json!({ "j9": "A", "i10": "A", "o15": "free" }));
}

fn a_folder_gives_its_records_and_a_bad_file_costs_only_itself() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("all/more")).unwrap();
    sandbox.write("all/more/games.SGF", format!("{GAMES}(;B[hh];W[hh])(;B[zz])"));
    sandbox.write("all/read me.txt", "These are my games.\nThey are good.\n");
    sandbox.write("all/picture.png", "h8");
    let text = run(&sandbox, "book add all/b.db all");
    assert!(text.starts_with("Added 4 games"), "{text}");

    sandbox.write("gbk.lib", include_bytes!("records/gbk-comment.lib"));
    sandbox.write("short.db", &RAPFI[..60]);
    sandbox.write("good.txt", "a1b2c3");
    refusal(&mut sandbox.wuzi("book add c gbk.lib"), "name its character set with --encoding");
    assert_eq!(show(&sandbox, "c --rule renju")["moves"], json!([]));
    refusal(&mut sandbox.wuzi("book add c short.db good.txt"), "short.db: it is cut short");
    assert_eq!(show(&sandbox, "c a1")["games"], 1);
    run(&sandbox, "book add c gbk.lib --encoding gbk");
    refusal(&mut sandbox.wuzi("book add c c"), "to add a book, export it first");
    refusal(&mut sandbox.wuzi("book add d missing.sgf"), "no such file");
    refusal(&mut sandbox.wuzi("book show d"), "cannot open the book d");
    assert!(!sandbox.path("d").exists());
}

fn no_other_file_is_taken_for_a_book() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    refusal(&mut sandbox.wuzi("book add games.sgf openings.txt"), "it is not a book");
    assert_eq!(sandbox.read("games.sgf"), GAMES);

    run(&sandbox, "book add b.db games.sgf");
    refusal(&mut sandbox.wuzi("book export b.db b.db --force"), "is the book itself");
    refusal(&mut sandbox.wuzi("book export b.db games.sgf"), "replace it with --force");
    // SQLite's header has the version at byte 60, and the application at 68.
    for (place, cause) in [(63, "of version 2, which needs a newer Wuzi"), (71, "it is not a book")]
    {
        let mut bytes = fs::read(sandbox.path("b.db")).unwrap();
        bytes[place] += 1;
        sandbox.write("other", &bytes);
        refusal(&mut sandbox.wuzi("book add other games.sgf"), cause);
        assert!(fs::read(sandbox.path("other")).unwrap() == bytes);
    }
}

pub fn unpacked(database: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    lz4_flex::frame::FrameDecoder::new(database).read_to_end(&mut bytes).unwrap();
    bytes
}

fn rapfis_database_is_read_and_written_back_byte_for_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("rapfi.db", RAPFI);
    sandbox.write("plain.db", unpacked(RAPFI));
    for (book, file) in [("a", "rapfi.db"), ("b", "plain.db")] {
        run(&sandbox, &format!("book add {book} {file}"));
        let shown = show(&sandbox, &format!("{book} h8h9i9a15 --rule renju"));
        let facts = ["result", "plies", "proved", "comment"].map(|field| shown[field].clone());
        assert_eq!(facts, [json!("win"), json!(37), json!(false), json!("Far too slow")]);
        let before = show(&sandbox, &format!("{book} g7h7h8 --rule renju"));
        assert_eq!(
            (column(&before, "move"), column(&before, "result")),
            (json!(["o1"]), json!(["loss"]))
        );

        run(&sandbox, &format!("book export {book} {book}.db"));
        assert_eq!(
            unpacked(&fs::read(sandbox.path(&format!("{book}.db"))).unwrap()),
            unpacked(RAPFI)
        );
    }
}

fn every_export_reads_back_as_the_same_book() {
    let sandbox = Sandbox::new();
    let tree = "(;RU[renju];B[hh]C[start](;W[hg];B[ig]LB[ii:好];W[ii]C[two\nlines];B[jf])(;W[ii];B[ig];W[hg]))";
    sandbox.write("tree.sgf", tree);
    sandbox.write("rapfi.db", RAPFI);
    run(&sandbox, "book add b tree.sgf rapfi.db");
    for name in ["out.sgf", "out.lib", "out.db"] {
        run(&sandbox, &format!("book export b {name}"));
        run(&sandbox, &format!("book add {name}.book {name}"));
        for moves in ["h8", "h8h9i9", "h8i7i9h9", "h8h9i9a15"] {
            let [old, new] = ["b", &format!("{name}.book")]
                .map(|it| show(&sandbox, &format!("{it} {moves} --rule renju")));
            for field in ["comment", "labels", "result", "plies"] {
                assert_eq!(old[field], new[field], "{field} after {moves} in {name}");
            }
            // A .db does not keep the order of the moves.
            let results = |shown: &Value| {
                let moves = shown["moves"].as_array().unwrap().iter();
                Value::from_iter(moves.map(|it| (it["move"].to_string(), it["result"].clone())))
            };
            assert_eq!(results(&old), results(&new), "after {moves} in {name}");
        }
    }
    run(&sandbox, "book export b part.sgf h8h7g7 --rule renju --depth 1");
    let part = sandbox.read("part.sgf").replace('\n', "");
    assert!(
        part.ends_with(
            ";B[hh];W[hi];B[gi]LB[gg:好][oo:L41](;W[gg]C[twolines])(;W[oo]C[Far too slow]))"
        ),
        "{part}"
    );

    sandbox.write("games.sgf", GAMES);
    run(&sandbox, "book add b games.sgf");
    refusal(&mut sandbox.wuzi("book export b mixed.lib"), "choose it with --rule");
    assert!(
        run(&sandbox, "book export b own.sgf h8h9 --games --player cy").starts_with("Wrote 1 game")
    );
    assert!(sandbox.read("own.sgf").replace('\n', "").contains(";B[hh];W[hg]"));
}

fn an_export_has_every_game_and_proof_and_adds_no_game() {
    let sandbox = Sandbox::new();
    let moves = ";B[hh];W[hg];B[ig]";
    let copies = format!(
        "(;RU[renju]PB[Ann Lee]DT[2020]{moves})(;RU[renju]PB[lee, ann]DT[2020-01-02]{moves}C[kept])"
    );
    sandbox.write("games.sgf", format!("{GAMES}{copies}"));
    assert!(run(&sandbox, "book add b games.sgf").starts_with("Added 4 games"));
    refusal(&mut sandbox.wuzi("book add more.sgf games.sgf"), "the book comes first");
    for (options, games) in
        [("--rule renju", "1 game "), ("--player lee", "3 games"), ("", "4 games")]
    {
        let text = run(&sandbox, &format!("book export b all.sgf --force --games {options}"));
        assert!(text.starts_with(&format!("Wrote {games}")), "{text}");
    }
    let all = sandbox.read("all.sgf");
    assert!(
        ["PB[Ann Lee]", "DT[2020-01-02]", "C[kept]"].iter().all(|it| all.contains(it)),
        "{all}"
    );

    run(&sandbox, "book export b line.sgf h8h9 --rule renju");
    assert!(run(&sandbox, "book add b line.sgf").starts_with("Added 0 games"));

    // White's g1 is labelled as a win, but leaves Black's open three alone.
    sandbox.write("claim.sgf", "(;B[hh];W[ao];B[ih];W[co];B[jh]LB[go:a];W[go])");
    run(&sandbox, "book add c claim.sgf");
    run(&sandbox, "book check c h8a1i8c1j8 --nodes 1000");
    let said = sandbox.wuzi("book export c checked.sgf").output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("results of moves that have a label"));
    run(&sandbox, "book add d checked.sgf");
    assert_eq!(column(&show(&sandbox, "d h8a1i8c1j8g1"), "result"), json!(["win"]));
}

fn check_lists_refuted_moves_missing_replies_and_unproved_wins() {
    let sandbox = Sandbox::new();
    // White must block Black's four at l8, and then has a four of its own on the way.
    let diagram = "AB[hh][ih][jh][kh][ao]AW[gh][bb][cb][db]PL[W]";
    sandbox.write("tree.sgf", format!("(;{diagram}(;W[oa])(;W[eb]))(;B[hh];W[ig]LB[aa:a];B[aa])"));
    run(&sandbox, "book add b tree.sgf");
    let position = "--black h8i8j8k8a1 --white g8b14c14d14 --to-move white";
    let found = json(&mut sandbox.wuzi(&format!("book check b {position} --nodes 3000 --json")));
    assert_eq!(found["missing"][0]["line"], json!(["l8"]));
    let refuted =
        found["refuted"].as_array().unwrap().iter().map(|it| json!([it["move"], it["reply"]]));
    assert_eq!(Value::from_iter(refuted), json!([["o15", "l8"], ["e14", "l8"]]));

    let found = json(&mut sandbox.wuzi("book check b h8 --nodes 1000 --json"));
    assert_eq!((&found["unproved"][0]["claim"], &found["checked"]), (&json!("win"), &json!(3)));
    assert_eq!(found["unproved"][0]["line"], json!(["i9", "a15"]));
}

/// Move lists of which no two are the same game.
fn random_games(count: usize) -> String {
    let (mut random, mut points) = (Random::new(1), Vec::from_iter(Size::HOME.points()));
    let game = |_| {
        random.shuffle(&mut points);
        String::from_iter(points[..8].iter().map(ToString::to_string)) + "\n"
    };
    (0..count).map(game).collect()
}

fn kills_during_add_and_grow_leave_a_book_that_resumes() {
    let (sandbox, mut random) = (Sandbox::new(), Random::new(2));
    sandbox.write("games.txt", random_games(4000));
    let started = Instant::now();
    run(&sandbox, "book add whole games.txt");
    let usual = started.elapsed();
    for _ in 0..10 {
        let mut child = sandbox.wuzi("book add b games.txt").spawn().unwrap();
        wait_until("the book is there", || sandbox.path("b").exists());
        std::thread::sleep(usual * random.below(100) as u32 / 100);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!([0, 4000].contains(&show(&sandbox, "b")["games"].as_u64().unwrap()));
    }
    run(&sandbox, "book add b games.txt");
    assert_eq!(show(&sandbox, "b"), show(&sandbox, "whole"));

    // The book is read and written while it grows.
    let nodes = || show(&sandbox, "b h8i9f6 --rule renju")["nodes"].as_u64();
    for round in 0..10 {
        let before = nodes();
        let mut child = sandbox
            .wuzi("book grow b h8i9f6 --rule renju --nodes 200 --threads 2")
            .spawn()
            .unwrap();
        wait_until("it has grown", || nodes() > before);
        sandbox.write("note.sgf", format!("(;C[note {round}])"));
        run(&sandbox, "book add b note.sgf");
        let reported = nodes();
        std::thread::sleep(Duration::from_millis(random.below(20) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(nodes() >= reported);
    }
    assert_eq!(show(&sandbox, "b")["comment"].as_str().unwrap().lines().count(), 10);
}

#[cfg(unix)]
fn a_full_disk_loses_nothing_that_was_done() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    sandbox.write("games.txt", random_games(4000));
    run(&sandbox, "book add b games.sgf");
    let mut limited = sandbox.command("sh");
    let script = r#"trap "" XFSZ; ulimit -f 400; exec "$0" book add b games.txt"#;
    let said = refusal(limited.args(["-c", script, env!("CARGO_BIN_EXE_wuzi")]), "cannot write b");
    assert_eq!((said.as_str(), &show(&sandbox, "b")["games"]), ("", &json!(3)));
    run(&sandbox, "book add b games.txt");
    assert_eq!(show(&sandbox, "b")["games"], 4003);
}

fn a_book_of_version_1_opens_whole() {
    let (sandbox, released) =
        (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/released"));
    fs::copy(format!("{released}/book-1.book"), sandbox.path("b")).unwrap();
    let expected = fs::read_to_string(format!("{released}/book-1.json")).unwrap();
    for (arguments, fields) in
        serde_json::from_str::<Value>(&expected).unwrap().as_object().unwrap()
    {
        let shown = show(&sandbox, &format!("b {arguments}"));
        fields
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(path, value)| assert_eq!(shown.pointer(path), Some(value), "{path}"));
    }
    run(&sandbox, "book export b games.sgf --games");
    sandbox.write("again.sgf", GAMES);
    assert!(run(&sandbox, "book add b games.sgf again.sgf").contains("had 6 games already"));
}

fn analyse_prepares_the_fourth_moves_and_the_choices_of_a_swap() {
    let sandbox = Sandbox::new();
    let prepare = |arguments: &str| {
        json(&mut sandbox.wuzi(&format!("analyse --json --opening-rule {arguments}")))
    };
    let found = prepare("taraguchi-10 h8h9h10 --nodes 60000");
    // The central 7x7 has 46 empty points, of which 4 are on the axis.
    let fourths = found["fourths"].as_array().unwrap();
    assert_eq!((fourths.len(), &found["rule"]), (25, &json!("renju")));
    for fourth in fourths {
        let sound = fourth["fifths"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["win_rate"].as_f64() >= Some(0.4));
        assert_eq!(fourth["sound"], sound.count());
        assert!(fourth["choice"] == "swap" || (fourth["choice"] == "10" && fourth["sound"] == 10));
    }
    let found = prepare("soosorv-8 h8h9i9g7 --depth 3");
    let count: usize = found["fourths"][0]["choice"].as_str().unwrap().parse().unwrap();
    let fifths = found["fourths"][0]["fifths"].as_array().unwrap();
    assert_eq!(
        (fifths.len(), &fifths[count - 1]["move"]),
        (10, &found["fourths"][0]["kept"]["move"])
    );

    let choices = prepare("swap2 h8a1i8 --nodes 30000")["choices"].clone();
    assert_eq!([0, 1, 2].map(|place| choices[place]["choice"].clone()), ["black", "add", "white"]);
    assert_eq!(choices[1]["moves"].as_array().unwrap().len(), 2);
    refusal(&mut sandbox.wuzi("analyse h8h9 --opening-rule rif"), "after three or four stones");
    refusal(
        &mut sandbox.wuzi("analyse h8h9i9a1 --opening-rule taraguchi-10"),
        "in the central 7x7",
    );
}
