//! Stopping in good order on Ctrl-C, a request to terminate, or a hang-up.

use anyhow::Result;
use wuzi::Stop;

/// Has those signals raise `stop`. A program can ask for this only once.
///
/// A hang-up that is being ignored, as under `nohup`, stays ignored, and engines inherit that.
pub fn raise_on_signal(stop: &Stop) -> Result<()> {
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    let stop = stop.clone();
    ctrlc::set_handler(move || stop.raise())?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Returns whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no handler, so no code runs in a signal's context.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
