package runtime

// An httpEntry is a codec whose models are passed as pointers in an any, so that tables can name it.
type httpEntry struct {
	passes   func(*tape, int, *report) bool
	read     func(t *tape, v int, model any)
	encode   func(model any) ([]byte, error)
	newModel func() any
	traits   entryTraits
}

// entryTraits says what a model holds at any depth, and so when it has to be built to be judged.
type entryTraits uint8

const (
	hasInvariants    entryTraits = 1 << iota
	hasNarrowNumbers             // such as a float64, or an integer that may not pass 2^53
	hasDefaults
)

func newHTTPEntry[T any](passes func(*tape, int, *report) bool, read func(*tape, int) T, write func(*writer, *T), traits entryTraits) *httpEntry {
	return &httpEntry{
		passes:   passes,
		read:     func(t *tape, v int, model any) { *model.(*T) = read(t, v) },
		encode:   func(model any) ([]byte, error) { return encodeWith(model.(*T), write) },
		newModel: func() any { return new(T) },
		traits:   traits,
	}
}

// httpSyntaxEntry takes any JSON that is within the limits of a document.
var httpSyntaxEntry = &httpEntry{passes: func(*tape, int, *report) bool { return true }}

var httpDefaultsOption = []DecodeOption{WithDefaults()}

// decode gives the codec's verdict, and fills the model. The model is nil for text that was made
// from one. It is built only as often as building it could find a fault.
func (e *httpEntry) decode(data []byte, model any, withDefaults bool) error {
	var options []DecodeOption
	if withDefaults = withDefaults && e.traits&hasDefaults != 0; withDefaults {
		options = httpDefaultsOption
	}
	if len(data) > 64<<20 { // The limit on a body is the one that holds.
		options = append([]DecodeOption{WithMaxBytes(len(data))}, options...)
	}
	read := func(t *tape, v int) (nothing struct{}) {
		if model != nil && (t.fillsDefaults() == withDefaults || e.mayFailToRead(t)) {
			e.read(t, v, model)
		} else if model == nil && e.traits&^hasDefaults != 0 && e.mayFailToRead(t) {
			e.read(t, v, e.newModel())
		}
		return nothing
	}
	_, err := newCodec(e.passes, read, nil).Decode(data, options...)
	return err
}

// mayFailToRead reports whether building the model of a checked document could find a fault:
// a broken invariant, or a number that its field cannot hold.
func (e *httpEntry) mayFailToRead(t *tape) bool {
	lowest, highest := -9e18, 9e18
	if e.traits&hasInvariants != 0 {
		return true
	} else if e.traits&hasNarrowNumbers != 0 {
		lowest, highest = 0, 1e13
	}
	for v, end := 0, t.end(0); v < end; v++ {
		if t.is(v, kindNumber) && (t.compare(v, lowest) < 0 || t.compare(v, highest) >= 0) {
			return true
		}
	}
	return false
}

// checkedText returns a model as JSON, if it is valid.
func (e *httpEntry) checkedText(model any) ([]byte, error) {
	data, err := e.encode(model)
	if err != nil {
		return nil, err
	}
	return data, e.decode(data, nil, false)
}
