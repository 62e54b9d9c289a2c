package corpus

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf16"
)

// Fill returns head and then as many of line(0), line(1), ... as fit in size bytes.
func Fill(size int, head string, line func(i int) string) []byte {
	body := []byte(head)
	for i := 0; ; i++ {
		next := line(i)
		if len(body)+len(next)+1 > size {
			return body
		}
		body = append(append(body, next...), '\n')
	}
}

// Rules returns a * group of size bytes that disallows pattern(0), pattern(1), ...
func Rules(size int, pattern func(i int) string) []byte {
	return Fill(size, "User-agent: *\n", func(i int) string { return "Disallow: " + pattern(i) })
}

// Word returns a different word of lower-case letters for each i.
func Word(i int) string {
	word := string(rune('a' + i%26))
	if i >= 26 {
		word += Word(i/26 - 1)
	}
	return word
}

// Pick returns n to m random parts, joined.
func Pick(r *rand.Rand, n, m int, parts ...string) string {
	var b strings.Builder
	for range n + r.IntN(m-n+1) {
		b.WriteString(parts[r.IntN(len(parts))])
	}
	return b.String()
}

// Strings returns every string of up to n bytes from alphabet.
func Strings(alphabet string, n int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < n; i++ {
		for _, c := range alphabet {
			all = append(all, all[i]+string(c))
		}
	}
	return all
}

// UTF16 encodes text, after a byte-order mark.
func UTF16(text string, order binary.AppendByteOrder) []byte {
	var body []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		body = order.AppendUint16(body, unit)
	}
	return body
}

// Generated returns n sites shaped like real ones: a median of 12 rules with a
// long tail, one in seven with an inner *.
func Generated(seed uint64, n int) []Site {
	r := rand.New(rand.NewPCG(seed, 0))
	word := func() string {
		return Pick(r, 2, 4, "ad", "min", "ca", "rt", "se", "arch", "us", "er", "pri", "nt", "blog", "-")
	}
	sites := make([]Site, n)
	for i := range sites {
		var body strings.Builder
		body.WriteString("# Generated\nUser-agent: OtherBot\nDisallow: /\n\nUser-agent: *\n")
		dirs := []string{"/"}
		for range min(int(6/(1-r.Float64())), 5000) {
			dir := dirs[r.IntN(min(len(dirs), 8))] + word() + "/"
			dirs = append(dirs, dir)
			if r.IntN(7) == 0 {
				dir = Pick(r, 1, 1, "/*?"+word()+"=", "/*/"+word()+"/", dir+"*.pdf$")
			}
			fmt.Fprintf(&body, "%s: %s\n", Pick(r, 1, 1, "Allow", "Disallow", "Disallow", "Disallow", "Disallow"), dir)
		}
		host := "https://www." + word() + ".example"
		fmt.Fprintf(&body, "\nSitemap: %s/sitemap.xml\n", host)
		sites[i] = Site{Name: host, Body: []byte(body.String())}
		for range 80 {
			dir := Pick(r, 1, 1, dirs[r.IntN(len(dirs))], "/"+word()+"/", "/"+word()+"/"+word()+"/")
			sites[i].Links = append(sites[i].Links, host+dir+word()+word()+Pick(r, 1, 1, "", "/", ".html", "?"+word()+"=1"))
		}
	}
	return sites
}
