use std::fs;
use std::io::Read;
use std::path::Path;

use super::sample::{Sample, Step};
use super::*;
use crate::engine::eval::Score;
use crate::game::Point;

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
const SAMPLES: [&[u8]; 7] = [
    b"WUZILESS\x01\0\0\0",
    &[2, 1, 0, 0, 0, 0, 0, 0, 44, 1, 0, 0, 0, 0, 0, 0, 0],
    &[26, 0, 0, 0, 229, 255, 255, 255, 139, 7, 4, 62],
    &[7, 0, 0, 0, 0, 0, 0, 0, 9, 20, 1],
    &[181, 1, 3, 206, 255, 0, 254, 161, 10],
    &[161, 0, 0],
    &[0, 2, 0],
];
const SAMPLES_2: [&[u8]; 8] = [
    b"WUZILESS\x02\0\0\0",
    SAMPLES[1],
    &[34, 0, 0, 0, 221, 255, 255, 255, 135, 152, 217, 71],
    &[7, 0, 0, 0, 0, 0, 0, 0],
    &[208, 7, 0, 0, 0, 0, 0, 0, 9, 20, 1],
    SAMPLES[4],
    SAMPLES[5],
    SAMPLES[6],
];

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn example(seed: u64) -> TrainingGame {
    let policy = vec![(point("a1"), 127), (point("h8"), 5)];
    let steps = vec![
        Step {
            undos: 0,
            played: point("t20"),
            sample: Some(Sample { value: Score::estimate(-50), policy }),
        },
        Step { undos: 0, played: point("h8"), sample: None },
        Step { undos: 1, played: point("a1"), sample: None },
    ];
    TrainingGame { seed, league: "caro20".parse().unwrap(), nodes: 2000, is_drawn: true, steps }
}

fn read(file: &[u8]) -> Vec<TrainingGame> {
    let mut games = Vec::new();
    scan(file, |example, _| games.push(example)).unwrap();
    games
}

fn write(path: &Path, seeds: &[u64]) -> Vec<u8> {
    let mut writer = Writer::open(path, ORIGIN).unwrap();
    seeds.iter().for_each(|&seed| writer.add(&example(seed)).unwrap());
    fs::read(path).unwrap()
}

fn refusal(file: impl Read) -> String {
    format!("{:#}", scan(file, |_, _| {}).unwrap_err())
}

#[test]
fn samples_of_version_1_keep_their_meaning() {
    assert_eq!(read(&SAMPLES.concat()), [TrainingGame { nodes: ORIGIN.nodes, ..example(7) }]);
}

#[test]
fn samples_of_version_2_keep_their_meaning() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(write(&folder.path().join("a"), &[7]), SAMPLES_2.concat());
    assert_eq!(read(&SAMPLES_2.concat()), [example(7)]);
}

#[test]
fn games_of_version_1_keep_their_meaning() {
    let step = |played, sample| Step { undos: 0, played: point(played), sample };
    let sample =
        |value, best| Some(Sample { value, policy: vec![(point(best), Sample::MAX_WEIGHT)] });
    // White played another move than the search's, so black's win says nothing of white's position.
    let steps = vec![
        step("t20", sample(Score::estimate(-1), "a1")),
        step("h9", sample(Score::estimate(i32::MAX), "h8")),
        step("h8", None),
    ];
    assert_eq!(
        read(&GAMES.concat()),
        [TrainingGame { nodes: 0, is_drawn: false, steps, ..example(7) }]
    );
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_games_and_takes_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.lessons");
    let whole = write(&path, &[1, 2]);
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let kept = if length < SAMPLES_2.concat().len() { None } else { Some(example(1)) };
        assert_eq!(read(&write(&path, &[3])), Vec::from_iter(kept.into_iter().chain([example(3)])));
    }
}

#[test]
fn damage_is_named_and_not_skipped() {
    for (file, place, cause) in [
        (GAMES.concat(), 32, "game 1 is damaged: its checksum does not match"),
        (GAMES.concat(), 12, "game 1 is damaged: its number of moves is wrong"),
        (SAMPLES.concat(), 50, "game 1 is damaged: its checksum does not match"),
        (SAMPLES.concat(), 29, "game 1 is damaged: its length is wrong"),
        (SAMPLES.concat(), 8, "it has version 65, and this Wuzi reads up to version 2"),
        (GAMES.concat(), 8, "it has version 65, and this Wuzi reads up to version 1"),
        (SAMPLES.concat(), 2, "it is not a file of Wuzi's samples"),
    ] {
        let mut file = file;
        file[place] ^= 64;
        assert_eq!(refusal(&file[..]), cause);
    }
}

#[test]
fn an_endless_file_is_refused_at_its_first_fault() {
    for file in [GAMES.concat(), SAMPLES.concat(), SAMPLES_2.concat()] {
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
fn an_older_file_takes_no_more_and_trains_with_the_samples_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("old.games", GAMES.concat()), ("old.lessons", SAMPLES.concat())] {
        let path = folder.path().join(name);
        fs::write(&path, &bytes).unwrap();
        let error = format!("{:#}", Writer::open(&path, ORIGIN).err().unwrap());
        assert!(error.ends_with("name another file"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    write(&folder.path().join("old.games.lessons"), &[1]);
    assert_eq!(Dataset::open(&[folder.path().into()]).unwrap().games, 3);
}

#[test]
fn a_dataset_gives_every_game_of_every_file_once() {
    let folder = tempfile::tempdir().unwrap();
    let seeds = Vec::from_iter(0..700);
    write(&folder.path().join("first.lessons"), &seeds[..333]);
    write(&folder.path().join("second.lessons"), &seeds[333..]);
    let dataset = Dataset::open(&[folder.path().into()]).unwrap();
    let buffers = dataset.buffers(&mut crate::random::Random::new(1));
    let (learnt, held_out) = dataset.read(&buffers.concat()).unwrap();
    let mut found = Vec::from_iter(learnt.iter().chain(&held_out).map(|example| example.seed));
    found.sort();
    assert_eq!(found, seeds);
}
