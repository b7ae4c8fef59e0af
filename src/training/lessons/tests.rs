use std::fs;
use std::io::Read;
use std::path::Path;

use super::file::{Origin, Writer, scan};
use super::*;

const ORIGIN: Origin = Origin { weights: 0x0102, nodes: 300, is_tuning: false };

/// Users keep their files, so these bytes stay as they are when the formats move on.
const GAMES: [&[u8]; 6] = [
    b"WUZIGAME\x01\0\0\0",
    &[3, 0, 7, 0, 0, 0, 0, 0, 0, 0, 9, 20, 1],
    &[19, 19, 255, 255, 255, 255],
    &[7, 8, 0, 0, 255, 255],
    &[7, 7, 7, 7, 39, 117],
    &[240, 82, 138, 127],
];
const LESSONS: [&[u8]; 7] = [
    b"WUZILESS\x01\0\0\0",
    &[2, 1, 0, 0, 0, 0, 0, 0, 44, 1, 0, 0, 0, 0, 0, 0, 0],
    &[26, 0, 0, 0, 229, 255, 255, 255, 139, 7, 4, 62],
    &[7, 0, 0, 0, 0, 0, 0, 0, 9, 20, 1],
    &[181, 1, 3, 206, 255, 0, 254, 161, 10],
    &[161, 0, 0],
    &[0, 2, 0],
];

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn study(seed: u64) -> Study {
    let votes = vec![(point("a1"), 127), (point("h8"), 5)];
    let steps = vec![
        Step {
            undos: 0,
            played: point("t20"),
            lesson: Some(Lesson { value: Score::estimate(-50), votes }),
        },
        Step { undos: 0, played: point("h8"), lesson: None },
        Step { undos: 1, played: point("a1"), lesson: None },
    ];
    Study { seed, league: "caro20".parse().unwrap(), is_drawn: true, steps }
}

fn read(file: &[u8]) -> Vec<Study> {
    let mut studies = Vec::new();
    scan(file, |study, _| studies.push(study)).unwrap();
    studies
}

fn write(path: &Path, seeds: &[u64]) -> Vec<u8> {
    let mut writer = Writer::open(path, ORIGIN).unwrap();
    seeds.iter().for_each(|&seed| writer.add(&study(seed)).unwrap());
    fs::read(writer.path()).unwrap()
}

fn refusal(file: impl Read) -> String {
    format!("{:#}", scan(file, |_, _| {}).unwrap_err())
}

#[test]
fn lessons_of_version_1_keep_their_meaning() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(write(&folder.path().join("a"), &[7]), LESSONS.concat());
    assert_eq!(read(&LESSONS.concat()), [study(7)]);
}

#[test]
fn games_of_version_1_keep_their_meaning() {
    let step = |played, lesson| Step { undos: 0, played: point(played), lesson };
    let lesson =
        |value, best| Some(Lesson { value, votes: vec![(point(best), Lesson::MAX_VOTES)] });
    // White played another move than the search's, so black's win says nothing of white's position.
    let steps = vec![
        step("t20", lesson(Score::estimate(-1), "a1")),
        step("h9", lesson(Score::estimate(i32::MAX), "h8")),
        step("h8", None),
    ];
    assert_eq!(read(&GAMES.concat()), [Study { is_drawn: false, steps, ..study(7) }]);
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_games_and_takes_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.lessons");
    let whole = write(&path, &[1, 2]);
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let kept = if length < LESSONS.concat().len() { None } else { Some(study(1)) };
        assert_eq!(read(&write(&path, &[3])), Vec::from_iter(kept.into_iter().chain([study(3)])));
    }
}

#[test]
fn damage_is_named_and_not_skipped() {
    for (file, place, cause) in [
        (GAMES.concat(), 32, "game 1 is damaged: its checksum does not match"),
        (GAMES.concat(), 12, "game 1 is damaged: its number of moves is wrong"),
        (LESSONS.concat(), 50, "game 1 is damaged: its checksum does not match"),
        (LESSONS.concat(), 29, "game 1 is damaged: its length is wrong"),
        (LESSONS.concat(), 8, "it has version 65, and this Wuzi reads version 1"),
        (LESSONS.concat(), 2, "it is not a file of Wuzi's lessons or games"),
    ] {
        let mut file = file;
        file[place] ^= 64;
        assert_eq!(refusal(&file[..]), cause);
    }
}

#[test]
fn an_endless_file_is_refused_at_its_first_fault() {
    for file in [GAMES.concat(), LESSONS.concat()] {
        assert!(refusal(file.chain(std::io::repeat(1))).starts_with("game 2 is damaged"));
    }
}

#[test]
fn a_file_takes_no_games_of_another_origin() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let before = write(&path, &[1]);
    for other in [
        Origin { nodes: 301, ..ORIGIN },
        Origin { weights: 3, ..ORIGIN },
        Origin { is_tuning: true, ..ORIGIN },
    ] {
        let error = format!("{:#}", Writer::open(&path, other).err().unwrap());
        assert!(error.contains(&format!("it holds {ORIGIN}, and this is {other}")), "{error}");
    }
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn a_file_of_games_is_left_alone_and_continued_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.games");
    fs::write(&path, GAMES.concat()).unwrap();
    assert_eq!(read(&write(&path, &[1])), [study(1)]);
    let writer = Writer::open(&path, ORIGIN).unwrap();
    assert!(writer.had(7) && writer.had(1) && !writer.had(2));
    assert_eq!(fs::read(&path).unwrap(), GAMES.concat());
    assert_eq!(Library::open(&[folder.path().into()]).unwrap().games, 2);
    assert_eq!(Library::open(&[path]).unwrap().games, 2);
}

#[test]
fn a_library_gives_every_game_of_every_file_once() {
    let folder = tempfile::tempdir().unwrap();
    let seeds = Vec::from_iter(0..700);
    write(&folder.path().join("first.lessons"), &seeds[..333]);
    write(&folder.path().join("second.lessons"), &seeds[333..]);
    let library = Library::open(&[folder.path().into()]).unwrap();
    let shelves = library.shelves(&mut crate::random::Random::new(1));
    let (learnt, held_out) = library.read(&shelves.concat()).unwrap();
    let mut found = Vec::from_iter(learnt.iter().chain(&held_out).map(|study| study.seed));
    found.sort();
    assert_eq!(found, seeds);
}
