package ascii

// Classes gives each byte a set of bits.
type Classes [256]uint32

// Union returns the bits of all the bytes in s. It is the inner loop of a decision,
// and so takes eight bytes between branches, at two instructions each.
func (c *Classes) Union(s string) (bits uint32) {
	if len(s) < 8 {
		for i := range len(s) {
			bits |= c[s[i]]
		}
		return bits
	}
	last := s[len(s)-8:]
	for ; len(s) > 8; s = s[8:] {
		bits = bits | c[s[0]] | c[s[1]] | c[s[2]] | c[s[3]] | c[s[4]] | c[s[5]] | c[s[6]] | c[s[7]]
	}
	s = last
	return bits | c[s[0]] | c[s[1]] | c[s[2]] | c[s[3]] | c[s[4]] | c[s[5]] | c[s[6]] | c[s[7]]
}

// PlainInURL are the bytes that no folding changes and that end no part of a path.
const PlainInURL = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/!&'()+,;="

// NewClasses gives the bytes of each key its bits, and every other byte others.
func NewClasses(others uint32, members map[string]uint32) *Classes {
	var c Classes
	for i := range c {
		c[i] = others
	}
	for bytes, bits := range members {
		for i := range len(bytes) {
			c[bytes[i]] = bits
		}
	}
	return &c
}
