package fetch_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/fetch"
)

func TestNewClientRefusesBadConfigs(t *testing.T) {
	const browser = "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0"
	for _, config := range []fetch.Config{{}, {Token: "A"}, {UserAgent: browser}, {UserAgent: "A\r\nX: y"}, {UserAgent: "A", Timeout: -1}} {
		if _, err := fetch.NewClient(config); err == nil || !strings.Contains(err.Error(), "Config.") {
			t.Errorf("%+v: got %v", config, err)
		}
	}
	client, err := fetch.NewClient(fetch.Config{UserAgent: browser, Token: "Other", Fallbacks: []string{"ExampleBot"}, HTTPClient: &http.Client{Transport: &web{handler: reply(200, rules)}}})
	if err != nil {
		t.Fatal(err)
	}
	if trace, _ := client.Trace(t.Context(), origin+"/private"); trace.Allowed || trace.Group.Token != "Other" {
		t.Errorf("got %v", trace)
	}
}

func TestRobotsURL(t *testing.T) {
	for url, want := range map[string]string{
		"HTTPS://u:p@Example.COM:443/a?b#c": "https://example.com", "http://example.com:080?a": "http://example.com",
		"http://example.com:443": "http://example.com:443", "https://example.com:/": "https://example.com",
		"https://Bücher.example/": "https://xn--bcher-kva.example", "https://b%C3%BCcher.example": "https://xn--bcher-kva.example",
		"https://a_b.straße.example": "https://a_b.xn--strae-oqa.example", "https://r3---a_b.example": "https://r3---a_b.example",
		"http://[2001:DB8:0::1]:8080/": "http://[2001:db8::1]:8080", "http://[fe80::1%25eth0]/": "http://[fe80::1%25eth0]", "http://203.0.113.7/": "http://203.0.113.7",
		"/path": "", "ftp://example.com": "", "http://example.com:99999": "", "http://example.com:x": "", "http://[::1": "", "http://a／b.example": "", "http://%ff/": "",
	} {
		got, err := fetch.RobotsURL(url)
		if again, _ := fetch.RobotsURL(got); want != "" && (got != want+"/robots.txt" || again != got) || want == "" && !errors.Is(err, normalize.ErrInvalidURL) {
			t.Errorf("%q: got %q, %v", url, got, err)
		}
	}
	if _, err := newClient(t, fetch.Config{}).Decide(t.Context(), "/path"); !strings.Contains(fmt.Sprint(err), "whose robots.txt") {
		t.Errorf("a bare path: %v", err)
	}
}

func TestStatuses(t *testing.T) {
	for want, statuses := range map[fetch.Outcome][]int{
		fetch.Fetched: {200, 203}, fetch.Unavailable: {400, 401, 403, 404, 410}, fetch.Unreachable: {300, 302, 304, 429, 500, 503},
	} {
		for _, status := range statuses {
			client, w := onWeb(t, fetch.Config{}, reply(status, rules))
			if result := expect(t, client, "HTTPS://A.example:443", want); result.Status != status || result.URL != origin+"/robots.txt" {
				t.Errorf("%d: got %+v", status, result)
			}
			w.saw(t, "/robots.txt")
		}
	}
}

func TestRedirects(t *testing.T) {
	for hops, want := range map[int]fetch.Outcome{5: fetch.Fetched, 6: fetch.Unavailable} {
		client, w := onWeb(t, fetch.Config{}, func(w http.ResponseWriter, r *http.Request) {
			if n := strings.Count(r.URL.Host, "x."); n < hops {
				reply([]int{301, 302, 303, 307, 308}[n%5], "", "Location", "https://me:pw@x."+r.URL.Host+"/r")(w, r)
			} else {
				reply(200, rules)(w, r)
			}
		})
		expect(t, client, origin, want)
		if last := w.requests[len(w.requests)-1]; len(w.requests) != 6 || len(last.Header) != 1 || last.UserAgent() != userAgent {
			t.Errorf("%d requests, the last with %v", len(w.requests), last.Header)
		}
		w.serve(reply(404, ""))
		expect(t, client, "https://x.a.example", fetch.Unavailable) // the rules were the first origin's
	}
	for location, want := range map[string]fetch.Outcome{"/robots.txt": fetch.Unavailable, "file:///robots.txt": fetch.Unreachable, "http://[": fetch.Unreachable} {
		client, _ := onWeb(t, fetch.Config{}, reply(302, "", "Location", location))
		expect(t, client, origin, want)
	}
}

func zipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

