package agentconfig_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
)

const clean = "server: 192.0.2.10:50051\nagent_id: 007\nplaintext: true\ndisconnect_policy: keep\ngrace_period: 90s\n"

func TestFileAsPeopleSaveIt(t *testing.T) {
	want := agentconfig.Config{Server: "192.0.2.10:50051", AgentID: "007", Plaintext: true, DisconnectPolicy: agentconfig.Keep, GracePeriod: 90 * time.Second}
	for _, text := range []string{
		clean,
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "\n", " \t\n\t\n\t"),
		strings.ReplaceAll(clean, ": ", ":\t"),
		"---\n# a remark\n" + strings.ReplaceAll(clean, "\n", " # another\n") + "---\n",
		strings.ReplaceAll(clean, " ", "\u00a0"),
		strings.TrimSpace(clean),
	} {
		if got, err := agentconfig.Parse([]byte(text)); err != nil || got != want {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestBadFileNamesTheFault(t *testing.T) {
	const server = "server: a:1\n"
	for text, want := range map[string]string{
		"":                                   "server must be HOST:PORT",
		"server: a":                          "line 1: server must be",
		"server: a:65536":                    "line 1: server must be",
		"server: https://a:1":                "line 1: server must be",
		"server=a:1":                         `line 1: want lines of the form "key: value"`,
		server + "\r\n\r\ntls: false":        `line 4: "tls" is not a key`,
		server + server:                      "line 2: server is given twice",
		server + "---\n" + server:            "line 3: server is given twice",
		server + "plaintext: maybe":          "line 2: plaintext must be true or false",
		server + "plaintext:":                "line 2: plaintext must be true or false",
		server + "agent_id: a/b":             `line 2: agent_id "a/b" is not an agent ID`,
		server + "agent_id: [a]":             "line 2: agent_id",
		server + "grace_period: 300":         "line 2: grace_period must be from 5s to 24h, with its unit",
		server + "grace_period: 0s":          "line 2: grace_period",
		server + "disconnect_policy: revert": "line 2: disconnect_policy must be rollback or keep",
		server + "disconnect_policy:":        "line 2: disconnect_policy has no value",
		server + "agent_id: \"a":             "line 2",
		"\xff\xfes\x00":                      "not text in UTF-8",
		strings.Repeat("#", 70000):           "limit of 64 KiB",
	} {
		if _, err := agentconfig.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %q", text, err, want)
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := agentconfig.Config{
			Server:           rapid.SampledFrom([]string{"a.example:1", "[2001:db8::1]:50051", "10:20"}).Draw(t, "server"),
			AgentID:          rapid.StringMatching(`|null|true|1e3|0x1F|[a-z0-9][\w.-]{0,252}`).Draw(t, "id"),
			Plaintext:        rapid.Bool().Draw(t, "plaintext"),
			DisconnectPolicy: rapid.SampledFrom([]agentconfig.DisconnectPolicy{"", agentconfig.Keep, agentconfig.Rollback}).Draw(t, "policy"),
			GracePeriod:      time.Duration(rapid.IntRange(0, 1000).Draw(t, "grace")) * 5 * time.Second,
		}
		text, err := want.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := agentconfig.Parse(text); err != nil || got != want {
			t.Fatalf("%s gave %+v, %v", text, got, err)
		}
	})
}
