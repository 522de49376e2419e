package runtime

import (
	"slices"
	"strings"
)

// receivedHeaders has its names as net/http does, such as Content-Type.
type receivedHeaders map[string][]string

// lines finds a header by its name in any case, and allocates nothing.
func (h receivedHeaders) lines(name string) []string {
	var room [64]byte
	return h[string(appendCanonicalName(room[:0], name))]
}

func (h receivedHeaders) contentType() string {
	if lines := h["Content-Type"]; len(lines) > 0 {
		return trimHeaderSpace(lines[0])
	}
	return ""
}

func appendCanonicalName(out []byte, name string) []byte {
	for at := range len(name) {
		c, startsWord := name[at], at == 0 || name[at-1] == '-'
		if startsWord && 'a' <= c && c <= 'z' || !startsWord && 'A' <= c && c <= 'Z' {
			c ^= 'a' ^ 'A'
		}
		out = append(out, c)
	}
	return out
}

func trimHeaderSpace(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	for text != "" && (text[len(text)-1] == ' ' || text[len(text)-1] == '\t') {
		text = text[:len(text)-1]
	}
	return text
}

// isSafeInHeader reports whether text is printable ASCII and tabs, with no white space at its ends.
func isSafeInHeader(text string) bool {
	isUnsafe := func(c rune) bool { return c > '~' || c < ' ' && c != '\t' }
	return trimHeaderSpace(text) == text && !strings.ContainsFunc(text, isUnsafe)
}

// essenceOf is a media type in lower case, less its parameters.
func essenceOf(mediaType string) string {
	essence, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(trimHeaderSpace(essence))
}

// headerParameter finds a parameter of a Content-Type or Content-Disposition. Browsers leave the
// backslashes of a Windows path as they are, so only a quote or a backslash can be escaped.
func headerParameter(header, wanted string) (text string, found bool) {
	for _, rest, more := strings.Cut(header, ";"); more; _, rest, more = strings.Cut(rest, ";") {
		at := strings.IndexAny(rest, "=;")
		if at < 0 || rest[at] == ';' {
			continue
		}
		name := trimHeaderSpace(rest[:at])
		if rest = trimHeaderSpace(rest[at+1:]); strings.HasPrefix(rest, `"`) {
			text, rest = cutQuotedText(rest)
		} else {
			text, _, _ = strings.Cut(rest, ";")
			text = trimHeaderSpace(text)
		}
		if strings.EqualFold(name, wanted) {
			return text, true
		}
	}
	return "", false
}

func cutQuotedText(quoted string) (text, rest string) {
	var out strings.Builder
	for at := 1; at < len(quoted); at++ {
		if quoted[at] == '"' {
			return out.String(), quoted[at+1:]
		}
		if strings.HasPrefix(quoted[at:], `\"`) || strings.HasPrefix(quoted[at:], `\\`) {
			at++
		}
		out.WriteByte(quoted[at])
	}
	return out.String(), ""
}

// fitsMediaPattern matches an essence to a pattern, in which one * stands for any text.
func fitsMediaPattern(essence, pattern string) bool {
	start, end, isRange := strings.Cut(pattern, "*")
	if !isRange {
		return essence == pattern
	}
	rest, starts := strings.CutPrefix(essence, start)
	return essence != "" && starts && strings.HasSuffix(rest, end)
}

// acceptsFileType reports whether a file may state this media type. It may always state none.
func (f *httpField) acceptsFileType(mediaType string) bool {
	fits := func(pattern string) bool { return fitsMediaPattern(essenceOf(mediaType), pattern) }
	return mediaType == "" || f.accepts == nil || slices.ContainsFunc(f.accepts, fits)
}

// hasParametersIn reports whether a media type has the parameters that tell this one from others.
func (m *httpMedia) hasParametersIn(mediaType string) bool {
	return !slices.ContainsFunc(m.parameters, func(wanted httpPair) bool {
		text, found := headerParameter(mediaType, wanted.name)
		return !found || !strings.EqualFold(text, wanted.text)
	})
}

// matchMedia finds the most specific declared type that covers a message's. It may find nil.
func matchMedia(payloads []*httpPayload, mediaType string) (payload int, best *httpMedia) {
	if len(payloads) == 1 && len(payloads[0].media) == 1 { // The usual case needs no parsing.
		if only := payloads[0].media[0]; only.accepts == mediaType && only.parameters == nil {
			return 0, only
		}
	}
	essence := essenceOf(mediaType)
	for i, each := range payloads {
		for _, media := range each.media {
			isBetter := best == nil || media.rank > best.rank
			if isBetter && fitsMediaPattern(essence, media.accepts) && media.hasParametersIn(mediaType) {
				payload, best = i, media
			}
		}
	}
	return payload, best
}

// matchAnyJSON finds the first declared JSON type, if the message has any JSON type.
func matchAnyJSON(payloads []*httpPayload, mediaType string) (payload int, found *httpMedia) {
	if essence := essenceOf(mediaType); essence != "application/json" && !strings.HasSuffix(essence, "+json") {
		return 0, nil
	}
	for i, each := range payloads {
		for _, media := range each.media {
			if media.format == "json" {
				return i, media
			}
		}
	}
	return 0, nil
}

func isASCIIText(data []byte) bool {
	return !slices.ContainsFunc(data, func(c byte) bool { return c > 127 })
}
