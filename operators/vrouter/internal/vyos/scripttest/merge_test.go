package scripttest

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func (r *router) merge(owner, peer vyos.Owner, paths []string, states ...vyos.State) vyos.Result {
	r.Helper()
	attempt := vyos.Attempt{Merge: true, Owner: owner, Peers: []vyos.Owner{peer}}
	if len(paths) > 0 {
		attempt.Change = r.change("", "set "+strings.Join(paths, "\nset "))
	}
	return r.run(attempt, states...)
}

func TestEntryGoesWholeOnlyIfItIsOurs(t *testing.T) {
	const ntp = "service ntp server "
	r := bootedRouter(t)
	r.byHand("set " + ntp + "theirs.example")
	r.merge("a", "b", []string{ntp + "ours.example prefer", ntp + "shared.example prefer", ntp + "theirs.example prefer", "service ssh port 22"}, vyos.Applied)
	r.byHand("set " + ntp + "shared.example pool")
	r.wantDiff(r.merge("a", "b", nil, vyos.Applied).Diff,
		"- "+ntp+"ours.example prefer", "- "+ntp+"shared.example prefer", "- "+ntp+"theirs.example prefer", "- service ssh port 22")
	r.wantIn(r.running(), "shared.example pool\n", "theirs.example\n")
	r.wantNotIn(r.running(), "ours.example", "ssh")
}

func TestMergeOwnsCommentsHashesAndOrder(t *testing.T) {
	r := bootedRouter(t)
	before := r.running()
	apply := func(commands ...string) {
		r.run(vyos.Attempt{Merge: true, Owner: "a", Change: r.change("", commands...)}, vyos.Applied)
	}
	const one, two = "set system name-server 192.0.2.1", "set system name-server 192.0.2.2"
	apply(one, two, password+"hush", "comment system host-name ours")
	r.wantIn(r.running(), one+"\n"+two, "user admin", "host-name ours")
	apply(two, one)
	r.wantIn(r.running(), two+"\n"+one)
	r.merge("a", "b", nil, vyos.Applied)
	if now := r.running(); now != before {
		t.Errorf("the router ran:\n%s\nand runs:\n%s", before, now)
	}
}

func TestOnlyLeavesWithOneValueCanClash(t *testing.T) {
	r := bootedRouter(t)
	paths := []string{"service ntp server", "system host-name", "system name-server", "system no-such", "system *"}
	if single, err := vyos.ParseLeaves(paths, r.call(vyos.LeavesCall(paths), nil)); err != nil || !slices.Equal(single, paths[1:2]) {
		t.Errorf("got %q and %v", single, err)
	}
}

// pool has what configs and people set: entries, flags, lists, single values, and a rule that fails a commit when it is half there.
var pool = []string{
	"service ntp server a.example", "service ntp server a.example prefer", "service ntp server a.example pool", "service ntp server b.example prefer",
	"service ssh", "service ssh port 22", "service ssh port 2222", "service ssh disable-password-authentication",
	"system name-server 192.0.2.1", "system name-server 192.0.2.2", "system domain-name one.example", "system domain-name two.example",
	"interfaces dummy dum0 description one", "interfaces dummy dum0 description two", "interfaces dummy dum0 address 192.0.2.1/32",
	"interfaces ethernet eth0 vif 10 mtu 1400", "interfaces ethernet eth0 vif 10 description one", "interfaces ethernet eth0 description one",
	"protocols static route 10.0.0.0/8 blackhole", "protocols static route 10.0.0.0/8 blackhole distance 5", "protocols static route 10.0.0.0/8 description one",
	"policy prefix-list l description one", "policy prefix-list l rule 1 action permit", "policy prefix-list l rule 1 prefix 10.0.0.0/8",
}

func parent(path string) string { return path[:max(0, strings.LastIndex(path, " "))] }

func under(path, top string) bool { return strings.HasPrefix(path+" ", top+" ") }

// displaces is true for two values of a leaf that takes one.
func displaces(a, b string) bool {
	return a != b && parent(a) == parent(b) && (strings.HasSuffix(parent(a), "description") || strings.HasSuffix(parent(a), "domain-name"))
}

// nodes has every path of the running configuration, and every path above one.
func (r *router) nodes() map[string]bool {
	nodes := map[string]bool{}
	for line := range strings.Lines(r.running()) {
		for path := strings.TrimSpace(strings.TrimPrefix(line, "set ")); path != ""; path = parent(path) {
			nodes[path] = true
		}
	}
	return nodes
}

// sharedRouter knows, apart from the scripts, who has set what.
type sharedRouter struct {
	*router
	random *rand.Rand
	owned  map[vyos.Owner][]string
	// foreign has the nodes that no config has made, or that all have left to others since.
	foreign map[string]bool
}

func (s *sharedRouter) claimed(test func(path string) bool) bool {
	return slices.ContainsFunc(slices.Concat(s.owned["a"], s.owned["b"]), test)
}

