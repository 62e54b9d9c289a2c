package match

import (
	"math"
	"slices"
	"strings"
)

// buildCost is what indexing costs for each rule, in the steps of BestWithCost.
const buildCost = 500

// A builder makes an index from rules sorted by head. The rules under any node are
// then one run, and the prefix that they share is that of its first and last.
type builder struct {
	rules      []Rule
	queue      [][]headed // the run under each node
	labels     []byte
	branches   []branch
	candidates []candidate
	crowd      []candidate
}

type headed struct {
	head string
	rule uint32
}

func newIndex(rules []Rule) *index {
	sorted := make([]headed, 0, len(rules))
	for i, r := range rules {
		if r.Pattern != "" {
			sorted = append(sorted, headed{head(r.Pattern), uint32(i)})
		}
	}
	slices.SortFunc(sorted, func(a, b headed) int { return strings.Compare(a.head, b.head) })

	// This runs inside a decision, so it makes do with a few allocations of any size.
	room := len(sorted) + len(sorted)/3 + 2
	b := builder{
		rules: rules, queue: append(make([][]headed, 0, room-len(sorted)), sorted),
		labels: make([]byte, 0, room), branches: make([]branch, 0, room), candidates: make([]candidate, 0, room),
	}
	nodes := make([]node, 0, cap(b.queue))
	for at := 0; ; at++ {
		nodes = append(nodes, node{branches: uint32(len(b.branches)), candidates: uint32(len(b.candidates))})
		if at == len(b.queue) {
			break
		}
		nodes[at].depth = uint32(b.addNode(b.queue[at]))
		for _, label := range b.labels[nodes[at].branches:] {
			nodes[at].labelBits |= labelBit(label)
		}
	}

	// An index may live for long, so it keeps no spare room.
	x := &index{nodes: slices.Clone(nodes), labels: string(b.labels), branches: slices.Clone(b.branches), candidates: slices.Clone(b.candidates)}
	if b.crowd != nil {
		x.crowd = newGramIndex(b.crowd, rules)
	}
	return x
}

func (b *builder) addNode(run []headed) (depth int) {
	if len(run) == 0 {
		return 0
	}
	depth = sharedPrefix(run[0].head, run[len(run)-1].head)

	first := len(b.candidates)
	for ; len(run) > 0 && len(run[0].head) == depth; run = run[1:] {
		b.candidates = append(b.candidates, candidate{run[0].rule, bytesOf(b.rules[run[0].rule].Pattern[depth:])})
	}
	if own := b.candidates[first:]; len(own) <= maxAtNode {
		sortCandidates(own, b.rules)
	} else {
		b.crowd = append(b.crowd, own...)
		b.candidates = append(b.candidates[:first], candidate{rule: inCrowd})
	}

	for len(run) > 0 {
		label, end := run[0].head[depth], 1
		for end < len(run) && run[end].head[depth] == label {
			end++
		}
		b.addBranches(label, run[:end], depth)
		run = run[end:]
	}
	return depth
}

func (b *builder) addBranches(label byte, run []headed, depth int) {
	if len(run) > maxListed {
		b.labels, b.branches = append(b.labels, label), append(b.branches, branch{to: uint32(len(b.queue)), kind: toNode})
		b.queue = append(b.queue, run)
		return
	}
	for i, h := range run {
		// The best byte to probe is the first that no neighbour has there.
		at := depth + 1
		if i > 0 {
			at = sharedPrefix(run[i-1].head, h.head)
		}
		if i+1 < len(run) {
			at = max(at, sharedPrefix(h.head, run[i+1].head))
		}
		at = min(at, len(h.head)-1, math.MaxUint16)
		b.labels, b.branches = append(b.labels, label), append(b.branches, branch{to: h.rule, at: uint16(at), want: h.head[at], kind: toRule})
	}
	b.branches[len(b.branches)-1].kind = toLastRule
}

func sharedPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// sortCandidates puts the best first, so that a query can stop at its first match.
func sortCandidates(list []candidate, rules []Rule) {
	slices.SortFunc(list, func(a, b candidate) int { return bestFirst(rules[a.rule], rules[b.rule]) })
}
