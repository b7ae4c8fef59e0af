//! Whole games between two engine processes, with every move refereed.

use std::time::{Duration, Instant};

use wuzi::referee::{self, Verdict};
use wuzi::{Point, Position, Rule, Size, Stone};

use crate::engine::{Engine, pair};

const GOMOCUP_TOLERANCE: Duration = Duration::from_secs(1);
/// No search proves anything here, so each takes all the time that it is allowed.
const OPEN_POSITION: &str = "BOARD / 0,0,1 / 14,14,2 / 0,14,1 / 14,0,2 / DONE";

/// A `BOARD` block for the side to move.
pub fn board_command(position: &Position) -> String {
    let line = |&point: &Point| {
        let field = match position.stone(point) {
            Some(Stone::Live(colour)) if colour == position.mover() => 1,
            Some(Stone::Live(_)) => 2,
            _ => 3,
        };
        format!("{},{field} / ", pair(point))
    };
    format!("BOARD / {}DONE", position.moves().iter().map(line).collect::<String>())
}

/// The engine's move. It must be searched and legal, unless every empty point is a foul.
pub fn checked_move(engine: &mut Engine, position: &Position) -> (Point, Verdict) {
    let (point, depth) = engine.move_and_depth();
    let verdict = referee::judge(position, point);
    let only_fouls = || referee::fouls(position).len() == position.empty_points().count();
    let is_sound = verdict != Verdict::Illegal && (verdict != Verdict::Foul || only_fouls());
    assert!(is_sound, "{point} is {verdict:?} in {}", board_command(position));
    assert!(depth > 0 || verdict == Verdict::Foul, "{point} was not searched");
    (point, verdict)
}

/// Two engines with these `INFO` lines.
pub fn players(info: [&str; 2]) -> [Engine; 2] {
    info.map(|info| {
        let mut engine = Engine::start();
        engine.send(&format!("INFO max_memory 40000000 / {info}"));
        engine
    })
}

/// Plays on to a five or a full board. The first engine has the first move.
pub fn play_out(engines: &mut [Engine; 2], mut position: Position) -> Position {
    let (size, rule) = (position.size(), position.rule().code());
    for engine in engines.iter_mut() {
        engine.send(&format!("RECTSTART {},{} / INFO rule {rule}", size.width(), size.height()));
        engine.expect("OK");
    }
    for ply in 0..position.empty_points().count() {
        let engine = &mut engines[ply % 2];
        match position.moves().last() {
            Some(&last) if ply >= 2 => engine.send(&format!("TURN {}", pair(last))),
            _ => engine.send(&board_command(&position)),
        }
        let can_win =
            position.empty_points().any(|p| referee::judge(&position, p) == Verdict::Five);
        let (point, verdict) = checked_move(engine, &position);
        assert_eq!(verdict == Verdict::Five, can_win, "a five was missed in {position:?}");
        position.play(point).unwrap();
        if verdict != Verdict::Legal {
            break;
        }
    }
    position
}

#[test]
fn every_rule_is_played_out_on_boards_of_every_shape() {
    let mut engines = players(["INFO max_node 1000"; 2]);
    for &rule in Rule::ALL {
        for (width, height) in [(15, 15), (20, 20), (5, 5), (22, 6), (7, 22)] {
            let size = Size::new(width, height).unwrap();
            play_out(&mut engines, Position::new(rule, size));
        }
    }
    engines.into_iter().for_each(Engine::finish);
}

#[test]
fn a_game_is_played_out_on_the_clock() {
    const EXTRA_MOVES: u32 = 40;
    let (turn_time, game_time) = (Duration::from_millis(50), Duration::from_millis(2000));
    let mut engines = players(["INFO timeout_turn 50", "INFO timeout_match 2000"]);
    let stones = play_out(&mut engines, Position::new(Rule::Freestyle, Size::HOME)).moves().len();
    // However soon that game ended, these moves would overdraw a clock that did not run down.
    for engine in &mut engines {
        for _ in 0..EXTRA_MOVES {
            engine.send(OPEN_POSITION);
            engine.next_move();
        }
    }
    let by_turns = turn_time * (stones.div_ceil(2) as u32 + EXTRA_MOVES);
    for (engine, most) in engines.iter().zip([by_turns, game_time]) {
        let allowed = game_time / 4..most + GOMOCUP_TOLERANCE;
        assert!(allowed.contains(&engine.waited), "{:?} of {most:?}", engine.waited);
    }
    engines.into_iter().for_each(Engine::finish);
}

#[test]
fn an_open_position_takes_its_share_of_either_clock_and_no_more() {
    // Of this game clock, the surest move takes 113 ms, and the most troubled a quarter.
    let limits = ["timeout_turn 300", "timeout_turn 30000 / INFO timeout_match 9000"];
    for (limit, most) in limits.into_iter().zip([300, 2250].map(Duration::from_millis)) {
        let mut engine = Engine::start();
        engine.send(&format!("INFO {limit} / START 15"));
        engine.expect("OK");
        let asked = Instant::now();
        engine.send(OPEN_POSITION);
        engine.next_move();
        let allowed = Duration::from_millis(100)..most + GOMOCUP_TOLERANCE;
        assert!(allowed.contains(&asked.elapsed()), "{limit}: {:?}", asked.elapsed());
        engine.finish();
    }
}

#[test]
fn a_game_at_fixed_work_repeats_whatever_was_played_before() {
    for limit in ["INFO max_node 3000", "INFO max_depth 3"] {
        let opening = ["h8", "h9", "k11", "f6"].map(|name| name.parse().unwrap());
        let start = Position::from_moves(Rule::Standard, Size::HOME, &opening).unwrap();
        let mut engines = players([limit; 2]);
        let first = play_out(&mut engines, start.clone());
        engines.swap(0, 1);
        assert_eq!(play_out(&mut engines, start).moves(), first.moves());
        engines.into_iter().for_each(Engine::finish);
    }
}

#[test]
fn start_and_restart_make_a_search_at_fixed_work_repeat_node_for_node() {
    let mut engine = Engine::start();
    let searches = ["START 15 / INFO max_depth 5", "RESTART", "START 15"].map(|start| {
        engine.send(&format!("{start} / BOARD / 7,7,1 / 7,8,2 / 10,10,1 / 5,5,2 / DONE"));
        engine.expect("OK");
        let without_times = |line: &String| line.split(" n/ms ").next().unwrap().to_owned();
        engine.reply().search_data.iter().map(without_times).collect::<Vec<_>>()
    });
    assert!(searches[0].len() > 1, "each depth gets a line: {:?}", searches[0]);
    assert_eq!([&searches[0]; 2], [&searches[1], &searches[2]]);
    engine.finish();
}
