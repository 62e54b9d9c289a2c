package lint

import (
	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/normalize"
)

// A meaning is what a reader takes from one line.
type meaning struct {
	kind        scan.Kind
	value, word string
}

func reading(syntax *scan.Syntax, text string) meaning {
	line := syntax.First(text)
	value := line.Value.In(text)
	switch {
	case line.Kind <= scan.Unknown:
		return meaning{}
	case line.Kind == scan.UserAgent:
		name, firstWord := syntax.Names(value)
		return meaning{line.Kind, ascii.Lower(name), ascii.Lower(firstWord)}
	}
	return meaning{kind: line.Kind, value: normalize.Pattern(value)}
}

// effect is the part of a line's meaning that Standard verdicts depend on.
func effect(text string) meaning {
	if m := reading(scan.Standard, text); m.kind == scan.UserAgent || m.kind.IsRule() {
		return m
	}
	return meaning{}
}

// settleEdits leaves an edit safe only if it changes no verdict, and makes the
// edits refer to the body.
func (c *checker) settleEdits() {
	if scan.IsUTF16(c.body) {
		// The one edit is to convert the file. The rest can follow that.
		for i := range c.found {
			c.found[i].Edit = nil
		}
		return
	}

	// An edit must not move a line across the cut.
	room := normalize.MaxBytes - len(c.text)
	var accepted []Edit // on the current line, and counted from its start
	current := 0
	for _, d := range c.found {
		e := d.Edit
		if e == nil {
			continue
		}
		if d.Line != current {
			accepted, current = accepted[:0], d.Line
		}
		if growth := len(e.Text) - (e.End - e.Start); e.Safe {
			line := c.line(d.Line).Whole
			with := append(accepted[:len(accepted):len(accepted)], Edit{Start: e.Start - line.Start, End: e.End - line.Start, Text: e.Text})
			e.Safe = (growth == 0 || max(growth, 0) <= room) && keepsEffect(line.In(c.text), with)
			if e.Safe {
				accepted, room = with, room-max(growth, 0)
			}
		}
		mark := len(c.body) - len(c.text)
		e.Start, e.End = e.Start+mark, e.End+mark
	}
}

// keepsEffect reports whether a line means the same with the last of edits, and
// with any of the others too. A line has at most three.
func keepsEffect(line string, edits []Edit) bool {
	want, last := effect(line), len(edits)-1
	for subset := range 1 << last {
		chosen := []Edit{edits[last]}
		for i := range last {
			if subset>>i&1 != 0 {
				chosen = append(chosen, edits[i])
			}
		}
		if edited, err := Apply([]byte(line), chosen); err != nil || effect(string(edited)) != want {
			return false
		}
	}
	return true
}
