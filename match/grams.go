package match

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// A gramIndex proposes wildcard rules that have no head to tell them apart.
//
// Each rule is filed under one gram: up to eight literal bytes of its pattern,
// those that the fewest other rules hold. /*/cart/*.html$ goes under "/cart/" if
// many rules end in ".html". A search looks up the grams at each place in the
// target, so its cost follows the target's length and not the number of rules.
type gramIndex struct {
	lengths [256]uint8 // bit n-1: some gram of n bytes starts with this byte
	filter  []uint64   // one bit for each gram's hash, which spares most look-ups
	lists   map[gram]span
	filed   []candidate // list by list
	all     []candidate
	always  []candidate // patterns of stars alone
}

// A gram holds its first byte in its low bits.
type gram uint64

type span struct{ start, end uint32 }

const (
	gramBytes = 8
	// maxLists bounds the memory of which lists a search has found. A target that
	// holds more grams than this has all rules tried on it.
	maxLists = 64
)

func (g gram) hash(buckets int) int {
	bucket, _ := bits.Mul64(uint64(g)*0x9E3779B97F4A7C15, uint64(buckets))
	return int(bucket)
}

func (x *gramIndex) search(q *query, rules []Rule) {
	var buffer [maxLists]span
	found, target := buffer[:0], q.target
	q.work += gramBytes * len(target)
	var window gram
	for i := len(target) - 1; i >= 0; i-- {
		window = window<<8 | gram(target[i])
		for lengths := x.lengths[target[i]]; lengths != 0; lengths &= lengths - 1 {
			g := window & (1<<(8+8*bits.TrailingZeros8(lengths)) - 1)
			if bit := g.hash(64 * len(x.filter)); x.filter[bit/64]>>(bit%64)&1 == 0 {
				continue
			}
			list, filed := x.lists[g]
			if !filed || slices.Contains(found, list) {
				continue
			}
			if len(found) == maxLists {
				q.tryList(x.all, rules)
				return
			}
			found = append(found, list)
		}
	}
	q.tryList(x.always, rules)
	for _, list := range found {
		q.tryList(x.filed[list.start:list.end], rules)
	}
}

func newGramIndex(crowd []candidate, rules []Rule) *gramIndex {
	sortCandidates(crowd, rules)
	x := &gramIndex{all: crowd, lists: map[gram]span{}, filter: make([]uint64, len(crowd)/2+64)}

	// Grams that share a counter only make the choice a little worse.
	counts := make([]uint32, 8*len(crowd))
	for _, c := range crowd {
		for g := range grams(rules[c.rule].Pattern) {
			counts[g.hash(len(counts))]++
		}
	}
	lists := map[gram][]candidate{}
	var order []gram
	for _, c := range crowd {
		pattern := rules[c.rule].Pattern
		rarest, size, fewest := gram(0), 0, ^uint32(0)
		for g, n := range grams(pattern) {
			if count := counts[g.hash(len(counts))]; count < fewest || count == fewest && n > size {
				rarest, size, fewest = g, n, count
			}
		}
		if size == 0 {
			x.always = append(x.always, c)
			continue
		}
		x.lengths[byte(rarest)] |= 1 << (size - 1)
		if lists[rarest] == nil {
			order = append(order, rarest)
		}
		lists[rarest] = append(lists[rarest], c)
	}

	x.filed = make([]candidate, 0, len(crowd))
	for _, g := range order {
		start := len(x.filed)
		x.filed = append(x.filed, lists[g]...)
		x.lists[g] = span{uint32(start), uint32(len(x.filed))}
		bit := g.hash(64 * len(x.filter))
		x.filter[bit/64] |= 1 << (bit % 64)
	}
	return x
}

// grams yields, with its length, each short piece of pattern and each run of
// eight bytes in a longer one.
func grams(pattern string) iter.Seq2[gram, int] {
	return func(yield func(gram, int) bool) {
		for piece := range strings.SplitSeq(strings.TrimSuffix(pattern, "$"), "*") {
			size := min(len(piece), gramBytes)
			var g gram
			for i := len(piece) - 1; i >= 0; i-- {
				g = g<<8 | gram(piece[i])
				if len(piece)-i >= size && !yield(g, size) {
					return
				}
			}
		}
	}
}
