//! A pilot's money.

use skywright_schema::tables::{AccountKey, MortgageKey, NumberListKey};
use skywright_schema::{Statement, read};
use skywright_script::numeral;

use crate::scribe::{Scribe, decimal};
use crate::wording::listed;

pub(crate) const MORTGAGE: &str = "Mortgage";
pub(crate) const FINE: &str = "Fine";
pub(crate) const DEBT: &str = "Debt";

const MORTGAGE_DAYS: i64 = 365;
const FINE_DAYS: i64 = 60;
/// The days of net worth that a bank looks back over.
const HISTORY_DAYS: usize = 100;

/// What a pilot has and owes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Account {
    /// The money in hand.
    pub credits: i64,
    /// From 200 to 800. The higher it is, the less a new loan costs.
    pub score: i64,
    /// Wages that could not be paid.
    pub overdue_salaries: i64,
    /// Upkeep that could not be paid.
    pub overdue_maintenance: i64,
    /// Mortgages, fines and other debts.
    pub loans: Vec<Loan>,
    /// The net worth on each of the last days.
    history: Vec<i64>,
}

/// A sum that is paid off in equal parts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loan {
    /// `Mortgage`, `Fine` or `Debt`.
    pub kind: String,
    /// What is left to pay.
    pub principal: i64,
    /// The share of that which is added each day.
    pub interest: f64,
    /// The payments that are left.
    pub term: i64,
}

impl Loan {
    /// What is due each day.
    pub fn payment(&self) -> i64 {
        let least = i64::from(self.interest != 0.0 && self.term > 0);
        ((self.principal as f64 * instalment(self.interest, self.term)).round() as i64).max(least)
    }

    fn accrue(&mut self) {
        self.principal = self
            .principal
            .saturating_add((self.principal as f64 * self.interest).round() as i64);
    }

    fn read(block: &Statement<'_>) -> Self {
        let kind = block.text(0).unwrap_or(MORTGAGE).to_owned();
        let mut loan = Self {
            kind,
            principal: 0,
            interest: 0.0,
            term: MORTGAGE_DAYS,
        };
        for (key, line) in read::<MortgageKey>(block.node) {
            let value = line.number(0).unwrap_or_default();
            match key {
                MortgageKey::Principal => loan.principal = value as i64,
                MortgageKey::Interest => loan.interest = value,
                MortgageKey::Term => loan.term = (value as i64).max(1),
            }
        }
        loan
    }
}

/// The share of a sum that pays it off in so many equal payments.
fn instalment(interest: f64, term: i64) -> f64 {
    match (term, interest) {
        (..=0, _) => 1.0,
        (_, 0.0) => 1.0 / term as f64,
        _ => interest / (1.0 - libm::pow(1.0 + interest, -(term as f64))),
    }
}

fn interest_at(score: i64) -> f64 {
    (600 - score / 2) as f64 / 100_000.0
}

impl Default for Account {
    fn default() -> Self {
        Self {
            credits: 0,
            score: 400,
            overdue_salaries: 0,
            overdue_maintenance: 0,
            loans: Vec::new(),
            history: Vec::new(),
        }
    }
}

impl Account {
    /// As it was reckoned on the last day that passed.
    pub fn net_worth(&self) -> i64 {
        self.history.last().copied().unwrap_or(0)
    }

    pub(crate) fn set_net_worth(&mut self, worth: i64) {
        self.history.pop();
        self.history.push(worth);
    }

    /// The most that a bank will lend.
    pub fn credit_line(&self) -> i64 {
        const UNSECURED: f64 = 500_000.0;
        let growth = self.net_worth() as f64 - self.history.first().copied().unwrap_or(0) as f64;
        let yearly = (growth.max(0.0) * 365.0 / HISTORY_DAYS as f64).trunc();
        let payments: f64 = self
            .loans
            .iter()
            .map(|it| it.principal as f64 * instalment(it.interest, it.term))
            .sum();
        let affordable = (yearly / MORTGAGE_DAYS as f64 - payments)
            / instalment(interest_at(self.score), MORTGAGE_DAYS);
        let secured = (self.net_worth() / 3) as f64 + UNSECURED - self.total_debt() as f64;
        affordable.min(secured).max(0.0) as i64
    }

    /// Takes out a mortgage of up to so much.
    pub fn borrow(&mut self, sum: i64) {
        let sum = sum.clamp(0, self.credit_line());
        self.owe(MORTGAGE, sum, None, MORTGAGE_DAYS);
        self.add(sum);
    }

    /// Pays off up to so much of the loan with this number.
    pub fn repay(&mut self, loan: usize, sum: i64) {
        if let Some(loan) = self.loans.get_mut(loan) {
            let paid = sum.min(loan.principal).min(self.credits).max(0);
            (loan.principal, self.credits) = (loan.principal - paid, self.credits - paid);
        }
        self.loans.retain(|it| it.principal != 0);
    }

    /// Pays off every loan that it can in full, and then what is overdue.
    pub fn repay_all(&mut self) {
        self.loans.retain(|it| {
            let is_paid = (0..=self.credits).contains(&it.principal);
            self.credits -= if is_paid { it.principal } else { 0 };
            !is_paid
        });
        self.pay_overdue();
    }

