//! The one name that a position has in every orientation. Books store it, so it must never change.

use anyhow::{Context, Result, ensure};

use crate::game::Symmetry;
use crate::{Colour, Point, Position, Rule, Size, Stone};

const HEAD_BYTES: usize = 8;
const WORDS: usize = (Size::MAX_SIDE * Size::MAX_SIDE).div_ceil(64);

/// The rule's code, the width, the height, the number of stones and of black stones (two bytes each,
/// high first), and 1 if white is to move. Black's stones follow and then white's, each in ascending
/// order as `x * height + y`, in one byte, or in two on a board of over 256 points.
///
/// Of the board's orientations it has the one that makes these bytes least, as Rapfi's keys do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub Box<[u8]>);

fn stone_bytes(size: Size) -> usize {
    if size.area() > 256 { 2 } else { 1 }
}

impl Key {
    /// The position in the key's orientation. Its stones are placed from the centre outwards.
    pub fn position(&self) -> Result<Position> {
        const DAMAGED: &str = "a position's key is damaged";
        let (head, body) = self.0.split_first_chunk::<HEAD_BYTES>().context(DAMAGED)?;
        let [rule, width, height, _, _, high, low, mover] = *head;
        let size = Size::new(width.into(), height.into())?;
        let mut position = Position::new(Rule::from_code(rule).context(DAMAGED)?, size);
        ensure!(mover < 2, DAMAGED);
        position.set_mover(Colour::BOTH[usize::from(mover)]);

        let mut stones = Vec::new();
        for (number, bytes) in body.chunks(stone_bytes(size)).enumerate() {
            let index = bytes.iter().fold(0, |index, &byte| index << 8 | usize::from(byte));
            let point = Point::new(index / size.height(), index % size.height());
            let is_white = number >= u16::from_be_bytes([high, low]).into();
            stones.push((point.context(DAMAGED)?, Colour::BOTH[usize::from(is_white)]));
        }
        stones.sort_by_key(|&(point, _)| point.distance(size.centre()));
        for (point, colour) in stones {
            position.place(point, Stone::Live(colour))?;
        }
        Ok(position)
    }
}

/// Each colour's stones. The first point is the highest bit, so the greatest set has the least key.
type Stones = [[u64; WORDS]; 2];

/// A position's stones in each orientation, kept in step one stone at a time.
#[derive(Clone)]
pub(super) struct Images {
    size: Size,
    images: [Stones; 8],
}

impl Images {
    pub fn new(size: Size) -> Self {
        Self { size, images: Default::default() }
    }

    /// Adds a stone, or lifts it.
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        for (symmetry, stones) in Symmetry::all(self.size).zip(&mut self.images) {
            let image = symmetry.image(point, self.size);
            let index = image.x() * self.size.height() + image.y();
            stones[colour][index / 64] ^= 1 << (63 - index % 64);
        }
    }

    fn all(&self) -> &[Stones] {
        &self.images[..Symmetry::all(self.size).count()]
    }

    /// Whether the other has all of these stones, in some orientation.
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.all().iter().any(|own| {
            let mut words = own.as_flattened().iter().zip(other.images[0].as_flattened());
            words.all(|(own, other)| own & !other == 0)
        })
    }

    pub fn canonical(&self, rule: Rule, mover: Colour) -> Canonical {
        let (size, all) = (self.size, self.all());
        let best = all.iter().max().expect("every board has the symmetry that moves nothing");
        let symmetries = all.iter().rev().fold(0, |mask, it| mask << 1 | u8::from(it == best));

        let [black, white] =
            best.map(|set| set.iter().map(|it| it.count_ones() as u16).sum::<u16>());
        let width = stone_bytes(size);
        let mut bytes = Vec::with_capacity(HEAD_BYTES + width * usize::from(black + white));
        bytes.extend([rule.code(), size.width() as u8, size.height() as u8]);
        bytes.extend([(black + white).to_be_bytes(), black.to_be_bytes()].as_flattened());
        bytes.push(mover as u8);
        for (place, &(mut word)) in best.iter().flat_map(|set| set.iter().enumerate()) {
            while word != 0 {
                let bit = word.leading_zeros();
                word ^= 1 << (63 - bit);
                bytes.extend(&(64 * place as u16 + bit as u16).to_be_bytes()[2 - width..]);
            }
        }
        Canonical { key: Key(bytes.into()), size, symmetries }
    }
}

/// A position's key, and the way between its own orientation and the key's.
#[derive(Clone, Debug)]
pub(crate) struct Canonical {
    pub key: Key,
    size: Size,
    /// A bit for each symmetry that leads to the key. A symmetric position has several.
    symmetries: u8,
}

impl Canonical {
    fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let all = Symmetry::eight().enumerate();
        all.filter(|(bit, _)| self.symmetries >> bit & 1 != 0).map(|(_, symmetry)| symmetry)
    }

    /// One symmetry that leads to the key, for turning a whole line of moves.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetries().next().unwrap_or_default()
    }

    /// The point as it is stored. Moves that are mirror images of each other are stored as one.
    pub fn stored(&self, point: Point) -> Point {
        self.symmetries().map(|symmetry| symmetry.image(point, self.size)).min().unwrap_or(point)
    }

    /// The points that a stored one stands for. The first is the highest and then the rightmost, as
    /// books draw the openings.
    pub fn points(&self, stored: Point) -> Vec<Point> {
        let images = self.symmetries().map(|symmetry| symmetry.inverse().image(stored, self.size));
        let mut points: Vec<_> = images.collect();
        points.sort_by_key(|point| (point.y(), usize::MAX - point.x()));
        points.dedup();
        points
    }

    /// The first of [`Self::points`].
    pub fn point(&self, stored: Point) -> Point {
        self.points(stored)[0]
    }
}
