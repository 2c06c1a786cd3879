package scripttest

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const renamed = ports + "system {\n host-name renamed\n}\n"

// checked saves a change whose one check passes while /answers/192.0.2.9 exists.
func (r *router) checked(verify vyos.Verify) vyos.Attempt {
	checks, err := vyos.ParseChecks("ping 192.0.2.9")
	r.must(err)
	return vyos.Attempt{Change: r.change(renamed), Owner: "a", Save: true, Checks: checks, Verify: verify}
}

func (r *router) wantLiveAndUnsaved() {
	r.Helper()
	r.wantIn(r.running(), "renamed")
	r.wantNotIn(r.shell("cat "+bootConfig), "renamed")
}

// expire ends the wait for a confirmation, as the script itself does when its time is up.
func (r *router) expire(id vyos.AttemptID, link string) {
	r.Helper()
	r.shell("ln -s revert /run/switchyard/attempts/" + string(id) + "/" + link)
}

func TestChangeIsSavedAfterItsChecksAndApproval(t *testing.T) {
	r := bootedRouter(t)
	id := r.start(r.checked(vyos.Verify{Timeout: time.Hour, ConfirmTimeout: time.Hour}))
	r.reach(id, vyos.Verifying)
	r.call(vyos.ApproveCall(id)) // too early to count
	r.write("/answers/192.0.2.9", "")
	r.reach(id, vyos.Verified)
	r.call(vyos.ConfirmCall(id)) // the agent's word is not the operator's
	r.reach(id, vyos.Verified)
	r.wantLiveAndUnsaved()
	r.call(vyos.ApproveCall(id))
	r.reach(id, vyos.Applied)
	r.wantIn(r.shell("cat "+bootConfig), "renamed")
}

func TestFailedCheckReverts(t *testing.T) {
	r := bootedRouter(t)
	defer r.unchanged()()
	r.wantIn(r.run(r.checked(vyos.Verify{Timeout: time.Second}), vyos.Reverted).Output, "check failed: ping 192.0.2.9")
}

