//! Several files and folders at once, and a player's totals.

use std::fs;

use serde_json::{Value, json};

use crate::records::notes;
use crate::support::{self, Sandbox, converse, json_and_remarks, refusal};

crate::tests![
    planted_mistakes_are_counted_by_kind_and_by_player,
    a_report_shows_each_mistake_and_keeps_names_as_text,
    #[cfg(unix)]
    a_review_goes_on_after_ctrl_c,
    a_kept_review_of_version_1_is_taken_only_for_the_same_game_and_limits,
    files_and_folders_are_gathered_into_one_collection,
    a_player_is_found_by_a_part_of_the_name,
    an_input_is_replaced_only_by_its_own_copy,
    a_copy_of_a_game_counts_once_in_the_totals,
    a_summary_says_where_the_record_and_the_proof_differ,
];

/// In each, the last move is a mistake of this kind, and the only one that is judged.
const PLANTED: [(&str, &str); 6] = [
    ("missed VCF", "AB[eh][fh][gh][hi][hj]AW[dh][kd][ld][md];B[ao]"),
    ("missed VCT", "AB[fh][gh][hi][hj]AW[kd][ld][me][mf];B[ao]"),
    ("foul trap", "RU[renju]AB[fh][gh][hi][hj]AW[aa][oa][ao][oo];B[hh]"),
    (
        "foul trap",
        "RU[renju]AB[ch][dh][eh][gh][hh][ei][kc][if]AW[bh][ih][gg][hf][ie][fi][dg];B[ao]",
    ),
    ("missed defence", "AB[aa][ab][ac][ad][hh]AW[ii][ij][oo];W[ji]"),
    ("slow slide", "XG[2];B[hh];W[ig];B[ao]"),
];

/// Ann makes each mistake, and Bo the last one too.
fn with_planted_games(ann: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("games")).unwrap();
    for (index, (_, game)) in PLANTED.iter().enumerate() {
        let [black, white] = if game.ends_with("W[ji]") { ["Bo", ann] } else { [ann, "Bo"] };
        sandbox.write(
            &format!("games/{index}.sgf"),
            format!("(;PB[{black}]PW[{white}]RE[B+R]{game})"),
        );
    }
    sandbox.write("games/last.sgf", format!("(;PB[Bo]PW[Cy]{})", PLANTED[5].1));
    sandbox
}

