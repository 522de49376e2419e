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

// An outgoingRequest keeps apart what only the first origin may see.
type outgoingRequest struct {
	method        string
	url           *url.URL
	header        http.Header
	body          []byte
	privateHeader http.Header
	privateQuery  []string // the pairs of API keys, encoded
	hasLeftOrigin bool
}

// exchange sends a message, and follows the redirects that its operation does not declare.
func (c *httpCaller) exchange(ctx context.Context, call *httpCall, message sentMessage) (*http.Response, error) {
	target, err := c.urlOf(call, message)
	if err != nil {
		return nil, err
	}
	out := &outgoingRequest{method: call.route.method, url: target, body: message.body}
	out.header, out.privateHeader = c.headersOf(call, message)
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
		next := redirectTarget(call.route, out.url, response)
		if next == nil {
			return response, nil
		}
		if response.Body.Close(); redirects == httpMaxRedirects {
			return nil, fmt.Errorf("stopped after %d redirects", redirects)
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

// headersOf gives the headers that any origin may see, and those that only the first may.
func (c *httpCaller) headersOf(call *httpCall, message sentMessage) (own, private http.Header) {
	own, private = http.Header{}, http.Header{}
	for _, header := range message.headers {
		own.Add(header.name, header.text)
	}
	for name, lines := range c.options.Header {
		if name = http.CanonicalHeaderKey(name); own[name] == nil || name == "Cookie" {
			private[name] = append(private[name], lines...)
		}
	}
	for _, header := range call.extraHeaders {
		private.Set(header.name, header.text)
	}
	if own["Accept"] == nil && call.route.accept != "" {
		own.Set("Accept", call.route.accept)
	}
	if cookies := slices.Concat(own["Cookie"], private["Cookie"]); cookies != nil {
		private.Set("Cookie", strings.Join(cookies, "; "))
	}
	if message.contentType != "" {
		own.Set("Content-Type", message.contentType)
		private.Del("Content-Type")
	}
	// A parameter may carry a credential too.
	secrets := []string{"Authorization", "Proxy-Authorization"}
	for _, requirement := range call.route.security {
		for _, scheme := range requirement.schemes {
			if scheme.kind == "header" {
				secrets = append(secrets, http.CanonicalHeaderKey(scheme.key))
			}
		}
	}
	for _, name := range secrets {
		if private[name] == nil && own[name] != nil {
			private[name] = own[name]
		}
		delete(own, name)
	}
	for _, name := range []string{"Cookie", "Content-Length", "Transfer-Encoding", "Connection", "Host"} {
		own.Del(name)
	}
	return own, private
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
			out.privateHeader.Set("Authorization", scheme.key+" "+text)
		case "basic":
			text, isSafe = base64.StdEncoding.EncodeToString([]byte(*username+":"+text)), !strings.Contains(*username, ":")
			out.privateHeader.Set("Authorization", "Basic "+text)
		case "header":
			out.privateHeader.Set(scheme.key, text)
		case "cookie":
			isSafe = isSafe && !strings.Contains(text, ";")
			out.privateHeader.Set("Cookie", joinedTexts(out.privateHeader.Get("Cookie"), "; ", scheme.key+"="+text))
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
		maps.Copy(request.Header, out.privateHeader.Clone())
	}
	return request, nil
}

// redirectTarget returns nil unless the response is a redirect to follow.
func redirectTarget(route *httpRoute, from *url.URL, response *http.Response) *url.URL {
	status, location := response.StatusCode, response.Header.Get("Location")
	if status != 301 && status != 302 && status != 303 && status != 307 && status != 308 || location == "" {
		return nil
	}
	if at := route.responseFor(status); at >= 0 && route.responses[at].most-route.responses[at].least < 100 {
		return nil // It is declared, and by more than default.
	}
	if next, err := from.Parse(location); err == nil && isWebURL(next) {
		return next
	}
	return nil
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
	}
	// A server may have copied the query, with its API key, into the Location.
	isKey := func(pair string) bool {
		decoded, _ := percentDecoded(pair, placeQuery)
		return slices.ContainsFunc(out.privateQuery, func(key string) bool {
			plain, _ := percentDecoded(key, placeQuery)
			return key == pair || plain == decoded
		})
	}
	next.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(next.RawQuery, "&"), isKey), "&")
	out.url = next
	if status == 303 && out.method != "HEAD" || status <= 302 && out.method == "POST" {
		out.method, out.body = "GET", nil
		out.header.Del("Content-Type")
	}
}
