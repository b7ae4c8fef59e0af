use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::game::opening_rules::OpeningRule::*;
use crate::game::testing::points;
use crate::{Settings, Size};

fn after(rule: OpeningRule, actions: &str) -> Opening {
    let actions = actions.split_whitespace().map(|word| word.parse().unwrap());
    Opening::new(rule, rule.usual_rule(), Size::HOME).unwrap().after(actions).unwrap()
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn seeded(seed: u64) -> Style {
    Style { variety: Some(seed), ..Style::default() }
}

fn small_engine() -> Engine {
    let mut engine = Engine::new();
    engine.configure(Settings { hash_size: Some(1 << 20), ..Settings::default() });
    engine
}

fn decided(opening: &Opening, seed: u64, limit: u64) -> Vec<Action> {
    seeded(seed).decide(&mut small_engine(), opening, &nodes(limit))
}

/// A person may hand over at any action, and a manager may leave no time at all.
#[test]
fn from_any_state_and_with_any_limit_a_decision_is_legal_and_whole() {
    let (mut engine, mut random) = (small_engine(), Random::new(16));
    let no_time = Limits { turn_time: Some(Duration::ZERO), ..Limits::default() };
    let one_ply = Limits { depth: Some(1), ..Limits::default() };
    for &rule in OpeningRule::ALL {
        let limits = [nodes(0), nodes(600), no_time.clone(), one_ply.clone()];
        for (side, limits) in [15, rule.min_side(), 20, rule.min_side()].into_iter().zip(limits) {
            let size = Size::square(side).unwrap();
            let mut opening = Opening::new(rule, rule.usual_rule(), size).unwrap();
            while let Some(turn) = opening.turn() {
                let style = seeded(random.bits());
                let searched = style.decide(&mut engine, &opening, &limits);
                for actions in [searched, at_random(style, &opening).actions] {
                    let later = opening.clone().after(actions.iter().copied()).unwrap();
                    let taken = &later.history()[opening.history().len()..];
                    assert!(taken.iter().all(|(taken, _)| taken.player == turn.player));
                    let has_chosen = matches!(actions.last(), Some(Action::Swap | Action::Stay));
                    let has_passed = later.turn().is_none_or(|next| next.player != turn.player);
                    assert!(has_chosen || has_passed, "{actions:?} in {opening:?}");
                }
                let legal = opening.legal_actions();
                opening.apply(random.pick(&legal)).unwrap();
            }
            assert_eq!(Style::default().decide(&mut engine, &opening, &limits), []);
        }
    }
}

#[test]
fn a_decision_keeps_to_its_nodes() {
    for (rule, actions) in [(Yamaguchi, ""), (Soosorv8, "h8 h9 j10 stay"), (Swap1, "")] {
        let decision = decide(seeded(1), &mut small_engine(), &after(rule, actions), &nodes(4000));
        assert!((2000..=4000).contains(&decision.report.unwrap().nodes), "{rule}");
    }
}

#[test]
fn openings_vary_with_the_seed_and_repeat_with_it() {
    for rule in [Rif, Yamaguchi, Soosorv8, Swap2, Swap1] {
        let open = |seed| decided(&after(rule, ""), seed, 500);
        assert!((0..4).map(open).collect::<HashSet<_>>().len() > 1, "{rule}");
        assert_eq!(open(1), open(1), "{rule}");
    }
}

#[test]
fn a_lopsided_opening_gets_the_better_colour() {
    let cases = [
        (Soosorv8, "h8 i9 i7 stay a1 2", "stay"),
        (Taraguchi10, "h8 stay g7 stay i8 stay e11 stay j8", "swap"),
        (Taraguchi10, "h8 stay h9 stay f6 stay i9 stay l4", "stay"),
        (Swap2, "h8 a1 h9 add a15 i9", "stay"),
        (Swap2, "a1 h8 o15 add h9 a15", "swap"),
        (Swap1, "h8", "swap"),
        (Swap1, "a1", "stay"),
    ];
    for (rule, actions, choice) in cases {
        let decision = decided(&after(rule, actions), 0, 5000);
        assert_eq!(decision, [choice.parse().unwrap()], "{rule}: {actions}");
    }
}

/// Black has strong fifth moves here, but not fifty of them.
#[test]
fn a_position_is_worth_the_last_of_its_offers() {
    let taken = |count| decided(&after(Yamaguchi, &format!("h8 h9 i9 {count}")), 0, 30_000);
    assert_eq!([taken(1), taken(50)], [[Action::Swap], [Action::Stay]]);
}

#[test]
fn a_wasted_fourth_move_gets_ten_offers() {
    let decision = decided(&after(Taraguchi10, "h8 stay i9 stay h7 stay e11"), 0, 10_000);
    assert_eq!((decision[0], decision.len()), (Action::Count(10), 11));
}

#[test]
fn the_worst_offer_is_kept() {
    let opening = after(Soosorv8, "h8 h9 i9 stay g7 5 stay i8 i7 a1 j8 g8");
    assert_eq!(decided(&opening, 0, 5000), placing(&points("a1")).collect::<Vec<_>>());
}

#[test]
fn what_the_engine_sets_up_is_even() {
    let cases = [(Swap2, ""), (Swap2, "b8 d9 e6 add"), (Soosorv8, "h8 h9 j10 stay")];
    for (seed, (rule, actions)) in (0..).zip(cases.repeat(2)) {
        let opening = after(rule, actions);
        let opening = opening.clone().after(decided(&opening, seed, 300_000)).unwrap();
        let judgement = decide(seeded(0), &mut Engine::new(), &opening, &nodes(60_000));
        let score = judgement.report.unwrap().score();
        assert!(score.points().abs() < Score::PER_LOGIT, "{score} in {opening:?}");
    }
}

#[test]
fn every_style_starts_on_the_centre() {
    for size in [Size::HOME, Size::square(20).unwrap()] {
        let empty = Position::new(crate::Rule::Renju, size);
        for style in [Style::default(), seeded(1), seeded(2), Style { strength: 0, variety: None }]
        {
            let report = style.think(&mut small_engine(), &empty, &nodes(500), |_| {});
            assert_eq!(report.unwrap().best_move(), size.centre());
        }
    }
}
