// Tests the options of the client and the handler, on the package made from depot.yaml.
package depot_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync"
	"testing"

	"port/depot"
)

var ctx = context.Background()

type userKey struct{}

type server struct {
	depot.UnimplementedAPIServer
	moved chan string
}

func (server) GetCrate(ctx context.Context, c depot.APICredentials, kind string, n int64) (depot.GetCrateReply, error) {
	crate := depot.GetCrate200{Label: kind, Size: depot.Size{Net: n, Gross: 10}}
	switch kind {
	case "who":
		crate.Label = fmt.Sprint(c.Basic.Username, "|", c.Basic.Password, "|", c.Tenant, "|", c.Oauth, "|", c.Session, "|", c.Key, "|", ctx.Value(userKey{}))
	case "wide":
		crate.Size.Gross = 1 << 53
	case "busy":
		return &depot.GetCrate429{Header: depot.GetCrate429Headers{RetryAfter: n}}, nil
	case "secret":
		return nil, fmt.Errorf("not yours: %w", depot.ErrForbidden)
	case "nothing":
		return nil, nil
	}
	if depot.HTTPRequestOf(ctx).Header.Get("Accept") == "text/csv" {
		return &depot.GetCrate200CSV{Body: "a,b"}, nil
	}
	return &depot.GetCrate200Reply{Body: crate}, nil
}

func (server) HTTP(_ context.Context, body *depot.APIClient_) (depot.HTTPReply, error) {
	if body == nil {
		return &depot.HTTP200{Body: "no body"}, nil
	}
	return &depot.HTTP200{Body: body.Text}, nil
}

func (server) HTTPWithBytes(_ context.Context, body depot.HTTPFile) (depot.HTTPReply, error) {
	return &depot.HTTP200{Body: fmt.Sprintf("%s %x", body.ContentType, body.Data)}, nil
}

func (server) MarshalJSON_(_ context.Context, body *[]int64) (depot.MarshalJSON_Reply, error) {
	return &depot.MarshalJSON_200{Body: func(yield func(int64, error) bool) {
		var sum int64
		for _, each := range *body {
			if sum += each; !yield(sum, nil) {
				return
			}
		}
	}}, nil
}

func (s server) Moved(ctx context.Context, query depot.MovedParamsQuery) (depot.MovedReply, error) {
	s.moved <- fmt.Sprint(query.Bay, " ", depot.HTTPRequestOf(ctx).RequestURI)
	return &depot.Moved204{}, nil
}

func serve(t *testing.T, handler http.Handler) string {
	running := httptest.NewServer(handler)
	t.Cleanup(running.Close)
	return running.URL
}

func connect(t *testing.T, options depot.HandlerOptions, credentials depot.APICredentials) *depot.APIClient {
	return depot.NewAPIClient(depot.ClientOptions{BaseURL: serve(t, depot.NewAPIHandler(server{}, options)), Credentials: credentials})
}

func expect(t *testing.T, got, wanted any) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("got %v, wanted %v", got, wanted)
	}
}

// outcome is a crate's label, or the status of a refusal, or else the error.
func outcome(reply depot.GetCrateReply, err error) any {
	if crate, ok := reply.(*depot.GetCrate200Reply); ok {
		return crate.Body.Label
	} else if raw := depot.RawResponseOf(err); raw != nil {
		return raw.Status
	}
	return err
}

var token = depot.APICredentials{Oauth: "t"}

func TestTheFirstRequirementThatIsFullyGivenIsSent(t *testing.T) {
	basic := depot.BasicCredentials{Username: "åse", Password: "a:b"}
	for wanted, credentials := range map[any]depot.APICredentials{
		"åse|a:b|k||||<nil>": {Basic: basic, Tenant: "k", Oauth: "t"},
		"|||t|||<nil>":       {Basic: basic, Oauth: "t"},
		"||||s=1||<nil>":     {Session: "s=1", Key: "k"},
		"|||||a b&c|<nil>":   {Key: "a b&c"},
		401:                  {Basic: basic},
	} {
		expect(t, outcome(connect(t, depot.HandlerOptions{}, credentials).GetCrate(ctx, "who", 1)), wanted)
	}
	_, err := connect(t, depot.HandlerOptions{}, depot.APICredentials{Session: "a; b=c"}).GetCrate(ctx, "who", 1)
	expect(t, err.Error(), `GET /crates/{type}/{ctx}: the credential for "session" holds a character that its header cannot carry`)
}

