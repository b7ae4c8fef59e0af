//! Smart Game Format: `syntax` splits the text into nodes, and `read` gives them their meaning.

mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::parse;
pub use write::write;
