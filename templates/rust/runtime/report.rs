//! Gathers a refusal's errors, and explains its unions.

// @helper JsonCheck
pub type JsonCheck = fn(JsonNode, JsonReport) -> bool;

// @helper JsonReport
/// Each method that records a fault returns whether the check should stop there.
#[derive(Clone, Copy)]
pub struct JsonReport<'a>(Option<&'a Gathering>);

// @helper QUIET
/// Records nothing, and so stops a check at its first fault.
pub const QUIET: JsonReport = JsonReport(None);

// @helper Gathering
#[derive(Default)]
struct Gathering {
    findings: RefCell<Findings>,
    seen: RefCell<HashSet<(usize, usize)>>,
    /// How many unions within each other may yet be explained.
    depth: usize,
}

// @helper faults_of
/// Their paths start at the value.
fn faults_of(v: JsonNode, check: JsonCheck, depth: usize) -> ValidationError {
    let gathering = Gathering {
        depth,
        ..Gathering::default()
    };
    check(v, JsonReport(Some(&gathering)));
    gathering.findings.into_inner().placed(v)
}

// @helper quote_key
fn quote_key(key: &str) -> String {
    quoted(&clipped(key, 100))
}

// @helper distance
/// Puts the wrong kind of value, then the wrong constant, further off than any detail.
fn distance(faults: &[Violation]) -> f64 {
    let of_one = |fault: &Violation| match (fault.path.matches('/').count(), fault.keyword) {
        (0, _) if !fault.causes.is_empty() => distance(&fault.causes),
        (0, "type" | "false") => 1e12,
        (0, "const" | "enum") => 1e8,
        (1, "const" | "enum") => 1e4,
        _ => 1.0,
    };
    faults.iter().map(of_one).sum()
}

// @helper Attempt
/// A name for it in a message, and a check of a value.
type Attempt<'a> = (String, JsonCheck, JsonNode<'a>);

