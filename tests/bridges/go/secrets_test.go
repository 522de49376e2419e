package use

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"port/contracts/vault"
)

const (
	secret     = "hush"
	cardText   = `{"kind":"card","cvc":"hush"}`
	walletText = `{"method":` + cardText + `,"spares":[` + cardText + `],"named":{"a":` + cardText + `},"last":` + cardText +
		`,"pin":"hush","hint":"hush","codes":["hush"],"pair":["a","hush"],"keys":{"name":"n","api":"hush"},"owner":"Ada"}`
)

var (
	card   = must(vault.CardCodec.Decode([]byte(cardText)))
	wallet = must(vault.WalletCodec.Decode([]byte(walletText)))
)

func holders() []any {
	return []any{
		card, &card, []vault.Card{card}, []*vault.Card{&card}, map[string]*vault.Card{"a": &card}, vault.Some(&card),
		wallet, &wallet, []*vault.Wallet{&wallet}, wallet.Method, wallet.Spares, wallet.Pin, *wallet.Pin, wallet.Pair, wallet.Keys,
		struct{ Wallet *vault.Wallet }{&wallet}, vault.Export{Card: &card},
		vault.Cash{Extras: map[string]any{"card": card}}, vault.Wallet{Extras: map[string]any{"card": card}},
		vault.CardResponse{Extras: map[string]any{"cvc": secret}},
	}
}

func hides(t *testing.T, how, text string) {
	t.Helper()
	for _, form := range []string{"%s", "%x", "%X"} {
		if strings.Contains(text, fmt.Sprintf(form, secret)) || strings.Contains(text, "PANIC") || strings.Contains(text, "ERROR") {
			t.Errorf("%s shows %s", how, text)
		}
	}
}

func TestNoVerbShowsASecret(t *testing.T) {
	for _, value := range holders() {
		for _, verb := range strings.Fields("%v %+v %#v %s %q %x %X %d %t %c %e %U %10.8v") {
			hides(t, verb, fmt.Sprintf(verb, value))
		}
	}
}

func TestTheRestIsPrintedAsUsual(t *testing.T) {
	same(t, fmt.Sprint(card), "{card <redacted> <nil> map[]}")
	same(t, fmt.Sprintf("%+v", vault.Method{Card: &card}), "{Card:{Kind:card Cvc:<redacted> Format_:<nil> Extras:map[]} Cash:<nil>}")
	same(t, fmt.Sprintf("%#v", card), `vault.Card{Kind:"card", Cvc:<redacted>, Format_:(*string)(nil), Extras:map[string]interface {}(nil)}`)
	same(t, vault.Export{}.Format, nil) // It has no secret of its own, so its field keeps the name.
}

func logged(asJSON bool, value any) string {
	var text strings.Builder
	var handler slog.Handler = slog.NewTextHandler(&text, nil)
	if asJSON {
		handler = slog.NewJSONHandler(&text, nil)
	}
	slog.New(handler).With("early", value).Info("paid", "it", value)
	return text.String()
}

func TestNoLogShowsASecret(t *testing.T) {
	for _, value := range holders() {
		hides(t, "text", logged(false, value))
		hides(t, "JSON", logged(true, value))
	}
	same(t, strings.Contains(logged(true, []vault.Card{card}), `"it":[{"kind":"card","cvc":"<redacted>"}]`), true)
	same(t, strings.Contains(logged(true, wallet), `"keys":{"name":"n","api":"<redacted>"},"owner":"Ada"`), true)
}

func TestAnotherHandlerGetsAMaskedValue(t *testing.T) {
	for _, value := range holders() {
		if valuer, isOne := value.(slog.LogValuer); isOne {
			hides(t, "LogValue", marshalled(valuer.LogValue().Any()))
		}
	}
}

// marshallingValuer stands for code that slog calls, and that needs a model's real JSON.
type marshallingValuer struct{ got *string }

func (v marshallingValuer) LogValue() slog.Value {
	*v.got = marshalled(card)
	return slog.StringValue("")
}

func TestEncodingKeepsASecret(t *testing.T) {
	var got string
	logged(true, marshallingValuer{&got})
	same(t, got, cardText)
	same(t, marshalled(wallet), walletText)
	same(t, string(must(vault.WalletCodec.Encode(wallet))), walletText)
}

func TestNoErrorShowsASecret(t *testing.T) {
	_, err := vault.WalletCodec.Decode([]byte(strings.ReplaceAll(walletText, secret, secret+"1")))
	fails(t, err, "pattern")
	hides(t, "the error", fmt.Sprintf("%v %#v %s", err, err, marshalled(err)))
	_, err = vault.ParseDecimal(secret)
	hides(t, "the error", err.Error())
}

func TestAResponseNeverHasAWithheldKey(t *testing.T) {
	response := vault.CardResponse{Extras: map[string]any{"cvc": secret, "other": 1}}
	const want = `{"kind":"card","other":1}`
	same(t, marshalled(response), want)
	same(t, marshalled(must(vault.CardResponseCodec.ToValue(response))), want)
	same(t, fmt.Sprint(response), "{ <nil> map[other:1]}")
	same(t, len(response.Extras), 2)
	answer := must(vault.WalletResponseCodec.FromValue(vault.Wallet{Method: wallet.Method}))
	same(t, marshalled(answer), `{"method":{"kind":"card"}}`)
}

// fmt calls no method in these cases. go vet reports the two verbs.
func TestWhatFmtPrintsByReflection(t *testing.T) {
	for verb, value := range map[string]any{"%p": card, "%w": card, "%v": struct{ card vault.Card }{card}} {
		same(t, strings.Contains(fmt.Sprintf(verb, value), secret), true)
	}
}
