package audit

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/robotstxt/robotstxt/internal/reach"
	"github.com/robotstxt/robotstxt/match"
	"github.com/robotstxt/robotstxt/robots"
)

// The search for flips: for each pair of rules that could disagree, it builds the
// most general paths that both match (package reach says why those are enough),
// asks both rule sets about each, and turns any that flips into a real path.

// A side is one crawler's group in one of the two files.
type side struct {
	file  *robots.File
	group *robots.Group
}

// noRule is the pattern of the rule that stands for no match. No real one has a gap.
const noRule = reach.Gap

func (s side) fallback() match.Rule {
	return match.Rule{Pattern: noRule, Allow: allowsByDefault(s.group)}
}

func (s side) rules() []match.Rule { return append(s.group.Set().Rules(), s.fallback()) }

// deciders are the lines that decide a path before and after, or 0 for none.
type deciders struct{ before, after int }

type flipSearch struct {
	before, after side
	budget        *reach.Budget
	confirmed     map[deciders]bool // false while a flip has no example
	changes       []Change
}

// findFlips returns the changes without their agent, and whether every likely one
// has an example.
func findFlips(before, after side, budget *reach.Budget) (changes []Change, settled bool) {
	s := flipSearch{before: before, after: after, budget: budget, confirmed: map[deciders]bool{}}
	oldDefault, nextDefault := before.fallback(), after.fallback()

	for p, q := range pairs(contenders(before, after, budget)) {
		if !budget.Spend(30) {
			break
		}
		// A rule in both files can't win in one while it outranks the other's winner.
		if !p.edited && p.length > q.length || !q.edited && q.length > p.length {
			continue
		}
		for path := range reach.Common(p.path, q.path, budget) {
			old, next := s.best(before, path, oldDefault), s.best(after, path, nextDefault)
			noSuchURL := resolvesDots(before.file) && reach.HasDotSegment(path)
			if old.Allow != next.Allow && path != reach.RobotsTxt && !noSuchURL {
				s.confirm(path, deciders{int(old.ID), int(next.ID)})
			}
		}
	}
	if c := s.decide(reach.RobotsTxt); c.flips() && !s.confirmed[c.deciders()] {
		s.record(c)
	}

	slices.SortFunc(s.changes, func(a, b Change) int {
		return cmp.Or(a.After.Rule.Line-b.After.Rule.Line, a.Before.Rule.Line-b.Before.Rule.Line)
	})
	return s.changes, len(s.changes) == len(s.confirmed)
}

func (s *flipSearch) best(of side, path string, fallback match.Rule) match.Rule {
	if best, found := s.budget.Best(of.group.Set(), path); found {
		return best
	}
	return fallback
}

// confirm looks for a real path that the same lines decide as the general one.
func (s *flipSearch) confirm(general string, want deciders) {
	if s.confirmed[want] {
		return
	}
	s.confirmed[want] = false
	for path := range examples(general) {
		// Decide doesn't say what it costs, so the same queries are paid for.
		s.budget.Best(s.before.group.Set(), path)
		s.budget.Best(s.after.group.Set(), path)
		if c := s.decide(path); c.flips() && c.deciders() == want {
			s.record(c)
			return
		}
		if s.budget.Spent() {
			return
		}
	}
}

func (s *flipSearch) record(c Change) {
	s.budget.Spend(findCost)
	s.confirmed[c.deciders()], s.changes = true, append(s.changes, c)
}

func (s *flipSearch) decide(path string) Change {
	// A path too long to be a URL gives two zero decisions, which don't flip.
	before, _ := s.before.group.Decide(path)
	after, _ := s.after.group.Decide(path)
	return Change{Path: path, Before: before, After: after}
}

func (c Change) flips() bool { return c.Before.Allowed != c.After.Allowed }

func (c Change) deciders() deciders { return deciders{c.Before.Rule.Line, c.After.Rule.Line} }

// fillers survive every folding. One that no rule uses is as good as a gap.
const fillers = "xzqjkwyvXZQJKWYV~_-!,;:@+=&'()ghilmnoprstuGHILMNOPRSTU0123456789abcdefABCDEF"

// examples yields real paths for a general one, the plainest first.
func examples(general string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(strings.ReplaceAll(strings.TrimSuffix(general, reach.Gap), reach.Gap, "x")) || !strings.Contains(general, reach.Gap) {
			return
		}
		for _, filler := range append(strings.Split(fillers, ""), "%FF") {
			// Dot segments survive only in a query, which the first gap can open.
			inQuery := strings.Replace(general, reach.Gap, reach.Gap+"?"+reach.Gap, 1)
			if !yield(strings.ReplaceAll(general, reach.Gap, filler)) || !yield(strings.ReplaceAll(inQuery, reach.Gap, filler)) {
				return
			}
		}
	}
}
