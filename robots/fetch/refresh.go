package fetch

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/robotstxt/robotstxt/robots"
)

const (
	// The pause after a failure starts short, for a blip, and doubles.
	firstPause = 10 * time.Second
	maxPause   = time.Hour
	// maxRetryAfter keeps one header from shutting a site for days.
	maxRetryAfter = 6 * time.Hour
)

// refresh returns the entry that follows last, which may be nil. It takes no
// context, since its work outlives any one caller, and must carry none of their values.
func (c *Client) refresh(origin string, last *entry, next http.RoundTripper) *entry {
	var held *snapshot
	failures := 0
	if last != nil {
		held, failures = last.copy, last.failures
	}
	stored, storeErr := c.load(origin)
	if stored != nil && (held == nil || stored.FetchedAt.After(held.FetchedAt)) {
		held = stored
	}

	answer := held
	var failed *failure
	if held == nil || time.Until(held.expires()) <= 0 {
		if answer, failed = c.download(origin, held, next); failed == nil {
			storeErr = errors.Join(storeErr, c.save(answer))
		} else if held.isFile() { // an earlier 404 is no copy, and must not open a site that is down
			answer = held
		}
	}

	e := c.entryFor(origin, answer, last)
	e.StoreErr = storeErr
	if failed != nil {
		pause := min(firstPause<<min(failures, 16), maxPause)
		e.Expires = time.Now().Add(max(pause, min(failed.retryAfter, maxRetryAfter)))
		e.Status, e.Cause, e.failures = failed.status, failed.cause, failures+1
		e.refused = next == nil && errors.Is(failed.cause, ErrPrivateAddress)
		if answer != nil {
			e.Outcome = Stale
		}
	}
	return e
}

// entryFor makes an answer ready to decide with. A nil one blocks everything.
func (c *Client) entryFor(origin string, answer *snapshot, last *entry) *entry {
	e := &entry{copy: answer, Result: Result{URL: origin + robotsPath, Outcome: Unreachable, FetchedAt: time.Now()}}
	options := c.config.Options
	if answer != nil {
		e.Status, e.Body, e.FetchedAt, e.Expires = answer.Status, answer.body, answer.FetchedAt, answer.expires()
	}
	switch {
	case answer == nil:
		e.File = options.FromResponse(0, nil)
	case !answer.isFile():
		e.Outcome, e.File, e.Cause = Unavailable, options.FromResponse(http.StatusNotFound, nil), statusError(answer.Status)
		if isRedirect(answer.Status) {
			e.Cause = fmt.Errorf("more than %d redirects", maxRedirects)
		}
	case last != nil && last.copy.isFile() && last.Body == answer.body:
		e.Outcome, e.File = Fetched, last.File // already parsed and indexed
	default:
		e.Outcome, e.File = Fetched, options.Parse([]byte(answer.body))
	}

	e.group = e.File.Group(c.config.Token, c.config.Fallbacks...)
	e.gap = gapOf(e.group)
	return e
}

func gapOf(group *robots.Group) time.Duration {
	delay, _ := group.CrawlDelay()
	rate, _ := group.RequestRate()
	return max(delay, rate.Interval())
}

func statusError(status int) error { return fmt.Errorf("status %d", status) }
