package raft

import "testing"

func TestMayRoll(t *testing.T) {
	for members, want := range map[string]bool{
		"+": true, "-": true,
		"+++": true, "++-": true, "+-+": false, "-++": false, "--+": true, "---": true,
		"++++-": true, "-++++": false, "+++--": false, "--++-": true,
	} {
		var ready []bool
		for _, member := range members {
			ready = append(ready, member == '+')
		}
		if got := MayRoll(ready); got != want {
			t.Errorf("%s: got %t", members, got)
		}
	}
}
