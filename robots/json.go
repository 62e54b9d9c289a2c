package robots

import (
	"encoding/json"

	"github.com/robotstxt/robotstxt/internal/printable"
)

// encoding/json turns every byte that isn't UTF-8 into U+FFFD. These methods write
// such bytes as percent-escapes, which lose nothing.

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes.
func (r Rule) MarshalJSON() ([]byte, error) {
	type plain Rule
	r.Pattern = printable.UTF8(r.Pattern)
	return json.Marshal(plain(r))
}

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes.
func (c Choice) MarshalJSON() ([]byte, error) {
	type plain Choice
	c.Token, c.Name = printable.UTF8(c.Token), printable.UTF8(c.Name)
	return json.Marshal(plain(c))
}

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes, and a list that
// is empty as [].
func (t Trace) MarshalJSON() ([]byte, error) {
	type plain Trace
	t.URL = printable.UTF8(t.URL)
	if t.Matches == nil {
		t.Matches = []Rule{}
	}
	if t.Notes == nil {
		t.Notes = []Note{}
	}
	return json.Marshal(plain(t))
}

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes.
func (a Agent) MarshalJSON() ([]byte, error) {
	type plain Agent
	escaped := plain{Line: a.Line, Value: printable.UTF8(a.Value)}
	for _, name := range a.Names {
		escaped.Names = append(escaped.Names, printable.UTF8(name))
	}
	return json.Marshal(escaped)
}

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes.
func (r Record) MarshalJSON() ([]byte, error) {
	type plain Record
	r.Key, r.Value = printable.UTF8(r.Key), printable.UTF8(r.Value)
	return json.Marshal(plain(r))
}

// MarshalJSON writes bytes that aren't UTF-8 as percent-escapes.
func (s Signal) MarshalJSON() ([]byte, error) {
	type plain Signal
	s.Path, s.Key, s.Value = printable.UTF8(s.Path), printable.UTF8(s.Key), printable.UTF8(s.Value)
	return json.Marshal(plain(s))
}
