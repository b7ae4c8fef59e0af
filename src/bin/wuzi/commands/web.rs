//! `wuzi web`: the board in a browser.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wuzi::Settings;
use wuzi::web::server::Server;

use super::arguments;
use super::source::note;

#[derive(clap::Args)]
pub struct Args {
    /// A record to open
    file: Option<PathBuf>,
    /// The port to listen on, or 0 for any [default: 5515, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The search threads of each tab [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// The hash table of each tab
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = arguments::bytes)]
    hash: u64,
}

pub fn run(args: Args) -> Result<()> {
    let mut settings = Settings::default();
    settings.threads = args.threads.map_or_else(arguments::cores, usize::from);
    settings.hash_size = Some(args.hash);
    let server = Server::bind(args.port, args.file.as_deref(), settings)?;
    let address = server.address();
    writeln!(io::stdout(), "Wuzi is at {address}\nPress Ctrl-C to stop.")?;
    if !args.no_open && open::that_detached(&address).is_err() {
        note("no browser could be started: open the address yourself");
    }
    server.run()
}
