package fetch

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A pacer spaces the requests to each origin. It stands apart from the cache, since
// evicting a file must not let a request go early.
type pacer struct {
	mu      sync.Mutex
	origins map[string]*queue
	sweepAt int // the number of origins at which idle ones are dropped
}

// A queue is one origin's turns.
type queue struct {
	sent    time.Time
	gap     time.Duration
	waiting []time.Time // the turns that are promised, in order
}

// last returns the latest turn, taken or promised.
func (q *queue) last() time.Time {
	if n := len(q.waiting); n > 0 && q.waiting[n-1].After(q.sent) {
		return q.waiting[n-1]
	}
	return q.sent
}

// wait returns nil when a request may go, at least gap after the one before.
func (p *pacer) wait(ctx context.Context, origin string, gap, maxWait time.Duration) error {
	if gap <= 0 {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	q := p.origins[origin]
	if q == nil {
		p.add(origin, &queue{sent: time.Now(), gap: gap})
		return nil
	}
	q.gap = gap
	turn := q.last().Add(gap)
	if time.Until(turn) > max(maxWait, 0) {
		return &TooSoonError{RetryAt: turn}
	}

	q.waiting = append(q.waiting, turn)
	defer func() {
		i := slices.Index(q.waiting, turn)
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}()
	// The request before may have woken late, so the gap is checked again on waking.
	for pause := time.Until(turn); pause > 0; pause = time.Until(q.sent.Add(gap)) {
		p.mu.Unlock()
		err := sleep(ctx, pause)
		p.mu.Lock()
		if err != nil {
			return err
		}
	}
	q.sent = time.Now()
	return nil
}

// add also drops the origins whose pause is over, at a constant cost for each added.
func (p *pacer) add(origin string, q *queue) {
	if len(p.origins) >= p.sweepAt {
		busy := map[string]*queue{} // a new map, since a map never shrinks
		for origin, q := range p.origins {
			if len(q.waiting) > 0 || time.Since(q.sent) < q.gap {
				busy[origin] = q
			}
		}
		p.origins, p.sweepAt = busy, 2*len(busy)+64
	}
	p.origins[origin] = q
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
