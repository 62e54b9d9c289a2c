package fetch_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots/fetch"
)

const key = "robotstxt:examplebot:" + origin

type mapStore map[string][]byte

func (s mapStore) Get(_ context.Context, key string) ([]byte, error) { return s[key], nil }

func (s mapStore) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	if ttl <= 24*time.Hour {
		return errors.New("too short to outlast an outage")
	}
	s[key] = value
	return nil
}

// Never change this file: users have stored its like. A new version adds another.
func golden(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/entry-v1.golden")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestStoredFormat(t *testing.T) {
	const body = "\uFEFF" + rules + "# caf\xe9\r\n"
	synctest.Test(t, func(t *testing.T) {
		store := mapStore{}
		writer, _ := onWeb(t, fetch.Config{Store: store}, reply(200, body, "ETag", `"v1"`, "Last-Modified", "Fri, 31 Dec 1999 00:00:00 GMT", "Cache-Control", "max-age=3600"))
		expect(t, writer, origin, fetch.Fetched)
		if diff := cmp.Diff(string(golden(t)), string(store[key])); diff != "" {
			t.Error(diff)
		}

		time.Sleep(time.Minute)
		reader, w := onWeb(t, fetch.Config{Store: mapStore{key: golden(t)}}, reply(304, ""))
		if result := expect(t, reader, origin, fetch.Fetched); result.Body != body || time.Until(result.Expires) != 59*time.Minute {
			t.Errorf("got %+v", result)
		}
		w.saw(t)
		time.Sleep(time.Hour)
		expect(t, reader, origin, fetch.Fetched)
		w.saw(t, "/robots.txt")

		restarted, _ := onWeb(t, fetch.Config{Store: store}, reply(503, ""))
		expect(t, restarted, origin, fetch.Stale)
	})
}

func TestStoredAndFreshFilesAgreeAtTheCut(t *testing.T) {
	body := rules + strings.Repeat("#", normalize.MaxBytes-len(rules)-len("\nDisallow: /")) + "\nDisallow: /half\n"
	store := mapStore{}
	for _, handler := range []http.HandlerFunc{reply(200, body), reply(500, "")} {
		client, _ := onWeb(t, fetch.Config{Store: store}, handler)
		if file := expect(t, client, origin, fetch.Fetched).File; !file.Truncated() || !file.Group(userAgent).Allowed("/half") {
			t.Error("half a line counts")
		}
	}
}

func TestCrawlersDoNotShareEntries(t *testing.T) {
	store := mapStore{}
	banned, _ := onWeb(t, fetch.Config{Store: store, Token: "OtherBot"}, reply(403, ""))
	expect(t, banned, origin, fetch.Unavailable)
	client, _ := onWeb(t, fetch.Config{Store: store}, reply(200, rules))
	expect(t, client, origin, fetch.Fetched)
}

type deadStore struct{}

func (deadStore) Get(ctx context.Context, _ string) ([]byte, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func (deadStore) Set(context.Context, string, []byte, time.Duration) error { return errors.New("down") }

func TestABadStoreMeansAFreshFetch(t *testing.T) {
	elsewhere, future := mapStore{}, mapStore{}
	client, _ := onWeb(t, fetch.Config{Store: future}, reply(200, rules)) // by the real clock
	expect(t, client, origin, fetch.Fetched)
	synctest.Test(t, func(t *testing.T) {
		client, _ := onWeb(t, fetch.Config{Store: elsewhere}, reply(200, rules))
		expect(t, client, "https://b.example", fetch.Fetched)
		stores := []fetch.Store{deadStore{}, future, mapStore{key: elsewhere["robotstxt:examplebot:https://b.example"]}}
		for i, good := 1, golden(t); i < len(good); i++ {
			flipped := bytes.Clone(good)
			flipped[i] ^= 1
			stores = append(stores, mapStore{key: good[:i]}, mapStore{key: flipped})
		}
		for _, store := range stores {
			client, _ := onWeb(t, fetch.Config{Store: store}, reply(404, ""))
			if result := expect(t, client, origin, fetch.Unavailable); result.StoreErr == nil {
				t.Errorf("%q: no error", store)
			}
		}
	})
}
