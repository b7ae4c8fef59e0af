//! The whole search, against the reference searches and the referee.

use std::thread;
use std::time::{Duration, Instant};

use super::{
    Clock, History, Limits, Parameters, Report, Score, Search, TranspositionTable, reference,
};
use crate::engine::eval::nnue::{self, Network, NetworkWeights};
use crate::engine::simd::Available;
use crate::engine::solver::Answer;
use crate::engine::{Engine, Settings, Weights};
use crate::game::referee::{self, Verdict};
use crate::game::testing::{crowded_position, points, position, wins_by_referee};
use crate::game::{Board, Point, Position, Rule, Size, Threat};
use crate::random::Random;

/// Small boards would get only the first, which has no early VCF and no corrections.
const SEARCHES: [Parameters; 2] = [Parameters::PATTERNS, Parameters::NETWORK];

fn nodes(limit: u64) -> Limits {
    Limits { nodes: Some(limit), ..Limits::default() }
}

fn think(engine: &mut Engine, position: &Position, limits: &Limits) -> Report {
    engine.think(position, limits, |_| {}).unwrap()
}

fn engine_with(threads: usize, parameters: Parameters) -> Engine {
    let weights = Weights::default().with_parameters(parameters);
    let mut engine = Engine::with(weights, Available::chosen());
    engine.configure(Settings { threads, ..Settings::default() });
    engine
}

#[test]
fn minimax_alpha_beta_and_the_unselective_search_agree() {
    let mut random = Random::new(7);
    let mut estimates = 0;
    for round in 0..60 {
        let (rule, depth) = (Rule::ALL[round % 5], 1 + round as u32 % 3);
        let stones = 4 + random.below(8);
        let position = crowded_position(rule, Size::new(7, 8).unwrap(), stones, &mut random);
        let all = reference::minimax(&position, depth).unwrap();
        let pruned = reference::alpha_beta(&position, depth).unwrap();
        assert_eq!((pruned.best_move, pruned.score), (all.best_move, all.score));
        assert!(pruned.nodes <= all.nodes);

        let mut engine = engine_with(1, Parameters { selective: false, ..SEARCHES[round % 2] });
        let limits = Limits { depth: Some(depth), nodes: Some(1 << 20), ..Limits::default() };
        assert_eq!(
            think(&mut engine, &position, &limits).score(),
            all.score,
            "{rule} {:?}",
            position.moves()
        );
        estimates += usize::from(!all.score.is_proof());
    }
    assert!(estimates >= 30);
}

/// Replays this many announced wins, from searches with these settings, against every defence.
fn replay_wins(rule: Rule, size: Size, wins: usize, new_engine: impl Fn(usize) -> Engine) {
    let (mut random, mut proofs) = (Random::new(rule.code().into()), 0);
    while proofs < wins {
        let stones = 8 + random.below(10);
        let mut position = crowded_position(rule, size, stones, &mut random);
        let mut engine = new_engine(proofs);
        let score = think(&mut engine, &position, &nodes(20_000)).score();
        let Some(plies @ 7..=9) = score.plies_to_five().filter(|_| score.is_win()) else {
            continue;
        };
        // Most defences lose to the same five as the one before, which saves setting up a board.
        let mut last = Point::default();
        let mut attack = |position: &Position| {
            if referee::judge(position, last) != Verdict::Five {
                last = match Board::new(position).static_win() {
                    Some(win) if win.plies <= 3 => win.point,
                    _ => think(&mut engine, position, &nodes(20_000)).best_move(),
                };
            }
            Some(last)
        };
        assert!(
            wins_by_referee(&mut position, plies, &mut attack),
            "{rule} {:?}",
            position.moves()
        );
        proofs += 1;
    }
}

#[test]
fn a_win_announced_with_the_patterns_beats_every_defence_in_time() {
    for (&rule, threads) in Rule::ALL.iter().flat_map(|rule| [(rule, 1), (rule, 2)]) {
        let size = Size::new(8, 9).unwrap();
        replay_wins(rule, size, 4, |number| engine_with(threads, SEARCHES[number % 2]));
    }
}

#[test]
fn a_win_announced_with_the_network_beats_every_defence_in_time() {
    let size = Size::square(13).unwrap();
    for &rule in Rule::ALL {
        assert!(nnue::covers(&Position::new(rule, size)));
        replay_wins(rule, size, 2, |_| Engine::new());
    }
}

