//! An engine that fills every other point in order, and misbehaves on request.
//!
//! | Argument | Effect |
//! |---|---|
//! | `replies=A/B` | its first answers in each game, word for word |
//! | `then=FAULT` | what it does when those run out: see [`Mock::misbehave`] |
//! | `start=LINE` | its answer to START |
//! | `say=LINE`, `stderr=LINE` | printed ahead of each answer |
//! | `load=MS`, `think=MS` | a pause ahead of OK, or of each answer |
//! | `gate=FILE` | waits for that file ahead of each answer |
//! | `log=FILE` | gets its process id, and every line that it reads |
//! | `hang-in=N` | hangs in the Nth game that the log has seen |
//! | `hold=FILE` | locked for as long as it lives |
//! | `child=ARGUMENT` | starts another mock, which never ends |
//! | `daemon=ARGUMENT` | the same, but as an orphan in a process group of its own |
//! | `watch=LOG` | waits on each turn until the engine with that log is frozen |
//! | `eat=MIB` | holds that much memory |
//! | `deaf` | ignores END and the end of its input |

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    side: usize,
    taken: HashSet<String>,
    turns: usize,
}

pub fn run(arguments: impl Iterator<Item = String>) {
    let split = |argument: String| {
        let (key, value) = argument.split_once('=').unwrap_or((&argument, ""));
        (key.to_owned(), value.to_owned())
    };
    let mut mock = Mock { options: arguments.map(split).collect(), ..Mock::default() };
    let held = mock.option("hold").map(|path| File::create(path).unwrap());
    held.iter().for_each(|file| file.lock_shared().unwrap());
    let _ballast = std::hint::black_box(vec![1u8; mock.number("eat") << 20]);
    let _child = mock.option("child").map(|argument| start_child(argument, "deaf"));
    #[cfg(unix)]
    mock.option("daemon").into_iter().for_each(start_daemon);

    for line in io::stdin().lines().map_while(Result::ok) {
        mock.log(&line);
        if line == "END" {
            break;
        }
        mock.obey(&line);
    }
    if mock.option("deaf").is_some() {
        hang();
    }
}

/// Returns once the child has set itself up.
fn start_child(argument: &str, manner: &str) -> process::Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["mock", manner, argument]).stdin(Stdio::piped()).stdout(Stdio::piped());
    #[cfg(unix)]
    if manner != "deaf" {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "START 15").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
    child
}

/// The child in between ends at once, which leaves its own child an orphan.
#[cfg(unix)]
fn start_daemon(argument: &str) {
    start_child(&format!("child={argument}"), "brief").wait().unwrap();
}

/// Long enough for any test, but not for ever, should the referee fail to end it.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    process::exit(0)
}

impl Mock {
    fn option(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }

    fn number(&self, key: &str) -> usize {
        self.option(key).map_or(0, |value| value.parse().unwrap())
    }

    fn pause(&self, key: &str) {
        thread::sleep(Duration::from_millis(self.number(key) as u64));
    }

    fn log(&self, line: &str) {
        if let Some(path) = self.option("log") {
            let mut file = File::options().create(true).append(true).open(path).unwrap();
            file.write_all(format!("{} {line}\n", process::id()).as_bytes()).unwrap();
        }
    }

    fn obey(&mut self, line: &str) {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("START", side) => self.start(side.parse().unwrap()),
            ("BEGIN" | "DONE" | "OPENING" | "yxsoosorvstep1", _) => self.answer(),
            ("TURN", point) => {
                self.taken.insert(point.into());
                self.answer();
            }
            ("PLAY", point) => println!("{point}"),
            ("INFO" | "BOARD" | "SWAP2BOARD", _) => {}
            (stone, _) => {
                _ = self.taken.insert(stone.split(',').take(2).collect::<Vec<_>>().join(","))
            }
        }
    }

    fn start(&mut self, side: usize) {
        (self.side, self.turns) = (side, 0);
        self.taken.clear();
        let log = self.option("log").map(|path| fs::read_to_string(path).unwrap());
        if log.is_some_and(|log| log.matches("START").count() == self.number("hang-in")) {
            hang();
        }
        self.pause("load");
        println!("{}", self.option("start").unwrap_or("OK"));
    }

    fn answer(&mut self) {
        self.pause("think");
        if let Some(file) = self.option("gate") {
            crate::support::wait_until("the gate opens", || fs::exists(file).unwrap());
        }
        self.option("watch").into_iter().for_each(wait_until_frozen);
        self.option("say").into_iter().for_each(|line| println!("{line}"));
        self.option("stderr").into_iter().for_each(|line| eprintln!("{line}"));
        let scripted = self.option("replies").and_then(|list| list.split('/').nth(self.turns));
        let reply = scripted.map(String::from).unwrap_or_else(|| {
            self.misbehave();
            let points = (0..)
                .step_by(2)
                .map(|index| format!("{},{}", index % self.side, index / self.side));
            points.into_iter().find(|point| !self.taken.contains(point)).unwrap()
        });
        self.taken.extend(reply.split(' ').map(String::from));
        self.turns += 1;
        println!("{reply}");
    }

    fn misbehave(&self) {
        match self.option("then") {
            Some("crash") => process::exit(3),
            Some("hang") => hang(),
            Some("flood") => loop {
                println!("MESSAGE still thinking");
            },
            Some("ramble") => loop {
                io::stdout().write_all(&[0xff; 4096]).unwrap();
            },
            _ => {}
        }
    }
}

fn wait_until_frozen(log: &str) {
    let log = fs::read_to_string(log).unwrap();
    let id = log.lines().last().unwrap().split(' ').next().unwrap();
    crate::support::wait_until("the opponent is frozen", || {
        fs::read_to_string(format!("/proc/{id}/stat")).unwrap().contains(") T ")
    });
}
