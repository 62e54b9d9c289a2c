package audit_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
)

const all = "User-agent: *\n"

func parse(text string) *robots.File { return robots.Parse([]byte(text)) }

// diff fails unless every change is real, and is the only one for its pair of lines.
func diff(t *testing.T, before, after *robots.File, agents ...string) (audit.Delta, map[string]bool) {
	t.Helper()
	delta, pairs := audit.Diff(before, after, agents...), map[string]bool{}
	for _, c := range delta.Changes {
		old, _ := before.Group(c.Agent).Decide(c.Path)
		next, _ := after.Group(c.Agent).Decide(c.Path)
		if old != c.Before || next != c.After || old.Allowed == next.Allowed || pairs[pair(c.Agent, old, next)] {
			t.Fatalf("%+v is wrong or a repeat", c)
		}
		pairs[pair(c.Agent, old, next)] = true
	}
	return delta, pairs
}

func pair(agent string, old, next robots.Decision) string {
	return fmt.Sprintf("%s %d>%d", agent, old.Rule.Line, next.Rule.Line)
}

func TestDiffAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	rule := func() string {
		return corpus.Pick(r, 1, 1, "Allow: ", "Disallow: ") + corpus.Pick(r, 1, 1, "/", "/", "*") + corpus.Pick(r, 0, 4, "a", "x", "/", "*") + corpus.Pick(r, 1, 1, "", "", "$")
	}
	paths := corpus.Strings("ax/z", 4)
	for range 60 {
		paths = append(paths, corpus.Pick(r, 5, 12, "a", "x", "/", "z"))
	}
	for round := range 3000 {
		old := []string{rule(), rule(), rule(), rule()}[:r.IntN(5)]
		next := slices.Clone(old)
		for range 1 + r.IntN(3) {
			i := r.IntN(len(next) + 1)
			next = slices.Replace(next, i, min(i+r.IntN(2), len(next)), []string{rule()}[:r.IntN(2)]...)
		}
		options := robots.Options{Dialect: robots.Dialect(round % 3)}
		before, after := options.Parse([]byte(all+strings.Join(old, "\n"))), options.Parse([]byte(all+strings.Join(next, "\n")))
		delta, pairs := diff(t, before, after, "*")
		if !delta.Complete {
			t.Fatalf("%q to %q: incomplete", old, next)
		}
		missesNone(t, before, after, pairs, paths)
	}
}

func TestDiffEdges(t *testing.T) {
	literal, google := robots.Options{LiteralRobotsTxt: true}, robots.Options{Dialect: robots.Google}
	for name, c := range map[string]struct {
		before, after *robots.File
		paths         string
		complete      bool
	}{
		"respelt":            {parse(all + "Disallow: /~é"), parse(all + "Disallow: /%7E%c3%a9*"), "", true},
		"overlapping pieces": {parse(all + "Allow: /*ab*c$\nDisallow: /*bc$"), parse(all + "Disallow: /*bc$"), "/xabc", true},
		"dots in no URL":     {parse(""), parse(all + "Disallow: /a/../b\nDisallow: /..$"), "", true},
		"dots in a query":    {parse(""), parse(all + "Disallow: /*/../"), "/x?x/../x", true},
		"dots unconfirmed":   {parse(all + "Disallow: /*?"), parse(all + "Disallow: /*?\nDisallow: /*/../"), "", false},
		"dots for Google":    {google.Parse(nil), google.Parse([]byte(all + "Disallow: /../")), "/../", true},
		"exempt":             {parse(""), parse(all + "Disallow: /robots.txt$"), "", true},
		"exempt's longer":    {parse(""), parse(all + "Disallow: /robots.txt"), "/robots.txtx", true},
		"exemption lifted":   {parse(all + "Disallow: /"), literal.Parse([]byte(all + "Disallow: /")), "/robots.txt", true},
		"index page":         {google.Parse([]byte(all + "Disallow: /\nAllow: /index.html")), google.Parse([]byte(all + "Disallow: /\nAllow: /index.html*")), "", true},
		"outage":             {parse(all + "Disallow: /x"), robots.FromResponse(503, nil), "/", true},
		"foldings differ":    {parse(all), google.Parse([]byte(all)), "", false},
		"longer than a URL":  {parse(""), parse(all + "Disallow: /" + strings.Repeat("a", normalize.MaxURLBytes)), "", false},
	} {
		delta, _ := diff(t, c.before, c.after, "*")
		var paths []string
		for _, change := range delta.Changes {
			paths = append(paths, change.Path)
		}
		if got := strings.Join(paths, " "); got != c.paths || delta.Complete != c.complete {
			t.Errorf("%s: got %q, complete %v", name, got, delta.Complete)
		}
	}
}

