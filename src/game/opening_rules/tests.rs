use std::collections::{BTreeSet, HashSet};

use super::OpeningRule::*;
use super::*;
use crate::game::testing::{points, position};
use crate::random::Random;
use crate::{Colour, Rule, Size};

fn after(rule: OpeningRule, actions: &str) -> Opening {
    let actions = actions.split_whitespace().map(|word| word.parse().unwrap());
    Opening::new(rule, rule.usual_rule(), Size::HOME).unwrap().after(actions).unwrap()
}

#[test]
fn each_rule_gives_each_action_to_the_right_player() {
    // The actions, who takes each, the number of stones, and who ends up as black.
    let cases = [
        (Rif, "h8 h9 i9 swap i8 g7 g8 g8", "11121221", 5, 2),
        (Rif, "h8 h9 i9 stay i8 g7 g8 g8", "11122112", 5, 1),
        (Yamaguchi, "h8 h9 j10 3 swap a1 g7 g8 g9 g8", "1111212221", 5, 2),
        (Soosorv8, "h8 h9 j10 stay a1 1 swap g7 g7", "111222121", 5, 2),
        (Soosorv8, "h8 h9 j10 swap a1 2 swap g7 g8 g7", "1112112112", 5, 1),
        (Soosorv8, "h8 h9 j10 swap a1 1 stay g7 g7", "111211221", 5, 2),
        (Taraguchi10, "h8 swap i9 swap j10 swap k11 swap l12 swap", "1212121212", 5, 2),
        (Taraguchi10, "h8 stay i9 stay j10 stay k11 stay l12 stay", "1221122112", 5, 1),
        (
            Taraguchi10,
            "h8 stay h9 stay j10 swap i9 10 a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a4",
            "1221121222222222221",
            5,
            2,
        ),
        (Swap2, "a1 b2 c3 swap", "1112", 3, 2),
        (Swap2, "a1 b2 c3 stay", "1112", 3, 1),
        (Swap2, "a1 b2 c3 add d4 e5 swap", "1112221", 5, 2),
        (Swap1, "b2 swap", "12", 1, 2),
        (Pro, "h8 a1 k8", "121", 3, 1),
        (LongPro, "h8 h9 l8", "121", 3, 1),
    ];
    let number = |player| if player == Player::First { 1 } else { 2 };
    for (rule, actions, players, stones, black) in cases {
        let opening = after(rule, actions);
        let seen: String =
            opening.history().iter().map(|(turn, _)| number(turn.player).to_string()).collect();
        assert_eq!((seen.as_str(), opening.turn()), (players, None), "{rule}: {actions}");
        let end = (opening.game().moves().len(), number(opening.holder(Colour::Black)));
        assert_eq!(end, (stones, black), "{rule}: {actions}");
    }
}

#[test]
fn an_illegal_action_gets_its_reason_and_changes_nothing() {
    let ten = "h8 stay h9 stay h7 stay h6";
    let cases = [
        (Rif, "", "h9", "this stone must go on the centre"),
        (Rif, "h8", "h10", "this stone must go in the central 3x3"),
        (Rif, "h8", "h8", "it is occupied"),
        (Rif, "h8 h9", "k8", "this stone must go in the central 5x5"),
        (Rif, "h8 h9 h7", "h6", "the task is to swap or stay"),
        (Rif, "h8 h9 h7 stay", "p1", "it is off the board"),
        (Rif, "h8 h9 h7 stay h6 g7", "g7", "it has been offered already"),
        (Rif, "h8 h9 h7 stay h6 g7", "i8", "it is symmetric to an earlier offer"),
        (Rif, "h8 h9 h7 stay h6 g7 g6", "i8", "it is not one of the offers"),
        (Soosorv8, "h8 h9 h7 stay h6", "9", "the number of fifth moves, from 1 to 8"),
        (Yamaguchi, "h8 h9 h7", "0", "the number of fifth moves, from 1 to 55"),
        (Taraguchi10, "h8 stay h9 stay h7 stay", "l8", "in the central 7x7"),
        (Taraguchi10, ten, "9", "swap, stay, or offer 10 fifth moves"),
        (Taraguchi10, &format!("{ten} swap"), "m8", "in the central 9x9"),
        (Taraguchi10, &format!("{ten} 10"), "swap", "the task is to offer 10 fifth moves"),
        (Swap2, "a1 b2 c3 add d4 e5", "add", "the task is to swap or stay"),
        (Swap1, "a1 stay", "a2", "the opening is over"),
        (Pro, "h8 h9", "j10", "outside the central 5x5"),
        (LongPro, "h8 h9", "k8", "outside the central 7x7"),
    ];
    for (rule, actions, action, reason) in cases {
        let mut opening = after(rule, actions);
        let refusal = opening.apply(action.parse().unwrap()).unwrap_err().to_string();
        assert!(refusal.ends_with(reason), "{rule}: {actions} {action}: {refusal}");
        assert_eq!(opening, after(rule, actions));
    }
    assert!(Opening::new(LongPro, Rule::Standard, Size::new(20, 8).unwrap()).is_err());
}