func (s *sharedRouter) editByHand() {
	path, verb := pool[s.random.IntN(len(pool))], "set "
	if s.random.IntN(3) == 0 {
		verb = "delete "
	}
	err := s.tryByHand(verb + path)
	s.Log("by hand:", verb+path, err)
	now := s.nodes()
	// Half a rule is refused, as is deleting what is not there.
	if verb == "set " && !now[path] && !under(path, "policy") {
		s.Fatal("the edit has not arrived")
	}
	s.noteForeign(now)
}

// noteForeign adds each node in which no config sets a path. Nobody can tell one that a person has put back from one
// that never left.
func (s *sharedRouter) noteForeign(now map[string]bool) {
	maps.DeleteFunc(s.foreign, func(node string, _ bool) bool { return !now[node] })
	for node := range now {
		if !s.claimed(func(path string) bool { return under(path, node) }) {
			s.foreign[node] = true
		}
	}
}

func (s *sharedRouter) applyConfig(owner, peer vyos.Owner) {
	var wanted []string
	share := s.random.IntN(4)
	for _, path := range pool {
		clashes := slices.ContainsFunc(slices.Concat(wanted, s.owned[peer]), func(other string) bool { return displaces(path, other) })
		if s.random.IntN(10) < share && !clashes {
			wanted = append(wanted, path)
		}
	}
	before, had := s.nodes(), s.owned[owner]
	result := s.merge(owner, peer, wanted, vyos.Applied, vyos.Restored)
	s.Logf("%s wants %q: %+v", owner, wanted, result.Diff)
	now := s.nodes()
	if result.State == vyos.Restored {
		if !maps.Equal(before, now) {
			s.Fatal("a failed commit has changed the router")
		}
		return
	}
	s.owned[owner] = wanted
	for _, path := range wanted {
		if !now[path] {
			s.Fatalf("%s is not set", path)
		}
	}
	for node := range now {
		if !before[node] && !slices.ContainsFunc(wanted, func(path string) bool { return under(path, node) }) {
			s.Fatalf("%s has come unasked", node)
		}
	}
	for node := range before {
		if !now[node] {
			s.checkLoss(node, had, wanted, s.owned[peer])
		}
	}
	for _, path := range had {
		s.checkDropped(path, before, now)
	}
	s.noteForeign(now)
}

func (s *sharedRouter) checkLoss(node string, had, wanted, peers []string) {
	if slices.ContainsFunc(wanted, func(path string) bool { return displaces(path, node) }) {
		return
	}
	ours := slices.ContainsFunc(had, func(path string) bool { return under(path, node) })
	if !ours || slices.Contains(peers, node) || s.foreign[node] && isEntry(node) {
		s.Fatalf("%s is gone, and was not this config's to remove", node)
	}
}

// checkDropped wants a value gone once no config sets it, and with it each entry that held nothing else.
func (s *sharedRouter) checkDropped(path string, before, now map[string]bool) {
	for node := path; node != "" && before[path]; node = parent(node) {
		holdsMore := slices.ContainsFunc(slices.Collect(maps.Keys(now)), func(other string) bool { return other != node && under(other, node) })
		if holdsMore || s.foreign[node] && isEntry(node) || s.claimed(func(path string) bool { return under(path, node) }) {
			return
		}
		if now[node] {
			s.Fatalf("%s is left of the dropped %s", node, path)
		}
	}
}

// isEntry is true for a container or a keyed entry of the pool, such as a route.
func isEntry(node string) bool {
	last := node[strings.LastIndex(node, " ")+1:]
	return slices.Contains(strings.Fields("interfaces protocols policy service system ntp ssh static a.example b.example dum0 eth0 10 blackhole l 1"), last) ||
		strings.HasSuffix(node, "route 10.0.0.0/8")
}

// Each step runs the real scripts, so there are a few long sequences, drawn from RAPID_SEED, and no shrinking.
func TestMergeChangesNoPathThatItDoesNotOwn(t *testing.T) {
	t.Parallel()
	seed := fnv.New64()
	if seed.Write([]byte(os.Getenv("RAPID_SEED"))); os.Getenv("RAPID_SEED") == "0" {
		fmt.Fprint(seed, rand.Uint64())
	}
	for sequence := range uint64(4) {
		t.Run(fmt.Sprint(sequence), func(t *testing.T) {
			s := &sharedRouter{router: bootedRouter(t), random: rand.New(rand.NewPCG(seed.Sum64(), sequence)), owned: map[vyos.Owner][]string{}}
			s.foreign = s.nodes()
			for range 40 {
				switch s.random.IntN(4) {
				case 0:
					s.applyConfig("a", "b")
				case 1:
					s.applyConfig("b", "a")
				default:
					s.editByHand()
				}
			}
		})
	}
}
