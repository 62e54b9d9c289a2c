package audit

import (
	"cmp"
	"strings"

	"github.com/robotstxt/robotstxt/internal/reach"
	"github.com/robotstxt/robotstxt/match"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// A Standing is what a file means for one known crawler.
type Standing struct {
	Crawler crawler.Crawler `json:"crawler"`
	Group   robots.Choice   `json:"group"`
	// Access is to the whole site, whether or not a URL was given.
	Access Access `json:"access"`
	// Decision is for the URL. It is zero if none was given.
	Decision robots.Decision `json:"decision,omitzero"`
	// CrawlDelay is in seconds, and nil if unset. Crawler says whether it is honoured.
	CrawlDelay *float64 `json:"crawl_delay,omitempty"`
	// Signals are for the URL, or for / if none was given.
	Signals []robots.Signal `json:"signals,omitempty"`
}

// Access says how much of a site a crawler may fetch. The values are stable.
type Access string

// The degrees of access. Open and Closed are proven for every URL but /robots.txt.
const (
	Open    Access = "open"
	Partial Access = "partial" // or too hard to prove either of the others
	Closed  Access = "closed"
	// NoPreference is for a token such as __usage_ai-training that has no group.
	// Silence there is not consent.
	NoPreference Access = "no_preference"
)

// Crawlers says who may crawl: a row for each known crawler with one of the given
// purposes, or for all if none is given. url may be empty; it fails if url is invalid.
func Crawlers(file *robots.File, url string, purposes ...crawler.Purpose) ([]Standing, error) {
	file = orEmpty(file)
	var standings []Standing
	accessTo, budget := map[*match.Set]Access{}, reach.Budget(workBound)
	for _, c := range crawler.List(purposes...) {
		group := file.Group(c.Token)
		decision, err := group.Decide(cmp.Or(url, "/"))
		if err != nil {
			return nil, err
		}
		if accessTo[group.Set()] == "" {
			accessTo[group.Set()] = access(file, group, &budget)
		}
		s := Standing{Crawler: c, Group: group.Choice(), Access: accessTo[group.Set()], CrawlDelay: delaySeconds(group)}
		s.Signals, _ = group.Signals(cmp.Or(url, "/"))
		if url != "" {
			s.Decision = decision
		}
		if s.Access == Open && s.Group.By == robots.ByNone && strings.HasPrefix(c.Token, "__usage_") {
			s.Access = NoPreference
		}
		standings = append(standings, s)
	}
	return standings, nil
}

func access(file *robots.File, group *robots.Group, budget *reach.Budget) Access {
	switch {
	case !allowsByDefault(group), reach.Always(group.Set(), false, resolvesDots(file), budget):
		return Closed
	case reach.Always(group.Set(), true, resolvesDots(file), budget):
		return Open
	}
	return Partial
}

// allowsByDefault returns the verdict where no rule matches.
func allowsByDefault(group *robots.Group) bool {
	d, _ := group.Decide("/")
	return d.Reason != robots.ReasonUnreachable
}

// resolvesDots tells the two ways of folding apart.
func resolvesDots(file *robots.File) bool { return file.Options().Dialect != robots.Google }

func delaySeconds(group *robots.Group) *float64 {
	delay, set := group.CrawlDelay()
	if !set {
		return nil
	}
	return new(delay.Seconds())
}
