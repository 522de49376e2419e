package runtime

// An httpEntry is a codec whose models are passed as pointers in an any, so that tables can name it.
type httpEntry struct {
	passes   func(*tape, int, *report) bool
	read     func(t *tape, v int, model any)
	encode   func(model any) ([]byte, error)
	newModel func() any
	hasRules bool // whether reading a model judges invariants
}

func newHTTPEntry[T any](passes func(*tape, int, *report) bool, read func(*tape, int) T, write func(*writer, *T)) *httpEntry {
	return &httpEntry{
		passes:   passes,
		read:     func(t *tape, v int, model any) { *model.(*T) = read(t, v) },
		encode:   func(model any) ([]byte, error) { return encodeWith(model.(*T), write) },
		newModel: func() any { return new(T) },
	}
}

func (e *httpEntry) withRules() *httpEntry {
	e.hasRules = true
	return e
}

// httpSyntaxEntry takes any JSON that is within the limits of a document.
var httpSyntaxEntry = &httpEntry{
	passes:   func(*tape, int, *report) bool { return true },
	read:     func(*tape, int, any) {},
	newModel: func() any { return nil },
}

var httpDefaultsOption = []DecodeOption{WithDefaults()}

// decode gives the codec's verdict, and fills the model unless that is nil.
// It builds no other model unless building one could find a fault.
func (e *httpEntry) decode(data []byte, model any, withDefaults bool) error {
	var options []DecodeOption
	if withDefaults {
		options = httpDefaultsOption
	}
	if len(data) > 64<<20 { // The limit on a body is the one that holds.
		options = append([]DecodeOption{WithMaxBytes(len(data))}, options...)
	}
	read := func(t *tape, v int) (nothing struct{}) {
		if model != nil && t.fillsDefaults() == withDefaults {
			e.read(t, v, model)
		} else if e.hasRules || mayBeOutOfRange(t) {
			e.read(t, v, e.newModel())
		}
		return nothing
	}
	_, err := newCodec(e.passes, read, nil).Decode(data, options...)
	return err
}

// mayBeOutOfRange reports whether a document has a number that some type of field cannot hold.
func mayBeOutOfRange(t *tape) bool {
	for v, end := 0, t.end(0); v < end; v++ {
		if t.is(v, kindNumber) && (t.compare(v, 0) < 0 || t.compare(v, 1e13) >= 0) {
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
