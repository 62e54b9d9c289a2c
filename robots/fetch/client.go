package fetch

import (
	"context"
	"net/http"

	"golang.org/x/sync/singleflight"

	"github.com/robotstxt/robotstxt/internal/weburl"
	"github.com/robotstxt/robotstxt/robots"
)

// A Client fetches, caches and applies the robots.txt of any number of sites, for
// one crawler. It is safe for concurrent use, and has no goroutine beyond its
// fetches in flight. Only [NewClient] makes a usable one.
type Client struct {
	config  Config
	own     http.RoundTripper
	cache   *cache
	flights singleflight.Group
	pacer   pacer
}

// NewClient returns a client, or says what is wrong with config.
func NewClient(config Config) (*Client, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	return &Client{config: config, own: newTransport(config.AllowPrivate), cache: newCache(config.CacheBytes)}, nil
}

// Decide returns the verdict on an absolute URL, and fetches its site's file if
// need be. A URL that the file forbids is a decision, and no error. An outage gives
// a decision that isn't allowed, and an error that matches [ErrUnreachable].
func (c *Client) Decide(ctx context.Context, url string) (robots.Decision, error) {
	e, err := c.lookup(ctx, url, nil)
	if err != nil {
		return robots.Decision{}, err
	}
	d, err := e.group.Decide(url)
	if d.Reason == robots.ReasonUnreachable {
		err = e.unreachable()
	}
	return d, err
}

// Trace is [Client.Decide] with the explanation.
func (c *Client) Trace(ctx context.Context, url string) (robots.Trace, error) {
	e, err := c.lookup(ctx, url, nil)
	if err != nil {
		return robots.Trace{}, err
	}
	t, err := e.group.Trace(url)
	if t.Reason == robots.ReasonUnreachable {
		err = e.unreachable()
	}
	return t, err
}

// Robots returns the file that governs an absolute URL, and how it was had. An
// outage gives both a result and an error that matches [ErrUnreachable].
func (c *Client) Robots(ctx context.Context, url string) (Result, error) {
	e, err := c.lookup(ctx, url, nil)
	if err != nil {
		return Result{}, err
	}
	if e.Outcome == Unreachable {
		err = e.unreachable()
	}
	return e.Result, err
}

// lookup returns a fresh entry for url's origin. next is the guard's, or nil.
func (c *Client) lookup(ctx context.Context, url string, next http.RoundTripper) (*entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Folding an origin costs ten decisions, so the cache knows it as it is spelt.
	site, _, _ := weburl.Split(url)
	if e := c.cache.get(site); e.serves(next) {
		return e, nil
	}
	origin, err := originOf(url)
	if err != nil {
		return nil, err
	}
	c.cache.learn(site, origin)
	if e := c.cache.get(origin); e.serves(next) {
		return e, nil
	}

	flight := c.flights.DoChan(origin, func() (any, error) {
		last := c.cache.get(origin)
		if last.serves(next) { // another flight has just landed
			return last, nil
		}
		e := c.refresh(origin, last, next)
		c.cache.put(origin, e)
		return e, nil
	})
	select {
	case landed := <-flight:
		e, _ := landed.Val.(*entry)
		return e, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
