//! The arguments that describe the engines of a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wuzi::arena::process::launcher::is_engine_file;
use wuzi::arena::store::conditions::EngineConfig;

use crate::commands::arguments::{bytes, command, duration};

/// Of the flags that can hold for one engine.
pub const HEADING: &str = "Engines";
const DEFAULT_TURN_TIME: Duration = Duration::from_secs(1);
/// Embryo drops a command that follows its move at once.
const DEFAULT_DELAY: Duration = Duration::from_millis(10);
/// Gomocup's limit.
const DEFAULT_MEMORY: u64 = 350 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Engines {
    /// An engine's file or Gomocup zip, or a command line that is split as a shell would; give two or more
    #[arg(long = "engine", value_name = "CMD", required_unless_present = "config")]
    commands: Vec<String>,
    /// The folder that it runs in, and where its program is looked for first
    #[arg(long, value_name = "[N:]PATH", value_parser = scoped(|text| Ok(PathBuf::from(text))))]
    dir: Vec<Scoped<PathBuf>>,
    /// The engines' names, in order [default: from the command]
    #[arg(long, value_name = "[N:]NAME", value_parser = scoped(name))]
    name: Vec<Scoped<String>>,
    /// The limit for each move [default: 1s, if there is no other limit]
    #[arg(long, value_name = "[N:]TIME", value_parser = scoped(duration))]
    turn_time: Vec<Scoped<Duration>>,
    /// The game clock
    #[arg(long, value_name = "[N:]TIME", value_parser = scoped(duration))]
    game_time: Vec<Scoped<Duration>>,
    /// What the game clock gains with each move
    #[arg(long, value_name = "[N:]TIME", value_parser = scoped(duration))]
    increment: Vec<Scoped<Duration>>,
    /// The pause before each command, off the clocks [default: 10ms on a clock, and else none]
    #[arg(long, value_name = "[N:]TIME", value_parser = scoped(duration))]
    delay: Vec<Scoped<Duration>>,
    /// The limit on nodes for each move
    #[arg(long, value_name = "[N:]NODES", value_parser = scoped(|text| Ok(text.parse::<u64>()?)))]
    nodes: Vec<Scoped<u64>>,
    /// The limit on depth
    #[arg(long, value_name = "[N:]DEPTH", value_parser = scoped(|text| Ok(text.parse::<u32>()?)))]
    depth: Vec<Scoped<u32>>,
    /// The memory limit to announce; 0 is none [default: 350MiB]
    #[arg(long, value_name = "[N:]BYTES", value_parser = scoped(bytes))]
    memory: Vec<Scoped<u64>>,
    /// Send INFO KEY VALUE with the other settings
    #[arg(long, value_name = "[N:]KEY=VALUE", value_parser = scoped(info))]
    info: Vec<Scoped<(String, String)>>,
    /// Make going over the memory limit lose, for every engine or the Nth
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "all", value_parser = choice)]
    enforce_memory: Vec<Scoped<()>>,
    /// Leave out of the score the games that the Nth engine loses on time or by a crash
    #[arg(long, value_name = "N", value_parser = choice)]
    excuse: Vec<Scoped<()>>,
}

/// A value for one engine, counted from 1, or for all.
#[derive(Clone)]
struct Scoped<T> {
    engine: Option<usize>,
    value: T,
}

fn scoped<T>(parse: fn(&str) -> Result<T>) -> impl Fn(&str) -> Result<Scoped<T>> + Clone {
    move |text| {
        let prefixed =
            text.split_once(':').and_then(|(n, rest)| Some((Some(n.parse().ok()?), rest)));
        let (engine, text) = prefixed.unwrap_or((None, text));
        Ok(Scoped { engine, value: parse(text)? })
    }
}

fn choice(text: &str) -> Result<Scoped<()>> {
    let engine = (text != "all").then(|| text.parse()).transpose();
    Ok(Scoped { engine: engine.context("expected an engine's number, or all")?, value: () })
}

fn name(text: &str) -> Result<String> {
    ensure!(
        !text.trim().is_empty() && !text.contains(char::is_control),
        "expected one line of text"
    );
    Ok(text.into())
}

fn info(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE")?;
    ensure!(!key.is_empty() && !key.contains(char::is_whitespace), "a key is one word");
    ensure!(!text.contains(char::is_control), "expected one line of text");
    Ok((key.into(), value.into()))
}

impl Engines {
    pub fn players(&self, gomocup: bool) -> Result<Vec<EngineConfig>> {
        let count = self.commands.len();
        ensure!(count >= 2, "a match needs two engines: give --engine again");
        ensure!(self.names_in_order().count() <= count, "there are more names than engines");
        let player =
            |engine| self.player(engine, gomocup).with_context(|| format!("engine {engine}"));
        let mut players = (1..=count).map(player).collect::<Result<Vec<_>>>()?;
        make_names_unique(&mut players);
        Ok(players)
    }

