package robots_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
)

func TestChoice(t *testing.T) {
	file := robots.Options{AgentPrefix: true}.Parse([]byte("User-agent: *\nAllow:\nUser-agent: Googlebot\nUser-agent: Shop\nAllow:\nUser-agent: SHOP/2\nUser-agent: Kbot"))
	for _, c := range []struct {
		agent     string
		fallbacks []string
		want      robots.Choice
	}{
		{"shop/1.0", nil, robots.Choice{Token: "shop", Name: "Shop", By: robots.ByName, Lines: []int{4, 6}}},
		{"ShopImages", []string{"Googlebot"}, robots.Choice{Token: "ShopImages", Name: "Shop", By: robots.ByPrefix, Lines: []int{4, 6}}},
		{"Applebot", nil, robots.Choice{Token: "Applebot", Name: "Googlebot", By: robots.ByFallback, Lines: []int{3}}},
		{"Applebot", []string{"none"}, robots.Choice{Token: "Applebot", Name: "*", By: robots.ByWildcard, Lines: []int{1}}},
		{"Applebot", []string{"*", "shop"}, robots.Choice{Token: "Applebot", Name: "*", By: robots.ByWildcard, Lines: []int{1}}},
		{"AdsBot-Google", []string{"none"}, robots.Choice{Token: "AdsBot-Google", By: robots.ByNone}},
		{"\u212Abot", nil, robots.Choice{Token: "\u212Abot", Name: "*", By: robots.ByWildcard, Lines: []int{1}}}, // a Kelvin sign is no K
		{"*", nil, robots.Choice{Name: "*", By: robots.ByWildcard, Lines: []int{1}}},
	} {
		if diff := cmp.Diff(c.want, file.Group(c.agent, c.fallbacks...).Choice()); diff != "" {
			t.Errorf("%s %v (-want +got):\n%s", c.agent, c.fallbacks, diff)
		}
	}
}

// Names that share sections in every way must get what a file of their own gives.
func TestMergingAgreesWithASingleGroup(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	const names = 30
	for range 10 {
		var lines []string
		member := make([]map[int]bool, names) // the lines of each name's rules
		for range 12 {
			group := r.Perm(names)[:1+r.IntN(names-1)]
			for _, n := range group {
				lines = append(lines, fmt.Sprintf("User-agent: n%d", n))
			}
			for range 1 + r.IntN(120) {
				for _, n := range group {
					if member[n] == nil {
						member[n] = map[int]bool{}
					}
					member[n][len(lines)] = true
				}
				lines = append(lines, corpus.Pick(r, 1, 1, "Allow: /", "Disallow: /")+corpus.Pick(r, 2, 5, "a", "b", "*", "é"))
			}
		}
		file := parse(strings.Join(lines, "\n"))
		for n := range names {
			alone := make([]string, len(lines))
			alone[0] = "User-agent: *"
			for i := range member[n] {
				alone[i] = lines[i]
			}
			address := "/" + corpus.Pick(r, 3, 8, "a", "b", "é")
			want, _ := parse(strings.Join(alone, "\n")).Group(agent).Matches(address)
			if got, _ := file.Group(fmt.Sprint("n", n)).Matches(address); len(got)+len(want) > 0 {
				check(t, address, want, got)
			}
		}
	}
}

