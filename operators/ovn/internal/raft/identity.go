package raft

import (
	"errors"
	"fmt"

	"github.com/google/uuid"
)

// Volume is what is known of a member's claim without reading the volume.
type Volume struct {
	Claim string
	// First marks member 0's volume, which is where a database is created.
	First bool
	// ClusterID is the record on the claim, or "".
	ClusterID string
	Deleting  bool
}

// ErrVolumesDeleting means that the claims of an earlier database have yet to go.
var ErrVolumesDeleting = errors.New("the claims of an earlier database are being deleted")

// Identify returns the ID of the cluster that the volumes belong to. known is the ID in status, or "".
// It returns "" only when nothing suggests that the database exists, other than on the first volume.
func Identify(known string, volumes []Volume) (string, error) {
	id, source, unexplained := known, "status", ""
	for _, volume := range volumes {
		switch {
		case volume.Deleting && known == "":
			return "", ErrVolumesDeleting
		case volume.Deleting:
		case volume.ClusterID == "" && !volume.First:
			unexplained = volume.Claim
		case volume.ClusterID == "":
		case !IsClusterID(volume.ClusterID):
			return "", fmt.Errorf("claim %s records a cluster ID that is not a UUID", volume.Claim)
		case id == "":
			id, source = volume.ClusterID, "claim "+volume.Claim
		case id != volume.ClusterID:
			return "", fmt.Errorf("claim %s records cluster %s, but %s records %s", volume.Claim, volume.ClusterID, source, id)
		}
	}
	if id == "" && unexplained != "" {
		return "", fmt.Errorf("claim %s may hold a database, but no claim records its cluster ID", unexplained)
	}
	return id, nil
}

// IsClusterID reports whether the text is a cluster ID as ovsdb-tool prints it.
func IsClusterID(text string) bool {
	id, err := uuid.Parse(text)
	return err == nil && id.String() == text
}