func TestAuthenticateVerifiesWhatCredentialsFuncGives(t *testing.T) {
	url := serve(t, depot.NewAPIHandler(server{}, depot.HandlerOptions{
		Authenticate: func(ctx context.Context, attempt depot.AuthAttempt) (context.Context, error) {
			if attempt.Credentials.Oauth != "fresh" {
				return nil, depot.ErrUnauthorized
			}
			return context.WithValue(ctx, userKey{}, fmt.Sprint(attempt)), nil
		},
	}))
	tokens := []string{"stale", "fresh", "fresh"}
	client := depot.NewAPIClient(depot.ClientOptions{BaseURL: url, CredentialsFunc: func(context.Context) (c depot.APICredentials, _ error) {
		c.Oauth, tokens = tokens[0], tokens[1:]
		return c, nil
	}})
	_, err := client.GetCrate(ctx, "who", 1)
	expect(t, depot.RawResponseOf(err).Header.Values("WWW-Authenticate"), []string{`Basic realm="api", charset="UTF-8"`, "ApiKey", "Bearer"})
	expect(t, outcome(client.GetCrate(ctx, "who", 1)), "|||fresh|||{GET /crates/{type}/{ctx} <redacted> [{[oauth] [crates.read]}]}")
	expect(t, outcome(client.GetCrate(ctx, "secret", 1)), 403)
}

func TestAReplyThatOnlyItsModelShowsToBeWrongIsA500(t *testing.T) {
	told := make(chan string, 1)
	client := connect(t, depot.HandlerOptions{OnError: func(_ *http.Request, err error) { told <- err.Error() }}, token)
	for kind, wanted := range map[string]string{
		"heavy":   `the reply is not valid: "/body/size" [x-invariants]`,
		"wide":    `the reply is not valid: "/body/size/gross" [range]`,
		"nothing": "the method returned neither a reply nor an error",
	} {
		expect(t, outcome(client.GetCrate(ctx, kind, 11)), 500)
		expect(t, <-told, "GET /crates/{type}/{ctx}: "+wanted)
	}
}

func TestAFailureHasItsTypedHeaders(t *testing.T) {
	_, err := connect(t, depot.HandlerOptions{}, token).GetCrate(ctx, "busy", 30)
	var failure *depot.StatusError[struct{}]
	if !errors.As(err, &failure) {
		t.Fatal(err)
	}
	expect(t, failure.Reply.(*depot.GetCrate429).Header.RetryAfter, int64(30))
}

func TestACallsOwnHeaderStaysAtHomeAndTLSIsNeverLeft(t *testing.T) {
	var seen []string
	moving := func(to string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			seen = append(seen, r.Header.Get("X-Pin")+"|"+r.Header.Get("Range"))
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
		}
	}
	away := httptest.NewTLSServer(moving(serve(t, moving("/"))))
	defer away.Close()
	client := depot.NewAPIClient(depot.ClientOptions{BaseURL: serve(t, moving(away.URL)), HTTPClient: away.Client()})
	_, err := client.GetCrate(ctx, "a", 1, depot.WithRequestHeader("X-Pin", "1"), depot.WithRequestHeader("Range", "bytes=1-"))
	expect(t, []any{seen, err != nil}, []any{[]string{"1|bytes=1-", "|bytes=1-"}, true})
}

func TestAcceptChoosesAMediaType(t *testing.T) {
	client := connect(t, depot.HandlerOptions{}, token)
	for accept, wanted := range map[string]string{
		"*/*": "application/json",
		"application/json; q=0.0, application/vnd.crate+json": "application/vnd.crate+json",
		"application/json;q=0, */*":                           "application/vnd.crate+json",
		"text/csv":                                            "text/csv",
	} {
		var raw depot.RawResponse
		_, err := client.GetCrate(ctx, "a", 1, depot.WithRequestHeader("Accept", accept), depot.WithRawResponse(&raw))
		expect(t, []any{raw.Header.Get("Content-Type"), err}, []any{wanted, nil})
	}
}

