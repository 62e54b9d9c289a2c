package fetch

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// Config sets up a [Client]. Only UserAgent is required.
type Config struct {
	// UserAgent is sent when fetching robots.txt, and with guarded requests that
	// have none of their own.
	UserAgent string
	// Token is the crawler's name in robots.txt. By default UserAgent gives it.
	Token string
	// Fallbacks are as for [robots.File.Group].
	Fallbacks []string
	// Options say how files are read.
	Options robots.Options

	// HTTPClient lends its Transport and Timeout for fetching robots.txt. Its
	// cookie jar and redirect policy are not used. The guard may be installed on it.
	HTTPClient *http.Client
	// AllowPrivate lets the client's own transport dial loopback, private and
	// link-local addresses. A transport that the caller supplies is never checked.
	AllowPrivate bool
	// Timeout bounds one fetch, with its redirects and body. The default is 30 seconds.
	Timeout time.Duration

	// CacheBytes bounds the memory of cached files, as estimated from their sizes.
	// The default is 64 MiB.
	CacheBytes int
	// Store, if set, shares fetched files between processes.
	Store Store

	// MaxWait is the longest that the guard holds a request back for Crawl-delay or
	// Request-rate. The default is one minute. If it is negative, it never waits.
	MaxWait time.Duration
}

func (c Config) withDefaults() (Config, error) {
	c.Token = crawler.Token(cmp.Or(c.Token, c.UserAgent))
	switch {
	case strings.TrimSpace(c.UserAgent) == "":
		return c, errors.New(`fetch: Config.UserAgent is required, such as "ExampleBot/1.0 (+https://example.com/bot)"`)
	case strings.ContainsFunc(c.UserAgent, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return c, fmt.Errorf("fetch: Config.UserAgent %q holds a control character", c.UserAgent)
	case c.Token == "":
		return c, fmt.Errorf("fetch: Config.UserAgent %q names no crawler; add a name to it, or set Config.Token", c.UserAgent)
	case c.Timeout < 0 || c.CacheBytes < 0:
		return c, errors.New("fetch: Config.Timeout and Config.CacheBytes can't be negative")
	}
	c.Fallbacks = append([]string(nil), c.Fallbacks...)
	c.Timeout, c.CacheBytes, c.MaxWait = cmp.Or(c.Timeout, 30*time.Second), cmp.Or(c.CacheBytes, 64<<20), cmp.Or(c.MaxWait, time.Minute)
	return c, nil
}
