//! What a stone makes on one line, worked out from the rule alone.

use super::{Colour, Rule};

/// What a line becomes when a colour plays on its centre, weakest first. Only fives through the
/// centre count. Each class below a four is named after the best that one more stone makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineClass {
    /// No room for a five.
    Dead,
    /// A run too long to win.
    Overline,
    One,
    OpenOne,
    Two,
    /// Becomes an open three in at most two ways.
    OpenTwo,
    /// In three ways.
    WideTwo,
    /// In four or more.
    FreeTwo,
    Three,
    /// Becomes an unstoppable four in one way.
    OpenThree,
    /// In two or more.
    FreeThree,
    Four,
    /// Four in a row that no single stone stops.
    StraightFour,
    /// Two fours on one line. It wins like a straight four, but is a foul for black in renju.
    DoubleFour,
    Five,
}

use LineClass::*;

impl LineClass {
    pub const ALL: [Self; 15] = [
        Dead,
        Overline,
        One,
        OpenOne,
        Two,
        OpenTwo,
        WideTwo,
        FreeTwo,
        Three,
        OpenThree,
        FreeThree,
        Four,
        StraightFour,
        DoubleFour,
        Five,
    ];

    #[inline(always)]
    pub fn from_nibble(bits: u8) -> Self {
        Self::ALL[(bits as usize & 15).min(Five as usize)]
    }

    #[inline(always)]
    pub fn is_open_three(self) -> bool {
        matches!(self, OpenThree | FreeThree)
    }

    /// The weakest class that makes the same threat.
    fn plainest(self) -> Self {
        match self {
            FreeThree => OpenThree,
            DoubleFour => StraightFour,
            other => other,
        }
    }
}

/// How many cells on each side of the centre can matter: four for a five, and one for its end.
pub(super) const SIDE: usize = 5;

/// A cell as one colour sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spot {
    Empty,
    Own,
    Enemy,
    Wall,
}

/// The cells on one side of the centre, nearest first, at two bits each.
#[derive(Clone, Copy)]
pub(super) struct Half(pub u16);

impl Half {
    pub const COUNT: usize = 1 << (2 * SIDE);

    fn spot(self, distance: usize) -> Spot {
        [Spot::Empty, Spot::Own, Spot::Enemy, Spot::Wall][usize::from(self.0 >> (2 * distance) & 3)]
    }

    fn with(self, distance: usize, spot: Spot) -> Self {
        Self(self.0 & !(3 << (2 * distance)) | (spot as u16) << (2 * distance))
    }

    /// The number of own stones that touch the centre, and what ends them.
    fn run(self) -> (usize, Spot) {
        let length = (0..SIDE).take_while(|&distance| self.spot(distance) == Spot::Own).count();
        (length, if length < SIDE { self.spot(length) } else { Spot::Wall })
    }

    /// The empty cells before the first blocker.
    fn gaps(self) -> impl Iterator<Item = usize> {
        (0..SIDE)
            .take_while(move |&distance| matches!(self.spot(distance), Spot::Empty | Spot::Own))
            .filter(move |&distance| self.spot(distance) == Spot::Empty)
    }
}

/// Both sides of a centre that holds an own stone.
#[derive(Clone, Copy)]
pub(super) struct Window(pub [Half; 2]);

/// A side of the window, and a distance along it.
type Place = (usize, usize);

impl Window {
    fn with(mut self, (side, distance): Place, spot: Spot) -> Self {
        self.0[side] = self.0[side].with(distance, spot);
        self
    }

    fn gaps(self) -> impl Iterator<Item = Place> {
        (0..2).flat_map(move |side| self.0[side].gaps().map(move |distance| (side, distance)))
    }

    fn run(self) -> (usize, bool) {
        let [(left, left_end), (right, right_end)] = self.0.map(Half::run);
        (left + 1 + right, left_end == Spot::Enemy && right_end == Spot::Enemy)
    }
}

/// Classifies windows for one colour under one rule, and remembers the answers.
pub(super) struct Classifier {
    rule: Rule,
    colour: Colour,
    /// Halves that differ only where it cannot matter are of one kind.
    kinds: Vec<u8>,
    classes: Vec<Option<LineClass>>,
    spoilers: Vec<Option<u16>>,
}

impl Classifier {
    const MAX_KINDS: usize = 128;

