package robots

import (
	"sort"
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// A Choice says which group a crawler follows, and why.
type Choice struct {
	// Token is the crawler's name, or "" for a browser or an empty agent.
	Token string `json:"token"`
	// Name chose the group, and is spelt as in the file. It is "" if none applies.
	Name string `json:"name,omitempty"`
	By   Basis  `json:"by"`
	// Lines are the User-agent lines with that name. Their groups are merged.
	Lines []int `json:"lines,omitempty"`
}

// A Basis is how a group was chosen. The values are stable.
type Basis string

// The ways to a group, in the order in which they are tried.
const (
	ByName     Basis = "name"     // the crawler's own
	ByPrefix   Basis = "prefix"   // see Options.AgentPrefix
	ByFallback Basis = "fallback" // the caller's or the crawler table's
	ByWildcard Basis = "wildcard" // the * group
	ByNone     Basis = "none"     // no group applies
)

// Choice returns which group was chosen, and why.
func (g *Group) Choice() Choice {
	c := Choice{Token: g.token, By: g.by, Lines: make([]int, len(g.names))}
	if len(g.names) == 0 {
		c.Lines = nil
		return c
	}
	c.Name = g.file.nameText(g.names[0])
	for i, n := range g.names {
		c.Lines[i] = int(n.line)
	}
	return c
}

// choose returns the lines of the first name that has a group.
func (f *File) choose(token string, fallbacks []string) ([]name, Basis) {
	if names := f.named(token); names != nil {
		return names, ByName
	}
	if p := f.profile(); p.firstWord {
		if names := f.named(p.syntax.FirstWord(token)); names != nil {
			return names, ByName
		}
	}
	if f.options.AgentPrefix {
		for end := len(token) - 1; end > 0; end-- {
			if names := f.named(token[:end]); names != nil {
				return names, ByPrefix
			}
		}
	}

	known := f.known(token)
	if len(fallbacks) == 0 {
		fallbacks = known.Fallbacks
	}
	for _, fallback := range fallbacks {
		names := f.named(strings.TrimSpace(fallback))
		switch {
		case names == nil:
		case f.nameText(names[0]) == scan.Wildcard:
			return names, ByWildcard
		default:
			return names, ByFallback
		}
	}
	if names := f.named(scan.Wildcard); names != nil && !known.IgnoresWildcard {
		return names, ByWildcard
	}
	return nil, ByNone
}

// known returns the crawler table's row for token, or the zero row.
func (f *File) known(token string) crawler.Crawler {
	row, _ := crawler.Lookup(token)
	if !f.profile().firstWord && len(row.Token) != len(token) {
		return crawler.Crawler{}
	}
	return row
}

// named returns the run of f.names that equals text, or nil.
func (f *File) named(text string) []name {
	rest := f.names[sort.Search(len(f.names), func(i int) bool { return ascii.Compare(f.nameText(f.names[i]), text) >= 0 }):]
	if len(rest) == 0 || !ascii.Equal(f.nameText(rest[0]), text) {
		return nil
	}
	return rest[:sort.Search(len(rest), func(i int) bool { return !ascii.Equal(f.nameText(rest[i]), text) })]
}
