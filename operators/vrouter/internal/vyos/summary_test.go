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
