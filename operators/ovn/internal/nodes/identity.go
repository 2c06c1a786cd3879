package nodes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// systemIDSpace is the name space of derived system-ids. Changing it would give every node a second identity.
var systemIDSpace = uuid.MustParse("7c1d5a0e-3f64-4b0b-9a52-d6e8c41f2b97")

// identify picks a new node's system-id, given the Chassis rows that carry its host name. Any other than that of such
// a row could not register, because the row holds the node's tunnel address.
func identify(cluster, node string, rows []string) (string, error) {
	derived := deriveSystemID(cluster, node)
	switch {
	case len(rows) == 0, slices.Contains(rows, derived):
		return derived, nil
	case len(rows) > 1:
		return "", fmt.Errorf("node %s has several Chassis rows, %q; remove the stale ones with ovn-sbctl chassis-del", node, slices.Sorted(slices.Values(rows)))
	case !isUUID(rows[0]):
		return "", fmt.Errorf("node %s has the Chassis row %q, whose name is not a UUID; remove it with ovn-sbctl chassis-del", node, rows[0])
	default:
		return rows[0], nil
	}
}

// deriveSystemID depends on the node alone, so any OVNChassis gives it the same one.
func deriveSystemID(cluster, node string) string {
	return uuid.NewSHA1(systemIDSpace, []byte(cluster+"/"+node)).String()
}

// isUUID accepts the plain form only; the parser also takes braces and prefixes.
func isUUID(text string) bool {
	id, err := uuid.Parse(text)
	return err == nil && strings.EqualFold(id.String(), text)
}
