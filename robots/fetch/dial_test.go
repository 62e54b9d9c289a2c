package fetch

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// Only functions are called here. Nothing is dialled.
func TestAddressChecks(t *testing.T) {
	proxy := publicOnly(http.ProxyURL(&url.URL{Scheme: "http", Host: "proxy.example"}))
	for address, refused := range map[string]bool{"10.0.0.1:80": true, "[fe80::1%lo]:443": true, "203.0.113.7:80": false} {
		_, proxyErr := proxy(&http.Request{URL: &url.URL{Scheme: "http", Host: address}})
		for _, err := range []error{refusePrivate("tcp", address, nil), proxyErr} {
			if errors.Is(err, ErrPrivateAddress) != refused {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
}

// These are only classified. Nothing is dialled.
func TestIsPrivateHost(t *testing.T) {
	for want, hosts := range map[bool]string{
		true: `127.0.0.1 127.9.9.9 ::1 0.0.0.0 :: 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 fe80::1%eth0
			fd00::1 fec0::1 224.0.0.1 255.255.255.255 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: localhost App.LocalHost.`,
		false: `203.0.113.7 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::203.0.113.7 example.com notlocalhost localhost.example.com`,
	} {
		for host := range strings.FieldsSeq(hosts) {
			if IsPrivateHost(host) != want {
				t.Errorf("IsPrivateHost(%q) = %v", host, !want)
			}
		}
	}
}