#[test]
fn stones_alone_go_as_far_as_nobody_has_to_offer() {
    let from = |rule, stones| after(rule, "").after_stones(&points(stones));
    assert_eq!(from(Soosorv8, "h8h9i9i8").unwrap(), after(Soosorv8, "h8 h9 i9 stay i8"));
    assert_eq!(from(Taraguchi10, "h8h9").unwrap(), after(Taraguchi10, "h8 stay h9"));
    let refusal = format!("{:#}", from(Rif, "h8h9i9i8g7").unwrap_err());
    assert_eq!(refusal, "stone 5 is illegal: the task is to offer 2 fifth moves");
}

#[test]
fn fifth_moves_are_symmetric_by_the_shape_and_not_by_the_board() {
    let cases = [
        ("h8h9h7h6", 4, "g7g8i7i8"),
        ("h8h9h10h7", 2, "g9i9"),
        ("h8i9i8h9", 2, "g7j7"),
        ("h8h9i9i8", 4, "g7j10"),
        ("h8h9j10i9", 1, "g7"),
        // The image of o7 is off the board.
        ("h8g9g8h9", 2, "o7"),
    ];
    for (stones, maps, class) in cases {
        let symmetry = ShapeSymmetry::of(&position(Rule::Renju, stones));
        assert_eq!(symmetry.count(), maps, "{stones}");
        for point in points(class) {
            let images = BTreeSet::from_iter(symmetry.images(point));
            assert_eq!(images, BTreeSet::from_iter(points(class)), "{stones}");
        }
    }
}

#[test]
fn the_26_openings_have_their_names() {
    let direct = "h10 Kansei,i10 Keigetsu,j10 Sosei,i9 Kagetsu,j9 Zangetsu,i8 Ugetsu,j8 Kinsei,\
        h7 Shogetsu,i7 Kyugetsu,j7 Shingetsu,h6 Zuisei,i6 Sangetsu,j6 Yusei";
    let indirect = "j10 Chosei,j9 Kyogetsu,j8 Kosei,j7 Suigetsu,j6 Ryusei,i8 Ungetsu,i7 Hogetsu,\
        i6 Rangetsu,h7 Gingetsu,h6 Myojo,g7 Shagetsu,g6 Meigetsu,f6 Suisei";
    let name = |moves: &str| Name::of(&position(Rule::Renju, moves)).map(|name| name.to_string());
    for (family, second, openings) in [('D', "h9", direct), ('I', "i9", indirect)] {
        for (opening, number) in openings.split(',').zip(1..) {
            let (third, romaji) = opening.split_once(' ').unwrap();
            let expected = format!("{family}{number} {romaji}");
            assert_eq!(name(&format!("h8{second}{third}")), Some(expected));
        }
    }
    assert_eq!(name("h8g8g7a1").as_deref(), Some("D4 Kagetsu"));
    assert_eq!(["h8h9", "h8h10i9", "h8h9k8", "g8g9h9"].map(name), [None, None, None, None]);
}

#[test]
fn every_legal_start_is_one_of_the_26() {
    let next = |opening: Opening| {
        opening.legal_actions().into_iter().map(move |it| opening.clone().after([it]).unwrap())
    };
    let starts: Vec<_> = next(after(Rif, "h8")).flat_map(next).collect();
    let names: HashSet<_> = starts.iter().map(|it| Name::of(it.position()).unwrap()).collect();
    assert_eq!((starts.len(), names.len()), (8 * 23, 26));
}

#[test]
fn random_walks_always_have_a_legal_action_and_can_be_undone() {
    let mut random = Random::new(16);
    for &rule in OpeningRule::ALL {
        let least = rule.min_side();
        for (width, height) in [(15, 15), (least, least), (20, 20), (22, least)].repeat(10) {
            let size = Size::new(width, height).unwrap();
            let mut opening = Opening::new(rule, rule.usual_rule(), size).unwrap();
            while let Some(turn) = opening.turn() {
                let (before, legal) = (opening.clone(), opening.legal_actions());
                assert!(!legal.is_empty(), "{opening:?}");
                let action = legal[random.below(legal.len())];
                assert_eq!(action.to_string().parse::<Action>().unwrap(), action);
                opening.apply(action).unwrap();
                let mut undone = opening.clone();
                assert_eq!((undone.undo(), undone), (Some((turn, action)), before));
            }
            assert_eq!(opening.legal_actions(), []);
            assert_eq!(opening.offers().len(), opening.offers_due().unwrap_or(0));
        }
    }
}

#[test]
fn the_most_offers_fit_the_most_symmetric_shape() {
    let mut opening = after(Yamaguchi, "h8 h9 h7 55 stay h6");
    while opening.turn().unwrap().task != Task::Pick {
        opening.apply(opening.legal_actions()[0]).unwrap();
    }
    assert_eq!(opening.offers().len(), 55);
}

#[test]
fn a_rule_is_read_by_any_usual_spelling() {
    for &rule in OpeningRule::ALL {
        assert_eq!(rule.to_string().parse::<OpeningRule>().unwrap(), rule);
        assert_eq!(rule.title().parse::<OpeningRule>().unwrap(), rule);
    }
    assert_eq!("Soosyrv-8".parse::<OpeningRule>().unwrap(), Soosorv8);
    assert!(["swap", "taraguchi-5", ""].iter().all(|name| name.parse::<OpeningRule>().is_err()));
}
