package runtime

import (
	"encoding/base64"
	"net/http"
	"strings"
)

// AuthAttempt is what a request offers to an operation that has security.
type AuthAttempt struct {
	// Operation is such as "GET /pets/{id}".
	Operation   string
	Credentials APICredentials
	// Requirements holds those whose credentials are all there. It is enough that one of them holds.
	Requirements []AuthRequirement
}

// AuthRequirement names security schemes that are enough together. With none, it lets anybody in.
type AuthRequirement struct {
	Schemes, Scopes []string
}

// authenticate gathers the credentials of every requirement that the request meets.
func (x *httpExchange) authenticate() bool {
	if x.route.security == nil {
		return true
	}
	var met []AuthRequirement
	isMet := false
	for _, requirement := range x.route.security {
		if !x.takeCredentials(requirement) {
			continue
		}
		if isMet = true; x.options.Authenticate != nil {
			names := make([]string, len(requirement.schemes))
			for i, scheme := range requirement.schemes {
				names[i] = scheme.name
			}
			met = append(met, AuthRequirement{names, append([]string(nil), requirement.scopes...)})
		}
	}
	if !isMet {
		x.refuseWith(http.StatusUnauthorized, "The operation needs credentials.")
		return false
	}
	if x.options.Authenticate == nil {
		return true
	}
	ctx, err := x.options.Authenticate(x.ctx, AuthAttempt{x.route.name, x.credentials, met})
	if err != nil {
		x.failWith(err)
	} else if ctx != nil {
		x.ctx = ctx
	}
	return err == nil
}

// takeCredentials keeps all of a requirement's credentials, or none.
func (x *httpExchange) takeCredentials(requirement httpRequirement) bool {
	credentials := x.credentials
	for _, scheme := range requirement.schemes {
		text := x.credentialText(scheme)
		if text == "" {
			return false
		}
		secret, username := credentials.placesOf(scheme.name)
		if *secret = text; username != nil {
			decoded, err := base64.StdEncoding.DecodeString(text)
			var hasColon bool
			if *username, *secret, hasColon = strings.Cut(string(decoded), ":"); err != nil || !hasColon || len(decoded) == 1 {
				return false
			}
		}
	}
	x.credentials = credentials
	return true
}

// credentialText is empty if the credential is missing, is malformed, or is given twice.
func (x *httpExchange) credentialText(scheme *httpScheme) string {
	var texts []string
	switch scheme.kind {
	case "header":
		texts = x.headers.lines(scheme.key)
	case "query":
		for _, pair := range x.pairs {
			if pair.name == scheme.key && !pair.isBroken {
				texts = append(texts, pair.text)
			}
		}
	case "cookie":
		for _, pair := range x.cookies() {
			if pair.rawName == scheme.key {
				texts = append(texts, pair.text)
			}
		}
	default:
		texts = x.headers["Authorization"]
	}
	if len(texts) != 1 {
		return ""
	}
	text, ok := trimHeaderSpace(texts[0]), true
	switch word, token, _ := strings.Cut(text, " "); scheme.kind {
	case "query":
		text, ok = percentDecoded(text, placeQuery)
	case "basic":
		text, ok = trimHeaderSpace(token), strings.EqualFold(word, "Basic")
	case "token":
		text, ok = trimHeaderSpace(token), strings.EqualFold(word, scheme.key)
	}
	if !ok {
		return ""
	}
	return text
}