/// Nearly all nodes go to the solver, which looks for a win from this score on.
fn led_by_the_solver(solver_attack: i32) -> Parameters {
    let solver_doubling = i32::MAX;
    Parameters {
        solver_start: 0,
        solver_share: 2000,
        solver_attack,
        solver_doubling,
        ..SEARCHES[1]
    }
}

#[test]
fn a_win_of_the_solvers_beats_every_defence_in_time() {
    for (&rule, threads) in Rule::ALL.iter().zip([1, 2].into_iter().cycle()) {
        let size = Size::new(8, 9).unwrap();
        replay_wins(rule, size, 3, |_| engine_with(threads, led_by_the_solver(-2000)));
    }
}

#[test]
fn the_solver_finds_wins_and_refutes_moves_beyond_the_depth() {
    let (mut random, mut won, mut refuted) = (Random::new(8), 0, 0);
    let limits = Limits { depth: Some(2), ..nodes(20_000) };
    for round in 0..100 {
        let position = crowded_position(Rule::ALL[round % 5], Size::HOME, 10, &mut random);
        let [alone, attacking, refuting] =
            [SEARCHES[1], led_by_the_solver(-2000), led_by_the_solver(2001)]
                .map(|parameters| think(&mut engine_with(1, parameters), &position, &limits));
        let solve = || Engine::new().solve(&position, &Default::default(), &nodes(1 << 20)).answer;
        if !alone.score().is_proof() && attacking.score().is_win() {
            assert!(matches!(solve(), Answer::Win(_)), "{:?}", position.moves());
            won += 1;
        }
        if !alone.score().is_proof() && refuting.score().is_loss() {
            assert!(matches!(solve(), Answer::Loss(_)), "{:?}", position.moves());
        }
        refuted += usize::from(refuting.best_move() != alone.best_move());
    }
    assert!(won >= 10 && refuted >= 3, "{won} won, {refuted} refuted");
}

/// Whether the mover wins by fours, found by trying them all with no table.
fn has_vcf(board: &mut Board) -> bool {
    let us = board.mover();
    let wins = |board: &mut Board, four: Point| {
        if board.is_foul(four, us) {
            return false;
        }
        board.play(four);
        let holds = |board: &mut Board, block: Point| {
            if board.is_foul(block, !us) {
                return false;
            }
            board.play(block);
            let holds = !has_vcf(board);
            board.undo();
            holds
        };
        let is_saved = board.strongest(!us) == Threat::Five
            || board.blocks().into_iter().flatten().any(|block| holds(board, block));
        board.undo();
        !is_saved
    };
    board.static_win().is_some()
        || board.points_with(us, Threat::Four).iter().any(|four| wins(board, four))
}

#[test]
fn a_vcf_is_ruled_out_only_if_there_is_none() {
    let (mut random, mut counts) = (Random::new(11), [0; 2]);
    for round in 0..300 {
        let stones = 14 + random.below(14);
        let position = crowded_position(Rule::ALL[round % 5], Size::HOME, stones, &mut random);
        let mut board = Board::new(&position);
        if board.static_win().is_none() {
            let wins = has_vcf(&mut board);
            let report = think(&mut Engine::new(), &position, &nodes(40_000));
            let is_found = report.score().is_win() && !report.fours_ruled_out;
            assert!(is_found || !wins, "{:?}", position.moves());
            counts[0] += usize::from(wins);
            counts[1] += usize::from(report.fours_ruled_out);
        }
    }
    assert!(counts[0] >= 3 && counts[1] >= 10, "{counts:?}");
}

#[test]
fn whole_games_are_legal_and_every_announced_win_is_won() {
    let mut wins = 0;
    for round in 0..20 {
        let mut random = Random::new(round);
        let size = Size::new(9 + random.below(14), 9 + random.below(14)).unwrap();
        let mut position = crowded_position(Rule::ALL[round as usize % 5], size, 4, &mut random);
        let mut engines = [Engine::new(), Engine::new()];
        // The winner, and the latest that its five may come.
        let mut promise = None;
        while position.moves().len() < 80 || promise.is_some() {
            let (mover, played) = (position.mover(), position.moves().len());
            let report = think(&mut engines[mover], &position, &nodes([3000, 500][mover]));
            if let Some(plies) = report.score().plies_to_five() {
                let winner = if report.score().is_win() { mover } else { !mover };
                assert!(promise.is_none_or(|(promised, _)| promised == winner));
                promise = Some((winner, played + plies)).filter(|_| winner == mover).or(promise);
            } else {
                assert!(
                    promise.is_none_or(|(winner, _)| winner != mover),
                    "the win was lost sight of"
                );
            }
            match referee::judge(&position, report.best_move()) {
                Verdict::Legal => position.play(report.best_move()).unwrap(),
                verdict => {
                    assert_eq!((verdict, promise), (Verdict::Five, Some((mover, played + 1))));
                    wins += 1;
                    break;
                }
            }
        }
    }
    assert!(wins >= 10);
}

