package interop_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/fetch"
)

// redisStore is all that a fleet needs in order to share files through Redis.
type redisStore struct{ client *redis.Client }

func (s redisStore) Get(ctx context.Context, key string) ([]byte, error) {
	value, err := s.client.Get(ctx, key).Bytes()
	if errors.Is(err, redis.Nil) {
		return nil, nil
	}
	return value, err
}

func (s redisStore) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	return s.client.Set(ctx, key, value, ttl).Err()
}

// startRedis starts a server on loopback, and returns a client and a way to stop it.
func startRedis(t *testing.T) (client *redis.Client, stop func()) {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil && os.Getenv("CI") == "" {
		t.Skip("redis-server is not installed")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	server := exec.Command("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", t.TempDir())
	if err := errors.Join(listener.Close(), server.Start()); err != nil {
		t.Fatal(err)
	}
	client = redis.NewClient(&redis.Options{Addr: address, ContextTimeoutEnabled: true})
	stop = func() { _, _ = server.Process.Kill(), server.Wait() }
	t.Cleanup(func() { _ = client.Close(); stop() })
	for tries := 0; client.Ping(t.Context()).Err() != nil; tries++ {
		if time.Sleep(50 * time.Millisecond); tries == 100 {
			t.Fatal("redis-server did not come up")
		}
	}
	return client, stop
}

func TestClientsShareAFetchThroughRedis(t *testing.T) {
	var fetches atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		_, _ = io.WriteString(w, "User-agent: *\nDisallow: /private\n")
	}))
	defer site.Close()
	server, stop := startRedis(t)

	newProcess := func(wantFetches int32) {
		t.Helper()
		client, err := fetch.NewClient(fetch.Config{UserAgent: "ExampleBot/1.0", AllowPrivate: true, Store: redisStore{server}})
		if err != nil {
			t.Fatal(err)
		}
		if d, err := client.Decide(t.Context(), site.URL+"/private"); d.Reason != robots.ReasonRule || fetches.Load() != wantFetches {
			t.Fatalf("got %v, %v after %d fetches; want %d", d, err, fetches.Load(), wantFetches)
		}
	}
	newProcess(1)
	newProcess(1)

	key := "robotstxt:examplebot:" + site.URL
	if ttl := server.TTL(t.Context(), key).Val(); ttl < 24*time.Hour {
		t.Errorf("the entry lives for %v", ttl)
	}
	server.Append(t.Context(), key, "Allow: /private\n")
	newProcess(2)
	stop()
	newProcess(3)
}
