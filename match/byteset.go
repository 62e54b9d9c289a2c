package match

// A byteSet says roughly which bytes a text holds. A wildcard rule can match only
// if the target's set covers that of its pieces, which one AND tells.
type byteSet uint32

// byteBits spends its bits on the bytes that tell URLs apart. The commonest ones,
// which nearly every URL holds, get none.
var byteBits = func() (table [256]byteSet) {
	for c := range table {
		table[c] = 1 // everything not named below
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

func bytesOf(s string) (set byteSet) {
	b := &byteBits
	for ; len(s) >= 4; s = s[4:] {
		set |= b[s[0]] | b[s[1]] | b[s[2]] | b[s[3]]
	}
	for i := range len(s) {
		set |= b[s[i]]
	}
	return set
}
