package vyos_test

import (
	"os"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/vyos"
)

func requireContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func requireEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestFirstBootLoadsTheFactoryConfigWithTheNICs(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	requireEqual(t, r.read("/tmp/vyos-config-status"), "0\n")
	requireEqual(t,
		r.output("cli-shell-api showConfig --show-commands --show-cfg1 /opt/vyatta/etc/config.boot.default --show-cfg2 @ACTIVE"),
		"set 'interfaces' 'ethernet' 'eth0' 'hw-id' '02:00:00:00:00:10'\n"+
			"set 'interfaces' 'ethernet' 'eth1' 'hw-id' '02:00:00:00:00:11'\n")
	requireEqual(t, r.stats(), vyos.Stats{})
}

func TestRebootKeepsOnlyWhatWasSavedAndTheCounts(t *testing.T) {
	t.Parallel()
	r := newRouter(t, "root")
	r.output(`vyos-double boot
source /opt/vyatta/etc/functions/script-template
my_set system host-name saved && my_commit && /usr/libexec/vyos/vyos-save-config.py &&
my_set system host-name unsaved && my_commit && vyos-double fault commit-lock-held on`)
	requireEqual(t, r.stats(), vyos.Stats{Commits: 2, OpenSessions: 1, WrongGroupCommits: 2})

	r.output("vyos-double boot")
	requireContains(t, r.running(), "'host-name' 'saved'")
	requireEqual(t, r.stats(), vyos.Stats{Commits: 2, WrongGroupCommits: 2})
	requireEqual(t, strings.Count(r.read("/etc/group"), "vyattacfg:"), 1)
	requireEqual(t, r.configure("my_commit"), result{})
}

func TestABrokenSavedConfigBootsWithStatusOne(t *testing.T) {
	t.Parallel()
	for _, saved := range []string{"system {\n", "system {\n host-name bad_name!\n}\n"} {
		r := newRouter(t, "vyattacfg")
		r.write("/config/config.boot", saved)
		r.output("vyos-double boot")
		requireEqual(t, r.read("/tmp/vyos-config-status"), "1\n")
	}
}

func TestBootLeavesARootWithoutTheBinaryAlone(t *testing.T) {
	t.Parallel()
	r := newRouter(t, "root")
	got := r.run(`mkdir "$VYOS_DOUBLE_ROOT/other"; VYOS_DOUBLE_ROOT+=/other vyos-double boot`)
	requireEqual(t, got.Exit, 70)
	requireContains(t, got.Err, "not the root of a router")
	entries, err := os.ReadDir(r.root + "/other")
	r.must(err)
	requireEqual(t, len(entries), 0)
}

func TestSystemctlTellsWhetherBootHasEnded(t *testing.T) {
	t.Parallel()
	requireEqual(t, bootedRouter(t).output(`systemctl show -p SubState vyos-router.service
rm /tmp/vyos-config-status
systemctl show -p SubState --value vyos-router.service`), "SubState=exited\nrunning\n")
}

func TestOnlyCommitsThatChangeSomethingAreCounted(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	got := r.configure(`my_commit; my_set system host-name r2
vyos-double fault commit-lock-held on; my_commit
vyos-double fault commit-lock-held off; my_commit && my_commit`)
	requireEqual(t, got, result{Out: "Configuration system temporarily locked due to another commit in progress\n"})
	requireEqual(t, r.stats(), vyos.Stats{Commits: 1})
	requireContains(t, r.run("vyos-double fault misspelt on").Err, "usage:")
}

func TestWhatIsNotModelledFailsAndIsCounted(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	calls := []string{
		"set -e", "commit", "sh -c true", "cli-shell-api getTree system", "cli-shell-api showConfig",
		"cli-shell-api showConfig --show-active-only --show-hide-secrets", "systemctl is-active vyos-router",
		"/usr/libexec/vyos/vyos-load-config.py /tmp/x",
	}
	for _, call := range calls {
		got := r.configure(call)
		requireEqual(t, got.Exit, 127)
		requireContains(t, got.Err, "vyos-double: not modelled: ")
	}
	requireEqual(t, r.stats(), vyos.Stats{NotModelledCalls: len(calls)})
}

func TestSchemaQuestions(t *testing.T) {
	t.Parallel()
	got := bootedRouter(t).output(`for path in system 'system host-name' 'system name-server' 'system login user' 'system login user a' nosuch; do
	for question in isLeaf isMulti isTag; do cli-shell-api $question $path && echo "$path: $question"; done
done; true`)
	requireEqual(t, got, "system host-name: isLeaf\nsystem name-server: isLeaf\nsystem name-server: isMulti\nsystem login user: isTag\n")
}