func TestEachKindOfBody(t *testing.T) {
	client := connect(t, depot.HandlerOptions{MaxBodyBytes: 8}, token)
	said := func(text string, err error) any {
		if raw := depot.RawResponseOf(err); raw != nil {
			return raw.Status
		}
		return cmp.Or(text, fmt.Sprint(err))
	}
	note, asForm := &depot.APIClient_{Text: "hi"}, depot.WithContentType("application/x-www-form-urlencoded")
	expect(t, said(client.HTTP(ctx, nil)), "no body")
	expect(t, said(client.HTTP(ctx, note, asForm)), "hi")
	expect(t, said(client.HTTP(ctx, note)), 413)
	expect(t, said(client.HTTPWithBytes(ctx, depot.HTTPFile{Data: []byte{0xff}, ContentType: "image/png"})), "image/png ff")
	expect(t, said(client.HTTPWithBytes(ctx, depot.HTTPFile{ContentType: "text/html"})), "/body: must have a media type that is declared [contentType]")
	sums, err := client.MarshalJSON_(ctx, &[]int64{1, 2, 3})
	expect(t, err, nil)
	var got []any
	sums(func(sum int64, err error) bool { got = append(got, sum, err); return true })
	expect(t, got, []any{int64(1), nil, int64(3), nil, int64(6), nil})
}

func TestAPrefixKeepsAnEncodedSlash(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/a/", http.StripPrefix("/a", depot.NewAPIHandler(server{}, depot.HandlerOptions{})))
	mux.Handle("/", depot.NewAPIHandler(server{}, depot.HandlerOptions{PathPrefix: "/b/"}))
	url := serve(t, mux)
	for prefix, wanted := range map[string]any{"/a": "x/y é", "/b": "x/y é", "/bb": 404, "": 404} {
		client := depot.NewAPIClient(depot.ClientOptions{BaseURL: url + prefix, Credentials: token})
		expect(t, outcome(client.GetCrate(ctx, "x/y é", 1)), wanted)
	}
}

func TestWriteProblemReplacesTheBody(t *testing.T) {
	handler := depot.NewAPIHandler(depot.UnimplementedAPIServer{}, depot.HandlerOptions{
		WriteProblem: func(w http.ResponseWriter, _ *http.Request, problem depot.HTTPProblem) {
			http.Error(w, fmt.Sprint(problem.Errors), problem.Status)
		},
	})
	for target, wanted := range map[string]string{
		"/crates/a/1?key=k": "501 []\n",
		"/crates/a/b?key=k": "400 [/path/ctx: must be an integer [type]]\n",
	} {
		got := httptest.NewRecorder()
		handler.ServeHTTP(got, httptest.NewRequest("GET", target, nil))
		expect(t, fmt.Sprint(got.Code, " ", got.Body), wanted)
	}
}

func TestAWebhookGoesToTheURLThatItIsGiven(t *testing.T) {
	moved := make(chan string, 1)
	url := serve(t, depot.NewWebhookHandler(server{moved: moved}, depot.HandlerOptions{PathPrefix: "/hooks"}))
	err := depot.NewWebhookClient(depot.ClientOptions{}).Moved(ctx, url+"/hooks/moved?to=a%2Fb", depot.MovedParamsQuery{Bay: 7})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, <-moved, "7 /hooks/moved?to=a%2Fb&bay=7")
}

type tellingTransport struct{}

func (tellingTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	return nil, fmt.Errorf("gave up on %s: %w", r.URL.RequestURI(), io.ErrUnexpectedEOF)
}

func TestATransportsErrorCannotShowAKey(t *testing.T) {
	options := depot.ClientOptions{Credentials: depot.APICredentials{Key: "s3 cret"}, HTTPClient: &http.Client{Transport: tellingTransport{}}}
	_, err := depot.NewAPIClient(options).GetCrate(ctx, "a", 1)
	expect(t, strings.HasSuffix(err.Error(), "needs a BaseURL"), true)
	options.BaseURL = serve(t, http.NotFoundHandler())
	_, err = depot.NewAPIClient(options).GetCrate(ctx, "a", 1)
	expect(t, err.Error(), "GET /crates/{type}/{ctx}: gave up on /crates/a/1?key=<redacted>: unexpected EOF")
	expect(t, errors.Is(err, io.ErrUnexpectedEOF), true)
	expect(t, errors.Unwrap(errors.Unwrap(err)), nil)
}

func TestCallsAtOnceKeepTheirOwnValues(t *testing.T) {
	client := connect(t, depot.HandlerOptions{}, token)
	var group sync.WaitGroup
	for i := range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			for j := range 25 {
				label := fmt.Sprint(i, " of ", j)
				expect(t, outcome(client.GetCrate(ctx, label, 1)), label)
			}
		}()
	}
	group.Wait()
}
