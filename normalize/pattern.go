package normalize

import "strings"

// Pattern folds the value of an Allow or Disallow line. A * and a final $ keep
// their meaning; any other $ becomes %24.
func Pattern(pattern string) string {
	body, anchored := strings.CutSuffix(pattern, "$")
	folded := patternFolding.fold(body)
	switch {
	case !anchored:
		return folded
	case folded == body:
		return pattern
	}
	return folded + "$"
}

// GooglePattern folds a pattern as Google's open-source parser does: it escapes
// bytes above 0x7F, writes hex in upper case, and changes nothing else.
func GooglePattern(pattern string) string { return googleFolding.fold(pattern) }
