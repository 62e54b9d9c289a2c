package main

import (
	"net/url"
	"runtime"
	"slices"
	"time"

	temoto "github.com/temoto/robotstxt"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/robots"
)

const agent = "ExampleBot"

// A site has whole URLs for us, and the same as ready-made paths for temoto.
type site struct {
	body        []byte
	urls, paths []string
}

type workload struct {
	sites []site
	links int
}

func newWorkload(sites []corpus.Site) workload {
	var w workload
	for _, s := range sites {
		if _, err := temoto.FromBytes(s.Body); err != nil {
			continue
		}
		kept := site{body: s.Body}
		for _, link := range s.Links {
			if u, err := url.Parse(link); err == nil {
				kept.urls, kept.paths = append(kept.urls, link), append(kept.paths, u.RequestURI())
			}
		}
		if kept.urls == nil {
			kept.urls, kept.paths = []string{"https://example.com/"}, []string{"/"}
		}
		w.sites, w.links = append(w.sites, kept), w.links+len(kept.urls)
	}
	return w
}

// A side parses a site's file. What it returns holds all that was parsed, and
// decides the site's first n links.
type side func(*site) (decide func(n int))

func ours(s *site) func(int) {
	group := robots.Parse(s.body).Group(agent)
	return func(n int) {
		for _, u := range s.urls[:min(n, len(s.urls))] {
			_, _ = group.Decide(u)
		}
	}
}

func theirs(s *site) func(int) {
	file, _ := temoto.FromBytes(s.body) // newWorkload left out what fails
	group := file.FindGroup(agent)
	return func(n int) {
		for _, path := range s.paths[:min(n, len(s.paths))] {
			group.Test(path)
		}
		runtime.KeepAlive(file)
	}
}

type result struct {
	name         string
	ours, theirs float64
}

// compare lets the sides take turns, so that a noisy moment hits both.
func (w workload) compare(rounds int) []result {
	measures := []struct {
		name    string
		measure func(side) float64
	}{
		{"decision, ns", w.decision},
		{"first answer, ns a site", func(s side) float64 { return w.fromScratch(s, 1) }},
		{"first two answers, ns a site", func(s side) float64 { return w.fromScratch(s, 2) }},
		{"parse and all links, ns a site", func(s side) float64 { return w.fromScratch(s, w.links) }},
		{"heap kept, bytes a site", w.heap},
	}
	var results []result
	for _, m := range measures {
		var a, b []float64
		for range rounds {
			a, b = append(a, m.measure(ours)), append(b, m.measure(theirs))
		}
		slices.Sort(a)
		slices.Sort(b)
		results = append(results, result{m.name, a[rounds/2], b[rounds/2]})
	}
	return results
}

// warm parses every site and decides its links twice, so that every index is built.
func (w workload) warm(parse side) []func(int) {
	deciders := make([]func(int), len(w.sites))
	for i := range w.sites {
		deciders[i] = parse(&w.sites[i])
		deciders[i](w.links)
		deciders[i](1)
	}
	return deciders
}

func (w workload) decision(parse side) float64 {
	deciders := w.warm(parse)
	return nanoseconds(func() {
		for _, decide := range deciders {
			decide(w.links)
		}
	}) / float64(w.links)
}

func (w workload) fromScratch(parse side, links int) float64 {
	return nanoseconds(func() {
		for i := range w.sites {
			parse(&w.sites[i])(links)
		}
	}) / float64(len(w.sites))
}

func (w workload) heap(parse side) float64 {
	before := heapInUse()
	deciders := w.warm(parse)
	after := heapInUse()
	runtime.KeepAlive(deciders)
	return (after - before) / float64(len(w.sites))
}

func heapInUse() float64 {
	runtime.GC()
	runtime.GC() // the second empties pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// nanoseconds times one pass. It repeats it for long enough that each side pays
// for collecting its own garbage.
func nanoseconds(pass func()) float64 {
	runtime.GC()
	start, passes := time.Now(), 0
	for ; time.Since(start) < 100*time.Millisecond; passes++ {
		pass()
	}
	return float64(time.Since(start)) / float64(passes)
}
