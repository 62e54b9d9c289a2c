package match

import (
	"math"
	"strings"
)

// An index narrows a set down to the rules worth trying on a target. It only
// proposes: each candidate is then matched in full.
//
// It is a trie over the rules' heads, their literal text before the first *. A
// node holds the rules whose heads end there, and branches on the byte after the
// prefix that all its rules share. A byte that leads to only a few rules lists
// them in place of a child, each with one more byte to probe:
//
//	/*.pdf$   /admin/   /api/*/key   /shop/a/ ... /shop/z/
//
//	node "/": try /*.pdf$ if the target holds . p d and f; then, by byte 1,
//	    'a' try /admin/ if byte 2 is d
//	    'a' try /api/*/key if byte 2 is p
//	    's' go to node "/shop/"
//
// Nodes store no text, since the full match checks what the walk skipped. Where
// too many rules end at one node, as those that start with /* do, they go to a
// gramIndex instead.
type index struct {
	nodes      []node // breadth first, and one more that marks the ends
	labels     string // the byte that selects each branch
	branches   []branch
	candidates []candidate
	crowd      *gramIndex
}

// A node's branches and candidates end where those of the next node start.
type node struct {
	depth      uint32 // the length of the shared prefix
	labelBits  uint32 // of its branches; most walks end by missing these
	branches   uint32
	candidates uint32
}

// A branch leads to a node, or to a rule whose head has want at the given place.
type branch struct {
	to   uint32
	at   uint16
	want byte
	kind branchKind
}

type branchKind uint8

const (
	toNode branchKind = iota
	toRule
	toLastRule // of those with its label
)

// A candidate is worth trying when the target holds the bytes of its pieces.
type candidate struct {
	rule  uint32
	needs byteSet
}

const (
	// maxListed rules are probed sooner than a node tells them apart.
	maxListed = 7
	// maxAtNode candidates cost about as much to check as one search of a gramIndex.
	maxAtNode = 128
	// inCrowd, in place of a node's candidates, says that the gramIndex has them.
	inCrowd = math.MaxUint32
)

func (x *index) search(q *query, rules []Rule) {
	crowded := false
	for n := (*[2]node)(x.nodes); int(n[0].depth) <= len(q.target); {
		if n[0].candidates < n[1].candidates {
			if x.candidates[n[0].candidates].rule == inCrowd {
				crowded = true
			} else {
				q.tryList(x.candidates[n[0].candidates:n[1].candidates], rules)
			}
		}
		depth := int(n[0].depth)
		if depth >= len(q.target) || n[0].labelBits&labelBit(q.target[depth]) == 0 {
			break
		}
		i := strings.IndexByte(x.labels[n[0].branches:n[1].branches], q.target[depth])
		if i < 0 {
			break
		}
		i += int(n[0].branches)
		if b := &x.branches[i]; b.kind == toNode {
			n = (*[2]node)(x.nodes[b.to:])
			continue
		}
		for kind := toRule; kind == toRule; i++ {
			b := &x.branches[i]
			if kind = b.kind; int(b.at) < len(q.target) && q.target[b.at] == b.want {
				q.try(&rules[b.to])
			}
		}
		break
	}
	if crowded {
		x.crowd.search(q, rules)
	}
}

func labelBit(label byte) uint32 { return 1 << (label % 32) }
