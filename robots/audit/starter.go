package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotstxt/robotstxt/internal/printable"
	"github.com/robotstxt/robotstxt/internal/weburl"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// A Policy says what a new file should do. The zero Policy allows everything.
type Policy struct {
	// BlockAll blocks every crawler, those that ignore the * group too.
	BlockAll bool
	// Block blocks the known crawlers with these purposes, and no others.
	Block []crawler.Purpose
	// Sitemaps are absolute URLs.
	Sitemaps []string
}

// Starter returns a commented robots.txt that carries out a policy. It fails on an
// unknown purpose, and on a sitemap that isn't a full URL.
func Starter(policy Policy) ([]byte, error) {
	for _, purpose := range policy.Block {
		if !slices.Contains(crawler.Purposes(), purpose) {
			return nil, fmt.Errorf("unknown purpose %q: use one of %v", purpose, crawler.Purposes())
		}
	}
	text := []byte("# Serve this file as /robots.txt. It is a request to crawlers, not access control.\n")
	group := func(comment, rule string, pick func(crawler.Crawler) bool) {
		var agents []byte
		for _, c := range crawler.List() {
			if pick(c) {
				agents = fmt.Appendf(agents, "User-agent: %s\n", c.Token)
			}
		}
		if agents != nil {
			text = fmt.Appendf(text, "\n# %s\n%s%s\n", comment, agents, rule)
		}
	}

	if policy.BlockAll {
		text = append(text, "\n# No crawler may fetch anything.\nUser-agent: *\nDisallow: /\n"...)
		group("These ignore the * group, so they are named.", "Disallow: /", func(c crawler.Crawler) bool { return c.IgnoresWildcard })
	} else {
		blocked := func(token string) bool {
			c, _ := crawler.Lookup(token)
			return slices.Contains(policy.Block, c.Purpose)
		}
		for _, purpose := range crawler.Purposes() {
			group("Blocked: "+string(purpose)+".", "Disallow: /", func(c crawler.Crawler) bool { return c.Purpose == purpose && blocked(c.Token) })
		}
		group("These would otherwise follow a group above.", "Allow: /", func(c crawler.Crawler) bool {
			return !blocked(c.Token) && slices.ContainsFunc(c.Fallbacks, blocked)
		})
		text = append(text, "\n# Crawlers without a group of their own may fetch everything.\nUser-agent: *\nAllow: /\n"...)
	}

	if len(policy.Sitemaps) > 0 {
		text = append(text, '\n')
	}
	for _, sitemap := range policy.Sitemaps {
		site, rest, err := weburl.Split(sitemap)
		if url := site + rest; err == nil && (site == "" || strings.ContainsAny(url, " #") || printable.Text(url) != url) {
			err = weburl.Invalid(sitemap, "it must be a full URL, without spaces, control characters or #")
		}
		if err != nil {
			return nil, fmt.Errorf("sitemap: %w", err)
		}
		text = fmt.Appendf(text, "Sitemap: %s%s\n", site, rest)
	}
	return text, nil
}
