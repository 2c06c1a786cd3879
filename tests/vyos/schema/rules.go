package schema

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"time"
	_ "time/tzdata" // A router's root has no zone files.
)

// Rule is the validator of a key or value. The zero Rule accepts everything.
type Rule struct {
	accepts func(word string) bool
	detail  func(word string) string
	message string
}

// Constrains reports whether there is a validator to run.
func (r Rule) Constrains() bool { return r.accepts != nil }

// Accepts reports whether the word passes.
func (r Rule) Accepts(word string) bool { return r.accepts == nil || r.accepts(word) }

// Output is what the validator prints about a word that it refuses.
func (r Rule) Output(word string) string {
	if r.detail == nil {
		return "\n\n"
	}
	return r.detail(word) + "\n\n\n\n"
}

// Message is the line that the engine adds to the validator's output.
func (r Rule) Message() string { return cmp.Or(r.message, "Invalid value") }

func (r Rule) saying(message string) Rule {
	r.message = message
	return r
}

// or also lets the words of another rule pass.
func (r Rule) or(other Rule) Rule {
	first := r.accepts
	r.accepts = func(word string) bool { return first(word) || other.accepts(word) }
	return r
}

func pattern(expression string) Rule {
	// Compiled on use, because every edit starts a process and looks at only a few rules.
	return Rule{accepts: func(word string) bool {
		return regexp.MustCompile("^(?:" + expression + ")$").MatchString(word)
	}}
}

func oneOf(words ...string) Rule {
	return Rule{accepts: func(word string) bool { return slices.Contains(words, word) }}
}

func number(lowest, highest int64) Rule {
	return Rule{
		accepts: func(word string) bool {
			n, err := strconv.ParseInt(word, 10, 64)
			return err == nil && lowest <= n && n <= highest
		},
		detail: func(word string) string {
			if _, err := strconv.ParseInt(word, 10, 64); err != nil {
				return fmt.Sprintf("'%s' is not a valid number", word)
			}
			return "Number is not in any of allowed ranges"
		},
	}
}

func ipRule(noun string, accepts func(string) bool) Rule {
	return Rule{accepts: accepts, detail: func(word string) string {
		return fmt.Sprintf("Error: %s is not a valid %s", word, noun)
	}}
}

func address(noun string, inFamily func(netip.Addr) bool) Rule {
	return ipRule(noun, func(word string) bool {
		parsed, err := netip.ParseAddr(word)
		return err == nil && parsed.Zone() == "" && inFamily(parsed)
	})
}

func network(noun string, inFamily func(netip.Addr) bool) Rule {
	return ipRule(noun, func(word string) bool {
		parsed, err := netip.ParsePrefix(word)
		return err == nil && parsed == parsed.Masked() && inFamily(parsed.Addr())
	})
}

// isHost refuses the address of the network itself, except on point-to-point and single-address prefixes.
func isHost(word string) bool {
	parsed, err := netip.ParsePrefix(word)
	return err == nil && (parsed != parsed.Masked() || parsed.Bits() >= parsed.Addr().BitLen()-1)
}

func isTimeZone(word string) bool {
	_, err := time.LoadLocation(word)
	return err == nil && word != "" && word != "Local"
}
