package ascii

// Marks examines text eight bytes at a time, at two instructions a byte. Each of the
// eight places has a table of its own, so that the sum of their entries can still
// say where a byte stood.
type Marks [8][256]uint32

// NewMarks takes the entry for each byte and place from mark.
func NewMarks(mark func(c byte, place int) uint32) *Marks {
	m := new(Marks)
	for place := range m {
		for c := range m[place] {
			m[place][c] = mark(byte(c), place)
		}
	}
	return m
}

// Of returns the sum of the marks of the first eight bytes of s.
func (m *Marks) Of(s string) uint32 {
	return m[7][s[7]] + m[0][s[0]] + m[1][s[1]] + m[2][s[2]] + m[3][s[3]] + m[4][s[4]] + m[5][s[5]] + m[6][s[6]]
}
