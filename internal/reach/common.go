package reach

import "iter"

// Common yields the most general paths that two general paths both stand for: one
// for each way to lay their pieces along one another, overlaps included. For "/#a#"
// and "/#ab" they are "/#ab" and "/#a#ab". There can be exponentially many, so it
// stops when b is spent.
func Common(p, q string, b *Budget) iter.Seq[string] {
	return func(yield func(string) bool) {
		// A state has written path[:n] and then next, for p[:i] and q[:j].
		type state struct {
			i, j, n int
			next    string
			pStays  bool // p's gap must take a byte: a sibling state covers its ending here
		}
		var path []byte
		for stack := []state{{}}; len(stack) > 0 && b.Spend(stepCost); {
			s := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			path = append(path[:s.n], s.next...)
			i, j, n := s.i, s.j, len(path)

			pGap, qGap := i < len(p) && p[i] == Gap[0], j < len(q) && q[j] == Gap[0]
			switch {
			case i == len(p) && j == len(q):
				if !b.Spend(n) || !yield(string(path)) {
					return
				}
			case pGap && qGap:
				// Anything may stand here, until one of the gaps ends.
				stack = append(stack, state{i: i + 1, j: j, n: n, next: Gap}, state{i: i, j: j + 1, n: n, next: Gap, pStays: true})
			case pGap:
				if j < len(q) {
					stack = append(stack, state{i: i, j: j + 1, n: n, next: q[j : j+1]})
				}
				if !s.pStays {
					stack = append(stack, state{i: i + 1, j: j, n: n})
				}
			case qGap:
				if i < len(p) {
					stack = append(stack, state{i: i + 1, j: j, n: n, next: p[i : i+1]})
				}
				stack = append(stack, state{i: i, j: j + 1, n: n})
			case i < len(p) && j < len(q) && p[i] == q[j]:
				stack = append(stack, state{i: i + 1, j: j + 1, n: n, next: p[i : i+1]})
			}
		}
	}
}

const stepCost = 15
