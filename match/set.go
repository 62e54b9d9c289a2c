package match

import (
	"slices"
	"sync/atomic"
)

// A Set is a list of rules, ready to be asked about targets. It is safe for
// concurrent use. The zero Set and a nil *Set are empty.
type Set struct {
	rules []Rule
	base  *Set
	index atomic.Pointer[index]
	asked atomic.Uint32
}

// Compile returns the set of rules. The set keeps the slice: don't change it
// afterwards.
func Compile(rules []Rule) *Set { return &Set{rules: rules} }

// With returns a set of both s's rules and the given ones, which it keeps as
// [Compile] does. It shares s and its index, so that many sets with a large
// common part take little memory.
func (s *Set) With(rules []Rule) *Set { return &Set{rules: rules, base: s} }

// Rules returns a copy of the rules, in the order in which they were added.
func (s *Set) Rules() []Rule {
	if s == nil {
		return nil
	}
	return append(s.base.Rules(), s.rules...)
}

// Best returns the rule that wins for target, and false if none matches.
func (s *Set) Best(target string) (Rule, bool) {
	var q query
	q.target = target
	q.run(s)
	return q.winner()
}

// BestWithCost is [Set.Best] for analyses that must bound their work. It also
// returns what the query cost, building the index included, as a repeatable count
// of steps that take about a nanosecond each.
func (s *Set) BestWithCost(target string) (best Rule, found bool, cost int) {
	for part := s; part != nil; part = part.base {
		if part.index.Load() == nil {
			part.buildIndex()
			cost += buildCost * len(part.rules)
		}
	}
	q := query{finder: finder{target: target}}
	q.run(s)
	best, found = q.winner()
	return best, found, cost + q.work + q.scanned + len(target)
}

// All returns every rule that matches target, best first.
func (s *Set) All(target string) []Rule {
	q := query{finder: finder{target: target}, wantAll: true}
	q.run(s)
	slices.SortStableFunc(q.all, bestFirst)
	return q.all
}

func (s *Set) buildIndex() *index {
	if s.index.Load() == nil {
		s.index.CompareAndSwap(nil, newIndex(s.rules))
	}
	return s.index.Load()
}
