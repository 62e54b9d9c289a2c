package match

import "github.com/robotstxt/robotstxt/internal/ascii"

// A byteSet says roughly which bytes a text holds. A wildcard rule can match only
// if the target's set covers that of its pieces, which one AND tells.
type byteSet uint32

// otherBytes is for those that have no bit of their own. Any target is taken to
// hold some, which also tells a target's set from one that isn't worked out yet.
const otherBytes = 1

// byteBits spends its bits on the bytes that tell URLs apart. The commonest ones,
// which nearly every URL holds, get none.
var byteBits = func() *ascii.Classes {
	members := map[string]uint32{"/aeiost*$": 0}
	for i, class := range []string{
		"?", "=", "&", ".", "%", "-", "_", ",;:+@!~", "0123456789", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ",
		"b", "c", "d", "f", "g", "h", "j", "k", "l", "m", "n", "p", "q", "r", "u", "v", "w", "x", "y", "z",
	} {
		members[class] = 2 << i
	}
	return ascii.NewClasses(otherBytes, members)
}()

func bytesOf(s string) byteSet { return byteSet(byteBits.Union(s)) }
