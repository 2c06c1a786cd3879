package vyos

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Stats is what "vyos-double stats" prints. All but OpenSessions count on across reboots.
type Stats struct {
	// Commits counts those that changed the running configuration, even in part. The load at boot is not one.
	Commits int `json:"commits"`
	// OpenSessions counts sessions that were set up and not torn down.
	OpenSessions int `json:"openSessions"`
	// WrongGroupCommits counts commits whose primary group was not vyattacfg.
	WrongGroupCommits int `json:"wrongGroupCommits"`
	// NotModelledCalls counts calls of programs, options and CLI words that the double does not have.
	NotModelledCalls int `json:"notModelledCalls"`
}

// The names that "vyos-double fault NAME on|off" takes. A reboot clears them.
const (
	FaultLockHeld     = "commit-lock-held"
	FaultDiskReadOnly = "config-disk-read-only"
	FaultDiskFull     = "config-disk-full"
	FaultFRRDown      = "frr-down"
	FaultConfigdDown  = "configd-down"
	FaultPartialReads = "partial-reads"
)

type event string

const (
	eventCommit      event = "commit\n"
	eventWrongGroup  event = "wrong-group\n"
	eventNotModelled event = "not-modelled\n"
)

// control is the binary under its own name.
func (r *router) control(args []string) error {
	if !r.exists(InstallPath) {
		return fmt.Errorf("%s is missing, so this is not the root of a router", r.path(InstallPath))
	}
	faults := []string{FaultLockHeld, FaultDiskReadOnly, FaultDiskFull, FaultFRRDown, FaultConfigdDown, FaultPartialReads}
	switch {
	case len(args) > 0 && args[0] == "boot":
		return r.boot(args[1:])
	case slices.Equal(args, []string{"stats"}):
		return r.printStats()
	case len(args) == 3 && args[0] == "fault" && slices.Contains(faults, args[1]):
		switch args[2] {
		case "on":
			return r.write(faultsDir+args[1], "")
		case "off":
			return os.RemoveAll(r.path(faultsDir + args[1]))
		}
	}
	return fmt.Errorf("usage: vyos-double boot [PATH] | stats | fault {%s} {on|off}", strings.Join(faults, "|"))
}

func (r *router) suffers(fault string) bool { return r.exists(faultsDir + fault) }

// record appends to a log, which needs no lock between programs.
func (r *router) record(happened event) error { return r.appendTo(eventsFile, string(happened)) }

func (r *router) printStats() error {
	events, err := os.ReadFile(r.path(eventsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	sessions, err := os.ReadDir(r.path(sessionsDir))
	if err != nil {
		return err
	}
	count := func(kind event) int { return strings.Count(string(events), string(kind)) }
	return json.NewEncoder(r.stdout).Encode(Stats{
		Commits:           count(eventCommit),
		OpenSessions:      len(sessions),
		WrongGroupCommits: count(eventWrongGroup),
		NotModelledCalls:  count(eventNotModelled),
	})
}
