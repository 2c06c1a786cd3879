package vyos

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// The golden helper is avoided here: it would make fuzzing this package instrument all of Kubernetes.
//
//go:embed testdata/attempt.txt
var attemptFiles string

func TestAttemptFiles(t *testing.T) {
	change, err := ParseChange(
		"interfaces {\n/* uplink */\nethernet eth0 {\naddress 192.0.2.1/24\ndescription '$(id); `id`'\n}\nloopback lo {\n}\n}\n",
		"# names\nset system host-name r1\ndelete service ssh\nset system login banner pre-login ''\n")
	if err != nil {
		t.Fatal(err)
	}
	var listing strings.Builder
	data, err := Attempt{Change: change, Save: true, Timeout: time.Minute}.data()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range data {
		fmt.Fprintf(&listing, "== %s\n%s", f.name, f.content)
	}
	if diff := cmp.Diff(attemptFiles, listing.String()); diff != "" {
		t.Errorf("testdata/attempt.txt differs (-file +got):\n%s", diff)
	}
}

func TestAttemptIDCannotNameAnotherPath(t *testing.T) {
	for _, id := range []AttemptID{"", "../etc", "a b"} {
		_, startErr := Attempt{ID: id}.StartCalls()
		if _, resultErr := ResultCall(id); startErr == nil || resultErr == nil {
			t.Errorf("%q gave %v and %v", id, startErr, resultErr)
		}
	}
}

func TestParseProbe(t *testing.T) {
	for output, want := range map[string]string{
		"b-1\nexited\n": "", "b-1\nrunning\n": `its state is "running"`, "b-1\nloading\n": "boot configuration", "b-1\nvyconf\n": "not supported",
	} {
		probe, err := ParseProbe(output)
		if err != nil || probe.BootID != "b-1" || !strings.Contains(probe.NotReady, want) || (want == "") != (probe.NotReady == "") {
			t.Errorf("%q gave %+v and %v", output, probe, err)
		}
	}
	if _, err := ParseProbe(""); err == nil {
		t.Error("no output passed for a probe")
	}
}

func TestParseResult(t *testing.T) {
	ended := func(status, log string) string {
		return "ended " + status + "\n" + base64.StdEncoding.EncodeToString([]byte(log)) + "\n"
	}
	for output, want := range map[string]Result{
		"absent\n":        {State: NeverStarted},
		"running 42\n":    {State: Running, PID: 42},
		"unconfirmed 7\n": {State: Unconfirmed, PID: 7},
		"ended 18\n":      {State: Reverted},
		"running \n":      {State: Running},
		"ended \n":        {State: Interrupted},
		"ended 0\n":       {State: Applied},
		"ended 12\n":      {State: Busy},
		"ended 14\n":      {State: NotRestored},
		"ended 15\n":      {State: NotSaved},
		"ended 16\n":      {State: Expired},
		"ended 137\n":     {State: Interrupted},
		ended("11", "commands line 2: set 'a' 'b c'\n'x' is not a number\n\n\nSet failed\n"): {
			State: Rejected, Output: "commands line 2: set a 'b c'; 'x' is not a number; Set failed",
		},
		ended("11", "config line 9: set 'user' 'u' 'plaintext-password' 'hunter 2'\nhunter 2 is weak\n"): {
			State: Rejected, Output: "config line 9: set user u plaintext-password '****'; **** is weak",
		},
		ended("13", "[ service snmp community s3cret ]\nBad s3cret\n[[service snmp]] failed\n"): {
			State: Restored, Output: "[ service snmp community **** ]; Bad ****; [[service snmp]] failed",
		},
	} {
		if got, err := ParseResult(output); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q gave %+v and %v, want %+v", output, got, err, want)
		}
	}
	for _, output := range []string{"", "done 0\n", "ended 0\n???"} {
		if _, err := ParseResult(output); err == nil {
			t.Errorf("%q passed for a result", output)
		}
	}
}

func TestLongOutputKeepsBothEnds(t *testing.T) {
	summary := Summarize("first fault\n" + strings.Repeat("é one\né two\n", 500) + "OSError: last\n")
	if len(summary) > maxSummary+len(" ... ") || !strings.HasPrefix(summary, "first fault") || !strings.HasSuffix(summary, "OSError: last") {
		t.Errorf("got %q", summary)
	}
}
