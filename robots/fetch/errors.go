package fetch

import (
	"errors"
	"fmt"
	"time"

	"github.com/robotstxt/robotstxt/internal/printable"
	"github.com/robotstxt/robotstxt/robots"
)

var (
	// ErrDisallowed means that the file forbids a request: drop the URL. The error
	// is a [*DisallowedError].
	ErrDisallowed = errors.New("disallowed by robots.txt")
	// ErrUnreachable means that the file can't be had now: try again later. The
	// error is an [*UnreachableError].
	ErrUnreachable = errors.New("robots.txt is unreachable")
	// ErrPrivateAddress means that the client's own transport refused to dial.
	ErrPrivateAddress = errors.New("not a public address; set Config.AllowPrivate to reach it")
)

// A DisallowedError is the guard's answer to a request that the file forbids.
type DisallowedError struct {
	Decision robots.Decision
}

// Error names the deciding rule.
func (e *DisallowedError) Error() string {
	return fmt.Sprintf("%v, %v", ErrDisallowed, e.Decision.Rule)
}

// Unwrap returns [ErrDisallowed].
func (e *DisallowedError) Unwrap() error { return ErrDisallowed }

// An UnreachableError says that a site's file could not be fetched, and that there
// is no earlier copy. It matches [ErrUnreachable], and [ErrPrivateAddress] where
// that is the cause. It matches no context error: those are always the caller's own.
type UnreachableError struct {
	// URL is that of the robots.txt.
	URL string
	// RetryAt is when the client will next fetch it.
	RetryAt time.Time
	Cause   error
}

// Error names the cause and, if waiting can help, the time to try again.
func (e *UnreachableError) Error() string {
	message := e.URL + " is unreachable: " + printable.Text(fmt.Sprint(e.Cause))
	if at, passes := RetryAt(e); passes {
		message += "; try again at " + at.Format(time.RFC3339)
	}
	return message
}

// Is serves errors.Is.
func (e *UnreachableError) Is(target error) bool {
	return target == ErrUnreachable || target == ErrPrivateAddress && errors.Is(e.Cause, target)
}

// A TooSoonError is the guard's answer to a request that the site's Crawl-delay or
// Request-rate would hold back for longer than Config.MaxWait.
type TooSoonError struct {
	// RetryAt is the site's next free turn.
	RetryAt time.Time
}

// Error names the time to try again.
func (e *TooSoonError) Error() string {
	return "robots.txt asks for a longer pause than Config.MaxWait; try again at " + e.RetryAt.Format(time.RFC3339)
}

// RetryAt reports whether err is one that passes with time, an [*UnreachableError]
// or a [*TooSoonError], and when to try again. The refusal of a private address is
// not one.
func RetryAt(err error) (time.Time, bool) {
	if down, ok := errors.AsType[*UnreachableError](err); ok && !errors.Is(down, ErrPrivateAddress) {
		return down.RetryAt, true
	}
	if soon, ok := errors.AsType[*TooSoonError](err); ok {
		return soon.RetryAt, true
	}
	return time.Time{}, false
}
