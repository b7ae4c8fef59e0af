//! Whatever an engine does, it loses one game at most, and the cause is named.

use serde_json::{Value, json};

use crate::support::{self, Sandbox, WINNER, score};

crate::tests![
    a_hang_loses_on_time,
    the_game_clock_runs_out,
    the_tolerance_forgives_a_late_move,
    silence_after_start_loses_on_time,
    starting_up_is_charged_only_on_request,
    a_crash_is_explained,
    a_forfeit_keeps_its_last_lines,
    garbage_is_quoted,
    an_error_after_start_loses,
    a_flood_of_lines_loses,
    an_endless_line_loses,
    an_impossible_point_loses,
    a_foul_loses_in_renju_only,
    a_wrong_number_of_swap2_stones_loses,
    #[cfg(any(target_os = "linux", windows))]
    memory_counts_only_where_it_is_enforced,
    #[cfg(any(target_os = "linux", windows))]
    a_childs_memory_counts,
    an_excused_forfeit_is_left_out,
    an_engine_that_ignores_end_leaves_nothing_behind,
    #[cfg(target_os = "linux")]
    a_daemon_ends_with_its_engine,
    #[cfg(unix)]
    a_crash_is_told_from_a_closed_output,
];

/// The first engine must lose both games of a pair in this way.
fn assert_forfeits(offender: &str, arguments: &str, cause: &str, detail: &str) {
    let sandbox = Sandbox::new();
    let arguments = format!("--games 2 --concurrency 2 --out out {arguments}");
    let summary = sandbox.play(&[offender, ""], &arguments);
    assert_eq!(summary["engines"][0]["forfeits"], json!({ cause: 2 }));
    assert_eq!(summary["engines"][1]["forfeits"], json!({}));
    assert_eq!(score(&summary), [0, 2, 0]);
    let given = sandbox.record("out", 1)["forfeit"]["detail"].take();
    assert!(given.as_str().unwrap().contains(detail), "{given}");
}

fn cause_and_detail(sandbox: &Sandbox) -> [Value; 2] {
    ["cause", "detail"].map(|field| sandbox.record("out", 1)["forfeit"][field].take())
}

fn assert_wins(options: &str, arguments: &str) {
    let summary = Sandbox::new().play(&[&format!("{WINNER} {options}"), ""], arguments);
    assert_eq!(score(&summary), [1, 0, 0]);
}

fn a_hang_loses_on_time() {
    assert_forfeits("then=hang", "--turn-time 1:20ms --tolerance 30ms", "time", "within 50 ms");
}

fn the_game_clock_runs_out() {
    assert_forfeits("think=40", "--game-time 1:100ms --tolerance 0s", "time", "no move");
}

fn the_tolerance_forgives_a_late_move() {
    assert_wins("think=20", "--games 1 --turn-time 1ms --tolerance 60s");
}

fn silence_after_start_loses_on_time() {
    let sandbox = Sandbox::new();
    let summary = sandbox.play(&["start=", ""], "--games 1 --startup-time 100ms --out out");
    assert_eq!(score(&summary), [0, 1, 0]);
    assert_eq!(cause_and_detail(&sandbox), ["time", "no OK within 100 ms"]);
}

fn starting_up_is_charged_only_on_request() {
    let clock = "--charge-startup --turn-time 1:50ms --tolerance 0s";
    assert_forfeits("load=60000", clock, "time", "no move within 50 ms");
    assert_wins("load=3000", "--games 1 --turn-time 1:2s --tolerance 0s --startup-time 60s");
}

fn a_crash_is_explained() {
    assert_forfeits(
        "replies=3,3 then=crash 'stderr=no luck'",
        "",
        "crash",
        ": 3, after \"no luck\"",
    );
}

fn a_forfeit_keeps_its_last_lines() {
    let sandbox = Sandbox::new();
    let mocks = ["replies=3,3 then=crash 'stderr=no luck'", ""];
    let (_, remarks) =
        support::json_and_remarks(&mut sandbox.mock_match(&mocks, "--games 1 --out out"));
    let lines = sandbox.record("out", 1)["forfeit"]["last_lines"].take();
    for end in ["< START 15", "> 3,3", "< TURN 0,0", "! no luck"] {
        let is_kept =
            lines.as_array().unwrap().iter().any(|line| line.as_str().unwrap().ends_with(end));
        assert!(is_kept && remarks.contains(end), "{end} is not in {lines} and {remarks}");
    }
    assert_eq!(sandbox.page_data("out", "details")[0][1], lines);
}