#[test]
fn clearing_makes_a_search_repeat_on_every_instruction_set() {
    let position = position(Rule::Renju, "h8i9j7f9g7");
    let summary = |report: Report| (report.nodes, report.score(), report.lines[0].moves.clone());
    let first = summary(think(&mut Engine::new(), &position, &nodes(30_000)));
    for instructions in Available::all() {
        let mut engine = Engine::with(Weights::default(), instructions);
        think(&mut engine, &position, &nodes(90_000));
        engine.clear();
        assert_eq!(summary(think(&mut engine, &position, &nodes(30_000))), first);
    }
}

#[test]
fn counting_by_cost_changes_only_the_count() {
    let position = position(Rule::Freestyle, "f5e4d4f6d5g5d6d7e7f8h10g7g8h6i5i7");
    let limits = Limits { depth: Some(4), ..Limits::default() };
    let [plain, by_cost] = [false, true].map(|counts_by_cost| {
        think(&mut engine_with(1, Parameters { counts_by_cost, ..SEARCHES[1] }), &position, &limits)
    });
    assert_eq!(plain.lines[0].moves, by_cost.lines[0].moves);
    assert!(by_cost.nodes < plain.nodes, "{} and {}", by_cost.nodes, plain.nodes);
}

#[test]
fn an_open_three_is_completed_at_whichever_end_is_not_excluded() {
    for &rule in Rule::ALL {
        for ends in [points("f8j8"), points("j8f8")] {
            let limits = Limits { excluded: vec![ends[0]], ..nodes(1) };
            let report = think(&mut Engine::new(), &position(rule, "g8a1h8a3i8a5"), &limits);
            assert_eq!((report.best_move(), report.score()), (ends[1], Score::win_in(3)));
        }
    }
}

#[test]
fn lines_are_different_sorted_and_never_excluded() {
    let position = position(Rule::Standard, "h8i9j7f9");
    let best = think(&mut Engine::new(), &position, &nodes(5000)).best_move();
    let limits = Limits { lines: 4, excluded: vec![best], ..nodes(20_000) };
    let lines = think(&mut Engine::new(), &position, &limits).lines;
    let mut firsts: Vec<_> = lines.iter().map(|line| line.moves[0]).chain([best]).collect();
    firsts.sort();
    firsts.dedup();
    assert_eq!(firsts.len(), 5);
    assert!(lines.is_sorted_by_key(|line| -line.score));
}

/// White's search against an open three, on three threads however many cores there are. Each thread
/// first calls `start`, with whether it is a helper and whether a defence is in the table yet.
fn defend_on_three_threads(may_fall_back: bool, start: &(dyn Fn(bool, &dyn Fn() -> bool) + Sync)) {
    let (board, defences) = (&Board::new(&position(Rule::Freestyle, "g8h9h8g7i8")), points("f8j8"));
    let limits = &Limits { may_fall_back, ..nodes(20_000) };
    let (table, main) = (&TranspositionTable::new(1 << 20), thread::current().id());
    let (clock, instructions) = (Clock::new(limits, 0), Available::chosen());
    let (parameters, solver_bytes) = (Parameters::NETWORK, 1 << 20);
    let search = Search { board, limits, clock, parameters, table, solver_bytes, instructions };
    let is_known = || defences.iter().any(|&it| table.probe(board.key_after(it), 1).is_some());
    let evaluator = || {
        start(thread::current().id() != main, &is_known);
        Network::new(NetworkWeights::built_in(), board)
    };
    let report = search.run(&mut vec![History::default(); 3], &evaluator, &mut |_| {}).unwrap();
    assert!(defences.contains(&report.best_move()));
}

#[test]
fn several_threads_find_the_defence() {
    defend_on_three_threads(false, &|is_helper, is_known| {
        let started = Instant::now();
        while !is_helper && !is_known() {
            assert!(started.elapsed() < Duration::from_secs(20), "no helper has searched");
            thread::sleep(Duration::from_millis(1));
        }
    });
}

