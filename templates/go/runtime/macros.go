package runtime

import "slices"

// @helper forAll
func forAll[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// @helper existsOne
func existsOne[T any](items []T, test func(T) bool) bool {
	return len(filter(items, test)) == 1
}

// @helper filter
func filter[T any](items []T, test func(T) bool) []T {
	return mapWhere(items, test, func(item T) T { return item })
}

// @helper mapAll
func mapAll[T, U any](items []T, change func(T) U) []U {
	return mapWhere(items, func(T) bool { return true }, change)
}

// @helper mapWhere
func mapWhere[T, U any](items []T, test func(T) bool, change func(T) U) []U {
	changed := make([]U, 0, len(items))
	for _, item := range items {
		if test(item) {
			changed = append(changed, change(item))
		}
	}
	return changed
}

// @helper settledBy
// settledBy lets one item that gives the verdict outweigh any error.
func settledBy[T any](verdict bool, items []T, test func(T) (bool, error)) (bool, error) {
	var first error
	for _, item := range items {
		outcome, err := test(item)
		if err == nil && outcome == verdict {
			return verdict, nil
		}
		if first == nil {
			first = err
		}
	}
	return !verdict, first
}

// @helper tryAll
func tryAll[T any](items []T, test func(T) (bool, error)) (bool, error) {
	return settledBy(false, items, test)
}

// @helper tryAny
func tryAny[T any](items []T, test func(T) (bool, error)) (bool, error) {
	return settledBy(true, items, test)
}

// @helper both
func both(tests ...func() (bool, error)) (bool, error) {
	return tryAll(tests, func(test func() (bool, error)) (bool, error) { return test() })
}

// @helper either
func either(tests ...func() (bool, error)) (bool, error) {
	return tryAny(tests, func(test func() (bool, error)) (bool, error) { return test() })
}

// @helper tryExistsOne
func tryExistsOne[T any](items []T, test func(T) (bool, error)) (bool, error) {
	kept, err := tryFilter(items, test)
	return len(kept) == 1, err
}

// @helper tryFilter
func tryFilter[T any](items []T, test func(T) (bool, error)) ([]T, error) {
	return tryMapWhere(items, test, func(item T) (T, error) { return item, nil })
}

// @helper tryMapAll
func tryMapAll[T, U any](items []T, change func(T) (U, error)) ([]U, error) {
	return tryMapWhere(items, func(T) (bool, error) { return true, nil }, change)
}

// @helper tryMapWhere
func tryMapWhere[T, U any](items []T, test func(T) (bool, error), change func(T) (U, error)) ([]U, error) {
	changed := make([]U, 0, len(items))
	for _, item := range items {
		keeps, err := test(item)
		if err == nil && keeps {
			var result U
			result, err = change(item)
			changed = append(changed, result)
		}
		if err != nil {
			return nil, err
		}
	}
	return changed, nil
}
