package runtime

import (
	"math/big"
	"strconv"
	"strings"
	"time"
)

// @helper moment
// moment holds a timestamp to the years 1 to 9999. All are in UTC, so == compares them.
func moment(at time.Time) (time.Time, error) {
	if at.Year() < 1 || at.Year() > 9999 {
		return at, errCode("overflow")
	}
	return at, nil
}

// @helper leadingDigits
func leadingDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}

// @helper hasLayout
// hasLayout reports whether text is the layout, with any digit for each 0 and letters in any case.
func hasLayout(text, layout string) bool {
	if len(text) != len(layout) {
		return false
	}
	for i := 0; i < len(text); i++ {
		if want := layout[i]; want == '0' && text[i]-'0' > 9 || want != '0' && text[i] != want && (want < 'A' || text[i] != want|' ') {
			return false
		}
	}
	return true
}

// @helper timestamp
// timestamp reads RFC 3339. time.Parse is laxer, and knows no leap second.
func timestamp(text string) (time.Time, error) {
	bad := &EvaluationError{"parse", "this is no timestamp"}
	if len(text) < 20 || !hasLayout(text[:19], "0000-00-00T00:00:00") {
		return time.Time{}, bad
	}
	number := func(digits string) int {
		value, _ := strconv.Atoi(digits)
		return value
	}
	fraction, zone, offset := "", text[19:], 0
	if digits, rest := leadingDigits(zone[1:]); zone[0] == '.' && digits != "" {
		fraction, zone = digits[:min(len(digits), 9)], rest
	}
	if (hasLayout(zone, "+00:00") || hasLayout(zone, "-00:00")) && zone[1:3] < "24" && zone[4:] < "60" {
		offset = number(zone[:3])*60 + number(zone[:1]+zone[4:])
	} else if !hasLayout(zone, "Z") {
		return time.Time{}, bad
	}
	day, err := time.Parse(time.DateOnly, text[:10])
	hour, minute, second := number(text[11:13]), number(text[14:16]), number(text[17:19])
	if err != nil || hour > 23 || minute > 59 || second > 60 {
		return time.Time{}, bad
	}
	if second == 60 {
		fraction = ""
	}
	seconds := (hour*60+minute-offset)*60 + second
	return moment(time.Unix(day.Unix()+int64(seconds), int64(number((fraction + "000000000")[:9]))).UTC())
}

// @helper duration
// duration gives nanoseconds. time.ParseDuration rounds fractions in its own way.
func duration(text string) (int64, error) {
	rest, total := text, new(big.Int)
	if rest != "" && (rest[0] == '-' || rest[0] == '+') {
		rest = rest[1:]
	}
	if rest == "0" {
		return 0, nil
	}
	for more := true; more; more = rest != "" {
		whole, fraction := "", ""
		if whole, rest = leadingDigits(rest); strings.HasPrefix(rest, ".") {
			fraction, rest = leadingDigits(rest[1:])
		}
		after := strings.TrimLeft(rest, "hmnsu")
		unit, err := time.ParseDuration("1" + rest[:len(rest)-len(after)])
		if rest = after; err != nil || whole+fraction == "" {
			return 0, &EvaluationError{"parse", "this is no duration"}
		}
		whole = strings.TrimLeft(whole, "0")
		digits := "0" + whole[:min(len(whole), 20)] + (fraction + strings.Repeat("0", 18))[:18]
		part, _ := new(big.Int).SetString(digits, 10)
		total.Add(total, part.Quo(part.Mul(part, big.NewInt(int64(unit))), big.NewInt(1e18)))
	}
	if text[0] == '-' {
		total.Neg(total)
	}
	return unlessOverflow(total.Int64(), total.IsInt64())
}

// @helper later
func later(at time.Time, span int64) (time.Time, error) {
	return moment(at.Add(time.Duration(span)))
}

// @helper addedTo
func addedTo(span int64, at time.Time) (time.Time, error) {
	return later(at, span)
}

// @helper earlier
// earlier goes in halves, since the least duration has no negative.
func earlier(at time.Time, span int64) (time.Time, error) {
	return later(at.Add(time.Duration(-(span / 2))), span/2-span)
}

// @helper between
func between(a, b time.Time) (int64, error) {
	span := a.Sub(b)
	return unlessOverflow(int64(span), b.Add(span).Equal(a))
}

// @helper firstMoment
// firstMoment gives the earliest, or with way -1 the latest.
func firstMoment(moments []time.Time, way int) (time.Time, error) {
	best, err := itemAt(moments, 0)
	for _, at := range moments {
		if way*at.Compare(best) < 0 {
			best = at
		}
	}
	return best, err
}