#[test]
#[should_panic(expected = "a helper's fault")]
fn a_helpers_panic_fails_an_analysis() {
    defend_on_three_threads(false, &|is_helper, _| assert!(!is_helper, "a helper's fault"));
}

#[test]
fn a_helpers_panic_does_not_cost_a_player_its_move() {
    defend_on_three_threads(true, &|is_helper, _| assert!(!is_helper, "a helper's fault"));
}

#[test]
fn a_renju_win_that_would_land_after_the_draw_is_not_announced() {
    // Below the second row, a pattern with no three. Above it, black has an open one.
    let filling = |colour: usize, top: &str| {
        let fits = move |point: &Point| point.y() >= 2 && (point.x() / 2 + point.y()) % 2 == colour;
        points(top).into_iter().chain(Size::HOME.points().filter(fits))
    };
    let pairs = filling(0, "g1h1i1").zip(filling(1, "a1o1"));
    let moves: Vec<_> = pairs.flat_map(<[Point; 2]>::from).collect();
    for (rule, stones, wins) in
        [(Rule::Standard, 198, true), (Rule::Renju, 196, true), (Rule::Renju, 198, false)]
    {
        let position = Position::from_moves(rule, Size::HOME, &moves[..stones]).unwrap();
        assert_eq!(think(&mut Engine::new(), &position, &nodes(2000)).score().is_win(), wins);
    }
    assert_eq!(Rule::Renju.stones_for_draw(Size::square(6).unwrap()), 36);
}

#[test]
fn a_search_that_is_cut_short_keeps_its_lines_in_order() {
    let position = position(Rule::Freestyle, "f5e4d4f6d5g5d6d7e7f8h10g7g8h6i5i7");
    for limit in (1..=40).map(|step| step * 500) {
        let limits = Limits { lines: 6, ..nodes(limit) };
        let lines = think(&mut Engine::new(), &position, &limits).lines;
        assert!(lines.is_sorted_by_key(|line| -line.score), "{limit}");
    }
}

#[test]
fn the_shortest_search_keeps_an_announced_win() {
    let (mut random, mut kept) = (Random::new(5), 0);
    for round in 0..150 {
        let stones = 12 + random.below(12);
        let mut position = crowded_position(Rule::ALL[round % 5], Size::HOME, stones, &mut random);
        let mut engine = Engine::new();
        let mut report = think(&mut engine, &position, &nodes(10_000));
        while report.score().is_win() && report.score() < Score::win_in(3) {
            position.play(report.best_move()).unwrap();
            let defence = think(&mut Engine::new(), &position, &nodes(500)).best_move();
            position.play(defence).unwrap();
            report = think(&mut engine, &position, &nodes(1));
            assert!(report.score().is_win(), "{} {:?}", position.rule(), position.moves());
            kept += 1;
        }
    }
    assert!(kept >= 30, "{kept}");
}

#[test]
fn the_shortest_search_knows_which_of_two_blocks_wins() {
    let moves = "e5g7b4h7e4h6c4d4e3e7f7h9h8f8e9d5e2e1d3b5g6g3h5i5k3j3f3h4f2k7";
    let (mut position, mut engine) = (position(Rule::Caro, moves), Engine::new());
    // White's fours on k7 and i7 each have two blocks. After j6 and i7, j7 throws the win away.
    let line = &think(&mut engine, &position, &nodes(10_000)).lines[0];
    assert!(line.score.is_win());
    assert_eq!(line.moves[..3], points("j6i7l7"));

    points("j6i7").into_iter().for_each(|point| position.play(point).unwrap());
    let report = think(&mut engine, &position, &nodes(1));
    assert_eq!((report.best_move(), report.score()), (points("l7")[0], Score::win_in(7)));
}

#[test]
fn a_search_that_is_cut_short_announces_no_false_loss() {
    let (mut random, mut losses) = (Random::new(6), 0);
    for round in 0..300 {
        let stones = 10 + random.below(14);
        let position = crowded_position(Rule::ALL[round % 5], Size::HOME, stones, &mut random);
        let is_lost = |limit| think(&mut Engine::new(), &position, &nodes(limit)).score().is_loss();
        if [1, 20, 50, 150].into_iter().any(is_lost) {
            assert!(is_lost(50_000), "{} {:?}", position.rule(), position.moves());
            losses += 1;
        }
    }
    assert!(losses >= 10, "{losses}");
}
