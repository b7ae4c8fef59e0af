//! The envelope around every set of weights: its kind, its version and a checksum.

use anyhow::{Context, Result, ensure};

use crate::random::scramble;

/// No weights file is near this long, and an endless one must not fill the memory.
pub const MAX_FILE_MIB: u64 = 8;

/// One kind of weights file.
pub(crate) struct Format {
    pub name: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
    /// The length of the weights, in bytes.
    pub length: usize,
}

impl Format {
    /// The bytes before the weights.
    pub const ENVELOPE: usize = 20;

    /// The weights inside a file, or what is wrong with it.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8]> {
        let name = self.name;
        let rest =
            file.strip_prefix(&self.magic).with_context(|| format!("not a Wuzi {name} file"))?;
        let cut_short = || format!("the {name} file is cut short");
        let (version, rest) = rest.split_first_chunk().with_context(cut_short)?;
        let (sum, weights) = rest.split_first_chunk().with_context(cut_short)?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == self.version,
            "the {name} file has version {version}, and this Wuzi reads up to version {}",
            self.version
        );
        ensure!(
            weights.len() == self.length,
            "the {name} file holds {} bytes of weights, not {}",
            weights.len(),
            self.length
        );
        ensure!(
            checksum(weights) == u64::from_le_bytes(*sum),
            "the {name} file is damaged: its checksum does not match"
        );
        Ok(weights)
    }

    pub fn seal(&self, weights: &[u8]) -> Vec<u8> {
        assert_eq!(weights.len(), self.length);
        [&self.magic[..], &self.version.to_le_bytes(), &checksum(weights).to_le_bytes(), weights]
            .concat()
    }
}

/// The version in a file's envelope, if it is long enough to have one.
pub(crate) fn stated_version(file: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*file.get(8..)?.first_chunk()?))
}

/// The checksum in the envelope of a sound file.
pub(crate) fn stated_checksum(file: &[u8]) -> u64 {
    u64::from_le_bytes(*file[12..].first_chunk().expect("the file is sound"))
}

/// Guards against damage, not against forgery.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let (words, tail) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(tail.iter().map(|&byte| byte.into())).fold(0, |sum, word| scramble(sum ^ word))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { name: "test", magic: *b"WUZITEST", version: 1, length: 11 };

    #[test]
    fn any_damage_is_refused_with_its_cause() {
        let file = FORMAT.seal(b"eleven byte");
        assert_eq!(FORMAT.open(&file).unwrap(), b"eleven byte");
        for place in 0..file.len() {
            assert!(FORMAT.open(&file[..place]).is_err());
            let mut damaged = file.clone();
            damaged[place] ^= 2;
            let cause = match place {
                0..8 => "not a Wuzi",
                8..12 => "version",
                _ => "checksum",
            };
            assert!(FORMAT.open(&damaged).unwrap_err().to_string().contains(cause));
        }
    }
}
