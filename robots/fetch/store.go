package fetch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// A Store keeps bytes by key, so that processes share fetched files and keep them
// over a restart. Its methods are called concurrently, and must return when ctx is
// done. A store that fails or returns damaged bytes only causes a fresh fetch.
type Store interface {
	// Get returns the value, or nil and no error if there is none.
	Get(ctx context.Context, key string) ([]byte, error)
	// Set keeps the value for about ttl.
	Set(ctx context.Context, key string, value []byte, ttl time.Duration) error
}

const (
	// storeTimeout keeps a store that is down from holding a fetch up for long.
	storeTimeout = 2 * time.Second
	// storeTTL outlasts freshness, since an old copy still serves in an outage. It is
	// the period that RFC 9309 calls reasonably long.
	storeTTL = 30 * 24 * time.Hour
	// maxSkew is how far ahead another machine's clock may be.
	maxSkew = time.Minute
)

// storeKey has the token, since a site may show each crawler something else. One
// crawler's 403 must not open the site to another.
func (c *Client) storeKey(origin string) string {
	return "robotstxt:" + ascii.Lower(c.config.Token) + ":" + origin
}

func (c *Client) load(origin string) (*snapshot, error) {
	if c.config.Store == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	data, err := c.config.Store.Get(ctx, c.storeKey(origin))
	if err != nil || len(data) == 0 {
		return nil, err
	}
	s, err := decode(data)
	switch {
	case err != nil:
		return nil, err
	case s.Origin != origin || !s.isFile() && !s.isNoFile() || time.Until(s.FetchedAt) > maxSkew:
		return nil, errors.New("the stored entry is for another origin, a failure or the future")
	case time.Until(s.FetchedAt) > 0:
		s.FetchedAt = time.Now()
	}
	return s, nil
}

func (c *Client) save(s *snapshot) error {
	if c.config.Store == nil {
		return nil
	}
	data, err := encode(s)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	return c.config.Store.Set(ctx, c.storeKey(s.Origin), data, storeTTL)
}

// The stored format, which docs/fetch.md describes, is a line with the version and
// a checksum of the rest, a line of JSON, and the body.

func firstLine(rest []byte) []byte {
	return fmt.Appendf(nil, "robotstxt-entry 1 %08x\n", crc32.ChecksumIEEE(rest))
}

func encode(s *snapshot) ([]byte, error) {
	facts := *s
	facts.FetchedAt = s.FetchedAt.UTC()
	rest, err := json.Marshal(facts)
	rest = append(append(rest, '\n'), s.body...)
	return append(firstLine(rest), rest...), err
}

func decode(data []byte) (*snapshot, error) {
	_, rest, _ := bytes.Cut(data, []byte("\n"))
	if !bytes.HasPrefix(data, firstLine(rest)) {
		return nil, errors.New("the stored entry is damaged, or of an unknown version")
	}
	facts, body, _ := bytes.Cut(rest, []byte("\n"))
	s := &snapshot{body: string(body)}
	if err := json.Unmarshal(facts, s); err != nil {
		return nil, fmt.Errorf("the stored entry: %w", err)
	}
	return s, nil
}
