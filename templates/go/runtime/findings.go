package runtime

import (
	"sort"
	"strconv"
	"strings"
)

// @helper maxPathBytes
const maxPathBytes = 1 << 20

// @helper finding
// A finding is a violation whose place is still an index on the tape.
type finding struct {
	at                   int
	keyword, message, id string
	causes               *[]Violation // with paths that start here
}

// @helper findings
// findings holds the errors of one refusal. It is full once it has more than can be reported.
type findings struct {
	found  []finding
	known  map[finding]bool
	total  int // with their causes
	isFull bool
}

// @helper countWithCauses
func countWithCauses(faults []Violation) int {
	total := len(faults)
	for _, fault := range faults {
		total += countWithCauses(fault.Causes())
	}
	return total
}

// @method addFinding
// addFinding returns whether it is time to stop.
func (f *findings) addFinding(t *tape, fault finding, causes []Violation) bool {
	if f.isFull || f.known[fault] {
		return f.isFull
	}
	if f.known == nil {
		f.known = map[finding]bool{}
	}
	f.known[fault] = true
	fault.causes = &causes
	f.found = append(f.found, fault)
	f.total += 1 + countWithCauses(causes)
	f.isFull = f.total > max(t.maxErrors, 1)
	return f.isFull
}

// @helper allowance
// An allowance counts the errors of a refusal against its bounds. The first is kept whatever its size.
type allowance struct {
	maxErrors, taken, pathBytes int
	isSpent                     bool
}

// @method fitted
// fitted returns as many of the faults as fit, with start before each path.
func (a *allowance) fitted(start []byte, faults []Violation) (kept []Violation) {
	for _, fault := range faults {
		a.taken++
		a.pathBytes += len(start) + len(fault.Path)
		if a.isSpent = a.taken > 1 && (a.taken > a.maxErrors || a.pathBytes > maxPathBytes); a.isSpent {
			break
		}
		causes := a.fitted(start, fault.Causes())
		fault.Path, fault.causes = string(start)+fault.Path, nil
		if causes != nil {
			fault.causes = &causes
		}
		kept = append(kept, fault)
	}
	return kept
}

// @helper pointerEscapes
var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// @method place
// place gives each finding its path from root, in one walk.
func (t *tape) place(root int, f *findings) *ValidationError {
	found, room := f.found, allowance{maxErrors: t.maxErrors}
	sort.SliceStable(found, func(i, j int) bool { return found[i].at < found[j].at })
	var placed []Violation
	var path []byte
	var visit func(v int)
	visit = func(v int) {
		for ; len(found) > 0 && found[0].at == v; found = found[1:] {
			fault := Violation{"", found[0].keyword, found[0].message, found[0].id, found[0].causes}
			placed = append(placed, room.fitted(path, []Violation{fault})...)
		}
		size := len(path)
		for x, i := v+1, 0; x < t.end(v) && len(found) > 0 && !room.isSpent; x, i = t.end(x), i+1 {
			if t.is(v, kindObject) {
				x++
			}
			if found[0].at >= t.end(x) {
				continue
			}
			if path = append(path[:size], '/'); t.is(v, kindObject) {
				path = append(path, pointerEscapes.Replace(t.text(x-1))...)
			} else {
				path = strconv.AppendInt(path, int64(i), 10)
			}
			visit(x)
		}
	}
	visit(root)
	sortViolations(placed)
	return &ValidationError{placed, f.isFull || room.isSpent}
}
