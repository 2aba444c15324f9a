//! A pilot's money.

use std::collections::BTreeMap;

use skywright_schema::tables::{AccountKey, MortgageKey};
use skywright_schema::{Statement, read};

pub(crate) const MORTGAGE: &str = "Mortgage";
pub(crate) const FINE: &str = "Fine";
pub(crate) const DEBT: &str = "Debt";

#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) credits: i64,
    pub(crate) score: i64,
    pub(crate) overdue_salaries: i64,
    pub(crate) overdue_maintenance: i64,
    /// As it was reckoned on the last day that passed.
    pub(crate) net_worth: i64,
    /// What is owed, by the kind of debt.
    debts: BTreeMap<String, i64>,
}

impl Default for Account {
    fn default() -> Self {
        Self {
            credits: 0,
            score: 400,
            overdue_salaries: 0,
            overdue_maintenance: 0,
            net_worth: 0,
            debts: BTreeMap::new(),
        }
    }
}

impl Account {
    pub(crate) fn load(&mut self, block: &Statement<'_>) {
        let amount = |line: &Statement<'_>| line.number(0).unwrap_or(0.0) as i64;
        for (key, line) in read::<AccountKey>(block.node) {
            match key {
                AccountKey::Credits => self.credits = amount(&line),
                AccountKey::Score => self.score = amount(&line),
                AccountKey::Salaries => self.overdue_salaries = amount(&line),
                AccountKey::Maintenance => self.overdue_maintenance = amount(&line),
                AccountKey::History => {
                    self.net_worth = line.children().last().map_or(0, |it| amount(&it))
                }
                AccountKey::Mortgage => {
                    let principal = line
                        .children()
                        .filter(|it| it.is(MortgageKey::Principal))
                        .last();
                    self.borrow(
                        line.text(0).unwrap_or(MORTGAGE),
                        principal.map_or(0, |it| amount(&it)),
                    );
                }
                // These are kept as conditions.
                AccountKey::SalariesIncome => {}
            }
        }
    }

    pub(crate) fn borrow(&mut self, kind: &str, sum: i64) {
        let owed = self.debts.entry(kind.to_owned()).or_default();
        *owed = owed.saturating_add(sum);
    }

    pub(crate) fn owed(&self, kind: &str) -> i64 {
        self.debts.get(kind).copied().unwrap_or(0)
    }

    pub(crate) fn total_debt(&self) -> i64 {
        self.debts
            .values()
            .fold(0, |sum, &it| sum.saturating_add(it))
    }
}