func TestDecideURLAgreesWithDecide(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	parts := []string{"/", "a", "'", "é", "%2F", "%27", " ", "|", "?", "#x", "*", "..", ";", "%25", "("}
	for range 3000 {
		text := corpus.Pick(r, 1, 1, "/", "//h/", "https://h", "HTTP://u:p@h:1/", "ftp://h/", "http:", "x") + corpus.Pick(r, 0, 5, parts...)
		u, err := url.Parse(text)
		if err != nil || text == "//" || strings.HasPrefix(text, "//?") || strings.HasPrefix(text, "//#") {
			continue // net/url keeps no sign of an empty authority
		}
		target, _ := normalize.Target(text)
		g := parse("User-agent: *\nDisallow: " + target + "$").Group(agent)
		want, wantErr := g.Decide(text)
		if got, err := g.DecideURL(u); got != want || (err == nil) != (wantErr == nil) {
			t.Errorf("%q: got %v, %v; want %v, %v", text, got, err, want, wantErr)
		}
	}

	g := parse("User-agent: *\nDisallow: /new").Group(agent)
	edited, _ := url.Parse("https://example.com/old%2Fpath")
	edited.Path = "/new"
	if d, _ := g.DecideURL(edited); d.Allowed {
		t.Error("a stale RawPath was used")
	}
	if _, err := g.DecideURL(nil); !errors.Is(err, normalize.ErrInvalidURL) {
		t.Errorf("nil: %v", err)
	}
}

func TestDecisionsDoNotAllocate(t *testing.T) {
	for _, shape := range corpus.Shapes {
		for _, size := range []int{200, 50_000} {
			file := robots.Parse(append(corpus.Rules(size, shape.Pattern), "Disallow: /é"...))
			hit, miss := "https://example.com"+shape.Path(1), "/other?a=%20"
			ask := func() {
				d, _ := file.Group("Mozilla/5.0 (compatible; ExampleBot/1.0)", "Other").Decide(hit)
				if d.Allowed || !file.Group(agent).Allowed(miss) {
					t.Fatalf("%s: wrong verdict", shape.Name)
				}
			}
			if allocs := testing.AllocsPerRun(1, ask); allocs != 0 {
				t.Errorf("%s, %d bytes: %v allocations", shape.Name, size, allocs)
			}
		}
	}
}

func TestBuildingAnIndexTakesFewAllocations(t *testing.T) {
	for _, shape := range corpus.Shapes {
		g := robots.Parse(corpus.Rules(normalize.MaxBytes, shape.Pattern)).Group(agent)
		// The first call, which isn't counted, scans. The second builds.
		if allocs := testing.AllocsPerRun(1, func() { g.Allowed("/") }); allocs == 0 || allocs > 25 {
			t.Errorf("%s: %v allocations", shape.Name, allocs)
		}
	}
}

func TestAwkwardFiles(t *testing.T) {
	for _, c := range corpus.AwkwardFiles(40_000) {
		if d, err := robots.Parse(c.Body).Group(agent).Decide(c.URL); err != nil || d.Allowed != c.Allowed {
			t.Errorf("%s: got %.80v, %v", c.Name, d, err)
		}
	}
}

func heap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAskingDoesNotGrowAFileWithoutBound(t *testing.T) {
	// Two large sections that every name shares: only one can be the common base.
	twice := append(corpus.SharedRules(200, 1500), corpus.SharedRules(200, 1500)...)
	for name, c := range map[string]struct {
		body   []byte
		agents int
	}{"shared": {corpus.SharedRules(5000, 10_000), 30_000}, "overlapping": {twice, 200}} {
		before := heap()
		file := robots.Parse(c.body)
		for i := range c.agents {
			g := file.Group(fmt.Sprint("n", i))
			if g.Allowed("/shared/7/") || g.Allowed(fmt.Sprintf("/n%d/", i)) != (i >= 5000) {
				t.Fatalf("%s: wrong verdict for n%d", name, i)
			}
		}
		if grown := heap() - before; grown > 10*len(c.body) {
			t.Errorf("%s: %d bytes are kept for a file of %d", name, grown, len(c.body))
		}
		runtime.KeepAlive(file)
	}
}

func TestConcurrentUse(t *testing.T) {
	file := robots.Parse(corpus.SharedRules(300, 200))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i := range 300 {
				trace, _ := file.Group(fmt.Sprint("n", i)).Trace(fmt.Sprintf("/n%d/", i))
				if trace.Allowed || !hasNote(trace, robots.NoteWildcardDiffers) {
					t.Errorf("got %v", trace)
				}
			}
		})
	}
	wg.Wait()
}
