//! A copy of `wuzi` that is named `engine`, which is what Yixin-Board starts.

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
use wuzi::Engine;

use super::book;

/// On Windows the board passes this one flag.
pub fn is_wanted() -> bool {
    let mut arguments = env::args_os();
    let program = arguments.next().unwrap_or_default();
    Path::new(&program).file_stem().is_some_and(|name| name.eq_ignore_ascii_case("engine"))
        && arguments.all(|argument| argument == "--force-utf8")
}

pub fn run() -> Result<()> {
    let named = env::var_os("WUZI_BOOK").filter(|path| !path.is_empty()).map(PathBuf::from);
    let path =
        named.or_else(book::usual_path).context("you have no data folder, so set WUZI_BOOK")?;
    Ok(wuzi::book::serve(Engine::new(), path, io::stdin(), io::stdout())?)
}
