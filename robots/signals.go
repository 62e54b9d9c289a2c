package robots

import (
	"github.com/robotstxt/robotstxt/internal/record"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
)

// A Signal is one key=value of a Content-Signal or Content-Usage line, such as
// ai-train=no. Both records are drafts, with open-ended keys and values. A signal
// never moves a verdict.
type Signal struct {
	Line int `json:"line"`
	// Kind is "content-signal" or "content-usage".
	Kind string `json:"kind"`
	// Path limits the line to the URLs that it matches. It is "" for all.
	Path string `json:"path,omitempty"`
	// Key is in lower case, and Value as written.
	Key   string `json:"key"`
	Value string `json:"value"`
	// Refused says that Value is "no" or "n".
	Refused bool `json:"refused"`
}

// Signals returns the content signals for url, one for each kind and key. Of each
// kind, the lines with the longest matching path apply. Where they disagree on a
// key, the refusal does.
func (g *Group) Signals(url string) ([]Signal, error) {
	target, err := g.profile.foldTarget(url)
	if err != nil {
		return nil, err
	}
	return append(g.signals(scan.ContentSignal, target), g.signals(scan.ContentUsage, target)...), nil
}

func (g *Group) signals(kind scan.Kind, target string) []Signal {
	var lines []entry
	var paths []match.Rule
	for e := range g.entries {
		if e.kind != kind {
			continue
		}
		if path, pairs, _ := record.Signals(g.file.value(e)); pairs != nil {
			paths = append(paths, match.Rule{Pattern: g.profile.foldPattern(path), ID: int32(len(lines))})
			lines = append(lines, e)
		}
	}
	applying := match.Compile(paths).All(target)
	for _, p := range paths {
		if p.Pattern == "" { // applies everywhere, and is the shortest
			applying = append(applying, p)
		}
	}

	var signals []Signal
	place := map[string]int{}
	for _, p := range applying {
		if len(p.Pattern) < len(applying[0].Pattern) {
			break
		}
		r := g.file.record(lines[p.ID])
		path, pairs, _ := record.Signals(r.Value)
		for _, pair := range pairs {
			s := Signal{Line: r.Line, Kind: r.Kind, Path: path, Key: pair.Key, Value: pair.Value, Refused: pair.Refuses()}
			if i, seen := place[s.Key]; !seen {
				place[s.Key], signals = len(signals), append(signals, s)
			} else if s.Refused && !signals[i].Refused {
				signals[i] = s
			}
		}
	}
	return signals
}
