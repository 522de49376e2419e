//! Runs checks on the values of a tape. A verdict of no is as exact as one of yes, since `not`,
//! `oneOf` and `if` turn one into the other.

use std::collections::HashMap;

use crate::checks::{Assertion, Check, Members};
use crate::doubt::{GiveUp, StackGuard, Sure};
use crate::equality::is_unique;
use crate::keys::ByMixing;
use crate::row::Id;
use crate::table::Table;
use crate::tape::{OBJECT, STRING, Value};

/// The checks that one document may take: this many, and a thousandth of it for each token.
const LEAST_BUDGET: usize = 2_000_000;

pub struct Judge<'t> {
    pub table: &'t Table,
    pub stack: StackGuard,
    /// By the addresses of a check and a token.
    verdicts: Option<HashMap<(usize, usize), bool, ByMixing>>,
    budget: usize,
    /// Verdicts are kept once the budget is below this. Until then, keeping them would cost more.
    forgetful_above: usize,
}

impl<'t> Judge<'t> {
    #[inline(always)]
    pub fn new(table: &'t Table, tokens: usize) -> Self {
        let budget = tokens.saturating_mul(LEAST_BUDGET / 1000).saturating_add(LEAST_BUDGET);
        Self {
            table,
            stack: StackGuard::new(),
            verdicts: None,
            budget,
            forgetful_above: budget - tokens,
        }
    }

    #[inline(always)]
    pub fn passes(&mut self, check: Id, value: Value<'_>) -> Sure<bool> {
        self.holds(self.table.check(check)?, value)
    }

    pub fn passes_all(&mut self, checks: &[Id], value: Value<'_>) -> Sure<bool> {
        all(checks, |&check| self.passes(check, value))
    }

    #[inline(always)]
    pub fn holds(&mut self, check: &Check, value: Value<'_>) -> Sure<bool> {
        if !value.is(check.kinds) || !value.is(check.subjects) {
            Ok(value.is(check.kinds))
        } else if check.remembers && self.budget < self.forgetful_above {
            self.recall(check, value)
        } else {
            self.run(check, value)
        }
    }

    fn recall(&mut self, check: &Check, value: Value<'_>) -> Sure<bool> {
        let key = (std::ptr::from_ref(check).addr(), value.identity());
        if let Some(&verdict) = self.verdicts.get_or_insert_default().get(&key) {
            return Ok(verdict);
        }
        let verdict = self.run(check, value)?;
        self.verdicts.get_or_insert_default().insert(key, verdict);
        Ok(verdict)
    }

    #[inline(always)]
    fn spend(&mut self) -> Sure<()> {
        self.budget = self.budget.checked_sub(1).ok_or(GiveUp)?;
        self.stack.check()
    }

