package runtime

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A jsonNode is a value that a codec has written or accepted. Its numbers stay text.
type jsonNode struct {
	key      string // if it is a member
	source   string // empty if it is absent
	children []jsonNode
}

// parseJSONNode takes apart text that is known to be JSON.
func parseJSONNode(text string) jsonNode {
	node, _ := cutJSONNode(trimJSONSpace(text))
	return node
}

func cutJSONNode(text string) (node jsonNode, rest string) {
	switch text[0] {
	case '"':
		end := 1
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		rest = text[end+1:]
	case '{', '[':
		for rest = skipJSONFiller(text[1:]); rest[0] != '}' && rest[0] != ']'; rest = skipJSONFiller(rest) {
			var key, child jsonNode
			if text[0] == '{' {
				key, rest = cutJSONNode(rest)
			}
			child, rest = cutJSONNode(skipJSONFiller(rest))
			child.key = key.scalarText()
			node.children = append(node.children, child)
		}
		rest = rest[1:]
	default:
		if end := strings.IndexAny(text, ",]} \t\r\n"); end >= 0 {
			rest = text[end:]
		}
	}
	node.source = text[:len(text)-len(rest)]
	return node, rest
}

func skipJSONFiller(text string) string {
	for text[0] == ',' || text[0] == ':' || text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

func trimJSONSpace(text string) string {
	return strings.Trim(strings.TrimPrefix(text, "\ufeff"), " \t\r\n")
}

func (n jsonNode) isString() bool { return strings.HasPrefix(n.source, `"`) }
func (n jsonNode) isArray() bool  { return strings.HasPrefix(n.source, "[") }
func (n jsonNode) isObject() bool { return strings.HasPrefix(n.source, "{") }
func (n jsonNode) isNull() bool   { return n.source == "null" }

func (n jsonNode) isScalar() bool {
	return n.source != "" && !n.isNull() && !n.isArray() && !n.isObject()
}

// isVoid reports whether RFC 6570 leaves it out: it is null, or holds no item, or only null members.
func (n jsonNode) isVoid() bool {
	if n.isObject() {
		return !slices.ContainsFunc(n.children, func(member jsonNode) bool { return !member.isNull() })
	}
	return !n.isScalar() && len(n.children) == 0
}

// scalarText is a string's characters, or the spelling of a number or boolean.
func (n jsonNode) scalarText() string {
	if !n.isString() {
		return n.source
	}
	if !strings.Contains(n.source, `\`) {
		return n.source[1 : len(n.source)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(n.source), &text) // It is known to be a string.
	return text
}

func (n jsonNode) member(key string) jsonNode {
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return jsonNode{}
}

// orderedMembers gives those that are not null: the declared in their order, then the rest by key.
func (n jsonNode) orderedMembers(outline *httpOutline) []jsonNode {
	members := slices.DeleteFunc(slices.Clone(n.children), jsonNode.isNull)
	rank := func(key string) uint {
		return uint(slices.IndexFunc(outline.members, func(m httpMember) bool { return m.key == key }))
	}
	slices.SortFunc(members, func(a, b jsonNode) int {
		if first, second := rank(a.key), rank(b.key); first < second {
			return -1
		} else if first > second {
			return 1
		}
		return strings.Compare(a.key, b.key)
	})
	return members
}

// A jsonBuilder ends every value with a comma, and takes the last one back to close a container.
type jsonBuilder struct {
	out []byte
}

func (b *jsonBuilder) begin(bracket byte) {
	b.out = append(b.out, bracket)
}

func (b *jsonBuilder) finish(bracket byte) {
	if last := len(b.out) - 1; b.out[last] == ',' {
		b.out = b.out[:last]
	}
	b.out = append(b.out, bracket, ',')
}

func (b *jsonBuilder) addSource(source string) {
	b.out = append(append(b.out, source...), ',')
}

func (b *jsonBuilder) addKey(key string) {
	b.addString(key)
	b.out[len(b.out)-1] = ':'
}

func (b *jsonBuilder) addString(text string) {
	out, from := append(b.out, '"'), 0
	for at := 0; at < len(text); at++ {
		if c := text[at]; c < ' ' {
			out, from = fmt.Appendf(append(out, text[from:at]...), `\u%04x`, c), at+1
		} else if c == '"' || c == '\\' {
			out, from = append(append(out, text[from:at]...), '\\'), at
		}
	}
	b.out = append(append(out, text[from:]...), '"', ',')
}

// addScalar reads text by the types that its schema allows.
func (b *jsonBuilder) addScalar(outline *httpOutline, text string) {
	isBoolean := outline.boolean && (text == "true" || text == "false")
	isNumber := outline.integer && isJSONNumber(text)
	if isNumber && outline.string && !outline.number {
		isNumber = isAllDigits(strings.TrimPrefix(text, "-"))
	}
	if isBoolean || isNumber {
		b.addSource(text)
	} else {
		b.addString(text)
	}
}

// document is the one value that has been built.
func (b *jsonBuilder) document() []byte {
	return b.out[:len(b.out)-1]
}

func isJSONNumber(text string) bool {
	whole := strings.TrimPrefix(text, "-")
	if isAllDigits(whole) {
		return whole[0] != '0' || len(whole) == 1
	}
	return whole != "" && isAllDigits(whole[:1]) && isAllDigits(whole[len(whole)-1:]) && json.Valid([]byte(text))
}

func isAllDigits(text string) bool {
	for at := range len(text) {
		if text[at]-'0' > 9 {
			return false
		}
	}
	return text != ""
}
