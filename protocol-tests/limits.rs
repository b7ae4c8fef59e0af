//! Input far beyond any real use is refused or clamped, and the engine plays on.

use crate::engine::Engine;

/// On Linux the engine gets 2 GB of address space, so that asking for too much fails.
fn capped_engine() -> Engine {
    if !cfg!(target_os = "linux") || std::env::var_os("WUZI_TEST_ENGINE").is_some() {
        return Engine::start();
    }
    let mut shell = crate::engine::piped("sh");
    shell.args(["-c", r#"ulimit -v 2000000 && exec "$0""#, env!("CARGO_BIN_EXE_pbrain-wuzi")]);
    Engine::start_with(&mut shell)
}

fn started_engine() -> Engine {
    let mut engine = capped_engine();
    engine.send("INFO max_node 1000 / START 15");
    engine.expect("OK");
    engine
}

fn check_it_still_plays(mut engine: Engine) {
    engine.send("TURN 7,7");
    engine.next_move();
    engine.finish();
}

#[test]
fn a_line_of_fifty_megabytes_gets_one_error() {
    let mut engine = started_engine();
    engine.write(&vec![b'x'; 50_000_000]);
    engine.send("");
    engine.expect("ERROR a line is longer than 65536 bytes");
    check_it_still_plays(engine);
}

#[test]
fn an_overlong_info_line_gets_no_reply() {
    let mut engine = started_engine();
    engine.send(&format!("INFO folder {}", "x".repeat(100_000)));
    check_it_still_plays(engine);
}

#[test]
fn a_board_of_a_million_lines_gets_one_error() {
    let mut engine = started_engine();
    engine.send(&format!("BOARD\n{}DONE", "7,7,1\n".repeat(1_000_000)));
    engine.expect("ERROR a list has more than 484 points");
    check_it_still_plays(engine);
}

#[test]
fn extreme_values_are_clamped() {
    // Five empty points are left, so the deepest search is quick.
    let stone =
        |place| format!("{},{},{} / ", place % 5, place / 5, 1 + (place % 5 / 2 + place / 5) % 2);
    let ending = format!("START 5 / BOARD / {}DONE", (0..20).map(stone).collect::<String>());
    let depth = |info: &str, request: &str| {
        let mut engine = capped_engine();
        engine.send(&format!("{info} / {request}"));
        engine.expect("OK");
        engine.move_and_depth().1
    };
    // Cut to their low bits, these values would be 1 and 0.
    assert_eq!(depth("INFO max_depth 4294967297", &ending), 99);
    let at_strength = |level| {
        depth(&format!("INFO max_node 20000 / INFO strength {level}"), "START 15 / TURN 7,7")
    };
    assert_eq!([at_strength(256), at_strength(-1)], [at_strength(100), at_strength(0)]);
    assert!(at_strength(0) < at_strength(100));
}

#[test]
fn the_engine_plays_on_with_every_option_at_an_extreme() {
    let keys = "max_memory hash_size thread_num timeout_turn timeout_match time_left \
                time_increment max_depth rule strength variety pondering game_type";
    for value in ["99999999999", "99999999999999999999999", "-9223372036854775808", "1"] {
        let mut engine = started_engine();
        keys.split(' ').for_each(|key| engine.send(&format!("INFO {key} {value}")));
        check_it_still_plays(engine);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_memory_for_a_search_the_engine_still_blocks_a_four() {
    let mut shell = crate::engine::piped("sh");
    shell.args(["-c", r#"ulimit -v 60000 && exec "$0""#, env!("CARGO_BIN_EXE_pbrain-wuzi")]);
    let mut engine = Engine::start_with(&mut shell);
    engine.send("START 15 / BOARD / 0,0,2 / 9,9,1 / 1,0,2 / 9,5,1 / 2,0,2 / 5,9,1 / 3,0,2 / DONE");
    engine.expect("OK");
    assert_eq!(engine.move_and_depth(), ("e1".parse().unwrap(), 0));
    assert!(engine.finish_and_read_log().contains("no memory left"));
}

#[test]
fn commands_that_pile_up_during_a_search_are_all_answered() {
    let mut engine = Engine::start();
    engine.send("INFO timeout_turn 200 / START 15 / BOARD / 7,7,1 / 7,8,2 / DONE");
    engine.write("ABOUT\n".repeat(20_000).as_bytes());
    engine.expect("OK");
    engine.next_move();
    (0..20_000).for_each(|_| engine.expect("name="));
    engine.finish();
}

#[test]
fn bytes_that_are_not_text_do_no_harm() {
    let mut engine = started_engine();
    engine.write(b"INFO folder C:\\Hr\xe1\xe8i\r\n\xff\xfe\x00\x1b[2J\nTURN \xe9,\x00\n");
    engine.expect("UNKNOWN ");
    engine.expect("ERROR ");
    check_it_still_plays(engine);
}

#[test]
fn endless_analysis_can_be_stopped_behind_any_number_of_lines() {
    for filler in ["INFO time_left 100000000\n", "INFO show_detail 0\n"] {
        let mut engine = Engine::start();
        engine.send("yxshowinfo / INFO timeout_turn 2000000 / INFO timeout_match 100000000");
        engine.send("START 15 / TURN 7,7");
        ["MESSAGE INFO", "MESSAGE INFO", "OK"].into_iter().for_each(|line| engine.expect(line));
        engine.send(&(filler.repeat(1500) + "YXSTOP"));
        engine.next_move();
        engine.finish();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_through_one_table_after_another() {
    let mut engine =
        Engine::start_with(&mut crate::engine::piped(env!("CARGO_BIN_EXE_pbrain-wuzi")));
    engine.send("INFO max_memory 50000000 / INFO hash_size 99999 / INFO max_node 50000");
    for _ in 0..4 {
        engine.send("START 15 / TURN 7,7");
        engine.expect("OK");
        engine.next_move();
    }
    assert!((20_000_000..50_000_000).contains(&engine.peak_memory()), "{}", engine.peak_memory());
    engine.finish();
}
