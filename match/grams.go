package match

import (
	"hash/maphash"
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
	lengths [256]uint8  // bit n-1: some gram of n bytes starts with this byte
	filter  []uint64    // one bit for each gram's hash, which spares most look-ups
	slots   []slot      // a hash table with linear probing, at most half full
	filed   []candidate // list by list
	all     []candidate
	always  []candidate // patterns of stars alone
}

// A gram holds its first byte in its low bits.
type gram uint64

// A slot says where a gram's list stands in filed. An unused one ends at 0.
type slot struct {
	gram       gram
	start, end uint32
}

const (
	gramBytes = 8
	// maxLists bounds the memory of which lists a search has found. A target that
	// holds more grams than this has all rules tried on it.
	maxLists = 64
)

// slotSeed keeps a file from being written so as to crowd the slots.
var slotSeed = maphash.MakeSeed()

// hash is for where a collision costs little, and a choice must be repeatable.
func (g gram) hash(buckets int) int {
	bucket, _ := bits.Mul64(uint64(g)*0x9E3779B97F4A7C15, uint64(buckets))
	return int(bucket)
}

// slotOf returns g's slot, or the unused one that would be.
func (x *gramIndex) slotOf(g gram) *slot {
	i, _ := bits.Mul64(maphash.Comparable(slotSeed, g), uint64(len(x.slots)))
	for x.slots[i].end != 0 && x.slots[i].gram != g {
		i = (i + 1) % uint64(len(x.slots))
	}
	return &x.slots[i]
}

func (x *gramIndex) search(q *query, rules []Rule) {
	var buffer [maxLists]*slot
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
			list := x.slotOf(g)
			if list.end == 0 || slices.Contains(found, list) {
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
	x := &gramIndex{all: crowd, filter: make([]uint64, len(crowd)/2+64), slots: make([]slot, 2*len(crowd))}

	// Grams that share a counter only make the choice a little worse.
	counts := make([]uint32, 8*len(crowd))
	for _, c := range crowd {
		for g := range grams(rules[c.rule].Pattern) {
			counts[g.hash(len(counts))]++
		}
	}
	// A counting sort files the rules, and keeps each list best first.
	slots := make([]*slot, len(crowd))
	for i, c := range crowd {
		g, size := rarest(rules[c.rule].Pattern, counts)
		if size == 0 {
			x.always = append(x.always, c)
			continue
		}
		bit := g.hash(64 * len(x.filter))
		x.filter[bit/64] |= 1 << (bit % 64)
		x.lengths[byte(g)] |= 1 << (size - 1)
		slots[i] = x.slotOf(g)
		slots[i].gram = g
		slots[i].end++
	}
	var filed uint32
	for i := range x.slots {
		if s := &x.slots[i]; s.end != 0 {
			s.start, s.end, filed = filed, filed, filed+s.end
		}
	}
	x.filed = make([]candidate, filed)
	for i, s := range slots {
		if s != nil {
			x.filed[s.end] = crowd[i]
			s.end++
		}
	}
	return x
}

// rarest returns the gram of pattern with the lowest count, the longest on a tie.
func rarest(pattern string, counts []uint32) (best gram, size int) {
	fewest := ^uint32(0)
	for g, n := range grams(pattern) {
		if count := counts[g.hash(len(counts))]; count < fewest || count == fewest && n > size {
			best, size, fewest = g, n, count
		}
	}
	return best, size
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
