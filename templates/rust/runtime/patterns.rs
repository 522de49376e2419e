//! Runs compiled patterns.

// @helper JsonAutomaton
/// A pattern as a table. Each run of code points has a column, and column 0 is the end of the
/// text. State 0 has failed, 1 has matched and 2 is the start. Both are counted from `#`.
pub struct JsonAutomaton {
    starts: &'static [u32],
    columns: &'static [u8],
    table: &'static [u8],
    width: usize,
    ascii: [u8; 128],
}

// @helper JsonAutomaton
impl JsonAutomaton {
    pub const fn new(starts: &'static [u32], columns: &'static str, table: &'static str) -> Self {
        let (columns, table) = (columns.as_bytes(), table.as_bytes());
        let (mut ascii, mut code, mut run, mut width) = ([0; 128], 0, 0, 0);
        while code < ascii.len() {
            if run + 1 < starts.len() && starts[run + 1] as usize == code {
                run += 1;
            }
            ascii[code] = columns[run] - b'#';
            code += 1;
        }
        while table[width] == b'#' {
            width += 1;
        }
        Self {
            starts,
            columns,
            table,
            width,
            ascii,
        }
    }

    #[inline(never)]
    pub fn accepts(&self, text: &str) -> bool {
        let mut state = 2;
        for code in text.chars().map(u32::from) {
            let column = self.ascii.get(code as usize).copied().unwrap_or_else(|| {
                self.columns[self.starts.partition_point(|&start| start <= code) - 1] - b'#'
            });
            state = usize::from(self.table[state * self.width + usize::from(column)] - b'#');
            if state < 2 {
                break;
            }
        }
        self.table[state * self.width] == b'#' + 1
    }
}

// @helper JsonProgram
/// A pattern as instructions.
pub struct JsonProgram {
    /// Three numbers to an instruction.
    code: &'static [i32],
    /// For each set, the code points at which it starts and stops by turns.
    sets: &'static [&'static [u32]],
    slots: usize,
}

// @helper Choice
/// A place to go on from: an instruction, an offset in the text, and the offsets that are saved.
type Choice = (usize, usize, Rc<Vec<Option<usize>>>);

