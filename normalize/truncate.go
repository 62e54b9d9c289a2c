package normalize

import "bytes"

// MaxBytes is how much of a robots.txt counts: the 500 KiB that RFC 9309 requires
// of every parser, and at which Google stops.
const MaxBytes = 512_000

// Truncate returns the part of body that counts, and whether there was more. A
// line whose text runs past MaxBytes is dropped whole, so that half of
// "Disallow: /private" never becomes "Disallow: /". kept shares body's memory.
func Truncate(body []byte) (kept []byte, truncated bool) {
	if len(body) <= MaxBytes {
		return body, false
	}
	end := min(bytes.LastIndexAny(body[:MaxBytes+1], "\r\n")+1, MaxBytes)
	return body[:end:end], true
}
