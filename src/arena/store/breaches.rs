//! The lines that would upset a manager, counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::arena::process::managers::{Breach, Manager};

/// Beyond this many different breaches in a game, the rest are only counted.
const MAX_KINDS: usize = 1000;

/// How often each kind of line came.
type Counts = BTreeMap<String, u64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Breaches {
    #[serde(rename = "breaches")]
    pub piskvork: Counts,
    #[serde(rename = "other_breaches", default)]
    others: BTreeMap<Manager, Counts>,
}

/// A kind of line, with all the managers that it would total.
#[derive(Default)]
pub struct BreachCount {
    pub count: u64,
    pub managers: Vec<Manager>,
}

impl Breaches {
    pub(crate) fn note(&mut self, Breach { description, managers }: Breach) {
        for manager in managers {
            let counts = self.of(manager);
            let has_room = counts.len() < MAX_KINDS || counts.contains_key(&description);
            *counts
                .entry(if has_room { &description } else { "other lines" }.into())
                .or_default() += 1;
        }
    }

    pub fn add(&mut self, more: &Self) {
        for (manager, description, count) in more.iter() {
            let total = self.of(manager).entry(description.into()).or_default();
            *total = total.saturating_add(count);
        }
    }

    pub fn by_line(&self) -> BTreeMap<&str, BreachCount> {
        let mut lines = BTreeMap::<_, BreachCount>::new();
        for (manager, description, count) in self.iter() {
            let total = lines.entry(description).or_default();
            total.count = total.count.max(count);
            total.managers.push(manager);
        }
        lines
    }

    fn of(&mut self, manager: Manager) -> &mut Counts {
        match manager {
            Manager::Piskvork => &mut self.piskvork,
            other => self.others.entry(other).or_default(),
        }
    }

    fn iter(&self) -> impl Iterator<Item = (Manager, &str, u64)> {
        let all = [(&Manager::Piskvork, &self.piskvork)].into_iter().chain(&self.others);
        all.flat_map(|(&manager, counts)| {
            counts.iter().map(move |(description, &count)| (manager, description.as_str(), count))
        })
    }
}

impl BreachCount {
    /// As in `Piskvork, liskvork`.
    pub fn names(&self) -> String {
        self.managers.iter().map(Manager::to_string).collect::<Vec<_>>().join(", ")
    }
}