// @helper
impl JsonProgram {
    // @member compiled
    pub const fn compiled(
        code: &'static [i32],
        slots: usize,
        sets: &'static [&'static [u32]],
    ) -> Self {
        Self { code, sets, slots }
    }

    // @member instruction
    /// The last number is -1 for a step backwards.
    fn instruction(&self, pc: usize) -> (i32, usize, i32) {
        let numbers = &self.code[3 * pc..3 * pc + 3];
        (numbers[0], numbers[1] as usize, numbers[2])
    }

    // @member step_over
    /// Moves over the next character, or with way -1 the previous one, if it is in the set.
    fn step_over(&self, text: &str, at: usize, set: usize, way: i32) -> Option<usize> {
        let c = match way {
            1 => text.get(at..)?.chars().next()?,
            _ => text.get(..at)?.chars().next_back()?,
        };
        let rank = self.sets[set].partition_point(|&end| end <= u32::from(c));
        let to = if way == 1 {
            at + c.len_utf8()
        } else {
            at - c.len_utf8()
        };
        (rank & 1 == 1).then_some(to)
    }

    // @member simulate
    /// For a pattern whose table would be large. It follows every path at once, in linear time.
    pub fn simulate(&self, text: &str) -> bool {
        let mut seen = vec![usize::MAX; self.code.len() / 3];
        let mut runs = BTreeMap::<usize, VecDeque<usize>>::new();
        let (mut stack, mut moved) = (Vec::new(), Vec::new());
        let offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        for (step, at) in offsets.enumerate() {
            stack.push(0);
            stack.append(&mut moved);
            while let Some(pc) = stack.pop() {
                if std::mem::replace(&mut seen[pc], step) == step {
                    continue;
                }
                match self.instruction(pc) {
                    (0, _, _) => return true,
                    (1, set, _) => moved.extend(self.step_over(text, at, set, 1).map(|_| pc + 1)),
                    (2, first, second) => stack.extend([first, second as usize]),
                    (3, to, _) => stack.push(to),
                    (4, kind, _) => stack.extend(is_at_edge(text, at, kind).then_some(pc + 1)),
                    (_, 0, _) => stack.push(pc + 2),
                    (_, _, 0) => runs.entry(pc).or_default().push_back(step),
                    _ => {
                        runs.insert(pc, VecDeque::from([step])); // Only the latest start matters.
                        stack.push(pc + 2);
                    }
                }
            }
            runs.retain(|&pc, starts| {
                let (_, most, optional) = self.instruction(pc);
                let took = self.step_over(text, at, self.instruction(pc + 1).1, 1);
                let is_full = starts.front().is_some_and(|start| step + 1 - start == most);
                if took.is_some() && (is_full || optional == 1) {
                    moved.push(pc + 2);
                }
                if is_full {
                    starts.pop_front();
                }
                took.is_some() && !starts.is_empty()
            });
        }
        false
    }

    // @member backtrack
    /// For a pattern with lookaround or backreferences. After a number of steps it gives up, and
    /// the document that holds `v` is refused.
    pub fn backtrack(&self, v: JsonNode, text: &str) -> bool {
        let mut steps = 1_000_000 + 200 * text.chars().count() as i64;
        let (unset, mut seen) = (Rc::new(vec![None; self.slots]), HashSet::new());
        let is_anchored = self.instruction(0) == (4, 0, 0);
        let last = if is_anchored { 0 } else { text.len() };
        for at in (0..=last).filter(|&at| text.is_char_boundary(at)) {
            if v.tape.out_of_steps.get() {
                break;
            }
            let found = self.explore(text, (0, at, unset.clone()), &mut seen, &mut steps);
            if found.is_some() {
                return true;
            }
            v.tape.out_of_steps.set(steps < 0);
        }
        false
    }

    // @member explore
    fn explore(
        &self,
        text: &str,
        start: Choice,
        seen: &mut HashSet<(usize, usize)>,
        steps: &mut i64,
    ) -> Option<Choice> {
        let (mut stack, (mut pc, mut at, mut slots)) = (Vec::new(), start);
        loop {
            *steps -= 1;
            if *steps < 0 {
                return None;
            }
            let (op, a, b) = self.instruction(pc);
            pc += 1;
            let onward = match op {
                0 => return Some((pc, at, slots)),
                1 => self.step_over(text, at, a, b),
                2 if self.slots == 0 && !seen.insert((pc, at)) => None,
                2 | 3 => {
                    // Split, or jump.
                    stack.extend((op == 2).then(|| (b as usize, at, slots.clone())));
                    pc = a;
                    Some(at)
                }
                4 => is_at_edge(text, at, a).then_some(at),
                5 => {
                    // Look around.
                    let inner = (pc, at, slots.clone());
                    let found = self.explore(text, inner, &mut HashSet::new(), steps);
                    let holds = found.is_some() == (a == 0);
                    (pc, slots) = (b as usize, found.map_or(slots, |end| end.2));
                    holds.then_some(at)
                }
                6 => {
                    // Save, or unset.
                    Rc::make_mut(&mut slots)[a] = (b == 1).then_some(at);
                    Some(at)
                }
                7 => {
                    // Refer back.
                    let group = slots[a].zip(slots[a + 1]);
                    let same = group.and_then(|(from, to)| text.get(from..to));
                    let same = same.unwrap_or_default();
                    *steps -= same.chars().count() as i64;
                    match b {
                        1 => text[at..].starts_with(same).then(|| at + same.len()),
                        _ => text[..at].strip_suffix(same).map(str::len),
                    }
                }
                8 => (slots[a] != Some(at)).then_some(at),
                _ => {
                    // A run of one character.
                    let ((_, set, way), mut left) = (self.instruction(pc), a);
                    pc += 1;
                    while let Some(to) = self.step_over(text, at, set, way).filter(|_| left > 0) {
                        stack.extend((b == 1).then(|| (pc, at, slots.clone())));
                        (at, left, *steps) = (to, left - 1, *steps - 1);
                    }
                    (b == 1 || left == 0).then_some(at)
                }
            };
            match onward {
                Some(to) => at = to,
                None => (pc, at, slots) = stack.pop()?,
            }
        }
    }
}

// @helper is_at_edge
/// The kinds are start, end, word boundary, and no boundary.
fn is_at_edge(text: &str, at: usize, kind: usize) -> bool {
    let is_word =
        |at| matches!(peek(text.as_bytes(), at), b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'a'..=b'z');
    match kind {
        0 => at == 0,
        1 => at == text.len(),
        _ => (is_word(at.wrapping_sub(1)) != is_word(at)) == (kind == 2),
    }
}
