//! Runs a pattern. The generator has parsed it as ECMA-262, and gives it here in parts: each is
//! spelled for the regex crate with every class written out, or is a program for our backtracker.

use regex::bytes::Regex;

use crate::backtracker::Backtracker;
use crate::doubt::{GiveUp, Sure};
use crate::judge::all;
use crate::row::Row;
use crate::tape::Text;

/// Parts, each with whether it must be found or must not be.
pub struct Pattern(Box<[(bool, Matcher)]>);

enum Matcher {
    Regex(Regex),
    Backtracker(Backtracker),
}

impl Pattern {
    pub fn compile(row: &mut Row<'_>) -> Sure<Self> {
        let part = |cells: &mut Row<'_>| {
            let is_wanted = cells.flag()?;
            let matcher = match cells.text()? {
                "regex" => Matcher::Regex(Regex::new(cells.text()?).map_err(|_| GiveUp)?),
                "program" => Matcher::Backtracker(Backtracker::compile(cells)?),
                _ => return Err(GiveUp),
            };
            Ok((is_wanted, matcher))
        };
        row.list(part).map(Self)
    }

    pub fn is_found_in(&self, text: Text<'_>) -> Sure<bool> {
        all(&self.0, |(is_wanted, matcher)| {
            let is_found = match matcher {
                Matcher::Regex(regex) => regex.is_match(text.bytes()),
                Matcher::Backtracker(program) => program.search(text.bytes())?,
            };
            Ok(is_found == *is_wanted)
        })
    }
}
