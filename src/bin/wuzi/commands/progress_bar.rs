//! The bar that long jobs draw on stderr, if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn new(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
