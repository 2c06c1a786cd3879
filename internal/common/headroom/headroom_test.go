package headroom

import "testing"

func TestHeadroomLastsTenSecondsWithinItsBounds(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct {
		allocated, live uint64
		want            int
	}{{0, 30 * mib, 15}, {mib, 20 * mib, 50}, {mib, 200 * mib, 15}, {100 * mib, 30 * mib, 100}, {mib, 0, 100}} {
		if got := percent(c.allocated, c.live); got != c.want {
			t.Errorf("%d bytes a second on %d give %d%%, want %d%%", c.allocated, c.live, got, c.want)
		}
	}
}
