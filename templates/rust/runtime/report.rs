//! Gathers a refusal's errors, and explains its unions.

pub type JsonCheck = fn(JsonNode, JsonReport) -> bool;

/// Each method that records a fault returns whether the check should stop there.
#[derive(Clone, Copy)]
pub struct JsonReport<'a>(Option<&'a Findings>);

/// Records nothing, and so stops a check at its first fault.
pub const QUIET: JsonReport = JsonReport(None);

#[derive(Default)]
struct Findings {
    found: RefCell<Vec<Finding>>,
    seen: RefCell<HashSet<(usize, usize)>>,
    /// How many unions within each other may yet be explained.
    depth: usize,
}

/// Their paths start at the value.
fn faults_of(v: JsonNode, check: JsonCheck, depth: usize) -> Vec<Violation> {
    let findings = Findings {
        depth,
        ..Findings::default()
    };
    check(v, JsonReport(Some(&findings)));
    placed(v, findings.found.into_inner())
}

/// Gives each finding its path from the root, in one walk.
fn placed(root: JsonNode, mut found: Vec<Finding>) -> Vec<Violation> {
    fn move_beneath(fault: &mut Violation, path: &str) {
        fault.path.insert_str(0, path);
        for cause in &mut fault.causes {
            move_beneath(cause, path);
        }
    }
    fn visit(v: JsonNode, path: &str, found: &mut [Finding], done: &mut usize) {
        while let Some((_, fault)) = found.get_mut(*done).filter(|(at, _)| *at == v.at) {
            move_beneath(fault, path);
            *done += 1;
        }
        let mut key = v;
        for (i, x) in v.items().enumerate() {
            match found.get(*done) {
                None => break,
                Some(_) if v.is_object() && i & 1 == 0 => key = x,
                Some((at, _)) if *at >= x.end() => {}
                Some(_) if v.is_array() => visit(x, &format!("{path}/{i}"), found, done),
                Some(_) => visit(
                    x,
                    &(path.to_owned() + &pointer_step(key.text())),
                    found,
                    done,
                ),
            }
        }
    }
    fn order(fault: &Violation) -> (&str, &str, &str, Option<&str>) {
        (&fault.path, fault.keyword, &fault.message, fault.id)
    }
    found.sort_by_key(|(at, _)| *at);
    visit(root, "", &mut found, &mut 0);
    let mut faults: Vec<_> = found.into_iter().map(|(_, fault)| fault).collect();
    faults.sort_by(|a, b| order(a).cmp(&order(b)));
    faults.dedup_by(|a, b| order(a) == order(b));
    faults
}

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

/// A name for it in a message, and a check of a value.
type Attempt<'a> = (String, JsonCheck, JsonNode<'a>);

impl JsonReport<'_> {
    #[inline]
    pub fn is_quiet(self) -> bool {
        self.0.is_none()
    }

    #[cold]
    fn explain(
        self,
        v: JsonNode,
        keyword: &'static str,
        why: &str,
        causes: Vec<Violation>,
    ) -> bool {
        if let Some(findings) = self.0 {
            let fault = Violation {
                causes,
                ..violation(keyword, why)
            };
            findings.found.borrow_mut().push((v.at, fault));
        }
        self.is_quiet()
    }

    #[inline(never)]
    pub fn stop(self, v: JsonNode, keyword: &'static str, message: &str) -> bool {
        self.is_quiet() || self.explain(v, keyword, message, Vec::new())
    }

    #[inline(never)]
    pub fn missing(self, v: JsonNode, keyword: &'static str, keys: &[&str]) -> bool {
        if self.is_quiet() {
            return true;
        }
        let absent: Vec<_> = keys
            .iter()
            .filter(|key| !v.has(key))
            .map(|key| quoted(key))
            .collect();
        self.stop(v, keyword, &format!("must have {}", absent.join(", ")))
    }

    #[inline(never)]
    pub fn unexpected(self, v: JsonNode, keyword: &'static str, k: JsonNode) -> bool {
        self.is_quiet() || self.stop(v, keyword, &format!("must not have {}", quoted(k.text())))
    }

    /// Finds the attempt that came closest: the end of a message, and its faults.
    fn nearest(self, attempts: &[Attempt]) -> Option<(String, Vec<Violation>)> {
        let depth = self.0?.depth.checked_sub(1)?;
        // Only the winner is explained in depth, or the work would double at each level.
        let brief = if attempts.len() > 1 {
            depth.min(1)
        } else {
            depth
        };
        let tried = attempts.iter().map(|each| {
            let faults = faults_of(each.2, each.1, brief);
            (distance(&faults), each, faults)
        });
        let (_, (name, check, v), mut faults) = tried.min_by(|a, b| a.0.total_cmp(&b.0))?;
        if brief < depth && faults.iter().any(|fault| !fault.causes.is_empty()) {
            faults = faults_of(*v, *check, depth);
        }
        let first = faults.first()?;
        let why = format!(
            "{} {}",
            format!("{name} {}", first.path).trim(),
            first.message
        );
        Some((format!("; {}", why.trim()), faults))
    }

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
        let (why, causes) = self.nearest(&attempts).unwrap_or_default();
        self.explain(v, keyword, &format!("matches no option{why}"), causes)
    }

    /// As `no_match`, given only the options that the value's tag selects.
    #[inline(never)]
    pub fn no_tagged_match(
        self,
        v: JsonNode,
        keyword: &'static str,
        options: &[JsonCheck],
    ) -> bool {
        if self.is_quiet() || options.iter().any(|option| option(v, QUIET)) {
            return self.stop(v, keyword, "must match one option, not several");
        }
        let attempts: Vec<_> = options.iter().map(|&o| (String::new(), o, v)).collect();
        let (why, causes) = self.nearest(&attempts).unwrap_or_default();
        self.explain(
            v,
            keyword,
            &format!("breaks the option for its tag{why}"),
            causes,
        )
    }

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
        let why = format!("matches no option; {} {message}", quoted(key));
        self.explain(v, keyword, &why, vec![cause])
    }

    pub fn none_contained(self, v: JsonNode, wanted: JsonCheck) -> bool {
        if self.is_quiet() {
            return true;
        }
        let attempt = |(i, x)| (format!("nearest is item {i}:"), wanted, x);
        let attempts: Vec<_> = v.items().take(100).enumerate().map(attempt).collect();
        let (why, _) = self.nearest(&attempts).unwrap_or_default();
        self.stop(v, "contains", &format!("must have a matching item{why}"))
    }

    pub fn bad_name(self, v: JsonNode, k: JsonNode, wanted: JsonCheck) -> bool {
        if self.is_quiet() {
            return true;
        }
        let attempt = ("a name".to_owned(), wanted, k);
        let (why, _) = self.nearest(&[attempt]).unwrap_or_default();
        let message = format!("must not have {}{why}", quoted(k.text()));
        self.stop(v, "propertyNames", &message)
    }

    /// Runs a check once for each value, however many routes lead to it.
    pub fn remember(self, v: JsonNode, id: usize, once: JsonCheck) -> bool {
        if let Some(findings) = self.0 {
            let is_new = findings.seen.borrow_mut().insert((id, v.at));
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
