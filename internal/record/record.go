// Package record reads the values of the records that aren't rules. The parser
// and the linter share it, so a value is invalid to both or to neither.
package record

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// Delay reads a Crawl-delay: seconds, with or without a fraction.
func Delay(value string) (time.Duration, bool) { return duration(value, time.Second) }

// duration reads a decimal number of units. One too large gives the longest duration.
func duration(number string, unit time.Duration) (time.Duration, bool) {
	// ParseFloat also takes inf, NaN and hex.
	if strings.Trim(number, "0123456789.eE+-") != "" || strings.HasPrefix(number, "-") {
		return 0, false
	}
	n, err := strconv.ParseFloat(number, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, false
	}
	if n *= float64(unit); n < math.MaxInt64 {
		return time.Duration(math.Round(n)), true
	}
	return math.MaxInt64, true
}

var units = map[string]time.Duration{"": time.Second, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour}

// Rate reads a Request-rate: n/period, with an optional unit s, m, h or d.
func Rate(value string) (requests int, period time.Duration, ok bool) {
	count, length, _ := strings.Cut(value, "/")
	requests, err := strconv.Atoi(strings.TrimSpace(count))
	number := strings.TrimRightFunc(length, unicode.IsLetter)
	unit, known := units[ascii.Lower(length[len(number):])]
	period, ok = duration(strings.TrimSpace(number), unit)
	if err != nil || !known || requests <= 0 || !ok || period == 0 {
		return 0, 0, false
	}
	return requests, period, true
}

// A Pair is one key=value of a content signal, with the key in lower case.
type Pair struct{ Key, Value string }

// Refuses reports whether the pair says no.
func (p Pair) Refuses() bool { return ascii.Equal(p.Value, "no") || ascii.Equal(p.Value, "n") }

// Signals reads a Content-Signal or Content-Usage: an optional path, then pairs
// separated by commas. It returns the pairs that are sound, and whether all are.
func Signals(value string) (path string, pairs []Pair, sound bool) {
	if strings.HasPrefix(value, "/") || strings.HasPrefix(value, "*") {
		path = strings.Fields(value)[0]
	}
	sound = true
	for item := range strings.SplitSeq(value[len(path):], ",") {
		key, val, _ := strings.Cut(item, "=")
		if key, val = strings.TrimSpace(key), strings.TrimSpace(val); isWord(key) && isWord(val) {
			pairs = append(pairs, Pair{ascii.Lower(key), val})
		} else if strings.TrimSpace(item) != "" {
			sound = false
		}
	}
	return path, pairs, sound && len(pairs) > 0
}

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r == '=' || unicode.IsSpace(r) })
}
