package runtime

import (
	"encoding/base64"
	"fmt"
	"strings"
	"time"
)

// @helper DateTime
// DateTime is an RFC 3339 timestamp. Until its Time is changed, a decoded one is written as the
// text that it came from. Make one with DateTime{Time: t}.
type DateTime struct {
	time.Time
	text   string
	parsed time.Time
}

// @helper dateTimeOf
// dateTimeOf holds a leap second as the instant before it.
func dateTimeOf(text string) (DateTime, error) {
	nearest := strings.ToUpper(text)
	if len(nearest) > 19 && nearest[17:19] == "60" {
		nearest = nearest[:17] + "59.999999999" + strings.TrimLeft(nearest[19:], ".0123456789")
	}
	parsed, err := time.Parse(time.RFC3339, nearest)
	if text == "" {
		text = " " // Which is no timestamp either, and is not taken for a value built in code.
	}
	return DateTime{parsed, text, parsed}, err
}

// @helper asDateTime
func asDateTime(text string) DateTime {
	value, _ := dateTimeOf(text)
	return value
}

// @helper DateTime
// String returns the text that is written.
func (d DateTime) String() string {
	if d.text != "" && d.Time == d.parsed {
		return d.text
	}
	if _, offset := d.Zone(); offset%60 != 0 { // RFC 3339 has no such offset.
		return d.UTC().Format(time.RFC3339Nano)
	}
	return d.Format(time.RFC3339Nano)
}

// @helper DateTime
// MarshalText implements encoding.TextMarshaler.
func (d DateTime) MarshalText() ([]byte, error) {
	return []byte(d.String()), nil
}

// @helper DateTime
// AppendText implements encoding.TextAppender.
func (d DateTime) AppendText(to []byte) ([]byte, error) {
	return append(to, d.String()...), nil
}

// @helper DateTime
// MarshalJSON implements json.Marshaler.
func (d DateTime) MarshalJSON() ([]byte, error) {
	return encodeWith(&d, writeDateTime)
}

// @helper DateTime
// UnmarshalText implements encoding.TextUnmarshaler.
func (d *DateTime) UnmarshalText(text []byte) error {
	value, err := dateTimeOf(string(text))
	if err != nil || !isStrictDateTime(string(text), value.Time) {
		return refusal("format", "must be a valid date-time")
	}
	*d = value
	return nil
}

// @helper isStrictDateTime
// isStrictDateTime refuses what package time admits and RFC 3339 does not: an hour of one digit,
// a comma or a bare point, an offset past 23:59, and a second 60 that is not at 23:59 UTC.
func isStrictDateTime(text string, parsed time.Time) bool {
	if len(text) < 20 || !hasLayout(text[:19], "0000-00-00T00:00:00") {
		return false
	}
	zone := text[19:]
	if digits, rest := leadingDigits(zone[1:]); zone[0] == '.' && digits != "" {
		zone = rest
	}
	isOffset := (hasLayout(zone, "+00:00") || hasLayout(zone, "-00:00")) && zone[1:3] < "24" && zone[4:] < "60"
	hour, minute, _ := parsed.UTC().Clock()
	return (hasLayout(zone, "Z") || isOffset) && (text[17:19] != "60" || hour == 23 && minute == 59)
}

// @helper DateTime
// UnmarshalJSON implements json.Unmarshaler.
func (d *DateTime) UnmarshalJSON(data []byte) error {
	return unmarshalString(data, d.UnmarshalText)
}

// @helper readDateTime
func readDateTime(t *tape, v int) DateTime {
	return asDateTime(t.text(v))
}

// @helper writeDateTime
func writeDateTime(w *writer, m *DateTime) {
	text := m.String()
	writeString(w, &text)
}

// @helper Date
// Date is a day of the calendar, in no time zone.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// @helper Date
// In returns the start of the day at a location.
func (d Date) In(location *time.Location) time.Time {
	return time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, location)
}

// @helper Date
// String returns the text that is written, such as 2026-03-01.
func (d Date) String() string {
	return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day)
}

// @helper Date
// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) {
	return []byte(d.String()), nil
}

// @helper Date
// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) error {
	parsed, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return refusal("format", "must be a valid date")
	}
	d.Year, d.Month, d.Day = parsed.Date()
	return nil
}

// @helper Date
// UnmarshalJSON implements json.Unmarshaler.
func (d *Date) UnmarshalJSON(data []byte) error {
	return unmarshalString(data, d.UnmarshalText)
}

// @helper asDate
// asDate gives the zero Date, which no check accepts, for text that is no date.
func asDate(text string) (day Date) {
	_ = day.UnmarshalText([]byte(text))
	return day
}

// @helper readDate
func readDate(t *tape, v int) Date {
	return asDate(t.text(v))
}

// @helper writeDate
func writeDate(w *writer, m *Date) {
	text := m.String()
	writeString(w, &text)
}

// @helper UUID
// UUID is a UUID in its hyphenated form. It keeps the letter case that it was read with.
type UUID string

// @helper UUID
// UnmarshalText implements encoding.TextUnmarshaler.
func (u *UUID) UnmarshalText(text []byte) error {
	asDigit := func(c rune) rune {
		if strings.ContainsRune("abcdefABCDEF", c) {
			return '0'
		}
		return c
	}
	if !hasLayout(strings.Map(asDigit, string(text)), "00000000-0000-0000-0000-000000000000") {
		return refusal("format", "must be a valid uuid")
	}
	*u = UUID(text)
	return nil
}

// @helper UUID
// UnmarshalJSON implements json.Unmarshaler.
func (u *UUID) UnmarshalJSON(data []byte) error {
	return unmarshalString(data, u.UnmarshalText)
}

// @helper readUUID
func readUUID(t *tape, v int) UUID {
	return UUID(t.text(v))
}

// @helper writeUUID
func writeUUID(w *writer, m *UUID) {
	writeString(w, (*string)(m))
}

// @helper readBytes
// readBytes never gives nil, which stands for a member that is absent or null.
func readBytes(t *tape, v int) []byte {
	data, _ := base64.StdEncoding.DecodeString(t.text(v))
	return data
}

// @helper writeBytes
func writeBytes(w *writer, m *[]byte) {
	w.buf = append(base64.StdEncoding.AppendEncode(append(w.buf, '"'), *m), '"', ',')
}

// @helper fromBase64
// fromBase64 takes only the one spelling that the bytes would be written with.
func fromBase64(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil || base64.StdEncoding.EncodeToString(data) != text {
		return nil, &EvaluationError{"output", "text that is not base64 for bytes"}
	}
	return data, nil
}
