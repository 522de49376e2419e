// Times generated Go and its peers on plan.json. It prints the results as JSON.
package main

import (
	"bytes"
	"encoding/json"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const rounds, roundSeconds, maxSeconds = 25, 0.01, 3

// A contract decodes a document, and can hand back a function that encodes its model.
type contract struct {
	decode  func([]byte) error
	encoder func([]byte) func()
}

func of[T any](decode func([]byte) (T, error), encode func(T) ([]byte, error)) contract {
	return contract{
		func(data []byte) error { _, err := decode(data); return err },
		func(data []byte) func() {
			model := must(decode(data))
			return func() { must(encode(model)) }
		},
	}
}

func ours[T, O any](decode func([]byte, ...O) (T, error), encode func(T) ([]byte, error)) contract {
	return of(func(data []byte) (T, error) { return decode(data) }, encode)
}

func standard[T any]() contract {
	return of(
		func(data []byte) (model T, err error) { return model, json.Unmarshal(data, &model) },
		func(model T) ([]byte, error) { return json.Marshal(model) },
	)
}

// envelope is the calibration contract as one would write it for encoding/json.
type envelope struct {
	Version    *string `json:"version,omitempty"`
	Prediction struct {
		Metric  string  `json:"metric"`
		Claimed float64 `json:"claimed"`
		Unit    *string `json:"unit,omitempty"`
	} `json:"prediction"`
	Measurement struct {
		Realized   float64 `json:"realized"`
		Provenance *string `json:"provenance,omitempty"`
		Sample     *int64  `json:"sample,omitempty"`
	} `json:"measurement"`
	Band *struct {
		CalibratedMax *float64 `json:"calibrated_max,omitempty"`
		MinSample     *int64   `json:"min_sample,omitempty"`
	} `json:"band,omitempty"`
	Verdict  string   `json:"verdict"`
	CalibErr *float64 `json:"calib_err,omitempty"`
	Reason   *string  `json:"reason,omitempty"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// decoding is nil unless every document gets the verdict.
func decoding(decode func([]byte) error, texts []string, verdict bool) (actions []func()) {
	for _, text := range texts {
		data := []byte(text)
		if (decode(data) == nil) != verdict {
			return nil
		}
		actions = append(actions, func() { _ = decode(data) })
	}
	return actions
}

func encoding(c contract, texts []string) (actions []func()) {
	for _, text := range texts {
		actions = append(actions, c.encoder([]byte(text)))
	}
	return actions
}

func once(actions []func(), repeats int) float64 {
	start := time.Now()
	for i := 0; i < repeats; i++ {
		for _, action := range actions {
			action()
		}
	}
	return time.Since(start).Seconds() / float64(repeats)
}

func race(entrants map[string][]func()) map[string]float64 {
	best, total := map[string]float64{}, 0.0
	for name, actions := range entrants {
		if len(actions) > 0 {
			best[name] = once(actions, 1)
			total += best[name]
		}
	}
	for round := 0; round < max(5, min(rounds, int(maxSeconds/total))); round++ {
		for name := range best {
			best[name] = min(best[name], once(entrants[name], 1+int(roundSeconds/best[name])))
		}
	}
	return best
}

// allocated counts bytes with the pools warm, or for cold, with the pools emptied.
func allocated(actions []func(), cold bool) float64 {
	var before, after runtime.MemStats
	if once(actions, 1); cold {
		runtime.GC()
		runtime.GC()
	}
	runtime.ReadMemStats(&before)
	once(actions, 1)
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func main() {
	var plan struct {
		Peers     bool
		Workloads []struct {
			Name, Schema            string
			Valid, Invalid, Spoiled []string
		}
	}
	must(0, json.Unmarshal(must(os.ReadFile("plan.json")), &plan))
	results := map[string]map[string]float64{}
	for _, w := range plan.Workloads {
		own, plain := contracts[strings.Split(w.Name, "/")[0]], standard[any]()
		if w.Name == "prediction_calibration" {
			plain = standard[envelope]()
		}
		entrants := map[string][]func(){
			"decode": decoding(own.decode, w.Valid, true),
			"refuse": decoding(own.decode, w.Spoiled, false),
			"encode": encoding(own, w.Valid),

			"json.Unmarshal": decoding(plain.decode, w.Valid, true),
		}
		if len(entrants["decode"]) != len(w.Valid) || len(entrants["refuse"]) != len(w.Spoiled) {
			panic(w.Name + ": a wrong verdict")
		}
		if schema, err := jsonschema.NewCompiler().Compile(w.Schema); plan.Peers {
			entrants["json.Marshal"] = encoding(plain, w.Valid)
			if validate := func(data []byte) error {
				return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data))))
			}; err == nil {
				entrants["santhosh-tekuri"] = decoding(validate, w.Valid, true)
				entrants["refuse santhosh-tekuri"] = decoding(validate, w.Spoiled, false)
			}
		}
		results[w.Name] = race(entrants)
		if plan.Peers {
			results[w.Name]["memory"] = allocated(entrants["decode"], false)
			results[w.Name]["memory json.Unmarshal"] = allocated(entrants["json.Unmarshal"], false)
		} else {
			results[w.Name]["memory"] = allocated(append(entrants["decode"], entrants["refuse"]...), true)
		}
	}
	must(0, json.NewEncoder(os.Stdout).Encode(results))
}
