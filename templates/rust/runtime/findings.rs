//! Keeps the errors of one refusal within its bounds.

// @helper MAX_PATH_BYTES
const MAX_PATH_BYTES: usize = 1 << 20;

// @helper Findings
/// The errors so far. It is full once it has more than can be reported.
#[derive(Default)]
struct Findings {
    /// Each with its index on the tape, and with paths that start there.
    found: Vec<(usize, Violation)>,
    known: Option<HashSet<(usize, Violation)>>,
    /// How many there are, with their causes.
    total: usize,
    is_full: bool,
}

// @helper count_with_causes
fn count_with_causes(fault: &Violation) -> usize {
    1 + fault.causes.iter().map(count_with_causes).sum::<usize>()
}

// @helper Findings
impl Findings {
    /// Returns whether it is time to stop.
    fn add(&mut self, v: JsonNode, mut fault: Violation) -> bool {
        let causes = std::mem::take(&mut fault.causes);
        let known = self.known.get_or_insert_with(HashSet::new);
        if !self.is_full && known.insert((v.at, fault.clone())) {
            fault.causes = causes;
            self.total += count_with_causes(&fault);
            self.is_full = self.total > v.tape.max_errors.max(1);
            self.found.push((v.at, fault));
        }
        self.is_full
    }

    /// Gives each error its path from the root, in one walk.
    fn placed(mut self, root: JsonNode) -> ValidationError {
        fn order(fault: &Violation) -> (&str, &str, &str, Option<&str>) {
            (&fault.path, fault.keyword, &fault.message, fault.id)
        }
        self.found.sort_by_key(|(at, _)| *at);
        let mut placing = Placing {
            waiting: self.found.into(),
            max_errors: root.tape.max_errors,
            ..Placing::default()
        };
        placing.visit(root);
        placing.errors.sort_by(|a, b| order(a).cmp(&order(b)));
        ValidationError {
            errors: placing.errors,
            truncated: self.is_full || placing.is_spent,
        }
    }
}

// @helper Placing
/// A walk that places as many errors as fit. The first is kept whatever its size.
#[derive(Default)]
struct Placing {
    waiting: VecDeque<(usize, Violation)>,
    errors: Vec<Violation>,
    path: String,
    max_errors: usize,
    taken: usize,
    path_bytes: usize,
    is_spent: bool,
}

// @helper Placing
impl Placing {
    fn visit(&mut self, v: JsonNode) {
        let here = self.waiting.iter().take_while(|(at, _)| *at == v.at);
        let faults = self.waiting.drain(..here.count());
        let faults = faults.map(|(_, fault)| fault).collect();
        let kept = self.fitted(faults);
        self.errors.extend(kept);
        let (mut key, size) = (v, self.path.len());
        for (i, x) in v.items().enumerate() {
            match self.waiting.front().filter(|_| !self.is_spent) {
                None => break,
                Some(_) if v.is_object() && i & 1 == 0 => key = x,
                Some((at, _)) if *at >= x.end() => {}
                Some(_) => {
                    self.path.truncate(size);
                    self.path += &if v.is_array() {
                        format!("/{i}")
                    } else {
                        pointer_step(key.text())
                    };
                    self.visit(x);
                }
            }
        }
    }

    fn fitted(&mut self, faults: Vec<Violation>) -> Vec<Violation> {
        let mut kept = Vec::new();
        for mut fault in faults {
            self.taken += 1;
            self.path_bytes += self.path.len() + fault.path.len();
            let is_over = self.taken > self.max_errors || self.path_bytes > MAX_PATH_BYTES;
            self.is_spent = self.taken > 1 && is_over;
            if self.is_spent {
                break;
            }
            fault.path.insert_str(0, &self.path);
            fault.causes = self.fitted(fault.causes);
            kept.push(fault);
        }
        kept
    }
}
