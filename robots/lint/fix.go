package lint

import (
	"cmp"
	"fmt"
	"slices"
)

// Fix returns body with every safe edit applied, and the findings that remain in
// the result. Every byte outside an edit stays, no Standard verdict changes, and
// fixing the result changes nothing more. It fails as [Check] does.
func Fix(body []byte) (fixed []byte, remaining []Diagnostic, err error) {
	// One edit can uncover another. Each removes its own cause, so this ends.
	for fixed = slices.Clone(body); ; {
		if remaining, err = Check(fixed); err != nil {
			return nil, nil, err
		}
		var edits []Edit
		for _, d := range remaining {
			if d.Edit != nil && d.Edit.Safe {
				edits = append(edits, *d.Edit)
			}
		}
		if edits == nil {
			return fixed, remaining, nil
		}
		if fixed, err = Apply(fixed, edits); err != nil {
			return nil, nil, err
		}
	}
}

// Apply returns a copy of body with the edits made, safe or not, in any order. It
// fails if one lies outside body or overlaps another.
func Apply(body []byte, edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	out, copied := make([]byte, 0, len(body)), 0
	for _, e := range edits {
		if e.Start < copied || e.End < e.Start || e.End > len(body) {
			return nil, fmt.Errorf("the edit of bytes %d to %d overlaps another, or lies outside the %d of the file", e.Start, e.End, len(body))
		}
		out, copied = append(append(out, body[copied:e.Start]...), e.Text...), e.End
	}
	return append(out, body[copied:]...), nil
}
