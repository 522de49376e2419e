package runtime

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const httpMaxRedirects = 10

// httpPublicHeaders are the only ones that follow a redirect to another origin. Any other may hold a secret.
var httpPublicHeaders = []string{
	"Accept", "Accept-Language", "Content-Encoding", "Content-Type", "Idempotency-Key", "If-Match",
	"If-Modified-Since", "If-None-Match", "If-Range", "If-Unmodified-Since", "Range",
}

// An outgoingRequest is the next request of a call.
type outgoingRequest struct {
	method        string
	url           *url.URL
	header        http.Header
	body          []byte
	privateQuery  []string // the pairs of API keys, encoded
	hasLeftOrigin bool
}

// exchange sends a message, and follows the redirects that its operation does not declare.
func (c *httpCaller) exchange(ctx context.Context, call *httpCall, message sentMessage) (*http.Response, error) {
	target, err := c.urlOf(call, message)
	if err != nil {
		return nil, err
	}
	out := &outgoingRequest{method: call.route.method, url: target, header: c.headersOf(call, message), body: message.body}
	if err := c.addCredentials(ctx, call, out); err != nil {
		return nil, err
	}
	for redirects := 0; ; redirects++ {
		request, err := out.request(ctx)
		if err != nil {
			return nil, err
		}
		response, err := c.client.Do(request)
		if err != nil {
			return nil, err
		}
		if !isRedirectToFollow(call.route, response) {
			return response, nil
		}
		if response.Body.Close(); redirects == httpMaxRedirects {
			return nil, fmt.Errorf("stopped after %d redirects", redirects)
		}
		next, err := out.url.Parse(response.Header.Get("Location"))
		if err != nil || !isWebURL(next) || next.Scheme == "http" && out.url.Scheme == "https" {
			return nil, errors.New("a redirect leads away from HTTP, or from https to http")
		}
		out.redirect(next, response.StatusCode)
	}
}

func isWebURL(target *url.URL) bool {
	return (target.Scheme == "http" || target.Scheme == "https") && target.Host != ""
}

// urlOf sets RawPath and RawQuery, so that the target is sent as it was written.
func (c *httpCaller) urlOf(call *httpCall, message sentMessage) (*url.URL, error) {
	base := cmp.Or(c.options.BaseURL, call.route.server, c.baseURL)
	if call.webhookURL != nil {
		base = *call.webhookURL
	} else if base == "" {
		return nil, errors.New("the API names no server, so ClientOptions needs a BaseURL")
	}
	target, err := url.Parse(base)
	if err != nil || !isWebURL(target) {
		return nil, errors.New("the URL to call must be well formed, and start with http:// or https://")
	}
	if target.RawQuery = joinedTexts(target.RawQuery, "&", message.query); call.webhookURL == nil {
		target.RawPath = strings.TrimRight(target.EscapedPath(), "/") + message.path
		target.Path, err = url.PathUnescape(target.RawPath)
	}
	return target, err
}

// headersOf gives a request's headers, but for its credentials. Cookies are joined.
func (c *httpCaller) headersOf(call *httpCall, message sentMessage) http.Header {
	own, added := http.Header{}, http.Header{}
	for _, header := range message.headers {
		own.Add(header.name, header.text)
	}
	for name, lines := range c.options.Header {
		if name = http.CanonicalHeaderKey(name); own[name] == nil || name == "Cookie" {
			added[name] = append(added[name], lines...)
		}
	}
	for _, header := range call.extraHeaders {
		added.Set(header.name, header.text)
	}
	if cookies := slices.Concat(own["Cookie"], added["Cookie"]); cookies != nil {
		added.Set("Cookie", strings.Join(cookies, "; "))
	}
	maps.Copy(own, added)
	if own["Accept"] == nil && call.route.accept != "" {
		own.Set("Accept", call.route.accept)
	}
	if message.contentType != "" {
		own.Set("Content-Type", message.contentType)
	}
	for _, name := range []string{"Content-Length", "Transfer-Encoding", "Connection", "Host"} {
		own.Del(name)
	}
	return own
}