    pub fn new(rule: Rule, colour: Colour) -> Self {
        let mut known = Vec::new();
        let kinds = (0..Half::COUNT as u16)
            .map(|bits| intern(&mut known, essence(rule, colour, Half(bits)).0))
            .collect();
        let pairs = Self::MAX_KINDS * Self::MAX_KINDS;
        Self { rule, colour, kinds, classes: vec![None; pairs], spoilers: vec![None; pairs] }
    }

    pub fn kind(&self, half: Half) -> u8 {
        self.kinds[usize::from(half.0)]
    }

    fn slot(&self, window: Window) -> usize {
        let [left, right] = window.0.map(|half| usize::from(self.kind(half)));
        left * Self::MAX_KINDS + right
    }

    pub fn class(&mut self, window: Window) -> LineClass {
        let slot = self.slot(window);
        let class = self.classes[slot].unwrap_or_else(|| self.work_out(window));
        *self.classes[slot].insert(class)
    }

    /// The cells where an enemy stone would take away the threat of an open three or better.
    /// Bit `SIDE` stands for the centre.
    pub fn spoilers(&mut self, window: Window) -> u16 {
        let slot = self.slot(window);
        let spoilers = self.spoilers[slot].unwrap_or_else(|| {
            let threat = self.class(window).plainest();
            window
                .gaps()
                .filter(|&gap| {
                    threat >= OpenThree && self.class(window.with(gap, Spot::Enemy)) < threat
                })
                .map(|(side, distance)| 1 << [SIDE - 1 - distance, SIDE + 1 + distance][side])
                .sum()
        });
        *self.spoilers[slot].insert(spoilers)
    }

    fn wins(&self, window: Window) -> bool {
        let (length, enclosed) = window.run();
        self.rule.run_wins(self.colour, length, enclosed)
    }

    fn is_four(&self, window: Window) -> bool {
        window.gaps().any(|gap| self.wins(window.with(gap, Spot::Own)))
    }

    fn work_out(&mut self, window: Window) -> LineClass {
        let (length, _) = window.run();
        if self.wins(window) {
            return Five;
        }
        if length > 5 {
            return Overline;
        }
        if self.is_four(window) {
            // Counting five-points is not enough: in caro one stone can stop two of them.
            let stoppable = window.gaps().any(|gap| !self.is_four(window.with(gap, Spot::Enemy)));
            return match (stoppable, length) {
                (true, _) => Four,
                (false, 4) => StraightFour,
                (false, _) => DoubleFour,
            };
        }

        let mut ways = [0; LineClass::ALL.len()];
        for gap in window.gaps() {
            let child = match self.class(window.with(gap, Spot::Own)) {
                DoubleFour if self.rule.has_fouls(self.colour) => Four,
                WideTwo | FreeTwo => OpenTwo,
                child => child.plainest(),
            };
            ways[child as usize] += 1;
        }
        let best = LineClass::ALL.into_iter().rfind(|&class| ways[class as usize] > 0);
        match best.map(|class| (class, ways[class as usize])) {
            Some((StraightFour, 1)) => OpenThree,
            Some((StraightFour, _)) => FreeThree,
            Some((Four, _)) => Three,
            Some((OpenThree, ..=2)) => OpenTwo,
            Some((OpenThree, 3)) => WideTwo,
            Some((OpenThree, _)) => FreeTwo,
            Some((Three, _)) => Two,
            Some((OpenTwo, _)) => OpenOne,
            Some((Two, _)) => One,
            _ => Dead,
        }
    }
}

/// Walls off what cannot matter: all from the first blocker on, and the last cell if overlines win.
fn essence(rule: Rule, colour: Colour, mut half: Half) -> Half {
    let mut blocked = false;
    for distance in 0..SIDE {
        let spot = half.spot(distance);
        if blocked || distance >= rule.reach(colour) || (spot == Spot::Enemy && !rule.is_caro()) {
            half = half.with(distance, Spot::Wall);
        }
        blocked |= matches!(spot, Spot::Enemy | Spot::Wall);
    }
    half
}

/// The place of `value` in `known`, where it is added if new.
pub(super) fn intern<T: PartialEq>(known: &mut Vec<T>, value: T) -> u8 {
    let place = known.iter().position(|other| *other == value).unwrap_or_else(|| {
        known.push(value);
        known.len() - 1
    });
    u8::try_from(place).expect("no rule has over 255 kinds of half window")
}
