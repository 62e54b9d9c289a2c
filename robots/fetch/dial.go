package fetch

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"time"
)

// newTransport returns a transport with the settings of http.DefaultTransport, which
// can't be cloned, since programs replace it.
func newTransport(allowPrivate bool) http.RoundTripper {
	dialer := &net.Dialer{Timeout: 30 * time.Second}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext, ForceAttemptHTTP2: true,
		MaxIdleConns: 100, IdleConnTimeout: 90 * time.Second, TLSHandshakeTimeout: 10 * time.Second,
		ExpectContinueTimeout: time.Second, MaxResponseHeaderBytes: 1 << 20,
	}
	if !allowPrivate {
		dialer.Control, transport.Proxy = refusePrivate, publicOnly(http.ProxyFromEnvironment)
	}
	return transport
}

// refusePrivate sees each address after the name is resolved and before it is
// dialled, so no DNS answer or redirect gets around it.
func refusePrivate(_, address string, _ syscall.RawConn) error {
	if addr, err := netip.ParseAddrPort(address); err != nil || isPrivate(addr.Addr()) {
		return ErrPrivateAddress
	}
	return nil
}

type proxyFunc = func(*http.Request) (*url.URL, error)

// publicOnly refuses to ask a proxy for a host that is plainly private. The proxy
// does the dialling, and so no other host can be checked.
func publicOnly(proxy proxyFunc) proxyFunc {
	return func(req *http.Request) (*url.URL, error) {
		via, err := proxy(req)
		if via != nil && IsPrivateHost(req.URL.Hostname()) {
			return nil, fmt.Errorf("%s: %w", req.URL.Hostname(), ErrPrivateAddress)
		}
		return via, err
	}
}
