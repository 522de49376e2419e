//! Matches lookaround and backreferences. It counts steps as every runtime's backtracker does, and
//! gives up where they refuse the document.

use std::collections::HashSet;
use std::rc::Rc;

use crate::doubt::{GiveUp, StackGuard, Sure, require};
use crate::keys::ByMixing;
use crate::row::Row;

const MATCH: isize = 0;
const CHAR: isize = 1;
const SPLIT: isize = 2;
const JUMP: isize = 3;
const EDGE: isize = 4;
const LOOK: isize = 5;
const SAVE: isize = 6;
const SAME: isize = 7;
const MOVED: isize = 8;
const RUN: isize = 9;

pub struct Backtracker {
    code: Box<[[isize; 3]]>,
    /// For each set, the code points at which it starts and stops by turns.
    sets: Box<[Box<[u32]>]>,
    slots: usize,
}

/// The positions that groups have saved, with -1 for none.
type Saved = Rc<[isize]>;
type Seen = HashSet<usize, ByMixing>;

impl Backtracker {
    pub fn compile(row: &mut Row<'_>) -> Sure<Self> {
        Ok(Self {
            code: row.list(|cells| Ok([cells.integer()?, cells.integer()?, cells.integer()?]))?,
            sets: row.list(|cells| cells.list(Row::integer))?,
            slots: row.integer()?,
        })
    }

    pub fn search(&self, text: &[u8]) -> Sure<bool> {
        let text: Vec<char> = str::from_utf8(text).map_err(|_| GiveUp)?.chars().collect();
        let (length, unset) = (text.len() as isize, Saved::from(vec![-1; self.slots]));
        let steps = length.saturating_mul(200).saturating_add(1_000_000);
        let guard = StackGuard::new();
        let mut search = Search { program: self, text, steps, choices: Vec::new(), guard };
        let (is_anchored, mut seen) =
            (matches!(self.code[..], [[EDGE, 0, _], ..]), Seen::default());
        for at in 0..=if is_anchored { 0 } else { length } {
            if search.run(0, at, unset.clone(), &mut seen)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

struct Search<'a> {
    program: &'a Backtracker,
    text: Vec<char>,
    steps: isize,
    /// The instruction, the position and the groups of each choice that is still to be tried.
    choices: Vec<(isize, isize, Saved)>,
    guard: StackGuard,
}

impl Search<'_> {
    /// The groups of the first match from this instruction and position.
    fn run(
        &mut self,
        mut pc: isize,
        mut at: isize,
        mut saved: Saved,
        seen: &mut Seen,
    ) -> Sure<Option<Saved>> {
        self.guard.check()?;
        let (floor, length) = (self.choices.len(), self.text.len() as isize);
        loop {
            self.steps -= 1;
            require(self.steps >= 0)?;
            let ([op, a, b], mut next) = (self.instruction(pc)?, pc + 1);
            let slot =
                |saved: &Saved, index: isize| saved.get(index as usize).copied().ok_or(GiveUp);
            let goes_on = match op {
                MATCH => {
                    self.choices.truncate(floor);
                    return Ok(Some(saved));
                }
                CHAR => {
                    at += b;
                    self.takes(a, at - isize::from(b > 0))
                }
                SPLIT => {
                    next = a;
                    let is_new =
                        !saved.is_empty() || seen.insert((pc * (length + 1) + at) as usize);
                    if is_new {
                        self.choices.push((b, at, saved.clone()));
                    }
                    is_new
                }
                JUMP => {
                    next = a;
                    true
                }
                EDGE => match a {
                    0 => at == 0,
                    1 => at == length,
                    _ => (self.is_word(at - 1) != self.is_word(at)) == (a == 2),
                },
                LOOK => {
                    let inner = self.run(pc + 1, at, saved.clone(), &mut Seen::default())?;
                    let holds = inner.is_none() == (a != 0);
                    (next, saved) = (b, inner.unwrap_or(saved));
                    holds
                }
                SAVE => {
                    let place = Rc::make_mut(&mut saved).get_mut(a as usize).ok_or(GiveUp)?;
                    *place = if b != 0 { at } else { -1 };
                    true
                }
                SAME => {
                    let group = slot(&saved, a)? as usize..slot(&saved, a + 1)? as usize;
                    let same = self.text.get(group).unwrap_or_default();
                    let size = same.len() as isize;
                    let start = if b < 0 { at - size } else { at };
                    (at, self.steps) = (at + size * b, self.steps - size);
                    self.text.get(start as usize..).is_some_and(|rest| rest.starts_with(same))
                }
                MOVED => slot(&saved, a)? != at,
                RUN => {
                    let ([_, set, way], mut left) = (self.instruction(pc + 1)?, a);
                    next = pc + 2;
                    while left > 0 && self.takes(set, at - isize::from(way < 0)) {
                        if b != 0 {
                            self.choices.push((next, at, saved.clone()));
                        }
                        (at, left, self.steps) = (at + way, left - 1, self.steps - 1);
                    }
                    b != 0 || left == 0
                }
                _ => return Err(GiveUp),
            };
            if goes_on {
                pc = next;
            } else if self.choices.len() > floor {
                (pc, at, saved) = self.choices.pop().ok_or(GiveUp)?;
            } else {
                return Ok(None);
            }
        }
    }

    fn instruction(&self, pc: isize) -> Sure<[isize; 3]> {
        self.program.code.get(pc as usize).copied().ok_or(GiveUp)
    }

    fn takes(&self, set: isize, index: isize) -> bool {
        let found = self.program.sets.get(set as usize).zip(self.text.get(index as usize));
        found.is_some_and(|(ends, &c)| ends.partition_point(|&end| end <= c.into()) % 2 == 1)
    }

    fn is_word(&self, index: isize) -> bool {
        self.text.get(index as usize).is_some_and(|&c| c.is_ascii_alphanumeric() || c == '_')
    }
}
