package podexec

import "testing"

func TestOutputKeepsTheStartAndTakesTheRest(t *testing.T) {
	output := Output{Limit: 4}
	for _, part := range []string{"abc", "def", "g"} {
		if n, err := output.Write([]byte(part)); n != len(part) || err != nil {
			t.Errorf("writing %q gave %d, %v", part, n, err)
		}
	}
	if got := output.String(); got != "abcd" {
		t.Errorf("it kept %q", got)
	}
}