func TestDiffGivesUpOnTooMuchWork(t *testing.T) {
	before := all + "Disallow: /" + strings.Repeat("*a*b", 15) + "\nAllow: /" + strings.Repeat("*", 200)
	if delta := audit.Diff(parse(before), parse(before+"\nAllow: /"+strings.Repeat("*c*d", 15))); delta.Complete || delta.Changes != nil {
		t.Errorf("got %+v", delta)
	}
}

func TestDiffCoversEveryCrawlerThatAnEditReaches(t *testing.T) {
	before := parse(all + "Disallow: /a\nSitemap: https://example.com/old\nSitemap: https://example.com/same")
	after := parse(all + "Disallow: /a\nUser-agent: Yandex\nCrawl-delay: 0\nAllow: /\nSitemap: https://example.com/same\nSitemap: https://example.com/\xff")
	delta, pairs := diff(t, before, after)
	if diff := cmp.Diff(map[string]bool{"Yandex 2>5": true, "YandexBot 2>5": true, "YandexImages 2>5": true}, pairs); diff != "" {
		t.Error(diff)
	}
	delta.Changes, delta.Delays = nil, delta.Delays[:1]
	const want = `{"changes":[],"complete":true,"sitemaps_added":["https://example.com/%FF"],"sitemaps_removed":["https://example.com/old"],` +
		`"delays":[{"agent":"Yandex","before":null,"after":0}]}`
	if got, err := json.Marshal(delta); string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

// rewrite returns the groups of a file as text, with edit applied to each one's rules.
func rewrite(sections []robots.Section, edit func([]robots.Rule) []robots.Rule) *robots.File {
	var b strings.Builder
	for _, section := range sections {
		for _, agent := range section.Agents {
			b.WriteString("User-agent:" + agent.Value + "\n")
		}
		b.WriteString("Allow:\n")
		for _, rule := range edit(slices.Clone(section.Rules)) {
			b.WriteString(scan.RuleKind(rule.Allow).Key() + ":" + rule.Pattern + "\n")
		}
	}
	return parse(b.String())
}

func TestDiffOnRealSites(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	runs, complete := 0, 0
	count := func(delta audit.Delta) audit.Delta {
		if runs++; delta.Complete {
			complete++
		}
		return delta
	}
	for _, site := range corpus.Sites(t, "sites.jsonl.gz") {
		file := robots.Parse(site.Body)
		sections := file.Sections()
		shuffled := rewrite(sections, func(rules []robots.Rule) []robots.Rule {
			r.Shuffle(len(rules), func(i, j int) { rules[i], rules[j] = rules[j], rules[i] })
			return rules
		})
		for _, same := range []*robots.File{robots.Parse(site.Body), shuffled} {
			if delta := count(audit.Diff(file, same)); delta.Changes != nil {
				t.Errorf("%s: %+v", site.Name, delta.Changes[0])
			}
		}

		// Only deleting the rule that decides a URL can flip it.
		deciding, group := map[int][]string{}, file.Group("ExampleBot")
		for _, url := range site.URLs() {
			if d, _ := group.Decide(url); d.Rule.Line != 0 {
				deciding[d.Rule.Line] = append(deciding[d.Rule.Line], url)
			}
		}
		for line, urls := range deciding {
			less := rewrite(sections, func(rules []robots.Rule) []robots.Rule {
				return slices.DeleteFunc(rules, func(rule robots.Rule) bool { return rule.Line == line })
			})
			flips := slices.ContainsFunc(urls, func(url string) bool { return less.Group("ExampleBot").Allowed(url) != group.Allowed(url) })
			if delta, _ := diff(t, file, less, "ExampleBot"); count(delta).Changes == nil && flips {
				t.Errorf("%s: no change found without line %d", site.Name, line)
			}
		}
	}
	if t.Logf("%d of %d runs are complete", complete, runs); complete*100 < runs*99 {
		t.Error("that is under 99%")
	}
}

func BenchmarkDiff(b *testing.B) {
	files := []corpus.Awkward{{Name: "small", Body: corpus.Generated(2, 1)[0].Body}, {Name: "shared rules", Body: corpus.SharedRules(5000, 10_000)}}
	for _, shape := range corpus.Shapes {
		for _, size := range []int{50_000, 500_000} {
			files = append(files, corpus.Awkward{Name: fmt.Sprintf("%s/%dKB", shape.Name, size/1000), Body: corpus.Rules(size, shape.Pattern)})
		}
	}
	for _, file := range files {
		b.Run(file.Name, func(b *testing.B) { benchmarkEdit(b, file.Body) })
	}
	b.Run("real", func(b *testing.B) {
		sites := corpus.Sites(b, "sites.jsonl.gz")
		slices.SortFunc(sites, func(a, b corpus.Site) int { return len(a.Body) - len(b.Body) })
		b.Run("median", func(b *testing.B) { benchmarkEdit(b, sites[len(sites)/2].Body) })
		b.Run("largest", func(b *testing.B) { benchmarkEdit(b, sites[len(sites)-1].Body) })
	})
}

// benchmarkEdit adds the costliest kind of line, one that meets every other rule.
func benchmarkEdit(b *testing.B, body []byte) {
	b.Helper()
	edited := append([]byte(all+"Allow: /*?preview=a-long-enough-value\n"), body...)
	var delta audit.Delta
	for b.Loop() {
		delta = audit.Diff(robots.Parse(body), robots.Parse(edited))
	}
	b.ReportMetric(float64(len(delta.Changes)), "changes")
	if delta.Complete {
		b.ReportMetric(1, "complete")
	}
}

// Dots, queries and percent signs can leave a case unsettled, but never a false proof.
func TestACompleteDiffMissesNothingThatFoldingTouches(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 11))
	rules := func(n int) (text string) {
		for range n {
			text += corpus.Pick(r, 1, 1, "Allow: /", "Disallow: /", "Disallow: *") + corpus.Pick(r, 0, 4, ".", "/", "?", "*", "%", "4", "$") + "\n"
		}
		return text
	}
	paths, complete := corpus.Strings("./?%4z", 3), 0
	for range 100 {
		paths = append(paths, corpus.Pick(r, 4, 8, ".", "/", "?", "%", "4", "$", "z"))
	}
	const rounds = 1000
	for round := range rounds {
		options, shared := robots.Options{Dialect: robots.Dialect(round % 3)}, all+rules(2)
		old, next := shared+rules(1), shared+rules(r.IntN(3))
		before, after := options.Parse([]byte(old)), options.Parse([]byte(next))
		if delta, pairs := diff(t, before, after, "*"); delta.Complete {
			complete++
			missesNone(t, before, after, pairs, paths)
		}
	}
	if t.Logf("%d of %d are complete", complete, rounds); complete < rounds*9/10 {
		t.Error("that is too few")
	}
}

// missesNone fails if one of paths flips between a pair of lines that isn't in pairs.
func missesNone(t *testing.T, before, after *robots.File, pairs map[string]bool, paths []string) {
	t.Helper()
	for _, path := range paths {
		a, _ := before.Group("*").Decide("/" + path)
		b, _ := after.Group("*").Decide("/" + path)
		if a.Allowed != b.Allowed && !pairs[pair("*", a, b)] {
			t.Fatalf("%v to %v: missed /%s (%v, then %v)", before.Group("*").Rules(), after.Group("*").Rules(), path, a, b)
		}
	}
}
