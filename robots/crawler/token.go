package crawler

import (
	"slices"
	"strings"
	"unicode"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// Token returns the crawler's own name in a User-Agent header: its first product,
// unless that is Mozilla, and then the one that isn't a browser's. A bare token is
// returned as it is. A browser's header gives "", as do "" and "*".
func Token(agent string) string {
	first := productName(agent)
	if !ascii.Equal(first, "Mozilla") && !ascii.HasPrefix(strings.TrimSpace(agent), "Opera/") {
		return first
	}
	best, bestClue := "", noClue
	afterCompatible, comments, depth := false, 0, 0
	for rest := agent + ";"; rest != ""; {
		end := strings.IndexAny(rest, "();,[]")
		item := strings.TrimSpace(rest[:end])
		place := place{comment: depth > 0, platform: depth > 0 && comments == 1, afterCompatible: afterCompatible}
		if name, clue := nameIn(item, place); clue > bestClue {
			best, bestClue = name, clue
		}
		afterCompatible = ascii.Equal(item, "compatible")
		switch rest[end] {
		case '(', '[':
			if depth++; depth == 1 {
				comments++
			}
		case ')', ']':
			depth = max(depth-1, 0)
		}
		rest = rest[end+1:]
	}
	return best
}

// A clue is how surely a part of a header that poses as a browser's names a crawler.
type clue int

const (
	noClue     clue = iota
	foreign         // a product that no browser is known to send
	crawlerish      // one in the table, or with bot, crawl or spider in its name
	declared        // the one after "compatible;"
)

// A place is where an item stands in a header. The first comment is the
// platform's, and holds the names of any number of devices.
type place struct{ comment, platform, afterCompatible bool }

// nameIn returns the likeliest name in one item, the text between two separators.
func nameIn(item string, at place) (string, clue) {
	name := productName(item)
	switch {
	case at.afterCompatible && isForeign(name):
		return name, declared
	case find(name) != nil:
		return name, crawlerish
	case at.comment:
		version, versioned := strings.CutPrefix(item, name+"/")
		versioned = versioned && firstWord(name) == name && strings.IndexAny(version, "0123456789v") == 0
		switch {
		case !isForeign(name) || at.platform && !versioned && strings.ContainsAny(name, " _"):
		case soundsLikeCrawler(name) && !ascii.HasPrefix(name, "like "):
			return name, crawlerish
		case versioned:
			return name, foreign
		}
		return "", noClue
	}

	best, bestClue := "", noClue
	for word := range strings.FieldsSeq(item) {
		switch name := productName(word); {
		case !isForeign(name):
		case find(name) != nil || soundsLikeCrawler(name):
			return name, crawlerish
		case bestClue == noClue:
			best, bestClue = name, foreign
		}
	}
	return best, bestClue
}

// productName returns the name at the start of s, less its version, its comment
// and any contact address.
func productName(s string) string {
	for i := range len(s) {
		if c := s[i]; c == '/' || c == '(' || c == ';' || c == ',' || c == '*' {
			if strings.HasPrefix(s[i:], "//") && strings.HasSuffix(s[:i], ":") {
				return strings.TrimSpace(strings.TrimRight(s[:max(strings.LastIndexByte(s[:i], ' '), 0)], " -"))
			}
			return strings.TrimSpace(s[:i])
		}
	}
	return strings.TrimSpace(s)
}

func firstWord(s string) string {
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		return s[:end]
	}
	return s
}

func soundsLikeCrawler(name string) bool {
	name = ascii.Lower(name)
	return strings.Contains(name, "bot") || strings.Contains(name, "crawl") || strings.Contains(name, "spider")
}

// isForeign reports whether name could be a product, and is not a browser's.
func isForeign(name string) bool {
	word := ascii.Lower(firstWord(name))
	return word != "" && (unicode.IsLetter(rune(word[0])) || soundsLikeCrawler(word)) &&
		word[0] != '+' && !strings.ContainsAny(word, "@:=") && !strings.HasPrefix(word, "www.") &&
		!strings.HasSuffix(word, "browser") && !slices.Contains(browserWords, word)
}

// browserWords are the products and words in the headers of browsers and of apps
// that embed one.
var browserWords = strings.Fields(`
	mozilla compatible like khtml gecko applewebkit webkit trident presto goanna version mobile build
	chrome chromium headlesschrome crios safari firefox fxios focus klar msie iemobile edge edg edga edgios
	opera opr opt opx opios mms vivaldi brave whale yowser sa silk electron gsa ddg duckduckgo
	seamonkey palemoon waterfox librewolf konqueror epiphany falkon qtwebengine midori maxthon
	ubuntu debian fedora mint linux windows macintosh android xiaomi hmscore tv smarttv crkey
	fban fbav fb_iab fbbv fbdv fbmd fbsn fbsv fbss fbid fblc fbop fbrv fbcr instagram line
	micromessenger nettype language cubot`)
