package weburl

import "net/url"

// Spelling returns the text that u was parsed from, as far as u remembers it.
// URL.String differs: when a path holds one byte that needs escaping, it escapes
// the whole path afresh, so that %2F becomes / and ' becomes %27.
func Spelling(u *url.URL) string {
	if u == nil {
		return ""
	}
	if u.Opaque != "" {
		return u.String()
	}
	path := u.EscapedPath()
	if u.RawPath != "" {
		// A RawPath that no longer spells Path is left over from before an edit.
		if decoded, err := url.PathUnescape(u.RawPath); err == nil && decoded == u.Path {
			path = u.RawPath
		}
	}

	var scheme, user, slash, query, fragment string
	switch {
	case u.Scheme != "":
		scheme = "://"
	case u.Host != "" || u.User != nil:
		scheme = "//"
	}
	if u.User != nil {
		user = u.User.String() + "@"
	}
	if u.Host != "" && path != "" && path[0] != '/' {
		slash = "/"
	}
	if u.ForceQuery || u.RawQuery != "" {
		query = "?"
	}
	if u.Fragment != "" {
		fragment = "#"
	}
	return u.Scheme + scheme + user + u.Host + slash + path + query + u.RawQuery + fragment + u.EscapedFragment()
}
