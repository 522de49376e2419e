package runtime

import (
	"cmp"
	"slices"
	"strings"
)

// An httpRoute is all that the runtime knows of one operation.
type httpRoute struct {
	name, method  string
	template      httpTemplate
	shadows       []httpTemplate // the paths of other routes that would take some of its requests
	marks         []httpMark
	fixedQuery    string
	paramsEntry   *httpEntry
	path, query   []*httpField
	queryRest     *httpField // for the undeclared pairs, where the whole query is a form
	header        []*httpField
	cookie        []*httpField
	payloads      []*httpPayload
	needsBody     bool
	responses     []*httpResponse // the most specific first
	accept        string
	refusalStatus int               // zero for 400
	security      []httpRequirement // any one is enough
	server        string
}

// responseFor returns the index of the response that covers a status, or -1.
func (r *httpRoute) responseFor(status int) int {
	return slices.IndexFunc(r.responses, func(each *httpResponse) bool {
		return each.least <= status && status <= each.most
	})
}

// mayAnswerWithBody reports whether HTTP lets a response of this status have a body.
func (r *httpRoute) mayAnswerWithBody(status int) bool {
	return r.method != "HEAD" && status >= 200 && status != 204 && status != 205 && status != 304
}

type httpTemplate struct {
	segments []httpSegment
}

// An httpSegment lies between two slashes: texts[0], a variable, texts[1], and so on.
type httpSegment struct {
	texts, variables []string
}

// An httpMark is a query parameter or header that tells a route from others of its path.
type httpMark struct {
	inQuery bool
	name    string
	text    *string // nil where it is enough that it is there
}

// An httpOutline is what a value may be, as far as is needed to read it from text.
type httpOutline struct {
	boolean, integer, number, string bool

	items   *httpOutline // set if it may be an array
	prefix  []*httpOutline
	rest    *httpOutline // set if it may be an object
	members []httpMember
}

type httpMember struct {
	key     string
	outline *httpOutline
}

var httpTextOutline = &httpOutline{string: true}

func (o *httpOutline) isScalar() bool {
	return o.boolean || o.integer || o.string
}

func (o *httpOutline) item(index int) *httpOutline {
	if index < len(o.prefix) {
		return o.prefix[index]
	}
	return o.items
}

func (o *httpOutline) member(key string) (outline *httpOutline, isDeclared bool) {
	for _, member := range o.members {
		if member.key == key {
			return member.outline, true
		}
	}
	return o.rest, false
}

// An httpField is a parameter, a response's header, or a member of a form.
type httpField struct {
	name        string // empty for the whole query
	style       string
	outline     *httpOutline // nil for a string
	required    bool
	explode     bool
	delimiters  string // one for each depth; empty for a comma
	isRaw       bool   // whether it has no percent-encoding
	keeps       string // the reserved characters that are not encoded; % stands for a whole %XX
	allowEmpty  bool
	isUnread    bool
	isOpen      bool     // whether, as an exploded object, it takes every pair that is not foreign
	foreign     []string // the names that belong to other fields and to credentials
	contentType string
	accepts     []string
	isJudged    bool // whether the codec has to see a file's bytes
}

func (f *httpField) shape() *httpOutline {
	return cmp.Or(f.outline, httpTextOutline)
}

func (f *httpField) joiners() string {
	return cmp.Or(f.delimiters, ",")
}

func (f *httpField) isFile() bool {
	return f.style == "file" || f.style == "files"
}

// hasLooseMembers reports whether it may be an object whose members are pairs of their own.
func (f *httpField) hasLooseMembers() bool {
	return f.explode && (f.style == "form" || f.style == "matrix") && f.shape().rest != nil
}

// takesMember reports whether, as an exploded object, it takes the pairs of this name.
func (f *httpField) takesMember(name string) bool {
	if slices.Contains(f.foreign, name) {
		return false
	}
	_, isDeclared := f.shape().member(name)
	stem, _, _ := strings.Cut(name, "[")
	return isDeclared || f.isOpen && !slices.Contains(f.foreign, stem)
}

// isClaimedBy reports whether the pairs of a name belong to one of the fields.
func isClaimedBy(fields []*httpField, name string) bool {
	return slices.ContainsFunc(fields, func(f *httpField) bool {
		steps, hasName := strings.CutPrefix(name, f.name)
		isOwn := hasName && (steps == "" || f.style == "deep" && steps[0] == '[')
		return isOwn || f.hasLooseMembers() && f.takesMember(name)
	})
}

// An httpPayload is one type that a body may have, with the media types that carry it.
type httpPayload struct {
	kind  string
	media []*httpMedia
	entry *httpEntry // the model's, or each item's
	judge *httpEntry // the whole body's, in which bytes are strings
}

type httpMedia struct {
	format      string
	contentType string
	accepts     string     // a type in lower case, in which one * matches any text
	parameters  []httpPair // those that a received type must have
	rank        int
	fields      []*httpField
	rest        *httpField
	outline     *httpOutline // that of a text body, or of an event's data that is not JSON
}

type httpPair struct {
	name, text string
}

// An httpResponse covers the statuses from least to most that no earlier one does.
type httpResponse struct {
	least, most  int
	headers      []*httpField
	headersEntry *httpEntry
	payloads     []*httpPayload
	isSuccess    bool
}

// An httpRequirement names credentials that are enough together.
type httpRequirement struct {
	schemes []*httpScheme
	scopes  []string
}

type httpScheme struct {
	name, kind string
	key        string // the word before a token, or the name of an API key
}
