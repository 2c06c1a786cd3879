package raft

import (
	"errors"
	"fmt"
	"strings"
)

// Inspection is what inspect.sh finds in a member's container.
type Inspection struct {
	HasFile                           bool
	FileBytes, VolumeBytes, FreeBytes int64
	// Full means that the volume lacks the room for a server to run, or to write its file anew.
	Full bool
	// Unsaved means that the server holds entries which it could not write.
	Unsaved bool
	// Failed means that the server has given up after a failed write.
	Failed bool
	// Damage says why the file cannot be read.
	Damage string
	// Left means that the file is that of a server which has left the cluster.
	Left bool
	// FilesSetAside counts the earlier files on the volume.
	FilesSetAside int64
	// Successors are the IDs of the clusters whose first file a restore has left on the volume.
	Successors []string
	// SchemaVersion is "" unless a server gave it. ImageSchemaVersion is then that of the schema in its image.
	SchemaVersion, ImageSchemaVersion string
	// Report is nil if no server runs, or if it no longer serves the database.
	Report *Report
}

// ParseInspection reads the output of inspect.sh. Much is concluded from what that lacks, so it must be whole.
func ParseInspection(text string) (Inspection, error) {
	var found Inspection
	facts, server, whole := strings.Cut(text, "\nServer: ")
	if !whole {
		return Inspection{}, errors.New("the inspection is cut short")
	}
	for line := range strings.Lines(facts) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case "File bytes":
			found.HasFile, found.FileBytes = true, number(leading, value)
		case "Volume bytes":
			found.VolumeBytes = number(leading, value)
		case "Free bytes":
			found.FreeBytes = number(leading, value)
		case "Files set aside":
			found.FilesSetAside = number(leading, value)
		case "Successor":
			found.Successors = append(found.Successors, value)
		case "Damage":
			found.Damage = value
		case "Schema version":
			found.SchemaVersion = value
		case "Full":
			found.Full = true
		case "Unsaved":
			found.Unsaved = true
		case "Image's schema version":
			found.ImageSchemaVersion = value
		case "Left":
			found.Left = true
		}
	}

	switch state, answer, _ := strings.Cut(server, "\n"); state {
	case "none":
	case "failed":
		found.Failed = true
	case "left":
		found.Left = true
	case "running":
		report, err := ParseReport(answer)
		if err != nil {
			return Inspection{}, err
		}
		found.Report, found.Left = &report, report.Status == StatusLeft
	default:
		return Inspection{}, fmt.Errorf("the inspection knows no server state %q", state)
	}
	return found, nil
}
