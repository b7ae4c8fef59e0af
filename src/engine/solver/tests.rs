//! The solver against brute force, and its proofs against the referee.

use std::collections::HashMap;

use super::checker::check;
use super::*;
use crate::game::referee::{Verdict, judge, judge_for};
use crate::game::testing::{after, crowded_position, points, position};
use crate::game::{Board, Colour, Point, Position, Rule, Size, Stone, Threat};
use crate::random::Random;
use crate::{Engine, Limits};

fn ask(position: &Position, question: Question, nodes: u64, draw: Option<usize>) -> Solution {
    let limits = Limits { nodes: Some(nodes), draw_after: draw, ..Limits::default() };
    let solution = Engine::new().solve(position, &question, &limits);
    if let Some(proof) = solution.answer.proof() {
        let (mover, is_win) = (position.mover(), matches!(solution.answer, Answer::Win(_)));
        let winner = if is_win { mover } else { !mover };
        check(position, proof, winner, draw.unwrap_or(position.size().area()));
    }
    solution
}

/// `WUZI_ROUNDS` makes the random tests longer.
fn rounds() -> usize {
    std::env::var("WUZI_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap())
}

fn by(by: Kind) -> Question {
    Question { by, ..Question::default() }
}

/// Plain minimax over every move, judged by the referee.
struct BruteForce {
    attacker: Colour,
    kind: Kind,
    draw: usize,
    known: HashMap<(Vec<Point>, Vec<Point>, Colour), Option<usize>>,
}

impl BruteForce {
    fn new(attacker: Colour, kind: Kind, draw: usize) -> Self {
        Self { attacker, kind, draw, known: HashMap::new() }
    }

    /// The plies of the attacker's shortest win against the longest defence.
    fn plies(&mut self, position: &mut Position) -> Option<usize> {
        let [mut black, mut white] = Colour::BOTH.map(|colour| position.stones(colour));
        black.sort();
        white.sort();
        let key = (black, white, position.mover());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let points: Vec<_> = position.empty_points().collect();
        let plies = if position.moves().len() >= self.draw {
            None
        } else if position.mover() == self.attacker {
            points.iter().filter_map(|&point| self.after_attack(position, point)).min()
        } else {
            self.against_every_defence(position, &points)
        };
        self.known.insert(key, plies);
        plies
    }

    fn after_attack(&mut self, position: &mut Position, point: Point) -> Option<usize> {
        match judge(position, point) {
            Verdict::Five => Some(1),
            Verdict::Legal => Some(1 + after(position, point, |next| self.plies(next))?),
            _ => None,
        }
    }

    fn against_every_defence(&mut self, position: &mut Position, all: &[Point]) -> Option<usize> {
        let is_five = |&at: &Point| judge_for(position, at, self.attacker) == Verdict::Five;
        let fives: Vec<_> = all.iter().copied().filter(is_five).collect();
        let must_foul = all.iter().all(|&point| judge(position, point) == Verdict::Foul);
        if fives.is_empty() && !must_foul && !self.allows_no_four(position) {
            return None;
        }
        let longest = all.iter().try_fold(1, |longest, &point| match judge(position, point) {
            Verdict::Legal => Some(longest.max(1 + after(position, point, |at| self.plies(at))?)),
            verdict => (verdict == Verdict::Foul).then_some(longest),
        })?;
        let is_trapped = matches!(fives[..], [only] if judge(position, only) == Verdict::Foul);
        Some(if is_trapped { 1 } else { longest })
    }

    /// Whether the attack may go on although its last move made no four.
    fn allows_no_four(&self, position: &Position) -> bool {
        let mut passed = position.clone();
        passed.set_mover(self.attacker);
        let mut fours = Self::new(self.attacker, Kind::Fours, self.draw - 1);
        self.kind == Kind::Any || (self.kind == Kind::Threats && fours.plies(&mut passed).is_some())
    }
}

/// A lively position with dead stones on all but this many of its best points, and no win that
/// can be read off the board.
fn ending(rule: Rule, empty: usize, random: &mut Random) -> Position {
    loop {
        let size = Size::new(6 + random.below(3), 6 + random.below(2)).unwrap();
        let mut position = crowded_position(rule, size, 10 + random.below(14), random);
        let (board, mover) = (Board::new(&position), position.mover());
        let mut points: Vec<_> = position.empty_points().collect();
        let threat = |point| Colour::BOTH.map(|colour| board.threat(point, colour) as usize);
        points.sort_by_cached_key(|&point| threat(point).iter().sum::<usize>() + random.below(5));
        let dead = &points[..points.len() - empty];
        dead.iter().for_each(|&point| position.place(point, Stone::Dead).unwrap());
        if Board::new(&position).static_win().is_none() && board.count(!mover, Threat::Five) < 2 {
            return position;
        }
    }
}

/// Compares the answer, its length, its first moves, and the answer after each of them.
fn compare(position: &mut Position, kind: Kind, draw: usize) {
    let question = Question { by: kind, shortest: true, all: true, for_opponent: false };
    let solution = ask(position, question, u64::MAX, Some(draw));
    let (mover, context) = (position.mover(), format!("{kind:?} to {draw}: {position:?}"));
    let mut attack = BruteForce::new(mover, kind, draw);
    let mut counter = BruteForce::new(!mover, kind, draw);
    let loss = (kind == Kind::Any).then(|| counter.plies(position)).flatten();
    match (&solution.answer, attack.plies(position), loss) {
        (Answer::Win(proof), Some(plies), None) | (Answer::Loss(proof), None, Some(plies)) => {
            assert_eq!((proof.plies(), solution.is_shortest), (plies, true), "{context}");
        }
        (Answer::Draw, None, None) if kind == Kind::Any => {}
        (Answer::NoWin, None, None) if kind != Kind::Any => {}
        (_, win, loss) => panic!("a win in {win:?} and a loss in {loss:?} by {context}"),
    }

    let first_moves = solution.first_moves.unwrap();
    let mut winning: Vec<_> = position.empty_points().collect();
    winning.retain(|&point| attack.after_attack(position, point).is_some());
    assert_eq!((first_moves.winning, first_moves.undecided), (winning, vec![]), "{context}");

    for point in Vec::from_iter(position.empty_points()) {
        if judge(position, point) == Verdict::Legal {
            let question = Question { all: false, for_opponent: true, ..question };
            let solution = after(position, point, |at| ask(at, question, u64::MAX, Some(draw)));
            let plies = solution.answer.proof().map(|proof| proof.plies() + 1);
            assert_eq!(plies, attack.after_attack(position, point), "{point}, {context}");
            assert!(!matches!(solution.answer, Answer::Unknown), "{point}, {context}");
        }
    }
}

#[test]
fn endings_agree_with_brute_force() {
    for &rule in Rule::ALL {
        let mut random = Random::new(rule.code().into());
        // Most endings are dull, so there is a quota each for draws, short wins and long ones.
        let mut wanted = [rounds(), rounds(), 2 * rounds()];
        while wanted != [0; 3] {
            let mut position = ending(rule, 8 + random.below(2), &mut random);
            let draw = position.size().area() - random.below(5).saturating_sub(2);
            let answer = ask(&position, by(Kind::Any), u64::MAX, Some(draw)).answer;
            let class = answer.proof().map_or(0, |proof| 1 + usize::from(proof.plies() >= 5));
            if wanted[class] > 0 {
                wanted[class] -= 1;
                for kind in [Kind::Fours, Kind::Threats, Kind::Any] {
                    compare(&mut position, kind, draw);
                }
            }
        }
    }
}

#[test]
fn the_referee_refutes_no_proof_of_a_crowded_position() {
    for &rule in Rule::ALL {
        let (mut random, mut long_proofs) = (Random::new(rule.code().into()), 0);
        for _ in 0..10 * rounds() {
            let size = Size::square(8 + random.below(3)).unwrap();
            let position = crowded_position(rule, size, 10 + random.below(16), &mut random);
            let solution = ask(&position, by(Kind::Any), 3000, None);
            long_proofs += usize::from(solution.answer.proof().is_some_and(|it| it.plies() > 6));
        }
        assert!(long_proofs >= 1, "only {long_proofs} long proofs under {rule}");
    }
}

#[test]
fn a_win_by_threes_is_no_vcf() {
    let position = position(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    let fours = ask(&position, by(Kind::Fours), u64::MAX, None);
    assert!(matches!(fours.answer, Answer::NoWin) && fours.fours_ruled_out);
    let question = Question { shortest: true, ..by(Kind::Threats) };
    let threats = ask(&position, question, u64::MAX, None);
    assert_eq!((threats.answer.proof().unwrap().plies(), threats.is_shortest), (5, true));
}

#[test]
fn a_line_ends_in_the_foul_that_black_is_forced_to() {
    let position = position(Rule::Renju, "f8e5g8f6h9i9h10a1c3");
    let question = Question { shortest: true, ..by(Kind::Fours) };
    assert_eq!(ask(&position, question, 9999, None).answer.proof().unwrap().line(), points("g7h8"));
}

#[test]
fn a_five_after_the_draw_does_not_count() {
    let position = position(Rule::Freestyle, "g8a1h8a3i8a5");
    assert!(matches!(ask(&position, by(Kind::Fours), 9999, Some(9)).answer, Answer::Win(_)));
    assert!(matches!(ask(&position, by(Kind::Fours), 9999, Some(8)).answer, Answer::NoWin));
}

#[test]
#[should_panic(expected = "holds after")]
fn the_checker_sees_a_defence_that_is_left_out() {
    let position = position(Rule::Freestyle, "h8a1i8a15j9o1j10o15j8");
    let solution = ask(&position, by(Kind::Any), 99_999, None);
    let proof = solution.answer.proof().unwrap();
    let cut = Proof::new(proof.branches()[1..].to_vec(), proof.otherwise().cloned());
    check(&position, &cut, Colour::Black, 225);
}

#[test]
#[cfg(feature = "records")]
#[ignore = "needs a collection, named by WUZI_POSITIONS; WUZI_BY may be fours or threats"]
fn the_referee_refutes_no_proof_of_a_collection() {
    let path = std::env::var("WUZI_POSITIONS").unwrap();
    let collection = crate::record::read(path.as_ref(), &Default::default()).unwrap();
    let replays = collection.records.iter().map(|it| it.replay(&it.main_line(), collection.rows));
    let games = replays.filter_map(|replay| replay.ok()?.before_the_end().ok());
    let kind = match std::env::var("WUZI_BY").as_deref() {
        Ok("fours") => Kind::Fours,
        Ok("threats") => Kind::Threats,
        _ => Kind::Any,
    };
    let solutions = games.map(|game| ask(game.position(), by(kind), 50_000_000, None));
    let proofs = solutions.filter(|solution| solution.answer.proof().is_some()).count();
    assert!(proofs > 0, "nothing was proved");
    println!("{proofs} proofs stand");
}

#[test]
fn a_four_that_only_a_foul_blocks_has_won() {
    let position = position(Rule::Renju, "f8e5g8f6h9i9h10a1c3g7");
    let (mut board, meter) = (Board::new(&position), meter::Meter::new(&|_| false));
    let mut scope =
        moves::Scope { kind: Kind::Fours, is_thorough: false, thorough: Default::default() };
    assert!(matches!(scope.defences(&mut board, 1, &meter), moves::Outlook::Won(1)));
}

#[test]
fn a_win_that_a_search_has_proved_is_shown_to_be_the_shortest() {
    let position = position(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    let (mut engine, limits) =
        (Engine::new(), Limits { nodes: Some(100_000), ..Limits::default() });
    let mut report = engine.think(&position, &limits, |_| {}).unwrap();
    report.lines[0].score = crate::Score::win_in(21);
    assert!(engine.shorten(&position, &mut report, &limits));
    assert_eq!(report.score(), crate::Score::win_in(5));
}
