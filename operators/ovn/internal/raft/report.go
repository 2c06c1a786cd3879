// Package raft judges a database's Raft cluster from what was observed of it. It reads no cluster.
package raft

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Report is one member's answer to cluster/status.
type Report struct {
	ClusterID string
	// Status is "cluster member" while the member is in touch with a majority.
	Status    string
	HasLeader bool
	Servers   []Server
}

// Server is one entry of the cluster's member list.
type Server struct {
	// ID is the short form, which cluster/kick accepts.
	ID, Address string
}

var (
	serverLine = regexp.MustCompile(`^([0-9a-f]{4}) \([0-9a-f]{4} at (\S+)\)`)
	longID     = regexp.MustCompile(`\(([0-9a-f-]{36})\)`)
)

// ParseReport reads the output of cluster/status.
func ParseReport(text string) (Report, error) {
	var report Report
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if server := serverLine.FindStringSubmatch(line); server != nil {
			report.Servers = append(report.Servers, Server{ID: server[1], Address: server[2]})
			continue
		}
		switch key, value, _ := strings.Cut(line, ": "); key {
		case "Cluster ID":
			if id := longID.FindStringSubmatch(value); id != nil {
				report.ClusterID = id[1]
			}
		case "Status":
			report.Status = value
		case "Leader":
			report.HasLeader = value != "unknown"
		}
	}
	if report.Status == "" {
		return Report{}, errors.New("the answer to cluster/status has no Status line")
	}
	return report, nil
}

// ErrStaleServer marks a member list that is longer than the cluster. Such a cluster serves, and every pod is ready,
// but it survives fewer failures than it seems to.
var ErrStaleServer = errors.New("remove the one that no pod runs with cluster/kick")

// Check says what, in one member's view, keeps the cluster from being the healthy one that is expected.
func (r Report) Check(clusterID string, members int) error {
	switch {
	case r.Status != "cluster member":
		return fmt.Errorf("its status is %q", r.Status)
	case r.ClusterID != clusterID:
		return fmt.Errorf("it belongs to cluster %s, not to %s", r.ClusterID, clusterID)
	case !r.HasLeader:
		return errors.New("it knows no leader")
	}
	seen := map[string]string{}
	for _, server := range r.Servers {
		if other, taken := seen[server.Address]; taken {
			return fmt.Errorf("it lists servers %s and %s at %s: %w", min(other, server.ID), max(other, server.ID), server.Address, ErrStaleServer)
		}
		seen[server.Address] = server.ID
	}
	if len(r.Servers) != members {
		return fmt.Errorf("it lists %d servers, not %d", len(r.Servers), members)
	}
	return nil
}

// HasQuorum reports whether that many ready members are a majority.
func HasQuorum(ready, members int32) bool { return ready > members/2 }
