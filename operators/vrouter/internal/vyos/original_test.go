package vyos

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The script has the shape of the original agent's, with words that print what they are given.
func TestOriginalShellReadsNoUserText(t *testing.T) {
	pieces := []string{"$(echo x)", "`echo x`", "$HOME", ";", "&", "|", "*", "~", "!", `\`, "#", "{a,b}", "(", " ", "\t", "a", "=", "é"}
	rapid.Check(t, func(t *rapid.T) {
		value := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		change := Change{Block: Tree{{Words: []string{"description", value}}}, Commands: Commands{{Verb: Set, Words: []string{"description", value}}}}
		config, commands, err := Attempt{Change: change, Save: true}.ForOriginal()
		if err != nil {
			t.Fatal(err)
		}
		script := fmt.Sprintf("set() { printf '[%%s]' \"$@\"; }\ncat <<'%[1]s'\n%s\n%[1]s\n%[3]s", originalMarker, config, commands)
		output, err := exec.CommandContext(t.Context(), "bash", "-c", script).CombinedOutput()
		if want := config + "\n[description][" + value + "]"; err != nil || string(output) != want {
			t.Fatalf("got %q and %v, want %q", output, err, want)
		}
	})
}

func TestOriginalRefusals(t *testing.T) {
	for want, attempt := range map[string]Attempt{
		"save: false":  {},
		originalMarker: {Save: true, Change: Change{Block: Tree{{Words: []string{originalMarker}}, {Words: []string{"true"}}}}},
	} {
		if _, _, err := attempt.ForOriginal(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want a refusal with %q, got %v", want, err)
		}
	}
}

func TestJudgeOriginal(t *testing.T) {
	change, err := ParseChange("vpn {\n secret hunter2\n}\n", "set user a plaintext-password sesame")
	if err != nil {
		t.Fatal(err)
	}
	for output, want := range map[string]State{
		"": Applied,
		"Load complete. Use 'commit' to make changes effective.\nSaving configuration": Applied,
		"Configuration path: [a b] already exists":                                     Applied,
		"Nothing to delete (the specified node does not exist)":                        Applied,
		"No configuration changes to commit":                                           Applied,
		"Configuration system temporarily locked due to another commit in progress":    Busy,
		"sesame is too short\nValue validation failed\nSet failed":                     Interrupted,
		"hunter2 is weak\n[[vpn]] failed\nCommit failed":                               Interrupted,
		"DELETE FAILED":                              Interrupted,
		"Failed to generate committed config":        Interrupted,
		"Cannot load: configuration modified.":       Interrupted,
		"No such file '/dev/stdin'":                  Interrupted,
		"Saving\nTraceback (most recent call last):": Interrupted,
	} {
		got := change.JudgeOriginal(output, "")
		if got.State != want || strings.Contains(got.Output, "hunter2") || strings.Contains(got.Output, "sesame") {
			t.Errorf("%q: got %+v", output, got)
		}
	}
	if got := change.JudgeOriginal("", "agent lost"); got.State != Interrupted || !strings.Contains(got.Output, "agent lost") {
		t.Errorf("with a failure and no output, got %+v", got)
	}
}
