package match

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/internal/corpus"
)

func TestEmptySets(t *testing.T) {
	for _, set := range []*Set{nil, {}, Compile([]Rule{{}})} {
		for range 3 {
			_, found, _ := set.BestWithCost("/")
			if _, alsoFound := set.Best("/"); found || alsoFound || set.All("/") != nil {
				t.Errorf("%v matches", set.Rules())
			}
		}
	}
}

func TestWithLeavesItsBaseAlone(t *testing.T) {
	a, b := Rule{Pattern: "/a", ID: 1}, Rule{Pattern: "/b", ID: 2}
	base := Compile([]Rule{a})
	if diff := cmp.Diff([]Rule{a, b}, base.With([]Rule{b}).Rules()); diff != "" {
		t.Error(diff)
	}
	if _, found := base.Best("/b"); found {
		t.Error("the base got the new rule")
	}
}

// Counted steps, unlike time, are the same on every machine.
func TestCostDoesNotFollowTheNumberOfRules(t *testing.T) {
	for _, shape := range corpus.Shapes {
		cost := func(n int) (total int) {
			patterns := make([]string, n)
			for i := range patterns {
				patterns[i] = shape.Pattern(i)
			}
			set := Compile(numbered(patterns))
			set.buildIndex()
			for i := 0; i < 1000; i += 10 {
				best, _, cost := set.BestWithCost(shape.Path(i))
				if best.Pattern != patterns[i] {
					t.Fatalf("%s is decided by %q", shape.Path(i), best.Pattern)
				}
				total += cost
			}
			return total
		}
		if small, large := cost(2000), cost(20_000); large > 2*small {
			t.Errorf("%s: cost grew from %d to %d", shape.Name, small, large)
		}
	}
}
