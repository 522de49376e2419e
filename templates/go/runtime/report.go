package runtime

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
)

// A check returns at its first fault when r is nil. Otherwise it records every fault in r.
type check func(t *tape, v int, r *report) bool

// A report gathers errors. On a nil report, each method says at once that the check has failed.
type report struct {
	t     *tape
	found []finding
	depth int // how many explanations of a near miss this one is inside
	seen  map[[2]int]bool
}

func (r *report) stop(v int, keyword, message string) bool {
	if r == nil {
		return true
	}
	r.found = append(r.found, finding{at: v, keyword: keyword, message: message})
	return false
}

func (r *report) missing(v int, keyword string, keys ...string) bool {
	if r == nil {
		return true
	}
	var absent []string
	for _, key := range keys {
		if !r.t.has(v, key) {
			absent = append(absent, strconv.Quote(key))
		}
	}
	return r.stop(v, keyword, "must have "+strings.Join(absent, ", "))
}

func (r *report) unexpected(v int, keyword string, k int) bool {
	return r == nil || r.stop(v, keyword, "must not have "+strconv.Quote(r.t.text(k)))
}

type attempt struct {
	name  string
	check check
	v     int
}

// nearest is the fault of the attempt that came closest, as the end of a message.
func (r *report) nearest(attempts []attempt) string {
	best, shortest := "", 0
	for _, a := range attempts {
		if r.depth >= 2 {
			break
		}
		inner := &report{t: r.t, depth: r.depth + 1}
		a.check(r.t, a.v, inner)
		faults, distance := r.t.place(a.v, inner.found), 0
		for _, fault := range faults {
			// The wrong kind of value, or the wrong tag, is further off than any detail.
			switch {
			case fault.Path == "" && (fault.Keyword == "type" || fault.Keyword == "false"):
				distance += 10000
			case (fault.Keyword == "const" || fault.Keyword == "enum") && strings.Count(fault.Path, "/") < 2:
				distance += 100
			default:
				distance++
			}
		}
		if distance > 0 && (best == "" || distance < shortest) {
			best, shortest = "; "+strings.TrimSpace(a.name+" "+faults[0].Path)+" "+faults[0].Message, distance
		}
	}
	return best
}

func (r *report) noMatch(v int, keyword string, options ...check) bool {
	if r == nil {
		return true
	}
	var passed []string
	var attempts []attempt
	for i, option := range options {
		if option(r.t, v, nil) {
			passed = append(passed, strconv.Itoa(i+1))
		}
		attempts = append(attempts, attempt{fmt.Sprintf("nearest is option %d:", i+1), option, v})
	}
	if len(passed) > 0 {
		return r.stop(v, keyword, "must match one option, not "+strings.Join(passed, " and "))
	}
	return r.stop(v, keyword, "matches no option"+r.nearest(attempts))
}

func (r *report) noneContained(v int, wanted check) bool {
	if r == nil {
		return true
	}
	var attempts []attempt
	for x := v + 1; x < r.t.end(v) && len(attempts) < 100; x = r.t.end(x) {
		attempts = append(attempts, attempt{fmt.Sprintf("nearest is item %d:", len(attempts)), wanted, x})
	}
	return r.stop(v, "contains", "must have a matching item"+r.nearest(attempts))
}

func (r *report) badName(v, k int, wanted check) bool {
	if r == nil {
		return true
	}
	why := r.nearest([]attempt{{"a name", wanted, k}})
	return r.stop(v, "propertyNames", "must not have "+strconv.Quote(r.t.text(k))+why)
}

// remember runs a check once for each value, however many routes lead to it.
func remember(t *tape, v int, r *report, id int, once check) bool {
	if r != nil {
		if r.seen == nil {
			r.seen = map[[2]int]bool{}
		}
		again := r.seen[[2]int{id, v}]
		r.seen[[2]int{id, v}] = true
		return again || once(t, v, r)
	}
	for len(t.memory) <= id/32 {
		t.memory = append(t.memory, make([]uint64, len(t.tokens)))
	}
	word, known := &t.memory[id/32][v], uint64(1)<<(id%32*2)
	if *word&known == 0 {
		if once(t, v, nil) {
			*word |= known << 1
		}
		*word |= known
	}
	return *word&(known<<1) != 0
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// place gives each finding its path from root, in one walk.
func (t *tape) place(root int, found []finding) []Violation {
	sort.SliceStable(found, func(i, j int) bool { return found[i].at < found[j].at })
	placed := make([]Violation, 0, len(found))
	var visit func(v int, path string)
	visit = func(v int, path string) {
		for ; len(found) > 0 && found[0].at == v; found = found[1:] {
			placed = append(placed, Violation{path, found[0].keyword, found[0].message, found[0].id})
		}
		for x, i := v+1, 0; x < t.end(v) && len(found) > 0; x, i = t.end(x), i+1 {
			if t.is(v, kindObject) {
				if x++; found[0].at < t.end(x) {
					visit(x, path+"/"+pointerEscapes.Replace(t.text(x-1)))
				}
			} else if found[0].at < t.end(x) {
				visit(x, path+"/"+strconv.Itoa(i))
			}
		}
	}
	visit(root, "")
	return sortViolations(placed)
}
