package runtime

import (
	"math"
	"slices"
	"strconv"
)

// @helper unlessTooLong
// unlessTooLong keeps a rule's products from growing without end.
func unlessTooLong(result Decimal) (Decimal, error) {
	if result.isTooLong() {
		return Decimal{}, errCode("overflow")
	}
	return result, nil
}

// @helper sumOfDecimals
// sumOfDecimals first adds the items of each exponent, so that it scales once for each exponent.
func sumOfDecimals(items []Decimal) (Decimal, error) {
	subtotals := map[int]Decimal{}
	var exponents []int
	for _, item := range items {
		subtotal, found := subtotals[item.exponent]
		if !found {
			subtotal, exponents = NewDecimal(0, item.exponent), append(exponents, item.exponent)
		}
		subtotals[item.exponent] = subtotal.Add(item)
	}
	if len(items) == 0 {
		return Decimal{}, nil
	}
	slices.Sort(exponents)
	slices.Reverse(exponents)
	total := subtotals[exponents[0]]
	for _, exponent := range exponents[1:] {
		total = total.Add(subtotals[exponent])
	}
	return unlessTooLong(total)
}

// @helper leastDecimal
func leastDecimal(items []Decimal) (Decimal, error) {
	if len(items) == 0 {
		return Decimal{}, errCode("index")
	}
	return slices.MinFunc(items, Decimal.Cmp), nil
}

// @helper greatestDecimal
func greatestDecimal(items []Decimal) (Decimal, error) {
	if len(items) == 0 {
		return Decimal{}, errCode("index")
	}
	return slices.MaxFunc(items, Decimal.Cmp), nil
}

// @helper decimalOfDouble
func decimalOfDouble(value float64) (Decimal, error) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Decimal{}, &EvaluationError{"output", "a number that is not finite for a decimal"}
	}
	return asDecimal(string(appendDouble(nil, value))), nil
}

// @helper truncateDecimal
func truncateDecimal(value Decimal) (int64, error) {
	whole, err := strconv.ParseInt(wholePart(value.String()), 10, 64)
	return unlessOverflow(whole, err == nil)
}

// @helper decimalKey
// decimalKey is the same for equal values, and for no others.
func decimalKey(value Decimal) string {
	return string(appendExact(nil, exactOf(value.String())))
}
