package v1alpha1

// MemberState is what the operator found when it last asked a member.
type MemberState string

// The states of a member.
const (
	// MemberLeader leads the cluster.
	MemberLeader MemberState = "Leader"
	// MemberFollower follows the leader, and is caught up.
	MemberFollower MemberState = "Follower"
	// MemberBehind follows the leader, but lacks part of its log.
	MemberBehind MemberState = "Behind"
	// MemberDisconnected runs, but follows no leader that answers.
	MemberDisconnected MemberState = "Disconnected"
	// MemberStarting has a file, and is about to start its server.
	MemberStarting MemberState = "Starting"
	// MemberJoining has asked to be added to the cluster.
	MemberJoining MemberState = "Joining"
	// MemberLeaving has asked to be taken out of the cluster.
	MemberLeaving MemberState = "Leaving"
	// MemberRemoved has the file of a server that is no longer in the cluster.
	MemberRemoved MemberState = "Removed"
	// MemberEmpty has no file.
	MemberEmpty MemberState = "Empty"
	// MemberDamaged has a file that cannot be read.
	MemberDamaged MemberState = "Damaged"
	// MemberFileLost runs from memory, since its file has gone.
	MemberFileLost MemberState = "FileLost"
	// MemberDiskFull waits for room on its volume.
	MemberDiskFull MemberState = "DiskFull"
	// MemberUnsaved holds entries that it could not write, and is about to write its file anew.
	MemberUnsaved MemberState = "Unsaved"
	// MemberFailed holds entries that it could not write, and its server has given up.
	MemberFailed MemberState = "Failed"
	// MemberStopping runs in a pod that is being deleted.
	MemberStopping MemberState = "Stopping"
	// MemberDown has no container that runs.
	MemberDown MemberState = "Down"
	// MemberUnreachable may be running, but does not answer.
	MemberUnreachable MemberState = "Unreachable"
)

// MemberStatus is one member of a database. Terms and indexes change with every write, and are in the metrics.
type MemberStatus struct {
	// Name is the member's pod.
	Name string `json:"name"`

	// ServerID is the short form of its Raft server ID. A member gets a new one whenever it joins.
	// +optional
	ServerID string `json:"serverID,omitempty"`

	// State is Leader or Follower while all is well. The others are Behind, Disconnected, Starting, Joining, Leaving,
	// Removed, Empty, Damaged, FileLost, DiskFull, Unsaved, Failed, Stopping, Down and Unreachable.
	State MemberState `json:"state"`
}

// EventLeaderChanged is the reason of the event that names a database's new leader.
const EventLeaderChanged = "LeaderChanged"
