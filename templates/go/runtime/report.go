package runtime

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// @helper check
// A check returns at its first fault when r is nil. Otherwise it records its faults in r.
type check func(t *tape, v int, r *report) bool

// @helper report
// A report gathers errors. Each method returns whether the check should stop there.
// It should if the report is nil, or full.
type report struct {
	findings
	t     *tape
	depth int // how many unions within each other may yet be explained
	seen  map[[2]int]bool
}

// @method stop
func (r *report) stop(v int, keyword, message string) bool {
	return r == nil || r.explain(v, keyword, message)
}

// @helper quoteKey
func quoteKey(key string) string {
	return strconv.Quote(clipped(key, 100))
}

// @method missing
func (r *report) missing(v int, keyword string, keys ...string) bool {
	if r == nil {
		return true
	}
	var absent []string
	for _, key := range keys {
		if !r.t.has(v, key) {
			absent = append(absent, quoteKey(key))
		}
	}
	return r.stop(v, keyword, "must have "+strings.Join(absent, ", "))
}

// @method unexpected
func (r *report) unexpected(v int, keyword string, k int) bool {
	return r == nil || r.stop(v, keyword, "must not have "+quoteKey(r.t.text(k)))
}

// @helper attempt
type attempt struct {
	name  string
	check check
	v     int
}

// @method faults
// faults has paths that start at the attempt's value.
func (r *report) faults(a attempt, depth int) *ValidationError {
	inner := &report{t: r.t, depth: depth}
	a.check(r.t, a.v, inner)
	return r.t.place(a.v, &inner.findings)
}

// @helper distance
// distance puts the wrong kind of value, then the wrong constant, further off than any detail.
func distance(faults []Violation) (total float64) {
	for _, fault := range faults {
		isListed := fault.Keyword == "const" || fault.Keyword == "enum"
		switch steps := strings.Count(fault.Path, "/"); {
		case steps == 0 && fault.causes != nil:
			total += distance(*fault.causes)
		case steps == 0 && (fault.Keyword == "type" || fault.Keyword == "false"):
			total += 1e12
		case steps == 0 && isListed:
			total += 1e8
		case steps == 1 && isListed:
			total += 1e4
		default:
			total++
		}
	}
	return total
}

// @method nearest
// nearest finds the attempt that came closest: the end of a message, and its faults.
func (r *report) nearest(attempts []attempt) (why string, miss *ValidationError) {
	if r.depth == 0 || len(attempts) == 0 {
		return "", &ValidationError{}
	}
	// Only the winner is explained in depth, or the work would double at each level.
	depth, best := r.depth-1, attempts[0]
	if len(attempts) > 1 {
		depth = min(depth, 1)
	}
	for _, a := range attempts {
		if own := r.faults(a, depth); miss == nil || distance(own.Errors) < distance(miss.Errors) {
			best, miss = a, own
		}
	}
	if depth < r.depth-1 && slices.ContainsFunc(miss.Errors, func(v Violation) bool { return v.causes != nil }) {
		miss = r.faults(best, r.depth-1)
	}
	first := miss.Errors[0]
	return "; " + strings.TrimSpace(strings.TrimSpace(best.name+" "+clipped(first.Path, 200))+" "+first.Message), miss
}

// @method explain
func (r *report) explain(v int, keyword, message string, causes ...Violation) bool {
	return r.addFinding(r.t, finding{at: v, keyword: keyword, message: message}, causes)
}

// @method explainNearest
func (r *report) explainNearest(v int, keyword, message string, attempts []attempt) bool {
	why, miss := r.nearest(attempts)
	r.isFull = r.explain(v, keyword, message+why, miss.Errors...) || miss.Truncated
	return r.isFull
}

// @method noOption
// noOption is for a union that is only a list of types and values.
func (r *report) noOption(v int, keyword, cause, message string) bool {
	return r == nil || r.explain(v, keyword, message, Violation{Keyword: cause, Message: message})
}

// @method noMatch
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
	return r.explainNearest(v, keyword, "matches no option", attempts)
}

// @method noFittingMatch
// noFittingMatch judges a choice by the options with the fewest misfits. One with any cannot pass.
func (r *report) noFittingMatch(v int, keyword string, misfits []int, options ...check) bool {
	fewest := slices.Min(misfits)
	var passed []string
	var attempts []attempt
	for i, option := range options {
		if misfits[i] != fewest {
			continue
		}
		number := strconv.Itoa(i + 1)
		if fewest == 0 && option(r.t, v, nil) {
			passed = append(passed, number)
		}
		attempts = append(attempts, attempt{"nearest is option " + number + ":", option, v})
	}
	if len(passed) == 0 {
		return r.explainNearest(v, keyword, "matches no option", attempts)
	}
	return keyword == "oneOf" && len(passed) > 1 &&
		r.stop(v, keyword, "must match one option, not "+strings.Join(passed, " and "))
}

// @method noTaggedMatch
// noTaggedMatch explains the options that the value's tag selects, which have all failed.
func (r *report) noTaggedMatch(v int, keyword string, options ...check) bool {
	if r == nil {
		return true
	}
	var attempts []attempt
	for _, option := range options {
		attempts = append(attempts, attempt{"", option, v})
	}
	return r.explainNearest(v, keyword, "breaks the option for its tag", attempts)
}

// @method unknownTag
func (r *report) unknownTag(v int, keyword, key, message string, options ...check) bool {
	if r == nil || !r.t.is(v, kindObject) || !r.t.has(v, key) {
		return r.noMatch(v, keyword, options...)
	}
	cause := Violation{Path: "/" + pointerEscapes.Replace(key), Keyword: "enum", Message: message}
	return r.explain(v, keyword, "matches no option; "+quoteKey(key)+" "+message, cause)
}

// @method noneContained
func (r *report) noneContained(v int, wanted check) bool {
	if r == nil {
		return true
	}
	var attempts []attempt
	for x := v + 1; x < r.t.end(v) && len(attempts) < 100; x = r.t.end(x) {
		attempts = append(attempts, attempt{fmt.Sprintf("nearest is item %d:", len(attempts)), wanted, x})
	}
	why, _ := r.nearest(attempts)
	return r.stop(v, "contains", "must have a matching item"+why)
}

// @method badName
func (r *report) badName(v, k int, wanted check) bool {
	if r == nil {
		return true
	}
	why, _ := r.nearest([]attempt{{"a name", wanted, k}})
	return r.stop(v, "propertyNames", "must not have "+quoteKey(r.t.text(k))+why)
}

// @helper remember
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
