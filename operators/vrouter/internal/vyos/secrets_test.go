package vyos

import (
	"fmt"
	"strings"
	"testing"
)

func mustParse(t *testing.T, config, commands string) Change {
	t.Helper()
	change, err := ParseChange(config, commands)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func TestFillKeepsAValueText(t *testing.T) {
	change := mustParse(t, "a {\n b <secret:s/one>\n}\n", "set c 'x <secret:s/two> <secret:s/one>'")
	if keys := fmt.Sprint(change.Secrets()); keys != "[s/one s/two]" {
		t.Error(keys)
	}
	filled, err := change.Fill(map[SecretKey]string{{"s", "one"}: "} $1 <secret:s/two>", {"s", "two"}: "2"})
	const want = "a {\n    b \"} $1 <secret:s/two>\"\n}\nset c 'x 2 } $1 <secret:s/two>'\n"
	if got := filled.Block.String() + filled.Commands.String(); err != nil || got != want {
		t.Errorf("got %q and %v", got, err)
	}
	if strings.Contains(change.Block.String()+change.Commands.String(), "$1") {
		t.Error("the change with the placeholders holds the value too")
	}
}

func TestNoErrorRepeatsASecret(t *testing.T) {
	for _, content := range []string{"", "\r\n", "hush'", "hush\"", "hush\nmore", "//hush", "hush\x00", "hush\xff", strings.Repeat("hush", 1<<15)} {
		if _, err := SecretValue([]byte(content)); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%.20q gave %v", content, err)
		}
	}
	for _, commands := range []string{"set a <secret:s/k> b", "comment a <secret:s/k>"} {
		_, err := mustParse(t, "", commands).Fill(map[SecretKey]string{{"s", "k"}: "hush now"})
		if err == nil || strings.Contains(err.Error(), "hush") || !strings.Contains(err.Error(), "<secret:s/k>") {
			t.Errorf("%q gave %v", commands, err)
		}
	}
}

func TestSecretAsPeopleSaveIt(t *testing.T) {
	if value, err := SecretValue([]byte("\ufeffhush now\r\n\r\n")); value != "hush now" || err != nil {
		t.Errorf("got %q and %v", value, err)
	}
}
