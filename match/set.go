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

// A query collects the matches for one target.
type query struct {
	finder
	best    *Rule
	toBeat  uint64  // best's rank
	absent  byteSet // from the target, once some candidate needs it
	wantAll bool
	all     []Rule
}

func (q *query) run(s *Set) {
	for ; s != nil; s = s.base {
		if x := s.index.Load(); x != nil {
			x.search(q, s.rules)
		} else {
			q.runUnindexed(s)
		}
	}
}

func (q *query) runUnindexed(s *Set) {
	// Exactly one query builds the index. Others scan meanwhile, and don't wait.
	if s.asked.Add(1) == 2 {
		s.buildIndex().search(q, s.rules)
		return
	}
	target := q.target
	for i := range s.rules {
		// Most rules differ from the target just after their slash.
		r := &s.rules[i]
		if p := r.Pattern; len(p) < 3 || len(target) < 2 || p[1] == target[1] || p[1] == '*' || p[0] == '*' {
			q.try(r)
		}
	}
}

func (q *query) try(r *Rule) {
	q.work += findCost
	switch {
	case r.rank() <= q.toBeat || !q.matches(r.Pattern):
	case q.wantAll:
		q.all = append(q.all, *r)
	default:
		q.best, q.toBeat = r, r.rank()
	}
}

// tryList takes candidates that are sorted best first.
func (q *query) tryList(list []candidate, rules []Rule) {
	q.work += len(list)
	if q.absent == 0 && (len(list) != 1 || list[0].needs != 0) {
		q.absent = ^bytesOf(q.target)
	}
	for i := nextCandidate(list, 0, q.absent); i < len(list); i = nextCandidate(list, i+1, q.absent) {
		r := &rules[list[i].rule]
		if r.rank() <= q.toBeat {
			return
		}
		q.try(r)
	}
}

func nextCandidate(list []candidate, i int, absent byteSet) int {
	for uint(i) < uint(len(list)) && list[i].needs&absent != 0 {
		i++
	}
	return i
}

func (q *query) winner() (Rule, bool) {
	if q.best == nil {
		return Rule{}, false
	}
	return *q.best, true
}
