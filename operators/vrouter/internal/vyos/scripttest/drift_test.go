package scripttest

import (
	"os"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const password = "set system login user admin authentication plaintext-password "

func (r *router) drift(owner vyos.Owner) vyos.Drift {
	r.Helper()
	drift, err := vyos.ParseDrift(r.call(vyos.DriftCall(owner)))
	r.must(err)
	return drift
}

func TestDrift(t *testing.T) {
	r := bootedRouter(t)
	if drift := r.drift("a"); drift != (vyos.Drift{}) {
		t.Errorf("with no baseline: %+v", drift)
	}
	r.run(vyos.Attempt{Change: r.change(renamed, password+"one"), Owner: "a"}, vyos.Applied)
	r.byHand("set interfaces ethernet eth0 hw-id 02:00:00:00:00:99")
	r.wantDiff(r.drift("a").Diff)

	r.byHand("set system host-name other", "set service ssh", password+"two")
	const hash = " system login user admin authentication encrypted-password '****'"
	r.wantDiff(r.drift("a").Diff, "+ service ssh", "- system host-name renamed", "+ system host-name other", "-"+hash, "+"+hash)
}

func TestUnderMergeOnlyOwnedPathsDrift(t *testing.T) {
	r := bootedRouter(t)
	r.run(vyos.Attempt{Merge: true, Owner: "a", Change: r.change("", "set system host-name ours", "set system name-server 192.0.2.1",
		"set service ntp server a.example", password+"one")}, vyos.Applied)
	r.run(vyos.Attempt{Merge: true, Owner: "b", Peers: []vyos.Owner{"a"}, Change: r.change("", "set service ssh port 22")}, vyos.Applied)
	r.byHand("set system name-server 192.0.2.2", "set service ntp server a.example prefer", "delete system console")
	r.wantDiff(r.drift("a").Diff)

	r.byHand("set system host-name theirs", "delete service ntp server a.example")
	r.wantDiff(r.drift("a").Diff, "- service ntp server a.example", "- system host-name ours", "+ system host-name theirs")
	r.wantDiff(r.drift("b").Diff)

	r.run(vyos.Attempt{Merge: true, Owner: "c", Peers: []vyos.Owner{"a", "b"}, Change: r.change("", "set service ssh")}, vyos.Applied)
	r.wantDiff(r.drift("c").Diff)
	r.byHand("delete service ssh")
	r.wantDiff(r.drift("c").Diff, "- service ssh")
}

func TestReadDuringACommitCountsForNothing(t *testing.T) {
	const hook = "/config/scripts/commit/pre-hooks.d/hold"
	r := bootedRouter(t)
	attempt := vyos.Attempt{Change: r.change(renamed), Owner: "a"}
	r.run(attempt, vyos.Applied)
	r.shell("vyos-double fault partial-reads on")
	r.write(hook, "#!/bin/sh\ntouch \"$VYOS_DOUBLE_ROOT/held\"\nwhile [ -e \"$0\" ]; do sleep 0.1; done\n")
	committed := make(chan error)
	go func() { committed <- r.tryByHand("set service ssh") }()
	r.until(func() bool {
		_, err := os.Stat(r.root + "/held")
		return err == nil
	})
	r.wantNotIn(r.running(), "renamed")
	if drift := r.drift("a"); !drift.Busy {
		t.Errorf("during the commit: %+v", drift)
	}
	r.run(attempt, vyos.Busy)
	r.run(vyos.Attempt{Import: true, DryRun: true}, vyos.Busy)
	r.must(os.Remove(r.root + hook))
	r.must(<-committed)
	r.wantDiff(r.drift("a").Diff, "+ service ssh")
}

// commitWithoutEnd makes it look as if someone else began a commit during the next one, and went on until end is called.
func (r *router) commitWithoutEnd() (end func()) {
	const hook, committer = "/config/scripts/commit/pre-hooks.d/other", "/other/my_commit"
	r.write(committer, "#!/bin/sh\ntouch \"$0.began\"\nwhile [ -e \"$0\" ]; do /bin/sleep 0.1; done\n")
	r.write(hook, `#!/bin/sh
cd "$VYOS_DOUBLE_ROOT" && rm "$0" || exit
"$PWD`+committer+`" <opt/vyatta/config/.lock >/dev/null 2>&1 &
until [ -e .`+committer+`.began ]; do /bin/sleep 0.1; done
`)
	// The scripts wait a minute for such a commit.
	r.standIn("sleep", "")
	return func() {
		r.must(os.RemoveAll(r.root + "/other"))
		r.until(func() bool {
			return r.run(vyos.Attempt{Import: true, DryRun: true}, vyos.Imported, vyos.Busy).State != vyos.Busy
		})
	}
}

func TestChangeThatCannotBeReadBackLeavesNoBaseline(t *testing.T) {
	r := bootedRouter(t)
	r.merge("a", "b", []string{"service ssh port 22"}, vyos.Applied)
	end := r.commitWithoutEnd()
	r.wantDiff(r.merge("a", "b", []string{"service ssh port 2222"}, vyos.Applied).Diff, "- service ssh port 22", "+ service ssh port 2222")
	end()
	if drift := r.drift("a"); drift != (vyos.Drift{}) {
		t.Errorf("the router is compared with a baseline: %+v", drift)
	}
	// It still owns what it planned.
	r.wantDiff(r.merge("a", "b", nil, vyos.Applied).Diff, "- service ssh port 2222")
}

func TestNothingIsSavedDuringACommit(t *testing.T) {
	r := bootedRouter(t)
	defer r.commitWithoutEnd()()
	r.wantIn(r.run(vyos.Attempt{Change: r.change(renamed), Save: true}, vyos.NotSaved).Output, "another commit is in progress")
	r.wantLiveAndUnsaved()
}
