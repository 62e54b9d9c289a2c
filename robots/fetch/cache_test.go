package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/fetch"
)

func TestFreshness(t *testing.T) {
	for headers, want := range map[[2]string]time.Duration{
		{"public"}: 24 * time.Hour, {"max-age=99999999999"}: 24 * time.Hour, {"s-maxage=600, max-age=x"}: 24 * time.Hour, {`no-cache="Set-Cookie"`}: 24 * time.Hour,
		{`public, Max-Age="3600"`}: time.Hour, {"max-age=3600", "600"}: 50 * time.Minute, {"max-age=0"}: time.Minute, {"max-age=3600, no-store"}: time.Minute,
	} {
		synctest.Test(t, func(t *testing.T) {
			client, w := onWeb(t, fetch.Config{}, reply(200, rules, "Cache-Control", headers[0], "Age", headers[1]))
			for _, pause := range []time.Duration{0, want - 1} {
				time.Sleep(pause)
				expect(t, client, origin, fetch.Fetched)
			}
			w.saw(t, "/robots.txt")
			w.serve(reply(404, ""))
			time.Sleep(time.Nanosecond)
			expect(t, client, origin, fetch.Unavailable)
		})
	}
}

func TestRevalidation(t *testing.T) {
	const date = "Fri, 31 Dec 1999 00:00:00 GMT"
	synctest.Test(t, func(t *testing.T) {
		client, w := onWeb(t, fetch.Config{}, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/robots.txt":
				reply(301, "", "Location", "/moved")(w, r)
			case r.Header.Get("If-None-Match") == `"v1"` && r.Header.Get("If-Modified-Since") == date:
				reply(304, "")(w, r)
			default:
				reply(200, rules, "ETag", `"v1"`, "Last-Modified", date, "Cache-Control", "max-age=3600")(w, r)
			}
		})
		first := expect(t, client, origin, fetch.Fetched)
		w.saw(t, "/robots.txt", "/moved")
		for range 2 {
			time.Sleep(time.Hour)
			again := expect(t, client, origin, fetch.Fetched)
			requests := w.saw(t, "/robots.txt", "/moved")
			if len(requests[0].Header) != 1 || len(requests[1].Header) != 3 || again.File != first.File || time.Until(again.Expires) != time.Hour {
				t.Errorf("got %+v after %v and %v", again, requests[0].Header, requests[1].Header)
			}
		}
	})
}

func TestOneFetchServesAllAndOutlivesItsFirstCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, w := onWeb(t, fetch.Config{}, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Host == "a.example" {
				time.Sleep(10 * time.Second)
			}
			reply(200, rules)(w, r)
		})
		start := time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := client.Decide(ctx, origin); !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, fetch.ErrUnreachable) {
			t.Errorf("the first caller got %v", err)
		}
		expect(t, client, "https://b.example", fetch.Fetched)
		if time.Since(start) != time.Second {
			t.Errorf("another origin waited until %v", time.Since(start))
		}
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() {
				if d, err := client.Decide(t.Context(), origin+"/private"); err != nil || d.Reason != robots.ReasonRule {
					t.Errorf("got %v, %v", d, err)
				}
			})
		}
		wg.Wait()
		w.saw(t, "/robots.txt", "https://b.example/robots.txt")
	})
}

func TestTheLeastUsedFileIsEvicted(t *testing.T) {
	client, w := onWeb(t, fetch.Config{CacheBytes: 20_000}, reply(200, rules))
	for i := range 100 {
		expect(t, client, origin, fetch.Fetched)
		expect(t, client, fmt.Sprintf("https://%d.example", i), fetch.Fetched)
	}
	w.requests = nil
	for _, site := range []string{origin, "https://99.example", "https://0.example"} {
		expect(t, client, site, fetch.Fetched)
	}
	w.saw(t, "https://0.example/robots.txt")
}

// everywhere serves one body for every request, and remembers nothing.
func everywhere(body string) *http.Client {
	return &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(body))}, nil
	})}
}

func heap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// crawl asks twice about each of many origins, and fails if the client outgrows its
// bound or leaves a goroutine behind. It returns the heap that the client holds.
func crawl(tb testing.TB, body []byte, origins, workers, bound int) int {
	tb.Helper()
	goroutines, before := runtime.NumGoroutine(), heap()
	client := newClient(tb, fetch.Config{HTTPClient: everywhere(string(body)), CacheBytes: bound})
	var wg sync.WaitGroup
	for worker := range workers {
		wg.Go(func() {
			for i := worker; i < origins; i += workers {
				for range 2 { // the second builds the index
					if _, err := client.Decide(tb.Context(), fmt.Sprintf("https://site%d.example/page", i)); err != nil {
						tb.Error(err)
					}
				}
			}
		})
	}
	wg.Wait()
	// A flight's goroutine ends just after it has handed its result over.
	for tries := 0; runtime.NumGoroutine() > goroutines && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	held, left := heap()-before-len(body), runtime.NumGoroutine()-goroutines
	if held > bound || left > 0 {
		tb.Errorf("%.40q: %d bytes held for a bound of %d, and %d goroutines left", body, held, bound, left)
	}
	runtime.KeepAlive(client)
	return held
}

func TestMemoryStaysWithinTheBound(t *testing.T) {
	const bound = 2 << 20
	crawl(t, nil, 4000, 4, bound)
	for _, body := range [][]byte{
		corpus.Rules(20_000, func(i int) string { return "*" + corpus.Word(i) }),
		corpus.Rules(20_000, func(int) string { return strings.Repeat("é", 500) }),
		corpus.Fill(20_000, "", func(i int) string { return "User-agent:* a\nAllow:*\xe9" + corpus.Word(i) }),
		corpus.SharedRules(300, 300),
	} {
		crawl(t, body, 60, 4, bound)
	}
}

func BenchmarkManyOrigins(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(crawl(b, corpus.Generated(2, 1)[0].Body, 100_000, 200, 64<<20))/(1<<20), "MiB-held")
	}
}

func BenchmarkHit(b *testing.B) {
	site := corpus.Generated(2, 1)[0]
	client, group := newClient(b, fetch.Config{HTTPClient: everywhere(string(site.Body))}), robots.Parse(site.Body).Group(userAgent)
	b.Run("bare", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = group.Decide(site.Links[i%len(site.Links)])
		}
	})
	for name, host := range map[string]string{"plain": "https://www.example.com", "port": "https://WWW.example.com:443", "idna": "https://www.bücher.example"} {
		var links []string
		for _, link := range site.Links {
			links = append(links, host+strings.TrimPrefix(link, site.Name))
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i, ctx := 0, b.Context(); b.Loop(); i++ {
				_, _ = client.Decide(ctx, links[i%len(links)])
			}
		})
	}
}
