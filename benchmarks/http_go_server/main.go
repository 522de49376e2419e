// Times each handler on the same requests, in turns, and prints a line of JSON for each turn.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const connections = 8

var handlers = map[string]http.Handler{}

type workload struct{ name, method, target, body string }

var workloads = []workload{
	{"GET with parameters", "GET", "/accounts/42/payments/9007199254740993?include_test=true&locale=nb-NO", ""},
	{"POST with a body", "POST", "/accounts/42/payments", `{"amount":{"amount":"19.99","currency":"USD"},"card":{"token":"tok_test1","last4":"4242"},` +
		`"description":"Two pallets from Oslo to Bergen","metadata":{"order":"A-1001","bay":"7"}}`},
	{"Page of 25", "GET", "/accounts/42/payments?limit=25&cursor=b3JkZXI%3D&status=pending,captured", ""},
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func storedPayments() []byte {
	var all []string
	for i := range 100 {
		all = append(all, fmt.Sprintf(`{"id":%d,"status":"captured","amount":{"amount":"%d.50","currency":"EUR"},"card":{"token":"tok_a%dz","last4":"4242"},`+
			`"description":"Freight for order A-%d","created_at":"2026-01-02T03:04:05Z"}`, 9007199254740993+i, 100+i, i, 1000+i))
	}
	return []byte("[" + strings.Join(all, ",") + "]")
}

func (w workload) wire() []byte {
	head := w.method + " " + w.target + " HTTP/1.1\r\nHost: localhost\r\nAccept: application/json\r\nAuthorization: Bearer tok\r\n"
	if w.body != "" {
		head += fmt.Sprintf("Content-Type: application/json\r\nContent-Length: %d\r\nIdempotency-Key: 3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b\r\n", len(w.body))
	}
	return []byte(head + "\r\n" + w.body)
}

func (w workload) request() *http.Request {
	request, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(w.wire())))
	check(err)
	return request
}

// answer is what a handler sends, so that the handlers can be held to the same work.
func (w workload) answer(handler http.Handler) []any {
	got := httptest.NewRecorder()
	if handler.ServeHTTP(got, w.request()); got.Code >= 300 {
		log.Fatalf("%s: %d %s", w.name, got.Code, got.Body)
	}
	var body any
	decoder := json.NewDecoder(got.Body)
	decoder.UseNumber()
	check(decoder.Decode(&body))
	return []any{got.Code, got.Header().Get("Location"), body}
}

// A sink is a ResponseWriter that costs nothing.
type sink struct{ header http.Header }

func (s sink) Header() http.Header          { return s.header }
func (sink) Write(data []byte) (int, error) { return len(data), nil }
func (sink) WriteHeader(int)                {}

func inProcess(w workload, handler http.Handler, until time.Time) (count int64) {
	request, response, body := w.request(), sink{http.Header{}}, strings.NewReader("")
	if w.body != "" {
		request.Body = io.NopCloser(body)
	}
	for ; count%16 != 0 || time.Now().Before(until); count++ {
		body.Reset(w.body)
		clear(response.header)
		handler.ServeHTTP(response, request)
	}
	return count
}

func overLoopback(w workload, address string, until time.Time) int64 {
	var count atomic.Int64
	var group sync.WaitGroup
	for range connections {
		group.Go(func() {
			connection, err := net.Dial("tcp", address)
			check(err)
			defer connection.Close()
			for reader, wire := bufio.NewReaderSize(connection, 16<<10), w.wire(); time.Now().Before(until); count.Add(1) {
				_, err := connection.Write(wire)
				check(err)
				response, err := http.ReadResponse(reader, nil)
				check(err)
				if _, err = io.Copy(io.Discard, response.Body); err != nil || response.StatusCode >= 300 {
					log.Fatal(w.name, response.Status, err)
				}
			}
		})
	}
	group.Wait()
	return count.Load()
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

func measure(way, load, server string, run func() int64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start, cpu := time.Now(), cpuSeconds()
	count := float64(run())
	wall, cpu := time.Since(start).Seconds(), cpuSeconds()-cpu
	runtime.ReadMemStats(&after)
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{
		"way": way, "workload": load, "server": server,
		"wall": count / wall, "cpu": count / cpu, "allocations": float64(after.Mallocs-before.Mallocs) / count,
	}))
}

func main() {
	rounds, turn := flag.Int("rounds", 9, ""), flag.Duration("turn", 200*time.Millisecond, "")
	profile := flag.String("profile", "", "only write a CPU profile of samewise's handler to this file")
	if flag.Parse(); *profile != "" {
		file, err := os.Create(*profile)
		check(err)
		check(pprof.StartCPUProfile(file))
		defer pprof.StopCPUProfile()
		for _, w := range workloads {
			inProcess(w, handlers["samewise"], time.Now().Add(time.Duration(*rounds)**turn))
		}
		return
	}
	names, addresses := slices.Sorted(maps.Keys(handlers)), map[string]string{}
	for _, name := range names {
		server := httptest.NewServer(handlers[name])
		defer server.Close()
		addresses[name] = server.Listener.Addr().String()
		for _, w := range workloads {
			if !reflect.DeepEqual(w.answer(handlers[name]), w.answer(handlers["samewise"])) {
				log.Fatalf("%s: %s gives another answer", w.name, name)
			}
		}
	}
	for range *rounds {
		for _, w := range workloads {
			for _, name := range names {
				measure("ServeHTTP", w.name, name, func() int64 { return inProcess(w, handlers[name], time.Now().Add(*turn)) })
			}
			for _, name := range names {
				measure("loopback", w.name, name, func() int64 { return overLoopback(w, addresses[name], time.Now().Add(*turn)) })
			}
		}
		names = append(names[1:], names[0])
	}
}
