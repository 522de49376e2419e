package runtime

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// @helper channelJSON
// channelJSON stands in place of the kinds that text may spell, for a part that is JSON.
const channelJSON = "json"

// @helper channelSpace
const channelSpace = " \t\r\n"

// @helper channelCodec
// A channelCodec is a Codec, whichever package declares that.
type channelCodec[T any] interface {
	Decode(data []byte, options ...DecodeOption) (T, error)
	Encode(model T) ([]byte, error)
}

// @helper channelRefusal
func channelRefusal(path, keyword, message string) error {
	return &ValidationError{Errors: []Violation{{Path: path, Keyword: keyword, Message: message}}}
}

// @helper channelStep
func channelStep(name string) string {
	return "/" + strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")
}

// @helper channelFaults
// channelFaults returns the violations of a refusal. They can be changed in place.
func channelFaults(err error) []Violation {
	var refused *ValidationError
	if errors.As(err, &refused) {
		return refused.Errors
	}
	return nil
}

// @helper channelMove
func channelMove(path string, faults []Violation) {
	for i := range faults {
		faults[i].Path = path + faults[i].Path
		channelMove(path, faults[i].Causes())
	}
}

// @helper channelSplit
// channelSplit returns the keys and values of an object, or the items of an array, as they are spelled.
// There are none unless the first bracket closes at the end. A codec judges the rest.
func channelSplit(text []byte) (pieces [][]byte) {
	depth, start := 0, 1
	for at := 0; at < len(text); at++ {
		mark := text[at]
		switch mark {
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 || depth == 1 && (mark == ',' || mark == ':') {
			pieces, start = append(pieces, bytes.Trim(text[start:at], channelSpace)), at+1
		}
		if depth == 0 && start == len(text) {
			return pieces
		} else if depth == 0 {
			break
		}
	}
	return nil
}

// @helper channelEachMember
// channelEachMember visits the members of what may be an object.
func channelEachMember(text []byte, visit func(name string, value []byte)) {
	text = bytes.Trim(bytes.TrimPrefix(text, []byte("\uFEFF")), channelSpace)
	if len(text) == 0 || text[0] != '{' {
		return
	}
	for rest := channelSplit(text); len(rest) > 1; rest = rest[2:] {
		if name, ok := channelUnquote(rest[0]); ok {
			visit(name, rest[1])
		}
	}
}

// @helper channelUnquote
func channelUnquote(literal []byte) (text string, ok bool) {
	if len(literal) < 2 || literal[0] != '"' {
		return "", false
	}
	inner := literal[1 : len(literal)-1]
	needsCare := func(c byte) bool { return c < ' ' || c == '"' || c == '\\' }
	if literal[len(literal)-1] == '"' && !slices.ContainsFunc(inner, needsCare) {
		return string(inner), true
	}
	var parsed string
	err := json.Unmarshal(literal, &parsed)
	return parsed, err == nil
}

// @helper channelToJSON
// channelToJSON returns text as the JSON that it spells, if that is of these kinds, or else as a string.
func channelToJSON(path string, text []byte, kinds string) ([]byte, error) {
	if !utf8.Valid(text) {
		return nil, channelRefusal(path, "syntax", "is not valid UTF-8")
	}
	kind, bare := "string", bytes.Trim(text, channelSpace)
	switch {
	case len(bare) == 0:
	case string(text) == "true" || string(text) == "false":
		kind = "boolean"
	case len(bare) == len(text) && (text[0] == '-' || text[0]-'0' < 10) && json.Valid(text):
		kind = "number"
	case bare[0] == '[' && channelSplit(bare) != nil:
		kind = "array"
	case bare[0] == '{' && channelSplit(bare) != nil:
		kind = "object"
	}
	if strings.Contains(kinds, kind) {
		return text, nil
	}
	return json.Marshal(string(text))
}

// @helper channelToText
func channelToText(literal []byte) []byte {
	if text, ok := channelUnquote(literal); ok {
		return []byte(text)
	}
	return literal
}

// @helper channelDecode
func channelDecode[T any](path string, codec channelCodec[T], kinds string, data []byte) (model T, err error) {
	if kinds != channelJSON {
		if data, err = channelToJSON(path, data, kinds); err != nil {
			return model, err
		}
	}
	if model, err = codec.Decode(data); err != nil {
		channelMove(path, channelFaults(err))
	}
	return model, err
}

// @helper channelEncode
func channelEncode[T any](path string, codec channelCodec[T], kinds string, model T) ([]byte, error) {
	data, err := codec.Encode(model)
	switch {
	case err != nil:
		channelMove(path, channelFaults(err))
		return nil, err
	case kinds == channelJSON:
		return data, nil
	case string(data) == "null":
		return nil, channelRefusal(path, "type", "is null, which text cannot hold")
	}
	return channelToText(data), nil
}

// @helper channelPiece
// A channelPiece is a parameter of an address, or with no name the text between two.
type channelPiece struct {
	name, value, forbidden string
	choices                []string
	check                  func(path, value string) error
}

func (p channelPiece) fault() error {
	path := channelStep(p.name)
	isControl := func(c rune) bool { return c < ' ' || c == 0x7f }
	switch {
	case p.name == "" || slices.Contains(p.choices, p.value):
	case p.choices != nil:
		return channelRefusal(path, "enum", "must be one of "+strings.Join(p.choices, ", "))
	case p.value == "" || p.value == "." || p.value == "..":
		return channelRefusal(path, "address", "must not be empty, . or ..")
	case strings.ContainsFunc(p.value, isControl) || strings.ContainsAny(p.value, p.forbidden):
		return channelRefusal(path, "address", `must not hold a control character or any of "`+p.forbidden+`"`)
	}
	if p.check != nil {
		return p.check(path, p.value)
	}
	return nil
}

// @helper channelValueOr
func channelValueOr(value *string, otherwise string) string {
	if value == nil {
		return otherwise
	}
	return *value
}

// @helper channelJudge
func channelJudge[T any](codec channelCodec[T], kinds string) func(path, value string) error {
	return func(path, value string) error {
		_, err := channelDecode(path, codec, kinds, []byte(value))
		return err
	}
}

// @helper channelAddress
func channelAddress(pieces []channelPiece) (string, error) {
	var address strings.Builder
	for _, piece := range pieces {
		if err := piece.fault(); err != nil {
			return "", err
		}
		address.WriteString(piece.value)
	}
	return address.String(), nil
}
