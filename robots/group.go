package robots

import (
	"net/url"
	"slices"

	"github.com/robotstxt/robotstxt/internal/weburl"
	"github.com/robotstxt/robotstxt/match"
)

// A Group is what a file says to one crawler: the merged rules and records of the
// name that was chosen for it. It is safe for concurrent use. Only [File.Group]
// makes a usable one.
//
// Its methods take an absolute http or https URL, whose host they ignore, or a
// path that starts with /. Anything else gives an error that matches
// [github.com/robotstxt/robotstxt/normalize.ErrInvalidURL].
type Group struct {
	file    *File
	profile *profile
	rules   *ruleSet
	names   []name
	by      Basis
	token   string

	// What the caller asked for, by which the file's cache finds the group again.
	agent     string
	fallbacks []string
	next      *Group
}

// Allowed reports whether the crawler may fetch url. It is false for an invalid URL.
func (g *Group) Allowed(url string) bool {
	d, _ := g.Decide(url)
	return d.Allowed
}

// Decide returns the verdict on url, with its reason and the deciding rule.
func (g *Group) Decide(url string) (Decision, error) {
	target, err := g.profile.foldTarget(url)
	if err != nil {
		return Decision{}, err
	}
	best, found := g.rules.Best(target)
	allowed, reason := g.verdict(target, best, found)
	if reason != ReasonRule {
		return Decision{Allowed: allowed, Reason: reason}, nil
	}
	return Decision{Allowed: allowed, Reason: reason, Rule: g.asWritten(best)}, nil
}

// DecideURL is [Group.Decide] on the text that u was parsed from.
func (g *Group) DecideURL(u *url.URL) (Decision, error) { return g.Decide(weburl.Spelling(u)) }

// Matches returns every rule that matches url, best first, each line once. It is
// the part of a [Trace] that tells which rule the winner beat, at less cost.
func (g *Group) Matches(url string) ([]Rule, error) {
	target, err := g.profile.foldTarget(url)
	if err != nil {
		return nil, err
	}
	return g.listMatches(g.rules.All(target)), nil
}

// Set returns the group's rules as the matcher holds them: folded, with their
// lines as IDs. It serves analyses that reason about patterns instead of URLs.
func (g *Group) Set() *match.Set { return g.rules.Set }

// verdict decides target, given the best rule that matches it.
func (g *Group) verdict(target string, best match.Rule, found bool) (allowed bool, why Reason) {
	switch f := g.file; {
	case target == "/robots.txt" && g.profile.exemptRobotsTxt && !f.options.LiteralRobotsTxt:
		return true, ReasonRobotsTxt
	case found:
		return best.Allow, ReasonRule
	case g.names != nil:
		return true, ReasonNoMatch
	case f.blanket != "":
		return f.blanket == ReasonUnavailable, f.blanket
	}
	return true, ReasonNoGroup
}

func (g *Group) asWritten(r match.Rule) Rule {
	rule := Rule{Line: int(r.ID), Allow: r.Allow, Pattern: r.Pattern, Length: len(r.Pattern)}
	if g.rules.respelt {
		rule.Pattern = g.file.patternAt(r.ID)
	}
	return rule
}

func (f *File) patternAt(line int32) string {
	i, _ := slices.BinarySearchFunc(f.rules, line, func(r match.Rule, line int32) int { return int(r.ID - line) })
	return f.rules[i].Pattern
}

func (g *Group) listMatches(matches []match.Rule) []Rule {
	if matches == nil {
		return nil
	}
	var listed map[int32]bool // only where one line can be two rules
	if g.profile.indexPage {
		listed = map[int32]bool{}
	}
	rules := make([]Rule, 0, len(matches))
	for _, r := range matches {
		if !listed[r.ID] {
			rules = append(rules, g.asWritten(r))
		}
		if listed != nil {
			listed[r.ID] = true
		}
	}
	return rules
}
