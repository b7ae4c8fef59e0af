use super::ask::{Asker, Attack, after};
use super::find::defences;
use super::*;
use crate::engine::solver::Answer;
use crate::engine::solver::checker::check;
use crate::game::testing::{points, position};
use crate::random::Random;
use crate::record::{self, ReadOptions, Transform};
use crate::{Engine, Limits, Rule};

const SHIPPED: &[u8] = include_bytes!("../../../web/page/puzzles.sgf");
const VCF: Task = Task::Win { by: Kind::Fours, within: None };
const VCT: Task = Task::Win { by: Kind::Threats, within: None };
/// Black's h8 makes a four and a three. White has nothing.
const FOUR_THREE: &str = "e8d8f8a1g8a15h7o1h6o15";

fn limits(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn point(name: &str) -> Point {
    points(name)[0]
}

fn verdict(position: &Position, task: Task, name: &str) -> Verdict {
    judge(&mut Engine::new(), position, (task, point(name)), &limits(200_000)).unwrap()
}

fn posed(position: &Position, task: Option<Task>) -> Result<Task, Refusal> {
    pose(&mut Engine::new(), position, (task, None), &limits(20_000)).map(|posed| posed.task)
}

#[test]
fn a_win_is_played_out_against_the_longest_defence() {
    let mut position = position(Rule::Renju, FOUR_THREE);
    let within = |moves| Task::Win { by: Kind::Fours, within: Some(moves) };
    let Verdict::Right { reply, task, win } = verdict(&position, within(3), "h8") else { panic!() };
    assert_eq!((reply, task, win.moves()), (point("i8"), within(2), 2));
    points("h8i8").into_iter().for_each(|point| position.play(point).unwrap());
    // Either end makes an open four.
    for name in ["h9", "h5"] {
        assert!(matches!(verdict(&position, task, name), Verdict::Right { .. }), "{name}");
    }
    points("h9h10").into_iter().for_each(|point| position.play(point).unwrap());
    assert_eq!(verdict(&position, within(1), "h5"), Verdict::Solved { foul: None });
    assert_eq!(verdict(&position, within(1), "c3"), Verdict::OtherWin);
}

#[test]
fn a_wrong_move_is_told_why_it_fails() {
    // White has an open three, so Black has no time for anything but fours.
    let hurried = position(Rule::Renju, "e8d8f8k12g8l12h7m12h6o1");
    assert!(matches!(verdict(&hurried, VCT, "c3"), Verdict::Loses(win) if win.moves() == 2));
    let crowded = position(Rule::Renju, "e8d8f8f7g8g9a1a15");
    assert_eq!(verdict(&crowded, VCF, "h8"), Verdict::Stopped { defence: Some(point("i8")) });
    assert_eq!(verdict(&crowded, VCT, "o15"), Verdict::NotForcing);
    assert_eq!(verdict(&position(Rule::Renju, "f8a1g8a15h7o1h6o15"), VCT, "h8"), Verdict::Foul);
}

#[test]
fn a_win_of_another_kind_is_no_failure() {
    let position = position(Rule::Freestyle, "f8a1g8a15h7o1h6o15");
    assert_eq!(verdict(&position, VCF, "h8"), Verdict::OtherWin);
    assert_eq!(
        verdict(&position, Task::Win { by: Kind::Any, within: Some(2) }, "h8"),
        Verdict::OtherWin
    );
    assert!(matches!(verdict(&position, VCT, "h8"), Verdict::Right { .. }));
}

#[test]
fn a_four_whose_block_is_a_foul_solves_the_puzzle() {
    let mut position = position(Rule::Renju, "f8i9g8j10h7k11h6a1m13");
    position.set_mover(Colour::White);
    assert_eq!(verdict(&position, VCF, "l12"), Verdict::Solved { foul: Some(point("h8")) });
}

#[test]
fn what_the_limits_leave_open_is_not_called_wrong() {
    let position = position(Rule::Freestyle, "h8i9j8g9");
    let task = Task::Win { by: Kind::Any, within: None };
    let found = judge(&mut Engine::new(), &position, (task, point("i8")), &limits(500));
    assert_eq!(found.unwrap(), Verdict::Undecided);
}

#[test]
fn only_a_puzzle_with_a_proved_answer_is_posed() {
    let (won, open) = (position(Rule::Renju, FOUR_THREE), position(Rule::Renju, "h8i9"));
    assert_eq!(posed(&won, None), Ok(VCT));
    assert_eq!(posed(&won, Some(Task::Other)), Err(Refusal::Unsupported));
    assert_eq!(
        posed(&won, Some(Task::Win { by: Kind::Any, within: Some(2) })),
        Err(Refusal::Unsound)
    );
    assert_eq!(posed(&open, Some(VCF)), Err(Refusal::Unsound));
    assert_eq!(posed(&open, None), Err(Refusal::TooHard));
}

#[test]
fn a_defence_is_right_only_if_no_win_by_threats_is_left() {
    let position = position(Rule::Renju, "h8a1i8a15j8");
    assert_eq!(verdict(&position, Task::Defend, "g8"), Verdict::Solved { foul: None });
    assert!(matches!(verdict(&position, Task::Defend, "c3"), Verdict::Loses(_)));
}

#[test]
fn a_win_that_is_missed_twice_gives_one_puzzle_and_a_played_one_none() {
    // White's open three leaves Black no time for anything but the four-three at h8.
    let start = position(Rule::Renju, "e8d8f8k12g8l12h7m12h6o1");
    let found = |moves: &str, played_wins| {
        let mut record = Record::from_position(&start);
        record.add_line(NodeId::ROOT, Colour::Black, &points(moves));
        let (line, wanted) = (record.main_line(), Wanted { colours: [true, false], played_wins });
        let puzzles = find(&mut Engine::new(), (&record, &line), wanted, &limits(3000), |_, _| {});
        Vec::from_iter(puzzles.unwrap().into_iter().map(|it| (it.title, it.answer[0], it.grade)))
    };
    let expected = [("#1".into(), point("h8"), Some(1))];
    assert_eq!(found("a1o15a15", false), expected);
    assert_eq!(found("h8i8h9h10h5", false), []);
    assert_eq!(found("h8i8h9h10h5", true), expected);
}

#[test]
fn an_id_is_the_same_in_every_orientation_and_in_version_1() {
    let mut record = Record::from_position(&position(Rule::Renju, FOUR_THREE));
    let id = Puzzle::of(&record).unwrap().id();
    "clockwise".parse::<Transform>().unwrap().apply(&mut record);
    assert_eq!([id, Puzzle::of(&record).unwrap().id()], [10_209_461_410_193_346_874; 2]);
}

fn shipped() -> Vec<Puzzle> {
    let records = record::parse(SHIPPED, &ReadOptions::default()).unwrap().records;
    records.iter().map(|record| Puzzle::of(record).unwrap()).collect()
}

#[test]
fn a_defence_is_a_puzzle_only_if_it_is_the_only_one() {
    let found = |record: &Record| {
        let (line, limits) = (record.main_line(), limits(30_000));
        find(&mut Engine::new(), (record, &line), Wanted::default(), &limits, |_, _| {}).unwrap()
    };
    let mut open_three = Record::from_position(&position(Rule::Freestyle, "h8a1i8a15j8"));
    open_three.add_line(NodeId::ROOT, Colour::White, &points("g8"));
    assert!(found(&open_three).is_empty());

    // Which of them are found again depends on the network, but their answers do not.
    let defences = shipped().into_iter().filter(|puzzle| puzzle.task == Some(Task::Defend));
    let pairs =
        defences.take(5).filter_map(|puzzle| Some((found(&puzzle.record()).pop()?, puzzle)));
    let pairs = Vec::from_iter(pairs.map(|(new, old)| [new, old].map(|it| (it.task, it.answer))));
    assert!(!pairs.is_empty() && pairs.iter().all(|[new, old]| new == old), "{pairs:?}");
}

/// The referee replays the answer's proof against every defence, or that of each wrong defence.
/// That a saving move leaves no win is the solver's word, as a failure has no proof to replay.
fn check_answer(puzzle: &Puzzle) {
    let (position, limits) = (&puzzle.position, limits(3_000_000));
    let asker = Asker { engine: &mut Engine::new(), limits: &limits };
    let check_win = |point, winner| {
        let next = after(position, point);
        let answer = asker.ask(&next, Attack::new(winner, Kind::Threats), 1.0);
        let proof = answer.proof().unwrap_or_else(|| panic!("{point} in {puzzle:?}"));
        check(&next, proof, winner, position.size().area());
    };
    let (first, mover) = (puzzle.answer[0], position.mover());
    if puzzle.task == Some(VCT) {
        assert_eq!(crate::referee::judge(position, first), crate::referee::Verdict::Legal);
        return check_win(first, mover);
    }
    let left = asker.ask(&after(position, first), Attack::new(!mover, Kind::Threats), 1.0);
    assert!(puzzle.task == Some(Task::Defend) && matches!(left, Answer::NoWin), "{puzzle:?}");
    let others = defences(position, &[]).into_iter().filter(|&point| point != first);
    others.for_each(|point| check_win(point, !mover));
}

#[test]
fn the_checker_accepts_a_sample_of_the_shipped_puzzles() {
    let (puzzles, mut random) = (shipped(), Random::new(1));
    for grade in GRADES {
        let graded = Vec::from_iter(puzzles.iter().filter(|it| it.grade == Some(grade)));
        check_answer(graded[random.below(graded.len())]);
    }
}

#[test]
#[ignore = "it takes 20 s, and is for whoever changes the puzzles"]
fn the_checker_accepts_every_shipped_puzzle() {
    shipped().iter().for_each(check_answer);
}