// @helper
impl JsonReport<'_> {
    // @member is_quiet
    #[inline]
    pub fn is_quiet(self) -> bool {
        self.0.is_none()
    }

    // @member explain
    #[cold]
    fn explain(
        self,
        v: JsonNode,
        keyword: &'static str,
        why: &str,
        causes: Vec<Violation>,
    ) -> bool {
        let Some(gathering) = self.0 else {
            return true;
        };
        let fault = Violation {
            causes,
            ..violation(keyword, why)
        };
        gathering.findings.borrow_mut().add(v, fault)
    }

    // @member explain_nearest
    fn explain_nearest(
        self,
        v: JsonNode,
        keyword: &'static str,
        message: &str,
        attempts: &[Attempt],
    ) -> bool {
        let (Some(gathering), Some((why, miss))) = (self.0, self.nearest(attempts)) else {
            return self.stop(v, keyword, message);
        };
        let is_full = self.explain(v, keyword, &format!("{message}{why}"), miss.errors);
        gathering.findings.borrow_mut().is_full |= miss.truncated;
        is_full || miss.truncated
    }

    // @member stop
    #[inline(never)]
    pub fn stop(self, v: JsonNode, keyword: &'static str, message: &str) -> bool {
        self.is_quiet() || self.explain(v, keyword, message, Vec::new())
    }

    // @member missing
    #[inline(never)]
    pub fn missing(self, v: JsonNode, keyword: &'static str, keys: &[&str]) -> bool {
        if self.is_quiet() {
            return true;
        }
        let absent: Vec<_> = keys
            .iter()
            .filter(|key| !v.has(key))
            .map(|key| quote_key(key))
            .collect();
        self.stop(v, keyword, &format!("must have {}", absent.join(", ")))
    }

    // @member unexpected
    #[inline(never)]
    pub fn unexpected(self, v: JsonNode, keyword: &'static str, k: JsonNode) -> bool {
        let message = || format!("must not have {}", quote_key(k.text()));
        self.is_quiet() || self.stop(v, keyword, &message())
    }

    // @member nearest
    /// Finds the attempt that came closest: the end of a message, and its faults.
    fn nearest(self, attempts: &[Attempt]) -> Option<(String, ValidationError)> {
        let depth = self.0?.depth.checked_sub(1)?;
        // Only the winner is explained in depth, or the work would double at each level.
        let brief = if attempts.len() > 1 {
            depth.min(1)
        } else {
            depth
        };
        let tried = attempts.iter().map(|each| {
            let miss = faults_of(each.2, each.1, brief);
            (distance(&miss.errors), each, miss)
        });
        let (_, (name, check, v), mut miss) = tried.min_by(|a, b| a.0.total_cmp(&b.0))?;
        if brief < depth && miss.errors.iter().any(|fault| !fault.causes.is_empty()) {
            miss = faults_of(*v, *check, depth);
        }
        let first = miss.errors.first()?;
        let place = format!("{name} {}", clipped(&first.path, 200));
        let why = format!("{} {}", place.trim(), first.message);
        Some((format!("; {}", why.trim()), miss))
    }

    // @member why_nearest
    fn why_nearest(self, attempts: &[Attempt]) -> String {
        let nearest = self.nearest(attempts);
        nearest.map(|(why, _)| why).unwrap_or_default()
    }

    // @member no_option
    /// For a union that is only a list of types and values.
    #[inline(never)]
    pub fn no_option(
        self,
        v: JsonNode,
        keyword: &'static str,
        cause: &'static str,
        why: &str,
    ) -> bool {
        self.is_quiet() || self.explain(v, keyword, why, vec![violation(cause, why)])
    }

    // @member no_match
    #[inline(never)]
    pub fn no_match(self, v: JsonNode, keyword: &'static str, options: &[JsonCheck]) -> bool {
        if self.is_quiet() {
            return true;
        }
        let (mut passed, mut attempts) = (Vec::new(), Vec::new());
        for (number, &option) in (1..).zip(options) {
            if option(v, QUIET) {
                passed.push(format!("{number}"));
            }
            attempts.push((format!("nearest is option {number}:"), option, v));
        }
        if !passed.is_empty() {
            let message = format!("must match one option, not {}", passed.join(" and "));
            return self.stop(v, keyword, &message);
        }
        self.explain_nearest(v, keyword, "matches no option", &attempts)
    }

    // @member no_fitting_match
    /// Judges a choice by the options with the fewest misfits. One with any cannot pass.
    #[inline(never)]
    pub fn no_fitting_match(
        self,
        v: JsonNode,
        keyword: &'static str,
        misfits: &[usize],
        options: &[JsonCheck],
    ) -> bool {
        let fewest = misfits.iter().min();
        let (mut passed, mut attempts) = (Vec::new(), Vec::new());
        for ((number, &option), count) in (1..).zip(options).zip(misfits) {
            if Some(count) != fewest {
                continue;
            }
            if *count == 0 && option(v, QUIET) {
                passed.push(format!("{number}"));
            }
            attempts.push((format!("nearest is option {number}:"), option, v));
        }
        if passed.is_empty() {
            return self.explain_nearest(v, keyword, "matches no option", &attempts);
        }
        let message = format!("must match one option, not {}", passed.join(" and "));
        keyword == "oneOf" && passed.len() > 1 && self.stop(v, keyword, &message)
    }

    // @member no_tagged_match
    /// Explains the options that the value's tag selects, which have all failed.
    #[inline(never)]
    pub fn no_tagged_match(
        self,
        v: JsonNode,
        keyword: &'static str,
        options: &[JsonCheck],
    ) -> bool {
        if self.is_quiet() {
            return true;
        }
        let attempts: Vec<_> = options.iter().map(|&o| (String::new(), o, v)).collect();
        self.explain_nearest(v, keyword, "breaks the option for its tag", &attempts)
    }

    // @member unknown_tag
    #[inline(never)]
    pub fn unknown_tag(
        self,
        v: JsonNode,
        keyword: &'static str,
        key: &str,
        message: &str,
        options: &[JsonCheck],
    ) -> bool {
        if self.is_quiet() || !v.is_object() || !v.has(key) {
            return self.no_match(v, keyword, options);
        }
        let cause = Violation {
            path: pointer_step(key),
            ..violation("enum", message)
        };
        let why = format!("matches no option; {} {message}", quote_key(key));
        self.explain(v, keyword, &why, vec![cause])
    }

    // @member none_contained
    pub fn none_contained(self, v: JsonNode, wanted: JsonCheck) -> bool {
        if self.is_quiet() {
            return true;
        }
        let attempt = |(i, x)| (format!("nearest is item {i}:"), wanted, x);
        let attempts: Vec<_> = v.items().take(100).enumerate().map(attempt).collect();
        let why = self.why_nearest(&attempts);
        self.stop(v, "contains", &format!("must have a matching item{why}"))
    }

    // @member bad_name
    pub fn bad_name(self, v: JsonNode, k: JsonNode, wanted: JsonCheck) -> bool {
        if self.is_quiet() {
            return true;
        }
        let attempt = ("a name".to_owned(), wanted, k);
        let why = self.why_nearest(&[attempt]);
        let message = format!("must not have {}{why}", quote_key(k.text()));
        self.stop(v, "propertyNames", &message)
    }

    // @member remember
    /// Runs a check once for each value, however many routes lead to it.
    pub fn remember(self, v: JsonNode, id: usize, once: JsonCheck) -> bool {
        if let Some(gathering) = self.0 {
            let is_new = gathering.seen.borrow_mut().insert((id, v.at));
            return !is_new || once(v, self);
        }
        let note = |verdict: u8| {
            let mut all = v.tape.verdicts.borrow_mut();
            if all.len() <= id {
                all.resize(id + 1, Vec::new());
            }
            all[id].resize(v.tape.tokens.len() / 4 + 1, 0);
            all[id][v.at / 4] |= verdict << (v.at % 4 * 2);
            all[id][v.at / 4] >> (v.at % 4 * 2) & 3
        };
        match note(0) {
            0 => note(if once(v, QUIET) { 3 } else { 1 }) == 3,
            known => known == 3,
        }
    }
}
