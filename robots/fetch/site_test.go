package fetch_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/robots/fetch"
)

const (
	userAgent = "ExampleBot/1.0 (+https://example.com/bot)"
	rules     = "User-agent: ExampleBot\nDisallow: /private\n"
	origin    = "https://a.example"
)

// A web is a fake transport. It dials nothing, and works inside a synctest bubble.
type web struct {
	mu       sync.Mutex
	handler  http.HandlerFunc
	requests []*http.Request
}

func (w *web) RoundTrip(req *http.Request) (*http.Response, error) {
	w.mu.Lock()
	w.requests = append(w.requests, req)
	handler := w.handler
	w.mu.Unlock()
	recorder := httptest.NewRecorder()
	handler(recorder, req)
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

func (w *web) serve(handler http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.handler = handler
}

// saw checks the URLs requested since the last call, and returns the requests.
func (w *web) saw(t *testing.T, want ...string) []*http.Request {
	t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	var got []string
	for _, req := range w.requests {
		got = append(got, strings.TrimPrefix(req.URL.String(), origin))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("requests (-want +got):\n%s", diff)
	}
	requests := w.requests
	w.requests = nil
	return requests
}

// reply answers every request alike. headers are names and values in turn.
func reply(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func newClient(tb testing.TB, config fetch.Config) *fetch.Client {
	tb.Helper()
	config.UserAgent = userAgent
	client, err := fetch.NewClient(config)
	if err != nil {
		tb.Fatal(err)
	}
	return client
}

func onWeb(t *testing.T, config fetch.Config, handler http.HandlerFunc) (*fetch.Client, *web) {
	t.Helper()
	w := &web{handler: handler}
	config.HTTPClient = &http.Client{Transport: w}
	return newClient(t, config), w
}

func onLoopback(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// expect checks an origin's outcome, and the verdict on /private that goes with it.
func expect(t *testing.T, client *fetch.Client, site string, want fetch.Outcome) fetch.Result {
	t.Helper()
	result, err := client.Robots(t.Context(), site)
	d, decideErr := client.Decide(t.Context(), site+"/private")
	down := want == fetch.Unreachable
	if result.Outcome != want || d.Allowed != (want == fetch.Unavailable) || (err != nil) != down || (decideErr != nil) != down ||
		(result.Cause == nil) != (want == fetch.Fetched) {
		t.Fatalf("got %s (cause %v, error %v) and %v (error %v); want %s", result.Outcome, result.Cause, err, d, decideErr, want)
	}
	return result
}

func get(t *testing.T, transport http.RoundTripper, url string) error {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	return send(&http.Client{Transport: transport}, req)
}

func send(client *http.Client, req *http.Request) error {
	resp, err := client.Do(req)
	if err == nil {
		err = resp.Body.Close()
	}
	return err
}
