package runtime

import (
	"math"
	"slices"
	"unicode/utf8"
)

// EvaluationError means that a rule has no value for an input. That is never a verdict.
type EvaluationError struct {
	// Code is absent, null, index, division, overflow or output.
	Code   string
	Detail string
}

func (e *EvaluationError) Error() string {
	if e.Detail == "" {
		return e.Code
	}
	return e.Code + ": " + e.Detail
}

// Rules are plain expressions, so an error leaves them by a panic, which evaluate recovers.
func evaluate[T any](rule func() T) (value T, err *EvaluationError) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(*EvaluationError); err == nil {
				panic(cause)
			}
		}
	}()
	return rule(), nil
}

func insist(ok bool, code, detail string) {
	if !ok {
		panic(&EvaluationError{code, detail})
	}
}

func hold[T any](t *tape, v int, rule func(T) bool, model T, id, message string) {
	if holds, err := evaluate(func() bool { return rule(model) }); err != nil {
		t.flaw(v, "x-invariants", message+" (could not evaluate: "+err.Error()+")", id)
	} else if !holds {
		t.flaw(v, "x-invariants", message, id)
	}
}

func need[T any](value *T, key string) T {
	insist(value != nil, "absent", key)
	return *value
}

func orElse[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

func notNull[T any](value *T, code string) T {
	insist(value != nil, code, "")
	return *value
}

func ifList[S ~[]E, E any](items S) *S {
	return pick(items == nil, nil, &items)
}

func ifMap[M ~map[string]E, E any](members M) *M {
	return pick(members == nil, nil, &members)
}

func ifPresent[T any](member Maybe[T]) *T {
	return pick(member.Present, &member.Value, nil)
}

func pick[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

func after[F, T any](first F, second T) T {
	return second
}

func itemAt[T any](items []T, index int64) T {
	insist(index >= 0 && index < int64(len(items)), "index", "")
	return items[index]
}

func lookup[T any](members map[string]T, key string) T {
	insist(hasKey(key, members), "absent", key)
	return members[key]
}

func hasKey[T any](key string, members map[string]T) bool {
	_, found := members[key]
	return found
}

func isIn[T comparable](value T, items []T) bool {
	return slices.Contains(items, value)
}

func sameOrNull[T comparable](a, b *T) bool {
	return a == nil && b == nil || a != nil && b != nil && *a == *b
}

func isInOrNull[T comparable](value *T, items []*T) bool {
	return slices.ContainsFunc(items, func(item *T) bool { return sameOrNull(value, item) })
}

func concat[T any](a, b []T) []T {
	return append(append(make([]T, 0, len(a)+len(b)), a...), b...)
}

func textSize(text string) int64 {
	return int64(utf8.RuneCountInString(text))
}

// settledBy lets one item that gives the verdict outweigh any error.
func settledBy[T any](verdict bool, items []T, test func(T) bool) bool {
	var first *EvaluationError
	for _, item := range items {
		outcome, err := evaluate(func() bool { return test(item) })
		if err == nil && outcome == verdict {
			return verdict
		}
		if first == nil {
			first = err
		}
	}
	if first != nil {
		panic(first)
	}
	return !verdict
}

func forAll[T any](items []T, test func(T) bool) bool {
	return settledBy(false, items, test)
}

func exists[T any](items []T, test func(T) bool) bool {
	return settledBy(true, items, test)
}

func existsOne[T any](items []T, test func(T) bool) bool {
	return len(filter(items, test)) == 1
}

func both(tests ...func() bool) bool {
	return forAll(tests, func(test func() bool) bool { return test() })
}

func either(tests ...func() bool) bool {
	return exists(tests, func(test func() bool) bool { return test() })
}

func filter[T any](items []T, test func(T) bool) []T {
	return mapWhere(items, test, func(item T) T { return item })
}

func mapAll[T, U any](items []T, change func(T) U) []U {
	return mapWhere(items, func(T) bool { return true }, change)
}

func mapWhere[T, U any](items []T, test func(T) bool, change func(T) U) []U {
	changed := make([]U, 0, len(items))
	for _, item := range items {
		if test(item) {
			changed = append(changed, change(item))
		}
	}
	return changed
}

func plus(a, b int64) int64 {
	insist((a+b > a) == (b > 0), "overflow", "")
	return a + b
}

func minus(a, b int64) int64 {
	insist((a-b < a) == (b > 0), "overflow", "")
	return a - b
}

func times(a, b int64) int64 {
	insist(b == 0 || quotient(a*b, b) == a, "overflow", "")
	return a * b
}

func quotient(a, b int64) int64 {
	insist(b != 0, "division", "")
	insist(a != math.MinInt64 || b != -1, "overflow", "")
	return a / b
}

func remainder(a, b int64) int64 {
	return a - b*quotient(a, b)
}

func magnitude(a int64) int64 {
	return max(a, minus(0, a))
}

// computed keeps the compiler from doing the arithmetic on a constant, with more precision.
func computed(value float64) float64 {
	return value
}

func truncate(value float64) int64 {
	insist(math.Abs(value) < 1<<63, "overflow", "")
	return int64(value)
}

func signed(value uint64) int64 {
	insist(value <= math.MaxInt64, "overflow", "")
	return int64(value)
}

func unsigned(value int64) uint64 {
	insist(value >= 0, "output", "a negative value for a uint64")
	return uint64(value)
}

// least and greatest keep the earlier of two values that do not compare, as CEL does.
func least[T int64 | float64](values ...T) T {
	best := itemAt(values, 0)
	for _, value := range values {
		best = pick(value < best, value, best)
	}
	return best
}

func greatest[T int64 | float64](values ...T) T {
	best := itemAt(values, 0)
	for _, value := range values {
		best = pick(value > best, value, best)
	}
	return best
}
