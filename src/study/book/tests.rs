use std::collections::{HashMap, HashSet};

use tempfile::TempDir;

use super::proofs::Statics;
use super::*;
use crate::engine::solver::checker;
use crate::game::Symmetry;
use crate::game::testing::{after, crowded_position, points, position};
use crate::opening::OpeningRule;
use crate::record::{self, Format, GameResult, NodeId, Record, WriteOptions};
use crate::referee::{Verdict, judge};
use crate::study::explorer::{Cursor, GameFilter, Key, Outcome, Overview, explore, merge_comments};
use crate::{Colour, Engine, Game, Limits, Move, Point, Position, Random, Rule, Size, Stop};

fn new_book() -> (Book, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let book = Book::create(&folder.path().join("test.book")).unwrap();
    book.connection.execute_batch("PRAGMA synchronous = OFF").unwrap();
    (book, folder)
}

fn add(book: &Book, records: &[Record], is_library: bool) -> Added {
    let mut importer = Importer::new(book, |_| {}).unwrap();
    importer.add_records(records, is_library).unwrap();
    importer.finish().unwrap()
}

fn show(book: &Book, position: &Position) -> Overview {
    book.show(position, GameFilter { player: "", listed: usize::MAX }).unwrap()
}

fn key(position: &Position) -> Key {
    Cursor::new(position).canonical().key
}

fn effort(nodes: u64) -> Effort {
    Effort { threads: 2, nodes, time: None, stop: Stop::default() }
}

/// The same stones in another order of moves, and turned.
fn disguise(position: &Position, symmetry: Symmetry, random: &mut Random) -> Position {
    let mut stones = Colour::BOTH.map(|colour| position.stones(colour));
    stones.iter_mut().for_each(|stones| random.shuffle(stones));
    let turn = |number: usize| symmetry.image(stones[number % 2][number / 2], position.size());
    let moves = Vec::from_iter((0..position.moves().len()).map(turn));
    Position::from_moves(position.rule(), position.size(), &moves).unwrap()
}

#[test]
fn the_keys_of_version_1_stay_as_they_are() {
    let renju = key(&position(Rule::Renju, "h8h7i7a1"));
    assert_eq!(*renju.0, [4, 15, 15, 0, 4, 0, 2, 0, 96, 112, 14, 97]);
    let large =
        Position::from_moves(Rule::Caro, Size::new(22, 20).unwrap(), &points("a1b1k11")).unwrap();
    assert_eq!(*key(&large).0, [9, 22, 20, 0, 3, 0, 2, 1, 0, 0, 0, 210, 0, 20]);
}

#[test]
fn an_analysis_of_version_1_is_recalled() {
    let (_, folder) = new_book();
    let path = folder.path().join("released.book");
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/released/book-1.book"), &path)
        .unwrap();
    let report =
        Book::open(&path).unwrap().recall(&position(Rule::Renju, "h8i7f10j9"), 2).unwrap().unwrap();
    assert_eq!((report.depth, report.lines[1].score.points()), (5, -29));
    assert_eq!(report.lines[0].moves[..3], points("f8i8f9"));
}

#[test]
fn many_may_make_the_same_book_at_once() {
    let folder = tempfile::tempdir().unwrap();
    for round in 0..20 {
        let (path, start) = (folder.path().join(round.to_string()), std::sync::Barrier::new(4));
        let create = || {
            start.wait();
            Book::create(&path).unwrap().has_proofs().unwrap()
        };
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(create)));
    }
}

#[test]
fn every_order_and_orientation_of_a_position_gives_the_same_entry() {
    let ((book, _folder), mut random) = (new_book(), Random::new(1));
    for round in 0..120 {
        let sides = random.pick(&[(15, 15), (20, 20), (22, 17), (6, 6), (7, 9)]);
        let (rule, size) = (random.pick(Rule::ALL), Size::new(sides.0, sides.1).unwrap());
        let whole = crowded_position(rule, size, 4 + random.below(14), &mut random);
        let (&next, moves) = whole.moves().split_last().unwrap();
        let position = Position::from_moves(rule, size, moves).unwrap();
        let mut record = Record::from_points(size, Some(rule), whole.moves());
        let notes = record.notes_mut(record.main_line()[moves.len()]);
        (notes.comment, notes.labels) = (format!("round {round}"), vec![(next, "A".into())]);
        let is_library = random.one_in(2);
        add(&book, &[record], is_library);

        assert_eq!(key(&key(&position).position().unwrap()), key(&position));
        for symmetry in Symmetry::all(size) {
            let overview = show(&book, &disguise(&position, symmetry, &mut random));
            let image = symmetry.image(next, size);
            let known = overview.moves.iter().find(|known| known.points.contains(&image)).unwrap();
            assert_eq!(overview.comment, format!("round {round}"));
            assert_eq!(
                (overview.label(image), known.tally.games()),
                (Some("A"), u64::from(!is_library))
            );
        }
        let mut other = position.clone();
        other.set_mover(!position.mover());
        assert_eq!(show(&book, &other).comment, "");
    }
}

