package fetch

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// reserved are the ranges that netip counts as global, but that lead nowhere public.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),      // this network
	netip.MustParsePrefix("100.64.0.0/10"),  // carriers' and clouds' own networks
	netip.MustParsePrefix("192.0.0.0/24"),   // protocol assignments
	netip.MustParsePrefix("198.18.0.0/15"),  // benchmarking
	netip.MustParsePrefix("240.0.0.0/4"),    // reserved
	netip.MustParsePrefix("::/96"),          // IPv4-compatible
	netip.MustParsePrefix("64:ff9b:1::/48"), // local NAT64
	netip.MustParsePrefix("fec0::/10"),      // site-local
}

var nat64, sixToFour = netip.MustParsePrefix("64:ff9b::/96"), netip.MustParsePrefix("2002::/16")

// isPrivate reports whether addr is loopback, private, link-local or otherwise not
// public. An IPv6 address that wraps an IPv4 one is judged by that.
func isPrivate(addr netip.Addr) bool {
	addr = addr.Unmap().WithZone("")
	switch bytes := addr.As16(); {
	case nat64.Contains(addr):
		addr = netip.AddrFrom4([4]byte(bytes[12:]))
	case sixToFour.Contains(addr):
		addr = netip.AddrFrom4([4]byte(bytes[2:]))
	}
	return !addr.IsGlobalUnicast() || addr.IsPrivate() ||
		slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// IsPrivateHost reports whether a host, as url.URL.Hostname gives it, is localhost
// or an address that Config.AllowPrivate is needed for. It resolves no name, so it
// tells what a user meant, and is no defence.
func IsPrivateHost(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return isPrivate(addr)
	}
	return strings.HasSuffix("."+strings.TrimSuffix(ascii.Lower(host), "."), ".localhost")
}
