package scripttest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func (r *router) withSecret(value string, commands ...string) vyos.Attempt {
	r.Helper()
	change, err := r.change(ports, commands...).Fill(map[vyos.SecretKey]string{{Name: "s", Key: "k"}: value})
	r.must(err)
	return vyos.Attempt{Change: change, Owner: "a", Save: true}
}

// The results are not masked in Go here, so this is what leaves the router.
func TestRouterMasksSecrets(t *testing.T) {
	const (
		first, second = `first\$(id)&.*`, "second-value"
		describe      = "set interfaces ethernet eth0 description 'x <secret:s/k> y'"
		masked        = " interfaces ethernet eth0 description '****'"
	)
	r := bootedRouter(t)
	r.run(vyos.Attempt{Change: r.change(ports)}, vyos.Applied)
	r.wantDiff(r.run(r.withSecret(first, describe), vyos.Applied).Diff, "+"+masked)
	r.wantIn(r.running(), "x "+first+" y")

	// Only the router still knows the first value.
	rotation := r.run(r.withSecret(second, describe), vyos.Applied).Diff
	r.wantDiff(rotation, "-"+masked, "+"+masked)
	rejected := r.run(r.withSecret(second, "set interfaces ethernet eth0 address <secret:s/k>"), vyos.Rejected).Output
	failed := r.run(r.withSecret(second, "set system task-scheduler task t executable path /<secret:s/k>"), vyos.Restored).Output
	r.wantIn(rejected+failed, "**** is not a valid IP host", "does not exist")
	imported := r.run(vyos.Attempt{Import: true, DryRun: true}, vyos.Imported).Config
	r.byHand("set interfaces ethernet eth0 description plain")
	r.wantNotIn(fmt.Sprint(rejected, failed, imported, r.drift("a").Diff), "first", second)

	if open := r.shell(`find /config/switchyard /run/switchyard -type d ! -perm /077 -prune -o -print; find ` + bootConfig + ` -perm /007`); open != "" {
		t.Error("others can read", open)
	}
	for range 2 {
		r.run(vyos.Attempt{Change: r.change(ports), Owner: "a", Save: true}, vyos.Applied)
	}
	if left := r.shell("grep -rl " + second + " /config /run/switchyard || true"); left != "" {
		t.Error("the secret is left in", left)
	}
}

func TestImportChangesNothing(t *testing.T) {
	r := bootedRouter(t)
	r.byHand(password+"hush-1", "set service snmp community hush-2 authorization ro", "set service snmp community hush-3 authorization rw",
		"set service https api keys id ci key 'hush 4'", "set system name-server 192.0.2.2", "set system name-server 192.0.2.1",
		"set interfaces ethernet eth0 description 'größer $(id) # ; {'", "set system login banner pre-login '<keep>'",
		"set system login banner post-login '<secret:a/b>'", "comment system host-name 'by hand'", "comment service snmp community hush-2 'for NOC'")
	wantUnchanged := r.unchanged()
	config := r.run(vyos.Attempt{Import: true, DryRun: true}, vyos.Imported).Config
	r.wantIn(config, `community "<keep:2/2>"`, `key "<keep>"`, "by hand")
	r.wantNotIn(config, "hush", "$6$")
	attempt := vyos.Attempt{Change: r.change(config)}
	r.wantDiff(r.run(attempt, vyos.Applied).Diff)
	wantUnchanged()

	// First a community is missing. Then it is back under a name that puts it in the place of the one that may write.
	for _, edit := range []string{"delete service snmp community hush-2", "set service snmp community hush-9 authorization ro"} {
		r.byHand(edit)
		wantUnchanged = r.unchanged()
		r.wantIn(r.run(attempt, vyos.Rejected).Output, "does not have the value to keep")
		wantUnchanged()
	}
}

func TestCorrectionBringsAKeptValueBack(t *testing.T) {
	r := bootedRouter(t)
	attempt := vyos.Attempt{Owner: "a", Change: r.change(r.run(vyos.Attempt{Import: true, DryRun: true}, vyos.Imported).Config)}
	r.run(attempt, vyos.Applied)
	defer r.unchanged()()
	r.byHand("set system login user vyos authentication plaintext-password theirs")
	attempt.Corrects = true
	r.run(attempt, vyos.Applied)
}

func TestSecretIsRememberedWhileABaselineHoldsIt(t *testing.T) {
	r := bootedRouter(t)
	attempt := r.withSecret("hush", "set interfaces ethernet eth0 description <secret:s/k>")
	attempt.Merge, attempt.Save = true, false
	r.run(attempt, vyos.Applied)
	r.byHand("delete interfaces ethernet eth0 description")
	r.merge("b", "a", []string{"service ssh"}, vyos.Applied)
	r.wantDiff(r.drift("a").Diff, "- interfaces ethernet eth0 description '****'")
}

func TestShortSecretHidesNoRejectedLine(t *testing.T) {
	r := bootedRouter(t)
	attempt := r.withSecret("1", "set interfaces ethernet eth0 address <secret:s/k>")
	attempt.DryRun = true
	r.wantIn(strings.Join(r.run(attempt, vyos.Previewed).Rejected, "\n"), "commands line 1: ")
}

func TestSecretIsMaskedAcrossLines(t *testing.T) {
	r := bootedRouter(t)
	r.write("/config/scripts/commit/pre-hooks.d/complain", "#!/bin/sh\nprintf 'bad: one-\\ntwo\\nthree, sorry\\n'\n")
	attempt := r.withSecret("one-two three", "set system task-scheduler task t executable path '/<secret:s/k>'")
	r.wantIn(r.run(attempt, vyos.Restored).Output, "bad: ****, sorry")
}

// The double's schema has none of these paths, so the functions run on their own.
func TestRouterMasksSecretsWithUnusualNames(t *testing.T) {
	r := bootedRouter(t)
	scripts, err := filepath.Abs("../scripts")
	r.must(err)
	r.write("/known-secrets", "")
	for _, name := range []string{"md5", "md5-key", "cak", "cisco-authentication"} {
		r.write("/paths", "+ set 'a' '"+name+"' 'hush'\n+ set 'a' 'ckn' 'shown'\n")
		r.write("/block", "a {\n    "+name+" hush\n    ckn shown\n}\n")
		output, err := r.try(vyos.Call{Args: []string{"/bin/bash", "-c", `source "$0/paths.sh" && source "$0/secrets.sh" && attempt=$VYOS_DOUBLE_ROOT &&
			mask_paths "$attempt/known-secrets" <"$attempt/paths" && hide_in_block "$attempt/block"`, scripts}})
		r.must(err)
		r.wantIn(output, "'"+name+"' '****'", name+" <hidden:", "'ckn' 'shown'", "ckn shown")
		r.wantNotIn(output, "hush")
	}
}
