package audit

import (
	"encoding/json"
	"slices"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/printable"
	"github.com/robotstxt/robotstxt/internal/reach"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// A Delta is what an edit changes.
type Delta struct {
	// Changes has, for each agent, one for each pair of deciding rules that gives
	// some URL different verdicts.
	Changes []Change `json:"changes"`
	// Complete says that Changes lacks nothing. With no changes it is a proof that
	// no URL changes its verdict. It is false when the bound on work was hit, when
	// no example could be confirmed for a likely change, and when only one of the
	// files is in the Google dialect.
	Complete bool `json:"complete"`

	SitemapsAdded   []string      `json:"sitemaps_added,omitempty"`
	SitemapsRemoved []string      `json:"sitemaps_removed,omitempty"`
	Delays          []DelayChange `json:"delays,omitempty"`
}

// A Change is an example path whose verdict flips, as Decide has confirmed.
type Change struct {
	Agent  string          `json:"agent"`
	Path   string          `json:"path"`
	Before robots.Decision `json:"before"`
	After  robots.Decision `json:"after"`
}

// A DelayChange is a change of Crawl-delay, in seconds. Nil is unset.
type DelayChange struct {
	Agent  string   `json:"agent"`
	Before *float64 `json:"before"`
	After  *float64 `json:"after"`
}

const (
	// workBound is a second or two, for one call.
	workBound = 1_000_000_000
	// What finding a change costs, and listing it for one agent. They bound memory too.
	findCost, listCost = 6000, 1000
)

// Diff finds which URLs the edit from before to after blocks or opens for the
// given agents, or for [Agents] if none are given. It needs no list of URLs: it
// reasons about the patterns, and so covers them all.
func Diff(before, after *robots.File, agents ...string) Delta {
	before, after = orEmpty(before), orEmpty(after)
	if len(agents) == 0 {
		agents = Agents(before, after)
	}
	// Paths are reasoned about in their folded form, so both must fold alike.
	delta := Delta{Complete: resolvesDots(before) == resolvesDots(after)}
	delta.SitemapsAdded, delta.SitemapsRemoved = missing(after, before), missing(before, after)

	budget := reach.Budget(workBound)
	found := map[[2]*match.Set][]Change{} // crawlers with the same rules share the work
	for _, agent := range agents {
		if !budget.Spend(listCost) {
			break
		}
		old, next := before.Group(agent), after.Group(agent)
		if a, b := delaySeconds(old), delaySeconds(next); (a == nil) != (b == nil) || a != nil && *a != *b {
			delta.Delays = append(delta.Delays, DelayChange{agent, a, b})
		}
		key := [2]*match.Set{old.Set(), next.Set()}
		changes, done := found[key]
		if !done {
			var settled bool
			changes, settled = findFlips(side{before, old}, side{after, next}, &budget)
			found[key], delta.Complete = changes, delta.Complete && settled
		}
		budget.Spend(listCost * len(changes))
		for _, c := range changes {
			c.Agent = agent
			delta.Changes = append(delta.Changes, c)
		}
	}
	delta.Complete = delta.Complete && !budget.Spent()
	return delta
}

// Agents returns the crawlers that the files can tell apart: "*" for any that they
// don't name, every name in them, and the known crawlers that follow some other
// group than *.
func Agents(files ...*robots.File) []string {
	agents, listed := []string{scan.Wildcard}, map[string]bool{scan.Wildcard: true}
	add := func(name string) {
		if key := ascii.Lower(name); !listed[key] {
			agents, listed[key] = append(agents, name), true
		}
	}
	for _, file := range files {
		for _, section := range orEmpty(file).Sections() {
			for _, agent := range section.Agents {
				for _, name := range agent.Names {
					add(name)
				}
			}
		}
	}
	for _, c := range crawler.List() {
		for _, file := range files {
			if by := orEmpty(file).Group(c.Token).Choice().By; by != robots.ByWildcard && by != robots.ByNone {
				add(c.Token)
			}
		}
	}
	return agents
}

// missing returns the sitemaps of file that other lacks.
func missing(file, other *robots.File) (sitemaps []string) {
	others := slices.Sorted(slices.Values(other.Sitemaps()))
	for _, sitemap := range file.Sitemaps() {
		if _, found := slices.BinarySearch(others, sitemap); !found {
			sitemaps = append(sitemaps, sitemap)
		}
	}
	return sitemaps
}

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes, and no changes as [].
func (d Delta) MarshalJSON() ([]byte, error) {
	type plain Delta
	p := plain{Changes: append([]Change{}, d.Changes...), Complete: d.Complete, Delays: slices.Clone(d.Delays)}
	for i, c := range p.Changes {
		p.Changes[i].Agent = printable.UTF8(c.Agent)
	}
	for i, c := range p.Delays {
		p.Delays[i].Agent = printable.UTF8(c.Agent)
	}
	for _, sitemap := range d.SitemapsAdded {
		p.SitemapsAdded = append(p.SitemapsAdded, printable.UTF8(sitemap))
	}
	for _, sitemap := range d.SitemapsRemoved {
		p.SitemapsRemoved = append(p.SitemapsRemoved, printable.UTF8(sitemap))
	}
	return json.Marshal(p)
}