func TestChecksLookInTheirVRF(t *testing.T) {
	r := bootedRouter(t)
	// Each of these answers only the exact question, and only about VRF red.
	r.standIn("ip", `case $* in
"vrf exec red ping -n -c 1 -W 1 -I eth0 192.0.2.9") ;;
"-4 route show vrf red exact 192.0.2.0/24" | "-6 route show vrf red exact ::/0") echo "$7 dev eth0" ;;
"-4 route show vrf red exact 198.51.100.0/24") echo "$7 dev eth1 linkdown" ;;
*) exit 1 ;;
esac`)
	r.standIn("vtysh", `[ "$*" = "-c show bgp vrf red neighbors 192.0.2.9 json" ] && echo '{"bgpState": "Established"}'`)
	const passing = "ping 192.0.2.9 vrf red source eth0\nbgp 192.0.2.9 vrf red\nroute 192.0.2.0/24 vrf red\nroute ::/0 vrf red\n"
	failing := []string{
		"bgp 192.0.2.9", "bgp 192.0.2.9 vrf blue", "ping 192.0.2.9 source eth0", "ping 192.0.2.9 vrf blue source eth0",
		"route 192.0.2.0/24", "route 192.0.2.0/24 vrf blue", "route 198.51.100.0/24 vrf red",
	}
	checks, err := vyos.ParseChecks(passing + strings.Join(failing, "\n"))
	r.must(err)
	got := r.run(vyos.Attempt{Change: r.change(renamed), Checks: checks}, vyos.Reverted).Output
	if want := "check failed: " + strings.Join(failing, "; check failed: "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckThatStopsPassingReverts(t *testing.T) {
	r := bootedRouter(t)
	defer r.unchanged()()
	r.write("/answers/192.0.2.9", "")
	id := r.start(r.checked(vyos.Verify{Timeout: time.Second, StableFor: time.Hour}))
	r.reach(id, vyos.Verifying)
	r.shell(`rm "$VYOS_DOUBLE_ROOT"/answers/*`)
	r.reach(id, vyos.Reverted)
}

func TestMissingApprovalReverts(t *testing.T) {
	r := bootedRouter(t)
	defer r.unchanged()()
	r.write("/answers/192.0.2.9", "")
	r.wantIn(r.run(r.checked(vyos.Verify{ConfirmTimeout: time.Second}), vyos.Reverted).Output, "the operator did not confirm")
}

func TestRevertUnderMergeKeepsWhatOthersCommitted(t *testing.T) {
	r := bootedRouter(t)
	r.write("/answers/192.0.2.9", "")
	const one, two = "set system name-server 192.0.2.1", "set system name-server 192.0.2.2"
	r.byHand(one, two)
	attempt := r.checked(vyos.Verify{ConfirmTimeout: time.Hour})
	attempt.Merge, attempt.Change = true, r.change(renamed, "set service ssh port 22", "set service ntp server a.example", two, one)
	id := r.start(attempt)
	r.reach(id, vyos.Verified)
	r.byHand("set service ssh port 2222", "set system domain-name example.org")
	r.expire(id, "approval")
	r.reach(id, vyos.Reverted)
	r.wantIn(r.running(), "port 2222\n", "example.org", "host-name vyos", one+"\n"+two)
	r.wantNotIn(r.running(), "port 22\n", "a.example")
}

func TestRevertUndoesSomeoneElsesSave(t *testing.T) {
	r := bootedRouter(t)
	r.write("/answers/192.0.2.9", "")
	id := r.start(r.checked(vyos.Verify{ConfirmTimeout: time.Hour}))
	r.reach(id, vyos.Verified)
	r.wantIn(r.shell("/usr/libexec/vyos/vyos-save-config.py "+bootConfig+"; cat "+bootConfig), "renamed")
	r.expire(id, "approval")
	r.reach(id, vyos.Reverted)
	r.wantNotIn(r.state(), "renamed")
}

// unconfirmed starts a change under an agent, and returns once that is live.
func (r *router) unconfirmed() vyos.AttemptID {
	r.Helper()
	r.env = append(r.env, vyos.GraceVariable(time.Hour))
	id := r.start(vyos.Attempt{Change: r.change(renamed), Save: true})
	r.reach(id, vyos.Unconfirmed)
	r.wantLiveAndUnsaved()
	return id
}

func TestAgentConfirms(t *testing.T) {
	r := bootedRouter(t)
	id := r.unconfirmed()
	r.call(vyos.ConfirmCall(id))
	r.call(vyos.ConfirmCall(id))
	r.reach(id, vyos.Applied)
	r.wantIn(r.shell("cat "+bootConfig), "renamed")
}

func TestAgentConfirmsTooLate(t *testing.T) {
	r := bootedRouter(t)
	defer r.unchanged()()
	id := r.unconfirmed()
	r.expire(id, "decision")
	r.call(vyos.ConfirmCall(id))
	r.reach(id, vyos.Reverted)
}

func TestAgentDoesNotConfirm(t *testing.T) {
	r := bootedRouter(t)
	defer r.unchanged()()
	r.env = append(r.env, vyos.GraceVariable(time.Second))
	r.wantIn(r.run(vyos.Attempt{Change: r.change(renamed), Save: true}, vyos.Reverted).Output, "the agent did not reach its server within 1 seconds")
}

func TestRevertWaitsForTheCommitLock(t *testing.T) {
	r := bootedRouter(t)
	defer r.unchanged()()
	id := r.unconfirmed()
	r.shell("vyos-double fault commit-lock-held on")
	r.expire(id, "decision")
	r.until(func() bool {
		_, err := r.try(vyos.Call{Args: []string{"/usr/bin/test", "-s", filepath.Join("/run/switchyard/attempts", string(id), "restore-log")}})
		return err == nil
	})
	r.shell("vyos-double fault commit-lock-held off")
	r.reach(id, vyos.Reverted)
}
