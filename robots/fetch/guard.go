package fetch

import (
	"net/http"
	"strings"

	"github.com/robotstxt/robotstxt/internal/weburl"
	"github.com/robotstxt/robotstxt/robots"
)

// Transport returns a guard: a RoundTripper that passes to next only the requests
// that robots.txt allows, spaced as it asks. Under an http.Client that covers each
// hop of a redirect. A nil next is the client's own transport, which dials only
// public addresses unless Config.AllowPrivate is set.
//
// Unless Config.HTTPClient has a transport, robots.txt is fetched through next too,
// so that a proxy covers it. All guards of a client share its cache and its pace.
func (c *Client) Transport(next http.RoundTripper) http.RoundTripper { return &guard{c, next} }

type guard struct {
	client *Client
	next   http.RoundTripper // or nil
}

func (g *guard) onward() http.RoundTripper {
	if g.next == nil {
		return g.client.own
	}
	return g.next
}

func (g *guard) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Context().Value(ownRequest{}) != nil {
		return g.onward().RoundTrip(req)
	}
	if err := g.admit(req); err != nil {
		if req.Body != nil {
			_ = req.Body.Close() // a RoundTripper must, even when it fails
		}
		return nil, err
	}
	if _, set := req.Header["User-Agent"]; !set {
		req = req.Clone(req.Context())
		if req.Header == nil {
			req.Header = http.Header{}
		}
		req.Header.Set("User-Agent", g.client.config.UserAgent)
	}
	return g.onward().RoundTrip(req)
}

// CloseIdleConnections serves http.Client's method of that name.
func (g *guard) CloseIdleConnections() {
	(&http.Client{Transport: g.onward()}).CloseIdleConnections()
}

// admit returns nil once req may be sent.
func (g *guard) admit(req *http.Request) error {
	if req.URL == nil {
		return weburl.Invalid("", "the request has no URL")
	}
	site := req.URL.Scheme + "://" + strings.ReplaceAll(req.URL.Host, "%", "%25")
	e, err := g.client.lookup(req.Context(), site, g.next)
	if err != nil {
		return err
	}

	// net/http respells some paths, and a rule may be written for either spelling.
	spellings := []string{req.URL.RequestURI()}
	if req.URL.Opaque == "" {
		spellings = append(spellings, weburl.Spelling(req.URL))
		if !strings.HasPrefix(spellings[0], "/") { // as URL.JoinPath can leave it
			spellings[0] = "/" + spellings[0]
		}
	}
	for _, spelling := range spellings {
		switch d, err := e.group.Decide(spelling); {
		case err != nil:
			return err
		case d.Reason == robots.ReasonUnreachable:
			return e.unreachable()
		case !d.Allowed:
			return &DisallowedError{d}
		}
	}
	return g.client.pacer.wait(req.Context(), e.URL, e.gap, g.client.config.MaxWait)
}
