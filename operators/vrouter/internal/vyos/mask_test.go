package vyos

import (
	"strings"
	"testing"
)

func TestSecretIsMaskedAfterAKeyThatEndsLikeASecretsName(t *testing.T) {
	for _, log := range []string{
		"commands line 1: set 'vpn' 'psk' 'site-key' 'secret' 'S3CRET'\nS3CRET is too short\n",
		"config line 2: set 'service' 'username' 'mickey' 'password' 'S3CRET'\n",
		"[ vpn psk site-key secret S3CRET ]\nS3CRET is too short\n",
	} {
		if summary := Summarize(log); strings.Contains(summary, "S3CRET") || !strings.Contains(summary, mask) {
			t.Errorf("%q became %q", log, summary)
		}
	}
}

func TestSecretsWithUnusualNamesAreMasked(t *testing.T) {
	for _, above := range []string{
		"protocols isis interface eth0 password md5",
		"protocols ospf interface eth0 authentication md5 key-id 1 md5-key",
		"interfaces macsec macsec0 security mka cak",
		"protocols nhrp tunnel tun0 cisco-authentication",
	} {
		path := above + " S3CRET"
		change := mustParse(t, "", "set "+path)
		for where, text := range map[string]string{
			"a rejected line":             Summarize("commands line 1: set '" + strings.ReplaceAll(path, " ", "' '") + "'\nS3CRET is too short\n"),
			"a failed commit":             Summarize("[ " + path + " ]\nS3CRET is too short\n"),
			"a path":                      ShowPath(path),
			"the original agent's output": change.JudgeOriginal("S3CRET is not valid", "").Output,
		} {
			if strings.Contains(text, "S3CRET") || !strings.Contains(text, mask) {
				t.Errorf("in %s, %s became %q", where, path, text)
			}
		}
	}
}

func TestRouterKnowsTheSameSecretNames(t *testing.T) {
	if !strings.Contains(script("paths.sh"), "secret_names='("+secretEndings+")$'") {
		t.Error("secret_names in paths.sh differs from secretEndings")
	}
}
