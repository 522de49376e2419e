package runtime

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// @helper backtracker
// A backtracker matches the patterns that regexp cannot: those with lookaround or backreferences.
// It gives up after a number of steps.
type backtracker struct {
	code  []int    // three numbers to an instruction
	sets  [][]rune // for each set, the code points at which it starts and stops by turns
	slots int
}

// @helper backtracking
func backtracking(code []int, sets [][]rune, slots int) func(string) bool {
	return backtracker{code, sets, slots}.match
}

// @method match
func (b backtracker) match(text string) bool {
	m := matching{b, text, 1000000 + 200*utf8.RuneCountInString(text)}
	slots, seen := make([]int, b.slots), map[int]bool{}
	for i := range slots {
		slots[i] = -1
	}
	last := len(text)
	if b.code[0] == 4 && b.code[1] == 0 { // It is anchored.
		last = 0
	}
	for at := 0; at <= last; at++ {
		if at == len(text) || utf8.RuneStart(text[at]) {
			if _, ok := m.run(thread{0, at, slots}, seen); ok {
				return true
			}
		}
	}
	return false
}

// @helper matching
type matching struct {
	backtracker
	text  string
	steps int
}

// @helper thread
type thread struct {
	pc, at int
	slots  []int
}

// @method run
func (m *matching) run(h thread, seen map[int]bool) ([]int, bool) {
	var stack []thread
	for {
		if m.steps--; m.steps < 0 {
			panic(outOfSteps{})
		}
		op, a, b, ok := m.code[3*h.pc], m.code[3*h.pc+1], m.code[3*h.pc+2], true
		h.pc++
		switch op {
		case 0: // match
			return h.slots, true
		case 1: // character
			h.at, ok = m.take(a, b, h.at)
		case 2: // split
			state := h.pc*(len(m.text)+1) + h.at
			if ok = !seen[state]; ok {
				stack = append(stack, thread{b, h.at, h.slots})
			}
			if m.slots == 0 {
				seen[state] = true
			}
			h.pc = a
		case 3: // jump
			h.pc = a
		case 4: // edge
			edge := m.isWord(h.at-1) != m.isWord(h.at)
			ok = [...]bool{h.at == 0, h.at == len(m.text), edge, !edge}[a]
		case 5: // lookaround
			slots, found := m.run(h, map[int]bool{})
			if ok, h.pc = found == (a == 0), b; found {
				h.slots = slots
			}
		case 6: // save or unset
			h.slots = slices.Clone(h.slots)
			if h.slots[a] = h.at; b == 0 {
				h.slots[a] = -1
			}
		case 7: // backreference
			same := ""
			if h.slots[a] >= 0 && h.slots[a+1] >= 0 {
				same = m.text[h.slots[a]:h.slots[a+1]]
			}
			ok = b > 0 && strings.HasPrefix(m.text[h.at:], same) || b < 0 && strings.HasSuffix(m.text[:h.at], same)
			h.at += b * len(same)
			m.steps -= utf8.RuneCountInString(same)
		case 9: // run
			set, way := m.code[3*h.pc+1], m.code[3*h.pc+2]
			for h.pc++; a > 0; a, m.steps = a-1, m.steps-1 {
				next, took := m.take(set, way, h.at)
				if !took {
					break
				}
				if b == 1 {
					stack = append(stack, h)
				}
				h.at = next
			}
			ok = b == 1 || a == 0
		default: // moved on
			ok = h.slots[a] != h.at
		}
		if !ok {
			if len(stack) == 0 {
				return nil, false
			}
			h, stack = stack[len(stack)-1], stack[:len(stack)-1]
		}
	}
}

// @method take
// take moves over the next character, or with way -1 the previous one, if it is in the set.
func (m *matching) take(set, way, at int) (int, bool) {
	r, size := utf8.DecodeRuneInString(m.text[at:])
	if way < 0 {
		r, size = utf8.DecodeLastRuneInString(m.text[:at])
	}
	ends := m.sets[set]
	return at + way*size, size > 0 && sort.Search(len(ends), func(i int) bool { return ends[i] > r })%2 == 1
}

// @method isWord
func (m *matching) isWord(at int) bool {
	if at < 0 || at >= len(m.text) {
		return false
	}
	c := m.text[at]
	return c == '_' || c-'0' <= 9 || (c|' ')-'a' < 26
}

// @helper counting
// counting matches a pattern whose counts are too large for regexp. It follows every path at once,
// so its time is linear.
func counting(code []int, sets [][]rune) func(string) bool {
	return func(text string) bool {
		m := matching{backtracker{code, sets, 0}, text, 0}
		seen, runs := make([]int, len(code)/3), map[int][]int{}
		var stack, moved []int
		for at, step := 0, 1; ; step++ {
			stack, moved = append(append(stack, 0), moved...), moved[:0]
			for len(stack) > 0 {
				pc := stack[len(stack)-1]
				if stack = stack[:len(stack)-1]; seen[pc] == step {
					continue
				}
				seen[pc] = step
				switch op, a, b := code[3*pc], code[3*pc+1], code[3*pc+2]; op {
				case 0: // match
					return true
				case 1: // character
					if _, ok := m.take(a, 1, at); ok {
						moved = append(moved, pc+1)
					}
				case 2: // split
					stack = append(stack, a, b)
				case 3: // jump
					stack = append(stack, a)
				case 4: // edge
					if edge := m.isWord(at-1) != m.isWord(at); [...]bool{at == 0, at == len(text), edge, !edge}[a] {
						stack = append(stack, pc+1)
					}
				default: // run
					if b == 1 || a == 0 {
						stack = append(stack, pc+2)
					}
					if a > 0 && b == 1 { // Only the latest start matters.
						runs[pc] = append(runs[pc][:0], step)
					} else if a > 0 {
						runs[pc] = append(runs[pc], step)
					}
				}
			}
			if at == len(text) {
				return false
			}
			for pc, starts := range runs {
				_, ok := m.take(code[3*pc+4], 1, at)
				full := step+1-starts[0] == code[3*pc+1]
				if ok && (full || code[3*pc+2] == 1) {
					moved = append(moved, pc+2)
				}
				if !ok || full && len(starts) == 1 {
					delete(runs, pc)
				} else if full {
					runs[pc] = starts[1:]
				}
			}
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
	}
}
