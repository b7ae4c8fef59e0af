//! Reading a file a record at a time, so that a large one takes little more memory than its bytes.

use std::path::Path;

use anyhow::Result;

use super::detect;
use super::format::Format;
use super::formats::{list, renlib, rif, sgf, xml};
use super::limits::Collector;
use super::reading::{self, ReadOptions};
use super::text::{self, Charset};
use super::tree::Record;

/// No .pos is this long.
const LONG_LIST: usize = 1 << 16;

pub(crate) struct Parts {
    pub format: Format,
    bytes: Vec<u8>,
    named: Option<Format>,
    options: ReadOptions,
}

impl Parts {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Self> {
        let (bytes, named) = (reading::read_bytes(path)?, Format::of_path(path));
        Ok(Self {
            format: detect::format(&bytes, named, options.charset),
            bytes,
            named,
            options: *options,
        })
    }

    /// A library comes as many trees, each of which starts with the line that leads to its moves.
    pub fn for_each(&self, take: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
        let (bytes, charset) = (&self.bytes[..], self.options.charset);
        let notation = self.options.notation();
        match self.format {
            Format::Lib => renlib::stream(bytes, charset.unwrap_or(Charset::UTF_8), take),
            Format::Sgf => {
                sgf::parse(bytes, charset, notation.size, Collector::passing_to(take)).map(drop)
            }
            // Only the whole reader can tell a .pos from a list, or say that a list is garbled.
            Format::List if bytes.len() > LONG_LIST && charset.is_none() && bytes.is_ascii() => {
                list::parse(&text::decode(bytes), notation, Collector::passing_to(take)).map(drop)
            }
            Format::Rif => {
                let charset = charset.or_else(|| xml::declared_charset(bytes));
                let decoded = charset.unwrap_or(Charset::UTF_8).decode(bytes);
                rif::stream(&decoded.text, &mut |mut record| {
                    record.invalid_in = decoded.invalid_in;
                    take(record)
                })
            }
            _ => {
                let collection = reading::parse_named(bytes, self.named, &self.options)?;
                collection.records.into_iter().try_for_each(take)
            }
        }
    }
}