fn planted_mistakes_are_counted_by_kind_and_by_player() {
    let sandbox = with_planted_games("Ann");
    let review = |player| {
        support::json(
            &mut sandbox.wuzi(&format!("review games --nodes 5000 --json --player {player}")),
        )
    };
    let ann = review("ann");
    for (game, (kind, _)) in ann["games"].as_array().unwrap().iter().zip(PLANTED) {
        assert_eq!(game["moves"].as_array().unwrap().last().unwrap()["mistake"], kind, "{game}");
    }
    let counts = |[vcf, vct, foul, defence, slide]: [u8; 5]| {
        json!({
            "missed VCF": vcf, "missed VCT": vct, "foul trap": foul, "missed defence": defence,
            "slow slide": slide,
        })
    };
    let totals = &ann["player"];
    assert_eq!(totals["mistakes"], counts([1, 1, 2, 1, 1]));
    assert_eq!(totals["by_colour"]["white"]["mistakes"], counts([0, 0, 0, 1, 0]));
    assert_eq!(totals["by_phase"]["moves 1-12"]["mistakes"], totals["mistakes"]);
    assert_eq!(json!([totals["name"], totals["wins"], totals["losses"]]), json!(["Ann", 5, 1]));
    assert!(totals["accuracy"].as_f64().unwrap() < 70.0, "{totals}");
    let first = &ann["games"][0];
    assert_eq!(
        json!([first["black"], first["white"], first["result"]]),
        json!(["Ann", "Bo", "1-0"])
    );
    assert_eq!(review("Bo")["player"]["mistakes"], counts([0, 0, 0, 0, 1]));

    let text = converse(&mut sandbox.wuzi("review games --nodes 5000 --player Ann"), "");
    for phrase in
        ["Game 5: Bo - Ann, 1-0; freestyle", "Ann: 6 games (+5 -1 =0), 6 mistakes in 6 moves"]
    {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
}

fn a_report_shows_each_mistake_and_keeps_names_as_text() {
    let sandbox = with_planted_games("<img src=x> & \"Ann\"");
    let review = "review games --nodes 5000 --player img --report ann.html";
    notes(&mut sandbox.wuzi(review));
    let page = sandbox.read("ann.html");
    assert!(page.contains("<h1>&lt;img src=x&gt; &amp; &quot;Ann&quot;</h1>"), "{page}");
    assert!(!page.contains("<img") && !page.contains("<script"), "{page}");
    assert_eq!(["<details>", "<figure><svg"].map(|it| page.matches(it).count()), [6, 12]);
    refusal(&mut sandbox.wuzi(review), "ann.html exists already");
}

#[cfg(unix)]
fn a_review_goes_on_after_ctrl_c() {
    const GAMES: usize = 60;
    let sandbox = Sandbox::new();
    let game =
        |index| format!("h8i9{}{}g7f9\n", (b'a' + index as u8 % 15) as char, 11 + index / 15);
    sandbox.write("games.txt", (0..GAMES).map(game).collect::<String>());
    let review = "review games.txt --nodes 3000 --threads 2 --json --out out.sgf";
    let kept = || fs::read_dir(sandbox.path("reviews")).map_or(0, Iterator::count);

    let child = sandbox.wuzi(review).spawn().unwrap();
    support::wait_until("some games are finished", || kept() > 2);
    let pid = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
    let remarks = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    let finished = kept();
    assert!(finished < GAMES && remarks.contains("run the same command to go on"), "{remarks}");

    let (resumed, remarks) = json_and_remarks(&mut sandbox.wuzi(review));
    assert!(remarks.contains(&format!("took {finished} reviews from an earlier run")), "{remarks}");
    let annotated = sandbox.read("out.sgf");
    let (fresh, remarks) =
        json_and_remarks(&mut sandbox.wuzi(&format!("{review} --fresh --force")));
    assert_eq!((resumed, annotated, remarks), (fresh, sandbox.read("out.sgf"), String::new()));
}

fn a_kept_review_of_version_1_is_taken_only_for_the_same_game_and_limits() {
    const KEPT: &str = r#"{"wuzi_review":1,"review":{"decisions":[],"moves":[
        {"number":1,"best":[123,"c3",[]],"after":-45,"label":"blunder","loses":false,"proof":null}]}}"#;
    let sandbox = Sandbox::new();
    let score = |games: &str, nodes: u32| {
        sandbox.write("games.sgf", games);
        let review = format!("review games.sgf --nodes {nodes} --json");
        support::json(&mut sandbox.wuzi(&review))["games"][0]["moves"][0]["best_move"].clone()
    };
    let replace = |text: &str| {
        let files = fs::read_dir(sandbox.path("reviews")).unwrap();
        files.for_each(|file| fs::write(file.unwrap().path(), text).unwrap());
    };
    let games = "(;B[hh])(;B[hh])";
    score(games, 100);
    replace(KEPT);
    assert_eq!(score("(;PB[Ann];B[hh]C[new])(;B[aa])", 100), "c13");
    assert_eq!([score(games, 101), score("(;RU[renju];B[hh])(;B[aa])", 100)], ["h8"; 2]);
    for unreadable in [&KEPT[..50], &KEPT.replace("review\":1", "review\":2")] {
        replace(unreadable);
        assert_eq!(score(games, 100), "h8");
    }
}

fn files_and_folders_are_gathered_into_one_collection() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("games/later")).unwrap();
    sandbox.write("games/a.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n");
    sandbox.write("games/a.sgf", "(;PB[Ann];B[hh];W[ii])");
    sandbox.write("games/broken.sgf", "(;B[zz])");
    sandbox.write("games/later/b.txt", "a1b2\nc3d4\n");
    sandbox.write("games/settings.json", "{}");
    sandbox.write("games/typed.txt", "h8 i9 jj10");
    let remarks = notes(&mut sandbox.wuzi("convert games o1o2 games/all.sgf"));
    for phrase in ["broken.sgf", "typed.txt: ", "jj10", "1 file without a record"] {
        assert!(remarks.contains(phrase), "{phrase:?} is not in {remarks}");
    }
    let all = converse(&mut sandbox.wuzi("convert games/all.sgf - --to txt"), "");
    assert_eq!(all, "h8i7\na1b2\nc3d4\no1o2\n");
    refusal(&mut sandbox.wuzi("convert gmaes out.sgf"), "gmaes is neither a file, a folder nor");
    assert!(sandbox.read("games/all.sgf").contains("PB[Ann]"));
    refusal(&mut sandbox.wuzi("convert h8 games/broken.sgf out.sgf"), "broken.sgf");

    sandbox.write("won.txt", "h8a1i8a3j8a5");
    let solved = support::json(&mut sandbox.wuzi("solve won.txt games/later --by fours --json"));
    let entries = solved["entries"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(entries.iter().map(|it| it["result"].clone())),
        json!(["win", "none", "none"])
    );
    assert_eq!(entries[0]["file"], "won.txt");
}

