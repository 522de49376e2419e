package runtime

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

var (
	pairs = regexp.MustCompile(`(?i)\\\\|\\ud[89ab]..\\ud[c-f]..`)
	half  = regexp.MustCompile(`(?i)\\ud[89a-f]`)
)

// FuzzScan holds the scanner and the writer to encoding/json: go test -fuzz Scan
func FuzzScan(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e3,true,null],"a":{"\u00e9\n":"\ud83d\ude00 past eight bytes"}}`,
		`[18446744073709551615,-9223372036854775809,0.1234565,1e-7,123456789.123456]`,
		"\ufeff [1e999]", `"\ud83d"`, "\"\xff\"", `{"a":1,}`, `01`, strings.Repeat("[", 129),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// We skip a BOM, and refuse what encoding/json would replace with U+FFFD.
		data := []byte(strings.TrimPrefix(text, "\ufeff"))
		wellFormed := json.Valid(data) && utf8.Valid(data) && !half.Match(pairs.ReplaceAll(data, []byte("_")))
		var want any
		overflows := json.Unmarshal(data, &want) != nil
		scanned, keyword := new(tape), ""
		var refusal *ValidationError
		if errors.As(scanned.scan(text), &refusal) {
			keyword = refusal.Errors[0].Keyword
		}
		switch {
		case keyword == "limit" && strings.Count(text, "[")+strings.Count(text, "{") > maxDepth:
			return
		case len(text) > 700: // strconv, and so encoding/json, misreads very long numbers.
			overflows = keyword == "range"
		}
		if (keyword == "syntax") == wellFormed || (keyword == "range") != (wellFormed && overflows) {
			t.Fatalf("refused with %q; well formed: %v, overflows: %v", keyword, wellFormed, overflows)
		}
		if keyword == "" && len(text) <= 700 {
			var got any
			value := readValue(scanned, 0)
			written, err := encodeWith(&value, writeValue)
			if err != nil || json.Unmarshal(written, &got) != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("wrote %s (%v), want %v", written, err, want)
			}
		}
	})
}
