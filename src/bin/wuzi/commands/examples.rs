//! The examples that end each command's help.

/// Each is the arguments after `wuzi`.
const EXAMPLES: &[&str] = &[
    "web",
    "web game.sgf --port 8000 --no-open",
    "match --engine pbrain-wuzi --engine ./other --games 200 --turn-time 200ms --out result",
    "match --engine ./new --engine ./old --game-time 1s --sprt 0,20 --games 2000",
    "report result",
    "report shard-1 shard-2 --out merged",
    "analyse h8i9j8g8 --time 2s --lines 3",
    "analyse game.sgf --moves 20",
    "analyse h8i9j8g8 --only i7,j9",
    "analyse h8h9i9 --opening-rule soosorv-8 --time 1min",
    "solve h8a1i8a15j9o1j10o15 --by threats --shortest --tree proof.sgf",
    "solve puzzles.json --game 12",
    "review game.sgf --out reviewed.sgf",
    "review games --player Ann --report ann.html",
    "puzzles games --player Ann --out puzzles.sgf",
    "book add my.book games.rif library.lib rapfi.db",
    "book show my.book h8h9i9 --rule renju --player Ando --games",
    "book grow my.book h8h9i9 --opening-rule taraguchi-10 --time 8h",
    "book check my.book h8h9i9 --rule renju --depth 6",
    "book export my.book kagetsu.lib h8h9i9 --rule renju",
    "play --rule renju --colour white --level 3",
    "play --opening-rule swap2",
    "convert book.lib book.sgf --encoding gbk",
    "convert book.sgf book.lib --out-encoding gbk",
    "convert games.rif final.psq --game 12",
    "convert games more.psq all.sgf",
    "convert game.sgf figure.png --from 21 --first-number 1 --crop auto --style print",
    "convert game.sgf turned.sgf --transform clockwise",
    "openings --rule standard --count 10 --kind edge",
    "bench",
    "bench --weights network.bin --nodes 50000",
    "measure speed --engine pbrain-wuzi --engine ./other --time 500ms",
    "measure wins --engine pbrain-wuzi",
    "learn run",
    "learn trial --rounds 2 --games 200 --snapshot-every 2 --rating-games 100",
    "learn trial --anneal",
    "selfplay --games 200 --seed 1 --out samples/first.lessons",
    "fit samples --out patterns.bin",
    "train samples --epochs 1 --rate 0.1 --out network.bin",
    "tune --games 100 --out samples/tuning.lessons",
    "completions bash",
];

fn of(name: &str) -> impl Iterator<Item = &&str> {
    EXAMPLES.iter().filter(move |example| example.split(' ').next() == Some(name))
}

/// Puts the examples after whatever each command's help ends with.
pub fn add(program: clap::Command) -> clap::Command {
    program.mut_subcommands(|command| {
        let notes = command.get_after_help().map(|notes| format!("{notes}\n\n"));
        let lines: String = of(command.get_name()).map(|line| format!("\n  wuzi {line}")).collect();
        command.after_help(format!("{}Examples:{lines}", notes.unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::Cli;

    #[test]
    fn every_command_has_examples_that_parse_and_fit_a_line() {
        for command in add(Cli::command()).get_subcommands() {
            let (name, help) = (command.get_name(), command.clone().term_width(100).render_help());
            assert_ne!(of(name).count(), 0, "{name} has no example");
            for example in of(name).map(|example| format!("wuzi {example}")) {
                Cli::try_parse_from(example.split(' ')).unwrap_or_else(|error| panic!("{error}"));
                assert!(help.to_string().contains(&example), "{help}");
            }
        }
    }
}
