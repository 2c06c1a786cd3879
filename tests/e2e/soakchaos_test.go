//go:build e2e && soak

package e2e

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	movesInARound = 16
	// longestOutage counts moves.
	longestOutage = 12
)

// move is an edit or a fault. Its end comes some moves later, and tells whether it met anything. It is nil if the
// move is left out.
type move struct {
	name  string
	begin func(*chaos) (end func() bool)
}

func met() bool    { return true }
func missed() bool { return false }

// chaos is one run. What it draws depends on the seed alone, never on what it finds.
type chaos struct {
	*testing.T
	random *rand.Rand
	began  time.Time
	length time.Duration
	deck   []move
	// edits numbers them all, so that no two write the same value.
	edits    int
	routers  routerEdits
	ovn      ovnEdits
	managers map[string]*life
	// made and felt count each move, and those that met something.
	made, felt map[string]int
	settling   []time.Duration
}

func TestSoakChaos(t *testing.T) {
	length, err := time.ParseDuration(cmp.Or(os.Getenv("SWITCHYARD_SOAK_LENGTH"), "1h"))
	must(t, err)
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("SWITCHYARD_SOAK_SEED"), strconv.Itoa(rand.Int())), 10, 64)
	must(t, err)
	t.Logf("SWITCHYARD_SOAK_SEED=%d SWITCHYARD_SOAK_LENGTH=%s", seed, length)

	scenario(t, step{"random edits, kills and partitions", func(t *testing.T) {
		c := &chaos{
			T: t, random: rand.New(rand.NewPCG(seed, 0)), length: length,
			managers: map[string]*life{}, made: map[string]int{}, felt: map[string]int{},
		}
		defer c.borrowRouters()()
		defer c.borrowOVN()()
		underTraffic(t, func() {
			// Each write reads all rows before it, so an hour at the usual pace would take the machine.
			inCluster(t, site.Target, "exec", writerPod, "--", "bash", "-c", "echo 1 >/tmp/pause")
			for c.began = time.Now(); time.Since(c.began) < length && !t.Failed(); {
				c.playRound()
				c.settle()
			}
			requireOnlyMembersListed(t, awaitWell(t))
		})
		c.report()
	}})
}

// playRound lets faults overlap, and ends them all.
func (c *chaos) playRound() {
	ends := map[int][]func(){}
	endAt := func(turn int) {
		due := ends[turn]
		delete(ends, turn)
		for _, end := range due {
			end()
		}
	}
	defer func() {
		for _, turn := range slices.Sorted(maps.Keys(ends)) {
			endAt(turn)
		}
	}()
	for turn := range movesInARound {
		// So that a fault often finds a router in mid-apply.
		c.editRouters()
		c.pause()
		next, last := c.draw(), turn+c.random.IntN(longestOutage)
		if end := next.begin(c); end != nil {
			c.logf("%s", next.name)
			ends[last] = append(ends[last], func() {
				if c.made[next.name]++; end() {
					c.felt[next.name]++
				}
			})
		}
		c.pause()
		endAt(turn)
		c.sampleManagers()
	}
}

// draw deals from a shuffled deck, so that a short run has every move too.
func (c *chaos) draw() (next move) {
	if len(c.deck) == 0 {
		c.deck = slices.Concat(ovnMoves, faultMoves, managerMoves, managerMoves)
		c.random.Shuffle(len(c.deck), func(i, j int) { c.deck[i], c.deck[j] = c.deck[j], c.deck[i] })
	}
	next, c.deck = c.deck[0], c.deck[1:]
	return next
}

func pick[T any](c *chaos, choices ...T) T { return choices[c.random.IntN(len(choices))] }

func (c *chaos) pause() { time.Sleep(time.Duration(c.random.Int64N(int64(3 * time.Second)))) }

func (c *chaos) nextEdit() int {
	c.edits++
	return c.edits
}

func (c *chaos) logf(format string, args ...any) {
	c.Helper()
	c.Logf("%s "+format, append([]any{time.Now().Format(time.TimeOnly)}, args...)...)
}

// settle follows each round, since a later edit would hide one that was lost. It asks for no pass.
func (c *chaos) settle() {
	mended := time.Now()
	c.awaitRouters()
	c.logf("the routers have settled")
	c.awaitOVN()
	c.settling = append(c.settling, time.Since(mended).Round(time.Second))
	c.logf("round %d has settled in %s", len(c.settling), c.settling[len(c.settling)-1])
	c.followManagers()
}

func (c *chaos) report() {
	for _, name := range slices.Sorted(maps.Keys(c.made)) {
		c.Logf("%3d of %3d took effect: %s", c.felt[name], c.made[name], name)
		if c.made[name] >= 5 && c.felt[name] == 0 {
			c.Errorf("%q never took effect", name)
		}
	}
	c.Logf("%d rounds and %d edits; a round settled in %s at the median, and %s at most; failed chassis Jobs were retried %d times",
		len(c.settling), c.edits, median(c.settling), slices.Max(c.settling), c.ovn.retries)
	for _, router := range site.Routers() {
		c.Logf("%s made %d commits", router.Name, c.checkCommitLog(router))
	}
	c.judgeManagers()
}

// keepSpec returns what puts a resource's spec back. Applying the examples would leave the fields that they lack.
func keepSpec(t *testing.T, obj client.Object) (restore func()) {
	t.Helper()
	must(t, fleet.Management.Get(t.Context(), client.ObjectKeyFromObject(obj), obj))
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	must(t, err)
	patch, err := json.Marshal([]any{map[string]any{"op": "replace", "path": "/spec", "value": fields["spec"]}})
	must(t, err)
	return func() {
		await(t, obj.GetName()+" to get its spec back", func(ctx context.Context) error {
			return fleet.Management.Patch(ctx, obj, client.RawPatch("application/json-patch+json", patch))
		})
	}
}