    fn player(&self, engine: usize, gomocup: bool) -> Result<EngineConfig> {
        let (line, dir) = (&self.commands[engine - 1], self.pick(&self.dir, engine)?);
        let is_in_dir = dir.as_ref().is_some_and(|dir| dir.join(line).is_file());
        let command = if is_in_dir { vec![line.clone()] } else { command(line)? };
        let own_name =
            self.values(&self.name, engine)?.into_iter().rfind(|name| name.engine.is_some());
        let name = own_name.or(self.names_in_order().nth(engine - 1));
        let game_time = self.pick(&self.game_time, engine)?.filter(|time| !time.is_zero());
        let increment = self.pick(&self.increment, engine)?.unwrap_or_default();
        ensure!(increment.is_zero() || game_time.is_some(), "--increment needs --game-time");
        let (nodes, depth) = (self.pick(&self.nodes, engine)?, self.pick(&self.depth, engine)?);
        let is_unlimited = game_time.is_none() && nodes.is_none() && depth.is_none();
        let turn_time =
            self.pick(&self.turn_time, engine)?.or(is_unlimited.then_some(DEFAULT_TURN_TIME));
        let delay =
            self.pick(&self.delay, engine)?.or(turn_time.or(game_time).and(Some(DEFAULT_DELAY)));
        Ok(EngineConfig {
            name: name.map_or_else(|| default_name(&command), |name| name.value.clone()),
            command,
            dir,
            turn_time: turn_time.map(Into::into),
            game_time: game_time.map(Into::into),
            increment: increment.into(),
            delay: delay.unwrap_or_default().into(),
            nodes,
            depth,
            memory: self.pick(&self.memory, engine)?.unwrap_or(DEFAULT_MEMORY),
            enforce_memory: self.pick(&self.enforce_memory, engine)?.is_some() || gomocup,
            info: self.values(&self.info, engine)?.iter().map(|info| info.value.clone()).collect(),
            excused: self.pick(&self.excuse, engine)?.is_some(),
        })
    }

    fn names_in_order(&self) -> impl Iterator<Item = &Scoped<String>> {
        self.name.iter().filter(|name| name.engine.is_none())
    }

    /// The values that hold for this engine: those for all, then its own.
    fn values<'a, T>(&self, given: &'a [Scoped<T>], engine: usize) -> Result<Vec<&'a Scoped<T>>> {
        let count = self.commands.len();
        for number in given.iter().filter_map(|scoped| scoped.engine) {
            ensure!(
                (1..=count).contains(&number),
                "engines are numbered 1 to {count}, not {number}"
            );
        }
        let only = |scope| given.iter().filter(move |scoped| scoped.engine == scope);
        Ok(only(None).chain(only(Some(engine))).collect())
    }

    fn pick<T: Clone>(&self, given: &[Scoped<T>], engine: usize) -> Result<Option<T>> {
        Ok(self.values(given, engine)?.last().map(|scoped| scoped.value.clone()))
    }
}

/// The name of the engine's file, which need not be the first word, as in `wine pbrain-x.exe`.
fn default_name(command: &[String]) -> String {
    let stem =
        |word: &String| Path::new(word).file_stem().unwrap_or_default().display().to_string();
    let brain =
        command.iter().find_map(|word| Some(stem(word).strip_prefix("pbrain-")?.to_owned()));
    let script = command.iter().find(|word| is_engine_file(word));
    let name = brain.unwrap_or_else(|| stem(script.unwrap_or(&command[0])));
    name.replace(char::is_control, " ")
}

fn make_names_unique(players: &mut [EngineConfig]) {
    for index in 1..players.len() {
        let base = players[index].name.clone();
        let mut suffix = 1;
        while players[..index].iter().any(|earlier| earlier.name == players[index].name) {
            suffix += 1;
            players[index].name = format!("{base}-{suffix}");
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn players(line: &str) -> Result<Vec<EngineConfig>> {
        #[derive(Parser)]
        struct Cli {
            #[arg(long)]
            config: bool,
            #[command(flatten)]
            engines: Engines,
        }
        Cli::try_parse_from(shell_words::split(&format!("match {line}"))?)?.engines.players(false)
    }

    #[test]
    fn a_value_for_one_engine_overrides_the_value_for_all() {
        let line = "--engine a --engine b --nodes 2:5 --nodes 9 --enforce-memory 1 --info 2:k=c:v";
        let [first, second] = players(line).unwrap().try_into().unwrap();
        assert_eq!((first.nodes, first.enforce_memory, first.info), (Some(9), true, vec![]));
        assert_eq!((second.nodes, second.enforce_memory), (Some(5), false));
        assert_eq!(second.info, [("k".into(), "c:v".into())]);
    }

    #[test]
    fn only_an_engine_on_a_clock_is_delayed_by_default() {
        let line = "--engine a --engine b --engine c --engine d --engine e --nodes 2:5 \
                    --game-time 3:1s --delay 4:0s --nodes 5:5 --delay 5:3ms";
        let delays = players(line).unwrap().into_iter().map(|it| it.delay.get().as_millis());
        assert_eq!(Vec::from_iter(delays), [10, 0, 10, 0, 3]);
    }

    #[test]
    fn names_come_from_the_command_and_are_unique() {
        let line = "--engine 'wine dir/pbrain-x.exe' --engine ./pbrain-x --engine 'python3 -u y.py' \
                    --engine z --name 4:x";
        let names: Vec<_> = players(line).unwrap().into_iter().map(|player| player.name).collect();
        assert_eq!(names, ["x", "x-2", "y", "x-3"]);
    }

    #[test]
    fn senseless_settings_are_refused() {
        for tail in
            ["--nodes 3:1", "--excuse 0", "--increment 1s", "--info 'k=a\nEND'", "--engine ''"]
        {
            assert!(players(&format!("--engine a --engine b {tail}")).is_err(), "{tail}");
        }
    }
}
