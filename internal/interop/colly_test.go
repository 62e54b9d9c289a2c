package interop_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gocolly/colly/v2"
	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/robots/fetch"
)

func TestCollyRequestsNoBlockedPage(t *testing.T) {
	var mu sync.Mutex
	var requested []string
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		requested = append(requested, r.URL.RequestURI())
		mu.Unlock()
		switch r.URL.Path {
		case "/robots.txt":
			_, _ = io.WriteString(w, "User-agent: ExampleBot\nDisallow: /private\nAllow: /private/open\nDisallow: /*?sort=\nCrawl-delay: 0.01\n")
		case "/moved":
			http.Redirect(w, r, "/private/behind-a-redirect", http.StatusFound)
		default:
			_, _ = io.WriteString(w, `<html><a href="/a"></a><a href="/a?sort=up"></a><a href="/private/b"></a><a href="/private/open"></a><a href="/moved"></a>`)
		}
	}))
	defer site.Close()

	const userAgent = "ExampleBot/1.0"
	client, err := fetch.NewClient(fetch.Config{UserAgent: userAgent, AllowPrivate: true})
	if err != nil {
		t.Fatal(err)
	}
	collector := colly.NewCollector(colly.UserAgent(userAgent), colly.Async())
	collector.WithTransport(client.Transport(nil))

	var dropped atomic.Int32
	collector.OnHTML("a", func(a *colly.HTMLElement) { _ = a.Request.Visit(a.Attr("href")) })
	collector.OnError(func(_ *colly.Response, err error) {
		if dropped.Add(1); !errors.Is(err, fetch.ErrDisallowed) {
			t.Error(err)
		}
	})
	if err := collector.Visit(site.URL + "/"); err != nil {
		t.Fatal(err)
	}
	collector.Wait()

	slices.Sort(requested)
	if diff := cmp.Diff([]string{"/", "/a", "/moved", "/private/open", "/robots.txt"}, slices.Compact(requested)); diff != "" || dropped.Load() < 3 {
		t.Errorf("%d dropped; requested (-want +got):\n%s", dropped.Load(), diff)
	}
}
