//! A match claims no more than its games show.

use serde_json::json;

use crate::support::{self, Sandbox, WINNER, score};

crate::tests![
    repeated_games_are_no_evidence,
    more_openings_are_advised_only_where_they_can_be_given,
    #[cfg(unix)]
    a_game_that_spans_a_pause_is_played_again,
];

fn repeated_games_are_no_evidence() {
    let sandbox = Sandbox::new();
    // In the last one, the winner's first move is onto a stone.
    sandbox.write("openings.txt", "h8\nh8i9j10\nh8a15\n");
    let arguments = "--games 14 --sprt -400,400,0.001,0.001 --pgn";
    let (summary, remarks) =
        support::json_and_remarks(&mut sandbox.mock_match(&[WINNER, ""], arguments));
    assert_eq!(json!([summary["games"], summary["distinct_games"]]), json!([14, 6]));
    assert_eq!(score(&summary), [10, 4, 0]);
    assert_eq!(json!([summary["elo_low"], summary["elo_high"]]), json!([null, null]));
    assert_eq!(remarks.matches("warning: games repeat").count(), 1, "{remarks}");

    let once = sandbox.play(&[WINNER, ""], &arguments.replace("14", "6"));
    assert_eq!([&summary["sprt"], &summary["elo"]], [&once["sprt"], &once["elo"]]);
    assert_eq!(sandbox.read("match-1/results.pgn"), sandbox.read("match-2/results.pgn"));
}

fn more_openings_are_advised_only_where_they_can_be_given() {
    let sandbox = Sandbox::new();
    sandbox.install("pbrain-wuzi");
    for (flag, is_advised) in [("--no-openings", true), ("--opening-rule pro", false)] {
        let line = format!("match --nodes 50 --games 8 --draw-after 4 --reuse --json {flag}");
        let (_, remarks) = support::json_and_remarks(
            sandbox.wuzi(&line).args(["--engine", "./pbrain-wuzi"].repeat(2)),
        );
        assert!(remarks.contains("games repeat"), "{remarks}");
        assert_eq!(remarks.contains("use more openings"), is_advised, "{remarks}");
    }
}

#[cfg(unix)]
fn a_game_that_spans_a_pause_is_played_again() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    // It hangs in its first game only, which it would lose on time.
    let mocks = [&format!("{WINNER} log=log hang-in=1"), ""];
    let referee = sandbox.mock_match(&mocks, "--games 1 --startup-time 3s").spawn().unwrap();
    let has_begun = || sandbox.path("log").exists() && sandbox.read("log").contains("START");
    support::wait_until("the game has begun", has_begun);
    kill_process(Pid::from_child(&referee), Signal::STOP).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    kill_process(Pid::from_child(&referee), Signal::CONT).unwrap();

    let output = referee.wait_with_output().unwrap();
    assert_eq!(score(&serde_json::from_slice(&output.stdout).unwrap()), [1, 0, 0]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("Game 1 starts again"), "{output:?}");
}
