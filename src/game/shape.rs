//! What a stone makes on its four lines together.

use std::sync::OnceLock;

use super::{Colour, Direction, LineClass};

/// The rank of what a stone would make, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    Quiet,
    Three,
    /// For black in renju, this is a foul unless a three is false.
    DoubleThree,
    /// Black's overline or double four in renju. One white stone can turn it into a legal four.
    Foul,
    Four,
    /// A four, with a closed three or an open two on another line.
    SupportedFour,
    FourThree,
    /// A straight four, or two fours.
    WinningFour,
    Five,
}

impl Threat {
    pub const ALL: [Self; 9] = [
        Self::Quiet,
        Self::Three,
        Self::DoubleThree,
        Self::Foul,
        Self::Four,
        Self::SupportedFour,
        Self::FourThree,
        Self::WinningFour,
        Self::Five,
    ];

    /// `classes` are sorted, strongest first.
    fn of(classes: [LineClass; 4], has_fouls: bool) -> Self {
        use LineClass::*;
        let [best, second, ..] = classes;
        match best {
            Five => Self::Five,
            _ if has_fouls
                && (best == DoubleFour || second >= Four || classes.contains(&Overline)) =>
            {
                Self::Foul
            }
            StraightFour | DoubleFour => Self::WinningFour,
            Four if second == Four => Self::WinningFour,
            Four if second >= OpenThree => Self::FourThree,
            Four if second >= OpenTwo => Self::SupportedFour,
            Four => Self::Four,
            _ if second >= OpenThree => Self::DoubleThree,
            _ if best >= OpenThree => Self::Three,
            _ => Self::Quiet,
        }
    }
}

/// The four line classes of a point for one colour, in no order, and their threat.
/// An occupied point or a wall has the default shape: four dead lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(u16);

impl Shape {
    /// The number of different combinations of four classes.
    pub const COMBINATIONS: usize = 3060;
    /// A table of this length needs no bounds check.
    pub const PADDED: usize = 1 << Self::THREAT_SHIFT;
    const THREAT_SHIFT: u32 = 12;

    /// The shape's place in [`Shape::combinations`].
    #[inline(always)]
    pub fn combination(self) -> usize {
        usize::from(self.0) % Self::PADDED
    }

    #[inline(always)]
    pub fn threat(self) -> Threat {
        Threat::ALL[self.rank().min(Threat::Five as usize)]
    }

    #[inline(always)]
    pub fn is_at_least(self, threat: Threat) -> bool {
        self.0 >= Self::floor(threat)
    }

    #[inline(always)]
    fn rank(self) -> usize {
        usize::from(self.0 >> Self::THREAT_SHIFT)
    }

    /// Shapes compare by threat first, so that a vector scan can pick out the strong ones.
    #[inline(always)]
    pub(super) fn floor(threat: Threat) -> u16 {
        (threat as u16) << Self::THREAT_SHIFT
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Every combination of four classes, each sorted strongest first.
    pub fn combinations() -> impl Iterator<Item = [LineClass; 4]> {
        let up_to = |class: LineClass| LineClass::ALL.into_iter().take(class as usize + 1);
        up_to(LineClass::Five).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }
}

/// The line classes of a point: four bits for each direction, black's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Classes(u32);

impl Classes {
    /// Flips some bits of one line's classes: black's by the low four, and white's by the high four.
    #[inline(always)]
    pub fn flip(self, line: usize, bits: u8) -> Self {
        const HALVES: [u32; 256] = {
            let (mut halves, mut bits) = ([0; _], 0);
            while bits < 256 {
                halves[bits] = (bits >> 4 << 16 | bits & 15) as u32;
                bits += 1;
            }
            halves
        };
        Self(self.0 ^ HALVES[usize::from(bits)] << (4 * line))
    }

    #[inline(always)]
    fn of(self, colour: Colour) -> u16 {
        (self.0 >> (16 * colour as u32)) as u16
    }

    #[inline(always)]
    pub fn class(self, colour: Colour, direction: Direction) -> LineClass {
        LineClass::from_nibble((self.of(colour) >> (4 * direction as u32)) as u8)
    }
}

const KEYS: usize = 1 << 16;

/// Finds one colour's shape from its four classes.
#[derive(Clone, Copy)]
pub(super) struct ShapeTable(&'static [Shape; KEYS]);

impl ShapeTable {
    /// Colours that are ranked alike share a table, which spares the cache.
    pub fn get(has_fouls: bool) -> Self {
        static TABLES: [OnceLock<Box<[Shape; KEYS]>>; 2] = [const { OnceLock::new() }; _];
        Self(TABLES[usize::from(has_fouls)].get_or_init(|| Self::build(has_fouls)))
    }

    fn build(has_fouls: bool) -> Box<[Shape; KEYS]> {
        let mut table: Box<[Shape; KEYS]> =
            vec![Shape::default(); KEYS].try_into().expect("the lengths are equal");
        for (combination, classes) in Shape::combinations().enumerate() {
            let shape = Shape(Shape::floor(Threat::of(classes, has_fouls)) | combination as u16);
            let [a, b, c, d] = classes.map(|class| class as usize);
            for [a, b, c, d] in [[a, b, c, d], [b, a, c, d], [c, a, b, d], [d, a, b, c]] {
                for [b, c, d] in [[b, c, d], [b, d, c], [c, b, d], [c, d, b], [d, b, c], [d, c, b]]
                {
                    table[a << 12 | b << 8 | c << 4 | d] = shape;
                }
            }
        }
        table
    }

    #[inline(always)]
    pub fn shape(&self, classes: Classes, colour: Colour) -> Shape {
        self.0[usize::from(classes.of(colour))]
    }
}

/// How many points a colour has of each threat: a byte each, the strongest lowest, so that an
/// overflow could only inflate a weaker rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(u64);

impl Tally {
    const UNITS: [u64; 16] = {
        let mut units = [0; 16];
        let mut rank = Threat::Three as usize;
        while rank <= Threat::Five as usize {
            units[rank] = 1 << (8 * (Threat::Five as usize - rank));
            rank += 1;
        }
        units
    };

    #[inline(always)]
    pub fn replace(&mut self, before: Shape, after: Shape) {
        self.0 =
            self.0.wrapping_add(Self::UNITS[after.rank()]).wrapping_sub(Self::UNITS[before.rank()]);
    }

    #[inline(always)]
    pub fn counts(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// Quiet points are not counted.
    #[inline(always)]
    pub fn count(self, threat: Threat) -> usize {
        (self.0.unbounded_shr(8 * (Threat::Five as u32 - threat as u32)) & 0xFF) as usize
    }

    #[inline(always)]
    pub fn strongest(self) -> Threat {
        Threat::ALL[Threat::Five as usize - self.0.trailing_zeros() as usize / 8]
    }
}
