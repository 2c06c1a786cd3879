// Package raft judges a database's Raft cluster from what was observed of it. It reads no cluster.
package raft

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Values of Report.Status.
const (
	StatusMember  = "cluster member"
	StatusJoining = "joining cluster"
	StatusLeaving = "leaving cluster"
	StatusLeft    = "left cluster"
)

// Report is one member's answer to cluster/status. Server IDs have the short form, which cluster/kick accepts.
type Report struct {
	ClusterID, ServerID string
	// Status is StatusMember while the member is in touch with a majority.
	Status string
	// Leader is "" while the member knows none.
	Leader string
	Term   int64
	// LastIndex ends the member's log, of which it has yet to apply Unapplied entries.
	LastIndex, Unapplied int64
	ElectionTimerMs      int64
	// Changing is set while the leader removes a server, or changes the timer.
	Changing bool
	// Peers are the servers that the member has a connection with.
	Peers   []string
	Servers []Server
}

// Server is one entry of the cluster's member list.
type Server struct {
	ID, Address string
	// MatchIndex is how much of the leader's log the server has. Only the leader knows it.
	MatchIndex int64
	// SilentMs is the time since the server was last heard.
	SilentMs int64
}

var (
	serverLine = regexp.MustCompile(`^([0-9a-f]{4}) \([0-9a-f]{4} at (\S+)\)`)
	longID     = regexp.MustCompile(`\(([0-9a-f-]{36})\)`)
	// A connection that is down is in parentheses.
	openConnection = regexp.MustCompile(` (?:<-|->)([0-9a-f]{4})`)

	matchIndex  = regexp.MustCompile(`match_index=(\d+)`)
	lastMessage = regexp.MustCompile(`last msg (\d+) ms`)
	logEnd      = regexp.MustCompile(`, (\d+)\]`)
	leading     = regexp.MustCompile(`^(\d+)`)
)

// ParseReport reads the output of cluster/status.
func ParseReport(text string) (Report, error) {
	var report Report
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if server := serverLine.FindStringSubmatch(line); server != nil {
			report.Servers = append(report.Servers, Server{
				ID: server[1], Address: server[2], MatchIndex: number(matchIndex, line), SilentMs: number(lastMessage, line),
			})
			continue
		}
		report.readLine(line)
	}
	switch {
	case report.Status == "":
		return Report{}, errors.New("the answer to cluster/status has no Status line")
	case report.ServerID == "":
		return Report{}, fmt.Errorf("the answer to cluster/status has the status %q, but no server ID", report.Status)
	case report.Leader == "self":
		report.Leader = report.ServerID
	case report.Leader == "unknown":
		report.Leader = ""
	}
	return report, nil
}

func (r *Report) readLine(line string) {
	switch key, value, _ := strings.Cut(line, ": "); key {
	case "Cluster ID":
		if id := longID.FindStringSubmatch(value); id != nil {
			r.ClusterID = id[1]
		}
	case "Server ID":
		r.ServerID, _, _ = strings.Cut(value, " ")
	case "Status":
		r.Status = value
	case "Leader":
		r.Leader = value
	case "Term":
		r.Term = number(leading, value)
	case "Log":
		r.LastIndex = number(logEnd, value) - 1
	case "Entries not yet applied":
		r.Unapplied = number(leading, value)
	case "Election timer":
		r.ElectionTimerMs = number(leading, value)
		r.Changing = r.Changing || strings.Contains(value, "changing")
	case "Connections":
		for _, peer := range openConnection.FindAllStringSubmatch(line, -1) {
			r.Peers = append(r.Peers, peer[1])
		}
	default:
		r.Changing = r.Changing || strings.HasPrefix(line, "Removing server")
	}
}

// number is the pattern's first group, or 0.
func number(pattern *regexp.Regexp, text string) int64 {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	value, _ := strconv.ParseInt(match[1], 10, 64) // only digits match, and too many give the limit
	return value
}

// HasQuorum reports whether that many members are a majority.
func HasQuorum[N int | int32](ready, members N) bool { return ready > members/2 }