// addCredentials meets the first requirement that is fully given, if any is.
func (c *httpCaller) addCredentials(ctx context.Context, call *httpCall, out *outgoingRequest) (err error) {
	security, credentials := call.route.security, c.options.Credentials
	if c.options.CredentialsFunc != nil && len(security) > 0 && security[0].schemes != nil {
		if credentials, err = c.options.CredentialsFunc(ctx); err != nil {
			return fmt.Errorf("getting credentials: %w", err)
		}
	}
	isMissing := func(scheme *httpScheme) bool {
		secret, username := credentials.placesOf(scheme.name)
		return *secret == "" && (username == nil || *username == "")
	}
	at := slices.IndexFunc(security, func(each httpRequirement) bool { return !slices.ContainsFunc(each.schemes, isMissing) })
	if at < 0 {
		return nil
	}
	for _, scheme := range security[at].schemes {
		secret, username := credentials.placesOf(scheme.name)
		text, isSafe := *secret, isSafeInHeader(*secret)
		switch scheme.kind {
		case "token":
			out.header.Set("Authorization", scheme.key+" "+text)
		case "basic":
			text, isSafe = base64.StdEncoding.EncodeToString([]byte(*username+":"+text)), !strings.Contains(*username, ":")
			out.header.Set("Authorization", "Basic "+text)
		case "header":
			out.header.Set(scheme.key, text)
		case "cookie":
			isSafe = isSafe && !strings.Contains(text, ";")
			out.header.Set("Cookie", joinedTexts(out.header.Get("Cookie"), "; ", scheme.key+"="+text))
		case "query":
			text, isSafe = percentEncoded(text, ""), true
			out.privateQuery = append(out.privateQuery, percentEncoded(scheme.key, "")+"="+text)
		}
		if !isSafe {
			return fmt.Errorf("the credential for %q holds a character that its header cannot carry", scheme.name)
		}
		call.secrets = append(call.secrets, text, *secret)
	}
	return nil
}

func (out *outgoingRequest) request(ctx context.Context) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, out.method, "", bytes.NewReader(out.body))
	if err != nil {
		return nil, err
	}
	target := *out.url
	request.URL, request.Host, request.Header = &target, target.Host, out.header.Clone()
	if !out.hasLeftOrigin {
		target.RawQuery = joinedTexts(target.RawQuery, "&", strings.Join(out.privateQuery, "&"))
	}
	return request, nil
}

// isRedirectToFollow is false for a status that is declared, and by more than default.
func isRedirectToFollow(route *httpRoute, response *http.Response) bool {
	status := response.StatusCode
	if status != 301 && status != 302 && status != 303 && status != 307 && status != 308 || response.Header.Get("Location") == "" {
		return false
	}
	at := route.responseFor(status)
	return at < 0 || route.responses[at].most-route.responses[at].least >= 100
}

func originOf(target *url.URL) [3]string {
	usualPort := "80"
	if target.Scheme == "https" {
		usualPort = "443"
	}
	return [3]string{target.Scheme, strings.ToLower(target.Hostname()), cmp.Or(target.Port(), usualPort)}
}

func (out *outgoingRequest) redirect(next *url.URL, status int) {
	if out.hasLeftOrigin = out.hasLeftOrigin || originOf(next) != originOf(out.url); out.hasLeftOrigin {
		next.User = nil
		maps.DeleteFunc(out.header, func(name string, _ []string) bool { return !slices.Contains(httpPublicHeaders, name) })
	}
	// A server may have copied the query, with its API key, into the Location.
	plain := func(pair string) string {
		decoded, _ := percentDecoded(pair, placeQuery)
		return strings.ReplaceAll(decoded, "+", " ")
	}
	isKey := func(pair string) bool {
		return slices.ContainsFunc(out.privateQuery, func(key string) bool { return key == pair || plain(key) == plain(pair) })
	}
	next.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(next.RawQuery, "&"), isKey), "&")
	out.url = next
	if status == 303 && out.method != "HEAD" || status <= 302 && out.method == "POST" {
		out.method, out.body = "GET", nil
		out.header.Del("Content-Type")
	}
}
