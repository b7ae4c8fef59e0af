//! A position that knows its key, and can go back.

use super::key::{Canonical, Images};
use crate::record::{NodeId, Record};
use crate::{Colour, Point, Position, Stone, referee};

#[derive(Clone)]
pub(crate) struct Cursor {
    position: Position,
    images: Images,
    /// Whether a move has made five.
    is_over: bool,
    undos: Vec<Undo>,
}

#[derive(Clone, Copy)]
struct Undo {
    /// A point, and what stood on it.
    stone: Option<(Point, Option<Colour>)>,
    mover: Colour,
    is_over: bool,
}

/// What a [walk](Cursor::walk) has come to.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// This stone is about to be played.
    Move(Point),
    /// The board is as this node leaves it. After a jump, it was not a stone that led here.
    Node { node: NodeId, is_jump: bool },
    /// A stone is on a taken point or follows a five, so its line is left out from there.
    Fault,
}

impl Cursor {
    /// Dead stones are left out.
    pub fn new(start: &Position) -> Self {
        let (size, undos) = (start.size(), Vec::new());
        let position = Position::new(start.rule(), size);
        let mut cursor = Self { position, images: Images::new(size), is_over: false, undos };
        for &point in start.moves() {
            if let Some(Stone::Live(colour)) = start.stone(point) {
                cursor.put(point, Some(colour));
            }
        }
        cursor.position.set_mover(start.mover());
        cursor
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn canonical(&self) -> Canonical {
        self.images.canonical(self.position.rule(), self.position.mover())
    }

    /// Whether the last move has made five.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether more stones could make this the other's position, in some orientation.
    pub fn leads_to(&self, other: &Self) -> bool {
        self.images.is_part_of(&other.images)
    }

    /// Plays the mover's stone on an empty point.
    pub fn play(&mut self, point: Point) {
        let mover = self.position.mover();
        self.change(Some((point, Some(mover))), !mover);
        self.is_over = referee::five_through(&self.position, point).is_some();
    }

    /// Looks at the position after the mover's stone on an empty point.
    pub fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.undos.len();
        self.play(point);
        let seen = look(self);
        self.rewind(mark);
        seen
    }

    /// Looks at the position in which one of the last player's stones is still to be played.
    pub fn before<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.undos.len();
        self.change(Some((point, None)), !self.position.mover());
        let seen = look(self);
        self.rewind(mark);
        seen
    }

    /// Goes through a record from its root, depth first, and comes back. What lies below an event
    /// is passed over unless `visit` says true.
    pub fn walk(
        &mut self,
        record: &Record,
        has_variations: bool,
        mut visit: impl FnMut(&mut Self, Event) -> bool,
    ) {
        let start = self.undos.len();
        let mut waiting = vec![(NodeId::ROOT, start)];
        while let Some((node, mark)) = waiting.pop() {
            self.rewind(mark);
            let sibling = record.next_sibling(node).filter(|_| has_variations);
            waiting.extend(sibling.map(|sibling| (sibling, mark)));
            if self.enter(record, node, &mut visit) {
                waiting.extend(record.first_child(node).map(|child| (child, self.undos.len())));
            }
        }
        self.rewind(start);
    }

    fn enter(
        &mut self,
        record: &Record,
        node: NodeId,
        visit: &mut impl FnMut(&mut Self, Event) -> bool,
    ) -> bool {
        let (notes, mut is_jump) = (record.notes(node), node == NodeId::ROOT);
        if !notes.setup.is_empty() {
            notes.setup.iter().for_each(|&stone| self.change(Some(stone), Colour::Black));
            let by_count = self.position.mover_by_count();
            self.change(None, record.next_mover(&[node], 0).unwrap_or(by_count));
            is_jump = true;
        }
        if let Some(played) = record.played(node) {
            is_jump |= self.give_turn(played.colour);
            match played.point {
                None => is_jump |= self.give_turn(!played.colour),
                Some(point) if self.is_over || !self.position.is_empty(point) => {
                    visit(self, Event::Fault);
                    return false;
                }
                Some(point) => {
                    if !visit(self, Event::Move(point)) {
                        return false;
                    }
                    self.play(point);
                }
            }
        }
        is_jump |= notes.mover.is_some_and(|mover| self.give_turn(mover));
        visit(self, Event::Node { node, is_jump })
    }

    /// Says whether it was the other's turn.
    fn give_turn(&mut self, mover: Colour) -> bool {
        let (is_change, is_over) = (self.position.mover() != mover, self.is_over);
        if is_change {
            self.change(None, mover);
            self.is_over = is_over;
        }
        is_change
    }

    fn change(&mut self, stone: Option<(Point, Option<Colour>)>, mover: Colour) {
        let before = Undo { stone: None, mover: self.position.mover(), is_over: self.is_over };
        let stone = stone.filter(|&(point, _)| self.position.size().contains(point));
        let stone = stone.map(|(point, colour)| (point, self.put(point, colour)));
        self.undos.push(Undo { stone, ..before });
        self.position.set_mover(mover);
        self.is_over = false;
    }

    fn rewind(&mut self, mark: usize) {
        while self.undos.len() > mark
            && let Some(Undo { stone, mover, is_over }) = self.undos.pop()
        {
            stone.inspect(|&(point, colour)| _ = self.put(point, colour));
            self.position.set_mover(mover);
            self.is_over = is_over;
        }
    }

    /// Replaces what stands on a point, and returns that.
    fn put(&mut self, point: Point, colour: Option<Colour>) -> Option<Colour> {
        let old = match self.position.stone(point) {
            Some(Stone::Live(old)) => Some(old),
            _ => None,
        };
        if let Some(old) = old {
            self.position.take_back(point).expect("the point has a stone");
            self.images.toggle(point, old);
        }
        if let Some(colour) = colour {
            self.position.place(point, Stone::Live(colour)).expect("the point is empty");
            self.images.toggle(point, colour);
        }
        old
    }
}
