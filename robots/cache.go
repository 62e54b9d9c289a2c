package robots

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/robotstxt/robotstxt/robots/crawler"
)

const (
	// maxAgents are remembered, which is room for the whole crawler table.
	maxAgents = 128
	// maxAgentBytes is longer than any real header. Longer ones aren't remembered.
	maxAgentBytes = 512
	// minShared rules make a section worth compiling once for all of its names.
	minShared = 64
)

// A cache holds what a File has worked out for its callers, within bounds.
type cache struct {
	asked atomic.Pointer[Group] // the head of a list, which is read without the lock

	mu     sync.Mutex
	single []*ruleSet         // by section; together no larger than the file
	merged map[*name]*ruleSet // for names with several sections, by their first line
	held   int32              // the rules in merged
	agents int32              // the length of the list
	others atomic.Pointer[alternatives]
}

// Group returns the rules that a crawler follows. agent is its product token or
// its whole User-Agent header. The result is never nil: with no group for the
// crawler, it allows everything.
//
// The first of these names that has a group is chosen, and all groups with that
// name merge: the token; the fallbacks in order or, if none are given, those in
// the table of package crawler; and *, unless the table says that the crawler
// ignores it. A fallback of "*" sets the table aside.
//
// Asking again for the same agent is cheap and doesn't allocate.
func (f *File) Group(agent string, fallbacks ...string) *Group {
	for g := f.cache.asked.Load(); g != nil; g = g.next {
		if g.agent == agent && slices.Equal(g.fallbacks, fallbacks) {
			return g
		}
	}
	// The copies keep a caller's large buffer from living as long as the file.
	g := &Group{file: f, profile: f.profile(), agent: strings.Clone(agent)}
	size := len(agent)
	for _, fallback := range fallbacks {
		g.fallbacks, size = append(g.fallbacks, strings.Clone(fallback)), size+len(fallback)+1
	}
	g.token = crawler.Token(g.agent)
	g.names, g.by = f.choose(g.token, g.fallbacks)

	c := &f.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	g.rules = f.ruleSetFor(g.names)
	if size <= maxAgentBytes {
		if c.agents == maxAgents {
			c.forgetAgents()
		}
		g.next = c.asked.Load()
		c.asked.Store(g)
		c.agents++
	}
	return g
}

func (c *cache) forgetAgents() {
	c.asked.Store(nil)
	c.agents = 0
}

var noRules = new(ruleSet)

// ruleSetFor returns the merged rules of the sections in which names stand.
func (f *File) ruleSetFor(names []name) *ruleSet {
	if len(names) == 0 {
		return noRules
	}
	if names[0].section == names[len(names)-1].section {
		return f.ruleSetOf(names[0].section)
	}
	c := &f.cache
	if set := c.merged[&names[0]]; set != nil {
		return set
	}

	// When thousands of names share one large section and each adds a few rules,
	// only those few are compiled for each.
	shared, most := int32(-1), minShared-1
	for n := range firstInSection(names) {
		if count := len(f.rulesOf(n.section)); count > most && f.hasOtherNames(n.section) {
			shared, most = n.section, count
		}
	}
	var base *ruleSet
	if shared >= 0 {
		base = f.ruleSetOf(shared)
	}
	set := compile(base, f.mergeRules(names, shared))

	// Other overlaps could still add up to names × rules, so there is a cap.
	const overhead = 8 // of a set, in rules
	size := int32(len(set.own) + overhead)
	if int(c.held+size) > 2*len(f.rules)+maxAgents*overhead {
		c.merged, c.held = nil, 0
		c.forgetAgents()
	}
	if c.merged == nil {
		c.merged = map[*name]*ruleSet{}
	}
	c.merged[&names[0]], c.held = set, c.held+size
	return set
}

func (f *File) ruleSetOf(section int32) *ruleSet {
	c := &f.cache
	if c.single == nil {
		c.single = make([]*ruleSet, len(f.sections))
	}
	if c.single[section] == nil {
		c.single[section] = compile(nil, f.rulesOf(section))
	}
	return c.single[section]
}