    fn run(&mut self, check: &Check, value: Value<'_>) -> Sure<bool> {
        self.spend()?;
        for (subject, assertion) in &check.assertions {
            if value.is(*subject) && !self.allows(assertion, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn allows(&mut self, assertion: &Assertion, value: Value<'_>) -> Sure<bool> {
        Ok(match assertion {
            Assertion::Among(listed) => listed.has(value),
            Assertion::Bound(op, limit) => op.admits(value.number().compare(limit.number())),
            Assertion::MultipleOf(divisor) => value
                .small_integer()
                .and_then(|integer| divisor.divides_integer(integer))
                .unwrap_or_else(|| divisor.divides(value.number())),
            Assertion::HeldAsDouble => value.number().is_held_as_double(),
            Assertion::Size(op, limit) => {
                let size = if value.is(STRING) { value.text().code_points() } else { value.len() };
                op.admits((size as f64).partial_cmp(limit).ok_or(GiveUp)?)
            }
            Assertion::Matches(pattern) => self.matches(*pattern, value)?,
            Assertion::LeapSecond => is_leap_second_right(value.text().bytes()).ok_or(GiveUp)?,
            Assertion::Unique => is_unique(value),
            Assertion::Required { keys, when } => {
                when.as_ref().is_some_and(|key| value.member(key).is_none())
                    || keys.iter().all(|key| value.member(key).is_some())
            }
            Assertion::Members(members) => self.members(members, value)?,
            Assertion::Keys(check) => all(value.members(), |(key, _)| self.passes(*check, key))?,
            Assertion::Items { prefix, rest } => {
                let checks = prefix.iter().chain(rest.iter().cycle());
                all(checks.zip(value.items()), |(&check, item)| self.passes(check, item))?
            }
            Assertion::Contains { check, least, most, .. } => {
                let mut count = 0.0;
                for item in value.items() {
                    count += f64::from(u8::from(self.passes(*check, item)?));
                }
                (*least..=*most).contains(&count)
            }
            Assertion::All(checks) => self.passes_all(checks, value)?,
            Assertion::Choice { is_exclusive, options } => {
                let mut passed = 0;
                for &option in options.left_by(value) {
                    passed += u8::from(self.passes(option, value)?);
                    if passed > u8::from(*is_exclusive) {
                        return Ok(!is_exclusive);
                    }
                }
                passed == 1
            }
            Assertion::Not(check) => !self.passes(*check, value)?,
            Assertion::If { condition, then, otherwise } => {
                let next = if self.passes(*condition, value)? { then } else { otherwise };
                self.passes(*next, value)?
            }
            Assertion::Dependent(key, check) => {
                value.member(key).is_none() || self.passes(*check, value)?
            }
            Assertion::Unevaluated { check, owner } => self.unevaluated(*check, *owner, value)?,
        })
    }

    fn matches(&self, pattern: Id, string: Value<'_>) -> Sure<bool> {
        self.table.pattern(pattern)?.is_found_in(string.text())
    }

    fn members(&mut self, members: &Members, object: Value<'_>) -> Sure<bool> {
        if let ([(key, check)], [], None) =
            (members.named.entries(), &*members.patterns, members.rest)
        {
            return object.member(key).map_or(Ok(true), |member| self.passes(*check, member));
        }
        all(object.members(), |(key, member)| self.member(members, key, member))
    }

    /// Whether one member passes what its key calls for.
    #[inline(always)]
    pub fn member(&mut self, members: &Members, key: Value<'_>, member: Value<'_>) -> Sure<bool> {
        let named = members.named.get(key.key());
        let mut is_covered = named.is_some();
        if let Some(&check) = named
            && !self.passes(check, member)?
        {
            return Ok(false);
        }
        for &(pattern, check) in &members.patterns {
            if self.matches(pattern, key)? {
                is_covered = true;
                if !self.passes(check, member)? {
                    return Ok(false);
                }
            }
        }
        match members.rest {
            Some(check) if !is_covered => self.passes(check, member),
            _ => Ok(true),
        }
    }

    #[inline(never)]
    fn unevaluated(&mut self, check: Id, owner: Id, value: Value<'_>) -> Sure<bool> {
        let mut seen = vec![false; value.len()];
        self.mark(owner, value, &mut seen, true)?;
        let step = if value.is(OBJECT) { 2 } else { 1 };
        let parts = value.items().skip(step - 1).step_by(step);
        all(parts.zip(seen), |(part, is_seen)| Ok(is_seen || self.passes(check, part)?))
    }

    /// Marks the members or items that a check evaluates.
    fn mark(&mut self, check: Id, value: Value<'_>, seen: &mut [bool], is_owner: bool) -> Sure<()> {
        self.spend()?;
        let assertions = &self.table.check(check)?.assertions;
        for (_, assertion) in assertions.iter().filter(|(subject, _)| value.is(*subject)) {
            match assertion {
                Assertion::Members(Members { rest: Some(_), .. })
                | Assertion::Items { rest: Some(_), .. } => seen.fill(true),
                Assertion::Unevaluated { .. } if !is_owner => seen.fill(true),
                Assertion::Members(Members { named, patterns, .. }) => {
                    for ((key, _), is_seen) in value.members().zip(&mut *seen) {
                        *is_seen = *is_seen
                            || named.has(key.key())
                            || !all(patterns, |&(pattern, _)| Ok(!self.matches(pattern, key)?))?;
                    }
                }
                Assertion::Items { prefix, .. } => {
                    seen.iter_mut().take(prefix.len()).for_each(|is_seen| *is_seen = true);
                }
                Assertion::Contains { check, evaluates: true, .. } => {
                    for (item, is_seen) in value.items().zip(&mut *seen) {
                        *is_seen = *is_seen || self.passes(*check, item)?;
                    }
                }
                // If one of these fails then so does the owner, whatever is marked.
                Assertion::All(checks) => {
                    checks.iter().try_for_each(|&inner| self.mark(inner, value, seen, false))?;
                }
                Assertion::Dependent(key, inner) if value.member(key).is_some() => {
                    self.mark(*inner, value, seen, false)?;
                }
                Assertion::Choice { options, .. } => {
                    for &option in options.left_by(value) {
                        if self.passes(option, value)? {
                            self.mark(option, value, seen, false)?;
                        }
                    }
                }
                Assertion::If { condition, then, otherwise } => {
                    if self.passes(*condition, value)? {
                        self.mark(*condition, value, seen, false)?;
                        self.mark(*then, value, seen, false)?;
                    } else {
                        self.mark(*otherwise, value, seen, false)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// As `Iterator::all`, for a test that may give up.
#[inline(always)]
pub fn all<I: IntoIterator>(items: I, mut test: impl FnMut(I::Item) -> Sure<bool>) -> Sure<bool> {
    for item in items {
        if !test(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// For text that ends in a well-formed time: second 60 comes only at 23:59 UTC.
fn is_leap_second_right(text: &[u8]) -> Option<bool> {
    let clock = text.get(text.iter().position(|&byte| byte == b':')?.checked_sub(2)?..)?;
    if clock.get(6..8)? != b"60" {
        return Some(true);
    }
    let minutes = |time: &[u8]| {
        let digit = |at: usize| i32::from(time[at]) - i32::from(b'0');
        (digit(0) * 10 + digit(1)) * 60 + digit(3) * 10 + digit(4)
    };
    let offset = match clock.last_chunk::<6>()? {
        [.., b'Z' | b'z'] => 0,
        [b'-', zone @ ..] => -minutes(zone),
        [_, zone @ ..] => minutes(zone),
    };
    Some((minutes(clock) - offset).rem_euclid(1440) == 1439)
}