#[test]
fn the_book_and_the_records_in_memory_count_the_same_games() {
    let ((book, _folder), mut random) = (new_book(), Random::new(2));
    let near =
        Vec::from_iter(Size::HOME.points().filter(|at| at.distance(Size::HOME.centre()) < 2));
    let mut game = |number: usize| {
        let mut moves = near.clone();
        random.shuffle(&mut moves);
        let mut record = Record::from_points(Size::HOME, None, &moves[..3 + number % 4]);
        record.header.players =
            [random.pick(&["Ann Lee", "Ann", "Bo"]).into(), format!("No {number}")];
        let winner = random.pick(&[Some(Colour::Black), Some(Colour::White), None]);
        record.header.result = (!number.is_multiple_of(7)).then(|| GameResult::new(winner));
        record
    };
    let records = Vec::from_iter((0..300).map(&mut game));
    assert_eq!(add(&book, &records, false).games, 300);
    assert_eq!(add(&book, &records, false).repeated_games, 300);

    let tallies = |overview: Overview| {
        let played = overview.moves.into_iter().filter(|known| known.tally.games() > 0);
        let moves = HashMap::<_, _>::from_iter(played.map(|known| (known.points, known.tally)));
        (overview.tally, moves, overview.games.len())
    };
    for (record, count) in records.iter().zip((0..4).cycle()).take(60) {
        let moves = record.alternating_points().unwrap();
        let position = Position::from_moves(Rule::Freestyle, Size::HOME, &moves[..count]).unwrap();
        let is_here = |record: &&Record| {
            let moves = &record.alternating_points().unwrap()[..count];
            let own = Position::from_moves(Rule::Freestyle, Size::HOME, moves).unwrap();
            let is_image = |it: Symmetry| {
                moves.iter().all(|&at| position.stone(it.image(at, Size::HOME)) == own.stone(at))
            };
            Symmetry::eight().any(is_image)
        };
        for (player, name) in [("", None), ("ann", Some("Ann")), ("lee", Some("Ann Lee"))] {
            let filter = GameFilter { player, listed: usize::MAX };
            let stored = tallies(book.show(&position, filter).unwrap());
            let own =
                records.iter().filter(|it| name.is_none_or(|name| it.header.players[0] == name));
            assert_eq!(stored.0.games() as usize, own.filter(is_here).count());
            assert_eq!(stored, tallies(explore(&records, false, &position, filter)));
        }
        let listed = show(&book, &position).games[0].id;
        let opened = book.game(listed, &position).unwrap().alternating_points().unwrap();
        let reached = Position::from_moves(Rule::Freestyle, Size::HOME, &opened[..count]).unwrap();
        assert!(position.moves().iter().all(|&at| reached.stone(at) == position.stone(at)));
    }
}

/// 1, 0 or -1 for the side to move, by the referee's word alone.
fn brute_force(position: &mut Position) -> i8 {
    let points = Vec::from_iter(position.empty_points());
    let value = |point| match judge(position, point) {
        Verdict::Five => 1,
        Verdict::Legal => -after(position, point, brute_force),
        _ => -1,
    };
    points.into_iter().map(value).max().unwrap_or(0)
}

/// Positions with a few empty points, and no win that the board alone shows.
fn endgames(seed: u64, count: usize) -> Vec<Position> {
    let mut random = Random::new(seed);
    let mut draw = || {
        let (rule, size) = (random.pick(Rule::ALL), Size::square(random.pick(&[6, 7])).unwrap());
        crowded_position(rule, size, size.area() - 6, &mut random)
    };
    let is_open = |position: &Position| {
        position.empty_points().count() == 6 && Statics::new(position).unwrap().win().is_none()
    };
    std::iter::repeat_with(&mut draw).filter(is_open).take(count).collect()
}

/// Adds every line to the end of the game, and collects the positions on the way.
fn add_every_line(
    record: &mut Record,
    node: NodeId,
    position: &mut Position,
    all: &mut Vec<Position>,
) {
    all.extend((position.empty_points().count() > 0).then(|| position.clone()));
    for point in Vec::from_iter(position.empty_points()) {
        let child = record.add(node, Move { colour: position.mover(), point: Some(point) });
        if judge(position, point) == Verdict::Legal {
            after(position, point, |next| add_every_line(record, child, next, all));
        }
    }
}

