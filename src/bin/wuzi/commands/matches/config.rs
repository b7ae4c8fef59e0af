//! `--config`: a TOML file whose keys are the flags of `wuzi match`.
//!
//! Its settings become flags ahead of those that were typed, so one parser checks both.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches};
use toml::{Table, Value};
use wuzi::files;
use wuzi::record::text;

const SUBCOMMAND: &str = "match";
const MAX_FILE_MIB: u64 = 1;

/// The arguments of this run, together with the file's.
pub fn merge<A: clap::Args>(path: &Path) -> Result<A> {
    let bytes = files::read(path, MAX_FILE_MIB)?;
    let merge = || {
        let mut words: Vec<_> = env::args_os().skip_while(|word| word != SUBCOMMAND).collect();
        let mut command = A::augment_args(clap::Command::new(SUBCOMMAND));
        command.build();
        let typed = command.clone().try_get_matches_from(&words)?;
        let translator = Translator { command: &command, typed: &typed };
        let flags = translator.flags(&text::decode(&bytes).parse()?)?;

        words.splice(1..1, flags.into_iter().map(OsString::from));
        let merged = command.try_get_matches_from(words).map_err(without_usage)?;
        anyhow::Ok(A::from_arg_matches(&merged)?)
    };
    merge().with_context(|| path.display().to_string())
}

fn without_usage(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    anyhow!("{}", text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
}

struct Translator<'a> {
    command: &'a clap::Command,
    typed: &'a ArgMatches,
}

impl Translator<'_> {
    fn flags(&self, file: &Table) -> Result<Vec<String>> {
        let mut flags = Vec::new();
        for (key, value) in file {
            match value {
                Value::Array(engines) if engines.iter().any(Value::is_table) => {
                    ensure!(self.flag(key)?.get_long() == Some("engine"), "{key} takes no tables");
                    for (number, engine) in (1..).zip(engines) {
                        let own = self.engine(number, engine, file);
                        flags.extend(own.with_context(|| format!("engine {number}"))?);
                    }
                }
                _ => flags.extend(self.setting(self.flag(key)?, None, value)?),
            }
        }
        Ok(flags)
    }

    /// Typed engines replace those of the file, along with their settings.
    fn engine(&self, number: usize, engine: &Value, file: &Table) -> Result<Vec<String>> {
        let engine = engine.as_table().context("expected a table")?;
        let is_command = |key: &&String| key.eq_ignore_ascii_case("command");
        let command = engine.keys().find(is_command).and_then(|key| engine[key].as_str());
        let mut flags =
            vec![format!("--engine={}", command.context("expected command = \"...\"")?)];
        for (key, value) in engine.iter().filter(|(key, _)| !is_command(key)) {
            let flag = self.flag(key)?;
            ensure!(
                is_for_each_engine(flag),
                "{key} holds for the whole match: move it to the top"
            );
            let is_opting_out =
                value.as_bool() == Some(false) && file.get(key) == Some(&true.into());
            ensure!(!is_opting_out, "{key} is set for all: set it for each of the others instead");
            flags.extend(self.setting(flag, Some(number), value)?);
        }
        Ok(if self.is_typed(self.flag("engine")?) { Vec::new() } else { flags })
    }

    fn flag(&self, key: &str) -> Result<&Arg> {
        let long = key.to_ascii_lowercase().replace('_', "-");
        let flag = self.command.get_arguments().find(|flag| flag.get_long() == Some(&long));
        flag.filter(|_| !["config", "help"].contains(&long.as_str())).with_context(|| {
            format!(
                "unknown key {key:?}: the keys are the flags of `wuzi match`, and [[engine]] tables"
            )
        })
    }

    fn setting(&self, flag: &Arg, engine: Option<usize>, value: &Value) -> Result<Vec<String>> {
        let long = flag.get_long().unwrap_or_default();
        let scope = engine.map(|number| format!("{number}:")).unwrap_or_default();
        let is_repeatable = matches!(flag.get_action(), ArgAction::Append);
        let values = match value {
            _ if self.is_overridden(flag, engine) => Vec::new(),
            Value::Boolean(false) if !is_switch(flag) => {
                bail!("{long} takes a value, and not false")
            }
            Value::Boolean(false) => Vec::new(),
            Value::Boolean(true) if !is_switch(flag) => bail!("{long} takes a value, and not true"),
            Value::Boolean(true) => {
                return Ok(vec![engine.map_or(format!("--{long}"), |it| format!("--{long}={it}"))]);
            }
            Value::Table(table) if long == "info" => {
                let entry = |(key, value)| Ok(format!("{key}={}", word(value)?));
                table.iter().map(entry).collect::<Result<_>>().context("info")?
            }
            Value::Array(items) => {
                let words =
                    items.iter().map(word).collect::<Result<Vec<_>>>().context(long.to_owned())?;
                if is_repeatable { words } else { vec![words.join(",")] }
            }
            _ => vec![word(value).context(long.to_owned())?],
        };
        Ok(values.iter().map(|value| format!("--{long}={scope}{value}")).collect())
    }

    /// A typed value for one engine needs no help to win, as it comes last.
    fn is_overridden(&self, flag: &Arg, engine: Option<usize>) -> bool {
        let is_for_all = |value: &&std::ffi::OsStr| {
            let value = value.to_string_lossy();
            let number = if is_switch(flag) {
                Some(&*value)
            } else {
                value.split_once(':').map(|(number, _)| number)
            };
            number.is_none_or(|number| number.parse::<usize>().is_err())
        };
        let for_all =
            self.typed.get_raw(flag.get_id().as_str()).into_iter().flatten().filter(is_for_all);
        let excludes =
            |one: &Arg, other: &Arg| self.command.get_arg_conflicts_with(one).contains(&other);
        let clashes = |typed: &Arg| typed == flag || excludes(typed, flag) || excludes(flag, typed);
        match flag.get_long() {
            Some("info") => false,
            Some("name") => for_all.count() >= engine.unwrap_or(1),
            _ if is_for_each_engine(flag) => for_all.count() > 0,
            _ => self.command.get_arguments().filter(|it| self.is_typed(it)).any(clashes),
        }
    }

    fn is_typed(&self, flag: &Arg) -> bool {
        let id = flag.get_id();
        self.typed.ids().any(|it| it == id)
            && self.typed.value_source(id.as_str()) == Some(ValueSource::CommandLine)
    }
}

fn is_for_each_engine(flag: &Arg) -> bool {
    flag.get_help_heading() == Some(super::engines::HEADING) && flag.get_long() != Some("engine")
}

/// Whether `true` says enough: the flag needs no value, or only an engine's number.
fn is_switch(flag: &Arg) -> bool {
    flag.get_num_args().is_some_and(|count| count.min_values() == 0)
        || flag.get_long() == Some("excuse")
}

fn word(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(truth) => Ok(u8::from(*truth).to_string()),
        other => bail!("expected text or a number, and not a {}", other.type_str()),
    }
}
