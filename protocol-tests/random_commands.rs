//! Any sequence of commands gets exactly the replies that it is owed, and only legal moves.
//!
//! A small model of the game says what each command is owed.

use wuzi::{Colour, Point, Position, Random, Rule, Size, Stone, referee};

use crate::engine::{Engine, pair};
use crate::games::checked_move;

#[test]
fn random_commands_get_the_replies_owed() {
    for seed in 0..8 {
        println!("seed {seed}");
        let random = Random::new(seed);
        let mut model =
            Model { engine: Engine::start(), random, rule: Rule::Freestyle, game: None };
        model.engine.send("INFO max_memory 40000000 / INFO max_node 200");
        (0..1000).for_each(|_| model.step());
        model.engine.finish();
    }
}

struct Model {
    engine: Engine,
    random: Random,
    rule: Rule,
    game: Option<Position>,
}

impl Model {
    fn step(&mut self) {
        match self.random.below(20) {
            0 => self.start(),
            1 => self.change_rule(),
            2 | 3 => self.board(),
            4..=11 => self.turn(),
            12 => self.play(),
            13 => self.take_back(),
            14 => self.show_fouls(),
            15 => {
                let command =
                    self.random.pick(&["BEGIN", "YXNBEST 3", "YXSEARCHDEFEND", "YXBALANCEONE 0"]);
                self.send(command);
                self.expect_move(self.game.clone());
            }
            _ => self.change_nothing(),
        }
    }

    /// Sends lines in either case, with either ending.
    fn send(&mut self, lines: &str) {
        let lines = if self.random.one_in(2) { lines.to_lowercase() } else { lines.to_uppercase() };
        let ending = self.random.pick(&["\n", "\r\n", " \n\n"]);
        println!("> {lines}");
        self.engine.write((lines.replace(" / ", ending) + ending).as_bytes());
    }

    /// Boards are small, so that they fill up, and points are often taken or off the board.
    fn point(&mut self) -> Point {
        Point::new(self.random.below(8), self.random.below(8)).unwrap()
    }

    /// The game after a change, if there is a game and the change is possible.
    fn changed(
        &self,
        change: impl FnOnce(&mut Position) -> anyhow::Result<()>,
    ) -> Option<Position> {
        let mut game = self.game.clone()?;
        change(&mut game).ok().map(|()| game)
    }

    fn expect(&mut self, game: Option<Position>, reply: &str) {
        self.engine.expect(if game.is_some() { reply } else { "ERROR " });
        self.game = game.or(self.game.take());
    }

    fn expect_move(&mut self, position: Option<Position>) {
        let Some(mut position) = position.filter(|p| p.empty_points().count() > 0) else {
            return self.engine.expect("ERROR ");
        };
        let (point, _) = checked_move(&mut self.engine, &position);
        position.play(point).unwrap();
        self.game = Some(position);
    }

    fn start(&mut self) {
        let (width, height) = (4 + self.random.below(5), 4 + self.random.below(5));
        let (command, size) = match self.random.below(3) {
            0 => (format!("START {width}"), Size::square(width).ok()),
            1 => (format!("RECTSTART {width},{height}"), Size::new(width, height).ok()),
            _ => ("RESTART".to_owned(), self.game.as_ref().map(Position::size)),
        };
        self.send(&command);
        self.expect(size.map(|size| Position::new(self.rule, size)), "OK");
    }

    fn change_rule(&mut self) {
        self.rule = self.random.pick(Rule::ALL);
        let continuous = self.random.pick(&[0, 2]);
        self.send(&format!("INFO rule {}", self.rule.code() | continuous));
        self.game.iter_mut().for_each(|game| game.set_rule(self.rule));
    }