fn a_player_is_found_by_a_part_of_the_name() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", "(;PB[Ann Lee]PW[Bo Lee];B[hh])(;PB[Cy]PW[Ann Lee];B[hh])");
    let review =
        |arguments| sandbox.wuzi(&format!("review games.sgf --nodes 100 --json {arguments}"));
    for (arguments, name, games) in [
        ("--player bo", "Bo Lee", 1),
        ("--player white", "White", 2),
        ("--report r.html", "Ann Lee", 2),
    ] {
        let player = &support::json(&mut review(arguments))["player"];
        assert_eq!(json!([player["name"], player["games"]]), json!([name, games]));
    }
    refusal(&mut review("--player Lee"), "several names: Ann Lee, Bo Lee");
    refusal(&mut review("--player Di"), "the games have Ann Lee, Bo Lee, Cy");
}

fn an_input_is_replaced_only_by_its_own_copy() {
    let sandbox = with_planted_games("Ann");
    let game = sandbox.read("games/0.sgf");
    for (command, cause) in [
        ("review games --out games/0.sgf", "one of the inputs in games"),
        ("convert games ./games/../games/0.sgf", "one of the inputs in games"),
        ("puzzles games --out games/0.sgf", "one of the inputs in games"),
        ("solve games --tree games/0.sgf", "one of the inputs in games"),
        ("puzzles games/0.sgf --out games/0.sgf", "one of the inputs"),
        ("solve games/0.sgf --tree games/0.sgf", "one of the inputs"),
        ("review games/1.sgf --report games/0.sgf", "must end in .html"),
    ] {
        refusal(&mut sandbox.wuzi(&format!("{command} --force")), cause);
        assert_eq!(sandbox.read("games/0.sgf"), game, "{command}");
    }
    notes(&mut sandbox.wuzi("convert h8 i9 games/game.psq"));
    let first = sandbox.read("games/game-1.psq");
    for inputs in ["games/game-2.psq games/game-1.psq", "games/game-1.psq a1"] {
        let command = format!("convert {inputs} games/game.psq --force");
        refusal(&mut sandbox.wuzi(&command), "game-1.psq is one of the inputs");
    }
    assert_eq!(sandbox.read("games/game-1.psq"), first);
    notes(&mut sandbox.wuzi("review games/0.sgf --nodes 1000 --out games/0.sgf --force"));
    assert!(sandbox.read("games/0.sgf").contains("Wuzi:"));
}

fn a_copy_of_a_game_counts_once_in_the_totals() {
    let sandbox = with_planted_games("Ann");
    let review = "review games --nodes 5000 --json --player Ann";
    let totals = support::json(&mut sandbox.wuzi(review))["player"].clone();
    notes(&mut sandbox.wuzi("review games/0.sgf --nodes 1000 --out games/reviewed.sgf"));
    let (result, remarks) = json_and_remarks(&mut sandbox.wuzi(review));
    assert_eq!(result["player"], totals);
    for phrase in ["game 8 repeats game 1", "no rule is named, in 6 of 8 games"] {
        assert!(remarks.contains(phrase), "{phrase:?} is not in {remarks}");
    }

    sandbox.write("again.sgf", "(;PB[Ann]DT[2025-01-01];B[hh])(;PB[Ann]DT[2025-01-02];B[hh])");
    let again =
        support::json(&mut sandbox.wuzi("review again.sgf --nodes 100 --json --player Ann"));
    assert_eq!(again["player"]["games"], 2);
}

fn a_summary_says_where_the_record_and_the_proof_differ() {
    let sandbox = Sandbox::new();
    let game = |result| format!("(;RE[{result}]{})", PLANTED[4].1);
    sandbox.write("games.sgf", game("B+R") + &game("W+T"));
    let text = converse(&mut sandbox.wuzi("review games.sgf --nodes 5000"), "");
    let doubts = text.lines().map(|line| line.contains("black was proved to win, unlike"));
    assert_eq!(Vec::from_iter(doubts), [false, true], "{text}");
}
