//! Running an engine, and the manager's side of the protocol.
//!
//! Start at [`launcher`], which finds a program and starts it as a `child` process. `request`
//! and [`reply`] write and read its lines, and [`managers`] checks them as other managers would.

pub(super) mod child;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod group;
pub mod launcher;
pub(super) mod line;
pub mod managers;
mod package;
pub mod probe;
pub mod reply;
pub(super) mod request;
pub(super) mod transcript;

pub(super) use group::CAN_MEASURE_MEMORY;
