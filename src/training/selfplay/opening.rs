//! Where the games start: in positions like those of tournaments, of engines or of people.

use crate::game::{Position, Rule};
use crate::openings::{Kind, add_stones, scatter};
use crate::random::Random;

#[derive(Clone, Copy)]
pub(super) enum Family {
    /// As `wuzi openings` makes them.
    Generated(Kind),
    /// One of renju's 26 openings with a fourth and a fifth move, each within Taraguchi's square.
    Renju,
    /// The three or five stones of Swap2, in one group anywhere.
    Swap2,
    /// A larger group, anywhere.
    Group,
}

impl Family {
    pub fn draw(rule: Rule, random: &mut Random) -> Self {
        let renju_share = if rule == Rule::Renju { 3 } else { 8 };
        if random.one_in(renju_share) {
            return Self::Renju;
        }
        let [a, b, c, d] =
            [Kind::Centre, Kind::Edge, Kind::Corner, Kind::Scattered].map(Self::Generated);
        random.pick(&[a, b, c, d, Self::Swap2, Self::Group])
    }

    /// Plays random stones on an empty board. Most such openings are far from balanced.
    pub fn propose(self, empty: Position, random: &mut Random) -> Position {
        let size = empty.size();
        let stones = match self {
            Self::Generated(kind) => return scatter(empty, kind, random),
            Self::Renju => {
                let centre = (size.centre().x() as i64, size.centre().y() as i64);
                return add_stones(empty, 5, random, |_, played| (centre, played as i64));
            }
            Self::Swap2 => random.pick(&[3, 5]),
            Self::Group => random.between(6, 12) as usize,
        };
        let [x, y] = [size.width(), size.height()].map(|side| random.below(side) as i64);
        let spread = random.between(2, 4);
        add_stones(empty, stones, random, |_, _| ((x, y), spread))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Size;
    use crate::opening::Name;

    #[test]
    fn the_renju_family_has_all_26_openings_and_five_stones() {
        let mut random = Random::new(1);
        let propose =
            |_| Family::Renju.propose(Position::new(Rule::Renju, Size::HOME), &mut random);
        let openings = Vec::from_iter((0..400).map(propose));
        assert!(openings.iter().all(|opening| opening.moves().len() == 5));
        let names: HashSet<_> = openings.iter().map(|opening| Name::of(opening).unwrap()).collect();
        assert_eq!(names.len(), 26);
    }
}