    /// Takes in a sum or, if it is negative, pays what it can of it.
    pub(crate) fn add(&mut self, sum: i64) {
        self.credits = self.credits.saturating_add(sum).max(self.credits.min(0));
    }

    pub(crate) fn fine(&mut self, sum: i64) {
        self.owe(FINE, sum, Some(interest_at(0)), FINE_DAYS);
    }

    pub(crate) fn owe(&mut self, kind: &str, principal: i64, interest: Option<f64>, term: i64) {
        let (kind, interest) = (kind.to_owned(), interest.unwrap_or(interest_at(self.score)));
        self.loans.extend((principal > 0).then_some(Loan {
            kind,
            principal,
            interest,
            term,
        }));
    }

    pub(crate) fn owed(&self, kind: &str) -> i64 {
        self.loans
            .iter()
            .filter(|it| it.kind == kind)
            .fold(0, |sum, it| sum.saturating_add(it.principal))
    }

    pub(crate) fn total_debt(&self) -> i64 {
        self.loans
            .iter()
            .fold(0, |sum, it| sum.saturating_add(it.principal))
    }

    /// Gives what was paid in wages and in upkeep.
    fn pay_overdue(&mut self) -> [i64; 2] {
        [&mut self.overdue_salaries, &mut self.overdue_maintenance].map(|due| {
            let paid = (*due).min(self.credits).max(0);
            (*due, self.credits) = (*due - paid, self.credits - paid);
            paid
        })
    }

    /// Pays a day's bills, wages first, and says how that went.
    pub(crate) fn close_day(
        &mut self,
        assets: i64,
        salaries: i64,
        maintenance: i64,
    ) -> Option<String> {
        self.overdue_salaries = self.overdue_salaries.saturating_add(salaries);
        self.overdue_maintenance = self.overdue_maintenance.saturating_add(maintenance);
        let [wages, upkeep] = self.pay_overdue();
        let overdue = self
            .overdue_salaries
            .saturating_add(self.overdue_maintenance);
        let (mut is_behind, mut on_loans) = (overdue > 0, 0_i64);
        for loan in &mut self.loans {
            let payment = loan.payment();
            loan.accrue();
            if payment > self.credits {
                is_behind = true;
                continue;
            }
            (loan.principal, loan.term) = (loan.principal.saturating_sub(payment), loan.term - 1);
            (self.credits, on_loans) = (self.credits - payment, on_loans.saturating_add(payment));
        }
        self.loans.retain(|it| it.principal > 0);
        self.score = self
            .score
            .saturating_add(if is_behind { -5 } else { 1 })
            .clamp(200, 800);
        self.history
            .drain(..self.history.len().saturating_sub(HISTORY_DAYS));
        let owed = self.total_debt().saturating_add(overdue);
        self.history
            .push(self.credits.saturating_add(assets).saturating_sub(owed));

        let parts = [(wages, "wages"), (upkeep, "upkeep"), (on_loans, "loans")];
        let paid = parts
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(sum, what)| format!("{} for {what}", numeral::credits(*sum)));
        let report = listed(paid).map(|it| format!("Paid today: {it}."));
        let warning = is_behind.then(|| "You cannot meet all of today's bills.".to_owned());
        warning
            .into_iter()
            .chain(report)
            .reduce(|a, b| format!("{a} {b}"))
    }

    pub(crate) fn load(&mut self, block: &Statement<'_>) {
        let amount = |line: &Statement<'_>| line.number(0).unwrap_or(0.0) as i64;
        for (key, line) in read::<AccountKey>(block.node) {
            match key {
                AccountKey::Credits => self.credits = amount(&line),
                AccountKey::Score => self.score = amount(&line),
                AccountKey::Salaries => self.overdue_salaries = amount(&line),
                AccountKey::Maintenance => self.overdue_maintenance = amount(&line),
                AccountKey::History => self.history.extend(line.children().map(|it| amount(&it))),
                AccountKey::Mortgage => self.loans.push(Loan::read(&line)),
                // These are kept as conditions.
                AccountKey::SalariesIncome => {}
            }
        }
    }

    /// The lines under `account`.
    pub(crate) fn write(&self, out: &mut Scribe) {
        out.put(AccountKey::Credits, &[&self.credits]);
        out.each(
            AccountKey::Salaries,
            Some(self.overdue_salaries).filter(|&it| it != 0),
        );
        out.each(
            AccountKey::Maintenance,
            Some(self.overdue_maintenance).filter(|&it| it != 0),
        );
        out.put(AccountKey::Score, &[&self.score]);
        out.open(AccountKey::History, &[], |out| {
            out.each(NumberListKey::Item, &self.history)
        });
        for loan in &self.loans {
            out.open(AccountKey::Mortgage, &[&loan.kind], |out| {
                out.put(MortgageKey::Principal, &[&loan.principal]);
                out.put(MortgageKey::Interest, &[&decimal(loan.interest)]);
                out.put(MortgageKey::Term, &[&loan.term]);
            });
        }
    }
}
