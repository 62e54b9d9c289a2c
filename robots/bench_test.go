package robots_test

import (
	"fmt"
	"net/url"
	"os"
	"testing"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
)

const agent = "ExampleBot"

func benchSites(b *testing.B) []corpus.Site {
	b.Helper()
	if os.Getenv(corpus.Env) == "" {
		return corpus.Generated(1, 600)
	}
	return corpus.Sites(b, "sites.jsonl.gz")
}

type link struct {
	file   *robots.File
	group  *robots.Group
	url    string
	parsed *url.URL
}

func benchLinks(b *testing.B) []link {
	b.Helper()
	var links []link
	for _, site := range benchSites(b) {
		file := robots.Parse(site.Body)
		for _, address := range site.Links {
			parsed, _ := url.Parse(address)
			links = append(links, link{file, file.Group(agent), address, parsed})
		}
	}
	return links
}

func BenchmarkLink(b *testing.B) {
	links := benchLinks(b)
	for _, call := range []struct {
		name string
		call func(*link)
	}{
		{"Target", func(l *link) { _, _ = normalize.Target(l.url) }},
		{"Decide", func(l *link) { _, _ = l.group.Decide(l.url) }},
		{"GroupDecide", func(l *link) { _, _ = l.file.Group(agent).Decide(l.url) }},
		{"DecideURL", func(l *link) { _, _ = l.group.DecideURL(l.parsed) }},
		{"Trace", func(l *link) { _, _ = l.group.Trace(l.url) }},
	} {
		b.Run(call.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i == len(links) {
					i = 0
				}
				call.call(&links[i])
			}
		})
	}
}

func BenchmarkFirstAnswer(b *testing.B) {
	sites := benchSites(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		robots.Parse(sites[i%len(sites)].Body).Group(agent).Allowed("https://example.com/some/page")
	}
}

// Run it with -cpu 1,2 to see how one File scales.
func BenchmarkParallel(b *testing.B) {
	site := corpus.Generated(2, 1)[0]
	file := robots.Parse(site.Body)
	b.RunParallel(func(pb *testing.PB) {
		for i := 0; pb.Next(); i++ {
			file.Group(agent).Allowed(site.Links[i%len(site.Links)])
		}
	})
}

// Half of the URLs are blocked, by rules from all over the file.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range corpus.Shapes {
		for _, size := range []int{50_000, 500_000} {
			b.Run(fmt.Sprintf("%s/%dKB", shape.Name, size/1000), func(b *testing.B) {
				group := robots.Parse(corpus.Rules(size, shape.Pattern)).Group(agent)
				rules := len(group.Rules())
				urls := make([]string, 1024)
				for i := range urls {
					urls[i] = "https://example.com" + shape.Path(i*7919%(2*rules))
					group.Allowed(urls[i])
				}
				for i := 0; b.Loop(); i++ {
					group.Allowed(urls[i%len(urls)])
				}
			})
		}
	}
}

// From Parse, through a decision, to Trace.
func BenchmarkAwkward(b *testing.B) {
	for _, c := range corpus.AwkwardFiles(normalize.MaxBytes) {
		b.Run(c.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				group := robots.Parse(c.Body).Group(agent)
				group.Allowed(c.URL)
				if trace, err := group.Trace(c.URL); err != nil || trace.Allowed != c.Allowed {
					b.Fatal(trace.Decision, err)
				}
			}
		})
	}
}
