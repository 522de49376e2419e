package runtime

import (
	"slices"
	"strings"
)

// appendVariables matches a segment, and adds each variable with its text, which is not decoded.
func (s *httpSegment) appendVariables(found []httpPair, text string) (all []httpPair, matches bool) {
	if s.variables == nil {
		return found, comparableSegment(text) == comparableSegment(s.texts[0])
	}
	if len(text) <= len("%2E%2E") && (comparableSegment(text) == "." || comparableSegment(text) == "..") {
		return found, false
	}
	text, starts := strings.CutPrefix(text, s.texts[0])
	text, ends := strings.CutSuffix(text, s.texts[len(s.variables)])
	if !starts || !ends || text == "" {
		return found, false
	}
	// From the right, so that the earlier variable takes all that it can.
	for i := len(s.variables) - 1; i > 0; i-- {
		at := strings.LastIndex(text[:len(text)-1], s.texts[i])
		if at < 1 {
			return found, false
		}
		found, text = append(found, httpPair{s.variables[i], text[at+len(s.texts[i]):]}), text[:at]
	}
	return append(found, httpPair{s.variables[0], text}), true
}

func (t *httpTemplate) matches(segments []string) bool {
	for i := range min(len(segments), len(t.segments)) {
		if _, matches := t.segments[i].appendVariables(nil, segments[i]); !matches {
			return false
		}
	}
	return len(segments) == len(t.segments)
}

// writtenPath refuses values that would be read as others, or would reach another operation.
func (r *httpRoute) writtenPath(values jsonNode, faults *httpFaults) string {
	texts := map[string]string{} // A variable leaves this once it has an error.
	for _, f := range r.path {
		if pairs := pairsOfField(f, f.name, values.member(f.name), placePath, "/path", faults); f.style == "matrix" && pairs != nil {
			texts[f.name] = joinedPairs(pairs, ";", true)
		} else if pairs != nil {
			texts[f.name] = pairs[0].text
		}
	}
	refuse := func(segment httpSegment, message string) {
		for _, name := range segment.variables {
			if _, isSound := texts[name]; isSound {
				faults.add(pathOfField("/path", name), "style", message)
				delete(texts, name)
			}
		}
	}
	segments := make([]string, len(r.template.segments))
	for i, segment := range r.template.segments {
		isWhole := true
		segments[i] = segment.texts[0]
		for j, name := range segment.variables {
			text, isSound := texts[name]
			segments[i], isWhole = segments[i]+text+segment.texts[j+1], isWhole && isSound
		}
		read, matches := segment.appendVariables(nil, segments[i])
		if isWhole && (!matches || slices.ContainsFunc(read, func(p httpPair) bool { return p.text != texts[p.name] })) {
			refuse(segment, "would not be read back from the path as it is")
		}
	}
	if len(texts) == len(r.path) && slices.ContainsFunc(r.shadows, func(t httpTemplate) bool { return t.matches(segments) }) {
		for _, segment := range r.template.segments {
			refuse(segment, "would make the path of another operation")
		}
	}
	return "/" + strings.Join(segments, "/")
}

// An httpRouter is a tree of segments, which finds the few routes that a path could match.
type httpRouter struct {
	routes []*httpRoute // in the order in which they are tried
	root   routerNode
}

type routerNode struct {
	fixed    map[string]*routerNode
	variable *routerNode
	routes   []int
}

func newHTTPRouter(routes []*httpRoute) *httpRouter {
	router := &httpRouter{routes: routes}
	for index, route := range routes {
		node := &router.root
		for _, segment := range route.template.segments {
			node = node.childFor(segment)
		}
		node.routes = append(node.routes, index)
	}
	return router
}

func (n *routerNode) childFor(segment httpSegment) *routerNode {
	if segment.variables != nil {
		if n.variable == nil {
			n.variable = &routerNode{}
		}
		return n.variable
	}
	if n.fixed == nil {
		n.fixed = map[string]*routerNode{}
	}
	key := comparableSegment(segment.texts[0])
	if n.fixed[key] == nil {
		n.fixed[key] = &routerNode{}
	}
	return n.fixed[key]
}

// comparableSegment is decoded, or else is unlike any text that is.
func comparableSegment(segment string) string {
	if decoded, ok := percentDecoded(segment, placePath); ok {
		return decoded
	}
	return "\xff" + segment
}

// appendCandidates adds the routes whose fixed segments are those of a path, less its first slash.
func (n *routerNode) appendCandidates(found []int, path string) []int {
	segment, rest, hasMore := cutAtByte(path, '/')
	children := [2]*routerNode{nil, n.variable}
	if n.fixed != nil {
		children[0] = n.fixed[comparableSegment(segment)]
	}
	for _, child := range children {
		if child != nil && hasMore {
			found = child.appendCandidates(found, rest)
		} else if child != nil {
			found = append(found, child.routes...)
		}
	}
	return found
}

// find returns the index of a request's route, or else -1 and any other methods that its path has.
func (router *httpRouter) find(r *requestReceiver) (index int, allowed []string) {
	path, isAbsolute := strings.CutPrefix(r.path, "/")
	if !isAbsolute {
		return -1, nil
	}
	var room [16]int
	candidates := router.root.appendCandidates(room[:0], path)
	slices.Sort(candidates)
	r.pairs = appendPairs(r.pairs[:0], r.query, placeQuery)
	for _, index := range candidates {
		route := router.routes[index]
		if route.method == r.method && r.takeVariables(route, path) && r.hasMarks(route) {
			return index, nil
		}
	}
	for _, index := range candidates {
		if route := router.routes[index]; r.takeVariables(route, path) {
			allowed = append(allowed, route.method)
		}
	}
	if slices.Contains(allowed, r.method) {
		return -1, nil
	}
	slices.Sort(allowed)
	return -1, slices.Compact(allowed)
}

// takeVariables matches the segments of a candidate that are not wholly fixed.
func (r *requestReceiver) takeVariables(route *httpRoute, path string) (matches bool) {
	r.variables = r.variables[:0]
	for i := range route.template.segments {
		var text string
		text, path, _ = cutAtByte(path, '/')
		if segment := &route.template.segments[i]; segment.variables != nil {
			if r.variables, matches = segment.appendVariables(r.variables, text); !matches {
				return false
			}
		}
	}
	return true
}

func (r *requestReceiver) hasMarks(route *httpRoute) bool {
	for _, mark := range route.marks {
		isInQuery := func(pair receivedPair) bool {
			text, ok := percentDecoded(pair.text, placeQuery)
			return !pair.isBroken && pair.name == mark.name && (mark.text == nil || ok && text == *mark.text)
		}
		isInLine := func(line string) bool { return mark.text == nil || trimHeaderSpace(line) == *mark.text }
		if mark.inQuery && !slices.ContainsFunc(r.pairs, isInQuery) || !mark.inQuery && !slices.ContainsFunc(r.headers.lines(mark.name), isInLine) {
			return false
		}
	}
	return true
}
