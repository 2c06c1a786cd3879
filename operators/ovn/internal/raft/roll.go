package raft

// MayRoll reports whether a StatefulSet can be left to replace members, given which are ready, by ordinal. It goes
// from the last member down and waits for each, but does not look at those below: with one of them down, it would
// stop a second. Without a quorum there is none to lose, and the new template may be the cure.
func MayRoll(ready []bool) bool {
	var members, up int32
	lowerDown := false
	for ordinal, isReady := range ready {
		members++
		if isReady {
			up++
		} else if ordinal < len(ready)-1 {
			lowerDown = true
		}
	}
	return !lowerDown || !HasQuorum(up, members)
}
