package match

import (
	"slices"
	"strings"
)

// An index narrows a set down to the rules worth trying on a target. It only
// proposes: each candidate is then matched in full.
//
// It is a trie over the rules' heads, their literal text before the first *. A
// node holds the rules whose heads end there, and branches on the byte after the
// prefix that all its rules share:
//
//	/*.pdf$   /admin/   /api/*/key   /shop/
//
//	node "/": try /*.pdf$, then branch on byte 1
//	    'a' -> try /admin/ and /api/*/key
//	    's' -> try /shop/
//
// Nodes store no text, since the full match checks what the walk skipped. Where
// too many rules end at one node, as those that start with /* do, they go to a
// gramIndex instead.
type index struct {
	nodes      []node // breadth first, and one more that marks the ends
	edges      string // the byte that leads to each node
	candidates []candidate
	crowd      *gramIndex
}

// A node's children and candidates end where those of the next node start.
type node struct {
	depth      uint32 // the length of the shared prefix
	children   uint32
	candidates uint32
	crowded    bool
}

type candidate struct {
	rule  uint32
	needs byteSet // of the pattern after its head
}

const (
	// maxLeaf rules are tried sooner than they are told apart, and take no nodes.
	maxLeaf = 3
	// maxAtNode byte-set checks cost about as much as one search of a gramIndex.
	maxAtNode = 128
)

func (x *index) search(q *query, rules []Rule) {
	target, crowded := q.target, false
	for at := uint32(0); ; {
		n, next := &x.nodes[at], &x.nodes[at+1]
		if int(n.depth) > len(target) {
			break
		}
		if n.candidates < next.candidates {
			q.try(x.candidates[n.candidates:next.candidates], rules)
		}
		crowded = crowded || n.crowded
		if int(n.depth) == len(target) || n.children == next.children {
			break
		}
		child := strings.IndexByte(x.edges[n.children:next.children], target[n.depth])
		if child < 0 {
			break
		}
		at = n.children + uint32(child)
	}
	if crowded {
		x.crowd.search(q, rules)
	}
}

type headed struct {
	head string
	candidate
}

func newIndex(rules []Rule) *index {
	sorted := make([]headed, 0, len(rules))
	for i, r := range rules {
		if r.Pattern != "" {
			h := head(r.Pattern)
			sorted = append(sorted, headed{h, candidate{uint32(i), bytesOf(r.Pattern[len(h):])}})
		}
	}
	slices.SortFunc(sorted, func(a, b headed) int { return strings.Compare(a.head, b.head) })

	x := &index{candidates: make([]candidate, 0, len(sorted))}
	var crowd []candidate
	queue, edges := [][]headed{sorted}, []byte{0}
	for at := 0; at < len(queue); at++ {
		n := node{children: uint32(len(queue)), candidates: uint32(len(x.candidates))}
		var here, below []headed
		n.depth, here, below = splitNode(queue[at])
		list := &x.candidates
		if n.crowded = len(here) > maxAtNode; n.crowded {
			list = &crowd
		}
		for _, h := range here {
			*list = append(*list, h.candidate)
		}
		sortCandidates(x.candidates[n.candidates:], rules)
		for len(below) > 0 {
			edge, end := below[0].head[n.depth], 1
			for end < len(below) && below[end].head[n.depth] == edge {
				end++
			}
			queue, edges, below = append(queue, below[:end]), append(edges, edge), below[end:]
		}
		x.nodes = append(x.nodes, n)
	}
	end := node{children: uint32(len(queue)), candidates: uint32(len(x.candidates))}
	x.nodes, x.edges = slices.Concat(x.nodes, []node{end}), string(edges)
	if crowd != nil {
		x.crowd = newGramIndex(crowd, rules)
	}
	return x
}

// splitNode divides the sorted rules under a node into those to try there and
// those that its children take.
func splitNode(sorted []headed) (depth uint32, here, below []headed) {
	if len(sorted) <= maxLeaf {
		return 0, sorted, nil
	}
	first, last := sorted[0].head, sorted[len(sorted)-1].head
	shared := 0
	for shared < len(first) && first[shared] == last[shared] {
		shared++
	}
	ending := 0
	for ending < len(sorted) && len(sorted[ending].head) == shared {
		ending++
	}
	return uint32(shared), sorted[:ending], sorted[ending:]
}

func sortCandidates(list []candidate, rules []Rule) {
	slices.SortFunc(list, func(a, b candidate) int {
		if order := bestFirst(rules[a.rule], rules[b.rule]); order != 0 {
			return order
		}
		return int(a.rule) - int(b.rule)
	})
}