    /// Sends any arrangement of stones at all, now and then with one point too many.
    fn board(&mut self) {
        let size = self.game.as_ref().map_or(Size::HOME, Position::size);
        let mut points: Vec<Point> = size.points().collect();
        self.random.shuffle(&mut points);
        points.truncate(self.random.below(size.area() + 4));
        if self.random.below(4) == 0 {
            points.push(self.point());
        }
        let kinds = self.random.pick(&[2, 2, 3]);
        let fields: Vec<u8> = points.iter().map(|_| self.random.between(1, kinds) as u8).collect();
        let count = |field| fields.iter().filter(|&&other| other == field).count();
        let is_white = if count(3) > 0 { fields.len() % 2 == 1 } else { count(2) > count(1) };
        let own = if is_white { Colour::White } else { Colour::Black };

        let stones = || points.iter().zip(&fields);
        let position = self.changed(|game| {
            *game = Position::new(self.rule, size);
            game.set_mover(own);
            let stone =
                |field: u8| [Stone::Live(own), Stone::Live(!own), Stone::Dead][field as usize - 1];
            stones().try_for_each(|(&point, &field)| game.place(point, stone(field)))
        });
        let lines: String =
            stones().map(|(&at, field)| format!("{},{field} / ", pair(at))).collect();
        if self.random.one_in(2) {
            self.send(&format!("BOARD / {lines}DONE"));
            self.expect_move(position);
        } else {
            self.send(&format!("YXBOARD / {lines}DONE"));
            match position {
                Some(_) => self.game = position,
                None => self.engine.expect("ERROR "),
            }
        }
    }

    fn turn(&mut self) {
        let (point, then) = (self.point(), self.random.pick(&["", "", " / YXSTOP"]));
        self.send(&format!("TURN {}{then}", pair(point)));
        self.expect_move(self.changed(|game| game.play(point)));
    }

    fn play(&mut self) {
        let point = self.point();
        self.send(&format!("PLAY {}", pair(point)));
        self.expect(self.changed(|game| game.play(point)), &pair(point));
    }

    fn take_back(&mut self) {
        let point = self.point();
        self.send(&format!("TAKEBACK {}", pair(point)));
        self.expect(self.changed(|game| game.take_back(point)), "OK");
    }

    fn show_fouls(&mut self) {
        let black_to_move = self.game.as_ref().filter(|game| game.mover() == Colour::Black);
        let fouls = black_to_move.map(referee::fouls).unwrap_or_default();
        let digits: String = fouls.iter().map(|at| format!("{:02}{:02}", at.x(), at.y())).collect();
        self.send("YXSHOWFORBID");
        self.expect(self.game.clone(), &format!("FORBID {digits}."));
    }

    fn change_nothing(&mut self) {
        let (command, reply) = self.random.pick(&[
            ("ABOUT", Some("name=")),
            ("DONE", Some("UNKNOWN ")),
            ("7,7", Some("UNKNOWN ")),
            ("TURN 1", Some("ERROR ")),
            ("TURN -1,2", Some("ERROR ")),
            ("BOARD / 1,1,4 / BEGIN / DONE", Some("ERROR ")),
            ("YXSTOP", None),
            ("INFO", None),
            ("INFO rule renju", None),
            ("INFO time_left -5", None),
            ("INFO time_left 100000", None),
            ("INFO timeout_turn 0", None),
            ("INFO timeout_turn 1000", None),
            ("INFO max_depth 1", None),
            ("INFO max_depth 0", None),
            ("INFO hash_size 100", None),
            ("INFO strength 0", None),
            ("INFO strength 100", None),
            ("INFO variety 1", None),
            ("INFO variety 0", None),
            ("INFO pondering 1", None),
            ("INFO pondering 0", None),
            ("INFO thread_num 2", None),
            ("INFO thread_num 1", None),
            ("YXHASHCLEAR", None),
            ("YXBLOCK / 2,2 / 3,3 / 21,21 / DONE", None),
            ("YXBLOCKRESET", None),
            ("SWAP2BOARD / 1,1 / DONE", Some("ERROR ")),
            ("INFO hash_size 2000", None),
        ]);
        self.send(command);
        reply.into_iter().for_each(|reply| self.engine.expect(reply));
    }
}
