package match

import (
	"cmp"
	"strings"
)

// A Rule is a pattern with its verdict. The zero Rule matches nothing.
type Rule struct {
	Pattern string // folded
	ID      int32  // the caller's name for the rule, such as its line; the lower wins a tie
	Allow   bool
}

// Matches reports whether r's pattern matches target.
func (r Rule) Matches(target string) bool {
	f := finder{target: target}
	return f.matches(r.Pattern)
}

// rank is precedence as one number: the greater wins.
func (r *Rule) rank() uint64 {
	rank := uint64(len(r.Pattern))<<33 | uint64(uint32(r.ID)^(1<<31-1))
	if r.Allow {
		rank |= 1 << 32
	}
	return rank
}

func bestFirst(a, b Rule) int { return cmp.Compare(b.rank(), a.rank()) }

// head returns the literal start of pattern, which every target that it matches
// starts with.
func head(pattern string) string {
	if star := strings.IndexByte(pattern, '*'); star >= 0 {
		return pattern[:star]
	}
	return strings.TrimSuffix(pattern, "$")
}

// matches takes each piece between stars at its first place after the piece
// before. A later place would only leave less room, so it never backtracks.
func (f *finder) matches(pattern string) bool {
	target, pos := f.target, 0
	for pos < len(pattern) && pos < len(target) && pattern[pos] == target[pos] && pattern[pos] != '*' {
		pos++
	}
	f.work += pos
	anchored := pattern != "" && pattern[len(pattern)-1] == '$'
	switch {
	case anchored && pos >= len(pattern)-1:
		return len(target) == len(pattern)-1
	case pos == len(pattern):
		return pos > 0
	case pattern[pos] != '*':
		return false
	case anchored:
		pattern = pattern[:len(pattern)-1]
	}

	for rest := pattern[pos+1:]; ; {
		star := strings.IndexByte(rest, '*')
		if star < 0 && anchored {
			return strings.HasSuffix(target[pos:], rest)
		}
		if star < 0 {
			return f.find(rest, pos) >= 0
		}
		if pos = f.find(rest[:star], pos); pos < 0 {
			return false
		}
		pos, rest = pos+star, rest[star+1:]
	}
}
