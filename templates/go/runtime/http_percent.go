package runtime

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"
)

// An httpPlace is where a field's text stands, which decides what it may hold.
type httpPlace uint8

const (
	placePath  httpPlace = iota
	placeQuery           // or a form
	placeHeader
	placeCookie
	placePart
)

// percentEncoded leaves the unreserved characters, and those in keeps.
func percentEncoded(text, keeps string) string {
	if keeps == "" {
		return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	}
	var out strings.Builder
	for at := range len(text) {
		isKept := strings.IndexByte(keeps, text[at]) >= 0
		if isKept && text[at] == '%' {
			_, err := url.PathUnescape(text[at:min(at+3, len(text))])
			isKept = err == nil
		}
		if isKept {
			out.WriteByte(text[at])
		} else {
			out.WriteString(percentEncoded(text[at:at+1], ""))
		}
	}
	return out.String()
}

// percentDecoded fails on a broken %XX, and on text that is not UTF-8.
func percentDecoded(text string, place httpPlace) (decoded string, ok bool) {
	at := 0
	for at < len(text) && text[at] != '%' && text[at] != '+' && text[at] < utf8.RuneSelf {
		at++
	}
	if at == len(text) {
		return text, true
	}
	unescape := url.PathUnescape
	if place == placeQuery {
		unescape = url.QueryUnescape
	}
	decoded, err := unescape(text)
	return decoded, err == nil && utf8.ValidString(decoded)
}

// withBareDelimiter decodes one delimiter. A comma stays as it is, since encoding hides it.
func withBareDelimiter(text, delimiter string, f *httpField, place httpPlace) string {
	if f.isRaw || delimiter == "," {
		return text
	}
	if delimiter == " " && place == placeQuery {
		text = strings.ReplaceAll(text, "+", " ")
	}
	if !strings.Contains(text, "%") {
		return text
	}
	encoded := fmt.Sprintf("%%%02X", delimiter)
	return strings.ReplaceAll(strings.ReplaceAll(text, encoded, delimiter), strings.ToLower(encoded), delimiter)
}

// A receivedPair has its name decoded, and its text as it came.
type receivedPair struct {
	name, rawName, text string
	isBroken            bool // whether its name cannot be decoded
}

func (p *receivedPair) nameFor(f *httpField) (name string, ok bool) {
	if f.isRaw {
		return p.rawName, !p.isBroken || utf8.ValidString(p.rawName)
	}
	return p.name, !p.isBroken
}

// appendPairs takes apart a query, a form, a matrix or a line of cookies.
func appendPairs(pairs []receivedPair, text string, place httpPlace) []receivedPair {
	separator := byte(';')
	if place == placeQuery {
		separator = '&'
	}
	for text != "" {
		var pair string
		if pair, text, _ = cutAtByte(text, separator); place == placeCookie {
			pair = trimHeaderSpace(pair)
		}
		if pair != "" {
			rawName, value, _ := cutAtByte(pair, '=')
			name, ok := percentDecoded(rawName, place)
			pairs = append(pairs, receivedPair{name, rawName, value, !ok})
		}
	}
	return pairs
}

// cutAtByte is strings.Cut in a form that is inlined, for the short texts of a request.
func cutAtByte(text string, separator byte) (before, after string, found bool) {
	for at := 0; at < len(text); at++ {
		if text[at] == separator {
			return text[:at], text[at+1:], true
		}
	}
	return text, "", false
}

// joinedPairs writes pairs that are already encoded. A matrix has no = before an empty text.
func joinedPairs(pairs []httpPair, separator string, isMatrix bool) string {
	var out strings.Builder
	for i, pair := range pairs {
		if i > 0 {
			out.WriteString(separator)
		}
		if out.WriteString(pair.name); pair.text != "" || !isMatrix {
			out.WriteByte('=')
		}
		out.WriteString(pair.text)
	}
	return out.String()
}

// joinedTexts puts a separator between those texts that are not empty.
func joinedTexts(first, separator, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + separator + second
}