func TestBodies(t *testing.T) {
	bomb := zipped(rules + strings.Repeat("#", 8<<20))
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    fetch.Outcome
	}{
		"gzip bomb":    {reply(200, bomb, "Content-Encoding", "gzip"), fetch.Fetched},
		"bogus coding": {reply(200, rules, "Content-Encoding", "utf-8"), fetch.Fetched},
		"brotli":       {reply(200, "\x1b\x03", "Content-Encoding", "br"), fetch.Unreachable},
		"broken gzip":  {reply(200, zipped(rules)[:30], "Content-Encoding", "gzip"), fetch.Unreachable},
		"breaks off":   {reply(200, "User-agent: *\n", "Content-Length", "99"), fetch.Unreachable},
		"hangs up":     {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, fetch.Unreachable},
	} {
		t.Run(name, func(t *testing.T) {
			site := onLoopback(t, c.handler)
			for _, transport := range []http.RoundTripper{nil, &http.Transport{DisableCompression: true, DisableKeepAlives: true}} {
				client := newClient(t, fetch.Config{AllowPrivate: true, HTTPClient: &http.Client{Transport: transport}})
				if result := expect(t, client, site, c.want); len(result.Body) > normalize.MaxBytes+8192 {
					t.Errorf("read %d bytes", len(result.Body))
				}
			}
		})
	}
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestEveryFetchTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := onWeb(t, fetch.Config{}, hang)
		start := time.Now()
		d, err := client.Decide(t.Context(), origin)
		if !errors.Is(err, fetch.ErrUnreachable) || errors.Is(err, fetch.ErrDisallowed) || errors.Is(err, context.DeadlineExceeded) ||
			d.Reason != robots.ReasonUnreachable || time.Since(start) != 30*time.Second {
			t.Errorf("got %v, %v after %v", d, err, time.Since(start))
		}
	})
}

// pauseAfter returns how long an outage now keeps the client away, and waits it out.
func pauseAfter(t *testing.T, client *fetch.Client, w *web) time.Duration {
	t.Helper()
	_, err := client.Decide(t.Context(), origin)
	at, ok := fetch.RetryAt(err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	pause := time.Until(at)
	time.Sleep(pause - 1)
	expect(t, client, origin, fetch.Unreachable)
	w.saw(t, "/robots.txt")
	time.Sleep(time.Nanosecond)
	return pause
}

func TestPausesGrowAndReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, w := onWeb(t, fetch.Config{}, reply(503, ""))
		for i := range 80 {
			if got, want := pauseAfter(t, client, w), min(10*time.Second<<min(i, 20), time.Hour); got != want {
				t.Fatalf("failure %d: got %v, want %v", i, got, want)
			}
		}
		w.serve(reply(404, ""))
		expect(t, client, origin, fetch.Unavailable)
		w.saw(t, "/robots.txt")
		w.serve(reply(503, ""))
		time.Sleep(24 * time.Hour)
		if got := pauseAfter(t, client, w); got != 10*time.Second { // and the 404 was no copy
			t.Errorf("after a success: %v", got)
		}
	})
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "Sat, 01 Jan 2000 00:30:00 GMT": 30 * time.Minute, "99999999999999999999": 6 * time.Hour,
		"0": 10 * time.Second, "-5": 10 * time.Second, "soon": 10 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) { // a bubble's clock starts in 2000
			client, w := onWeb(t, fetch.Config{}, reply(429, "", "Retry-After", value))
			if got := pauseAfter(t, client, w); got != want {
				t.Errorf("%q: got %v, want %v", value, got, want)
			}
		})
	}
}

func TestLastGoodCopyServesInAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, w := onWeb(t, fetch.Config{}, reply(200, rules))
		first := expect(t, client, origin, fetch.Fetched)
		w.serve(reply(500, ""))
		for range 2 {
			time.Sleep(25 * time.Hour)
			if stale := expect(t, client, origin, fetch.Stale); stale.Status != 500 || stale.FetchedAt != first.FetchedAt {
				t.Errorf("got %+v", stale)
			}
		}
		if d, err := client.Decide(t.Context(), origin+"/open"); !d.Allowed {
			t.Errorf("got %v, %v", d, err)
		}
	})
}

func TestOwnTransportDialsNoPrivateAddress(t *testing.T) {
	site := onLoopback(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") })
	// This stands for a public site: it redirects, and leaves the rest to the client's own transport.
	var client *fetch.Client
	public := roundTripper(func(req *http.Request) (*http.Response, error) {
		if req.URL.Host == "a.example" {
			return (&web{handler: reply(302, "", "Location", site)}).RoundTrip(req)
		}
		return client.Transport(nil).RoundTrip(req)
	})
	for url, lent := range map[string]*http.Client{site: nil, site + "/": {}, strings.Replace(site, "127.0.0.1", "localhost", 1): nil, origin: {Transport: public}} {
		client = newClient(t, fetch.Config{HTTPClient: lent})
		_, err := client.Decide(t.Context(), url)
		for _, err := range []error{err, get(t, client.Transport(nil), url)} {
			if _, later := fetch.RetryAt(err); later || !errors.Is(err, fetch.ErrPrivateAddress) || !strings.Contains(err.Error(), "Config.AllowPrivate") {
				t.Errorf("%s: got %v", url, err)
			}
		}
	}

	client = newClient(t, fetch.Config{})
	expect(t, client, site, fetch.Unreachable)
	if err := get(t, client.Transport(&web{handler: reply(200, rules)}), site); err != nil {
		t.Errorf("the refusal stuck to the caller's own transport: %v", err)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }
