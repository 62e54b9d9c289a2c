package fetch

import (
	"math"
	"strings"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// A cache keeps the entries that were used last, up to a number of bytes. Expired
// ones stay, to be revalidated or to serve in an outage.
type cache struct {
	mu          sync.Mutex
	entries     *simplelru.LRU[string, sized]
	spellings   *simplelru.LRU[string, string] // such as "https://Bücher.example:443", to origins
	used, limit int
}

type sized struct {
	*entry
	size int
}

const (
	// Spellings are few and short, and so aren't counted against the limit.
	maxSpellings     = 1024
	maxSpellingBytes = 128
)

func newCache(limit int) *cache {
	// NewLRU fails only for a size below 1.
	entries, _ := simplelru.NewLRU[string, sized](math.MaxInt, nil)
	spellings, _ := simplelru.NewLRU[string, string](maxSpellings, nil)
	return &cache{entries: entries, spellings: spellings, limit: limit}
}

// get returns the entry for an origin or a known spelling of one, or nil.
func (c *cache) get(site string) *entry {
	c.mu.Lock()
	found, ok := c.entries.Get(site)
	if !ok {
		origin, _ := c.spellings.Get(site)
		found, _ = c.entries.Get(origin)
	}
	c.mu.Unlock()
	return found.entry
}

// learn notes how an origin was spelt, unless that shows a user's name or password.
func (c *cache) learn(site, origin string) {
	if site != origin && len(site) <= maxSpellingBytes && !strings.Contains(site, "@") {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.spellings.Add(strings.Clone(site), origin)
	}
}

// put always keeps the new entry, so that a file larger than the whole cache isn't
// fetched again for each URL.
func (c *cache) put(origin string, e *entry) {
	size := e.size()
	c.mu.Lock()
	defer c.mu.Unlock()
	old, _ := c.entries.Peek(origin)
	c.entries.Add(origin, sized{e, size})
	for c.used += size - old.size; c.used > c.limit && c.entries.Len() > 1; {
		_, oldest, _ := c.entries.RemoveOldest()
		c.used -= oldest.size
	}
}
