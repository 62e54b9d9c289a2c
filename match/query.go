package match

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
