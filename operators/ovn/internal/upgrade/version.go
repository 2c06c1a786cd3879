package upgrade

import (
	"fmt"
	"regexp"
	"strings"
)

var versionPattern = regexp.MustCompile(`\b\d\d\.\d\d\.\d{1,4}\b`)

// ParseVersion finds an OVN version, such as 25.03.0, in the first line of a program's answer. It is "" if there is none.
func ParseVersion(answer string) string {
	first, _, _ := strings.Cut(answer, "\n")
	return versionPattern.FindString(first)
}

// release is a version without its patch level. Releases sort as text, and an unknown one, "", before all others.
func release(version string) string { return version[:min(len(version), len("YY.MM"))] }

// skipsLTS names a long-term release between two versions, or is "". OVN lets chassis go first only as far as the next.
func skipsLTS(from, to string) string {
	var year int
	if _, err := fmt.Sscanf(from, "%2d", &year); err != nil {
		return ""
	}
	if next := fmt.Sprintf("%02d.03", year/2*2+2); next < release(to) {
		return next
	}
	return ""
}
