package fetch

import (
	"time"

	"github.com/robotstxt/robotstxt/robots"
)

// A Result is what a client knows of one origin's robots.txt.
type Result struct {
	// URL is the file's address, before any redirect.
	URL     string  `json:"url"`
	Outcome Outcome `json:"outcome"`
	// File is never nil. Without a body, it allows or blocks everything.
	File *robots.File `json:"-"`
	// Body is every byte that was read for File, after decompression.
	Body string `json:"-"`
	// Status is that of the last response, or 0 if the last attempt got none. A 304
	// keeps the status of the response that it confirms.
	Status int `json:"status"`
	// FetchedAt is when the answer in use came, or was last confirmed.
	FetchedAt time.Time `json:"fetched_at"`
	// Expires is when the client will next fetch.
	Expires time.Time `json:"expires"`
	// Cause says why the outcome is not Fetched.
	Cause error `json:"-"`
	// StoreErr is the failure of Config.Store during this fetch, if any. It costs
	// only the sharing.
	StoreErr error `json:"-"`
}

// An Outcome is how a fetch ended. The values are stable.
type Outcome string

// The outcomes.
const (
	Fetched     Outcome = "fetched"     // 2xx: the file's rules apply
	Unavailable Outcome = "unavailable" // 4xx except 429, or too many redirects: all is allowed
	Stale       Outcome = "stale"       // the fetch failed: the last good copy applies
	Unreachable Outcome = "unreachable" // the fetch failed and there is no copy: all is blocked
)

func (r *Result) unreachable() error {
	return &UnreachableError{URL: r.URL, RetryAt: r.Expires, Cause: r.Cause}
}
