package fetch

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
)

// maxRedirects is the number that RFC 9309 asks for.
const maxRedirects = 5

// A failure is an attempt that left the file unknown.
type failure struct {
	status     int
	cause      error
	retryAfter time.Duration
}

// ownRequest marks the context of a request for robots.txt, which every guard lets by.
type ownRequest struct{}

// httpClient picks the transport now and not in NewClient, since a guard is often
// installed on Config.HTTPClient after that.
func (c *Client) httpClient(next http.RoundTripper) *http.Client {
	// Redirects are followed by hand, so that validators go only to the URL that gave them.
	client := &http.Client{Transport: next, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	if lent := c.config.HTTPClient; lent != nil {
		if client.Timeout = lent.Timeout; lent.Transport != nil {
			client.Transport = lent.Transport
		}
	}
	if client.Transport == nil {
		client.Transport = c.own
	}
	return client
}

// download fetches an origin's file. held, which may be nil, is the copy to revalidate.
func (c *Client) download(origin string, held *snapshot, next http.RoundTripper) (*snapshot, *failure) {
	ctx, cancel := context.WithTimeout(context.WithValue(context.Background(), ownRequest{}, true), c.config.Timeout)
	defer cancel()
	client, address := c.httpClient(next), origin+robotsPath
	for redirects := 0; ; redirects++ {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, &failure{cause: err}
		}
		req.Header.Set("User-Agent", c.config.UserAgent)
		revalidating := held.isFile() && held.FinalURL == address && held.addValidators(req.Header)
		resp, err := client.Do(req)
		if err != nil {
			return nil, &failure{cause: err}
		}

		answer := &snapshot{Origin: origin, FinalURL: address, Status: resp.StatusCode, Lifetime: int(maxFresh.Seconds())}
		var cause error
		switch status := resp.StatusCode; {
		case isRedirect(status) && redirects < maxRedirects:
			_ = resp.Body.Close()
			if address, err = location(req, resp); err != nil {
				return nil, &failure{status: status, cause: err}
			}
			continue
		case status == http.StatusNotModified && revalidating:
			*answer = *held
		case answer.isFile():
			answer.body, cause = readBody(resp)
		case !answer.isNoFile():
			cause = statusError(status)
		}
		_ = resp.Body.Close()
		if cause != nil {
			return nil, &failure{status: resp.StatusCode, cause: cause, retryAfter: retryAfter(resp.Header)}
		}
		answer.update(resp.Header)
		return answer, nil
	}
}

func isRedirect(status int) bool {
	return status == http.StatusMovedPermanently || status == http.StatusFound || status == http.StatusSeeOther ||
		status == http.StatusTemporaryRedirect || status == http.StatusPermanentRedirect
}

func location(req *http.Request, resp *http.Response) (string, error) {
	resp.Request = req // a caller's transport may have left it out
	to, err := resp.Location()
	if err != nil {
		return "", fmt.Errorf("status %d: %w", resp.StatusCode, err)
	}
	if to.Scheme != "http" && to.Scheme != "https" {
		return "", fmt.Errorf("a redirect to the scheme %q", to.Scheme)
	}
	to.User, to.Fragment = nil, ""
	return to.String(), nil
}

// readBody reads no more than the cut needs. A body that breaks off is an error.
func readBody(resp *http.Response) (string, error) {
	var body io.Reader = resp.Body
	var err error
	// net/http removes this header when it has decompressed the body itself.
	switch coding := ascii.Lower(resp.Header.Get("Content-Encoding")); coding {
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
	case "br", "deflate", "zstd", "compress": // read as text, it would allow everything
		err = fmt.Errorf("it is compressed with %s, which was not asked for", coding)
	}
	var raw []byte
	if err == nil {
		raw, err = scan.ReadRaw(body)
	}
	if err != nil {
		return "", fmt.Errorf("reading the body: %w", err)
	}
	return string(raw), nil
}
