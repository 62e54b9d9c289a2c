// Package httpstatus sorts the HTTP statuses of a request for robots.txt, by section
// 2.3.1 of RFC 9309. Any that is neither of these leaves the file unknown.
package httpstatus

// HasFile reports whether the body is the file.
func HasFile(code int) bool { return code/100 == 2 }

// NoFile reports whether the site has none. A 429 only asks for less traffic.
func NoFile(code int) bool { return code/100 == 4 && code != 429 }