fn garbage_is_quoted() {
    assert_forfeits("replies=h7", "--turn-time 1:1s", "garbage", "only \"h7\"");
}

fn an_error_after_start_loses() {
    assert_forfeits("'start=ERROR too big'", "--startup-time 60s", "garbage", "ERROR too big");
}

fn a_flood_of_lines_loses() {
    assert_forfeits("then=flood", "", "flood", "250001 lines");
}

fn an_endless_line_loses() {
    assert_forfeits("then=ramble", "", "flood", "without an answer");
}

fn an_impossible_point_loses() {
    assert_forfeits("replies=7,7", "", "illegal", "7,7 is occupied");
    assert_forfeits("replies=15,0", "", "illegal", "15,0 is off the board");
    assert_forfeits("replies=-1,-1", "", "illegal", "-1,-1 is off the board");
}

fn a_foul_loses_in_renju_only() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "f8a1i8a3h7a5h9a7");
    let forfeits = |rule| {
        let arguments = format!("--games 1 --draw-after 9 --rule {rule}");
        sandbox.play(&["replies=7,7", ""], &arguments)["engines"][0]["forfeits"].take()
    };
    assert_eq!([forfeits("renju"), forfeits("standard")], [json!({ "foul": 1 }), json!({})]);
}

fn a_wrong_number_of_swap2_stones_loses() {
    let summary = Sandbox::new()
        .play(&["replies=SWAP", ""], "--games 1 --opening-rule swap2 --rule freestyle");
    assert_eq!(summary["engines"][0]["forfeits"], json!({ "illegal": 1 }));
}

#[cfg(any(target_os = "linux", windows))]
fn memory_counts_only_where_it_is_enforced() {
    assert_forfeits("eat=80", "--memory 60MiB --enforce-memory", "memory", "of 60.00 MiB");
    assert_wins("eat=80", "--games 1 --memory 60MiB --enforce-memory 2");
}

#[cfg(any(target_os = "linux", windows))]
fn a_childs_memory_counts() {
    assert_forfeits("child=eat=80", "--memory 60MiB --enforce-memory 1", "memory", "it uses");
}

fn an_excused_forfeit_is_left_out() {
    let crashes = Sandbox::new().play(&["", "then=crash"], "--games 2 --excuse 2");
    assert_eq!((score(&crashes), &crashes["excused"]), ([0, 0, 0], &json!(2)));
    assert_eq!(crashes["engines"][1]["forfeits"], json!({ "crash": 2 }));
    let illegal = Sandbox::new().play(&["", "replies=7,7"], "--games 2 --excuse 2");
    assert_eq!(score(&illegal), [2, 0, 0]);
    let unexcused = Sandbox::new().play(&["then=crash", ""], "--games 2 --excuse 2");
    assert_eq!(score(&unexcused), [0, 2, 0]);
}

fn an_engine_that_ignores_end_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    let stubborn = format!("{WINNER} deaf hold=alive child=hold=alive");
    assert_eq!(score(&sandbox.play(&[&stubborn, ""], "--games 2 --suspend")), [2, 0, 0]);
    sandbox.wait_for_release("alive");
}

#[cfg(target_os = "linux")]
fn a_daemon_ends_with_its_engine() {
    let sandbox = Sandbox::new();
    sandbox.play(&[&format!("{WINNER} daemon=hold=alive"), ""], "--games 1");
    sandbox.wait_for_release("alive");
}

#[cfg(unix)]
fn a_crash_is_told_from_a_closed_output() {
    let cases = [
        ("sleep 60 & exit 3", "it ended with exit status: 3"),
        ("exec sleep 60 >&-", "it closed its output"),
    ];
    for (script, detail) in cases {
        let sandbox = Sandbox::new();
        let arguments =
            format!("--games 1 --startup-time 2s --out out --engine \"sh -c '{script}'\"");
        sandbox.play(&[""], &arguments);
        assert_eq!(cause_and_detail(&sandbox), ["crash", detail]);
    }
}
