package match

import (
	"math/bits"
	"sort"
	"strings"
)

// A suffixIndex finds a piece's next place in a text in O(len(piece) log n), where
// a scan takes O(n). Without it, 36,000 wildcard rules could each scan a 96 KiB
// target to its end.
//
// The text's suffixes are sorted, so those that start with a piece form one range.
// In "abab" the order is 2 (ab), 0 (abab), 3 (b), 1 (bab), and "b" has the range
// {3, 1}. A wavelet matrix then gives the least position in a range that is not
// before a given one. index/suffixarray can only list the whole range.
type suffixIndex struct {
	text   string
	sorted []int32
	// zeros[b][i] counts the positions without bit b among the first i, once the
	// positions are stably partitioned by each higher bit.
	zeros  [][]int32
	ranges map[string][2]int32 // of the pieces looked up so far
}

func newSuffixIndex(text string) *suffixIndex {
	x := &suffixIndex{text: text, sorted: sortSuffixes(text), ranges: map[string][2]int32{}}
	x.zeros = make([][]int32, bits.Len(uint(len(text))))
	order := append([]int32(nil), x.sorted...)
	ones := make([]int32, len(order))
	for bit := len(x.zeros) - 1; bit >= 0; bit-- {
		counts := make([]int32, len(order)+1)
		var zero, one int32
		for i, pos := range order {
			order[zero], ones[one] = pos, pos
			one += pos >> bit & 1
			zero += ^pos >> bit & 1
			counts[i+1] = zero
		}
		copy(order[zero:], ones)
		x.zeros[bit] = counts
	}
	return x
}

func (x *suffixIndex) find(piece string, from int) int {
	r, known := x.ranges[piece]
	if !known {
		lo := sort.Search(len(x.sorted), func(i int) bool { return x.text[x.sorted[i]:] >= piece })
		n := sort.Search(len(x.sorted)-lo, func(i int) bool {
			return !strings.HasPrefix(x.text[x.sorted[lo+i]:], piece)
		})
		r = [2]int32{int32(lo), int32(lo + n)}
		x.ranges[piece] = r
	}
	return x.least(len(x.zeros), r[0], r[1], 0, from)
}

// least returns the least position >= from among entries lo to hi, all of which
// equal base but for their low undecided bits. It returns -1 if there is none.
func (x *suffixIndex) least(undecided int, lo, hi int32, base, from int) int {
	if lo == hi || base+1<<undecided <= from {
		return -1
	}
	if undecided == 0 {
		return base
	}
	bit := undecided - 1
	zeros := x.zeros[bit]
	if pos := x.least(bit, zeros[lo], zeros[hi], base, from); pos >= 0 {
		return pos
	}
	all := zeros[len(x.sorted)]
	return x.least(bit, all+lo-zeros[lo], all+hi-zeros[hi], base|1<<bit, from)
}

// sortSuffixes sorts by prefix doubling: from the order by the first k bytes, one
// counting sort gives the order by the first 2k.
func sortSuffixes(text string) []int32 {
	n := len(text)
	sorted, byTail := make([]int32, n), make([]int32, n)
	// Class 0 stands for what lies past the end.
	class, next := make([]int32, 2*n+1), make([]int32, 2*n+1)
	starts := make([]int32, max(n, 256)+2)
	for i := range n {
		byTail[i], class[i] = int32(i), int32(text[i])+1
	}
	for k := 0; ; k = max(2*k, 1) {
		clear(starts)
		for _, c := range class[:n] {
			starts[c+1]++
		}
		for c := 1; c < len(starts); c++ {
			starts[c] += starts[c-1]
		}
		for _, pos := range byTail {
			sorted[starts[class[pos]]] = pos
			starts[class[pos]]++
		}

		var classes int32
		var last [2]int32
		for _, pos := range sorted {
			if pair := [2]int32{class[pos], class[int(pos)+k]}; pair != last {
				classes, last = classes+1, pair
			}
			next[pos] = classes
		}
		if int(classes) == n {
			return sorted
		}
		class, next = next, class

		tail := int32(max(2*k, 1))
		byTail = byTail[:0]
		for pos := int32(n) - tail; pos < int32(n); pos++ {
			byTail = append(byTail, pos)
		}
		for _, pos := range sorted {
			if pos >= tail {
				byTail = append(byTail, pos-tail)
			}
		}
	}
}
