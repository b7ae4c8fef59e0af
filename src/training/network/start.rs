//! The weights that a run starts from.

use anyhow::{Result, ensure};

use super::model::scale;
use super::row::Row;
use crate::engine::eval::network::NetworkWeights;
use crate::engine::eval::network::design::{Design, Version, local};
use crate::engine::eval::network::layout::{HEAD_ROWS, HEADS, WIDTH};

#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// Random weights of the newest version.
    Fresh,
    /// A weights file of any version, which the result keeps.
    From(&'a [u8]),
    /// A file of version 1, with the layers of version 2 added so that they change nothing yet.
    Upgrade(&'a [u8]),
}

impl Start<'static> {
    pub const BUILT_IN: Self = Self::From(NetworkWeights::BUILT_IN_FILE);
}

/// Where a row comes from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub is_random: bool,
    /// By an upgrade.
    pub is_added: bool,
}

const INHERITED: Source = Source { is_random: false, is_added: false };

pub(super) struct Origin {
    pub design: &'static Design,
    pub rows: Vec<Row>,
    pub sources: Vec<Source>,
    /// 1 for each channel of the points that starts at random, though its rows are inherited.
    pub new_channels: Row,
}

impl Origin {
    pub fn new(start: Start) -> Result<Self> {
        match start {
            Start::Fresh => Ok(Self::blank(Source { is_random: true, is_added: false })),
            Start::From(file) => Self::read(file),
            Start::Upgrade(file) => Self::read(file)?.upgraded(),
        }
    }

    fn blank(source: Source) -> Self {
        let design = &Design::TWO;
        let mut rows = vec![Row::default(); design.rows()];
        // These multiply the gates, and neither could learn if both were zero.
        for head in rows[HEAD_ROWS..].chunks_mut(design.head_length) {
            (0..2).for_each(|side| head[local::LINE_WISHES.bias(side)] = Row([1.0; _]));
        }
        Self { design, rows, sources: vec![source; design.rows()], new_channels: Row::default() }
    }

    fn read(file: &[u8]) -> Result<Self> {
        let (design, weights) = Design::open(file)?;
        let (features, heads) = weights.split_at(HEAD_ROWS * WIDTH);
        let features = features.iter().map(|&byte| f32::from(byte as i8));
        let heads = heads.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)));
        let weights: Vec<_> = features.chain(heads).collect();
        let rows = weights.as_chunks().0.iter().enumerate();
        let rows = rows.map(|(row, &steps)| Row(steps) * scale(design, row).0.recip()).collect();
        Ok(Self {
            design,
            rows,
            sources: vec![INHERITED; design.rows()],
            new_channels: Row::default(),
        })
    }

    fn upgraded(self) -> Result<Self> {
        ensure!(self.design.version == Version::One, "the network has version 2 already");
        let mut new = Self::blank(Source { is_random: false, is_added: true });
        new.rows[..HEAD_ROWS].copy_from_slice(&self.rows[..HEAD_ROWS]);
        new.sources[..HEAD_ROWS].fill(INHERITED);
        for head in 0..HEADS {
            let [from, to] =
                [self.design, new.design].map(|design| HEAD_ROWS + head * design.head_length);
            for (old_row, new_row) in shared_rows() {
                new.rows[to + new_row] = self.rows[from + old_row];
                new.sources[to + new_row] = INHERITED;
            }
            // New hidden units must differ from each other. Nothing reads them at first.
            let first = new.design.first;
            for row in (first.part(1)..first.end()).chain(local::REGION.start..local::REGION.end())
            {
                new.sources[to + row].is_random = true;
            }
        }
        Ok(new)
    }
}

/// Each row of a head of version 1, with its place in version 2.
fn shared_rows() -> Vec<(usize, usize)> {
    let (old, new, mut rows) = (Design::ONE, Design::TWO, Vec::new());
    for (old, new) in [(old.first, new.first), (old.second, new.second), (old.wishes, new.wishes)] {
        for part in 0..old.parts {
            rows.extend((old.part(part)..old.bias(part)).zip(new.part(part)..));
            rows.push((old.bias(part), new.bias(part)));
        }
    }
    rows.extend((old.outputs..old.head_length).zip(new.outputs..));
    rows
}