#[test]
fn backed_up_results_agree_with_brute_force() {
    let (mut random, mut results) = (Random::new(3), HashSet::new());
    for mut root in endgames(3, 30) {
        let (mut record, mut all) = (Record::from_position(&root), Vec::new());
        add_every_line(&mut record, NodeId::ROOT, &mut root, &mut all);
        let mut seen = HashSet::new();
        all.retain(|position| seen.insert(key(position)));
        let (whole, _folder) = new_book();
        add(&whole, &[record], true);

        // Another book is told the truth about its deeper positions, in any order and orientation.
        let (told, _folder) = new_book();
        all.iter().for_each(|it| _ = told.merge(&key(it), &Default::default()).unwrap());
        random.shuffle(&mut all);
        for position in all.iter().filter(|it| it.moves().len() >= root.moves().len() + 2) {
            let outcome = entry::outcome_from((brute_force(&mut position.clone()), Some(9)));
            told.prove(&key(position), outcome).unwrap();
        }
        for position in &mut all {
            let truth = brute_force(position);
            let image =
                disguise(position, Symmetry::eight().nth(random.below(8)).unwrap(), &mut random);
            for book in [&whole, &told] {
                assert_eq!(
                    show(book, &image).knowledge.proved.map(entry::result_code),
                    Some(truth)
                );
            }
            assert_eq!(whole.proof(&key(position)).unwrap().map(entry::result_code), Some(truth));
            results.insert(truth);
        }
    }
    assert_eq!(results.len(), 3);
}

#[test]
fn searches_and_growth_prove_what_brute_force_does() {
    let mut engine = Engine::new();
    for mut root in endgames(4, 25) {
        let ((book, _folder), game) = (new_book(), Game::from_position(root.clone()));
        let limits = Limits {
            lines: 3,
            nodes: Some(300),
            draw_after: Some(usize::MAX),
            ..Limits::default()
        };
        book.remember(&game, &engine.think(&root, &limits, |_| {}).unwrap(), 3, false).unwrap();
        book.grow(&game, None, &effort(100), |_| Ok(())).unwrap();
        assert!(book.proof(&key(&root)).unwrap().is_some());
        for (key, result) in book.rows::<(Key, i8)>("SELECT key, result FROM proof", []).unwrap() {
            assert_eq!(
                result,
                brute_force(&mut key.position().unwrap()),
                "below {:?}",
                root.moves()
            );
        }
        assert_eq!(
            show(&book, &root).knowledge.proved.map(entry::result_code),
            Some(brute_force(&mut root))
        );
    }
}

#[test]
fn a_win_is_not_backed_up_through_a_foul_nor_taken_from_an_import() {
    let (book, _folder) = new_book();
    let before = position(Rule::Renju, "f8a1g8a3h7a5h6a7");
    let mut record = Record::from_points(Size::HOME, Some(Rule::Renju), before.moves());
    record.notes_mut(record.main_line()[8]).labels.push(("o15".parse().unwrap(), "W21".into()));
    add(&book, &[record], true);
    book.prove(&key(&position(Rule::Renju, "f8a1g8a3h7a5h6a7h8")), Outcome::Loss(Some(4))).unwrap();
    let overview = show(&book, &before);
    assert_eq!((overview.knowledge.proved, book.proof(&key(&before)).unwrap()), (None, None));
    assert_eq!(overview.moves[0].knowledge.imported, Some(Outcome::Win(Some(13))));
}

#[test]
fn a_proof_reaches_the_lines_that_are_added_later() {
    for is_library in [true, false] {
        let (book, _folder) = new_book();
        book.prove(&key(&position(Rule::Freestyle, "h8a1i9")), Outcome::Loss(Some(20))).unwrap();
        add(&book, &[Record::from_points(Size::HOME, None, &points("i9a1h8c3"))], is_library);
        let won = book.proof(&key(&position(Rule::Freestyle, "i9a1"))).unwrap();
        assert_eq!(won, Some(Outcome::Win(Some(21))));
    }
}

