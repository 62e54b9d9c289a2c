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
var byteBits = func() (table ascii.Classes) {
	for c := range table {
		table[c] = otherBytes
	}
	for i, class := range []string{
		"?", "=", "&", ".", "%", "-", "_", ",;:+@!~", "0123456789", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ",
		"b", "c", "d", "f", "g", "h", "j", "k", "l", "m", "n", "p", "q", "r", "u", "v", "w", "x", "y", "z",
	} {
		for _, c := range class {
			table[c] = 2 << i
		}
	}
	for _, c := range "/aeiost*$" {
		table[c] = 0
	}
	return table
}()

func bytesOf(s string) byteSet { return byteSet(byteBits.Union(s)) }
