//! RenLib's libraries: a header, then the nodes of a tree of 15x15 moves, depth first.
//!
//! A node is a point byte and a flag byte, then whatever its flags announce. Colours are not
//! stored, and alternate from black.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::parse;
#[cfg(feature = "book")]
pub(crate) use read::stream;
pub(crate) use write::Library;

pub(crate) const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const VERSION: u8 = 3;
const HEADER_LENGTH: usize = 20;
/// The first byte of the oldest libraries, which have no header.
pub(crate) const CENTRE: u8 = 0x78;
/// The point byte of a pass, and of the empty root that a library may start with.
const NO_POINT: u8 = 0;
/// Parts a comment's title from its body.
const END_OF_TITLE: &str = "\u{8}";
/// Twice the moves of a full board, were every other one a pass.
const MAX_DEPTH: usize = 900;
/// The SGF property that stands for a marked node.
const HOTSPOT: &str = "HO";

mod flag {
    pub const HAS_SIBLING: u8 = 0x80;
    pub const IS_LEAF: u8 = 0x40;
    pub const OLD_COMMENT: u8 = 0x20;
    pub const MARKED: u8 = 0x10;
    pub const COMMENT: u8 = 0x08;
    pub const NOT_A_MOVE: u8 = 0x02;
    /// Two more bytes of flags follow.
    pub const EXTENDED: u8 = 0x01;
    /// In the second of those.
    pub const LABEL: u8 = 0x01;
}
