package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/robots/fetch"
)

func TestBlockedRequestsAreNeverSent(t *testing.T) {
	w := &web{handler: func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/hop" {
			reply(302, "", "Location", "https://b.example/private")(w, r)
		} else {
			reply(200, rules+"Disallow: /l'été\nDisallow: /d%27été")(w, r)
		}
	}}
	guard := newClient(t, fetch.Config{}).Transport(w)
	for path, line := range map[string]int{"/private": 2, "/a/../private": 2, "/l'été": 3, "/d'été": 4} {
		err := get(t, guard, origin+path)
		if blocked, ok := errors.AsType[*fetch.DisallowedError](err); !ok || !errors.Is(err, fetch.ErrDisallowed) || blocked.Decision.Rule.Line != line {
			t.Errorf("%s: got %v", path, err)
		}
	}
	w.saw(t, "/robots.txt")
	if err := get(t, guard, origin+"/hop"); !errors.Is(err, fetch.ErrDisallowed) {
		t.Errorf("a redirect: got %v", err)
	}
	w.saw(t, "/hop", "https://b.example/robots.txt")

	for _, u := range []*url.URL{{Opaque: "/private"}, {Opaque: "//a.example/private"}, {Path: "private"}} {
		u.Scheme, u.Host = "https", "a.example"
		body := &closer{Reader: strings.NewReader("x")}
		resp, err := guard.RoundTrip(&http.Request{URL: u, Body: body})
		if resp != nil {
			_ = resp.Body.Close()
		}
		if !errors.Is(err, fetch.ErrDisallowed) || !body.closed {
			t.Errorf("%#v: got %v, and the body closed: %v", u, err, body.closed)
		}
	}
	w.saw(t)
}

type closer struct {
	io.Reader
	closed bool
}

func (c *closer) Close() error {
	c.closed = true
	return nil
}

func TestAnOutageIsNotABan(t *testing.T) {
	w := &web{handler: reply(503, "")}
	err := get(t, newClient(t, fetch.Config{}).Transport(w), origin+"/page")
	if !errors.Is(err, fetch.ErrUnreachable) || errors.Is(err, fetch.ErrDisallowed) {
		t.Errorf("got %v", err)
	}
	w.saw(t, "/robots.txt")
}

type secret struct{}

func TestGuardOnTheLentClientLeaksNothing(t *testing.T) {
	w := &web{handler: reply(200, rules, "Set-Cookie", "from=robots")}
	jar, _ := cookiejar.New(nil)
	jar.SetCookies(&url.URL{Scheme: "https", Host: "a.example"}, []*http.Cookie{{Name: "session", Value: "1"}})
	lent := &http.Client{Jar: jar}
	lent.Transport = newClient(t, fetch.Config{HTTPClient: lent}).Transport(w)

	req, _ := http.NewRequestWithContext(context.WithValue(t.Context(), secret{}, true), http.MethodGet, "https://me:pw@a.example/page", nil)
	req.Header.Set("X-Token", "1")
	if err := send(lent, req); err != nil {
		t.Fatal(err)
	}
	requests := w.saw(t, "/robots.txt", "https://me:pw@a.example/page")
	if diff := cmp.Diff(http.Header{"User-Agent": {userAgent}}, requests[0].Header); diff != "" || requests[0].Context().Value(secret{}) != nil {
		t.Errorf("the page request shows in that for robots.txt: %s", diff)
	}
	if page := requests[1]; page.Header.Get("Cookie") != "session=1" || page.UserAgent() != userAgent || req.UserAgent() != "" {
		t.Errorf("sent %v for %v", page.Header, req.Header)
	}
}

func TestAProxyCoversRobotsTxt(t *testing.T) {
	w := &web{handler: reply(200, rules)}
	proxy, _ := url.Parse(onLoopback(t, func(out http.ResponseWriter, r *http.Request) {
		if resp, err := w.RoundTrip(r); err == nil {
			_, _ = io.Copy(out, resp.Body)
			_ = resp.Body.Close()
		}
	}))
	crawler := &http.Client{Transport: newClient(t, fetch.Config{}).Transport(&http.Transport{Proxy: http.ProxyURL(proxy)})}
	defer crawler.CloseIdleConnections()
	if err := get(t, crawler.Transport, "http://a.example/page"); err != nil {
		t.Fatal(err)
	}
	w.saw(t, "http://a.example/robots.txt", "http://a.example/page")
}

// paced returns a guard for sites with the given records, and when origin got its pages.
func paced(t *testing.T, config fetch.Config, records string) (http.RoundTripper, *[]time.Duration) {
	t.Helper()
	var mu sync.Mutex
	start, sent := time.Now(), new([]time.Duration)
	return newClient(t, config).Transport(&web{handler: func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.URL.String() == origin+"/page" {
			*sent = append(*sent, time.Since(start))
		}
		reply(200, rules+records)(w, r)
	}}), sent
}

func TestPace(t *testing.T) {
	for records, gap := range map[string]time.Duration{
		"": 0, "Crawl-delay: 1.5": 1500 * time.Millisecond, "Request-rate: 6/1m": 10 * time.Second, "Crawl-delay: 7\nRequest-rate: 1/2": 7 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			// So small a cache forgets each file at once, which must not reset the pace.
			guard, sent := paced(t, fetch.Config{CacheBytes: 1}, records)
			var wg sync.WaitGroup
			for i := range 300 {
				url := map[bool]string{true: origin + "/page", false: fmt.Sprintf("https://%d.example", i)}[i%100 == 0]
				wg.Go(func() {
					if err := get(t, guard, url); err != nil {
						t.Error(err)
					}
				})
				synctest.Wait()
			}
			wg.Wait()
			if diff := cmp.Diff([]time.Duration{0, gap, 2 * gap}, *sent); diff != "" {
				t.Errorf("%q: %s", records, diff)
			}
		})
	}
}

func TestALongWaitIsAnError(t *testing.T) {
	for delay, maxWait := range map[int64]time.Duration{61: 0, 5: -1, 9_000_000_000: time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			guard, sent := paced(t, fetch.Config{MaxWait: maxWait}, fmt.Sprint("Crawl-delay: ", delay))
			start := time.Now()
			for i := range 3 {
				err := get(t, guard, origin+"/page")
				if at, ok := fetch.RetryAt(err); ok != (i > 0) || ok && at.Sub(start) != time.Duration(delay)*time.Second {
					t.Errorf("%d seconds, request %d: got %v", delay, i, err)
				}
			}
			if len(*sent) != 1 || time.Since(start) != 0 {
				t.Errorf("sent at %v", *sent)
			}
		})
	}
}

func TestACancelledWaitGivesItsTurnBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		guard, sent := paced(t, fetch.Config{}, "Crawl-delay: 10")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		impatient, _ := http.NewRequestWithContext(ctx, http.MethodGet, origin+"/page", nil)
		first, second := get(t, guard, origin+"/page"), send(&http.Client{Transport: guard}, impatient)
		if third := get(t, guard, origin+"/page"); first != nil || !errors.Is(second, context.DeadlineExceeded) || third != nil {
			t.Errorf("got %v, %v, %v", first, second, third)
		}
		if diff := cmp.Diff([]time.Duration{0, 10 * time.Second}, *sent); diff != "" {
			t.Error(diff)
		}
	})
}
