package robots

import (
	"time"

	"github.com/robotstxt/robotstxt/internal/record"
	"github.com/robotstxt/robotstxt/internal/scan"
)

// CrawlDelay returns the group's first valid Crawl-delay, and false if it has none.
// One too long for a Duration is the longest Duration.
func (g *Group) CrawlDelay() (time.Duration, bool) {
	for e := range g.entries {
		if e.kind == scan.CrawlDelay {
			if delay, valid := record.Delay(g.file.value(e)); valid {
				return delay, true
			}
		}
	}
	return 0, false
}

// A Rate is a Request-rate: so many requests in each period.
type Rate struct {
	Requests int           `json:"requests"`
	Period   time.Duration `json:"period_ns"`
}

// Interval returns the time between evenly spaced requests, or 0 for the zero Rate.
func (r Rate) Interval() time.Duration {
	if r.Requests <= 0 {
		return 0
	}
	return r.Period / time.Duration(r.Requests)
}

// RequestRate returns the group's first valid Request-rate, and false if it has none.
func (g *Group) RequestRate() (Rate, bool) {
	for e := range g.entries {
		if e.kind == scan.RequestRate {
			if requests, period, valid := record.Rate(g.file.value(e)); valid {
				return Rate{requests, period}, true
			}
		}
	}
	return Rate{}, false
}
