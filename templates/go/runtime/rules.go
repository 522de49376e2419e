package runtime

import (
	"math"
	"slices"
	"unicode/utf8"
)

// @helper EvaluationError
// EvaluationError means that a rule has no value for an input. That is never a verdict.
type EvaluationError struct {
	// Code is absent, null, index, division, overflow, parse or output.
	Code   string
	Detail string
}

// @helper EvaluationError
func (e *EvaluationError) Error() string {
	if e.Detail == "" {
		return e.Code
	}
	return e.Code + ": " + e.Detail
}

// @helper errCode
func errCode(code string) error {
	return &EvaluationError{Code: code}
}

// @helper errAbsent
func errAbsent(key string) error {
	return &EvaluationError{"absent", key}
}

// @helper hold
func hold(t *tape, v int, holds bool, id, message string) {
	if !holds {
		t.flaw(v, "x-invariants", message, id)
	}
}

// @helper tryHold
func tryHold[T any](t *tape, v int, rule func(T) (bool, error), model T, id, message string) {
	holds, err := rule(model)
	if err != nil {
		holds, message = false, message+" (could not evaluate: "+clipped(err.Error(), 200)+")"
	}
	hold(t, v, holds, id, message)
}

// @helper orElse
func orElse[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// @helper presentOr
func presentOr[T any](member Maybe[T], fallback T) T {
	if !member.Present {
		return fallback
	}
	return member.Value
}

// @helper listOr
func listOr[S ~[]E, E any](items, fallback S) S {
	if items == nil {
		return fallback
	}
	return items
}

// @helper mapOr
func mapOr[M ~map[string]E, E any](members, fallback M) M {
	if members == nil {
		return fallback
	}
	return members
}

// @helper after
func after[F, T any](first F, second T) T {
	return second
}

// @helper itemAt
func itemAt[T any](items []T, index int64) (item T, err error) {
	if index < 0 || index >= int64(len(items)) {
		return item, errCode("index")
	}
	return items[index], nil
}

// @helper lookup
func lookup[T any](members map[string]T, key string) (T, error) {
	member, found := members[key]
	if !found {
		return member, errAbsent(key)
	}
	return member, nil
}

// @helper hasKey
func hasKey[T any](key string, members map[string]T) bool {
	_, found := members[key]
	return found
}

// @helper sameOrNull
func sameOrNull[T comparable](a, b *T) bool {
	return a == nil && b == nil || a != nil && b != nil && *a == *b
}

// @helper isInOrNull
func isInOrNull[T comparable](value *T, items []*T) bool {
	return slices.ContainsFunc(items, func(item *T) bool { return sameOrNull(value, item) })
}

// @helper concat
func concat[T any](a, b []T) []T {
	return append(append(make([]T, 0, len(a)+len(b)), a...), b...)
}

// @helper textSize
func textSize(text string) int64 {
	return int64(utf8.RuneCountInString(text))
}

// @helper unlessOverflow
func unlessOverflow(result int64, fits bool) (int64, error) {
	if !fits {
		return 0, errCode("overflow")
	}
	return result, nil
}

// @helper plus
func plus(a, b int64) (int64, error) {
	return unlessOverflow(a+b, (a+b > a) == (b > 0))
}

// @helper minus
func minus(a, b int64) (int64, error) {
	return unlessOverflow(a-b, (a-b < a) == (b > 0))
}

// @helper times
func times(a, b int64) (int64, error) {
	return unlessOverflow(a*b, b == 0 || a*b/b == a && (a != math.MinInt64 || b != -1))
}

// @helper quotient
func quotient(a, b int64) (int64, error) {
	if b == 0 {
		return 0, errCode("division")
	}
	return unlessOverflow(a/b, a != math.MinInt64 || b != -1)
}

// @helper remainder
func remainder(a, b int64) (int64, error) {
	whole, err := quotient(a, b)
	return a - b*whole, err
}

// @helper magnitude
func magnitude(a int64) (int64, error) {
	return unlessOverflow(max(a, -a), a != math.MinInt64)
}

// @helper computed
// computed keeps the compiler from doing the arithmetic on a constant, with more precision.
func computed(value float64) float64 {
	return value
}

// @helper truncate
func truncate(value float64) (int64, error) {
	return unlessOverflow(int64(value), math.Abs(value) < 1<<63)
}

// @helper signed
func signed(value uint64) (int64, error) {
	return unlessOverflow(int64(value), value <= math.MaxInt64)
}

// @helper unsigned
func unsigned(value int64) (uint64, error) {
	if value < 0 {
		return 0, &EvaluationError{"output", "a negative value for a uint64"}
	}
	return uint64(value), nil
}

// @helper least
// least keeps the earlier of two values that do not compare, as CEL does and min does not.
func least[T int64 | float64 | string](best T, others ...T) T {
	for _, value := range others {
		if value < best {
			best = value
		}
	}
	return best
}

// @helper greatest
// greatest keeps the earlier of two values that do not compare, as CEL does and max does not.
func greatest[T int64 | float64 | string](best T, others ...T) T {
	for _, value := range others {
		if value > best {
			best = value
		}
	}
	return best
}

// @helper leastOf
func leastOf[T int64 | float64 | string](values []T) (T, error) {
	first, err := itemAt(values, 0)
	return least(first, values...), err
}

// @helper greatestOf
func greatestOf[T int64 | float64 | string](values []T) (T, error) {
	first, err := itemAt(values, 0)
	return greatest(first, values...), err
}

// @helper sumOfInts
func sumOfInts(items []int64) (total int64, err error) {
	for _, item := range items {
		if total, err = plus(total, item); err != nil {
			break
		}
	}
	return total, err
}

// @helper sumOfDoubles
func sumOfDoubles(items []float64) (total float64) {
	for _, item := range items {
		total += item
	}
	return total
}

// @helper isSorted
// isSorted lets a NaN stand anywhere, as CEL does and slices.IsSorted does not.
func isSorted[T int64 | float64 | string](items []T) bool {
	for i := 1; i < len(items); i++ {
		if items[i-1] > items[i] {
			return false
		}
	}
	return true
}

// @helper shiftCase
// shiftCase changes the ASCII letters of one case to the other. Each is given by its first letter.
func shiftCase(text string, from, to byte) string {
	letters := []byte(text)
	for i, letter := range letters {
		if letter-from < 26 {
			letters[i] = letter - from + to
		}
	}
	return string(letters)
}
