//! Variety, levels, Swap2 openings, pondering and threads.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};
use std::{fs, thread};

use wuzi::{Point, Position, Rule, Size};

use crate::engine::{Engine, PATIENCE, command};
use crate::games::{play_out, players};

/// The different replies that `request` gets in this many games.
fn replies(info: &str, request: &str, games: usize) -> BTreeSet<String> {
    let mut engine = Engine::start();
    engine.send(&format!("INFO max_memory 40000000 / {info}"));
    let reply = |_| {
        engine.send(&format!("START 15 / {request}"));
        engine.expect("OK");
        engine.reply().text
    };
    (0..games).map(reply).collect()
}

#[test]
fn the_opening_varies_only_on_request_or_against_a_person() {
    let count =
        |info, games| replies(&format!("INFO max_node 5000 / {info}"), "TURN 7,7", games).len();
    assert!(count("INFO variety 1", 30) > 1);
    assert!(count("INFO game_type 0", 30) > 1);
    assert_eq!(count("INFO game_type 1", 10), 1);
    assert_eq!(count("INFO variety 0 / INFO game_type 0", 10), 1);
    assert_eq!(count("INFO strength 0", 10), 1);
}

#[test]
fn a_person_at_yixin_board_gets_variety() {
    let replies = |info: &str| {
        let mut engine = Engine::start();
        engine.send(&format!("yxshowinfo / INFO max_node 1000 / INFO hash_size 1024 / {info}"));
        (0..2).for_each(|_| engine.expect("MESSAGE INFO "));
        let reply = |_| {
            engine.send("start 15 / board / 7,7,2 / done");
            engine.expect("OK");
            engine.reply().text
        };
        (0..20).map(reply).collect::<BTreeSet<_>>().len()
    };
    assert!(replies("INFO rule 2") > 1);
    assert_eq!(["INFO variety 0", "INFO seed 5"].map(replies), [1, 1]);
}

#[test]
fn a_seed_fixes_the_opening() {
    let openings = |seed| replies(&format!("INFO seed {seed}"), "OPENING soosorv-8", 2);
    assert!((1..5).all(|seed| openings(seed).len() == 1));
    assert!((1..5).flat_map(openings).collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn swap2_openings_vary_unless_searches_are_to_repeat() {
    assert!(replies("INFO timeout_turn 10", "SWAP2BOARD / DONE", 5).len() > 1);
    assert_eq!(replies("INFO max_node 2000", "SWAP2BOARD / DONE", 3).len(), 1);
}

#[test]
fn the_weakest_level_loses_to_full_strength_with_either_colour() {
    let opening = ["c3", "h8", "m13", "c13"].map(|name| name.parse::<Point>().unwrap());
    let start = Position::from_moves(Rule::Freestyle, Size::HOME, &opening).unwrap();
    let mut engines = players(["INFO max_node 20000", "INFO strength 0"]);
    for full_strength_starts in [true, false] {
        let stones = play_out(&mut engines, start.clone()).moves().len();
        assert_eq!(stones % 2 == 1, full_strength_starts, "the winner makes the last move");
        engines.swap(0, 1);
    }
    engines.into_iter().for_each(Engine::finish);
}

#[test]
fn a_game_is_played_out_with_threads_and_pondering() {
    let mut engines = players([
        "INFO timeout_turn 30 / INFO thread_num 2",
        "INFO timeout_turn 30 / INFO pondering 1",
    ]);
    play_out(&mut engines, Position::new(Rule::Renju, Size::HOME));
    engines.into_iter().for_each(Engine::finish);
}

#[test]
fn pondering_is_off_until_asked_for_and_gives_way_to_any_command() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("wuzi.log");
    let has_pondered = || fs::read_to_string(&log).unwrap().contains("DEBUG pondering");
    let mut engine =
        Engine::start_with(command().env("WUZI_LOG", "debug").env("WUZI_LOG_FILE", &log));
    engine.send("INFO max_node 1000 / START 15 / TURN 7,7");
    engine.expect("OK");
    engine.next_move();
    engine.send("ABOUT");
    engine.expect("name=");
    assert!(!has_pondered());

    engine.send("INFO pondering 1 / TURN 0,0");
    engine.next_move();
    let started = Instant::now();
    while !has_pondered() {
        assert!(started.elapsed() < PATIENCE, "the engine does not ponder");
        thread::sleep(Duration::from_millis(5));
    }
    engine.send("ABOUT");
    engine.expect("name=");
    engine.finish();
}