#[test]
fn an_analysis_comes_back_in_the_askers_orientation_and_only_gets_deeper() {
    let ((book, _folder), mut random) = (new_book(), Random::new(5));
    let position = position(Rule::Renju, "h8i9f6j7");
    let think = |depth| {
        let limits = Limits { lines: 2, depth: Some(depth), ..Limits::default() };
        Engine::new().think(&position, &limits, |_| {}).unwrap()
    };
    let (game, deep) = (Game::from_position(position.clone()), think(4));
    for report in [&think(2), &deep, &think(3)] {
        book.remember(&game, report, 2, false).unwrap();
    }
    for symmetry in Symmetry::eight() {
        let recalled =
            book.recall(&disguise(&position, symmetry, &mut random), 1).unwrap().unwrap();
        let line = deep.lines[0].moves.iter().map(|&point| symmetry.image(point, Size::HOME));
        assert_eq!((recalled.depth, recalled.score()), (4, deep.score()));
        assert_eq!(recalled.lines[0].moves, Vec::from_iter(line));
    }
    assert!(book.recall(&position, 3).unwrap().is_none());
}

#[test]
fn growth_keeps_to_an_opening_rule() {
    let (book, _folder) = new_book();
    let mut game = Game::new(Rule::Renju, Size::HOME);
    points("h8h7").into_iter().for_each(|point| _ = game.play(point).unwrap());
    let effort = effort(200);
    let stop_in_time =
        |progress: Progress| Ok(_ = (progress.positions > 60).then(|| effort.stop.raise()));
    book.grow(&game, Some(OpeningRule::LongPro), &effort, stop_in_time).unwrap();
    let moves = show(&book, game.position()).moves;
    assert!(!moves.is_empty());
    assert!(
        moves.iter().all(|known| known.points[0].distance(Size::HOME.centre()) > 3),
        "{moves:?}"
    );

    game.play("a1".parse().unwrap()).unwrap();
    let refusal =
        book.grow(&game, Some(OpeningRule::Taraguchi10), &effort, |_| Ok(())).unwrap_err();
    assert_eq!(refusal.to_string(), "under Taraguchi-10, stone 3 must go in the central 5x5");
}

#[test]
fn a_library_that_is_read_in_parts_gives_the_same_book() {
    let (mut random, mut record) = (Random::new(6), Record::new(Size::HOME, Some(Rule::Renju)));
    let (all, mut line) = (Vec::from_iter(Size::HOME.points()), vec![NodeId::ROOT]);
    for number in 0..60_000 {
        line.truncate(if number % 20_000 == 0 { 1 } else { (4 + random.below(6)).min(line.len()) });
        let (parent, point) = (line[line.len() - 1], random.pick(&all));
        line.push(
            record.add(
                parent,
                Move { colour: Colour::BOTH[(line.len() - 1) % 2], point: Some(point) },
            ),
        );
        if random.one_in(50) {
            record.notes_mut(parent).labels.push((point, "x".into()));
        }
    }
    let ((whole, folder), (parted, _folder)) = (new_book(), new_book());
    let path = folder.path().join("tree.lib");
    record::save(&path, &[record], Format::Lib, &WriteOptions::default()).unwrap();
    add(&whole, &record::read(&path, &Default::default()).unwrap().records, true);
    let mut importer = Importer::new(&parted, |_| {}).unwrap();
    importer.add_file(&path, &ImportOptions::default()).unwrap();
    assert!(importer.finish().unwrap().positions > 40_000);
    type Rows = Vec<(Key, Option<Vec<u8>>, Option<Vec<u8>>)>;
    let rows =
        |book: &Book| -> Rows { book.rows("SELECT key, moves, labels FROM position", []).unwrap() };
    assert!(rows(&whole) == rows(&parted));
}

#[test]
fn a_damaged_database_is_refused_or_survives_an_export() {
    let ((book, folder), mut random) = (new_book(), Random::new(7));
    let mut record = Record::from_points(Size::HOME, Some(Rule::Renju), &points("h8h9i9"));
    let notes = record.notes_mut(record.main_line()[2]);
    (notes.comment, notes.labels) = ("好\nline".into(), vec![(Size::HOME.centre(), "A".into())]);
    add(&book, &[record], true);
    let (packed, mut sound) = (book.database(Part::default()).unwrap().0, Vec::new());
    lz4_flex::frame::FrameDecoder::new(&packed[..]).read_to_end(&mut sound).unwrap();

    let (path, mut refusals) = (folder.path().join("damaged.db"), 0);
    for round in 0..300 {
        let mut bytes = if round % 5 == 0 { packed.clone() } else { sound.clone() };
        let place = random.below(bytes.len());
        bytes[place] = random.pick(&[0, 1, 5, 14, 15, 22, b'w', b'l', 0x7f, 0x80, 0xff]);
        fs::write(&path, bytes).unwrap();
        let mut importer = Importer::new(&book, |_| {}).unwrap();
        refusals += usize::from(importer.add_file(&path, &ImportOptions::default()).is_err());
        importer.finish().unwrap();
    }
    assert!((30..270).contains(&refusals), "{refusals}");
    fs::write(&path, book.database(Part::default()).unwrap().0).unwrap();
    assert_eq!(rapfi::read(&path, None, |_| Ok(())).unwrap(), 0);
}