func TestValidatorsTellGoodWordsFromBad(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	for path, words := range map[string][2]string{
		"interfaces dummy dum0 address":     {"192.0.2.0/31", "192.0.2.0/24"},
		"interfaces ethernet eth0 address":  {"dhcp", "2001:db8::1"},
		"interfaces ethernet eth0 vif":      {"4094", "4095"},
		"protocols bgp system-as":           {"4294967294", "0"},
		"protocols static route":            {"0.0.0.0/0", "192.0.2.1/24"},
		"protocols static route6":           {"2001:db8::/32", "192.0.2.0/24"},
		"service ssh port":                  {"22", "65536"},
		"system name-server":                {"2001:db8::53", "192.0.2.256"},
		"system time-zone":                  {"Europe/Berlin", "Europe/Nowhere"},
		"system syslog global facility all": {"", "level loud"},
	} {
		if got := r.configure("my_set " + path + " " + words[0]); got.Exit != 0 {
			t.Errorf("%s %s: %+v", path, words[0], got)
		}
		requireContains(t, r.configure("my_set "+path+" "+words[1]).Out, "Value validation failed\nSet failed\n")
	}
}

func TestCommitsThatScriptsRefuse(t *testing.T) {
	t.Parallel()
	for edits, reason := range map[string]string{
		"my_set protocols bgp neighbor 192.0.2.9 remote-as 2":                                                "BGP system-as number must be defined!",
		"my_set protocols bgp system-as 1; my_set protocols bgp neighbor 192.0.2.9":                          `Neighbor "192.0.2.9" remote-as must be set!`,
		"my_set interfaces ethernet eth2":                                                                    `Interface "eth2" does not exist!`,
		"my_set system login user a authentication public-keys k type ssh-rsa":                               `Missing key for public-key "k"!`,
		`sed "s/\"vyos\"/it's/" /config/config.boot >/tmp/f; vyatta_api loadFile /tmp/f; my_set service ssh`: "\nTraceback",
	} {
		got := bootedRouter(t).configure(edits + "; my_commit")
		requireEqual(t, got.Exit, 1)
		requireContains(t, got.Out, reason, "Commit failed\n")
	}
}

func TestEachCommitOfAPasswordSaltsItAnew(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	const script = "my_set system login user vyos authentication plaintext-password same && my_commit"
	requireEqual(t, r.configure(script), result{})
	first := r.running()
	requireEqual(t, r.configure(script), result{})
	if second := r.running(); second == first || strings.Contains(second, "plaintext-password") {
		t.Errorf("first:\n%s\nsecond:\n%s", first, second)
	}
}

func TestACommentSurvivesAReboot(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	got := r.configure("my_comment system host-name 'the name' && my_commit && /usr/libexec/vyos/vyos-save-config.py")
	requireEqual(t, got, result{})
	requireEqual(t, r.output("vyos-double boot; cli-shell-api showConfig --show-active-only system host-name"),
		"/* the name */\nhost-name vyos\n")
	requireContains(t, r.running(), "comment 'system' 'host-name' 'the name'\n")

	for _, refused := range []string{"system host-name 'a * b'", "system domain-name absent", "system host-name vyos value", ""} {
		requireContains(t, r.configure("my_comment "+refused).Out, "Comment failed\n")
	}
}

func TestAFirstBootTakesOneMorePath(t *testing.T) {
	t.Parallel()
	r := newRouter(t, "vyattacfg")
	r.output("vyos-double boot system domain-name first.example; vyos-double boot system domain-name second.example")
	requireContains(t, r.running(), "'domain-name' 'first.example'")
}

func TestOthersReadPartOfTheConfigDuringACommit(t *testing.T) {
	t.Parallel()
	r := bootedRouter(t)
	r.write("/config/scripts/commit/pre-hooks.d/read", `#!/bin/sh
echo "own: $(cli-shell-api listActiveNodes system login user)"
unset VYATTA_TEMP_CONFIG_DIR
echo "other:" $(cli-shell-api showConfig --show-active-only | grep -o '^[a-z]*')
`)
	r.output("chmod +x /config/scripts/commit/pre-hooks.d/read")
	requireEqual(t, r.configure("my_set system host-name r2; my_commit"), result{Out: "own: 'vyos'\nother: interfaces service system\n"})
	r.output("vyos-double fault partial-reads on")
	requireEqual(t, r.configure("my_set system host-name r3; my_commit"), result{Out: "own: 'vyos'\nother: interfaces\n"})
	requireContains(t, r.running(), "'host-name' 'r3'")
}
