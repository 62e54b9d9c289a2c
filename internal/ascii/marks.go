package ascii

import "strings"

// Marks finds bytes of up to three classes, eight bytes at a time. Each of the eight
// places has a table of its own, so that their bits, ORed together, still say where
// each byte stood: class 0 has bits 0 to 7, class 1 bits 8 to 15, and so on.
type Marks [8][256]uint32

// NewMarks takes each byte's class from classOf. A negative one is not marked.
func NewMarks(classOf func(c byte) int) *Marks {
	m := new(Marks)
	for c := range m[0] {
		for place, class := 0, classOf(byte(c)); class >= 0 && place < len(m); place++ {
			m[place][c] = 1 << (8*class + place)
		}
	}
	return m
}

// Of returns the marks of the first eight bytes of s.
func (m *Marks) Of(s string) uint32 {
	return m[7][s[7]] | m[0][s[0]] | m[1][s[1]] | m[2][s[2]] | m[3][s[3]] | m[4][s[4]] | m[5][s[5]] | m[6][s[6]]
}

// Plain reports whether c is a byte that no folding changes and that ends no part
// of a URL.
func Plain(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || strings.IndexByte("-._~!&'()+,;=", c) >= 0
}