#[test]
fn comments_gain_only_what_is_new() {
    assert_eq!(
        merge_comments("one\ntwo", ["two", "one\ntwo", "three", "three"]),
        "one\ntwo\nthree"
    );
    assert_eq!(merge_comments("one", ["one\nmore", "one more"]), "one\nmore\none more");
    assert_eq!(merge_comments("", ["a\n\nb"]), "a\n\nb");
}

/// Follows a book's proof by the referee's word. Where that rests on the solver, the solver finds
/// it again, and the checker replays it against every legal move.
struct Audit<'a> {
    book: &'a Book,
    winner: Colour,
    done: HashSet<Key>,
    solved: usize,
}

impl Audit<'_> {
    fn is_won(&self, position: &Position) -> bool {
        let proof = self.book.proof(&key(position)).unwrap();
        proof.is_some_and(
            |it| if position.mover() == self.winner { it.is_win() } else { it.is_loss() },
        )
    }

    /// The loser's legal moves, if the book or the board refutes each.
    fn defences(&self, position: &mut Position) -> Option<Vec<Point>> {
        let moves = Vec::from_iter(
            position.empty_points().filter(|&at| judge(position, at) != Verdict::Foul),
        );
        let is_refuted = |next: &mut Position| {
            self.is_won(next) || Statics::new(next).is_some_and(|mut it| it.win().is_some())
        };
        moves.iter().all(|&at| after(position, at, is_refuted)).then_some(moves)
    }

    fn check(&mut self, position: &mut Position) {
        if !self.done.insert(key(position)) {
            return;
        }
        let moves = if position.mover() == self.winner {
            let mut legal = Vec::from_iter(position.empty_points());
            legal.retain(|&at| judge(position, at) == Verdict::Legal);
            legal.retain(|&at| after(position, at, |next| self.is_won(next)));
            let is_covered = |next: &mut Position| self.defences(next).is_some();
            let covered = legal.iter().find(|&&at| after(position, at, is_covered)).copied();
            let is_grown =
                |next: &mut Position| self.book.growth(&key(next), "").unwrap().is_some();
            covered
                .or_else(|| legal.into_iter().find(|&at| after(position, at, is_grown)))
                .map(|at| vec![at])
        } else {
            self.defences(position)
        };
        let Some(moves) = moves else {
            let limits = Limits { nodes: Some(1 << 30), ..Limits::default() };
            let answer = Engine::new().solve(position, &Default::default(), &limits).answer;
            let proof =
                answer.proof().unwrap_or_else(|| panic!("no proof: {:?}", position.moves()));
            checker::check_freestyle(position, proof, self.winner);
            self.solved += 1;
            if self.solved.is_multiple_of(1000) {
                println!("{} proofs of the solver's so far", self.solved);
            }
            return;
        };
        for point in moves {
            assert_eq!(
                judge(position, point),
                Verdict::Legal,
                "{point} after {:?}",
                position.moves()
            );
            after(position, point, |next| self.check(next));
        }
    }
}

/// Gives the number of the solver's proofs that it took.
fn audit(book: &Book, mut position: Position) -> usize {
    let outcome = book.proof(&key(&position)).unwrap().expect("the position is proved");
    let winner = if outcome.is_win() { position.mover() } else { !position.mover() };
    let mut audit = Audit { book, winner, done: HashSet::new(), solved: 0 };
    audit.check(&mut position);
    audit.solved
}

#[test]
fn the_checker_accepts_a_grown_proof() {
    // Black has two open twos and more, and white to move has no threat to meet.
    let moves = points("e5a1f5i1e6a9f6i9d7");
    let position = Position::from_moves(Rule::Freestyle, Size::square(9).unwrap(), &moves).unwrap();
    let (book, _folder) = new_book();
    book.grow(&Game::from_position(position.clone()), None, &effort(100), |_| Ok(())).unwrap();
    assert!(audit(&book, position) > 1);
}

/// `WUZI_BOOK` names the book, and `WUZI_MOVES` a proved position of freestyle, with rows from the top.
#[test]
#[ignore = "it needs a book"]
fn the_checker_accepts_the_proof_in_a_book() {
    let [path, moves] = ["WUZI_BOOK", "WUZI_MOVES"].map(|name| std::env::var(name).expect(name));
    let solved = audit(&Book::open(path.as_ref()).unwrap(), position(Rule::Freestyle, &moves));
    println!("accepted, with {solved} proofs of the solver's");
}
