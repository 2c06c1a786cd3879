package vyos

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
)

// MaxChecks bounds the checks of one router, which runs them side by side.
const MaxChecks = 256

// CheckKind is the first word of a check.
type CheckKind string

// The kinds of check.
const (
	CheckPing  CheckKind = "ping"
	CheckBGP   CheckKind = "bgp"
	CheckRoute CheckKind = "route"
)

// Check is something that must hold on a router after a commit.
type Check struct {
	Kind CheckKind
	// Subject is an address, a neighbour or a prefix.
	Subject string
	// VRF and Source may be empty.
	VRF, Source string
}

// Checks all have to pass at once.
type Checks []Check

// deviceName matches an interface or a VRF, and nothing that a program could take for an option or a second word.
var deviceName = regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,14}$`)

// ParseChecks reads one check a line. Its error is a *LineError.
func ParseChecks(text string) (Checks, error) {
	var checks Checks
	err := eachLine(text, func(_ int, words []string) error {
		if len(checks) == MaxChecks {
			return fmt.Errorf("there are more checks than the limit of %d", MaxChecks)
		}
		check, err := parseCheck(words)
		checks = append(checks, check)
		return err
	})
	if err != nil {
		return nil, err
	}
	return checks, nil
}

func parseCheck(words []string) (Check, error) {
	check := Check{Kind: CheckKind(words[0])}
	if len(words) > 1 {
		check.Subject = words[1]
	}
	if err := check.checkSubject(); err != nil {
		return check, err
	}
	for options := words[2:]; len(options) > 0; options = options[2:] {
		switch name := options[0]; {
		case name != "vrf" && (name != "source" || check.Kind != CheckPing):
			return check, fmt.Errorf("%.*q is not allowed: a check may end in vrf NAME, and a ping in source ADDRESS", maxQuoted, name)
		case len(options) == 1:
			return check, fmt.Errorf("%s needs a value", name)
		case name == "vrf" && check.VRF == "" && deviceName.MatchString(options[1]):
			check.VRF = options[1]
		case name == "source" && check.Source == "" && isAddressOrDevice(options[1]):
			check.Source = options[1]
		default:
			return check, fmt.Errorf("%.*q cannot be the %s of this check", maxQuoted, options[1], name)
		}
	}
	return check, nil
}

func (c Check) checkSubject() error {
	switch c.Kind {
	case CheckPing:
		if !isAddress(c.Subject) {
			return fmt.Errorf("ping needs an IP address, not %.*q", maxQuoted, c.Subject)
		}
	case CheckBGP:
		if !isAddressOrDevice(c.Subject) {
			return fmt.Errorf("bgp needs a neighbour's IP address or interface, not %.*q", maxQuoted, c.Subject)
		}
	case CheckRoute:
		if prefix, err := netip.ParsePrefix(c.Subject); err != nil || prefix != prefix.Masked() {
			return fmt.Errorf("route needs a network such as 192.0.2.0/24, not %.*q", maxQuoted, c.Subject)
		}
	default:
		return errors.New("a check must start with ping, bgp or route")
	}
	return nil
}

func isAddress(word string) bool {
	address, err := netip.ParseAddr(word)
	return err == nil && (address.Zone() == "" || deviceName.MatchString(address.Zone()))
}

// isAddressOrDevice does not take a mistyped address for an interface.
func isAddressOrDevice(word string) bool {
	return isAddress(word) || deviceName.MatchString(word) && word[0] > '9'
}

// String prints the check as a person would type it.
func (c Check) String() string {
	text := string(c.Kind) + " " + c.Subject
	if c.VRF != "" {
		text += " vrf " + c.VRF
	}
	if c.Source != "" {
		text += " source " + c.Source
	}
	return text
}

// String prints one check a line.
func (c Checks) String() string { return linesOf(c, Check.String) }
