package match

// A byteSet says roughly which bytes a text holds. A wildcard rule can match only
// if the target's set covers that of its pieces, which one AND tells.
type byteSet uint32

// byteBits spends its bits on the bytes that tell URLs apart. The commonest ones,
// which nearly every URL holds, get none.
var byteBits = func() *[256]byteSet {
	table := new([256]byteSet)
	for c := range table {
		table[c] = 1 // for all that aren't named below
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

// bytesOf takes eight bytes between branches. The last eight may overlap the rest.
func bytesOf(s string) (set byteSet) {
	b := byteBits
	if len(s) < 8 {
		for i := range len(s) {
			set |= b[s[i]]
		}
		return set
	}
	last := s[len(s)-8:]
	for ; len(s) > 8; s = s[8:] {
		set = set | b[s[0]] | b[s[1]] | b[s[2]] | b[s[3]] | b[s[4]] | b[s[5]] | b[s[6]] | b[s[7]]
	}
	s = last
	return set | b[s[0]] | b[s[1]] | b[s[2]] | b[s[3]] | b[s[4]] | b[s[5]] | b[s[6]] | b[s[7]]
}
